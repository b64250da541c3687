"""A running tile as its program sees it: a clock, and stream ports that block.

A tile reads its ports in an order that does not depend on timing, so no global clock is needed.
Each message carries the cycle at which it arrives, each free slot the cycle at which it was freed,
and a tile's clock jumps to whichever it waits for. Tiles may then run in any order.
"""

from collections import deque
from collections.abc import Generator
from dataclasses import dataclass, field
from types import coroutine

from .hashing import Hasher
from .prices import Prices
from .tree import Node

Message = tuple[Node, bytes]


@dataclass(slots=True, eq=False)
class Fifo:
    """With no slot at all, a writer waits until its message has been read."""

    unused_slots: int
    delay: int
    messages: deque[tuple[int, Message]] = field(default_factory=deque)
    freed: deque[int] = field(default_factory=deque)
    waiting: "Processor | None" = None


@dataclass(slots=True, eq=False)
class Processor:
    """`ready` is the simulation's queue of the processors that can go on."""

    hasher: Hasher
    prices: Prices
    inputs: list[Fifo]
    outputs: list[Fifo]
    ready: deque["Processor"]
    clock: int = 0
    waited: int = 0

    def spend(self, cycles: int) -> None:
        self.clock += cycles

    def restart(self) -> None:
        self.clock += self.prices.restart

    @coroutine
    def read(self, port: int = 0) -> Generator[None, None, Message]:
        fifo = self.inputs[port]
        if not fifo.messages:
            fifo.waiting = self
            yield
        arrival, message = fifo.messages.popleft()
        self._wait_until(arrival)
        self.clock += self.prices.transfer
        fifo.freed.append(self.clock)
        self._wake_other_end(fifo)
        return message

    @coroutine
    def write(self, node: Node, value: bytes, port: int = 0) -> Generator[None, None, None]:
        fifo = self.outputs[port]
        self.clock += self.prices.transfer
        fifo.messages.append((self.clock + fifo.delay, (node, value)))
        self._wake_other_end(fifo)
        if fifo.unused_slots:
            fifo.unused_slots -= 1
            return
        if not fifo.freed:
            fifo.waiting = self
            yield
        self._wait_until(fifo.freed.popleft())

    def _wait_until(self, cycle: int) -> None:
        if cycle > self.clock:
            self.waited += cycle - self.clock
            self.clock = cycle

    def _wake_other_end(self, fifo: Fifo) -> None:
        if fifo.waiting:
            self.ready.append(fifo.waiting)
            fifo.waiting = None
