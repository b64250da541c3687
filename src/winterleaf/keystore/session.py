"""One process's use of an unlocked key."""

import hashlib
import os
import threading
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import Any

from .. import messages
from .._native import ffi
from ..engines import Engine
from ..errors import KeyExhausted, StorageError, WinterleafError
from ..messages import Message
from ..mode import Mode
from ..native import device_key
from ..native.feeding import Update
from ..native.signer import Derivation, Signer
from ..params import Index
from ..progress import Progress, counter
from .header import State
from .items import Items
from .log import Appender, Origin
from .transaction import KeyStore

_Advance = Callable[[int], None] | None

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

    def reserve(self, count: int) -> tuple[Any, State | None]:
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
        advance: _Advance,
        origin: Origin | None,
        mode: Mode,
    ) -> bytes:
        digest, name = hashlib.sha256(), name.encode(errors="backslashreplace").decode()
        with self._locked():
            self._check_open()
            if reservation.next >= reservation.end:
                raise KeyExhausted("this reservation is used up or closed; reserve again")
            log, _ = self._logs[reservation]
            index, signature = self._sign(reservation, message, advance, mode, digest.update)
            try:
                log.signed(index, int(time.time()), name, digest.hexdigest(), origin, mode)
            except OSError as error:
                raise self._store.record.failure(error) from error
        return signature

    def _sign(
        self, reservation: Any, message: Message, advance: _Advance, mode: Mode, also: Update
    ) -> tuple[Index, bytes]:
        index = reservation.next
        try:
            return index, self._signer.sign(reservation, messages.chunks(message, advance), also)
        except BaseException:
            self._log_skipped(self._logs[reservation][0], index, reservation.next)
            raise

    def _log_skipped(self, log: Appender, first: int, end: int) -> None:
        if first < end:
            with suppress(OSError, StorageError):  # the log then shows those entries as missing
                log.event("skipped", first, end)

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
            self._log_skipped(log, first, reservation.end)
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


class StatelessSession(Session):
    """The same for a key with no indices. Its file is only read, and a reservation only counts the
    signatures that share a sync of the log."""

    def reserve(self, count: int) -> tuple[Any, None]:
        store = self._store
        with self._locked(), ExitStack() as stack:
            self._check_open()
            self._engine.check(store.public_key.params, "sign")
            store.anchor_log()
            log = stack.enter_context(store.record.appender(store.public_key))
            reservation = ffi.new("wlf_reservation *", {"end": min(count, 2**64 - 1)})
            self._logs[reservation] = log, stack.pop_all()
        return reservation, None

    def _sign(
        self, reservation: Any, message: Message, advance: _Advance, mode: Mode, also: Update
    ) -> tuple[Index, bytes]:
        if mode.prehash:
            read = partial(messages.chunks, message, advance)
            signature = self._signer.sign_stateless(mode, read, also)
        else:
            with messages.readings(message, advance) as read_again:
                signature = self._signer.sign_stateless(mode, read_again, also)
        reservation.next += 1
        return None, signature

    def _log_skipped(self, log: Appender, first: int, end: int) -> None:
        """Nothing is lost."""


def open_session(store: KeyStore, derivation: Derivation, seeds: bytes, engine: Engine) -> Session:
    kind = StatelessSession if store.public_key.params.stateless else Session
    return kind(store, derivation, seeds, engine)


def prepare(signer: Signer, index: int, progress: Progress | None) -> None:
    """Builds what a signature at `index` needs, and the signer's items lack."""
    total = signer.params.lower_leaves or signer.params.tree_leaves
    signer.prepare(index, counter(progress, total))
