"""The columns that the papers on an Artix-7 share."""

from winterleaf.hw.results import reported

from .. import hardware
from ..marked import Figure
from ..report import NOT_ROUTED, duration, exact, versus

PAPERS = reported()
AREA_HEADS = ["LUTs", "flip-flops", "block RAMs", "slices", "MHz"]


def area_cells(design: str) -> list[str]:
    paper, ours = PAPERS[design], hardware.synthesised(design)
    cells = [versus(ours[key], paper[key], exact) for key in hardware.AREA]
    cells.append(f"not packed ({paper['slices']:,})")
    if design not in hardware.ROUTED:
        return [*cells, f"{NOT_ROUTED} ({paper['mhz']})"]
    mhz = hardware.routed(design)["mhz"]
    return [*cells, versus(mhz, paper["mhz"], exact, more_is_better=True)]


def time_cell(design: str, ours: Figure, theirs: int) -> str:
    """Each side's cycles at its own clock."""
    seconds = theirs / PAPERS[design]["mhz"] / 1e6
    if design not in hardware.ROUTED:
        return f"{NOT_ROUTED} ({duration(seconds)})"
    return versus(ours / hardware.routed(design)["mhz"] / 1e6, seconds, duration)
