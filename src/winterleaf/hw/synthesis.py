"""Synthesis of a design or of the system, for an FPGA or for standard cells."""

import hashlib
from typing import Any, Unpack

from ..errors import FormatError
from ..shipped import read_sources
from . import asic, fpga
from .designs import Design
from .soc.machine import ROM_BYTES, name_of, slot, system_rtl
from .tools import Activity, quietly
from .yosys import Circuit as Circuit

_TIMING_TOP = "hardware/rtl/synth/wlf_timing_top.sv"
ECP5_PART = "LFE5U-85F, speed grade 8"
_PLACE_AND_ROUTE = [
    *["--85k", "--package", "CABGA381", "--speed", "8", "--lpf-allow-unconstrained"],
    *["--freq", "180", "--timing-allow-fail", *fpga.PLACING],
]

TARGETS = (*fpga.FAMILIES, "asic")


def _accelerator(design: Design, routes: bool) -> Circuit:
    if not routes:
        return Circuit.of(design)
    return Circuit(design.name, design.rtl() | read_sources(_TIMING_TOP), "wlf_timing_top")


def _system(design: Design | None) -> Circuit:
    """The ROM holds noise, so that none of it is optimised away. The flash is small enough to
    leave an ECP5 some block RAMs."""
    noise = hashlib.shake_128().digest(ROM_BYTES).hex("\n", 4)
    parameters = f"Accelerated={design is not None:d}", "FlashSize=65536", 'RomFile="rom.hex"'
    texts = system_rtl(design) | {"rom.hex": noise}
    return Circuit(f"soc-{name_of(design)}", texts, "winterleaf_soc", parameters)


def measure(
    circuit: Circuit, target: str, activity: Activity = quietly, **options: Unpack[asic.Options]
) -> dict[str, Any]:
    if target == "asic":
        return asic.measure(circuit, activity=activity, **options)
    netlist = fpga.map_to(circuit, target, activity)
    figures = {"target": target, "kind": "synthesised"} | fpga.area(netlist, target)
    if target == "ecp5":
        routed = fpga.route(circuit.name, netlist, _PLACE_AND_ROUTE, {}, activity)
        figures |= {"fmax_mhz": fpga.slowest_clock(routed)[0], "part": ECP5_PART}
    return figures


def synthesise(
    design: str | Design,
    target: str = "xc7",
    *,
    soc: bool = False,
    activity: Activity = quietly,
    **options: Unpack[asic.Options],
) -> dict[str, Any]:
    """The fields that `winterleaf hw synth --json` prints, for the design with its APB adapter, or
    for the whole system. On `ecp5` a design alone also has registers on its ports, which count
    among the flip-flops. The options are those of `asic.measure`."""
    if target not in TARGETS:
        raise FormatError(f"{target!r} is not a target; choose from {', '.join(TARGETS)}")
    if options and target != "asic":
        raise FormatError(f"--{next(iter(options))} is for the target asic, not {target}")
    if soc and target == "asic":
        raise FormatError(
            "the cell library has no memories, so `asic` takes a design without --soc"
        )
    if soc:
        return {"design": name_of(slot(design))} | measure(_system(slot(design)), target, activity)
    circuit = _accelerator(Design.named(design), target == "ecp5")
    return {"design": circuit.name} | measure(circuit, target, activity, **options)
