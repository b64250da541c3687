"""One process's use of an unlocked key."""

import hashlib
import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from .. import messages
from ..engines import Engine
from ..errors import KeyExhausted, WinterleafError
from ..messages import Message
from ..native import grant
from ..native.signer import Derivation, Signer
from ..progress import Progress, counter
from .creation import leaves_below_top
from .custody import Custody
from .items import Items
from .keyfile import LogRow, State

_forks = 0


def _count_fork() -> None:
    global _forks
    _forks += 1


os.register_at_fork(after_in_child=_count_fork)


def _process() -> tuple[int, int]:
    """A process id can come round again, and a fork from C skips Python's hook: so use both."""
    return os.getpid(), _forks


class Session:
    """The node cache, the lock around it, and what is yet to be written. It dies in a fork, with
    every reservation that it made."""

    def __init__(
        self, custody: Custody, derivation: Derivation, seeds: bytes, engine: Engine
    ) -> None:
        key = custody.public_key
        self._custody = custody
        self._process = _process()
        self._lock = threading.Lock()
        self._closed = False
        self._log: list[LogRow] = []
        self.items = Items(key.params, custody.guard, custody.file)
        self._signer = Signer(key.params, derivation, seeds, engine, self.items, key.root)

    @property
    def inherited(self) -> bool:
        return self._process != _process()

    @contextmanager
    def _turn(self) -> Iterator[None]:
        if self.inherited:
            raise WinterleafError(
                "a reservation does not survive a fork; reserve again in the child"
            )
        with self._lock:
            if self._closed:
                raise WinterleafError("the key is closed; open it again")
            yield

    def reserve(self, count: int) -> tuple[Any, State]:
        """Returns the C reservation, and the key's state before it."""
        with self._turn(), self._custody.locked() as change:
            holding = change.require(count)

            def persist(next_index: int) -> None:
                change.commit(replace(holding, next=next_index))

            return self._signer.reserve(holding.next, holding.end, count, persist), change.state

    def sign(
        self, reservation: Any, message: Message, name: str, advance: Callable[[int], None] | None
    ) -> bytes:
        chunks, digest = messages.chunks(message, advance), hashlib.sha256()
        with self._turn():
            index = reservation.next
            if index >= reservation.end:
                raise KeyExhausted("this reservation is used up or closed; reserve again")
            signature = self._signer.sign(reservation, chunks, digest.update)
            name = name.encode(errors="backslashreplace").decode()
            self._log.append((index, int(time.time()), name, digest.digest()))
        return signature

    def prepare(self, index: int, progress: Progress | None) -> None:
        params = self._custody.public_key.params
        with self._turn():
            total = leaves_below_top(params) or 1 << params.tree_height
            self._signer.prepare(index, counter(progress, total))
        self.flush()

    def encode_for_device(self, first: int, end: int, k: int, progress: Progress | None) -> bytes:
        self.prepare(first, progress)
        with self._turn():
            return grant.encode(self._signer, first, end, k)

    def release(self, reservation: Any) -> None:
        """Skips what is left of a reservation, and logs what it signed."""
        if not self.inherited:
            with self._lock:
                reservation.next = reservation.end
            self.flush()

    def flush(self) -> None:
        file = self._custody.file
        with self._lock:
            if not self._log and not self.items.unwritten:
                return
            log, self._log = self._log, []
            with file.transaction(write=True) as connection:
                self.items.write(
                    connection, file.read_state(connection, self._custody.guard).holding
                )
                file.append_log(connection, log)
                connection.commit()

    def close(self) -> None:
        if self.inherited:
            self._signer.wipe()
            return
        with self._lock:
            self._closed = True
            self._signer.wipe()
        self.flush()
