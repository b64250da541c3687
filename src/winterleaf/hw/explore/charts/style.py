"""What the charts share."""

from collections.abc import Sequence
from typing import Any

import altair as alt

from ..points import Point

Row = dict[str, Any]

INK = "#1f2933"
TOOLTIP = ["design:N", "area:N", "latency:N"]
_AXES = {"gridColor": "#edf0f3", "domain": False, "ticks": False, "labelPadding": 6}
_AXES |= {"labelFontSize": 11, "titleFontSize": 12, "titleFontWeight": "normal", "titlePadding": 8}


def described(point: Point, operation: str) -> Row:
    """The fields of its tooltip."""
    return {
        "design": point.design.name,
        "area": f"{point.luts:,} LUTs, {point.kind('luts')}",
        "latency": f"{point.cycles[operation]:,} cycles, {point.kind(operation)}",
    }


def short(number: float) -> str:
    """To three digits, with a prefix."""
    number = float(f"{number:.3g}")
    size, prefix = next(p for p in ((1e9, "G"), (1e6, "M"), (1e3, "k"), (0, "")) if number >= p[0])
    return f"{number / (size or 1):g}{prefix}"


def chart(rows: Sequence[Row]) -> Any:
    return alt.Chart({"values": rows})


def finished(whole: Any) -> Row:
    spec: Row = (
        whole.configure(font="Helvetica, Arial, sans-serif", background="white")
        .configure_view(stroke=None)
        .configure_axis(**_AXES)
        .configure_legend(
            orient="bottom", labelFontSize=12, labelLimit=0, padding=12, columnPadding=20
        )
        .configure_title(anchor="start", fontSize=14, color=INK, subtitleColor="#52606d")
        .to_dict()
    )
    return spec
