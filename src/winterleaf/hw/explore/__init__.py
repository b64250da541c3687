"""Choosing a design: what each costs in LUTs and in cycles, and which is the smallest that will do.

>>> choice = choose(shipped(), Limits(verify="5 ms", image_size=256 << 10))    # with no tool
>>> print(choice.point.design.name, choice.meets, choice.entry)
>>> swept = sweep(grid(cores=[1, 2, 4], chains=[2], hashes=["sha256"], ws=[4]))
>>> Path("designs.html").write_text(as_html(swept.points))
"""

from .catalogue import serving, shipped
from .choice import Choice, choose, pareto_front
from .latency import Workload
from .limits import Limits
from .page import as_html
from .points import Point, as_csv
from .space import grid
from .sweeping import Sweep, sweep

__all__ = [
    "Choice",
    "Limits",
    "Point",
    "Sweep",
    "Workload",
    "as_csv",
    "as_html",
    "choose",
    "grid",
    "pareto_front",
    "serving",
    "shipped",
    "sweep",
]
