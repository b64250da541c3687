"""Signing from one reservation."""

from collections.abc import Callable
from typing import Any, NoReturn, Self, Unpack

from . import messages
from .keystore.log import Origin
from .keystore.session import Session
from .messages import Message
from .mode import SignOptions
from .public_key import PublicKey


class Batch:
    """Indices that storage has already given up. Get one from `SigningKey.reserve`.

    Each signature is in the log before it is returned, and closing syncs the log and skips the
    indices that are left.
    Threads may share it; a forked child may not. `warning` says so if the key is running low.
    """

    def __init__(
        self, key: PublicKey, session: Session, reservation: Any, warning: str | None
    ) -> None:
        self._key = key
        self._session, self._reservation, self.warning = session, reservation, warning

    @property
    def remaining(self) -> int:
        return int(self._reservation.end - self._reservation.next)

    def sign(
        self,
        message: Message,
        *,
        name: str | None = None,
        on_read: Callable[[int], None] | None = None,
        origin: Origin | None = None,
        **options: Unpack[SignOptions],
    ) -> bytes:
        """`name` is for the log, and by default a file's path. `on_read` is told the size of each
        part that is read from a file. `origin` is for an agent to log its client."""
        messages.check_readable(message)
        name, mode = messages.name_of(message, name), self._key.mode_of(**options)
        return self._session.sign(self._reservation, message, name, on_read, origin, mode)

    def sync(self) -> None:
        """Makes the log's entries so far durable."""
        self._session.sync(self._reservation)

    def close(self) -> None:
        self._session.release(self._reservation)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError("a copy of a reservation would use its indices twice")
