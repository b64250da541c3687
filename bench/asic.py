"""Maps the two leaf designs to standard cells, and writes Mohan et al.'s tables in docs/asic.md.
It also builds the bitstream of docs/firmware.md.

Usage, from the project's root: python -m bench.asic [TABLE ...]
From an empty cache, `board` takes about ten minutes of one core, and the others six together.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from winterleaf.hw import run_netlist, synthesise
from winterleaf.hw.cells.area import KINDS
from winterleaf.hw.results import reported

from . import hardware, results, sources
from .marked import Figure, derive
from .record import recorded
from .report import beside, digits, publish

PAGE = "asic.md"
DESIGNS = ("leaf", "leaf-pipelined")
GOALS = ("area", "speed")
GOAL = "speed"

# Our modules by their instances' names. Any other counts as the last.
PARTS = {
    "hash core and keyed hashes": {"pool", "keyed"},
    "chains and nodes": {"masked"},
    "L-tree": {"leaf"},
    "registers, bus and control": set(),
}


@dataclass(frozen=True)
class Point:
    """A design that makes a leaf. `size` is in mm² on a chip, and LUTs on an FPGA."""

    size: float
    mhz: float
    ms: float
    mw: float = 0
    logic: float = 0
    ffs: float = 0
    memory: float = 0
    hashing: float = 0  # the hash core and the keyed hashes, which the paper calls SHA256XMSS
    wots: float = 0  # without its memories, and the same for the L-tree
    ltree: float = 0


Metric = Callable[[Point], float]

# Tables I, II (the fast corner, as in Table IV) and III.
THEIR_CHIP = (
    Point(0.090, 823, 0.36, 67, 0.030, 0.018, 0.031, hashing=0.013, wots=0.014, ltree=0.013),
    Point(0.130, 1011, 0.30, 157, 0.043, 0.043, 0.031, hashing=0.034, wots=0.015, ltree=0.028),
)
THEIR_FPGA = tuple(
    Point(paper["luts"], paper["mhz"], paper["leaf"] / paper["mhz"] / 1000)
    for paper in (reported()[design] for design in DESIGNS)
)

METRICS: dict[str, tuple[str, str, Metric]] = {  # the unit on a chip, the kind, the figure
    "Fmax": ("MHz", "synthesised", lambda p: p.mhz),
    "delay": ("ms", "synthesised", lambda p: p.ms),
    "area": ("mm²", "synthesised", lambda p: p.size),
    "area-delay product": ("mm² ms", "synthesised", lambda p: p.size * p.ms),
    "power": ("mW", "modelled", lambda p: p.mw),
    "energy": ("µJ", "modelled", lambda p: p.mw * p.ms),
    "energy-delay product": ("µJ ms", "modelled", lambda p: p.mw * p.ms**2),
}
ON_FPGA = list(METRICS)[:4]  # nextpnr gives no power


def _netlist(design: str, _goal: str) -> sources.Sources:
    return sources.rtl(hardware.NAMED[design]) + sources.cell_mapping()


def _bitstream(design: str) -> sources.Sources:
    own = sources.files("hardware/soc/boards/*", "src/winterleaf/hw/board.py")
    return sources.system(hardware.NAMED[design]) + sources.rom(True) + sources.routing() + own


@recorded(_netlist)
def standard_cells(design: str, goal: str) -> dict[str, Any]:
    figures = synthesise(design, "asic", goal=goal)
    if "fmax_mhz" not in figures:
        raise RuntimeError("these tables need OpenSTA")
    return figures


@recorded(_netlist)
def netlist_leaf(design: str, goal: str) -> int:
    """Its cycles. The leaf is checked against the software's."""
    return run_netlist(design, ["leaf"], goal=goal)["leaf"]


@recorded(_bitstream)
def ulx3s(design: str) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "winterleaf", "hw", "bitstream", "--design", design]
        figures: dict[str, Any] = json.loads(
            subprocess.check_output([*command, "--json"], cwd=folder)
        )
        return figures | {"bytes": Path(folder, figures["file"]).stat().st_size}


def _parts(cells: dict[str, Any]) -> dict[str, list[float]]:
    """Each one's logic, flip-flops, memory and all three, in mm²."""
    parts = {part: [0.0] * len(KINDS) for part in PARTS}
    for path, area in cells["modules"].items():
        part = next((p for p, names in PARTS.items() if names & {*path.split(".")}), [*PARTS][-1])
        parts[part] = [mm2 + area[kind] / 1e6 for mm2, kind in zip(parts[part], KINDS, strict=True)]
    parts["all"] = [sum(column) for column in zip(*parts.values(), strict=True)]
    return {part: [*mm2, sum(mm2)] for part, mm2 in parts.items()}


def on_chip(design: str) -> Figure:
    def point(cells: dict[str, Any], cycles: int) -> Point:
        hashing, wots, ltree, _, (logic, ffs, memory, _) = _parts(cells).values()
        mm2, mhz, mw = cells["area_um2"] / 1e6, cells["fmax_mhz"], cells["power_mw"]
        parts = hashing[-1], sum(wots[:2]), sum(ltree[:2])
        return Point(mm2, mhz, cycles / mhz / 1000, mw, logic, ffs, memory, *parts)

    return derive(point, standard_cells(design, GOAL), hardware.cycles(design, "leaf"))


def on_fpga(design: str) -> Figure:
    return derive(
        lambda luts, mhz, cycles: Point(luts, mhz, cycles / mhz / 1000),
        hardware.synthesised(design)["luts"],
        hardware.routed(design)["mhz"],
        hardware.cycles(design, "leaf"),
    )


def gains(metric: Metric, on: Callable[[str], Figure]) -> tuple[Figure, float]:
    """Pipelined over plain: ours, and the paper's."""
    plain, pipelined = (derive(metric, on(design)) for design in DESIGNS)
    theirs = [metric(point) for point in (THEIR_CHIP if on is on_chip else THEIR_FPGA)]
    return pipelined / plain, theirs[1] / theirs[0]


def goals() -> None:
    rows = [["design", "goal", "gate equivalents", "mm²", "Fmax, MHz", "the longest path"]]
    for design in DESIGNS:
        for goal in GOALS:
            cells = standard_cells(design, goal)
            path = f"{cells['critical_path']}".replace("design.engine.", "").replace("levels.", "")
            figures = f"{cells['gates']:,}", (cells["area_um2"] / 1e6).shown(digits)
            rows.append([f"`{design}`", goal, *figures, f"{cells['fmax_mhz']}", path])
    publish(PAGE, "goals", f"Synthesised for the {cells['library'].value} library.", rows)


def area() -> None:
    rows = [["design", "part", "logic", "flip-flops", "memory", "all"]]
    for design in DESIGNS:
        parts = derive(_parts, standard_cells(design, GOAL))
        for part in *PARTS, "all":
            rows.append([f"`{design}`", part, *(f"{parts[part][i]:.3f}" for i in range(4))])
    publish(PAGE, "area", "In mm², synthesised.", rows)


def energy() -> None:
    rows = [["for one leaf", *(f"`{d}`" for d in DESIGNS), "kind"]]
    for name, (unit, kind, metric) in METRICS.items():
        pairs = zip(map(on_chip, DESIGNS), THEIR_CHIP, strict=True)
        cells = (beside(derive(metric, ours), metric(theirs), digits) for ours, theirs in pairs)
        rows.append([f"{name}, {unit}", *cells, kind])
    activity = standard_cells("leaf", GOAL)["activity"].value
    caption = f"At 180 nm, with an activity of {activity}. Brackets are reported, at 28 nm."
    publish(PAGE, "energy", caption, rows)


def netlist() -> None:
    extra = netlist_leaf("leaf", GOAL) - hardware.cycles("leaf", "leaf")
    caption = f"The netlist of `leaf` gives the right leaf, in {extra:,} cycles more than the RTL."
    publish(PAGE, "netlist", caption)


def board() -> None:
    built = ulx3s("leaf")
    columns = {"luts": "LUTs", "ffs": "flip-flops", "brams": "block RAMs"}
    columns |= {"clock_mhz": "clock, MHz", "fmax_mhz": "Fmax, MHz", "bytes": "bitstream, bytes"}
    caption = f"With `leaf`, synthesised and routed on an {built['part'].value}."
    rows = [list(columns.values()), [f"{built[key]:,}" for key in columns]]
    publish("firmware.md", "board", caption, rows)


TABLES = [goals, area, energy, netlist, board]

if __name__ == "__main__":
    results.main("asic")
