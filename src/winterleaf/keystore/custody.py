"""Every change of a key file's indices. Under the record's lock, the order is always: check, commit
the key, commit the record. A crash in between leaves the key ahead, which skips indices."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from ..errors import KeyBehindRecord, KeyExhausted, KeyNotInRecord
from ..public_key import PublicKey
from .holding import Holding
from .keyfile import KeyFile, State
from .record import Ledger, Record
from .sealing import Authenticator


@dataclass(frozen=True)
class Custody:
    """An unlocked key file and its record."""

    file: KeyFile
    record: Record
    public_key: PublicKey
    guard: Authenticator

    @contextmanager
    def locked(self, *, adopting: bool = False) -> Iterator["Change"]:
        """Locks the record and then the key. The record must know the key, unless `adopting`."""
        self.file.check_writable()
        if adopting:
            self.record.create()
        elif not self.record.exists():
            raise self._unknown()
        with (
            self.record.locked(self.public_key) as ledger,
            self.file.transaction(write=True) as connection,
        ):
            state = self.file.read_state(connection, self.guard)
            if not adopting and not ledger.knows(state.holding):
                raise self._unknown()
            yield Change(self, ledger, connection, state)

    def _unknown(self) -> KeyNotInRecord:
        return KeyNotInRecord(
            f"{self.file.name} is not in {self.record.name}, so it may be a stale copy. If it is "
            "the newest copy and no other will sign, "
            f"run `winterleaf adopt --key {self.file.name}`."
        )


@dataclass(frozen=True)
class Change:
    """A key's state under both locks."""

    custody: Custody
    ledger: Ledger
    connection: sqlite3.Connection
    state: State

    @property
    def allowed(self) -> Holding:
        return self.state.holding.allowed(self.ledger.holdings)

    def require(self, count: int) -> Holding:
        """The file's holding, if the record agrees with it and `count` indices remain."""
        name, holding = self.custody.file.name, self.state.holding
        if holding.remaining and self.allowed != holding:
            raise KeyBehindRecord(
                f"{name} is behind the record ({disagreement(holding, self.allowed)}). "
                "It looks like a restored backup or a copy. "
                f"Run `winterleaf recover --key {name}` to skip them."
            )
        if count and not holding.remaining:
            raise KeyExhausted(f"{name} is used up: no signatures remain. Make a new key.")
        if count > holding.remaining:
            raise KeyExhausted(
                f"{name} has {holding.remaining:,} signatures left, fewer than the {count:,} asked "
                "for. Ask for fewer, or make a new key."
            )
        return holding

    def commit(self, holding: Holding, *children: Holding) -> None:
        file, guard = self.custody.file, self.custody.guard
        file.write_state(self.connection, guard, replace(self.state, holding=holding))
        self.connection.commit()
        self.ledger.commit(holding, *children)


def disagreement(holding: Holding, allowed: Holding) -> str:
    if allowed.next > holding.next:
        return f"next index {holding.next}, but those below {allowed.next} were already used"
    return f"it ends at index {holding.end}, but those from {allowed.end} on belong to another file"
