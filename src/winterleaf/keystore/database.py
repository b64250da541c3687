"""SQLite transactions that are durable, exclusive, and safe beside threads and `fork`."""

import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from .. import locks
from ..errors import StorageError

LOCK_WAIT_SECONDS = 120

_UNWRITABLE = "cannot be written. Check its permissions and those of its folder"
_CAUSES = {
    sqlite3.SQLITE_BUSY: f"has been locked by another process for {LOCK_WAIT_SECONDS} s. Try again",
    sqlite3.SQLITE_FULL: "cannot be written, as the disk is full. Free some space",
    sqlite3.SQLITE_IOERR: "could not be read, written or synced. Check the disk and its free space",
    sqlite3.SQLITE_READONLY: _UNWRITABLE,
    sqlite3.SQLITE_CANTOPEN: _UNWRITABLE,
    sqlite3.SQLITE_PERM: _UNWRITABLE,
}


def _primary_code(error: Exception) -> int:
    return int(getattr(error, "sqlite_errorcode", 0)) & 0xFF


@dataclass(frozen=True)
class Schema:
    """A kind of database: what marks it, what it holds, and what to do when it is damaged."""

    noun: str
    application_id: int
    version: int
    tables: tuple[str, ...]
    damage: type[StorageError]
    remedy: str


class Database:
    def __init__(self, path: Path, schema: Schema, name: str | None = None) -> None:
        self.name = name or os.fspath(path)
        self.path = path.resolve()
        self._schema = schema

    def damaged(self, detail: str) -> StorageError:
        return self._schema.damage(f"{self.name} is damaged ({detail}). {self._schema.remedy}")

    @contextmanager
    def transaction(
        self, *, write: bool = False, create: bool = False
    ) -> Iterator[sqlite3.Connection]:
        """Holds the lock for the block. What the block does not commit is rolled back. With
        `create`, a missing or empty file gets its tables."""
        try:
            with locks.databases, closing(self._connect(create)) as connection:
                self._begin(connection, write)
                self._check_format(connection, create)
                yield connection
        except (sqlite3.Error, UnicodeDecodeError) as error:
            raise self.explain(error) from error

    def explain(self, error: Exception) -> StorageError:
        if cause := _CAUSES.get(_primary_code(error)):
            return StorageError(f"{self.name} {cause}.")
        return self.damaged(ascii(str(error))[1:-1][:80])

    def _connect(self, create: bool) -> sqlite3.Connection:
        uri = f"{self.path.as_uri()}?mode={'rwc' if create else 'rw'}"
        return sqlite3.connect(uri, uri=True, timeout=0.1, isolation_level=None)

    @staticmethod
    def _begin(connection: sqlite3.Connection, write: bool) -> None:
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        while True:  # SQLite's own waiting would not notice Ctrl-C
            try:
                # The default journal leaves one whole file at rest. Deleting that journal is the
                # commit, and only EXTRA syncs the deletion.
                connection.execute("PRAGMA synchronous = EXTRA")
                connection.execute("PRAGMA fullfsync = ON")
                connection.execute("PRAGMA secure_delete = ON")
                connection.execute("BEGIN EXCLUSIVE" if write else "BEGIN")
                connection.execute("PRAGMA user_version").fetchall()  # takes a reader's lock
                return
            except sqlite3.OperationalError as error:
                if _primary_code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                connection.rollback()

    def _check_format(self, connection: sqlite3.Connection, create: bool) -> None:
        schema = self._schema
        (application_id,) = connection.execute("PRAGMA application_id").fetchone()
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        if create and not connection.execute("SELECT 1 FROM sqlite_master").fetchall():
            connection.execute(f"PRAGMA application_id = {schema.application_id}")
            connection.execute(f"PRAGMA user_version = {schema.version}")
            for table in schema.tables:
                connection.execute(table)
        elif application_id != schema.application_id or version < 1:
            raise self.damaged(f"it is not marked as a Winterleaf {schema.noun}")
        elif version > schema.version:
            raise StorageError(
                f"{self.name} has format version {version}, and this Winterleaf reads up to "
                f"{schema.version}. Upgrade Winterleaf."
            )
