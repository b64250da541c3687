"""The columns that the papers on an Artix-7 share."""

from winterleaf.hw.results import reported

from .. import hardware
from ..marked import Figure
from ..report import duration, exact, versus

PAPERS = reported()
AREA_HEADS = ["LUTs", "flip-flops", "block RAMs", "slices", "MHz"]


def area_cells(design: str, rival: str = "") -> list[str]:
    """Beside the paper's design of the same name, or its `rival`."""
    paper, ours = PAPERS[rival or design], hardware.synthesised(design)
    return [
        *(versus(ours[key], paper[key], exact) for key in hardware.AREA),
        f"not packed ({paper['slices']:,})",
        versus(hardware.clock(design), paper["mhz"], exact, more_is_better=True),
    ]


def time_cell(design: str, ours: Figure, theirs: int, rival: str = "") -> str:
    """Each side's cycles at its own clock."""
    seconds = theirs / PAPERS[rival or design]["mhz"] / 1e6
    return versus(ours / hardware.clock(design) / 1e6, seconds, duration)
