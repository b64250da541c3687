"""Routes streams over the links between neighbouring tiles, by negotiating for the crowded ones."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from .array import Array
from .errors import MappingError

Site = tuple[int, int]  # column, row
Link = tuple[Site, Site]  # from, to
Route = list[Site]

# When to give up: after so many rounds, or after visiting so many sites for each of the array's.
_ROUNDS = 40
_VISITS_PER_SITE = 100


def distance(a: Site, b: Site) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def neighbours(site: Site, array: Array) -> Iterator[Site]:
    x, y = site
    for column, row in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if 0 <= column < array.columns and 0 <= row < array.rows:
            yield column, row


class _Links:
    """The load on each link, and its price. One that stays overfull grows dearer."""

    def __init__(self, array: Array) -> None:
        self._array = array
        self.load, self.history = Counter[Link](), Counter[Link]()
        self.visits = 0

    def overfull(self, links: Iterable[Link]) -> list[Link]:
        return [link for link in links if self.load[link] > self._array.link_streams]

    def _price(self, link: Link) -> int:
        excess = max(self.load[link] + 1 - self._array.link_streams, 0)
        return (1 + self.history[link]) * (1 + 8 * excess)

    def cheapest(self, start: Site, end: Site) -> Route:
        """A* search."""
        previous, paid = {start: start}, {start: 0}
        queue = [(0, 0, start)]
        while (site := heapq.heappop(queue)[2]) != end:
            self.visits += 1
            for step in neighbours(site, self._array):
                total = paid[site] + self._price((site, step))
                if step not in paid or total < paid[step]:
                    previous[step], paid[step], ahead = site, total, distance(step, end)
                    heapq.heappush(queue, (total + ahead, ahead, step))
        sites = [end]
        while sites[-1] != start:
            sites.append(previous[sites[-1]])
        return sites[::-1]


def _refusal(array: Array, cause: str) -> MappingError:
    return MappingError(
        f"as placed, the streams exceed {array.name}'s link_streams = {array.link_streams}: "
        f"{cause}. Use wider links, or the auto mapping."
    )


def _check_cuts(ends: Sequence[tuple[Site, Site]], array: Array) -> None:
    """Fails at once where too many streams must cross from one column or row to the next."""
    for axis, name, links in (0, "column", array.rows), (1, "row", array.columns):
        crossing = Counter[tuple[int, int]]()
        for start, end in ends:
            step = 1 if end[axis] > start[axis] else -1
            crossing.update(pairwise(range(start[axis], end[axis] + step, step)))
        for (here, there), count in crossing.most_common(1):
            if count > links * array.link_streams:
                raise _refusal(array, f"{count} must cross from {name} {here} to {there}")


def route(ends: Sequence[tuple[Site, Site]], array: Array) -> list[Route]:
    """Routes every stream, and then again and again those that cross an overfull link."""
    _check_cuts(ends, array)
    routes: list[Route] = [[] for _ in ends]
    links = _Links(array)
    shortest_first = sorted(range(len(ends)), key=lambda stream: distance(*ends[stream]))
    for _ in range(_ROUNDS):
        for stream in shortest_first:
            if not routes[stream] or links.overfull(pairwise(routes[stream])):
                links.load.subtract(pairwise(routes[stream]))
                routes[stream] = links.cheapest(*ends[stream])
                links.load.update(pairwise(routes[stream]))
        overfull = links.overfull(links.load)
        if not overfull:
            return routes
        if links.visits > _VISITS_PER_SITE * array.tiles:
            break
        links.history.update(overfull)
    here, there = worst = max(overfull, key=links.load.__getitem__)
    raise _refusal(array, f"the last routing tried has {links.load[worst]} from {here} to {there}")
