"""The record: a folder, away from the keys, that owns ranges of indices and holds the logs."""

import hashlib
import json
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from .. import drafts, files, locks
from ..errors import StorageError
from ..files import StrPath
from ..public_key import PublicKey
from .header import Damage
from .ids import new_id
from .log import Appender, Line, read_lines
from .marker import Marker
from .ownership import IndexRange, Ledger, Status

FORMAT = 2
_ENTRY_BYTES = 600  # a signature's lines in the log, with a long name


def _default_folder() -> Path:
    """No library chooses this, since a change in its choice would leave the record behind."""
    if sys.platform == "darwin":
        return Path.home() / "Library/Application Support/winterleaf"
    state = Path(os.environ.get("XDG_STATE_HOME", ""))
    return (state if state.is_absolute() else Path.home() / ".local/state") / "winterleaf"


def _checksum(fields: object) -> str:
    return hashlib.sha256(json.dumps(fields).encode()).hexdigest()


class Record:
    """The record in `folder`, or in WINTERLEAF_RECORD, or in the user's state directory."""

    def __init__(self, folder: StrPath | None = None) -> None:
        chosen = folder or os.environ.get("WINTERLEAF_RECORD") or _default_folder()
        self.folder = Path(chosen).expanduser().absolute()
        self.name = f"the record in {self.folder}"
        self.file = self.folder / "record.json"
        self.lock_file = self.folder / "record.lock"
        self.format_1_file = self.folder / "record.sqlite"

    def exists(self) -> bool:
        return self.file.exists() or self.format_1_file.exists()

    def has_format_1(self) -> bool:
        """Whether a record of format 1 is yet to migrate. SQLite has its version at byte 60."""
        is_placeholder = files.head(self.format_1_file)[60:64] == FORMAT.to_bytes(4)
        return self.format_1_file.exists() and not is_placeholder

    def log_file(self, key: PublicKey) -> Path:
        return self.folder / f"record.{key.fingerprint}.log"

    def requests_file(self, key: PublicKey) -> Path:
        return self.folder / f"record.{key.fingerprint}.requests"

    def files_of(self, key: PublicKey) -> list[Path]:
        return [self.file, self.lock_file, self.format_1_file, self.log_file(key)]

    def check_room(self, entries: int) -> None:
        """Raises unless the log could take so many more entries."""
        if self.folder.exists():
            with self.naming_errors():
                drafts.check_room(self.folder, entries * _ENTRY_BYTES)

    def log_lines(self, key: PublicKey, offset: int = 0) -> Iterator[Line]:
        with self.naming_errors():
            yield from read_lines(self.log_file(key), key.fingerprint, offset)

    @contextmanager
    def appender(self, key: PublicKey) -> Iterator[Appender]:
        with ExitStack() as stack:
            with self.naming_errors():
                path = self.ensure(self.log_file(key))
                descriptor = stack.enter_context(locks.lockable(path, os.O_RDWR))
            yield Appender(descriptor, key.fingerprint, self.name)

    def failure(self, error: OSError) -> StorageError:
        return StorageError(
            f"{self.name} cannot be read or written: {error.strerror}. Check its disk and its "
            "permissions, and that --record or WINTERLEAF_RECORD names the right folder."
        )

    @contextmanager
    def naming_errors(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise self.failure(error) from error
        except Damage as damage:
            raise StorageError(
                f"{self.name} is damaged ({damage}). Restore it from a backup, or move that file "
                "away. Either way, each key must then be told its past."
            ) from None

    @contextmanager
    def locked(self, *, write: bool = False, create: bool = False) -> Iterator["Snapshot"]:
        """Nothing changes until the snapshot is saved. That needs `write`, and `create` too where
        there may be no record yet."""
        with ExitStack() as stack:
            with self.naming_errors():
                write = create or (write and self.exists())
                if write:
                    self._make_ready()
                if write or self.lock_file.exists():
                    stack.enter_context(locks.locked(self.lock_file, self.name, write=write))
                snapshot = Snapshot(self, can_save=write)
            yield snapshot

    def _make_ready(self) -> None:
        missing = [folder for folder in self.file.parents if not folder.exists()]
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        for folder in missing:
            drafts.sync_folder(folder.parent)
        for path in (self.folder, self.file, self.format_1_file):
            with suppress(FileNotFoundError):  # the mode counts even for root, as a key file's does
                if not path.stat().st_mode & 0o222:
                    raise StorageError(
                        f"{self.name} is read-only, and it must store each index that is used. "
                        "If it is the record in use, and not a backup, make it writable."
                    )
        self.ensure(self.lock_file)

    def ensure(self, path: Path) -> Path:
        if not path.exists():
            with suppress(FileExistsError), self.new_file(path):
                pass
        return path

    @contextmanager
    def new_file(self, path: Path) -> Iterator[int]:
        """Makes a file that only its owner can use, unless a group of signers shares the record."""
        descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600)
        try:
            if self.file.exists():
                drafts.copy_access(descriptor, self.file.stat())
            elif self.format_1_file.exists() and self.format_1_file.stat().st_mode & 0o020:
                drafts.copy_access(descriptor, self.format_1_file.stat())
            yield descriptor
        finally:
            os.close(descriptor)


class Snapshot:
    """A record's content, under its lock. If the record was copied, restored or is of format 1,
    the snapshot has a new id, and doubts every range that the record held."""

    def __init__(self, record: Record, *, can_save: bool) -> None:
        self._record, self.can_save = record, can_save
        self._ids: list[str] = []
        self._keys: dict[str, dict[str, Any]] = {}
        self._ledgers: dict[str, Ledger] = {}
        self.is_sound = record.file.exists() and self._load().is_undisturbed(record.folder)
        self._has_format_1 = record.has_format_1()
        if self._has_format_1 or not self.is_sound:
            self.is_sound = False
            self._ids.insert(0, new_id())
            for fingerprint in self._keys:
                self._ledger(fingerprint).doubt_all()
        if self._has_format_1:
            from .format1 import read_record

            read_record(record.format_1_file, self.ledger)

    def _load(self) -> Marker:
        try:
            stored = json.loads(self._record.file.read_bytes())
            if stored["format"] > FORMAT:
                raise StorageError(
                    f"{self._record.name} has format version {stored['format']}, and this "
                    f"Winterleaf reads up to {FORMAT}. Upgrade Winterleaf."
                )
            if stored.pop("sha256") == _checksum(stored):
                self._ids, self._keys = stored["ids"], stored["keys"]
                return Marker(**stored["marker"])
        except (ValueError, TypeError, KeyError, RecursionError):
            pass
        raise Damage(f"{self._record.file.name} fails its checksum")

    @property
    def id(self) -> str:
        return self._ids[0]

    def knows(self, key: PublicKey) -> bool:
        return key.fingerprint in self._keys

    def _entry(self, key: PublicKey) -> dict[str, Any]:
        named = {"params": key.params.name, "public_key": key.raw.hex()}
        empty: dict[str, Any] = {"files": [], "ranges": [], "log": None}
        entry = self._keys.setdefault(key.fingerprint, named | empty)
        if not self._ledger(key.fingerprint).ranges:
            entry |= named  # keys of HSS that differ only in their lower levels share an entry
        return entry

    def ledger(self, key: PublicKey) -> Ledger:
        self._entry(key)
        return self._ledger(key.fingerprint)

    def _ledger(self, fingerprint: str) -> Ledger:
        if fingerprint not in self._ledgers:
            entry = self._keys[fingerprint]
            ranges = [IndexRange(**r | {"status": Status(r["status"])}) for r in entry["ranges"]]
            self._ledgers[fingerprint] = Ledger(self._ids, ranges, set(entry["files"]))
        return self._ledgers[fingerprint]

    def log_anchor(self, key: PublicKey) -> tuple[int, str] | None:
        """The size and head of the key's log at the last commit."""
        anchor = self._entry(key)["log"]
        return anchor and (anchor[0], anchor[1])

    def set_log_anchor(self, key: PublicKey, anchor: tuple[int, str] | None) -> None:
        self._entry(key)["log"] = anchor

    def keys_with(self, pub_seed: bytes) -> Iterator[tuple[str, bytes, Ledger]]:
        """The set, raw public key and ledger of each key that has this PUB_SEED."""
        for fingerprint, entry in self._keys.items():
            if pub_seed.hex() in entry["public_key"]:
                yield entry["params"], bytes.fromhex(entry["public_key"]), self._ledger(fingerprint)

    def _encode(self, marker: Marker) -> bytes:
        for fingerprint, ledger in self._ledgers.items():
            ranges = [vars(each) for each in ledger.ranges]
            self._keys[fingerprint] |= {"files": sorted(ledger.files), "ranges": ranges}
        fields = {
            "format": FORMAT,
            "ids": self._ids,
            "marker": marker._asdict(),
            "keys": self._keys,
        }
        return json.dumps(fields | {"sha256": _checksum(fields)}).encode() + b"\n"

    @contextmanager
    def saving(self) -> Iterator[None]:
        """Writes the new record beside the old one, runs the block, and then commits. So a record
        that is full or read-only fails before the block has changed anything."""
        assert self.can_save
        record, folder = self._record, self._record.folder
        draft = record.file.with_suffix(".draft")
        with ExitStack() as unless_committed:
            with record.naming_errors():
                marker = Marker.make(record.lock_file)
                unless_committed.callback(_remove, draft, folder / marker.name)
                draft.unlink(missing_ok=True)
                with record.new_file(draft) as descriptor:
                    drafts.write_at(descriptor, self._encode(marker), 0)
                    drafts.sync(descriptor)
                drafts.sync_folder(folder)
            yield
            unless_committed.pop_all()
        with record.naming_errors():
            draft.replace(record.file)
            drafts.sync_folder(folder)
            marker.remove_others(folder)  # or a restored record could still find its own
            if self._has_format_1:
                from .format1 import placeholder

                with record.new_file(draft) as descriptor:
                    drafts.write_at(descriptor, placeholder(FORMAT), 0)
                    drafts.sync(descriptor)
                draft.replace(record.format_1_file)
                Path(f"{record.format_1_file}-journal").unlink(missing_ok=True)
                self._has_format_1 = False
            drafts.sync_folder(folder)

    def save(self) -> None:
        with self.saving():
            pass


def _remove(*paths: Path) -> None:
    for path in paths:
        with suppress(OSError):
            path.unlink()


def record_id(folder: StrPath | None = None) -> str:
    """The id of a record, to which `split` can address a range. It makes the record if need be."""
    record = Record(folder)
    with record.locked() as snapshot:
        if snapshot.is_sound:
            return snapshot.id
    with record.locked(create=True) as snapshot:
        snapshot.save()
        return snapshot.id
