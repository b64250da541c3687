"""Area from Yosys, and Fmax from nextpnr."""

import json
from pathlib import Path
from typing import Any

from ..errors import FormatError
from .designs import SOURCES, Design, write_tree
from .tools import Activity, Tool, cached, quietly

_TIMING_TOP = "rtl/synth/wlf_timing_top.sv"
ECP5_PART = "LFE5U-85F, speed grade 8"
_PLACE_AND_ROUTE = [
    *["--85k", "--package", "CABGA381", "--speed", "8", "--lpf-allow-unconstrained"],
    *["--freq", "180", "--timing-allow-fail", "--seed", "1"],
    *["--placer-heap-timingweight", "40", "--placer-heap-critexp", "4"],
    *["--json", "netlist.json", "--report", "timing.json", "--detailed-timing-report"],
]

# What each cell counts as. A LUT that serves as RAM or as a shift register is still a LUT.
_CELLS: dict[str, dict[str, dict[str, float]]] = {
    "xc7": {
        "luts": {"LUT": 1, "INV": 1, "SRL": 1, "RAM32M": 4, "RAM64M": 4, "RAM32X1S": 1}
        | {"RAM64X1S": 1, "RAM32X1D": 2, "RAM64X1D": 2},
        "ffs": {"FD": 1},
        "brams": {"RAMB36": 1, "RAMB18": 0.5},
    },
    "ecp5": {
        "luts": {"LUT4": 1, "CCU2C": 2, "TRELLIS_DPR16X4": 6},
        "ffs": {"TRELLIS_FF": 1},
        "brams": {"DP16KD": 1, "PDPW16KD": 1},
    },
}
_SCRIPTS = {
    "xc7": "synth_xilinx -family xc7 -flatten -noiopad -noclkbuf",
    "ecp5": "synth_ecp5 -nowidelut -json netlist.json",
}


def _yosys(design: Design, target: str, top: str, activity: Activity) -> Path:
    yosys, texts = Tool.find("yosys", activity), design.rtl()
    if top == "wlf_timing_top":
        texts[_TIMING_TOP] = (SOURCES / _TIMING_TOP).read_text()
    script = (
        f"read_slang -DSYNTHESIS --top {top} {' '.join(texts)}\n"
        f"{_SCRIPTS[target]} -top {top}\n"
        "tee -q -o cells.json stat -json\n"
    )

    def make(folder: Path) -> None:
        write_tree(folder, texts | {"script.ys": script})
        with activity(f"Synthesising {design.name} for {target}"):
            yosys.run(["-s", "script.ys"], folder, "yosys.log")

    return cached(f"{design.name}-{target}", [yosys.identity, script, *texts.values()], make)


def _area(netlist: Path, target: str) -> dict[str, Any]:
    cells = json.loads((netlist / "cells.json").read_text())["design"]["num_cells_by_type"]
    return {
        figure: sum(
            count * weight
            for cell, count in cells.items()
            for prefix, weight in weights.items()
            if cell.startswith(prefix)
        )
        for figure, weights in _CELLS[target].items()
    }


def _fmax(design: Design, netlist: Path, activity: Activity) -> float:
    nextpnr = Tool.find("nextpnr-ecp5", activity)

    def make(folder: Path) -> None:
        (folder / "netlist.json").write_bytes((netlist / "netlist.json").read_bytes())
        with activity(f"Placing and routing {design.name}"):
            nextpnr.run(_PLACE_AND_ROUTE, folder, "nextpnr.log")

    routed = cached(
        f"{design.name}-routed", [nextpnr.identity, netlist.name, *_PLACE_AND_ROUTE], make
    )
    clocks = json.loads((routed / "timing.json").read_text())["fmax"].values()
    return round(float(min(clock["achieved"] for clock in clocks)), 1)


def synthesise(
    design: str | Design, target: str = "xc7", *, activity: Activity = quietly
) -> dict[str, Any]:
    """The fields that `winterleaf hw synth --json` prints, for the design with its APB adapter.
    On `ecp5` it also has registers on its ports, which count among the flip-flops."""
    design = Design.named(design)
    if target not in _SCRIPTS:
        raise FormatError(f"{target!r} is not a target; choose from {', '.join(_SCRIPTS)}")
    routes = target == "ecp5"
    netlist = _yosys(design, target, "wlf_timing_top" if routes else "winterleaf_apb", activity)
    figures = {"design": design.name, "target": target, "kind": "synthesised"} | _area(
        netlist, target
    )
    if routes:
        figures |= {"fmax_mhz": _fmax(design, netlist, activity), "part": ECP5_PART}
    return figures
