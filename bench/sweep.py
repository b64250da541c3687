"""Sweeps hash cores and chains for the explorer, and writes docs/choosing.md's tables and picture.

Usage, from the project's root: python -m bench.sweep [TABLE ...]
Measuring the whole sweep takes about half an hour of CPU.
"""

from collections.abc import Iterable
from typing import Any

import vl_convert

from winterleaf.hw.designs import OPERATIONS, Design
from winterleaf.hw.explore import Limits, Point, charts, choose, measuring, shipped
from winterleaf.hw.explore.points import families, mean_cycles
from winterleaf.hw.explore.space import HASHES, SIX, shipped_grid
from winterleaf.hw.operations import sample_set
from winterleaf.hw.results import values_of

from . import hardware, multi, record, results, sources
from .marked import STALE, Figure, derive
from .record import recorded
from .report import ROOT, publish

DESIGNS = {design.name: design for design in shipped_grid()}
# The area's fit has these, and the named cores.
SYNTHESISED = [
    *["core-1x6", "core-2x2", "core-5x3"],
    *["core-shake-1x6", "core-shake-2x2", "core-shake-6x6"],
    *["core-verify-1x3", "core-verify-2x1", "core-verify-3x2", "core-verify-4x3"],
]
BUDGETS = [
    *[("verify", latency) for latency in ("2ms", "1ms", "500us", "200us")],
    *[("sign", latency) for latency in ("2ms", "1ms", "200us")],
    *[("keygen", latency) for latency in ("1s", "100ms")],
]


def _simulation(name: str) -> sources.Sources:
    modules = "explore/measuring", "explore/work", "extrapolation"
    method = sources.files(*(f"src/winterleaf/hw/{module}.py" for module in modules))
    return sources.rtl(DESIGNS[name]) + sources.files("hardware/sim/harness.cpp") + method


def _driven(name: str) -> list[Figure]:
    """The driver and the messages are those of every core, so one core shows if they change."""
    named = "core-shake-1x1" if DESIGNS[name].hash == "shake" else "core-1x1"
    return [hardware.cycles(named, operation) for operation in ("sign", "verify")]


@recorded(_simulation, rests_on=_driven)
def swept_cycles(name: str) -> dict[str, Any]:
    return {"design": name} | measuring.simulate(DESIGNS[name])


@recorded(lambda name: sources.rtl(DESIGNS[name]) + sources.fpga_mapping())
def swept_area(name: str) -> dict[str, Any]:
    return {"design": name} | measuring.area(DESIGNS[name])


def _named(design: str) -> Figure:
    """All that the explorer knows of a named design."""
    measured = hardware.SAME_AS.get(design, design)
    operations = hardware.NAMED[design].only_operations or ["chain", "leaf", *OPERATIONS]
    cycles = {name: hardware.cycles(measured, name) for name in operations}

    def summary(area: dict[str, float], *counts: int) -> dict[str, Any]:
        return {key: area[key] for key in hardware.AREA} | {
            "design": design,
            "cycles": dict(zip(operations, counts, strict=True)),
            "modelled": [name for name in operations if cycles[name].modelled],
        }

    named = derive(summary, hardware.synthesised(measured), *cycles.values())
    if not hardware.NAMED[design].is_multi:
        return named
    lms, slh_dsa = (_other(hardware.NAMED[design], scheme) for scheme in ("lms", "slh-dsa"))
    return derive(
        lambda own, *x: own | {"others": {"lms": x[0], "slh-dsa": x[1]}}, named, lms, slh_dsa
    )


def _other(design: Design, scheme: str) -> Figure:
    params, names = sample_set(design, scheme), [*filter(design.does, OPERATIONS)]
    cycles = {name: multi.cycles_of(design.name, params, name) for name in names}
    modelled = [name for name in names if cycles[name].modelled]
    return derive(
        lambda *counts: {"cycles": dict(zip(names, counts, strict=True)), "modelled": modelled},
        *cycles.values(),
    )


def _catalogue() -> list[Point]:
    """The points. It also stores which are stale, since `hw explore` has no sources to tell by."""
    figures = {
        "named": map(_named, hardware.NAMED),
        "routed": map(hardware.routed, hardware.ROUTED),
        "swept_cycles": map(swept_cycles, DESIGNS),
        "swept_area": map(swept_area, SYNTHESISED),
    }
    known = {name: [each for each in found if each.known] for name, found in figures.items()}
    with record.editing() as data:
        data["figures"]["named"] = {x.value["design"]: {"value": x.value} for x in known["named"]}
        data["stale"] = {
            name: [each.value["design"] for each in found if each.stale]
            for name, found in known.items()
        }
    return shipped(_values)


def _values(measurement: str) -> list[Any]:
    return values_of(record.read(), measurement)


def _mark(points: Iterable[Point]) -> str:
    return STALE * any(point.stale for point in points)


def _answers(points: list[Point]) -> None:
    def answer(operation: str, latency: str, hash: str) -> list[str]:
        ours = [point for point in points if point.design.hash == hash]
        budget: dict[str, Any] = {operation: latency, "clock": 100}
        choice = choose(ours, Limits(**budget))
        name, *figures = choice.point.cells([operation])
        return [f"`{name}`", *figures] if choice.meets else ["none", "", ""]

    heading = [text for name in HASHES.values() for text in (f"on {name}", "LUTs", "cycles")]
    rows = [
        [f"`--{' '.join(limit)}`", *(text for hash in HASHES for text in answer(*limit, hash))]
        for limit in BUDGETS
    ]
    caption = (
        "The smallest shipped design, at an assumed 100 MHz, for 32 bytes. "
        "The command's cycles are simulated or modelled (†), "
        "and LUTs are synthesised for xc7 or interpolated (~)."
    )
    publish("choosing.md", "answers", caption, [["limit", *heading], *rows])


def _balance(points: list[Point]) -> None:
    grids = families(points, "keygen")

    def cell(members: list[Point], cores: int) -> list[str]:
        row = [point for point in members if point.design.cores == cores]
        fastest = min(point.cycles["keygen"] for point in row)
        enough = [point for point in row if point.cycles["keygen"] <= 1.02 * fastest]
        point = min(enough, key=lambda point: point.design.chains)
        shares = ", ".join(f"{point.utilisation[name]:.0%}" for name in OPERATIONS)
        return [str(point.design.chains), shares + _mark(row)]

    heading = [text for name in grids for text in (f"chains: {name}", "utilisation")]
    rows = [[n, *(text for members in grids.values() for text in cell(members, n))] for n in SIX]
    caption = (
        "The fewest chains that bring keygen within 2% of its best, and the utilisation there in "
        "keygen (modelled), sign and verify (simulated)."
    )
    publish("choosing.md", "balance", caption, [["hash cores", *heading], *rows])


def _checks(points: list[Point]) -> None:
    swept = {
        value["design"]: mean_cycles(DESIGNS[value["design"]], value)
        for value in _values("swept_cycles")
    }
    longer = [value for value in _values("named") if value["design"] in swept]

    def worst(members: list[Point], operation: str) -> float | None:
        names = {point.design.name for point in members if point.design.does(operation)}
        errors = [
            abs(swept[value["design"]][operation] / value["cycles"][operation] - 1)
            for value in longer
            if value["design"] in names and operation not in value["modelled"]
        ]
        return max(errors, default=None)

    def row(name: str, members: list[Point]) -> list[str]:
        area = next((point.area_error for point in members if point.interpolated), None)
        errors = [*(worst(members, operation) for operation in OPERATIONS), area]
        return [
            name,
            *("" if error is None else f"{error:.2%}{_mark(members)}" for error in errors),
        ]

    caption = (
        "The worst errors. Cycles are checked against the named designs' longer simulations, and "
        "LUTs against a synthesised design that was left out of the fit. A blank is unchecked."
    )
    rows = [row(*each) for each in families(points, "verify").items()]
    publish("choosing.md", "checks", caption, [["family", *OPERATIONS, "LUTs"], *rows])


def tables() -> None:
    points = _catalogue()
    _answers(points)
    _balance(points)
    _checks(points)


def picture() -> None:
    spec = charts.trade_offs(_catalogue(), ["verify", "keygen"], Limits())
    path, drawn = ROOT / "docs" / "images" / "designs.svg", vl_convert.vegalite_to_svg(spec) + "\n"
    if path.read_text(encoding="utf-8") != drawn:
        path.write_text(drawn, encoding="utf-8")


TABLES = [tables, picture]

if __name__ == "__main__":
    results.main("sweep")
