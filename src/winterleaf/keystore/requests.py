"""What an agent's clients have asked of one key: each request's id, message and signature.

It is an SQLite database in the record, which any number of agents may share. It keeps no index from
being used twice, so its loss costs only the limits' counts and the replies to repeats.
"""

import fcntl
import hashlib
import os
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import NamedTuple

from .. import locks
from ..errors import LimitReached, RequestConflict, StorageError, WinterleafError
from ..public_key import PublicKey
from .record import Record

FORMAT = 1
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE requests (
    client TEXT, id TEXT, digest BLOB NOT NULL, signature BLOB, PRIMARY KEY (client, id)
);
CREATE TABLE clients (client TEXT PRIMARY KEY, count INTEGER NOT NULL) WITHOUT ROWID;
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_ONE = "WHERE client = ? AND id = ?"


class Request(NamedTuple):
    client: str
    id: str
    digest: bytes  # the message's SHA-256, and then any options of SLH-DSA's
    limit: int | None  # of the client's requests to this key, in all


class Requests:
    """Threads may share it. A request is claimed, admitted, and then stored or withdrawn."""

    def __init__(self, record: Record, key: PublicKey) -> None:
        self._record, self._path = record, record.requests_file(key)
        self._lock, self._claims_lock = threading.Lock(), threading.Lock()
        self._claims: set[int] = set()
        with ExitStack() as stack, self._naming_errors(), record.locked(create=True):
            self._claims_file = os.open(record.ensure(self._path.with_suffix(".claims")), os.O_RDWR)
            stack.callback(os.close, self._claims_file)
            self._database = stack.enter_context(closing(self._connect()))
            self._make_ready()
            self._opened = self._path.stat()
            self._closing = stack.pop_all()

    def _connect(self) -> sqlite3.Connection:
        path = self._record.ensure(self._path)
        return sqlite3.connect(
            path, locks.WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )

    def _make_ready(self) -> None:
        [version] = self._database.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise StorageError(
                f"{self._path} has format version {version}, and this Winterleaf reads up to "
                f"{FORMAT}. Upgrade Winterleaf."
            )
        self._database.executescript("PRAGMA journal_mode = WAL; PRAGMA fullfsync = ON")
        if not version:
            self._database.executescript(_SCHEMA)

    @contextmanager
    def _naming_errors(self) -> Iterator[None]:
        try:
            with self._record.naming_errors():
                yield
        except sqlite3.Error as error:
            advice = "Check its disk."
            if getattr(error, "sqlite_errorname", "") in ("SQLITE_CORRUPT", "SQLITE_NOTADB"):
                advice += (
                    " Then stop its agents and move it away, which forgets past requests and "
                    "resets the limits."
                )
            raise StorageError(
                f"{self._path} cannot be read or written: {error}. {advice}"
            ) from None

    @contextmanager
    def _transaction(self, *, durable: bool) -> Iterator[None]:
        """One that is not durable outlasts a kill, and is synced with the next that is."""
        with self._lock, self._naming_errors(), self._database:
            if not (self._path.exists() and os.path.samestat(self._path.stat(), self._opened)):
                raise StorageError(f"{self._path} was removed or replaced. Restart the agent.")
            self._database.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            self._database.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def claim(self, request: Request) -> Iterator[None]:
        """Waits until no other thread or process is working on this id, so that a repeat which
        overtakes its original spends nothing. A claim is a lock on one byte, and dies with us."""
        name = hashlib.sha256(f"{request.client}\0{request.id}".encode()).digest()
        offset = int.from_bytes(name[:7])
        while not self._take(offset):
            time.sleep(0.01)
        try:
            yield
        finally:
            fcntl.lockf(self._claims_file, fcntl.LOCK_UN, 1, offset)
            self._claims.remove(offset)

    def _take(self, offset: int) -> bool:
        with self._claims_lock:  # the file's locks do not keep our own threads apart
            if offset in self._claims:
                return False
            self._claims.add(offset)
        try:
            fcntl.lockf(self._claims_file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1, offset)
        except OSError as error:
            self._claims.remove(offset)
            if isinstance(error, BlockingIOError | PermissionError):
                return False
            raise self._record.failure(error) from error
        return True

    def admit(self, requests: Iterable[Request]) -> list[bytes | WinterleafError | None]:
        """For each, its stored signature, or why it is refused, or None if it is to be signed.
        A new id counts against its client's limit at once, and only once."""
        with self._transaction(durable=False):
            return [self._admit(request) for request in requests]

    def _admit(self, request: Request) -> bytes | WinterleafError | None:
        execute = self._database.execute
        if known := execute(
            f"SELECT digest, signature FROM requests {_ONE}", request[:2]
        ).fetchone():
            if known[0] != request.digest:
                return RequestConflict(
                    f"the request id {request.id!r} was used for another message. Give a new id."
                )
            return known[1] and bytes(known[1])
        if request.limit is not None and self._count(request.client) >= request.limit:
            return LimitReached(
                f"{request.client} has reached its limit of {request.limit:,} signatures with this "
                "key. The agent's operator can raise its --limit."
            )
        execute("INSERT INTO requests VALUES (?, ?, ?, NULL)", request[:3])
        self._add_to_count(request.client, 1)
        return None

    def finish(self, signed: Iterable[tuple[Request, bytes]], withdrawn: Iterable[Request]) -> None:
        """Durably stores signatures, and forgets the requests that spent no index."""
        with self._transaction(durable=True):
            rows = ((signature, *request[:2]) for request, signature in signed)
            self._database.executemany(f"UPDATE requests SET signature = ? {_ONE}", rows)
            for request in withdrawn:
                self._database.execute(f"DELETE FROM requests {_ONE}", request[:2])
                self._add_to_count(request.client, -1)

    def count(self, client: str) -> int:
        with self._lock, self._naming_errors():
            return self._count(client)

    def _count(self, client: str) -> int:
        query = "SELECT count FROM clients WHERE client = ?"
        return sum(row[0] for row in self._database.execute(query, [client]))

    def _add_to_count(self, client: str, amount: int) -> None:
        self._database.execute(
            "INSERT INTO clients VALUES (?, ?) "
            "ON CONFLICT (client) DO UPDATE SET count = count + excluded.count",
            (client, amount),
        )

    def close(self) -> None:
        with self._lock:
            self._closing.close()
