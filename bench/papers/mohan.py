"""Mohan et al.'s Tables I to IV."""

from collections.abc import Callable, Sequence

from .. import asic, hardware
from ..marked import MISSING, Figure
from ..report import exact, publish, versus
from .fpga import AREA_HEADS, PAPERS, area_cells, time_cell

# Table III's mW at Fmax and at 90 MHz, and Table IV's µJ.
_POWER = {"leaf": "96; 96; 317", "leaf-pipelined": "240; 156; 456"}

_PARTS: dict[str, Callable[[asic.Point], float]] = {
    "area of logic, outside memories": lambda point: point.logic,
    "area of flip-flops, outside memories": lambda point: point.ffs,
    "area of memory: our flip-flops, their SRAM": lambda point: point.memory,
    "area of the hash core and keyed hashes": lambda point: point.hashing,
    "area of the chains, outside memories": lambda point: point.wots,
    "area of the L-tree, outside memories": lambda point: point.ltree,
}

_NO_COUNTERPART = {  # plain, then pipelined
    "MHz at 0.99; 0.90; 0.81 V": ("823; 659; 507", "1,011; 806; 634"),
    "mW at those voltages": ("67; 45.9; 28", "157; 103.5; 66.4"),
    "ms for a leaf at those voltages": ("0.36; 0.45; 0.58", "0.30; 0.37; 0.48"),
    "thousands of cells: logic; flip-flops": ("41.1; 9.5", "70.3; 19.5"),
}


def _ratio(
    name: str, metric: asic.Metric, ours: Sequence[Figure], theirs: Sequence[asic.Point]
) -> str:
    """Pipelined over plain. A part that a stale figure knows by another name has no area there."""
    gain = ours[1] / ours[0] if ours[0].value else Figure()
    their_gain = metric.of(theirs[1]) / metric.of(theirs[0])
    return versus(gain, their_gain, "{:.2f}".format, more_is_better=name == "Fmax")


def _ratios(name: str, metric: asic.Metric) -> list[str]:
    chips = ([asic.on_chip(metric, d, option) for d in asic.DESIGNS] for option in asic.OPTIONS)
    cells = [_ratio(name, metric, ours, asic.THEIR_CHIP) for ours in chips]
    if name not in asic.ON_FPGA:
        return [*cells, ""]
    fpga = [asic.on_fpga(metric, design) for design in asic.DESIGNS]
    return [*cells, _ratio(name, metric, fpga, asic.THEIR_FPGA)]


def mohan() -> None:
    rows = [["design", *AREA_HEADS, "cycles", "time", "mW at Fmax; at 90 MHz; µJ"]]
    for design in asic.DESIGNS:
        ours, theirs = hardware.cycles(design, "leaf"), PAPERS[design]["leaf"]
        speed = versus(ours, theirs, exact), time_cell(design, ours, theirs)
        rows.append([f"`{design}`", *area_cells(design), *speed, f"{MISSING} ({_POWER[design]})"])
    caption = (
        "Table III. Cycles are simulated, and the rest is synthesised: Yosys and an ECP5's clock, "
        "against Vivado and an Artix-7's. The open FPGA tools give no power."
    )
    publish("results.md", "mohan", caption, rows)

    metrics = asic.METRICS | {k: asic.Metric("mm²", "synthesised", of) for k, of in _PARTS.items()}
    rows = [["pipelined over plain", "ASIC", "ASIC with `clock-gate`", "FPGA", "kind"]]
    rows += [[name, *_ratios(name, metric), metric.kind] for name, metric in metrics.items()]
    caption = "Tables I, II and IV, as ratios. On the FPGA, area is LUTs on both sides."
    publish("results.md", "mohan-ratios", caption, rows)

    rows = [["their chip", "plain", "pipelined"], *([k, *v] for k, v in _NO_COUNTERPART.items())]
    caption = "Reported only: our library is of another process, and has one corner."
    publish("results.md", "mohan-chip", caption, rows)
