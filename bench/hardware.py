"""Simulates and synthesises the designs, and writes their tables for the docs.

Usage, from the project's root: python -m bench.hardware [TABLE ...]
From an empty cache, `ladder` and `fmax` take a quarter of an hour on two cores, and `cores` and
`stream` half an hour each. A core's keygen that would take longer than WINTERLEAF_LONGEST minutes,
by default 15, is modelled.
"""

import json
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from winterleaf.hw import Design, run, simulation, synthesise
from winterleaf.hw.operations import default_set
from winterleaf.hw.synthesis import ECP5_PART
from winterleaf.hw.tools import cached, quietly

from .report import LIMIT, LONGEST_MINUTES, cell, each, publish, run_tables

Figures = dict[str, float]

# As Wang et al. (Tables 4 and 5) and Mohan et al. (Table III) report them.
LADDER: dict[str, Figures] = {
    "sha256": {},
    "keyed-plain": {},
    "keyed": {},
    "chain-plain": {"chain": 5_960},
    "chain": {"chain": 4_100},
    "leaf-plain": {"leaf": 447_000},
    "leaf": {"leaf": 296_144, "luts": 6_289, "ffs": 8_597, "brams": 16},
    "leaf-pipelined": {"leaf": 302_859, "luts": 10_351, "ffs": 14_788, "brams": 16},
}

# Thoma and Güneysu's Table 1, with times turned into cycles: keygen, sign, verify, LUTs.
CORES: dict[str, tuple[float | None, ...]] = {
    "core-1x1": (463e6, 1_033e3, 268e3, 7_177),
    "core-3x2": (168e6, 498e3, 101e3, 12_463),
    "core-9x7": (73e6, 399e3, 53e3, 30_454),
    "core-shake-1x1": (118e6, 258e3, 57.5e3, 10_932),
    "core-shake-3x2": (45.6e6, 125e3, 23e3, 20_651),
    "core-verify": (None, None, 266e3, 4_596),
    "core-agile": (463e6, 1_033e3, 268e3, 13_373),
}
ROUTED = {"leaf-pipelined": 161.3, "core-3x2": 100, "leaf": 90.9}
AREA = {"luts": "LUTs", "ffs": "flip-flops", "brams": "block RAMs"}


def cycles_of(design: Design, operation: str, name: str | None = None) -> int:
    """Cached, since a whole key takes minutes. `run` checks it against the software."""

    def make(folder: Path) -> None:
        (folder / "cycles.json").write_text(json.dumps(run(design, [operation], name)[operation]))

    built = simulation.build(design, False, quietly).parent.name
    return int((cached("run", [built, operation, str(name)], make) / "cycles.json").read_text())


def keygen_of(design: Design, name: str) -> tuple[int, str]:
    """Its cycles, and a mark if they are a line through the trees of height 1 and 3."""
    low = cycles_of(design, "keygen", name.replace("_10_256", "_1_256_w16"))
    start = time.thread_time()
    high = run(design, ["keygen"], name.replace("_10_256", "_3_256_w16"))["keygen"]
    if 128 * (time.thread_time() - start) > 60 * LONGEST_MINUTES:
        return round(high + (high - low) / 6 * 1016), "†"
    return cycles_of(design, "keygen", name), ""


def exact(value: float, reported: float | None = None) -> str:
    return f"{value:,}" + (f" ({reported:,})" if reported else "")


def ladder() -> None:
    columns = {name: name for name in ("chain", "leaf", "sign", "verify")} | AREA

    def row(name: str) -> list[str]:
        figures: dict[str, Any] = run(name) | synthesise(name)
        return [f"`{name}`", *(exact(figures[key], LADDER[name].get(key)) for key in columns)]

    caption = "Cycles are simulated, area is synthesised for xc7, and brackets are reported."
    publish("hardware.md", "ladder", caption, [["design", *columns.values()], *each(row, LADDER)])


def fmax() -> None:
    mhz = dict(
        zip(ROUTED, each(lambda name: synthesise(name, "ecp5")["fmax_mhz"], ROUTED), strict=True)
    )
    rows = [
        [f"`{name}`", exact(mhz[name], ROUTED[name]), f"{mhz[name] / mhz['leaf']:.2f}"]
        for name in mhz
    ]
    caption = f"Synthesised and routed on an {ECP5_PART}. Brackets are reported, for an Artix-7."
    publish("hardware.md", "fmax", caption, [["design", "Fmax, MHz", "against `leaf`"], *rows])


def cores() -> None:
    operations = ("keygen", "sign", "verify")

    def row(item: tuple[str, str | None]) -> list[str]:
        design, area = Design.named(item[0]), synthesise(item[0])
        reported = CORES["core-shake-1x1" if item[1] else design.name]
        name, cells = item[1] or default_set(design), []
        for operation, paper in zip(operations, reported, strict=False):
            if not design.does(operation):
                cells.append("")
            elif operation == "keygen":
                cycles, mark = keygen_of(design, name)
                cells.append(cell(cycles, paper, mark))
            else:
                cells.append(cell(cycles_of(design, operation, name), paper))
        return [
            f"`{design.name}`",
            *cells,
            exact(area["luts"], CORES[design.name][3]),
            exact(area["ffs"]),
            exact(area["brams"], 14.5),
        ]

    rows = each(row, [*((name, None) for name in CORES), ("core-agile", "XMSS-SHAKE_10_256")])
    isochronous = run("core-1x1", ["sign"], isochronous=True)["sign"]
    caption = (
        "Cycles are simulated, area is synthesised for xc7, and brackets are reported. "
        f"{LIMIT} Isochronous signing on `core-1x1` takes {isochronous:,} cycles."
    )
    publish("core.md", "cores", caption, [["design", *operations, *AREA.values()], *rows])


def stream() -> None:
    one = Design.named("stream")
    designs = [replace(one, name=f"stream-{count}", cores=count) for count in (2, 4)]
    cycles = each(lambda design: cycles_of(design, "keygen"), [one, *designs])
    area = synthesise(one)
    rows = [[count, exact(each_)] for count, each_ in zip((1, 2, 4), cycles, strict=True)]
    caption = (
        f"One pipeline, with its registers and APB, is {area['luts']:,} LUTs, {area['ffs']:,} "
        f"flip-flops and {area['brams']:g} block RAMs (synthesised for xc7)."
    )
    publish("spatial.md", "stream", caption, [["pipelines", "cycles for h = 10, simulated"], *rows])


if __name__ == "__main__":
    run_tables(ladder, fmax, cores, stream)
