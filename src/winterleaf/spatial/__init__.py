"""Key generation on a tile array. This is a model: the hashes are real, and the cycles are not.

>>> mapping = map_keygen("auto", "XMSS-SHA2_10_256", "vck190")
>>> mapping.save("placement")
>>> print(mapping.run().cycles)
"""

from .array import Array, Costs
from .calibration import fit
from .errors import Deadlock, MappingError
from .mapper import Mapping, Run, map_keygen
from .partition import Plan

__all__ = [
    "Array",
    "Costs",
    "Deadlock",
    "Mapping",
    "MappingError",
    "Plan",
    "Run",
    "fit",
    "map_keygen",
]
