"""The energy of a netlist's cells, from the transitions of its nets.

A cell pays for charging its own inputs, and for the internal energy that the library gives for each
of its pins. Clocks are ideal, as in the timer, so their slew is zero. Wires, the clock tree and
macros are not counted.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from .mapping import Mapped
from .netlist import Cell, Net
from .power import LibraryPower, Pin

# Flip-flops' clock pins; latches and the logic on clocks; flip-flops' other pins; all other cells.
PARTS = ("clock_pins_uj", "clock_gates_uj", "flip_flops_uj", "logic_uj", "leakage_uj")
ACTIVITY = 0.1  # with no simulation, how often each net but a clock is taken to change in a cycle

Transitions = Mapping[Net, float]


def significant(value: float) -> float:
    return float(f"{value:.4g}")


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

    def _microjoules(
        self, transitions: Transitions, seconds: float
    ) -> Iterator[tuple[Cell, str, float]]:
        for cell in self._cells:
            yield cell, "leakage_uj", 1e6 * seconds * self._power[cell.type].leakage_watts
            for net, joules in self._joules(cell, transitions):
                yield cell, self._part(cell, net), 1e6 * joules

    def of(self, transitions: Counter[Net], cycles: int, mhz: float) -> dict[str, Any]:
        """The figures for a run of so many cycles. Only power and leakage depend on the clock."""
        parts = dict.fromkeys(PARTS, 0.0)
        modules: dict[str, dict[str, float]] = defaultdict(lambda: dict.fromkeys(PARTS, 0.0))
        for cell, part, energy in self._microjoules(transitions, cycles / mhz / 1e6):
            parts[part] += energy
            modules[self._mapped.module_of(cell.name)][part] += energy

        def rounded(figures: dict[str, float]) -> dict[str, float]:
            return {name: significant(value) for name, value in figures.items()}

        total = sum(parts.values())
        totals = rounded({"energy_uj": total, "power_mw": 1000 * total * mhz / cycles} | parts)
        return totals | {"modules": {name: rounded(modules[name]) for name in sorted(modules)}}

    def modelled_milliwatts(self, mhz: float) -> float:
        """With every clock gate open, and ACTIVITY transitions a cycle on every other net."""
        transitions: dict[Net, float] = defaultdict(lambda: ACTIVITY, {"0": 0, "1": 0})
        transitions |= dict.fromkeys(self._clocks, 2)
        cycle = sum(energy for *_, energy in self._microjoules(transitions, 1 / mhz / 1e6))
        return significant(1000 * cycle * mhz)
