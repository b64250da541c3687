"""Places a scatter plot's labels so that they cover neither each other, nor points, nor lines."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

Pixel = tuple[float, float]

_LETTER, _LINE, _MARK = 6.2, 13, 11  # the sizes of things, in pixels
_DISTANCES = 7, 14, 24, 36, 50
_DEGREES = 0, 180, 45, 225, -45, 135, 80, 260, -80, 100


class Place(NamedTuple):
    x: float  # of the label's end that is nearer to its point
    y: float
    align: str


@dataclass(frozen=True)
class _Box:
    x: float  # its centre
    y: float
    width: float
    height: float

    def overlap(self, other: "_Box") -> float:
        across = (self.width + other.width) / 2 - abs(self.x - other.x)
        down = (self.height + other.height) / 2 - abs(self.y - other.y)
        if across <= 0 or down <= 0:
            return 0
        return min(across, self.width, other.width) * min(down, self.height, other.height)


def _dots(start: Pixel, end: Pixel) -> list[_Box]:
    count = math.ceil(math.dist(start, end) / 6)
    (x, y), across, up = start, end[0] - start[0], end[1] - start[1]
    return [_Box(x + across * i / count, y + up * i / count, 3, 3) for i in range(count)]


def _options(text: str, point: Pixel) -> Iterator[tuple[Place, _Box]]:
    width = _LETTER * len(text)
    for distance in _DISTANCES:
        for angle in map(math.radians, _DEGREES):
            x, y = point[0] + distance * math.cos(angle), point[1] + distance * math.sin(angle)
            align, side = ("left", 1) if math.cos(angle) > 0 else ("right", -1)
            yield Place(x, y, align), _Box(x + side * width / 2, y, width, _LINE)


def place(
    labelled: Mapping[str, Pixel],
    marks: Sequence[Pixel],
    lines: Sequence[tuple[Pixel, Pixel]],
    size: Pixel,
) -> dict[str, Place]:
    """Within a plot of this size. The most crowded points choose first."""
    taken = [_Box(x, y, _MARK, _MARK) for x, y in marks]
    taken += [dot for line in lines for dot in _dots(*line)]

    def room(text: str) -> float:
        return sum(sorted(math.dist(labelled[text], mark) for mark in labelled.values())[:3])

    def best(text: str) -> tuple[Place, _Box]:
        def cost(option: tuple[Place, _Box]) -> float:
            (x, y, _), box = option
            outside = not (box.width / 2 < box.x < size[0] - box.width / 2 and 0 < y < size[1])
            return sum(map(box.overlap, taken)) + math.dist(labelled[text], (x, y)) + 1e6 * outside

        return min(_options(text, labelled[text]), key=cost)

    places = {}
    for text in sorted(labelled, key=room):
        places[text], box = best(text)
        taken += [box, *_dots(labelled[text], places[text][:2])]
    return places
