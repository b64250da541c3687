"""The discrete-event simulation of a placement. processor.py has the rules of time."""

import sys
from collections import deque
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from typing import NamedTuple

from .errors import Deadlock
from .graph import HOST
from .hashing import Hasher
from .placement import Placement
from .processor import Fifo, Message, Processor

_NAMED_IN_MESSAGE = 8


class Outcome(NamedTuple):
    results: list[Message]
    cycles: int  # until the last result reaches the host
    busy: list[int]  # for each tile, the cycles in which it did not wait


def simulate(
    placement: Placement, hasher: Hasher, given: Iterable[Message] = (), results: int = 1
) -> Outcome:
    """Runs until no tile can go on. The graph has one stream to the host, which expects so many
    `results`, and at most one from it, on which `given` waits from the start."""
    array, graph = placement.array, placement.graph
    slots, prices = graph.slots(array), graph.prices(array)
    fifos = [Fifo(slots, len(sites[1:]) * array.hop_cycles) for sites in placement.routes]
    for stream, fifo in zip(graph.streams, fifos, strict=True):
        if stream.writer == HOST:
            fifo.messages.extend((0, message) for message in given)
        if stream.reader == HOST:
            fifo.unused_slots, received = sys.maxsize, fifo.messages

    ready: deque[Processor] = deque()
    cpus = [
        Processor(
            hasher, prices, [fifos[i] for i in tile.inputs], [fifos[i] for i in tile.outputs], ready
        )
        for tile in graph.tiles
    ]
    with ExitStack() as stack:
        programs = {}
        for tile, cpu in zip(graph.tiles, cpus, strict=True):
            cpu.spend(graph.caches(tile) * prices.first_block)
            programs[cpu] = tile.program.run(cpu)
            stack.callback(programs[cpu].close)
        ready.extend(cpus)
        while ready:
            with suppress(StopIteration):  # a program has ended
                while ready:
                    programs[ready.popleft()].send(None)

    if len(received) < results:
        raise _deadlock(placement, cpus, fifos)
    busy = [cpu.clock - cpu.waited for cpu in cpus]
    return Outcome([message for _, message in received], received[-1][0], busy)


def _deadlock(placement: Placement, cpus: list[Processor], fifos: list[Fifo]) -> Deadlock:
    """Follows who waits for whom, from the host to a ring of tiles or to one that has ended."""
    waits: dict[int, tuple[str, int]] = {}
    for (writer, reader), fifo in zip(placement.graph.streams, fifos, strict=True):
        if reader == HOST or fifo.waiting is cpus[reader]:
            waits[reader] = "read from", writer
        elif fifo.waiting:
            waits[writer] = "write to", reader
    path = [HOST]
    while path[-1] in waits and path[-1] not in path[:-1]:
        path.append(waits[path[-1]][1])

    ring = path[-1] in waits and path[-1] != HOST
    stuck = path[path.index(path[-1]) : -1] if ring else path[-2:-1]
    tiles = [tile for tile in dict.fromkeys([*stuck, path[-1]]) if tile != HOST]
    clauses = [
        f"{placement.name(tile)} waits to {waits[tile][0]} {placement.name(waits[tile][1])}"
        for tile in stuck[:_NAMED_IN_MESSAGE]
    ]
    if len(stuck) > len(clauses):
        clauses.append(f"and so on around {len(stuck)} tiles")
    cycle = max(cpus[tile].clock for tile in tiles)
    return Deadlock(
        f"deadlock at cycle {cycle:,}, modelled: {'; '.join(clauses)}"
        + ("." if ring else ", which has ended."),
        tuple(map(placement.name, tiles)),
    )
