"""One HTML page, which holds its data and its plotting library, and needs no network."""

import json
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from importlib.metadata import version
from pathlib import Path
from string import Template
from typing import Any

from ...errors import FormatError
from ..tools import cached, package_folder
from .choice import Choice, choose
from .limits import Limits
from .measuring import SAMPLE
from .points import Point, families

_TEMPLATE = Path(__file__).with_name("page.html")
_EXPORT = "window.vegaEmbed = vegaEmbed;"
_OPERATIONS = "verify", "sign", "keygen", "leaf"


def check_plotting() -> None:
    """Raises, with the command that installs them, unless the plotting packages are there."""
    package_folder("altair")
    package_folder("vl_convert")


def _library() -> str:
    """Vega as one script. Bundling it takes seconds."""
    import altair

    release = ".".join(altair.VEGALITE_VERSION.split(".")[:2])

    def make(folder: Path) -> None:
        import vl_convert

        script = vl_convert.javascript_bundle(_EXPORT, release)
        (folder / "vega.js").write_text(script, encoding="utf-8")

    folder = cached("vega", [version("vl-convert-python"), release, _EXPORT], make)
    return (folder / "vega.js").read_text(encoding="utf-8")


def _tags(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(text)}</{tag}>" for text in texts)


def _table(heading: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [_tags("th", heading), *(_tags("td", row) for row in rows)]
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines if line)}</table>"


def _tabs(group: str, panes: Mapping[str, str], first: str) -> str:
    first = first if first in panes else next(iter(panes), "")
    tabs = "".join(
        f'<input type="radio" name="{group}" id="{group}-{name}"{" checked" * (name == first)}>'
        f'<label for="{group}-{name}">{name}</label><div>{pane}</div>'
        for name, pane in panes.items()
    )
    return f'<div class="tabs">{tabs}</div>'


def _choice(choice: Choice) -> str:
    return (
        f'<section class="choice{" missed" * (not choice.meets)}">{_tags("h3", [choice.verdict])}'
        f"{_table([], choice.figures())}<ul>{_tags('li', choice.compromises + choice.notes)}</ul>"
        f"{_tags('pre', [choice.entry] * choice.meets)}</section>"
    )


def as_html(points: Iterable[Point], limits: Limits | None = None) -> str:
    """Area against latency, the heat maps, and the choice if there are limits."""
    check_plotting()
    from . import charts

    points, limits = list(points), Limits() if limits is None else limits
    if not points:
        raise FormatError("a page needs at least one design")
    specs: list[dict[str, Any]] = []

    def embedded(spec: dict[str, Any]) -> str:
        specs.append(spec)
        return f'<div class="chart" data-chart="{len(specs) - 1}"></div>'

    operations = [name for name in _OPERATIONS if any(name in point.cycles for point in points)]
    trade_offs = {name: embedded(charts.trade_offs(points, [name], limits)) for name in operations}
    heat_maps = {
        name: "".join(
            _tags("h3", [heading]) + embedded(charts.heat_maps(members, name))
            for heading, members in swept.items()
        )
        for name in operations
        if (swept := families(points, name))
    }
    error = max((point.area_error or 0 for point in points), default=0)
    limited = next(iter(limits.cycles), None)
    return Template(_TEMPLATE.read_text(encoding="utf-8")).substitute(
        mhz=f"{limits.mhz:g}",
        choice=_choice(choose(points, limits)) if limits else "",
        trade_offs=_tabs("trade-off", trade_offs, limited or "verify"),
        heat_maps=_tabs("heat-map", heat_maps, limited or "sign"),
        sample=SAMPLE,
        error=f"It was off by up to {error:.1%} at a design left out of the fit." if error else "",
        count=len(points),
        table=_table(["design", "LUTs", *operations], (p.cells(operations) for p in points)),
        charts=json.dumps(specs).replace("<", "\\u003c"),
        library=_library(),
    )
