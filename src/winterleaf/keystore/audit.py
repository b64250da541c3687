"""Reading a key's log, checking its hash chain, and telling where each index went."""

import re
import warnings
from bisect import bisect_right
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice, pairwise
from typing import Any

from ..errors import DamagedLog, FormatError, KeyNotInRecord, WinterleafWarning
from ..files import StrPath
from ..params import Index
from .keyfile import FORMAT, KeyFile
from .log import Line, LogEntry
from .ownership import Status
from .record import Record

MISSING = "entries missing"
_FATES = {
    Status.HELD: "unused",
    Status.IN_DOUBT: "in doubt",
    Status.USED: MISSING,
    Status.GONE: "split off",
}


@dataclass(frozen=True)
class Span:
    """What became of the indices in [first, end). `fate` is "signed", "skipped", "entries missing",
    "unused", "in doubt", "split off" or "unknown". `to` is the id that they were split off to."""

    first: int
    end: int
    fate: str
    to: str | None = None


@dataclass(frozen=True)
class LogReport:
    """A key's log. `entries` are by index, and `events` its splits and the like. `head` is its
    last hash. `faults` says what was tampered with or lost, and is empty for a sound log."""

    entries: Collection[LogEntry]
    events: list[dict[str, Any]]
    spans: list[Span]
    head: str | None
    faults: list[str]
    clients: set[str]  # those that an agent has signed for


@dataclass(slots=True)
class _Run:
    """The entries of the indices in [first, end), which the log has in order from `offset` on."""

    first: int
    end: int
    offset: int


class _Entries(Collection[LogEntry]):
    """A log's entries by index. It keeps only where each run of them starts, and reads them again.
    One signer's entries are one run, until it skips an index."""

    def __init__(self, lines_from: Callable[[int], Iterator[Line]]) -> None:
        self._lines_from = lines_from
        self.runs: list[_Run] = []
        self._by_end: dict[int, _Run] = {}

    def add(self, index: Index, offset: int) -> None:
        index = index or 0
        if not (run := self._by_end.pop(index, None)):
            self.runs.append(run := _Run(index, index, offset))
        run.end += 1
        self._by_end[run.end] = run

    def __len__(self) -> int:
        return sum(run.end - run.first for run in self.runs)

    def __contains__(self, entry: object) -> bool:
        return any(each == entry for each in self)

    def __iter__(self) -> Iterator[LogEntry]:
        for run in sorted(self.runs, key=lambda run: run.first):
            entries = (line.entry for line in self._lines_from(run.offset) if line.entry)
            for index in range(run.first, run.end):
                if not (entry := next((each for each in entries if each.index == index), None)):
                    raise DamagedLog("the log was cut or rewritten while it was being read.")
                yield entry


class _InTurn(_Entries):
    """The same for a key with no indices, in the order of the log."""

    def add(self, index: Index, offset: int) -> None:
        super().add(len(self), offset)

    def __iter__(self) -> Iterator[LogEntry]:
        return islice(filter(None, (line.entry for line in self._lines_from(0))), len(self))


def _joined(spans: Iterable[Span]) -> list[Span]:
    """Merges neighbours that have the same fate. The spans must be in order."""
    joined: list[Span] = []
    for span in spans:
        last = joined[-1] if joined else None
        if last and span.first <= last.end and (span.fate, span.to) == (last.fate, last.to):
            joined[-1] = replace(last, end=max(last.end, span.end))
        else:
            joined.append(span)
    return joined


def _overlaid(*layers: list[Span]) -> list[Span]:
    """Combines lists of spans. At each index, the first list that has a span there decides."""

    def part(first: int, end: int) -> Span:
        for layer in layers:
            below = bisect_right(layer, first, key=lambda span: span.first)
            if below and first < layer[below - 1].end:
                return replace(layer[below - 1], first=first, end=end)
        return Span(first, end, "unknown")

    cuts = {cut for layer in layers for span in layer for cut in (span.first, span.end)}
    return _joined(part(*pair) for pair in pairwise(sorted(cuts)))


def _index(entry: LogEntry) -> int:
    return entry.index or 0


def _overlaps(ranges: list[tuple[int, int]]) -> list[int]:
    """Of ranges in order, where each starts that overlaps the one before."""
    return [first for (_, end), (first, _) in pairwise(ranges) if first < end]


def report(file: KeyFile, record: Record, earlier_head: str | None = None) -> LogReport:
    """Changes nothing. A file of format 1 adds the log that it still holds itself."""
    if earlier_head is not None and not re.fullmatch("[0-9a-f]{64}", earlier_head):
        raise FormatError(f"{earlier_head[:70]!r} is not a log's head, which has 64 hex digits.")
    with file.locked() as contents, record.locked() as snapshot:
        key = contents.state.public_key
        if contents.format == FORMAT and not (snapshot.knows(key) or record.log_file(key).exists()):
            raise KeyNotInRecord(
                f"{record.name} does not know {file.name}, and it is the record that holds the "
                "log. Name the record that the key signs against, with --record."
            )
        ranges, anchor = snapshot.ledger(key).ranges, snapshot.log_anchor(key)

    logged = (_InTurn if key.params.stateless else _Entries)(partial(record.log_lines, key))
    events, faults, head = [], [], None
    clients = set[str]()
    unseen = {anchor[1]: "the record last saw"} if anchor else {}
    unseen |= {earlier_head: "you gave"} if earlier_head else {}
    for number, line in enumerate(record.log_lines(key), 1):
        head = line.hash
        unseen.pop(head, None)
        if not line.is_chained:
            faults.append(f"line {number} was edited or moved, or the line before it was removed")
        if line.entry:
            logged.add(line.entry.index, line.offset)
            clients.update(filter(None, [line.entry.client]))
        elif line.fields and not line.spent:
            events.append(line.fields)
    faults += [
        f"it was cut or rewritten, as it lacks the head that {who}" for who in unseen.values()
    ]
    if key.params.stateless:
        return LogReport(logged, events, [], head, faults, clients)
    entries: Collection[LogEntry] = logged
    signed = sorted((run.first, run.end) for run in logged.runs)
    if contents.log or _overlaps(signed):  # reading run after run would not give these in order
        entries = sorted([*logged, *set(contents.log).difference(logged)], key=_index)
        signed = [(index, index + 1) for index in map(_index, entries)]
    if twice := _overlaps(signed):
        faults.insert(
            0,
            f"it has two signatures at index {twice[0]}, so if both are real, others can forge and "
            "the key must be replaced",
        )

    skipped = sorted((e["first"], e["end"]) for e in events if e["event"] == "skipped")
    spans = _overlaid(
        _joined(Span(first, end, "signed") for first, end in signed),
        _joined(Span(first, end, "skipped") for first, end in skipped),
        [Span(each.first, each.end, _FATES[each.status], each.to) for each in ranges],
        [Span(0, key.params.capacity, "unknown")],
    )
    return LogReport(entries, events, spans, head, faults, clients)


def _summary(file: KeyFile, record: Record, faults: list[str]) -> str:
    more = f", and there are {len(faults) - 3} more faults" if len(faults) > 3 else ""
    return (
        f"the log of {file.name} is not sound: {'; '.join(faults[:3])}{more}. "
        f"Compare it with a backup of {record.name}."
    )


def read_report(file: KeyFile, record: Record) -> LogReport:
    """Warns if the log is not sound."""
    found = report(file, record)
    if found.faults:
        warnings.warn(_summary(file, record, found.faults), WinterleafWarning, stacklevel=3)
    return found


def read_log(path: StrPath, *, record: StrPath | None = None) -> list[LogEntry]:
    """What a key has signed against a record, by index. It needs no passphrase."""
    return list(read_report(KeyFile.at(path), Record(record)).entries)


def check_log(
    path: StrPath, *, record: StrPath | None = None, head: str | None = None
) -> LogReport:
    """Raises DamagedLog if an entry was edited, removed or moved, or if the log no longer has an
    earlier `head`. It needs no passphrase. The entries are read from the log as they are used."""
    file, book = KeyFile.at(path), Record(record)
    found = report(file, book, None if head is None else head.strip().lower())
    if found.faults:
        raise DamagedLog(_summary(file, book, found.faults))
    return found
