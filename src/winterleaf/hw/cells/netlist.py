"""A module as Yosys writes it in JSON, and the evaluation of its logic."""

import json
import operator
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

Net = int | str  # a number, or a constant: "0", "1", "x" or "z"

# Yosys's own cells: a deep memory, the trace of a flattened instance, and the two kinds of store
# that a library's cells are modelled with.
MACRO, SCOPE = "$mem_v2", "$scopeinfo"
FLIP_FLOP, LATCH = "$_DFFSR_PPP_", "$_DLATCH_P_"

# Each bit of a value is one test, so a gate evaluates them all at once.
_GATES: dict[str, Callable[..., int]] = {
    "$_NOT_": operator.invert,
    "$_AND_": operator.and_,
    "$_OR_": operator.or_,
    "$_ANDNOT_": lambda a, b: a & ~b,
    "$_ORNOT_": lambda a, b: a | ~b,
    "$_XOR_": operator.xor,
    "$_XNOR_": lambda a, b: ~(a ^ b),
    "$_MUX_": lambda a, b, s: a & ~s | b & s,
}


@dataclass(frozen=True, eq=False)
class Cell:
    name: str
    type: str
    inputs: list[Net]
    outputs: list[Net]


@dataclass(frozen=True)
class Module:
    """Cells are Yosys's own, or instances of the modules in `library`."""

    json: dict[str, Any]
    library: Mapping[str, "Module"] = field(default_factory=dict)

    @classmethod
    def read(cls, path: Path, library: Mapping[str, "Module"]) -> dict[str, "Module"]:
        modules = json.loads(path.read_bytes())["modules"]
        return {name: cls(module, library) for name, module in modules.items()}

    def pins(self, direction: str) -> list[str]:
        return [pin for pin, port in self.json["ports"].items() if port["direction"] == direction]

    def _nets(self, direction: str) -> list[Net]:
        return [net for pin in self.pins(direction) for net in self.json["ports"][pin]["bits"]]

    @cached_property
    def inputs(self) -> list[Net]:
        return self._nets("input")

    @cached_property
    def outputs(self) -> list[Net]:
        return self._nets("output")

    @cached_property
    def area(self) -> float:
        """The area that the library gives for this cell."""
        return float(self.json["attributes"].get("area", 0))

    def _cell(self, name: str, cell: dict[str, Any]) -> Cell:
        def nets(direction: str) -> list[Net]:
            if cell["type"] in self.library:
                pins = self.library[cell["type"]].pins(direction)
            else:
                pins = sorted(p for p, way in cell["port_directions"].items() if way == direction)
            return [net for pin in pins for net in cell["connections"].get(pin) or ["z"]]

        return Cell(name, cell["type"], nets("input"), nets("output"))

    @cached_property
    def cells(self) -> list[Cell]:
        return [self._cell(name, cell) for name, cell in self.json["cells"].items()]

    def is_gate(self, cell: Cell) -> bool:
        return cell.type in _GATES or (
            cell.type in self.library and self.library[cell.type].is_logic
        )

    @cached_property
    def is_logic(self) -> bool:
        return all(map(self.is_gate, self.cells))

    @cached_property
    def is_latch(self) -> bool:
        return {cell.type for cell in self.stores} == {LATCH}

    @cached_property
    def stores(self) -> list[Cell]:
        """The cells that are not gates: flip-flops, latches and memories."""
        return [cell for cell in self.cells if not self.is_gate(cell)]

    @cached_property
    def gates(self) -> list[Cell]:
        """The gates, each after those that drive it."""
        gates = list(filter(self.is_gate, self.cells))
        drivers = {net: gate for gate in gates for net in gate.outputs if isinstance(net, int)}
        graph = {gate: [drivers[net] for net in gate.inputs if net in drivers] for gate in gates}
        return list(TopologicalSorter(graph).static_order())

    def compute(self, gate: Cell, operands: list[int]) -> list[int]:
        """The values of a gate's outputs."""
        if gate.type in _GATES:
            return [_GATES[gate.type](*operands)]
        return self.library[gate.type](*operands)

    def evaluate(self, sources: Mapping[Net, int]) -> dict[Net, int]:
        """The value of every net, from those of the inputs and the stores. True is -1."""
        values = {**sources, "0": 0, "1": -1}
        for gate in self.gates:
            operands = [values.get(net, 0) for net in gate.inputs]
            values.update(zip(gate.outputs, self.compute(gate, operands), strict=True))
        return values

    def __call__(self, *inputs: int) -> list[int]:
        values = self.evaluate(dict(zip(self.inputs, inputs, strict=True)))
        return [values.get(net, 0) for net in self.outputs]
