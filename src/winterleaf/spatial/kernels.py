"""The kernels of key generation, one to a tile."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle

from .hashing import xor
from .processor import Message, Processor
from .tree import ROOT, Node


class Fold:
    """The stack of a depth-first fold: a node waits here until its sibling comes."""

    def __init__(self, cpu: Processor) -> None:
        self._cpu = cpu
        self._waiting: dict[Node, bytes] = {}

    def add(self, node: Node, value: bytes) -> None:
        """Takes nodes from left to right."""
        cpu = self._cpu
        while node ^ 1 in self._waiting or cpu.hasher.tree.is_alone(node):
            if left := self._waiting.pop(node ^ 1, None):
                value = cpu.hasher.parent(node, left, value)
                cpu.spend(cpu.prices.parent)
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

    async def run(self, cpu: Processor) -> None:
        tree = cpu.hasher.tree
        for leaf in self.leaves:
            first = tree.bottom(leaf * tree.len)
            for node in range(first, first + tree.len):
                cpu.spend(cpu.prices.secret)
                await cpu.write(node, cpu.hasher.secret(node))
                cpu.restart()


class SpillF:
    """Hands a value to the mask's PRF, and zeros to the key's, whose XOR then gives the key."""

    kernels = ("spill",)

    async def run(self, cpu: Processor) -> None:
        while True:
            node, value = await cpu.read()
            await cpu.write(node, bytes(len(value)), 0)
            await cpu.write(node, value, 1)
            cpu.restart()


@dataclass(frozen=True)
class PrfF:
    """XORs a chain step's key or mask into what passes."""

    step: int
    key_and_mask: int
    kernels = ("prf",)

    async def run(self, cpu: Processor) -> None:
        while True:
            node, value = await cpu.read()
            address = cpu.hasher.tree.step_address(node, self.step)
            cpu.spend(cpu.prices.prf)
            await cpu.write(node, xor(value, cpu.hasher.prf(address, self.key_and_mask)))
            cpu.restart()


class F:
    kernels = ("f",)

    async def run(self, cpu: Processor) -> None:
        while True:
            node, key = await cpu.read(0)
            _, xored = await cpu.read(1)
            cpu.spend(cpu.prices.f)
            await cpu.write(node, cpu.hasher.f(key, xored))
            cpu.restart()


class SpillH:
    """Pairs siblings, from its inputs in turn. A node without one takes the right child's way."""

    kernels = ("spill",)

    async def run(self, cpu: Processor) -> None:
        ports = cycle(range(len(cpu.inputs)))
        while True:
            node, value = await cpu.read(next(ports))
            if not cpu.hasher.tree.is_alone(node):
                right = await cpu.read(next(ports))
                await cpu.write(node, value, 0)
                node, value = right
            await cpu.write(node, value, 1)
            cpu.restart()


def _xored(cpu: Processor, child: Node, value: bytes, key_and_mask: int) -> bytes:
    cpu.spend(cpu.prices.prf)
    return xor(value, cpu.hasher.prf(cpu.hasher.tree.parent_address(child), key_and_mask))


@dataclass(frozen=True)
class PrfH:
    """XORs a parent's key or mask into what passes."""

    key_and_mask: int
    kernels = ("prf",)

    async def run(self, cpu: Processor) -> None:
        while True:
            node, value = await cpu.read()
            if not cpu.hasher.tree.is_alone(node):
                value = _xored(cpu, node, value, self.key_and_mask)
            await cpu.write(node, value)
            cpu.restart()


class RelayingPrf:
    """Masks the left child. Two ports cannot reach three PRFs, so it also carries the traffic of
    the key's PRF, which hangs between its output 0 and its input 1."""

    kernels = ("prf",)

    async def run(self, cpu: Processor) -> None:
        while True:
            node, left = await cpu.read(0)
            await cpu.write(node, bytes(len(left)), 0)
            xored = _xored(cpu, node, left, 1)
            _, key = await cpu.read(1)
            await cpu.write(node, key, 1)
            await cpu.write(node, xored, 1)
            cpu.restart()


class H:
    kernels = ("h",)

    async def run(self, cpu: Processor) -> None:
        while True:
            node, value = await cpu.read(1)
            if not cpu.hasher.tree.is_alone(node):
                _, key = await cpu.read(0)
                _, left = await cpu.read(0)
                value = cpu.hasher.h(key, left + value)
                cpu.spend(cpu.prices.h)
            await cpu.write(node >> 1, value)
            cpu.restart()


class Merkle:
    """Folds nodes, from its inputs in turn, up to the root."""

    kernels = ("prf", "h", "fold")

    async def run(self, cpu: Processor) -> None:
        fold, ports = Fold(cpu), cycle(range(len(cpu.inputs)))
        while ROOT not in fold:
            fold.add(*await cpu.read(next(ports)))
            cpu.restart()
        for root in fold:
            await cpu.write(*root)
