"""A netlist in Verilator, behind the same harness and driver as its RTL."""

from pathlib import Path

from ...shipped import read_sources
from .. import simulation, yosys
from ..designs import Design
from ..engine import HardwareEngine
from ..tools import Activity, quietly
from .library import READ_MODELS
from .mapping import Mapped

# Each cell becomes the function that the library gives it. Constants fold and equal gates merge,
# or each flip-flop would have a reset net of its own, which Verilator takes for one more clock.
_EXPAND = f"""\
{READ_MODELS}
read_verilog netlist.v macros.v
hierarchy -check -top winterleaf_apb
proc
flatten -noscopeinfo
rename -hide
opt_expr -keepdc
opt_merge
opt_dff -nodffe -nosdff -keepdc
opt_clean -purge
write_verilog -noattr gates.v
"""
_OPTIONS = [  # the C++ is so long that optimising it would take more time than it saves
    *["-Wno-fatal", "-Wno-lint", "-Wno-style", "-fno-dfg"],
    *["--output-split", "100000", "--output-split-cfuncs", "500"],
    *["-MAKEFLAGS", "OPT_FAST=-O0"],
]


class NetlistEngine(HardwareEngine):
    """Its cells have no delay, and its flip-flops start from random values."""

    def __init__(self, design: Design, mapped: Mapped, activity: Activity = quietly) -> None:
        super().__init__(design, activity=activity)
        self.name, self._folder = f"the netlist of {design.name}", mapped.folder

    def _build(self) -> Path:
        name = f"{self.design.name}-netlist"
        texts = {n: (self._folder / n).read_text() for n in ("cells.lib", "netlist.v", "macros.v")}
        texts["script.ys"] = _EXPAND
        expanded = yosys.run(name, texts, f"Modelling the cells of {name}", self._activity)
        texts = {"gates.v": (expanded / "gates.v").read_text()} | read_sources(*simulation.HARNESS)
        return simulation.verilate(name, "winterleaf_apb", texts, _OPTIONS, self._activity)
