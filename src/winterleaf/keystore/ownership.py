"""Who owns which indices of one key. This is the whole rule, with no storage in it.

Each range of indices belongs to one record, and a key file signs only with indices that its record
holds for it. A record comes to hold a range in three ways: it made the key, the range was split off
to its id, or a person stated that the range is unused.
"""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Self


@dataclass(frozen=True)
class FileRange:
    """What a key file says of itself: it may use the indices in [next, end)."""

    id: str  # the same in every copy of the file
    generation: int  # how many splits lie between the original file and this one
    next: int
    end: int
    to: str | None = None  # the record that it was split off to
    owner: str | None = None  # the record that it last changed under

    @classmethod
    def new(cls, generation: int, next_index: int, end: int, to: str | None = None) -> Self:
        return cls(os.urandom(16).hex(), generation, next_index, end, to)

    @property
    def remaining(self) -> int:
        return self.end - self.next


class Status(StrEnum):
    HELD = "held"  # unused, and this record's to use
    IN_DOUBT = "in doubt"  # it was held, but the record may have missed a use
    USED = "used"  # signed with, or skipped
    GONE = "gone"  # split off


@dataclass(frozen=True)
class IndexRange:
    """What a record knows of the indices in [first, end), and of the file that they are in."""

    first: int
    end: int
    status: Status
    file: str
    generation: int
    to: str | None = None  # where they have gone. None is a reserve, or not known


class Standing(StrEnum):
    """What a key file needs before it signs against a record."""

    READY = "signs"
    USED_UP = "is used up"
    BEHIND = "needs recover"
    ADDRESSED = "needs adopt"
    UNKNOWN = "needs adopt, and its past stated"
    IN_DOUBT = "needs recover, and its past stated"


@dataclass
class Ledger:
    """One key's part of a record."""

    ids: Sequence[str]  # the record's own, and then those that it had before
    ranges: list[IndexRange] = field(default_factory=list)  # in order, with no overlap
    files: set[str] = field(default_factory=set)  # those that it has made or adopted

    def mark(self, new: IndexRange) -> None:
        """Replaces what was known of a range."""
        if new.first >= new.end:
            return
        below = [replace(r, end=min(r.end, new.first)) for r in self.ranges if r.first < new.first]
        above = [replace(r, first=max(r.first, new.end)) for r in self.ranges if r.end > new.end]
        if below and replace(new, first=below[-1].first, end=new.first) == below[-1]:
            new = replace(new, first=below.pop().first)
        if above and replace(new, first=new.end, end=above[0].end) == above[0]:
            new = replace(new, end=above.pop(0).end)
        self.ranges = [*below, new, *above]

    def _mark(self, file: FileRange, first: int, end: int, status: Status) -> None:
        self.mark(IndexRange(first, end, status, file.id, file.generation))

    def overlapping(self, first: int, end: int) -> Iterator[IndexRange]:
        return (r for r in self.ranges if max(r.first, first) < min(r.end, end))

    def doubt_all(self) -> None:
        self.ranges = [
            replace(r, status=Status.IN_DOUBT) if r.status is Status.HELD else r
            for r in self.ranges
        ]

    def _held(self, file: FileRange) -> Iterator[IndexRange]:
        """The held ranges that this file may use. Two imports of one key count as copies of one
        file, but a file may not use a range that was split off from it."""
        known = self.overlapping(file.next, file.end)
        return (r for r in known if r.status is Status.HELD and r.generation <= file.generation)

    def obstacles(self, file: FileRange) -> list[IndexRange]:
        """The parts of a file's range that no statement can give to it."""

        def blocks(known: IndexRange) -> bool:
            if known.status is Status.USED or known.generation > file.generation:
                return True
            went_elsewhere = known.status is Status.GONE and known.to not in (None, *self.ids)
            return went_elsewhere and known.generation == file.generation

        return [known for known in self.overlapping(file.next, file.end) if blocks(known)]

    def is_foreign(self, file: FileRange) -> bool:
        """Whether another record has taken the file over, and may be signing with a copy."""
        return file.owner not in (None, *self.ids)

    def standing(self, file: FileRange) -> Standing:
        if not file.remaining:
            return Standing.USED_UP
        if file.id not in self.files:
            addressed = file.to == self.ids[0] and file.owner in (None, file.to)
            return Standing.ADDRESSED if addressed else Standing.UNKNOWN
        if self.is_foreign(file):
            return Standing.IN_DOUBT
        if held := next(self._held(file), None):
            is_whole = held.first <= file.next and file.end <= held.end
            return Standing.READY if is_whole else Standing.BEHIND
        return Standing.IN_DOUBT if self.could_claim(file) else Standing.BEHIND

    def could_claim(self, file: FileRange) -> bool:
        """Whether the file has any index that a statement could give to it."""
        lost = (min(r.end, file.end) - max(r.first, file.next) for r in self.obstacles(file))
        return sum(lost) < file.remaining

    def catch_up(self, file: FileRange) -> FileRange:
        """What is left of a file that is READY or BEHIND. Where the file knows of more use than the
        record, as after a crash between their commits, the record takes its word."""
        held = next(self._held(file), None)
        if not held:
            return replace(file, next=file.end)
        self._mark(file, held.first, file.next, Status.USED)
        self._mark(file, file.end, held.end, Status.IN_DOUBT)
        next_index, end = max(file.next, held.first), min(file.end, held.end)
        return replace(file, next=next_index, end=end, owner=self.ids[0])

    def receive(self, file: FileRange) -> FileRange:
        """Takes the range of a file that is ADDRESSED, even one that once went from here."""
        used = [r.end for r in self.overlapping(file.next, file.end) if r.status is Status.USED]
        return self.claim(replace(file, next=min(max([file.next, *used]), file.end)))

    def claim(self, file: FileRange) -> FileRange:
        """Takes the range of a file that has no obstacles."""
        for held in list(self._held(file)):  # the statement leaves out the rest of it
            self.mark(replace(held, status=Status.IN_DOUBT))
        self._mark(file, file.next, file.end, Status.HELD)
        self.files.add(file.id)
        return replace(file, owner=self.ids[0])

    def spend(self, file: FileRange, count: int) -> FileRange:
        """Takes the first `count` indices of a file that is READY."""
        file = self.catch_up(file)
        self._mark(file, file.next, file.next + count, Status.USED)
        return replace(file, next=file.next + count)

    def split(self, file: FileRange, count: int, to: str | None) -> tuple[FileRange, FileRange]:
        """Gives up the last `count` indices of a file that is READY. Returns what that file keeps,
        and the new one's range."""
        file = self.catch_up(file)
        new = FileRange.new(file.generation + 1, file.end - count, file.end, to)
        self.mark(IndexRange(new.next, new.end, Status.GONE, new.id, new.generation, to))
        return replace(file, end=new.next), new

    def has_split_off(self, file: FileRange) -> bool:
        gone = IndexRange(file.next, file.end, Status.GONE, file.id, file.generation, file.to)
        return gone in self.ranges
