"""Area from Yosys, and Fmax from nextpnr."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import FormatError, ToolError
from . import asic
from .designs import Design, read_sources, write_tree
from .soc.machine import ROM_BYTES, name_of, slot, system_rtl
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
        | {"RAM64X1S": 1, "RAM32X1D": 2, "RAM64X1D": 2, "RAM128X1D": 4},
        "ffs": {"FD": 1},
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
_FREE_CELLS = ("CARRY4", "MUXF", "PFUMX", "L6MUX21", "$scopeinfo")  # they lie beside the LUTs
_SCRIPTS = {
    "xc7": "synth_xilinx -family xc7 -flatten -noiopad -noclkbuf",
    "ecp5": "synth_ecp5 -nowidelut -json netlist.json",
}
TARGETS = (*_SCRIPTS, "asic")


@dataclass(frozen=True)
class Circuit:
    """What is synthesised: RTL and the files that it reads, its top, and the top's parameters."""

    name: str
    texts: dict[str, str]
    top: str
    parameters: tuple[str, ...] = ()


def _accelerator(design: Design, routes: bool) -> Circuit:
    if not routes:
        return Circuit(design.name, design.rtl(), "winterleaf_apb")
    return Circuit(design.name, design.rtl() | read_sources(_TIMING_TOP), "wlf_timing_top")


def _system(design: Design | None) -> Circuit:
    """The ROM holds noise, so that none of it is optimised away. The flash is small enough to
    leave an ECP5 some block RAMs."""
    noise = hashlib.shake_128().digest(ROM_BYTES).hex("\n", 4)
    parameters = f"Accelerated={design is not None:d}", "FlashSize=65536", 'RomFile="rom.hex"'
    texts = system_rtl(design) | {"rom.hex": noise}
    return Circuit(f"soc-{name_of(design)}", texts, "winterleaf_soc", parameters)


def _yosys(circuit: Circuit, target: str, activity: Activity) -> Path:
    yosys = Tool.find("yosys", activity)
    options = [f"-G {parameter}".replace('"', '\\"') for parameter in circuit.parameters]
    options += [path for path in circuit.texts if path.endswith("v")]
    if target == "asic":
        mapping, inputs = asic.script(circuit.top), asic.inputs()
    else:
        mapping, inputs = f"{_SCRIPTS[target]} -top {circuit.top}", {}
    script = (
        f"read_slang -DSYNTHESIS --top {circuit.top} -F options.f\n"
        f"{mapping}\n"
        "tee -q -o cells.json stat -json\n"
    )
    texts = circuit.texts | inputs | {"script.ys": script, "options.f": "\n".join(options)}

    def make(folder: Path) -> None:
        write_tree(folder, texts)
        with activity(f"Synthesising {circuit.name} for {target}"):
            yosys.run(["-s", "script.ys"], folder, "yosys.log")

    return cached(f"{circuit.name}-{target}", [yosys.identity, *texts.values()], make)


def _area(netlist: Path, target: str) -> dict[str, Any]:
    cells = json.loads((netlist / "cells.json").read_text())["design"]["num_cells_by_type"]
    area: dict[str, Any] = dict.fromkeys(_CELLS[target], 0)
    for cell, count in cells.items():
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


def _fmax(name: str, netlist: Path, activity: Activity) -> float:
    nextpnr = Tool.find("nextpnr-ecp5", activity)

    def make(folder: Path) -> None:
        (folder / "netlist.json").write_bytes((netlist / "netlist.json").read_bytes())
        with activity(f"Placing and routing {name}"):
            nextpnr.run(_PLACE_AND_ROUTE, folder, "nextpnr.log")

    routed = cached(f"{name}-routed", [nextpnr.identity, netlist.name, *_PLACE_AND_ROUTE], make)
    clocks = json.loads((routed / "timing.json").read_text())["fmax"].values()
    return round(float(min(clock["achieved"] for clock in clocks)), 1)


def measure(circuit: Circuit, target: str, activity: Activity = quietly) -> dict[str, Any]:
    netlist = _yosys(circuit, target, activity)
    area = asic.area(netlist) if target == "asic" else _area(netlist, target)
    figures = {"target": target, "kind": "synthesised"} | area
    if target == "ecp5":
        figures |= {"fmax_mhz": _fmax(circuit.name, netlist, activity), "part": ECP5_PART}
    return figures


def synthesise(
    design: str | Design, target: str = "xc7", *, soc: bool = False, activity: Activity = quietly
) -> dict[str, Any]:
    """The fields that `winterleaf hw synth --json` prints, for the design with its APB adapter, or
    for the whole system. On `ecp5` a design alone also has registers on its ports, which count
    among the flip-flops."""
    if target not in TARGETS:
        raise FormatError(f"{target!r} is not a target; choose from {', '.join(TARGETS)}")
    if soc and target == "asic":
        raise FormatError(
            "the cell library has no memories, so `asic` takes a design without --soc"
        )
    if soc:
        return {"design": name_of(slot(design))} | measure(_system(slot(design)), target, activity)
    design = Design.named(design)
    return {"design": design.name} | measure(
        _accelerator(design, target == "ecp5"), target, activity
    )
