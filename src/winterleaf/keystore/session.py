"""One process's use of an unlocked key."""

import hashlib
import os
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any

from .. import messages
from ..engines import Engine
from ..errors import KeyExhausted, StorageError, WinterleafError
from ..messages import Message
from ..native import device_key
from ..native.signer import Derivation, Signer
from ..progress import Progress, counter
from .header import State
from .items import Items
from .log import Appender, Origin
from .transaction import KeyStore

_forks = 0


def _count_fork() -> None:
    global _forks
    _forks += 1


os.register_at_fork(after_in_child=_count_fork)


def _process() -> tuple[int, int]:
    """A process id can come round again, and a fork from C skips Python's hook: so use both."""
    return os.getpid(), _forks


class Session:
    """The node cache, the open reservations, and the lock around them. A forked child cannot use
    its parent's session, or any reservation that it made."""

    def __init__(
        self, store: KeyStore, derivation: Derivation, seeds: bytes, engine: Engine
    ) -> None:
        key, mac_key = store.public_key, store.file.mac_key
        assert mac_key
        self._store, self._engine = store, engine
        self._process = _process()
        self._lock = threading.Lock()
        self._closed = self._has_prepared = False
        self._logs: dict[Any, tuple[Appender, ExitStack]] = {}  # of each open reservation
        self.items = Items(key.params, mac_key, store.file)
        self._signer = Signer(key.params, derivation, seeds, engine, self.items, key.root)

    @property
    def inherited(self) -> bool:
        return self._process != _process()

    def _locked(self) -> threading.Lock:
        if self.inherited:
            raise WinterleafError(
                "a reservation does not survive a fork; reserve again in the child"
            )
        return self._lock

    def _check_open(self) -> None:
        if self._closed:
            raise WinterleafError("the key is closed; open it again")

    def reserve(self, count: int) -> tuple[Any, State]:
        """Returns the C reservation, and the key's state before it."""
        store = self._store
        with self._locked():
            self._check_open()
            self._engine.check(store.public_key.params, "sign")
            if not self._has_prepared:  # a damaged node cache must show before an index is spent
                with store.transaction() as transaction:
                    file = transaction.require(count)
                    if store.public_key.params.lower_leaves:  # `prepare` loads only the first trees
                        self.items.check_needed(transaction.contents, file.next, file.next + count)
                self._signer.prepare(file.next)
                self._has_prepared = True
            with store.transaction() as transaction, ExitStack() as stack:
                file = transaction.require(count)
                log = stack.enter_context(store.record.appender(store.public_key))

                def persist(next_index: int) -> None:
                    transaction.commit(transaction.ledger.spend(file, next_index - file.next))

                reservation = self._signer.reserve(file.next, file.end, count, persist)
                with store.record.naming_errors():
                    log.event("reserved", reservation.next, reservation.end)
                self._logs[reservation] = log, stack.pop_all()
            return reservation, transaction.state

    def sign(
        self,
        reservation: Any,
        message: Message,
        name: str,
        advance: Callable[[int], None] | None,
        origin: Origin | None,
    ) -> bytes:
        chunks, digest = messages.chunks(message, advance), hashlib.sha256()
        name = name.encode(errors="backslashreplace").decode()
        with self._locked():
            self._check_open()
            index = reservation.next
            if index >= reservation.end:
                raise KeyExhausted("this reservation is used up or closed; reserve again")
            log, _ = self._logs[reservation]
            try:
                signature = self._signer.sign(reservation, chunks, digest.update)
            except BaseException:
                _log_skipped(log, index, reservation.next)
                raise
            try:
                log.signed(index, int(time.time()), name, digest.hexdigest(), origin)
            except OSError as error:
                raise self._store.record.failure(error) from error
        return signature

    def prepare(self, index: int, progress: Progress | None) -> None:
        with self._locked():
            self._check_open()
            prepare(self._signer, index, progress)
            self.items.flush()

    def repair(self) -> None:
        """Drops what is damaged from the node cache."""
        with self._locked(), self._store.file.locked(write=True) as contents:
            self.items.drop_damaged(contents)

    def encode_for_device(
        self, first: int, end: int, to: str, k: int, progress: Progress | None
    ) -> bytes:
        self.prepare(first, progress)
        with self._locked():
            return device_key.encode(self._signer, first, end, k, bytes.fromhex(to))

    def sync(self, reservation: Any) -> None:
        with self._locked():
            if reservation in self._logs:
                self._sync(self._logs[reservation][0])

    def _sync(self, log: Appender) -> None:
        with self._store.record.naming_errors():
            log.sync()
        with suppress(OSError, StorageError):  # trees can be rebuilt, so no signature waits on this
            self.items.flush()

    def release(self, reservation: Any) -> None:
        """Skips what is left of a reservation, and syncs the log."""
        if not self.inherited:
            with self._lock:
                self._release(reservation)

    def _release(self, reservation: Any) -> None:
        if reservation not in self._logs:
            return
        first, reservation.next = reservation.next, reservation.end
        log, closing = self._logs.pop(reservation)
        with closing:
            _log_skipped(log, first, reservation.end)
            self._sync(log)

    def close(self) -> None:
        if self.inherited:
            self._signer.wipe()
            return
        with self._lock, ExitStack() as stack:
            self._closed = True
            self._signer.wipe()
            for reservation in self._logs:
                stack.callback(self._release, reservation)


def _log_skipped(log: Appender, first: int, end: int) -> None:
    if first < end:
        with suppress(OSError, StorageError):  # the log then shows the span's entries as missing
            log.event("skipped", first, end)


def prepare(signer: Signer, index: int, progress: Progress | None) -> None:
    """Builds what a signature at `index` needs, and the signer's items lack."""
    total = signer.params.lower_leaves or signer.params.tree_leaves
    signer.prepare(index, counter(progress, total))
