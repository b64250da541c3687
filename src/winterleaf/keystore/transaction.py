"""Every change of a key file's indices, under the locks of the file and then of its record.

Signing commits the key and then the record. A crash in between leaves the key ahead of the record,
which skips indices.
"""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from .. import files
from ..errors import KeyBehindRecord, KeyExhausted, KeyNotInRecord, StorageError, WinterleafWarning
from ..public_key import PublicKey
from . import refusals, statement
from .encryption import StoredSeeds
from .keyfile import FORMAT, Contents, KeyFile
from .ownership import FileRange, Standing
from .record import Record, Snapshot


def log_event(
    record: Record, key: PublicKey, event: str, file: FileRange, **details: object
) -> None:
    """Logs a change that the record has committed. The change stands, so a failure only warns."""
    try:
        with record.appender(key) as log, record.naming_errors():
            log.event(event, file.next, file.end, **details)
            log.sync()
    except StorageError as error:
        warnings.warn(f"this is done, but is not logged: {error}", WinterleafWarning, stacklevel=2)


class Transaction:
    """A key file and its record, under both locks. It ends with at most one commit."""

    def __init__(self, name: str, contents: Contents, record: Record, snapshot: Snapshot) -> None:
        self.contents, self.snapshot, self.state = contents, snapshot, contents.state
        self._name, self._record, self._key = name, record, contents.state.public_key
        self.ledger = snapshot.ledger(self._key)

    def _refusal(self) -> Exception:
        return refusals.refusal(self._name, self._record, self.state.indices, self.ledger)

    def require(self, count: int | None) -> FileRange:
        """Returns the file's range. Raises unless the record holds it, and at least `count` indices
        remain, or with None at least one."""
        name, file = self._name, self.state.indices
        if self.state.pending:
            raise refusals.cut_short(name)
        if not file.remaining:
            raise refusals.used_up(name, file, self.ledger)
        if self.ledger.standing(file) is not Standing.READY:
            raise self._refusal()
        if self.contents.format != FORMAT:
            raise KeyBehindRecord(
                f"{name} has an earlier release's format. "
                f"Run `winterleaf recover --key {files.quoted(name)}` to bring it up to date."
            )
        if count and count > file.remaining:
            raise KeyExhausted(
                f"{name} has {file.remaining:,} signatures left, fewer than the {count:,} asked "
                "for. Ask for fewer, or make a new key."
            )
        return file

    def commit(self, indices: FileRange, seeds: StoredSeeds | None = None) -> None:
        with self.saving_record():
            self.contents.commit(
                replace(self.state, indices=indices, seeds=seeds or self.state.seeds, pending=False)
            )

    @contextmanager
    def saving_record(self) -> Iterator[None]:
        """Commits the record after the block. A file of format 1 first gives it its log."""
        record, key = self._record, self._key
        with record.appender(key) as log, record.naming_errors():
            if self.contents.log:
                log.merge(self.contents.log, (line.entry for line in record.log_lines(key)))
                log.sync()
            self.snapshot.set_log_anchor(key, log.anchor(self.snapshot.log_anchor(key)))
        with self.snapshot.saving():
            yield

    def settle(self, unused: range | None, *, adopting: bool) -> int:
        """Does `adopt` or `recover`, and returns how many of the file's indices that gave up."""
        file = self.state.indices
        standing = self.ledger.standing(file)
        if self.state.pending:
            self._finish_split(adopting)
            return 0
        if unused is None and standing is Standing.USED_UP:
            if self.snapshot.can_save:
                self.commit(file)
            return 0
        plain = Standing.ADDRESSED if adopting else Standing.BEHIND
        if unused is None and standing not in (plain, Standing.READY):
            raise self._refusal()

        key, is_known = self._key, file.id in self.ledger.files
        if unused is not None or standing is Standing.ADDRESSED:
            statement.check_no_rival(self.snapshot, key, is_known=is_known)
        if unused is not None:
            settled = statement.claim(file, unused, self._name, key, self._record, self.ledger)
        elif standing is Standing.ADDRESSED:
            settled = self.ledger.receive(file)
        else:
            settled = self.ledger.catch_up(file)
        self.commit(settled)
        if unused is not None or standing is Standing.ADDRESSED:
            log_event(self._record, key, "adopted" if unused is None else "stated unused", settled)
        return file.remaining - settled.remaining

    def _finish_split(self, adopting: bool) -> None:
        if adopting:
            raise refusals.cut_short(self._name)
        if not self.ledger.has_split_off(self.state.indices):
            raise KeyNotInRecord(
                f"the split that made {self._name} was cut short, and {self._record.name} never "
                "gave its range up. If that is the record of the key that it was split from, "
                "nothing is lost: remove this file, and split again."
            )
        self.commit(self.state.indices)


@dataclass(frozen=True)
class KeyStore:
    """An unlocked key file, and the record that it is used with."""

    file: KeyFile
    record: Record
    public_key: PublicKey

    @contextmanager
    def transaction(self, *, create_record: bool = False) -> Iterator[Transaction]:
        with (
            self.file.locked(write=True) as contents,
            self.record.locked(write=True, create=create_record) as snapshot,
        ):
            yield Transaction(self.file.name, contents, self.record, snapshot)

    def anchor_log(self) -> None:
        """For a key with no state: enters it in the record, with the head that its log has now."""
        key, record = self.public_key, self.record
        with record.locked(create=True) as snapshot:
            with record.appender(key) as log, record.naming_errors():
                snapshot.set_log_anchor(key, log.anchor(snapshot.log_anchor(key)))
            snapshot.save()

    def standing(self) -> Standing:
        """What the file needs before it signs. This changes nothing, and makes no record."""
        if self.public_key.params.stateless:
            return Standing.READY
        with self.file.locked() as contents, self.record.locked() as snapshot:
            standing = snapshot.ledger(self.public_key).standing(contents.state.indices)
            is_due = contents.format != FORMAT and standing is Standing.READY
            return Standing.BEHIND if is_due or contents.state.pending else standing
