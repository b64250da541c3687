"""Maps RTL onto a library's cells."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from ...errors import FormatError, ToolError
from .. import yosys
from ..tools import Activity
from . import modules
from .library import Library
from .netlist import MACRO, SCOPE, Module


@dataclass(frozen=True)
class _Goal:
    adders: str  # for techmap, whose own are Brent and Kung's
    abc: str  # its script, or empty for Yosys's own


GOALS = {
    # No delay is worth a gate. A net from a flip-flop gets no buffer, whatever its load.
    "area": _Goal(
        adders="",
        abc="strash; &get -n; &synch2; &nf -R 10000; &st; &dch; &nf -R 10000; &put\n"
        "buffer; upsize; dnsize; stime -p\n",
    ),
    # The least delay, and then the least area that keeps it. No net drives more than ten pins.
    "speed": _Goal(
        adders="-map +/techmap.v -map +/choices/sklansky.v",
        abc="strash; dch; map -G 300; topo\nbuffer -p; upsize; dnsize; stime -p\n",
    ),
    # The script for area was chosen on the mote. This one was chosen on none of our designs.
    "untuned": _Goal(adders="", abc=""),
}

# The middle is `synth`'s fine stage, but a deep memory stays whole: on a chip it is a macro.
# Writing JSON sorts the cells, which would sway ABC, so that is done to a copy.
_SCRIPT = """\
synth -flatten -top {top} -run :fine
opt -fast -full
memory_map a:ram_style=block %n
opt -full
techmap {adders}
opt -fast
dfflibmap -liberty cells.lib
design -push-copy
write_json unmapped.json
design -pop
abc -liberty cells.lib -constr abc.constr{script}
opt_clean -purge
write_json mapped.json
splitnets
setattr -set submod "macros" t:$mem_v2
submod
select {top} %n
write_verilog -selected -noattr macros.v
select {top}
write_verilog -selected -noattr -norename -nohex -nodec -simple-lhs netlist.v
select -clear"""


@dataclass(frozen=True)
class Mapped:
    """A circuit in a library's cells: netlist.v, and macros.v for any deep memories."""

    circuit: yosys.Circuit
    library: Library
    goal: str
    folder: Path

    def _read(self, name: str) -> Module:
        return Module.read(self.folder / name, self.library.cells)[self.circuit.top]

    @cached_property
    def netlist(self) -> Module:
        netlist = self._read("mapped.json")
        used = {cell["type"] for cell in netlist.json["cells"].values()}
        if unknown := used - {*self.library.cells, MACRO, SCOPE}:
            raise ToolError(
                f"Yosys left the cell {min(unknown)}, whose area is not known ({self.folder})"
            )
        return netlist

    @cached_property
    def _hierarchy(self) -> tuple[dict[str, modules.Scope], set[modules.Scope]]:
        unmapped = self._read("unmapped.json")
        return modules.owners(unmapped, self.netlist), modules.memories(unmapped)

    def module_of(self, cell: str) -> str:
        """A cell's path of instances. Any other name, such as a port's, belongs to the top."""
        owners, _ = self._hierarchy
        return ".".join(owners.get(cell, ())) or "top"

    def is_in_memory(self, cell: str) -> bool:
        owners, memories = self._hierarchy
        return owners[cell] in memories


def map_to_cells(circuit: yosys.Circuit, library: Library, goal: str, activity: Activity) -> Mapped:
    if goal not in GOALS:
        raise FormatError(f"{goal!r} is not a goal; choose from {', '.join(GOALS)}")
    inputs = {
        "cells.lib": library.text,
        "abc.constr": f"set_driving_cell {library.driver}\nset_load 0.02\n",
        "map.abc": GOALS[goal].abc,
    }
    own = " -script map.abc" if GOALS[goal].abc else ""
    script = _SCRIPT.format(top=circuit.top, adders=GOALS[goal].adders, script=own)
    folder = yosys.map_circuit(circuit, "asic", script, inputs, activity)
    return Mapped(circuit, library, goal, folder)
