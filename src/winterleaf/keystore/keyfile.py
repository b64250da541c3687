"""The key file's tables, and reading and writing their rows."""

import sqlite3
from collections.abc import Iterable
from dataclasses import astuple, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from .. import files
from ..errors import DamagedKey, FormatError, StorageError
from ..files import StrPath
from ..native.signer import DERIVATIONS, Derivation
from ..params import Params
from ..public_key import PublicKey
from .database import Database, Schema
from .holding import Holding
from .sealing import Authenticator, Sealed

SCHEMA = Schema(
    noun="key",
    application_id=int.from_bytes(b"WLFK"),
    version=1,
    tables=(
        """CREATE TABLE state (
            params TEXT NOT NULL, public_key BLOB NOT NULL, derivation TEXT NOT NULL,
            granted INTEGER NOT NULL, id BLOB NOT NULL, generation INTEGER NOT NULL,
            first_index INTEGER NOT NULL, next_index INTEGER NOT NULL, end_index INTEGER NOT NULL,
            tag BLOB NOT NULL
        )""",
        """CREATE TABLE secret (
            kdf TEXT NOT NULL, memory_kib INTEGER NOT NULL, passes INTEGER NOT NULL,
            salt BLOB NOT NULL, nonce BLOB NOT NULL, seeds BLOB NOT NULL
        )""",
        """CREATE TABLE items (
            kind INTEGER NOT NULL, layer INTEGER NOT NULL, tree INTEGER NOT NULL,
            piece INTEGER NOT NULL, tag BLOB NOT NULL, data BLOB NOT NULL,
            PRIMARY KEY (kind, layer, tree, piece)
        )""",
        """CREATE TABLE log (
            signed_index INTEGER PRIMARY KEY, time INTEGER NOT NULL, name TEXT NOT NULL,
            sha256 BLOB NOT NULL
        )""",
    ),
    damage=DamagedKey,
    remedy="Restore it from a backup, then run `winterleaf recover` on it.",
)

LogRow = tuple[int, int, str, bytes]


@dataclass(frozen=True)
class State:
    public_key: PublicKey
    derivation: Derivation
    granted: int  # the indices that the file started with
    holding: Holding

    def fields(self) -> tuple[bytes | str | int, ...]:
        key = self.public_key
        return key.params.name, key.raw, self.derivation, self.granted, *astuple(self.holding)


@dataclass(frozen=True)
class KeyInfo:
    """What a key file says of itself."""

    public_key: PublicKey
    id: str
    derivation: Derivation
    encrypted: bool
    next_index: int
    end_index: int
    remaining: int


@dataclass(frozen=True)
class LogEntry:
    """One signature: its index, when it was made, and the message's name and SHA-256 in hex."""

    index: int
    time: datetime
    name: str
    digest: str


class KeyFile(Database):
    """The methods that take a connection work inside the caller's transaction."""

    def __init__(self, path: StrPath, name: str | None = None) -> None:
        super().__init__(Path(path), SCHEMA, name)

    @classmethod
    def existing(cls, path: StrPath) -> "KeyFile":
        Path(path).stat()
        if not files.is_key_file(path):
            raise FormatError(
                f"{files.label(path)} is not a Winterleaf private key. Give the file that "
                "`keygen --key` wrote, or convert another tool's key with `winterleaf import`."
            )
        return cls(path)

    def check_writable(self) -> None:
        """Honours the mode even for root: it is how people mark a backup."""
        if not self.path.stat().st_mode & 0o222:
            raise StorageError(
                f"{self.name} is read-only, and signing must store the next index in it. "
                "If it is the key in use, and not a backup, make it writable."
            )

    def checked(self, row: Any, *types: type) -> Any:
        if tuple(map(type, row)) != types:
            raise self.damaged("a value has the wrong type")
        return row

    def _only_row(self, connection: sqlite3.Connection, table: str, *types: type) -> Any:
        rows = connection.execute(f"SELECT * FROM {table} LIMIT 2").fetchall()
        if len(rows) != 1:
            raise self.damaged(f"its {table} is missing or doubled")
        return self.checked(rows[0], *types)

    def read_state(self, connection: sqlite3.Connection, guard: Authenticator | None) -> State:
        """Without a guard, the state is not authenticated, and is only fit to be shown."""
        types = str, bytes, str, int, bytes, int, int, int, int, bytes
        *fields, tag = self._only_row(connection, "state", *types)
        if guard and not guard.accepts(tag, "state", *fields):
            raise self.damaged("its state fails authentication")
        name, raw, derivation, granted, *holding = fields
        try:
            state = State(
                PublicKey(Params.named(name), raw), derivation, granted, Holding(*holding)
            )
        except FormatError:
            raise self.damaged("its public key does not fit its parameter set") from None
        if derivation not in DERIVATIONS or state.holding.remaining < 0:
            raise self.damaged("its state is impossible")
        return state

    def write_state(
        self, connection: sqlite3.Connection, guard: Authenticator, state: State
    ) -> None:
        row = *state.fields(), guard.tag("state", *state.fields())
        connection.execute("DELETE FROM state")
        connection.execute("INSERT INTO state VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)

    def read_secret(self, connection: sqlite3.Connection) -> Sealed:
        sealed = Sealed(*self._only_row(connection, "secret", str, int, int, bytes, bytes, bytes))
        if not sealed.is_plausible():
            raise self.damaged("its encryption's parameters are impossible")
        return sealed

    def write_secret(self, connection: sqlite3.Connection, sealed: Sealed) -> None:
        connection.execute("DELETE FROM secret")  # secure_delete overwrites it
        connection.execute("INSERT INTO secret VALUES (?, ?, ?, ?, ?, ?)", astuple(sealed))

    def append_log(self, connection: sqlite3.Connection, rows: Iterable[LogRow]) -> None:
        connection.executemany("INSERT INTO log VALUES (?, ?, ?, ?)", rows)

    def info(self, guard: Authenticator | None = None) -> KeyInfo:
        with self.transaction() as connection:
            state, sealed = self.read_state(connection, guard), self.read_secret(connection)
        holding = state.holding
        return KeyInfo(
            state.public_key,
            holding.id.hex(),
            state.derivation,
            sealed.encrypted,
            holding.next,
            holding.end,
            holding.remaining,
        )

    def log(self) -> list[LogEntry]:
        with self.transaction() as connection:
            rows = connection.execute("SELECT * FROM log ORDER BY signed_index").fetchall()
        checked = (self.checked(row, int, int, str, bytes) for row in rows)
        try:
            return [
                LogEntry(index, datetime.fromtimestamp(seconds, UTC), name, digest.hex())
                for index, seconds, name, digest in checked
            ]
        except (ValueError, OverflowError, OSError):
            raise self.damaged("its log holds an impossible time") from None


def read_info(path: StrPath) -> KeyInfo:
    """Reads a key file without its passphrase, and so without authenticating it."""
    return KeyFile.existing(path).info()


def read_log(path: StrPath) -> list[LogEntry]:
    """What a key file has signed, by index. It needs no passphrase."""
    return KeyFile.existing(path).log()
