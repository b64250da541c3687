"""Maps the two leaf designs to standard cells, and writes Mohan et al.'s tables in docs/asic.md.
It also builds the bitstream of docs/firmware.md.

Usage, from the project's root: python -m bench.asic [TABLE ...]
From an empty cache, `board` takes about ten minutes of one core, and so do the others together.
"""

import json
import subprocess
import sys
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from winterleaf.hw import Design, measure_energy, synthesise
from winterleaf.hw.cells.area import KINDS
from winterleaf.hw.cells.energy import PARTS as ENERGY_PARTS
from winterleaf.hw.results import reported

from . import hardware, results, sources
from .marked import Figure, derive
from .record import recorded
from .report import beside, digits, publish

PAGE = "asic.md"
DESIGNS = ("leaf", "leaf-pipelined")
GOALS = ("area", "speed")
GOAL = "speed"
OPTIONS = (None, "clock-gate")
VARIANTS = [(design, option) for design in DESIGNS for option in OPTIONS]
EQUAL_MHZ = 90  # where Table III compares power

# Our modules by their instances' names. Any other counts as the last.
PARTS = {
    "hash core and keyed hashes": {"pool", "keyed"},
    "chains and nodes": {"thash"},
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


@dataclass(frozen=True)
class Metric:
    unit: str  # on a chip
    kind: str  # "simulated" if it needs the netlist's energy
    of: Callable[[Point], float]


# Tables I, II (the fast corner, as in Table IV) and III.
THEIR_CHIP = (
    Point(0.090, 823, 0.36, 67, 0.030, 0.018, 0.031, hashing=0.013, wots=0.014, ltree=0.013),
    Point(0.130, 1011, 0.30, 157, 0.043, 0.043, 0.031, hashing=0.034, wots=0.015, ltree=0.028),
)
THEIR_FPGA = tuple(
    Point(paper["luts"], paper["mhz"], paper["leaf"] / paper["mhz"] / 1000)
    for paper in (reported()[design] for design in DESIGNS)
)

METRICS = {
    "Fmax": Metric("MHz", "synthesised", lambda p: p.mhz),
    "delay": Metric("ms", "synthesised", lambda p: p.ms),
    "area": Metric("mm²", "synthesised", lambda p: p.size),
    "area-delay product": Metric("mm² ms", "synthesised", lambda p: p.size * p.ms),
    "power at Fmax": Metric("mW", "simulated", lambda p: p.mw),
    f"power at {EQUAL_MHZ} MHz": Metric("mW", "simulated", lambda p: p.mw * EQUAL_MHZ / p.mhz),
    "energy": Metric("µJ", "simulated", lambda p: p.mw * p.ms),
    "energy-delay product": Metric("µJ ms", "simulated", lambda p: p.mw * p.ms**2),
}
ON_FPGA = list(METRICS)[:4]  # nextpnr gives no power


def _design(name: str, option: str | None) -> Design:
    return hardware.NAMED[name].with_options([option] if option else [])


def _label(design: str, option: str | None) -> str:
    return f"`{design}` with `{option}`" if option else f"`{design}`"


def _netlist(design: str, _goal: str, option: str | None) -> sources.Sources:
    return sources.rtl(_design(design, option)) + sources.cell_mapping()


def _netlist_run(_design: str, _option: str | None) -> sources.Sources:
    return sources.files("hardware/sim/gates.cpp") + sources.cell_mapping()


def _cells_and_cycles(design: str, option: str | None) -> list[Figure]:
    return [standard_cells(design, GOAL, option), hardware.cycles(design, "leaf")]


def _bitstream(design: str) -> sources.Sources:
    own = sources.files("hardware/soc/boards/*", "src/winterleaf/hw/board.py")
    return sources.system(hardware.NAMED[design]) + sources.rom(True) + sources.routing() + own


@recorded(_netlist)
def standard_cells(design: str, goal: str, option: str | None) -> dict[str, Any]:
    figures = synthesise(_design(design, option), "asic", goal=goal)
    if "fmax_mhz" not in figures:
        raise RuntimeError("these tables need OpenSTA")
    return figures


@recorded(_netlist_run, rests_on=_cells_and_cycles)
def leaf_energy(design: str, option: str | None) -> dict[str, float]:
    """The netlist's cycles and energy for a whole leaf, which is checked against the software's."""
    run = measure_energy(_design(design, option), ["leaf"], goal=GOAL, mhz=EQUAL_MHZ)
    energy = {field: run["energy"]["leaf"][field] for field in ("energy_uj", *ENERGY_PARTS)}
    return energy | {"cycles": run["cycles"]["leaf"]}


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


def on_chip(metric: Metric, design: str, option: str | None) -> Figure:
    def point(cells: dict[str, Any], cycles: int) -> Point:
        hashing, wots, ltree, _, (logic, ffs, memory, _) = _parts(cells).values()
        mm2, mhz = cells["area_um2"] / 1e6, cells["fmax_mhz"]
        parts = hashing[-1], sum(wots[:2]), sum(ltree[:2])
        return Point(mm2, mhz, cycles / mhz / 1000, 0, logic, ffs, memory, *parts)

    ours = derive(point, standard_cells(design, GOAL, option), hardware.cycles(design, "leaf"))
    if metric.kind == "simulated":
        energy = leaf_energy(design, option)["energy_uj"]
        ours = derive(lambda point, uj: replace(point, mw=uj / point.ms), ours, energy)
    return derive(metric.of, ours)


def on_fpga(metric: Metric, design: str) -> Figure:
    return derive(
        lambda luts, mhz, cycles: metric.of(Point(luts, mhz, cycles / mhz / 1000)),
        hardware.synthesised(design)["luts"],
        hardware.routed(design)["mhz"],
        hardware.cycles(design, "leaf"),
    )


def goals() -> None:
    rows = [["design", "goal", "gate equivalents", "mm²", "Fmax, MHz", "the longest path"]]
    for design, option in VARIANTS:
        for goal in GOALS:
            cells = standard_cells(design, goal, option)
            path = f"{cells['critical_path']}".replace("design.engine.", "").replace("levels.", "")
            figures = f"{cells['gates']:,}", (cells["area_um2"] / 1e6).shown(digits)
            rows.append([_label(design, option), goal, *figures, f"{cells['fmax_mhz']}", path])
    library = standard_cells("leaf", GOAL, None)["library"].value
    publish(PAGE, "goals", f"Synthesised for the {library} library.", rows)


def area() -> None:
    rows = [["design", "part", "logic", "flip-flops", "memory", "all"]]
    for design, option in VARIANTS:
        parts = derive(_parts, standard_cells(design, GOAL, option))
        for part in *PARTS, "all":
            rows.append(
                [_label(design, option), part, *(f"{parts[part][i]:.3f}" for i in range(4))]
            )
    publish(PAGE, "area", "In mm², synthesised.", rows)


def energy() -> None:
    labels = [_label(*variant) for variant in VARIANTS]
    theirs = dict(zip(DESIGNS, THEIR_CHIP, strict=True))
    rows = [["for one leaf", *labels, "kind"]]
    for name, metric in METRICS.items():
        cells = (
            beside(on_chip(metric, design, option), metric.of(theirs[design]), digits)
            for design, option in VARIANTS
        )
        rows.append([f"{name}, {metric.unit}", *cells, metric.kind])
    for part, name in ENERGY_PARTS.items():
        cells = (leaf_energy(*variant)[part].shown(digits) for variant in VARIANTS)
        rows.append([f"energy in {name}, µJ", *cells, "simulated"])
    publish(PAGE, "energy", "At 180 nm. Brackets are from the paper, at 28 nm.", rows)


def netlist() -> None:
    rows = [["design", "cycles of the netlist", "cycles of the RTL, with no option"]]
    for design, option in VARIANTS:
        counts = leaf_energy(design, option)["cycles"], hardware.cycles(design, "leaf")
        rows.append([_label(design, option), *(f"{count:,}" for count in counts)])
    publish(PAGE, "netlist", "Simulated, for a leaf that is checked against the software's.", rows)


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
