"""Area against latency."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import altair as alt

from ...results import reported
from ..choice import choose, pareto_front
from ..latency import Workload
from ..limits import Limits
from ..points import Point
from . import labels
from .style import INK, TOOLTIP, Row, chart, described, finished, short

_WIDTH, _HEIGHT = 860, 430
_FAINT, _LIMIT = "#8d99a6", "#12805c"
_GROUPS = {
    "core on SHA-256": "#1f6fb5",
    "core on SHAKE": "#d9640f",
    "other design": "#7a4fb0",
    "software's time left out": "#66727f",
}
_HOLLOW_DIAMOND = "M0,-1.3L1.3,0L0,1.3L-1.3,0ZM0,-.8L-.8,0L0,.8L.8,0Z"
_SHAPES = {"synthesised": "circle", "interpolated": "square", "reported": _HOLLOW_DIAMOND}
_NUDGE = "datum.align == 'left' ? 2 : -2"


@dataclass(frozen=True)
class _LogAxis:
    low: float
    high: float
    pixels: int

    @classmethod
    def around(cls, values: Sequence[float], pixels: int) -> "_LogAxis":
        return cls(min(values) / 1.25, max(values) * 1.25, pixels)

    def pixel(self, value: float) -> float:
        return self.pixels * math.log(value / self.low, self.high / self.low)

    def value(self, pixel: float) -> float:
        return float(self.low * (self.high / self.low) ** (pixel / self.pixels))

    def encoding(self, title: str, label: Callable[[float], object]) -> Row:
        steps = (1, 1.5, 2, 3, 5, 7) if self.pixel(10 * self.low) > 450 else (1, 2, 5)
        ticks = [step * 10**power for power in range(13) for step in steps]
        ticks = [round(tick) for tick in ticks if self.low <= tick <= self.high]
        texts = {str(tick): label(tick) for tick in ticks}
        return {
            "scale": alt.Scale(type="log", domain=[self.low, self.high], nice=False),
            "axis": alt.Axis(title=title, values=ticks, labelExpr=f"{texts}[datum.value]"),
        }


def _group(point: Point, operation: str) -> str:
    sha256, shake, other, partial = _GROUPS
    if not point.is_whole(operation):
        return partial
    cores = {"sha256": sha256, "shake": shake} if point.design.has("tree") else {}
    return cores.get(point.design.hash, other)


def _ours(point: Point, operation: str) -> Row:
    return described(point, operation) | {
        "group": _group(point, operation),
        "kind": point.kind("luts"),
        "luts": point.luts,
        "cycles": point.cycles[operation],
        "size": 100 if point.named else 26,
    }


def _papers(ours: list[Row], operation: str) -> list[Row]:
    """The papers' points. Each also has our design's coordinates, for a line between the two."""
    papers = reported()
    return [
        row
        | {"our_luts": row["luts"], "our_cycles": row["cycles"], "kind": "reported", "size": 100}
        | {
            "design": f"{paper['paper']}'s counterpart of {row['design']}",
            "luts": paper["luts"],
            "cycles": paper[operation],
            "area": f"{paper['luts']:,} on the {paper.get('part', 'Artix-7')}, reported",
            "latency": f"{paper[operation]:,} cycles, reported",
        }
        for row in ours
        if {"luts", operation} <= (paper := papers.get(row["design"], {})).keys()
    ]


def _labels(
    rows: list[Row], front: list[Row], names: set[str], x: _LogAxis, y: _LogAxis
) -> list[Row]:
    """The labels. Each also has its design's coordinates, for a line that leads there."""

    def pixel(row: Row, whose: str = "") -> labels.Pixel:
        return x.pixel(row[f"{whose}luts"]), y.pixel(row[f"{whose}cycles"])

    lines = [(pixel(row), pixel(row, "our_")) for row in rows if row["kind"] == "reported"]
    for start, end in pairwise(map(pixel, front)):
        lines += [(start, (end[0], start[1])), ((end[0], start[1]), end)]
    wanted = {row["design"]: row for row in rows if row["design"] in names}
    places = labels.place(
        {name: pixel(row) for name, row in wanted.items()},
        [pixel(row) for row in rows],
        lines,
        (_WIDTH, _HEIGHT),
    )
    return [
        {"design": name, "luts": x.value(place.x), "cycles": y.value(place.y), "align": place.align}
        | {"our_luts": wanted[name]["luts"], "our_cycles": wanted[name]["cycles"]}
        for name, place in places.items()
    ]


def _trade_off(points: Sequence[Point], operation: str, limits: Limits) -> Any:
    able = [point for point in points if operation in point.cycles]
    ours = [_ours(point, operation) for point in able]
    papers = _papers(ours, operation)
    front = [_ours(point, operation) for point in pareto_front(able, operation)]
    rows = sorted(ours + papers, key=lambda row: row["size"])
    x = _LogAxis.around([row["luts"] for row in rows], _WIDTH)
    y = _LogAxis.around([row["cycles"] for row in rows], _HEIGHT)
    chosen = choose(points, limits).point.design.name if limits else None
    names = {p.design.name for p in able if p.named or p.design.name == chosen or len(able) < 13}

    def at(rows: Sequence[Row]) -> Any:
        area = "LUTs on xc7, by Yosys" + "; the papers' are by their vendors' tools" * bool(papers)
        latency = f"cycles, and time at an assumed {limits.mhz:g} MHz"
        return chart(rows).encode(
            x=alt.X("luts:Q", **x.encoding(area, short)),
            y=alt.Y("cycles:Q", **y.encoding(latency, lambda c: [short(c), limits.time(c)])),
        )

    allowed = {"our_luts": x.low, "our_cycles": y.low}
    allowed["luts"] = max(x.low, min(x.high, limits.luts or x.high))
    # The points are commands on the sample, so a limit on any other job has no place among them.
    comparable = operation == "keygen" or (limits.workload == Workload() and not limits.worst_case)
    most = limits.cycles.get(operation) if comparable else None
    allowed["cycles"] = max(y.low, min(y.high, most or y.high))
    limited = bool(limits.luts or most)
    ends = {"x2": "our_luts:Q", "y2": "our_cycles:Q"}
    texts = _labels(rows, front, names, x, y)
    colours = alt.Scale(domain=list(_GROUPS), range=list(_GROUPS.values()))
    shapes = alt.Scale(domain=list(_SHAPES), range=list(_SHAPES.values()))
    layers = [
        at([allowed] * limited).mark_rect(color=_LIMIT, opacity=0.09).encode(**ends),
        at(papers).mark_rule(color=_FAINT, strokeDash=[2, 3]).encode(**ends),
        at(front).mark_line(color=INK, strokeWidth=1.25, interpolate="step-after"),
        at(texts).mark_rule(color=_FAINT, strokeWidth=0.75).encode(**ends),
        at(rows)
        .mark_point(filled=True)
        .encode(
            color=alt.Color("group:N", scale=colours, title="Design"),
            shape=alt.Shape("kind:N", scale=shapes, title="Area"),
            size=alt.Size("size:Q", scale=None),
            opacity=alt.when(alt.datum.kind == "interpolated")
            .then(alt.value(0.55))
            .otherwise(alt.value(1)),
            tooltip=TOOLTIP,
        ),
        at([row for row in ours if row["design"] == chosen]).mark_point(
            size=340, color=_LIMIT, strokeWidth=2, opacity=1
        ),
        at(texts)
        .mark_text(fontSize=11, color=INK, align=alt.expr("datum.align"), dx=alt.expr(_NUDGE))
        .encode(text="design:N"),
    ]
    kinds = " or ".join(sorted({point.kind(operation).partition(",")[0] for point in able}))
    subtitle = f"Cycles are {kinds}, for h = 10. The steps are the Pareto front."
    subtitle += " A dotted line leads from a design to what its paper reports." * bool(papers)
    title = alt.Title(f"{operation.title()}: area against latency", subtitle=subtitle, offset=14)
    return alt.layer(*layers).properties(width=_WIDTH, height=_HEIGHT, title=title)


def trade_offs(points: Sequence[Point], operations: Sequence[str], limits: Limits) -> Row:
    """Area against latency, with the Pareto front, the papers' points, and what limits allow."""
    whole = alt.vconcat(*(_trade_off(points, name, limits) for name in operations))
    if stale := sum(point.stale for point in points):
        whole = whole.properties(title=f"{stale} of {len(points)} designs have stale figures")
    return finished(whole)
