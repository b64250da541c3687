"""A circuit in an FPGA: its cells from Yosys, and on an ECP5 its routing from nextpnr."""

import json
import shutil
from pathlib import Path
from typing import Any

from ..errors import ToolError
from .designs import write_tree
from .tools import Activity, Tool, cached
from .yosys import Circuit, map_circuit

# What each cell counts as. A LUT that serves as RAM or as a shift register is still a LUT.
_CELLS: dict[str, dict[str, dict[str, float]]] = {
    "xc7": {
        "luts": {"LUT": 1, "INV": 1, "SRL": 1, "RAM32M": 4, "RAM64M": 4, "RAM32X1S": 1}
        | {"RAM64X1S": 1, "RAM32X1D": 2, "RAM64X1D": 2, "RAM128X1D": 4},
        "ffs": {"FD": 1, "LD": 1},
        "brams": {"RAMB36": 1, "RAMB18": 0.5},
        "multipliers": {"DSP48": 1},
    },
    "ecp5": {
        "luts": {"LUT4": 1, "CCU2C": 2, "TRELLIS_DPR16X4": 6},
        "ffs": {"TRELLIS_FF": 1},
        "brams": {"DP16KD": 1, "PDPW16KD": 1},
        "multipliers": {"MULT18X18": 1},
    },
}
_FREE_CELLS = ("CARRY4", "MUXF", "PFUMX", "L6MUX21", "EHXPLLL", "$scopeinfo")  # none takes a LUT
_SCRIPTS = {
    "xc7": "synth_xilinx -family xc7 -flatten -noiopad -noclkbuf",
    "ecp5": "synth_ecp5 -nowidelut -json netlist.json",
}
FAMILIES = tuple(_SCRIPTS)
PLACING = ["--seed", "1", "--placer-heap-timingweight", "40", "--placer-heap-critexp", "4"]


def map_to(circuit: Circuit, target: str, activity: Activity) -> Path:
    return map_circuit(circuit, target, f"{_SCRIPTS[target]} -top {circuit.top}", {}, activity)


def cell_counts(netlist: Path) -> dict[str, int]:
    return dict(json.loads((netlist / "cells.json").read_text())["design"]["num_cells_by_type"])


def area(netlist: Path, target: str) -> dict[str, Any]:
    area: dict[str, Any] = dict.fromkeys(_CELLS[target], 0)
    for cell, count in cell_counts(netlist).items():
        weights = [
            (figure, weight)
            for figure, prefixes in _CELLS[target].items()
            for prefix, weight in prefixes.items()
            if cell.startswith(prefix)
        ]
        if not weights and not cell.startswith(_FREE_CELLS):
            raise ToolError(f"Yosys used the cell {cell}, whose area is not known (see {netlist})")
        for figure, weight in weights:
            area[figure] += count * weight
    return area


def route(
    name: str, netlist: Path, options: list[str], inputs: dict[str, str], activity: Activity
) -> Path:
    """The folder in which nextpnr has run on the netlist, and on the files of `inputs`."""
    nextpnr = Tool.find("nextpnr-ecp5", activity)
    options = [*options, "--json", "netlist.json", "--report", "timing.json"]
    options += ["--detailed-timing-report"]

    def make(folder: Path) -> None:
        write_tree(folder, inputs)
        shutil.copy(netlist / "netlist.json", folder)
        with activity(f"Placing and routing {name}"):
            nextpnr.run(options, folder, "nextpnr.log")

    key = [nextpnr.identity, netlist.name, *options, *inputs.values()]
    return cached(f"{name}-routed", key, make)


def slowest_clock(routed: Path) -> tuple[float, float]:
    """The slowest clock's Fmax and its constraint, in MHz."""
    clocks = json.loads((routed / "timing.json").read_text())["fmax"].values()
    clock = min(clocks, key=lambda clock: clock["achieved"])
    return round(float(clock["achieved"]), 1), round(float(clock["constraint"]), 1)
