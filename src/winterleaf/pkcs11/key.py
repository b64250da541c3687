"""Signing with a key that a PKCS #11 token holds."""

import os
import threading
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Self, Unpack

from .. import messages, process
from ..base_key import BaseKey
from ..errors import KeyExhausted, TokenError
from ..messages import Message
from ..mode import SignOptions
from ..progress import Progress, counter
from ..public_key import PublicKey
from .uri import Uri


class TokenKey(BaseKey):
    """The key that a `pkcs11:` URI names. The token owns its indices, and keeps whatever log there
    is. Each signature is verified here. Threads may share it, and take turns.

    `pin` may be a function, which is called only if the token needs one that the URI lacks. With
    `public_key`, which may be several, it takes no other key."""

    def __init__(
        self,
        uri: str,
        *,
        pin: str | Callable[[], str | None] | None = None,
        public_key: PublicKey | Iterable[PublicKey] | None = None,
    ) -> None:
        process.forbid_core_dumps()
        self._uri, self._pin, self._lock = Uri.parse(uri), pin, threading.Lock()
        try:
            from . import token
        except ModuleNotFoundError:
            raise TokenError("a token needs `pip install 'winterleaf[pkcs11]'`.") from None
        self._token = token
        self._session: Any = None
        wanted = [public_key] if isinstance(public_key, PublicKey) else public_key
        with token.explained():
            self._connect(None if wanted is None else list(wanted))
        self.params = self.public_key.params

    def _connect(self, wanted: list[PublicKey] | None) -> None:
        session = self._token.open_session(self._uri, self._pin)
        try:
            self._private, self.public_key = self._token.find(session, self._uri, wanted)
        except BaseException:
            session.close()
            raise
        self._session, self._pid = session, os.getpid()

    @contextmanager
    def _object(self) -> Iterator[Any]:
        """The private key's. A forked child opens a session of its own."""
        if self._pid != os.getpid():
            self._lock = threading.Lock()
        with self._lock, self._token.explained():
            if not self._session:
                raise TokenError("the key is closed; open it again")
            if self._pid != os.getpid():
                self._connect([self.public_key])
            yield self._private

    @property
    def remaining(self) -> int | None:
        """None too if the token does not say. No standard makes it count for XMSS."""
        with self._object() as private:
            return self._token.remaining(private)

    @property
    def own_files(self) -> list[Path]:
        return self._uri.own_files()

    def recogniser(self) -> None:
        return None

    def sign(
        self, message: Message, *, name: str | None = None, **options: Unpack[SignOptions]
    ) -> bytes:
        """Returns a raw signature. PKCS #11 has no place for a `name`."""
        messages.check_readable(message)
        return self._sign(message, None, options)

    def _signatures(
        self, many: Sequence[Message], progress: Progress | None, group: int, options: SignOptions
    ) -> Generator[bytes, None, None]:
        if len(many) > 1 and (left := self.remaining) is not None and left < len(many):
            raise KeyExhausted(
                f"the token's key has {left:,} signatures left, and {len(many):,} are needed."
            )
        on_read = counter(progress, sum(map(messages.size_of, many))) if progress else None
        for message in many:
            yield self._sign(message, on_read, options)

    def _sign(
        self, message: Message, on_read: Callable[[int], None] | None, options: SignOptions
    ) -> bytes:
        """A short message goes in one part, which every token takes."""
        mode = self.public_key.mode_of(**options)
        with messages.seekable(message) as file, self._object() as private:
            is_short = file.seek(0, os.SEEK_END) <= messages.CHUNK_BYTES
            file.seek(0)
            parts = messages.chunks(file, on_read)
            data = b"".join(parts) if is_short else parts
            signature = self._token.sign(private, self.params, mode, data)
            self._check_signature(file, signature, mode, "token")
        return signature

    def close(self) -> None:
        with self._lock:
            session, self._session = self._session, None
            if session and self._pid == os.getpid():
                with self._token.explained():
                    session.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
