"""The bytes of a key file's node cache: one frame for each item, one after another."""

import struct
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..native.calls import Item

# An item's kind, layer, tree and piece, the size of its data, and its tag.
_PREFIX = struct.Struct(">BB32sII32s")


class Frame(NamedTuple):
    tag: bytes
    offset: int  # of its data
    size: int


def encode(item: Item, tag: bytes, data: bytes) -> bytes:
    tree = item.tree.to_bytes(32)
    return _PREFIX.pack(item.kind, item.layer, tree, item.piece, len(data), tag) + data


def each(read: Callable[[int, int], bytes], start: int, end: int) -> Iterator[tuple[Item, Frame]]:
    """The whole frames between two offsets, in order."""
    while start < end and len(prefix := read(start, _PREFIX.size)) == _PREFIX.size:
        kind, layer, tree, chunk, size, tag = _PREFIX.unpack(prefix)
        start += _PREFIX.size + size
        if start <= end:
            yield Item(kind, layer, int.from_bytes(tree), chunk), Frame(tag, start - size, size)


def scan(read: Callable[[int, int], bytes], start: int, end: int) -> tuple[dict[Item, Frame], bool]:
    """The frames between two offsets, and whether they fill that space exactly."""
    frames = dict(each(read, start, end))
    return frames, max((f.offset + f.size for f in frames.values()), default=start) == end
