"""The kernels of key generation, one to a tile."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle

from .core import Core, Message
from .hashing import xor
from .tree import ROOT, Node


class Fold:
    """The stack of a depth-first fold: a node waits here until its sibling comes."""

    def __init__(self, core: Core) -> None:
        self._core = core
        self._waiting: dict[Node, bytes] = {}

    def add(self, node: Node, value: bytes) -> None:
        """Takes nodes from left to right."""
        core = self._core
        while node ^ 1 in self._waiting or core.hasher.tree.is_alone(node):
            if left := self._waiting.pop(node ^ 1, None):
                value = core.hasher.parent(node, left, value)
                core.spend(core.prices.parent)
            node >>= 1
        self._waiting[node] = value

    def __contains__(self, node: Node) -> bool:
        return node in self._waiting

    def __iter__(self) -> Iterator[Message]:
        return iter(self._waiting.items())


@dataclass(frozen=True)
class Seed:
    """Expands SK_SEED into the secrets of some leaves."""

    leaves: range
    kernels = ("seed",)

    async def run(self, core: Core) -> None:
        tree = core.hasher.tree
        for leaf in self.leaves:
            first = tree.bottom(leaf * tree.len)
            for node in range(first, first + tree.len):
                core.spend(core.prices.secret)
                await core.write(node, core.hasher.secret(node))
                core.restart()


class SpillF:
    """Hands a value to the mask's PRF, and zeros to the key's, whose XOR then gives the key."""

    kernels = ("spill",)

    async def run(self, core: Core) -> None:
        while True:
            node, value = await core.read()
            await core.write(node, bytes(len(value)), 0)
            await core.write(node, value, 1)
            core.restart()


@dataclass(frozen=True)
class PrfF:
    """XORs a chain step's key or mask into what passes."""

    step: int
    key_and_mask: int
    kernels = ("prf",)

    async def run(self, core: Core) -> None:
        while True:
            node, value = await core.read()
            address = core.hasher.tree.step_address(node, self.step)
            core.spend(core.prices.prf)
            await core.write(node, xor(value, core.hasher.prf(address, self.key_and_mask)))
            core.restart()


class F:
    kernels = ("f",)

    async def run(self, core: Core) -> None:
        while True:
            node, key = await core.read(0)
            _, masked = await core.read(1)
            core.spend(core.prices.f)
            await core.write(node, core.hasher.f(key, masked))
            core.restart()


class SpillH:
    """Pairs siblings, from its inputs in turn. A node without one takes the right child's way."""

    kernels = ("spill",)

    async def run(self, core: Core) -> None:
        ports = cycle(range(len(core.inputs)))
        while True:
            node, value = await core.read(next(ports))
            if not core.hasher.tree.is_alone(node):
                right = await core.read(next(ports))
                await core.write(node, value, 0)
                node, value = right
            await core.write(node, value, 1)
            core.restart()


def _masked(core: Core, child: Node, value: bytes, key_and_mask: int) -> bytes:
    core.spend(core.prices.prf)
    return xor(value, core.hasher.prf(core.hasher.tree.parent_address(child), key_and_mask))


@dataclass(frozen=True)
class PrfH:
    """XORs a parent's key or mask into what passes."""

    key_and_mask: int
    kernels = ("prf",)

    async def run(self, core: Core) -> None:
        while True:
            node, value = await core.read()
            if not core.hasher.tree.is_alone(node):
                value = _masked(core, node, value, self.key_and_mask)
            await core.write(node, value)
            core.restart()


class RelayingPrf:
    """Masks the left child. Two ports cannot reach three PRFs, so it also carries the traffic of
    the key's PRF, which hangs between its output 0 and its input 1."""

    kernels = ("prf",)

    async def run(self, core: Core) -> None:
        while True:
            node, left = await core.read(0)
            await core.write(node, bytes(len(left)), 0)
            masked = _masked(core, node, left, 1)
            _, key = await core.read(1)
            await core.write(node, key, 1)
            await core.write(node, masked, 1)
            core.restart()


class H:
    kernels = ("h",)

    async def run(self, core: Core) -> None:
        while True:
            node, value = await core.read(1)
            if not core.hasher.tree.is_alone(node):
                _, key = await core.read(0)
                _, left = await core.read(0)
                value = core.hasher.h(key, left + value)
                core.spend(core.prices.h)
            await core.write(node >> 1, value)
            core.restart()


class Merkle:
    """Folds nodes, from its inputs in turn, up to the root."""

    kernels = ("prf", "h", "fold")

    async def run(self, core: Core) -> None:
        fold, ports = Fold(core), cycle(range(len(core.inputs)))
        while ROOT not in fold:
            fold.add(*await core.read(next(ports)))
            core.restart()
        for root in fold:
            await core.write(*root)
