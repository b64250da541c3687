"""Reading key files and records of format 1, which are SQLite databases.

SQLite is given only their bytes. Given a path, it would roll back any journal that lies beside the
file, whether or not it is that file's, and delete whatever is named like its write-ahead log.
"""

import sqlite3
import struct
from collections import defaultdict
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from ..errors import FormatError
from ..formats import xmss
from ..native.calls import Item
from ..params import Params
from ..public_key import PublicKey
from . import frames
from .encryption import MacKey, StoredSeeds
from .header import Damage, State
from .log import LogEntry
from .ownership import FileRange, IndexRange, Ledger, Status

_Result = TypeVar("_Result")

# A journal's marker, its count of pages, a nonce, the database's pages, and two sizes in bytes.
_JOURNAL = struct.Struct(">8sIIIII")
_JOURNAL_MARKER = bytes.fromhex("d9d505f920a163d7")


def _rolled_back(image: bytes, journal: bytes) -> bytes:
    """The database as it was before the transaction that a crash left in its journal."""
    restored, start, size = bytearray(image), 0, len(image)
    while journal.startswith(_JOURNAL_MARKER, start):
        _, count, _, pages, sector, page = _JOURNAL.unpack_from(journal, start)
        start, size = start + max(sector, _JOURNAL.size), pages * page
        for _ in range(min(count, len(journal) // (page + 8))):
            offset = (int.from_bytes(journal[start : start + 4]) - 1) * page
            restored[offset : offset + page] = journal[start + 4 : start + 4 + page]
            start += page + 8
        start += -start % max(sector, 1)
    return bytes(restored[:size])


def _read_image(
    image: bytes, kind: bytes, read: Callable[[sqlite3.Connection], _Result]
) -> _Result:
    try:
        with closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(image)
            marks = "SELECT * FROM pragma_application_id, pragma_user_version"
            if database.execute(marks).fetchone() != (int.from_bytes(kind), 1):
                raise Damage("it is not marked as Winterleaf's")
            if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                raise Damage("its tables are not whole")
            return read(database)
    except (sqlite3.Error, ValueError, OverflowError, OSError, struct.error) as error:
        raise Damage(ascii(str(error))[1:-1][:80]) from None


def _read(
    path: Path, kind: bytes, read: Callable[[sqlite3.Connection], _Result]
) -> tuple[_Result, Path | None]:
    """Reads the database, and returns the result with its journal's path if that was needed.

    The journal is applied only if the file is not sound without it. A transaction that was written
    but not committed released no signature, so taking it as committed can only skip indices."""
    image, journal = path.read_bytes(), Path(f"{path}-journal")
    try:
        return _read_image(image, kind, read), None
    except Damage:
        with suppress(OSError, Damage, struct.error):
            return _read_image(_rolled_back(image, journal.read_bytes()), kind, read), journal
        raise


def _rows(database: sqlite3.Connection, table: str, *types: type) -> list[Any]:
    rows = database.execute(f"SELECT * FROM {table}").fetchall()
    if any(tuple(map(type, row)) != types for row in rows):
        raise Damage("a value has the wrong type")
    return rows


def _public_key(params: str, raw: bytes) -> PublicKey:
    try:
        return PublicKey(Params.named(params), raw)
    except FormatError:
        raise Damage("its public key does not fit its parameter set") from None


def read_key(
    path: Path, mac_key: MacKey | None
) -> tuple[State, bytes, tuple[LogEntry, ...], Path | None]:
    """Its state, its node cache as frames, its log, and its journal if that was needed."""

    def read(database: sqlite3.Connection) -> tuple[State, bytes, tuple[LogEntry, ...]]:
        states = _rows(database, "state", str, bytes, str, int, bytes, int, int, int, int, bytes)
        secrets = _rows(database, "secret", str, int, int, bytes, bytes, bytes)
        if len(states) != 1 or len(secrets) != 1:
            raise Damage("its state is missing or doubled")
        *fields, tag = states[0]
        if mac_key and not mac_key.accepts(tag, "state", *fields):
            raise Damage("its state fails authentication")
        params, raw, derivation, initial_count, file_id, generation, _, next_index, end = fields
        indices = FileRange(file_id.hex(), generation, next_index, end)
        seeds = StoredSeeds(*secrets[0])
        state = State(_public_key(params, raw), derivation, seeds, initial_count, indices)
        items = _rows(database, "items", int, int, int, int, bytes, bytes)
        cache = b"".join(frames.encode(Item(*row[:4]), *row[4:]) for row in items)
        log = _rows(database, "log", int, int, str, bytes)
        entries = (LogEntry.of(index, time, name, sha.hex()) for index, time, name, sha in log)
        return state.checked(), cache, tuple(entries)

    result, journal = _read(path, b"WLFK", read)
    return *result, journal


def check_public_key(key: PublicKey, read: Callable[[int, int], bytes], size: int) -> None:
    """Format 1 has no checksum, but its public key must agree with its node cache."""
    stored = frames.scan(read, 0, size)[0]

    def load(item: Item) -> bytes | None:
        return read(stored[item].offset, stored[item].size) if item in stored else None

    if xmss.root_from_cache(key.params, key.raw, key.pub_seed, load) != key.root:
        raise Damage("its public key is not that of its node cache")


class _Row(NamedTuple):
    """A row of the record. Its fields are ordered so that a split sorts after its source."""

    first: int
    generation: int
    next: int
    end: int
    file: str


def read_record(path: Path, ledger_of: Callable[[PublicKey], Ledger]) -> None:
    """Adds what the record knew to the ledgers, in which no range is held. What they know already
    stands, except where this record shows more use."""

    def read(database: sqlite3.Connection) -> dict[PublicKey, list[_Row]]:
        keys = defaultdict(list)
        for row in _rows(database, "holdings", str, bytes, bytes, int, int, int, int):
            params, raw, file_id, generation, first, next_index, end = row
            parsed = _Row(first, generation, next_index, end, file_id.hex())
            keys[_public_key(params, raw)].append(parsed)
        return keys

    try:
        keys, _ = _read(path, b"WLFR", read) if path.stat().st_size else ({}, None)
    except Damage as damage:
        raise Damage(f"in {path.name}, {damage}") from None
    for key, rows in keys.items():
        ledger = ledger_of(key)
        known, ledger.ranges = ledger.ranges, []
        for _, generation, next_index, end, file in sorted(rows):
            if generation == 0:  # all above the original's end was split off
                ledger.mark(IndexRange(end, key.params.capacity, Status.GONE, "", 1))
            ledger.mark(IndexRange(next_index, end, Status.IN_DOUBT, file, generation))
            ledger.files.add(file)
        for each in known:
            ledger.mark(each)
        for first, generation, next_index, _, file in rows:
            ledger.mark(IndexRange(first, next_index, Status.USED, file, generation))


def placeholder(version: int) -> bytes:
    """An empty database of a later version, which replaces a record that has migrated. An earlier
    release refuses it, but would offer to adopt a stale backup if it found no record at all."""
    with closing(sqlite3.connect(":memory:")) as database:
        database.executescript(
            f"PRAGMA page_size = 512; PRAGMA application_id = {int.from_bytes(b'WLFR')}; "
            f"PRAGMA user_version = {version}; CREATE TABLE migrated (nothing_here)"
        )
        return database.serialize()
