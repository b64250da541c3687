"""A netlist as the truth tables, flip-flops and SRAMs that hardware/sim/gates.cpp simulates."""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from typing import Any

from ...errors import ToolError
from .netlist import FLIP_FLOP, LATCH, MACRO, SCOPE, Cell, Module, Net

_CONSTANTS: dict[Net, int] = {"0": 0, "1": 1, "x": 0, "z": 0}
_LATCH_TABLE = (0, 0, 0, 1, 1, 1, 0, 1)  # of D, the enable, and its own output

# What wlf_sram and wlf_stream_sram become: two ports on one clock, and a plain register to read.
_SRAM_PARAMETERS = {
    **dict.fromkeys(["RD_PORTS", "RD_CLK_ENABLE", "RD_CLK_POLARITY"], 1),
    **dict.fromkeys(["WR_PORTS", "WR_CLK_ENABLE", "WR_CLK_POLARITY"], 1),
    **dict.fromkeys(["OFFSET", "RD_TRANSPARENCY_MASK"], 0),
}
_SRAM_BUSES = ("RD_ADDR", "RD_DATA", "WR_ADDR", "WR_DATA", "WR_EN")

_Table = tuple[int, ...]  # the first input is the lowest bit of a row's number


@dataclass
class _Clock:
    flip_flops: list[tuple[Net, Net]] = field(default_factory=list)  # Q and D
    srams: list[dict[str, list[Net]]] = field(default_factory=list)


def _truth_tables(module: Module, gate: Cell) -> list[_Table]:
    rows = range(2 ** len(gate.inputs))
    columns = [sum((row >> pin & 1) << row for row in rows) for pin in range(len(gate.inputs))]
    return [tuple(value >> row & 1 for row in rows) for value in module.compute(gate, columns)]


class Primitives:
    """`words` is what the simulator reads, and `numbers` gives its number for each net."""

    def __init__(self, netlist: Module) -> None:
        self._tables: dict[str, list[_Table]] = {}  # by the type of cell
        self._gates: dict[Net, tuple[_Table, list[Net]]] = {}  # by the net that each drives
        self._clocks: dict[Net, _Clock] = defaultdict(_Clock)
        self._resets: list[tuple[Net, Net, Net]] = []  # Q, clear and preset
        self._sources = list(netlist.inputs)  # the nets that no gate drives
        for cell in netlist.cells:
            self._add(netlist, cell, netlist.json["cells"][cell.name])
        gates = self._in_order()
        self.numbers = _CONSTANTS | {net: i for i, net in enumerate([*self._sources, *gates], 2)}
        self.words = array("I", self._write(netlist, gates))

    def _add(self, module: Module, cell: Cell, json: dict[str, Any]) -> None:
        if module.is_gate(cell):
            if cell.type not in self._tables:
                self._tables[cell.type] = _truth_tables(module, cell)
            for net, table in zip(cell.outputs, self._tables[cell.type], strict=True):
                if net not in _CONSTANTS:
                    self._gates[net] = table, cell.inputs
        elif cell.type in module.library:
            self._add_parts(cell, module.library[cell.type])
        elif cell.type == LATCH:
            self._gates[cell.outputs[0]] = _LATCH_TABLE, cell.inputs + cell.outputs
        elif cell.type == FLIP_FLOP:
            (clock, d, clear, preset), (q,) = cell.inputs, cell.outputs
            self._sources.append(q)
            self._clocks[clock].flip_flops.append((q, d))
            if (clear, preset) != ("0", "0"):
                self._resets.append((q, clear, preset))
        elif cell.type == MACRO and _is_sram(json):
            self._sources += cell.outputs
            self._clocks[json["connections"]["RD_CLK"][0]].srams.append(json["connections"])
        elif cell.type != SCOPE:
            raise ToolError(f"the netlist's {cell.name}, a {cell.type}, cannot be simulated")

    def _add_parts(self, cell: Cell, model: Module) -> None:
        """Adds what a flip-flop or a latch of the library is made of."""
        pins = zip(model.inputs + model.outputs, cell.inputs + cell.outputs, strict=True)
        outer = {pin: net for pin, net in pins if net != "z"} | {net: net for net in _CONSTANTS}

        def renamed(nets: list[Net]) -> list[Net]:
            return [outer.get(net, f"{cell.name} {net}") for net in nets]

        for part in model.cells:
            inner = Cell(cell.name, part.type, renamed(part.inputs), renamed(part.outputs))
            self._add(model, inner, model.json["cells"][part.name])

    def _in_order(self) -> list[Net]:
        """The nets that gates drive, each after those that it depends on."""
        graph = {
            output: [net for net in inputs if net in self._gates and net != output]
            for output, (_, inputs) in self._gates.items()
        }
        try:
            return list(TopologicalSorter(graph).static_order())
        except CycleError:
            raise ToolError("the netlist has a loop that passes through no flip-flop") from None

    def _numbered(self, nets: Sequence[Net]) -> list[int]:
        return [self.numbers.get(net, 0) for net in nets]  # a net with no driver is low

    def _list(self, nets: Sequence[Net]) -> list[int]:
        return [len(nets), *self._numbered(nets)]

    def _write(self, netlist: Module, gates: list[Net]) -> Iterator[int]:
        yield 2 + len(self._sources) + len(gates)
        yield from self._list(netlist.inputs) + self._list(netlist.outputs)
        rows: list[int] = []
        starts = {}
        for table in sorted({table for table, _ in self._gates.values()}, key=len, reverse=True):
            starts[table] = len(rows)  # the longest come first, so each is aligned to its size
            rows += table
        yield from [len(rows), *rows, len(gates)]
        for table, inputs in (self._gates[net] for net in gates):
            yield from [starts[table], *self._list(inputs)]
        yield len(self._clocks)
        for net, clock in self._clocks.items():
            yield from [*self._numbered([net]), len(clock.flip_flops)]
            yield from self._numbered([net for pins in clock.flip_flops for net in pins])
            yield len(clock.srams)
            for sram in clock.srams:
                yield from (word for bus in _SRAM_BUSES for word in self._list(sram[bus]))
                yield from self._numbered(sram["RD_EN"])
        yield len(self._resets)
        yield from self._numbered([net for pins in self._resets for net in pins])


def _is_sram(macro: dict[str, Any]) -> bool:
    pins, parameters = macro["connections"], macro["parameters"]
    return (
        all(int(parameters[name], 2) == value for name, value in _SRAM_PARAMETERS.items())
        and pins["RD_CLK"] == pins["WR_CLK"]
        and pins["RD_ARST"] == pins["RD_SRST"] == ["0"]
    )
