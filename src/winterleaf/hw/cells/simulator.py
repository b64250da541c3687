"""Runs a netlist in hardware/sim/gates.cpp, which counts the transitions of its nets."""

from collections import Counter
from collections.abc import Iterator
from ctypes import POINTER, c_char_p, c_uint64, create_string_buffer

from ...shipped import read_sources
from .. import simulation
from ..tools import Activity, quietly
from .mapping import Mapped
from .netlist import Module, Net
from .primitives import Primitives

_FUNCTIONS: simulation.Signatures = {
    "apply": (None, c_char_p, c_char_p),
    "transitions": (POINTER(c_uint64),),
}

# Verilator sees only the netlist's ports, so one quick build serves every design.
_STAND_IN = """\
module {top} ({ports});
  import "DPI-C" function chandle wlf_gates_newest();
  import "DPI-C" function void wlf_gates_apply(
    input chandle netlist, input bit [{top_input}:0] inputs, output bit [{top_output}:0] outputs
  );
  chandle netlist = wlf_gates_newest();
  bit [{top_output}:0] outputs;
  always_comb wlf_gates_apply(netlist, {{{inputs}}}, outputs);
  assign {{{outputs}}} = outputs;
endmodule
"""


def _ports(netlist: Module, direction: str) -> Iterator[tuple[str, int]]:
    return ((pin, len(netlist.json["ports"][pin]["bits"])) for pin in netlist.pins(direction))


def _stand_in(top: str, netlist: Module) -> str:
    ports = (
        f"{direction} logic [{width - 1}:0] {pin}"
        for direction in ("input", "output")
        for pin, width in _ports(netlist, direction)
    )
    return _STAND_IN.format(
        top=top,
        ports=", ".join(ports),
        inputs=", ".join(reversed(netlist.pins("input"))),
        outputs=", ".join(reversed(netlist.pins("output"))),
        top_input=len(netlist.inputs) - 1,
        top_output=len(netlist.outputs) - 1,
    )


class Simulator:
    """Cells have no delay, and flip-flops start from random values. `apply` drives it. So does the
    Verilator harness of `harness`, if that is the next thing to be started from `library`."""

    def __init__(self, mapped: Mapped, *harness: str, activity: Activity = quietly) -> None:
        self._netlist, top = mapped.netlist, mapped.circuit.top
        texts = {"stand_in.sv": _stand_in(top, self._netlist)}
        texts |= read_sources("hardware/sim/gates.cpp", *harness)
        self.library = simulation.verilate("netlist", top, texts, [], activity)
        with activity(f"Loading the netlist of {mapped.circuit.name}"):
            primitives = Primitives(self._netlist)
        self._numbers = primitives.numbers
        self._inputs = dict.fromkeys(self._netlist.pins("input"), 0)
        words = primitives.words.tobytes()
        self._model = simulation.Model(self.library, "wlf_gates", _FUNCTIONS, words)

    def apply(self, **inputs: int) -> dict[str, int]:
        """Changes those input ports, and returns the output ports once they have settled."""
        self._inputs |= inputs
        bits = 0
        for pin, width in reversed([*_ports(self._netlist, "input")]):
            bits = bits << width | self._inputs[pin]
        settled = create_string_buffer(len(self._netlist.outputs) // 8 + 4)
        self._model.call(
            "apply", bits.to_bytes(len(self._netlist.inputs) // 8 + 4, "little"), settled
        )
        bits, outputs = int.from_bytes(settled.raw, "little"), {}
        for pin, width in _ports(self._netlist, "output"):
            bits, outputs[pin] = divmod(bits, 1 << width)
        return outputs

    def transitions(self) -> Counter[Net]:
        """How often each net has risen or fallen since the start."""
        counts = self._model.call("transitions")
        return Counter({net: counts[number] for net, number in self._numbers.items()})

    def close(self) -> None:
        self._model.close()
