"""The bytes of a key file's node cache: one frame for each item, one after another."""

import struct
from collections.abc import Callable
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


def scan(read: Callable[[int, int], bytes], start: int, end: int) -> tuple[dict[Item, Frame], bool]:
    """The frames between two offsets, and whether they fill that space exactly."""
    frames = {}
    while start < end and len(prefix := read(start, _PREFIX.size)) == _PREFIX.size:
        kind, layer, tree, piece, size, tag = _PREFIX.unpack(prefix)
        start += _PREFIX.size + size
        if start <= end:
            frames[Item(kind, layer, int.from_bytes(tree), piece)] = Frame(tag, start - size, size)
    return frames, start == end
