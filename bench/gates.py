"""A named design's size in standard cells, where a bit in LUT RAM costs as much as any other."""

from winterleaf.hw import Design, asic
from winterleaf.hw.yosys import Circuit

from . import sources
from .record import recorded


@recorded(lambda design: sources.rtl(Design.built_in()[design]) + sources.cell_mapping())
def cell_counts(design: str) -> dict[str, int]:
    """For the goal "area": `gates`, `ffs`, `latches` and `area_um2`, and `macro_bits` apart."""
    return asic.count(Circuit.of(Design.built_in()[design]))
