"""Thoma and Güneysu's Table 1, and the products of cycles and area."""

from winterleaf.hw.designs import OPERATIONS

from .. import gates, hardware, mote
from ..marked import Figure
from ..report import exact, publish, versus
from .fpga import AREA_HEADS, PAPERS, area_cells, time_cell

# The paper's nearest design, for those of ours that it lacks.
_RIVALS = {"core-verify-tiny": "core-verify", "core-shake-6x4": "core-shake-3x2"}


def like_for_like(design: str, operation: str, name: str = "") -> Figure:
    """Our cycles for the work that the paper times."""
    if design == "mote":  # a WOTS+ public key, software included
        return mote.mote_cycles("mote")["keygen"]
    if operation == "sign":  # theirs takes one time for every message
        return hardware.constant_time_sign(design, name or hardware.set_of(design))
    return hardware.cycles(design, operation, name)


def thoma() -> None:
    rows = [["design", *AREA_HEADS, "wide multiplexers", "our gates"]]
    for design in hardware.CORES:
        rival = _RIVALS.get(design, design)
        muxes = versus(hardware.synthesised(design)["muxes"], PAPERS[rival]["muxes"], exact)
        in_cells = f"{gates.cell_counts(design)['gates']:,}"
        rows.append([f"`{design}`", *area_cells(design, rival), muxes, in_cells])
    caption = "Table 1, synthesised: Yosys and an ECP5's clock, against Vivado and an Artix-7's."
    publish("results.md", "thoma-area", caption, rows)

    rows = [
        ["design", *OPERATIONS, *(f"time to {name}" for name in ("make a key", *OPERATIONS[1:]))]
    ]
    for design, name, like in hardware.CORE_RUNS:
        cycles, times = [], []
        for operation in OPERATIONS:
            theirs = PAPERS[_RIVALS.get(like, like)].get(operation)
            ours = like_for_like(design, operation, name) if theirs else Figure()
            cycles.append(versus(ours, theirs) if theirs else "")
            times.append(time_cell(design, ours, theirs, _RIVALS.get(design, "")) if theirs else "")
        rows.append([f"`{design}`" + ", SHAKE" * (like != design), *cycles, *times])
    caption = "Table 1, in simulated cycles and in time. The paper gives times, not cycles."
    publish("results.md", "thoma", caption, rows)


def products() -> None:
    rows = [["design", "operation", "cycles × LUTs", "cycles × flip-flops"]]
    for design, paper in PAPERS.items():
        for operation in "leaf", *OPERATIONS:
            if operation not in paper or "luts" not in paper:
                continue
            cycles, area = like_for_like(design, operation), hardware.synthesised(design)
            gains = (
                Figure(paper[operation] * paper[key]) / (cycles * area[key])
                for key in ("luts", "ffs")
            )
            cells = (
                gain.shown(lambda x: f"**{x:.2f}**" if x < 1 else f"{x:.2f}") for gain in gains
            )
            rows.append([f"`{design}`", "WOTS+ key" if design == "mote" else operation, *cells])
    publish("results.md", "products", "The paper's product divided by ours: above 1, we win.", rows)
