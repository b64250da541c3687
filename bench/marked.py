"""A figure that carries its marks through arithmetic and into a table's cell."""

import operator
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

MODELLED, STALE, MISSING = "†", "‡", "not measured"


@dataclass(frozen=True)
class Figure:
    """A number, or JSON that holds numbers. It is no float, so it cannot lose a mark unnoticed."""

    value: Any = None  # None if it has never been measured
    stale: bool = False
    modelled: bool = False

    @property
    def known(self) -> bool:
        return self.value is not None

    @property
    def marks(self) -> str:
        return MODELLED * self.modelled + STALE * self.stale

    def shown(self, style: Callable[[Any], str]) -> str:
        return style(self.value) + self.marks if self.known else MISSING

    def __format__(self, spec: str) -> str:
        return self.shown(lambda value: format(value, spec))

    def __getitem__(self, key: str | int) -> "Figure":
        """A field that an older measurement lacks is not measured."""
        return derive(lambda held: held[key] if isinstance(key, int) else held.get(key), self)

    def __add__(self, other: "Figure | float") -> "Figure":
        return derive(operator.add, self, other)

    def __sub__(self, other: "Figure | float") -> "Figure":
        return derive(operator.sub, self, other)

    def __mul__(self, other: "Figure | float") -> "Figure":
        return derive(operator.mul, self, other)

    def __truediv__(self, other: "Figure | float") -> "Figure":
        return derive(operator.truediv, self, other)


def derive(function: Callable[..., Any], *inputs: Figure | float) -> Figure:
    """The function of the inputs' values, with all their marks."""
    figures = [each if isinstance(each, Figure) else Figure(each) for each in inputs]
    if not all(each.known for each in figures):
        return Figure()
    return Figure(
        function(*(each.value for each in figures)),
        stale=any(each.stale for each in figures),
        modelled=any(each.modelled for each in figures),
    )


def modelled(figure: Figure) -> Figure:
    return replace(figure, modelled=True)


def simulated_or_modelled(whole: Figure, model: Figure) -> Figure:
    """A whole simulation is better than its model, unless only the model is up to date."""
    outdated = whole.stale and model.known and not model.stale
    return modelled(model) if outdated or not whole.known else whole
