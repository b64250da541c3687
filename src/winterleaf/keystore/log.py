"""One key's log in a record: lines of JSON, each with a hash of itself and of all before it."""

import hashlib
import json
import os
import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from types import NoneType
from typing import Any, NamedTuple

from .. import drafts, locks
from ..errors import StorageError
from ..mode import PLAIN, Mode
from ..params import Index

# A line is _OPENING, its hash in hex, and its body, which is the rest of one JSON object.
_OPENING = b'{"hash": "'
_quoted = json.JSONEncoder().encode
_HASH = slice(len(_OPENING), len(_OPENING) + 64)
_OPTIONAL = "client", "request", "context", "prehash"


class Origin(NamedTuple):
    """Who asked an agent for a signature, and the id that they gave the request."""

    client: str
    request: str


@dataclass(frozen=True)
class LogEntry:
    """One signature: its index, when it was made, and the message's name and SHA-256 in hex.
    One that an agent made has its client's name and its request's id. One of SLH-DSA has no
    index, and may have a context, in hex, and a pre-hash."""

    index: Index
    time: datetime
    name: str
    digest: str
    client: str | None = None
    request: str | None = None
    context: str | None = None
    prehash: str | None = None

    @classmethod
    def of(cls, index: Index, seconds: int, name: str, digest: str, **more: str) -> "LogEntry":
        texts = name, digest, *more.values()
        if type(index) not in (int, NoneType) or any(type(text) is not str for text in texts):
            raise TypeError
        return cls(index, datetime.fromtimestamp(seconds, UTC), name, digest, **more)


class Line(NamedTuple):
    offset: int  # in the file
    hash: str
    is_chained: bool  # whether the hash follows from the line before and this line's body
    fields: dict[str, Any]  # none, if the line cannot be read
    entry: LogEntry | None  # if it logs a signature

    @property
    def spent(self) -> range:
        """The indices that this line shows as spent."""
        if self.entry and self.entry.index is not None:
            return range(self.entry.index, self.entry.index + 1)
        is_reservation = self.fields.get("event") == "reserved"
        return range(self.fields["first"], self.fields["end"]) if is_reservation else range(0)


def _chain(previous: bytes, body: bytes) -> bytes:
    return hashlib.sha256(previous + body).hexdigest().encode()


def _parse(line: bytes) -> tuple[dict[str, Any], LogEntry | None]:
    try:
        fields = json.loads(line)
        if fields["event"] == "signed":
            usual = (fields[name] for name in ("index", "time", "name", "digest"))
            more = {name: fields[name] for name in _OPTIONAL if name in fields}
            return fields, LogEntry.of(*usual, **more)
        if all(type(fields[name]) is int for name in ("first", "end", "time")):
            return fields, None
    except (ValueError, TypeError, KeyError, OverflowError, OSError, RecursionError):
        pass
    return {}, None


def read_lines(path: Path, origin: str, offset: int = 0) -> Iterator[Line]:
    """`origin` stands before the first line's hash. A line that a crash cut short is left out."""
    if not path.exists():
        return
    previous = origin.encode()
    with path.open("rb") as file:
        file.seek(offset)
        for whole in file:
            line = whole.rstrip(b"\r\n")
            fields, entry = _parse(line)
            if fields or whole.endswith(b"\n"):
                is_chained = bool(fields) and line[_HASH] == _chain(previous, line[_HASH.stop :])
                previous = line[_HASH]
                yield Line(offset, previous.decode(errors="replace"), is_chained, fields, entry)
            offset += len(whole)


class Appender:
    """Writes lines at once, and syncs them when told. Other appenders may share the file."""

    def __init__(self, descriptor: int, origin: str, name: str) -> None:
        self._descriptor, self._origin, self._name = descriptor, origin.encode(), name
        self._size, self._head = 0, self._origin

    def signed(
        self,
        index: Index,
        seconds: int,
        name: str,
        digest: str,
        origin: Origin | None = None,
        mode: Mode = PLAIN,
    ) -> None:
        more = (origin._asdict() if origin else {}) | ({} if mode is PLAIN else mode.fields())
        asked, number = (
            f", {json.dumps(more)[1:-1]}" if more else "",
            "null" if index is None else index,
        )
        self._append(
            f'", "event": "signed", "index": {number}, "time": {seconds}, '
            f'"name": {_quoted(name)}, "digest": "{digest}"{asked}}}'
        )

    def event(self, event: str, first: int, end: int, **details: object) -> None:
        """Anything else that happened to a range of indices."""
        fields = {"event": event, "first": first, "end": end, "time": int(time.time()), **details}
        self._append(f'", {json.dumps(fields)[1:]}')

    def merge(self, entries: Iterable[LogEntry], known: Iterable[LogEntry | None]) -> None:
        for entry in sorted(set(entries) - set(known), key=lambda entry: entry.index or 0):
            self.signed(entry.index, int(entry.time.timestamp()), entry.name, entry.digest)

    def sync(self) -> None:
        drafts.sync(self._descriptor)

    def anchor(self, earlier: tuple[int, str] | None) -> tuple[int, str] | None:
        """The log's size and head, synced, for the record to keep. If the log has lost the
        `earlier` ones, they stay, so that a check still finds the loss."""
        locks.acquire(self._descriptor, self._name)
        try:
            self._find_head()
            if earlier and not self._has(earlier[0], earlier[1].encode()):
                return earlier
            self.sync()
            return (self._size, self._head.decode(errors="replace")) if self._size else None
        finally:
            locks.release(self._descriptor)

    def _append(self, text: str) -> None:
        body = text.encode()
        locks.acquire(self._descriptor, self._name)
        try:
            self._find_head()
            head = _chain(self._head, body)
            line = b"%s%s%s\n" % (_OPENING, head, body)
            drafts.write_at(self._descriptor, line, self._size)
            self._size, self._head = self._size + len(line), head
        finally:
            locks.release(self._descriptor)

    def _find_head(self) -> None:
        status = os.fstat(self._descriptor)
        size = status.st_size
        # A restore that takes back a line of ours may have taken back our reservation too.
        if self._size and not (status.st_nlink and self._has(self._size, self._head)):
            raise StorageError(
                f"{self._name} was restored or removed while it was in use, so nothing more is "
                "signed from this reservation."
            )
        if size == self._size:
            return
        line = self._last_line(size)
        if line and not line.endswith(b"\n"):
            if _parse(line)[0]:
                drafts.write_at(self._descriptor, b"\n", size)
                size += 1
            else:  # a crash cut it short
                size -= len(line)
                os.ftruncate(self._descriptor, size)
                line = self._last_line(size)
        self._size, self._head = size, line.rstrip(b"\r\n")[_HASH] if line else self._origin

    def _has(self, size: int, head: bytes) -> bool:
        """Whether the file's first `size` bytes still end in the line with this hash."""
        return self._last_line(size).rstrip(b"\r\n")[_HASH] == head

    def _last_line(self, size: int) -> bytes:
        """The last line of the file's first `size` bytes."""
        length = 512
        while True:
            tail = os.pread(self._descriptor, min(length, size), max(0, size - length))
            if len(tail) < min(length, size):  # the file is shorter than that
                return b""
            start = tail.rfind(b"\n", 0, -1) + 1
            if start or length >= size:
                return tail[start:]
            length *= 8
