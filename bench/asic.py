"""Maps the two leaf designs to standard cells, and writes Mohan et al.'s tables in docs/asic.md.
It also builds the bitstream of docs/firmware.md.

Usage, from the project's root: python -m bench.asic [TABLE ...]
From an empty cache, `board` takes about ten minutes of one core, and the others six together.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from winterleaf.hw import run_netlist, synthesise
from winterleaf.hw.cells.area import KINDS
from winterleaf.hw.cells.mapping import GOALS
from winterleaf.hw.results import reported

from . import hardware
from .record import recorded
from .report import publish, run_tables

PAGE = "asic.md"
DESIGNS = ("leaf", "leaf-pipelined")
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


Metric = Callable[[Point], float]

# Tables I, II (the fast corner, as in Table IV) and III.
THEIR_CHIP = (
    Point(0.090, 823, 0.36, 67, logic=0.030, ffs=0.018, memory=0.031, hashing=0.013),
    Point(0.130, 1011, 0.30, 157, logic=0.043, ffs=0.043, memory=0.031, hashing=0.034),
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


@recorded
def standard_cells(design: str, goal: str) -> dict[str, Any]:
    figures = synthesise(design, "asic", goal=goal)
    if "fmax_mhz" not in figures:
        raise RuntimeError("these tables need OpenSTA")
    return figures


@recorded
def netlist_leaf(design: str, goal: str) -> int:
    """Its cycles. The leaf is checked against the software's."""
    return run_netlist(design, ["leaf"], goal=goal)["leaf"]


@recorded
def ulx3s(design: str) -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "winterleaf", "hw", "bitstream", "--design", design]
        figures: dict[str, Any] = json.loads(
            subprocess.check_output([*command, "--json"], cwd=folder)
        )
        return figures | {"bytes": Path(folder, figures["file"]).stat().st_size}


def _cycles(design: str) -> int:
    return int(hardware.named(design)["cycles"]["leaf"])


def _parts(design: str) -> dict[str, list[float]]:
    """Each one's logic, flip-flops and memory, in mm²."""
    parts = {part: [0.0] * len(KINDS) for part in PARTS}
    for path, area in standard_cells(design, GOAL)["modules"].items():
        part = next((p for p, names in PARTS.items() if names & {*path.split(".")}), [*PARTS][-1])
        parts[part] = [mm2 + area[kind] / 1e6 for mm2, kind in zip(parts[part], KINDS, strict=True)]
    return parts


def _on_chip(design: str) -> Point:
    cells = standard_cells(design, GOAL)
    logic, ffs, memory = (cells[kind] / 1e6 for kind in KINDS)
    mhz, hashing = cells["fmax_mhz"], sum(next(iter(_parts(design).values())))
    ms = _cycles(design) / mhz / 1000
    return Point(cells["area_um2"] / 1e6, mhz, ms, cells["power_mw"], logic, ffs, memory, hashing)


def _on_fpga(design: str) -> Point:
    mhz = hardware.routed(design)["mhz"]
    return Point(hardware.named(design)["luts"], mhz, _cycles(design) / mhz / 1000)


def _gain(metric: Metric, points: Iterable[Point]) -> float:
    plain, pipelined = map(metric, points)
    return pipelined / plain


def _digits(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:#.3g}"


def goals() -> None:
    rows = [["design", "goal", "gate equivalents", "mm²", "Fmax, MHz", "the longest path"]]
    for design in DESIGNS:
        for goal in GOALS:
            cells = standard_cells(design, goal)
            path = cells["critical_path"].replace("design.engine.", "").replace("levels.", "")
            figures = f"{cells['gates']:,}", _digits(cells["area_um2"] / 1e6), cells["fmax_mhz"]
            rows.append([f"`{design}`", goal, *figures, path])
    publish(PAGE, "goals", f"Synthesised for the {cells['library']} library.", rows)


def area() -> None:
    rows = [["design", "part", "logic", "flip-flops", "memory", "all"]]
    for design in DESIGNS:
        parts = _parts(design)
        parts["all"] = [sum(column) for column in zip(*parts.values(), strict=True)]
        for part, mm2 in parts.items():
            rows.append([f"`{design}`", part, *(f"{each:.3f}" for each in (*mm2, sum(mm2)))])
    publish(PAGE, "area", "In mm², synthesised.", rows)


def energy() -> None:
    ours = [_on_chip(design) for design in DESIGNS]
    rows = [["for one leaf", *(f"`{d}`" for d in DESIGNS), "kind"]]
    for name, (unit, kind, metric) in METRICS.items():
        pairs = zip(map(metric, ours), map(metric, THEIR_CHIP), strict=True)
        rows.append([f"{name}, {unit}", *(f"{_digits(a)} ({b:.4g})" for a, b in pairs), kind])
    activity = standard_cells("leaf", GOAL)["activity"]
    caption = f"At 180 nm, with an activity of {activity}. Brackets are reported, at 28 nm."
    publish(PAGE, "energy", caption, rows)


def pipelining() -> None:
    chip, fpga = ([point(design) for design in DESIGNS] for point in (_on_chip, _on_fpga))
    rows = [["", "on the ASIC", "on the FPGA"]]
    for name, (_, _, metric) in METRICS.items():
        sides = [(chip, THEIR_CHIP), *[(fpga, THEIR_FPGA)] * (name in ON_FPGA)]
        cells = [f"{_gain(metric, a):.2f} ({_gain(metric, b):.2f})" for a, b in sides]
        rows.append([name, *cells, ""][:3])
    caption = (
        "`leaf-pipelined` over `leaf`. On the FPGA, area is LUTs on xc7 and Fmax is an ECP5's. "
        "Brackets are from the paper's figures."
    )
    publish(PAGE, "pipelining", caption, rows)


def netlist() -> None:
    row = ["`leaf`", f"{netlist_leaf('leaf', GOAL):,}", f"{_cycles('leaf'):,}"]
    caption = "Cycles for a leaf, simulated. The netlist's leaf equalled the software's."
    publish(PAGE, "netlist", caption, [["design", "the netlist", "the RTL"], row])


def board() -> None:
    built = ulx3s("leaf")
    columns = {"luts": "LUTs", "ffs": "flip-flops", "brams": "block RAMs"}
    columns |= {"clock_mhz": "clock, MHz", "fmax_mhz": "Fmax, MHz", "bytes": "bitstream, bytes"}
    caption = f"With `leaf`, synthesised and routed on an {built['part']}."
    rows = [list(columns.values()), [f"{built[key]:,}" for key in columns]]
    publish("firmware.md", "board", caption, rows)


def comparison() -> list[list[str]]:
    """For docs/results.md: what, the paper's figure, ours, its kind, and what differs.
    Ours is bold where pipelining does less well than in the paper."""
    chip, fpga = ([point(design) for design in DESIGNS] for point in (_on_chip, _on_fpga))

    def row(name: str, metric: Metric, kind: str, differs: str, on: str = "ASIC") -> list[str]:
        sides = (THEIR_CHIP, chip) if on == "ASIC" else (THEIR_FPGA, fpga)
        theirs, ours = (round(_gain(metric, side), 2) for side in sides)
        loses = ours < theirs if name == "Fmax" else ours > theirs
        cell = f"**{ours:.2f}**" if loses else f"{ours:.2f}"
        return [f"{on}, pipelined over plain: {name}", f"{theirs:.2f}", cell, kind, differs]

    by_kind = {
        "synthesised": "180 nm cells against a 28 nm layout",
        "modelled": "an assumed activity, and no gated clock",
    }
    flip_flops = "ours are flip-flops, and hold each hash in flight; theirs is one SRAM"
    parts: dict[str, tuple[Metric, str]] = {
        "area of logic": (lambda p: p.logic, "ours leaves out the memories' logic"),
        "area of flip-flops": (lambda p: p.ffs, "ours leaves out those of memories"),
        "area of memory": (lambda p: p.memory, flip_flops),
        "area of the hash core": (lambda p: p.hashing, "with the keyed hashes"),
    }
    on_fpga = "LUTs from Yosys and Fmax on an ECP5, against Vivado and an Artix-7"
    return [
        *(row(name, metric, kind, by_kind[kind]) for name, (_, kind, metric) in METRICS.items()),
        *(row(name, metric, "synthesised", differs) for name, (metric, differs) in parts.items()),
        *(row(name, METRICS[name][2], "synthesised", on_fpga, "FPGA") for name in ON_FPGA),
        [
            "ASIC: MHz at 0.99; 0.90; 0.81 V, plain and pipelined",
            "823; 659; 507 and 1,011; 806; 634",
            "",
            "reported only",
            "our library has one corner",
        ],
        [
            "FPGA: mW; µJ for a leaf, plain and pipelined",
            "96; 317 and 240; 456",
            "",
            "reported only",
            "the open FPGA tools give no power",
        ],
    ]


if __name__ == "__main__":
    run_tables(goals, area, energy, pipelining, netlist, board)
