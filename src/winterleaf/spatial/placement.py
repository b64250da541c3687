"""Gives each tile of a graph a site on the array, and each stream a route."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from .array import Array
from .graph import HOST, Graph
from .routing import Route, Site, distance, neighbours, route

_PASSES = 6


@dataclass(frozen=True)
class Placement:
    """`sites` go with the graph's tiles and `routes` with its streams. The host's have none."""

    array: Array
    graph: Graph
    sites: list[Site]
    routes: list[Route]

    @property
    def busiest_link(self) -> int:
        """The most streams on any link."""
        load = Counter(link for sites in self.routes for link in pairwise(sites))
        return max(load.values(), default=0)

    @property
    def fullest_memory(self) -> int:
        return max(self.graph.memory_bytes(tile, self.array) for tile in self.graph.tiles)

    def name(self, tile: int) -> str:
        return "host" if tile == HOST else self.graph.tiles[tile].name

    def tile_records(self) -> list[dict[str, Any]]:
        return [
            {
                "name": tile.name,
                "column": column,
                "row": row,
                "kernels": list(tile.program.kernels),
                "memory_bytes": self.graph.memory_bytes(tile, self.array),
            }
            for tile, (column, row) in zip(self.graph.tiles, self.sites, strict=True)
        ]

    def stream_records(self) -> list[dict[str, Any]]:
        return [
            {"from": self.name(writer), "to": self.name(reader), "route": sites}
            for (writer, reader), sites in zip(self.graph.streams, self.routes, strict=True)
        ]


def _snake(array: Array) -> list[Site]:
    """Every site, each beside the one before. It turns across the array's short side."""
    short, long = sorted((array.columns, array.rows))
    sites = [(i, j) for i in range(long) for j in range(short)[:: -1 if i % 2 else 1]]
    return sites if array.columns == long else [(j, i) for i, j in sites]


def _shorten(sites: list[Site], graph: Graph, array: Array) -> None:
    """Swaps tiles to the side of those they talk to, where that shortens the streams."""
    peers: list[list[int]] = [[] for _ in sites]
    for writer, reader in graph.streams:
        if HOST not in (writer, reader):
            peers[writer].append(reader)
            peers[reader].append(writer)
    occupant = {site: tile for tile, site in enumerate(sites)}

    def length(tiles: list[int]) -> int:
        return sum(distance(sites[tile], sites[peer]) for tile in tiles for peer in peers[tile])

    def swap(a: Site, b: Site) -> None:
        moved = {to: occupant.pop(site) for site, to in ((a, b), (b, a)) if site in occupant}
        for site, tile in moved.items():
            occupant[site], sites[tile] = tile, site

    def improve(a: Site, b: Site) -> bool:
        tiles = [occupant[site] for site in (a, b) if site in occupant]
        before = length(tiles)
        swap(a, b)
        if length(tiles) < before:
            return True
        swap(a, b)
        return False

    for _ in range(_PASSES):
        improved = False
        for tile in range(len(sites)):
            for site in [near for peer in peers[tile] for near in neighbours(sites[peer], array)]:
                improved |= improve(sites[tile], site)
        if not improved:
            return


def place(graph: Graph, array: Array) -> Placement:
    """Raises MappingError if the array lacks the tiles, ports, memory or links."""
    graph.check(array)
    sites = _snake(array)[: len(graph.tiles)][::-1]
    _shorten(sites, graph, array)
    inner = [stream for stream in graph.streams if HOST not in stream]
    found = iter(route([(sites[writer], sites[reader]) for writer, reader in inner], array))
    routes = [[] if HOST in stream else next(found) for stream in graph.streams]
    return Placement(array, graph, sites, routes)
