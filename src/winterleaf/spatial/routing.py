"""Routes streams over the links between neighbouring tiles, by negotiating for the crowded ones."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from .array import Array
from .errors import MappingError

Site = tuple[int, int]  # column, row
Link = tuple[Site, Site]  # from, to
Route = list[Site]

_ROUNDS = 30


def distance(a: Site, b: Site) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def neighbours(site: Site, array: Array) -> Iterator[Site]:
    x, y = site
    for column, row in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
        if 0 <= column < array.columns and 0 <= row < array.rows:
            yield column, row


def _cheapest(start: Site, end: Site, array: Array, price: Callable[[Link], int]) -> Route:
    """A* search. No link may cost less than 1."""
    previous, paid = {start: start}, {start: 0}
    queue = [(0, 0, start)]
    while (site := heapq.heappop(queue)[2]) != end:
        for step in neighbours(site, array):
            total = paid[site] + price((site, step))
            if step not in paid or total < paid[step]:
                previous[step], paid[step] = site, total
                heapq.heappush(queue, (total + distance(step, end), distance(step, end), step))
    sites = [end]
    while sites[-1] != start:
        sites.append(previous[sites[-1]])
    return sites[::-1]


def route(ends: Sequence[tuple[Site, Site]], array: Array) -> list[Route]:
    """A link that stays overfull grows dearer with each round, until a stream goes around it."""
    routes: list[Route] = [[] for _ in ends]
    load, history = Counter[Link](), Counter[Link]()
    shortest_first = sorted(range(len(ends)), key=lambda stream: distance(*ends[stream]))

    def price(link: Link) -> int:
        return (1 + history[link]) * (1 + 8 * max(load[link] + 1 - array.link_streams, 0))

    for _ in range(_ROUNDS):
        for stream in shortest_first:
            links = list(pairwise(routes[stream]))
            if not links or any(load[link] > array.link_streams for link in links):
                load.subtract(links)
                routes[stream] = _cheapest(*ends[stream], array, price)
                load.update(pairwise(routes[stream]))
        overfull = [link for link in load if load[link] > array.link_streams]
        if not overfull:
            return routes
        history.update(overfull)
    worst = max(overfull, key=load.__getitem__)
    raise MappingError(
        f"no routing was found within {array.name}'s link_streams = {array.link_streams}: "
        f"{load[worst]} streams need the link from {worst[0]} to {worst[1]}. "
        "Use wider links, or the auto mapping."
    )
