"""One family's figures by hash cores and chains, after Thoma and Güneysu's Figures 3 to 5."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import altair as alt

from ..points import Point
from .style import INK, TOOLTIP, Row, chart, described, finished, short

_WIDTH, _HEIGHT = 46, 34  # of a cell


def _cells(family: Sequence[Point], operation: str, more: Callable[[Point], Row]) -> list[Row]:
    return [
        described(point, operation)
        | {"cores": point.design.cores, "chains": point.design.chains}
        | more(point)
        for point in family
    ]


def _map(cells: list[Row], title: str, subtitle: str, scheme: Any) -> Any:
    """A cell has a `text`, a `shade` from 0 to 1, and may be `framed` or `italic`."""
    place: Row = {
        "x": alt.X("chains:O", axis=alt.Axis(labelAngle=0), title="chains"),
        "y": alt.Y("cores:O", sort="descending", title="hash cores"),
    }
    base = chart(cells).encode(**place, tooltip=TOOLTIP)
    shade = alt.Color("shade:Q", scale=alt.Scale(scheme=scheme, domain=[0, 1]), legend=None)
    ink = alt.when(alt.datum.shade > 0.55).then(alt.value("white")).otherwise(alt.value(INK))
    slant = alt.expr("datum.italic ? 'italic' : 'normal'")
    framed = chart([cell for cell in cells if cell.get("framed")]).encode(**place)
    return alt.layer(
        base.mark_rect(stroke="white", strokeWidth=2).encode(color=shade),
        base.mark_text(fontSize=11, fontStyle=slant).encode(text="text:N", color=ink),
        framed.mark_rect(filled=False, stroke=INK, strokeWidth=2),
    ).properties(
        width=alt.Step(_WIDTH),
        height=alt.Step(_HEIGHT),
        title=alt.Title(title, subtitle=subtitle, fontSize=13, subtitleFontSize=11),
    )


def heat_maps(family: Sequence[Point], operation: str) -> Row:
    """Latency, its product with area, and utilisation. Darker is more."""

    def costs(cost: Callable[[Point], float], marked: bool = False) -> list[Row]:
        least, most = min(map(cost, family)), max(map(cost, family))
        best = min(family, key=lambda point: (cost(point), point.luts))

        def cell(point: Point) -> Row:
            return {
                "text": short(cost(point)),
                "italic": marked and point.interpolated,
                "shade": math.log(cost(point) / least, max(most / least, 1.01)),
                "framed": point is best,
            }

        return _cells(family, operation, cell)

    def share(point: Point) -> Row:
        return {
            "text": f"{point.utilisation[operation]:.0%}",
            "shade": point.utilisation[operation],
        }

    kinds = " or ".join(sorted({point.kind(operation) for point in family}))
    areas = "italic where the area is interpolated"
    cycles = costs(lambda point: point.cycles[operation])
    products = costs(lambda point: point.cycles[operation] * point.luts, marked=True)
    maps = (
        _map(cycles, "Cycles", kinds, "blues"),
        _map(products, "Cycles \N{MULTIPLICATION SIGN} LUTs", areas, "oranges"),
        _map(_cells(family, operation, share), "Utilisation", "of the hash cores", "greens"),
    )
    return finished(alt.hconcat(*maps, spacing=18).resolve_scale(color="independent"))
