"""Signing through an agent. The client needs no key file, record or passphrase."""

import itertools
import os
import threading
import time
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO, Self, Unpack

from .. import files, messages
from ..base_key import BaseKey
from ..errors import (
    AgentError,
    FormatError,
    KeyExhausted,
    LimitReached,
    WinterleafWarning,
    WrongKey,
)
from ..messages import Message
from ..mode import Mode, SignOptions
from ..params import Params
from ..progress import Progress, counter
from ..public_key import PublicKey
from . import protocol
from .connection import Connection
from .protocol import Fields, Lost, field


@dataclass(frozen=True)
class AgentKeyInfo:
    """`remaining` is None for a key with no end. `allowed` is what is left of this client's limit,
    or None if it has none."""

    public_key: PublicKey
    remaining: int | None
    allowed: int | None

    @classmethod
    def _of(cls, fields: object) -> "AgentKeyInfo":
        fields = field({"keys": fields}, "keys", dict)
        try:
            raw = bytes.fromhex(field(fields, "public_key", str))
            key = PublicKey(
                Params.named(field(fields, "params", str)),
                raw,
                prehash=Mode.of(prehash=fields.get("prehash")).prehash,
            )
        except ValueError as error:
            raise AgentError(f"the agent has a key that cannot be read here: {error}.") from None
        return cls(key, *(field(fields, n, int, optional=True) for n in ("remaining", "allowed")))


class Agent:
    """A client of the agent at `where`, by default WINTERLEAF_AGENT: unix:PATH, or a shell command
    whose standard input and output reach one. Threads may share it, and take turns.

    If an agent that has answered is lost, a request is repeated for up to `retry_seconds`. Its id
    stays the same, so that gives no second signature."""

    def __init__(self, where: str | None = None, *, retry_seconds: float = 10) -> None:
        self._where = os.environ.get("WINTERLEAF_AGENT", "") if where is None else where
        if not self._where.removeprefix("unix:").strip():
            raise FormatError("name the agent: unix:PATH, or a command that reaches one.")
        if files.is_token_uri(self._where):
            raise FormatError("a pkcs11: URI names a token's key, so give it as --key.")
        self._retry_seconds, self._has_answered = retry_seconds, False
        self._connection: Connection | None = None
        self._lock = threading.Lock()

    def list_keys(self) -> list[AgentKeyInfo]:
        """The keys that this client may use."""
        reply, _ = self._ask({"op": "keys"})
        return [AgentKeyInfo._of(each) for each in field(reply, "keys", list)]

    def key(
        self,
        public_key: PublicKey | Iterable[PublicKey] | None = None,
        *,
        request_id: str | None = None,
    ) -> "AgentKey":
        """The agent's only key, or its only one among those given.

        With `request_id`, the key's signatures have the ids ID, ID/1, ID/2 and so on. So a job that
        runs again with the same id gets the same signatures, and spends nothing."""
        if request_id is not None:
            protocol.check_label(request_id, "a request's id")
        if not (public_key is None or isinstance(public_key, PublicKey)):
            public_key = list(public_key)
        offered = [info.public_key for info in self.list_keys()]
        fitting = [key for key in offered if key.is_among(public_key)]
        if len(fitting) == 1:
            return AgentKey(self, fitting[0], request_id)
        listed = ", ".join(key.fingerprint for key in fitting or offered) or "no key"
        cause = "Choose one with a --pub that has only that key"
        if public_key and not fitting:
            wanted = [public_key] if isinstance(public_key, PublicKey) else public_key
            cause = f"But {wanted[0].fingerprint} is wanted"
        raise WrongKey(f"the agent offers this client {listed}. {cause}.")

    def _ask(
        self, request: Fields, body: Callable[[], Iterable[bytes]] = tuple
    ) -> tuple[Fields, bytes]:
        pauses = _pauses(self._retry_seconds)
        with self._lock:
            while True:
                try:
                    return self._ask_once(request, body())
                except Lost as error:
                    if not self._has_answered or (pause := next(pauses, None)) is None:
                        raise AgentError(
                            f"no answer from the agent, whose connection said: {error}."
                        ) from None
                    time.sleep(pause)

    def _ask_once(self, request: Fields, body: Iterable[bytes]) -> tuple[Fields, bytes]:
        if self._connection and self._connection.pid != os.getpid():
            self._disconnect()
        self._connection = self._connection or Connection(self._where)
        try:
            answer = self._connection.exchange(request, body)
        except BaseException:
            self._disconnect()
            raise
        self._has_answered = True
        return answer

    def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            connection.close()

    def close(self) -> None:
        with self._lock:
            self._disconnect()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _pauses(seconds: float) -> Iterator[float]:
    """Ever longer ones, until so much time has passed since the first."""
    deadline, pause = time.monotonic() + seconds, 0.02
    while (left := deadline - time.monotonic()) > 0:
        yield min(pause, left)
        pause = min(2 * pause, 2)


class AgentKey(BaseKey):
    """A key that an agent holds. Get one from `Agent.key`. It verifies each signature itself."""

    def __init__(self, agent: Agent, public_key: PublicKey, request_id: str | None) -> None:
        self.public_key, self.params = public_key, public_key.params
        self._agent, self._request_id, self._numbers = agent, request_id, itertools.count()
        self._has_warned = False

    def info(self) -> AgentKeyInfo:
        for info in self._agent.list_keys():
            if info.public_key == self.public_key:
                return info
        raise WrongKey(f"the agent no longer offers the key {self.public_key.fingerprint}.")

    @property
    def remaining(self) -> int | None:
        return self.info().remaining

    @property
    def own_files(self) -> list[Path]:
        return []

    def recogniser(self) -> Callable[[bytes], bool]:
        def is_own(data: bytes) -> bool:
            if not self.params.fits(data):
                return False
            request = {"op": "recognise", "key": self.public_key.fingerprint, "size": len(data)}
            return bool(field(self._agent._ask(request, lambda: [data])[0], "own", bool))

        return is_own

    def sign(
        self,
        message: Message,
        *,
        name: str | None = None,
        request_id: str | None = None,
        **options: Unpack[SignOptions],
    ) -> bytes:
        """Returns a raw signature, which the agent has logged and stored. A repeat of a
        `request_id` returns the same bytes, or with another message raises RequestConflict."""
        messages.check_readable(message)
        request_id = self._next_id() if request_id is None else request_id
        return self._sign(message, messages.name_of(message, name), request_id, None, options)

    def _signatures(
        self, many: Sequence[Message], progress: Progress | None, group: int, options: SignOptions
    ) -> Generator[bytes, None, None]:
        if self._request_id is not None:  # these may be repeats, which need no index
            protocol.check_label(self._id_at(max(0, len(many) - 1)), "a request's id")
        elif len(many) > 1:
            self._check_enough(len(many))
        on_read = counter(progress, sum(map(messages.size_of, many))) if progress else None
        for message in many:
            yield self._sign(message, messages.name_of(message), self._next_id(), on_read, options)

    def _check_enough(self, count: int) -> None:
        info = self.info()
        for left, error, whose in (
            (info.remaining, KeyExhausted, "the agent's key"),
            (info.allowed, LimitReached, "this client's limit"),
        ):
            if left is not None and left < count:
                raise error(f"{whose} has {left:,} signatures left, and {count:,} are needed.")

    def _next_id(self) -> str:
        return (
            os.urandom(16).hex() if self._request_id is None else self._id_at(next(self._numbers))
        )

    def _id_at(self, number: int) -> str:
        return f"{self._request_id}/{number}" if number else str(self._request_id)

    def _sign(
        self,
        message: Message,
        name: str,
        request_id: str,
        on_read: Callable[[int], None] | None,
        options: SignOptions,
    ) -> bytes:
        mode = self.public_key.mode_of(**options)
        request = {
            "op": "sign",
            "key": self.public_key.fingerprint,
            "id": protocol.check_label(request_id, "a request's id"),
            "name": protocol.check_name(name),
            **mode.fields(),
        }
        check_size = partial(protocol.check_size, limit=protocol.MAX_MESSAGE_BYTES)
        with messages.seekable(message, check_size) as file:
            size = check_size(file.seek(0, os.SEEK_END))
            reply, signature = self._agent._ask(
                request | {"size": size}, lambda: _parts(file, size, name, on_read)
            )
            self._check_signature(file, signature, mode, "agent")
        if (warning := field(reply, "warning", str, optional=True)) and not self._has_warned:
            self._has_warned = True
            warnings.warn(f"the agent says: {warning}", WinterleafWarning, stacklevel=3)
        return signature


def _parts(
    file: BinaryIO, size: int, name: str, on_read: Callable[[int], None] | None
) -> Iterator[bytes]:
    file.seek(0)
    while size:
        if not (part := file.read(min(size, messages.CHUNK_BYTES))):
            raise FormatError(f"{name} shrank while it was being sent, so it was not signed.")
        yield part
        size -= len(part)
        if on_read:
            on_read(len(part))
