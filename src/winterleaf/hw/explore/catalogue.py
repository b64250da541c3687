"""The points that ship with the package: the named designs, and the sweeps of `shipped_grid`."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from ...errors import FormatError
from .. import results
from ..designs import SCHEMES, Design
from .measuring import AREA
from .points import Point, assemble
from .space import NAMED, shipped_grid


def serving(points: Iterable[Point], schemes: Iterable[str]) -> list[Point]:
    """The points whose designs have all these schemes, with the cycles of the slowest."""
    wanted = tuple(dict.fromkeys(schemes))
    if unknown := [name for name in wanted if name not in SCHEMES]:
        raise FormatError(f"{unknown[0][:60]!r} is not a scheme; choose from {', '.join(SCHEMES)}")
    return [point.serving(wanted) for point in points if {*wanted} <= {*point.design.schemes}]


def shipped(read: Callable[[str], list[Any]] = results.shipped) -> list[Point]:
    """The shipped points, from the smallest up. This needs no tool.

    A design that is both named and swept has the named design's cycles, which come from longer
    simulations. `read` gives one measurement's values."""
    designs = {design.name: design for design in shipped_grid()} | NAMED

    def by_design(measurement: str) -> dict[Design, dict[str, Any]]:
        values = (dict(value) for value in read(measurement) if value["design"] in designs)
        return {designs[value.pop("design")]: value for value in values}

    named, swept = by_design("named"), by_design("swept_cycles")
    points = {point.design: point for point in assemble(swept, by_design("swept_area") | named)}
    for design, figures in named.items():
        points[design] = Point(
            design,
            figures["cycles"],
            modelled=tuple(figures["modelled"]),
            utilisation=swept.get(design, {}).get("utilisation", {}),
            stale=figures["stale"],
            others=figures.get("others", {}),
            **{name: figures[name] for name in AREA},
        )
    for design, figures in by_design("routed").items():
        if design in points:
            stale = points[design].stale or figures["stale"]
            points[design] = replace(points[design], ecp5_mhz=figures["mhz"], stale=stale)
    return sorted(points.values(), key=lambda point: point.luts)
