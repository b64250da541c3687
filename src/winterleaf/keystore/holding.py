"""Who may use which indices of one key. This is the whole rule, with no storage in it."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Holding:
    """One key file's indices: [first, next) are used or skipped, and [next, end) are its to use."""

    id: bytes
    generation: int  # how many splits lie between the original file and this one
    first: int
    next: int
    end: int

    @classmethod
    def original(cls, next_index: int, end: int) -> "Holding":
        return cls(os.urandom(16), 0, 0, next_index, end)

    @property
    def remaining(self) -> int:
        return self.end - self.next

    @property
    def rank(self) -> tuple[int, int]:
        """A split takes indices from the top, so a file ranks above the one it was split from."""
        return self.first, self.generation

    def split(self, count: int) -> tuple["Holding", "Holding"]:
        """What this file keeps, and a new file's holding."""
        border = self.end - count
        child = Holding(os.urandom(16), self.generation + 1, border, border, self.end)
        return replace(self, end=border), child

    def allowed(self, known: Iterable["Holding"]) -> "Holding":
        """What is left of this holding beside those that the record knows.

        A file ends where the next in rank starts, and starts after all that lower ranks have used.
        """
        next_index, end = self.next, self.end
        for other in known:
            if other.id == self.id:
                next_index, end = max(next_index, other.next), min(end, other.end)
            elif other.rank >= self.rank:
                end = min(end, other.first)
            else:
                next_index = max(next_index, other.next)
        return replace(self, next=next_index, end=max(next_index, end))
