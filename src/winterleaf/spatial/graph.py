"""A graph of kernels, already partitioned into tiles but not yet placed."""

from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from ..params import Params
from .array import Array
from .errors import MappingError
from .hashing import GEOMETRY, key_blocks
from .prices import Prices
from .processor import Processor
from .tree import Tree

HOST = -1  # as a stream's end: outside the array
_MESSAGES_IN_HAND = 3  # H's key and two children


class Program(Protocol):
    """What one tile runs."""

    @property
    def kernels(self) -> tuple[str, ...]:
        """Some of seed, spill, prf, f, h and fold."""

    async def run(self, cpu: Processor) -> None:
        """Awaits nothing but the processor's ports."""


class Stream(NamedTuple):
    writer: int
    reader: int


@dataclass
class Tile:
    """Its ports are numbered in the order in which they were connected, and hold stream numbers."""

    name: str
    program: Program
    inputs: list[int] = field(default_factory=list)
    outputs: list[int] = field(default_factory=list)


@dataclass
class Graph:
    """Tiles stand roughly in the order in which data passes them, which placement relies on.
    `cached` names the kernels that keep their first block."""

    params: Params
    message_bytes: int
    cached: frozenset[str]
    tiles: list[Tile] = field(default_factory=list)
    streams: list[Stream] = field(default_factory=list)

    def add(self, name: str, program: Program, *writers: int) -> int:
        """Adds a tile that reads from `writers`, and returns its number."""
        self.tiles.append(Tile(name, program))
        for writer in writers:
            self.connect(writer, len(self.tiles) - 1)
        return len(self.tiles) - 1

    def connect(self, writer: int, reader: int) -> None:
        if writer != HOST:
            self.tiles[writer].outputs.append(len(self.streams))
        if reader != HOST:
            self.tiles[reader].inputs.append(len(self.streams))
        self.streams.append(Stream(writer, reader))

    def prices(self, array: Array) -> Prices:
        return Prices.of(self.params, array.costs_for(self.params), self.cached, self.message_bytes)

    def slots(self, array: Array) -> int:
        """How many messages a FIFO holds."""
        return array.fifo_bytes // self.message_bytes

    def caches(self, tile: Tile) -> int:
        """How many first blocks the tile keeps."""
        return len(self.cached.intersection(tile.program.kernels)) * key_blocks(self.params)

    def memory_bytes(self, tile: Tile, array: Array) -> int:
        kernels, hash = tile.program.kernels, GEOMETRY[self.params.hash]
        # The seeds, and in a fold at most one node of each level at either end of its range.
        values = 1 + ("seed" in kernels) + ("fold" in kernels) * 2 * Tree(self.params).height
        states = (kernels != ("spill",)) + self.caches(tile)
        return (
            values * self.params.n
            + _MESSAGES_IN_HAND * self.message_bytes
            + states * hash.state
            + hash.block
            + len(tile.inputs) * array.fifo_bytes
        )

    def check(self, array: Array) -> None:
        """Raises unless the array has enough tiles, and each has the ports and the memory."""
        array.costs_for(self.params)
        if len(self.tiles) > array.tiles:
            raise MappingError(
                f"the mapping needs {len(self.tiles):,} tiles, and {array.name} has "
                f"{array.tiles:,}. Use a larger array, or the auto mapping."
            )
        for tile in self.tiles:
            needs = {
                "streams_in": len(tile.inputs),
                "streams_out": len(tile.outputs),
                "memory_bytes": self.memory_bytes(tile, array),
            }
            for name, needed in needs.items():
                if needed > getattr(array, name):
                    raise MappingError(
                        f"the tile {tile.name} needs {name} = {needed:,}, and {array.name} has "
                        f"{getattr(array, name):,}."
                    )
