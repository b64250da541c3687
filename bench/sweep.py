"""Sweeps hash cores and chains for the explorer, and writes docs/choosing.md's tables and picture.

Usage, from the project's root: python -m bench.sweep [measure[:JOBS]] [tables] [picture]
From an empty cache `measure` takes about half an hour of CPU. The others also need the named
designs' figures, from bench.hardware.
"""

from concurrent.futures import ThreadPoolExecutor
from typing import Any

import vl_convert

from winterleaf import Engine
from winterleaf.hw.designs import OPERATIONS
from winterleaf.hw.explore import Limits, Point, charts, choose, measuring, shipped
from winterleaf.hw.explore.points import families
from winterleaf.hw.explore.space import HASHES, SIX, shipped_grid

from . import record
from .record import recorded
from .report import ROOT, publish, run_tables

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


@recorded
def swept_cycles(name: str) -> dict[str, Any]:
    return {"design": name} | measuring.simulate(DESIGNS[name])


@recorded
def swept_area(name: str) -> dict[str, Any]:
    return {"design": name} | measuring.area(DESIGNS[name])


def measure(jobs: str = "") -> None:
    with ThreadPoolExecutor(int(jobs or Engine().threads)) as pool:
        steps = [pool.submit(swept_cycles, name) for name in DESIGNS]
        steps += [pool.submit(swept_area, name) for name in SYNTHESISED]
        for done, step in enumerate(steps, 1):
            figures = step.result()
            if record.MEASURES:
                print(f"[{done}/{len(steps)}] {figures}", flush=True)


def _values(measurement: str) -> list[Any]:
    return [entry["value"] for entry in record.read()["figures"].get(measurement, {}).values()]


def _answers(points: list[Point]) -> None:
    def answer(operation: str, latency: str, hash: str) -> list[str]:
        ours = [point for point in points if point.design.hash == hash]
        choice = choose(ours, Limits(**{operation: latency}))
        name, *figures = choice.point.cells([operation])
        return [f"`{name}`", *figures] if choice.meets else ["none", "", ""]

    heading = [text for name in HASHES.values() for text in (f"on {name}", "LUTs", "cycles")]
    rows = [
        [f"`--{' '.join(limit)}`", *(text for hash in HASHES for text in answer(*limit, hash))]
        for limit in BUDGETS
    ]
    caption = (
        "The smallest shipped design, at an assumed 100 MHz. Cycles are simulated or modelled (†), "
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
        return [str(point.design.chains), shares]

    heading = [text for name in grids for text in (f"chains: {name}", "utilisation")]
    rows = [[n, *(text for members in grids.values() for text in cell(members, n))] for n in SIX]
    caption = (
        "The fewest chains that bring keygen within 2% of its best, and the utilisation there in "
        "keygen (modelled), sign and verify (simulated)."
    )
    publish("choosing.md", "balance", caption, [["hash cores", *heading], *rows])


def _checks(points: list[Point]) -> None:
    swept = {value["design"]: value["cycles"] for value in _values("swept_cycles")}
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
        return [name, *("" if error is None else f"{error:.2%}" for error in errors)]

    caption = (
        "The worst error: of the sweep's cycles against the named cores' longer simulations, and "
        "of the area's fit at a synthesised design that was left out of it. A blank is unchecked."
    )
    rows = [row(*each) for each in families(points, "verify").items()]
    publish("choosing.md", "checks", caption, [["family", *OPERATIONS, "LUTs"], *rows])


def tables() -> None:
    points = shipped(_values)
    _answers(points)
    _balance(points)
    _checks(points)


def picture() -> None:
    spec = charts.trade_offs(shipped(_values), ["verify", "keygen"], Limits())
    path = ROOT / "docs" / "images" / "designs.svg"
    path.parent.mkdir(exist_ok=True)
    path.write_text(vl_convert.vegalite_to_svg(spec) + "\n", encoding="utf-8")


if __name__ == "__main__":
    run_tables(measure, tables, picture)
