"""A tree's nodes as device/nodes.c keeps them in the system's flash.

Simulating the device while it builds them takes as long as a keygen, so measurements of signing
take them from the host's node cache."""

from ...engines import Engine
from ...native.calls import TREE, Item, MemoryStore
from ...native.signer import Signer
from ...params import Params
from .machine import FLASH_BYTES, PAGE_BYTES

OFFSET = FLASH_BYTES // 2 + 5 * PAGE_BYTES

_MARKER = b"WN\x01"
_UNIT = 16


def stored_tree(params: Params, seeds: bytes) -> bytes:
    """The header, and then each level from the leaves up."""
    cache = MemoryStore()
    Signer(params, "sp800-208", seeds, Engine(), cache).keygen()
    heap, n = cache[Item(TREE, 0, 0, 0)], params.n
    widths = (1 << depth for depth in range(params.h, 0, -1))
    levels = (heap[(width - 1) * n : (2 * width - 1) * n] for width in widths)
    return (_MARKER + heap)[:_UNIT] + b"".join(levels)
