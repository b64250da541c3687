"""Working through a long list of files without keeping an object for each."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

_Item = TypeVar("_Item")


def batched(items: Iterable[_Item], size: int) -> Iterator[list[_Item]]:
    """As `itertools.batched`, which came with Python 3.12. But if `items` raises, what it gave
    until then comes first."""
    rest = iter(items)
    while True:
        batch: list[_Item] = []
        try:
            batch.extend(islice(rest, size))
        except Exception:
            if batch:
                yield batch
            raise
        if not batch:
            return
        yield batch


def compacted(numbers: range | list[int], number: int) -> range | list[int]:
    """Appends a number. The result stays a range for as long as the numbers are consecutive."""
    if isinstance(numbers, list):
        numbers.append(number)
        return numbers
    if not numbers:
        return range(number, number + 1)
    return range(numbers.start, number + 1) if number == numbers.stop else [*numbers, number]


class Mapped(Sequence[_Item]):
    """A function of each of some items, computed whenever it is read. It takes no slices."""

    def __init__(self, function: Callable[[Any], _Item], items: Sequence[Any]) -> None:
        self._function, self._items = function, items

    def __len__(self) -> int:
        return len(self._items)

    def __getitem__(self, position: Any) -> Any:
        return self._function(self._items[position])

    def __iter__(self) -> Iterator[_Item]:
        return map(self._function, self._items)


class Lookup:
    """A hash table from each key of a sequence to its first position, which leaves out None.

    It takes 16 bytes for each key, a tenth of what a dict of paths does, since it stores no key.
    Where the hashes agree, it reads the key from the sequence again to compare it."""

    def __init__(self, keys: Sequence[object]) -> None:
        self._keys, size = keys, 2 * len(keys) + 1
        self._positions, self._hashes = array("i", [-1]) * size, array("I", [0]) * size
        self.repeated: list[int] = []  # the positions whose keys came before
        for position, key in enumerate(keys):
            if key is None:
                continue
            slot = self._slot(key)
            if self._positions[slot] < 0:
                self._positions[slot], self._hashes[slot] = position, hash(key) & 0xFFFFFFFF
            else:
                self.repeated.append(position)

    def _slot(self, key: object) -> int:
        """The slot that holds the key, or else the free one that it would take."""
        slot, short_hash = hash(key) % len(self._positions), hash(key) & 0xFFFFFFFF
        while (position := self._positions[slot]) >= 0:
            if self._hashes[slot] == short_hash and self._keys[position] == key:
                break
            slot = (slot + 1) % len(self._positions)
        return slot

    def find(self, key: object) -> int | None:
        position = self._positions[self._slot(key)]
        return position if position >= 0 else None
