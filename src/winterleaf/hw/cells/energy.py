"""The energy of a netlist's cells, from the transitions of its nets.

A cell pays for charging its own inputs, and for the internal energy that the library gives for each
of its pins. Clocks are ideal, as in the timer, so their slew is zero. Wires, the clock tree and
macros are not counted.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from .mapping import Mapped
from .netlist import Cell, Net
from .power import LibraryPower, Pin

PARTS = {
    "clock_pins_uj": "clock pins",  # of flip-flops
    "clock_gates_uj": "clock gates",  # latches, and the logic that a clock passes through
    "flip_flops_uj": "flip-flops' data",
    "logic_uj": "logic",
    "leakage_uj": "leakage",
}
ACTIVITY = 0.1  # with no simulation, how often each net but a clock is taken to change in a cycle

Transitions = Mapping[Net, float]


def _rounded(figures: dict[str, float]) -> dict[str, float]:
    return {name: float(f"{value:.4g}") for name, value in figures.items()}


class Energy:
    def __init__(self, mapped: Mapped) -> None:
        self._mapped, self._models, netlist = mapped, mapped.library.cells, mapped.netlist
        self._power = LibraryPower(mapped.library.text)
        self._cells = [c for c in [*netlist.stores, *netlist.gates] if c.type in self._models]

        self._clocks: set[Net] = set(netlist.json["ports"]["clk_i"]["bits"])
        for gate in netlist.gates:
            if not self._clocks.isdisjoint(gate.inputs):
                self._clocks.update(gate.outputs)

        self._loads: dict[Net, float] = defaultdict(float)
        for cell in self._cells:
            for _, pin, net in self._pins(cell, "input"):
                self._loads[net] += pin.capacitance

        self._slews: dict[Net, float] = defaultdict(float)  # the slowest, as in the timer
        for cell in self._cells:
            inputs = {name: self._slews[net] for name, _, net in self._pins(cell, "input")}
            for _, pin, net in self._pins(cell, "output"):
                if net not in self._clocks:
                    slews = (at(inputs.get(c, 0), self._loads[net]) for c, at in pin.slews.items())
                    self._slews[net] = max(slews, default=0)

    def _pins(self, cell: Cell, direction: str) -> Iterator[tuple[str, Pin, Net]]:
        pins, nets = (
            self._power[cell.type].pins,
            cell.inputs if direction == "input" else cell.outputs,
        )
        for name, net in zip(self._models[cell.type].pins(direction), nets, strict=True):
            yield name, pins[name], net

    def _joules(self, cell: Cell, transitions: Transitions) -> Iterator[tuple[Net, float]]:
        """The energy at each of the cell's pins. An output's transitions are shared among the
        inputs that can cause them, in proportion to those inputs' own."""
        inputs = {name: net for name, _, net in self._pins(cell, "input")}
        for _, pin, net in self._pins(cell, "input"):
            if count := transitions[net]:
                inside = sum(at(self._slews[net], 0) for at in pin.joules.values())
                yield net, count * (pin.capacitance * self._power.joules_per_load + inside)
        for _, pin, net in self._pins(cell, "output"):
            if count := transitions[net]:
                causes = [(inputs.get(cause, net), at) for cause, at in pin.joules.items()]
                total = sum(transitions[cause] for cause, _ in causes)
                for cause, at in causes:
                    share = transitions[cause] / total if total else 1 / len(causes)
                    yield net, count * share * at(self._slews[cause], self._loads[net])

    def _part(self, cell: Cell, net: Net) -> str:
        model = self._models[cell.type]
        if model.is_logic:
            return "logic_uj" if self._clocks.isdisjoint(cell.outputs) else "clock_gates_uj"
        if model.is_latch:
            return "clock_gates_uj"
        return "clock_pins_uj" if net in self._clocks else "flip_flops_uj"

    def of(self, transitions: Transitions, cycles: int, mhz: float) -> dict[str, Any]:
        """The figures for a run of so many cycles. Only power and leakage depend on the clock."""
        microseconds = cycles / mhz
        modules: dict[str, dict[str, float]] = defaultdict(lambda: dict.fromkeys(PARTS, 0.0))
        for cell in self._cells:
            own = modules[self._mapped.module_of(cell.name)]
            own["leakage_uj"] += self._power[cell.type].leakage_watts * microseconds
            for net, joules in self._joules(cell, transitions):
                own[self._part(cell, net)] += 1e6 * joules
        parts = {part: sum(own[part] for own in modules.values()) for part in PARTS}
        total = sum(parts.values())
        totals = _rounded({"energy_uj": total, "power_mw": 1000 * total / microseconds} | parts)
        return totals | {"modules": {name: _rounded(modules[name]) for name in sorted(modules)}}

    def of_modelled_cycle(self, mhz: float) -> dict[str, Any]:
        """With every clock running, and ACTIVITY transitions on every other net."""
        transitions: dict[Net, float] = defaultdict(lambda: ACTIVITY, {"0": 0, "1": 0})
        transitions |= dict.fromkeys(self._clocks, 2)
        return self.of(transitions, 1, mhz)
