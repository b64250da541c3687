"""The record: every key file's holding, kept away from the keys so that a stale one is noticed."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple
from pathlib import Path

from platformdirs import user_state_path

from .. import files
from ..errors import StorageError
from ..files import StrPath
from ..public_key import PublicKey
from .database import Database, Schema
from .holding import Holding

_SCHEMA = Schema(
    noun="record",
    application_id=int.from_bytes(b"WLFR"),
    version=1,
    tables=(
        """CREATE TABLE holdings (
            params TEXT NOT NULL, public_key BLOB NOT NULL, id BLOB NOT NULL,
            generation INTEGER NOT NULL, first_index INTEGER NOT NULL,
            next_index INTEGER NOT NULL, end_index INTEGER NOT NULL,
            PRIMARY KEY (params, public_key, id)
        ) WITHOUT ROWID""",
    ),
    damage=StorageError,
    remedy="Move it away, then run `winterleaf adopt` on the newest copy of each key.",
)


class Ledger:
    """One public key's part of the record, under the record's lock."""

    def __init__(self, database: Database, connection: sqlite3.Connection, key: PublicKey) -> None:
        self._database, self._connection, self._key = database, connection, key
        rows = self._execute(
            "SELECT id, generation, first_index, next_index, end_index FROM holdings "
            "WHERE params = ? AND public_key = ?",
            (key.params.name, key.raw),
        )
        if any(list(map(type, row)) != [bytes, int, int, int, int] for row in rows):
            raise database.damaged("an entry has the wrong type")
        self.holdings = [Holding(*row) for row in rows]

    def knows(self, holding: Holding) -> bool:
        return any(known.id == holding.id for known in self.holdings)

    def relatives(self) -> list[str]:
        """The sets of other keys that were made from the same PUB_SEED."""
        rows = self._execute(
            "SELECT DISTINCT params FROM holdings WHERE substr(public_key, ?) = ? "
            "AND NOT (params = ? AND public_key = ?)",
            (-self._key.params.n, self._key.pub_seed, self._key.params.name, self._key.raw),
        )
        return [str(name) for (name,) in rows]

    def commit(self, *holdings: Holding) -> None:
        """Stores holdings durably, and releases the lock."""
        for holding in holdings:
            self._execute(
                "INSERT OR REPLACE INTO holdings VALUES (?, ?, ?, ?, ?, ?, ?)",
                (self._key.params.name, self._key.raw, *astuple(holding)),
            )
        self._execute("COMMIT")

    def _execute(self, statement: str, values: tuple[object, ...] = ()) -> list[sqlite3.Row]:
        try:
            return self._connection.execute(statement, values).fetchall()
        except sqlite3.Error as error:  # or the key's transaction around this would take the blame
            raise self._database.explain(error) from error


class Record:
    """The record in `folder`, or in WINTERLEAF_RECORD, or in the user's state directory."""

    def __init__(self, folder: StrPath | None = None) -> None:
        chosen = folder or os.environ.get("WINTERLEAF_RECORD") or user_state_path("winterleaf")
        path = Path(chosen).expanduser().absolute() / "record.sqlite"
        self._database = Database(path, _SCHEMA, f"the record {path}")
        self.name = self._database.name

    def exists(self) -> bool:
        return self._database.path.exists()

    def create(self) -> None:
        """Makes the record if there is none, and checks that it can be written."""
        path = self._database.path
        try:
            missing = [folder for folder in path.parents if not folder.exists()]
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            for folder in missing:
                files.sync(folder.parent)
        except OSError as error:
            raise StorageError(
                f"{self.name} cannot be made ({error.strerror}). "
                "Name another folder with --record or WINTERLEAF_RECORD."
            ) from error
        with self._database.transaction(write=True, create=True) as connection:
            connection.commit()

    @contextmanager
    def locked(self, key: PublicKey) -> Iterator[Ledger]:
        with self._database.transaction(write=True, create=True) as connection:
            yield Ledger(self._database, connection, key)
