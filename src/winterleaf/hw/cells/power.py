"""What a library says of each cell's power: capacitances, slews, internal energies and leakage."""

import re
from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from ...errors import FormatError
from .liberty import Group, Table, parse

_PREFIXES = {"": 1, "m": 1e-3, "u": 1e-6, "n": 1e-9, "p": 1e-12, "f": 1e-15}


@dataclass(frozen=True)
class Mean:
    """A weighted sum of tables: the mean of rise and fall, and of the states that `when` names."""

    terms: list[tuple[float, Table]]

    def __call__(self, slew: float, load: float) -> float:
        return sum(weight * table(slew, load) for weight, table in self.terms)


@dataclass(frozen=True)
class Pin:
    """Loads and slews are in the library's units. Tables are by the input that causes the pin's
    transition, which for an input is itself."""

    capacitance: float
    slews: dict[str, Mean]
    joules: dict[str, Mean]  # inside the cell, for one transition


@dataclass(frozen=True)
class CellPower:
    pins: dict[str, Pin]
    leakage_watts: float


class LibraryPower:
    def __init__(self, text: str) -> None:
        self._library = library = parse(text)
        templates = library.groups("lu_table_template", "power_lut_template")
        self._templates = {template.name: template for template in templates}
        self._groups = {cell.name: cell for cell in library.groups("cell")}
        self._cells: dict[str, CellPower] = {}
        self._joule = (
            self._unit("capacitive_load_unit", "1pf") * self._unit("voltage_unit", "1V") ** 2
        )
        # Charging and discharging a load takes C V^2, so each transition counts for half.
        self.joules_per_load = self._joule * library.numbers("nom_voltage")[0] ** 2 / 2

    def __getitem__(self, cell: str) -> CellPower:
        if cell not in self._cells:
            group = self._groups[cell]
            pins = {pin.name: self._pin(pin) for pin in group.groups("pin")}
            self._cells[cell] = CellPower(pins, self._leakage(group))
        return self._cells[cell]

    def _unit(self, attribute: str, default: str) -> float:
        text = self._library.attributes.get(attribute, default)
        if not (found := re.fullmatch(r"(\d+\.?\d*)[\s,]*([munpf]?)[fvw]", text.lower())):
            raise FormatError(f"the library's {attribute}, {text}, is not a known unit")
        return float(found[1]) * _PREFIXES[found[2]]

    def _leakage(self, cell: Group) -> float:
        states = [state.number("value") for state in cell.groups("leakage_power")]
        default = fmean(states or [self._library.number("default_cell_leakage_power")])
        return cell.number("cell_leakage_power", default) * self._unit("leakage_power_unit", "1nW")

    def _pin(self, pin: Group) -> Pin:
        return Pin(
            pin.number("capacitance", self._library.number("default_input_pin_cap")),
            slews=self._means(pin, "timing", ["rise_transition", "fall_transition"], 1),
            joules=self._means(
                pin, "internal_power", ["rise_power", "fall_power", "power"], self._joule
            ),
        )

    def _means(self, pin: Group, kind: str, table_kinds: list[str], unit: float) -> dict[str, Mean]:
        """Each supply has tables of its own, and those add up."""
        tables: dict[str, dict[str, list[Table]]] = defaultdict(lambda: defaultdict(list))
        for group in pin.groups(kind):
            supply = group.attributes.get("related_pg_pin", "")
            for cause in group.attributes.get("related_pin", pin.name).split():
                for table in group.groups(*table_kinds):
                    tables[cause][supply].append(Table.of(table, self._templates))
        return {
            cause: Mean([(unit / len(each), t) for each in supplies.values() for t in each])
            for cause, supplies in tables.items()
        }
