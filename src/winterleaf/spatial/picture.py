"""Draws a placement as SVG: a square for each site, coloured by its kernel, and the routes."""

from collections import Counter
from collections.abc import Iterator
from html import escape
from itertools import pairwise

from .placement import Placement
from .routing import Route, Site, distance

_PITCH, _TILE, _MARGIN, _TOP, _LINE = 24, 20, 20, 86, 32
_LEAST_WIDTH = 1000
_LETTER = 0.62  # a generous width for a letter, as a part of the font's size
_INK, _LONG = "#222222", "#c1121f"
_COLOURS = {
    "seed": "#8c6d31",
    "spill": "#bdbdbd",
    "PRF": "#9ecae1",
    "F": "#fdae6b",
    "H": "#74c476",
    "fused": "#f6d55c",
    "fused, with a fold": "#c5b0e3",
    "unused": "#f2f2f2",
}
_LABELS = {"prf": "PRF", "f": "F", "h": "H"}


def _label(kernels: tuple[str, ...]) -> str:
    if len(kernels) == 1:
        return _LABELS.get(kernels[0], kernels[0])
    return "fused, with a fold" if "fold" in kernels else "fused"


def _square(x: float, y: float, label: str, title: str = "") -> str:
    shape = (
        f'<rect x="{x}" y="{y}" width="{_TILE}" height="{_TILE}" rx="3" fill="{_COLOURS[label]}"'
    )
    return f"{shape}><title>{escape(title)}</title></rect>" if title else f"{shape}/>"


def _text(x: float, y: float, size: int, text: str) -> str:
    return f'<text x="{x}" y="{y}" font-size="{size}" fill="{_INK}">{escape(text)}</text>'


def _corner(site: Site) -> tuple[int, int]:
    return _MARGIN + site[0] * _PITCH, _TOP + site[1] * _PITCH


def _stream(number: int, route: Route) -> Iterator[str]:
    """Ends in a dot at its reader. Streams take different lanes, so that few hide each other."""
    inset = _TILE // 2 + 3 * (number % 5 - 2)
    points = [(x + inset, y + inset) for x, y in map(_corner, route)]
    colour = _LONG if distance(route[0], route[-1]) > 3 else _INK
    path = "".join(f"L{x} {y}" for _, (x, y) in pairwise(points))
    yield f'<path d="M{points[0][0]} {points[0][1]}{path}" fill="none" stroke="{colour}"/>'
    yield f'<circle cx="{points[-1][0]}" cy="{points[-1][1]}" r="2" fill="{colour}"/>'


def draw(placement: Placement, mapping: str) -> str:
    array, graph = placement.array, placement.graph
    tiles = dict(zip(placement.sites, graph.tiles, strict=True))
    heading = f"{array.name}: {mapping} mapping, modelled"
    width = 2 * _MARGIN + max(
        array.columns * _PITCH, _LEAST_WIDTH, round(len(heading) * 28 * _LETTER)
    )
    caption = (
        f"{graph.params} on {len(tiles):,} of {array.tiles:,} tiles. "
        "Streams end in a dot; long ones are red."
    )
    parts = [_text(_MARGIN, 38, 28, heading), _text(_MARGIN, 70, 20, caption)]

    counts = Counter[str]()
    for site in ((column, row) for column in range(array.columns) for row in range(array.rows)):
        tile = tiles.get(site)
        label = _label(tile.program.kernels) if tile else "unused"
        counts[label] += 1
        parts.append(_square(*_corner(site), label, tile.name if tile else ""))
    for number, route in enumerate(filter(None, placement.routes)):
        parts += _stream(number, route)

    x, y = _MARGIN, _TOP + array.rows * _PITCH + 12
    for label in filter(counts.__contains__, _COLOURS):
        entry = f"{counts[label]:,} {label}"
        parts += [_square(x, y, label), _text(x + _TILE + 6, y + 17, 20, entry)]
        x += _TILE + 20 + round(len(entry) * 20 * _LETTER)

    size = f'width="{max(width, x)}" height="{y + _LINE}"'
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} '
            f'viewBox="0 0 {max(width, x)} {y + _LINE}" font-family="sans-serif">',
            f'<rect {size} fill="white"/>',
            *parts,
            "</svg>\n",
        ]
    )
