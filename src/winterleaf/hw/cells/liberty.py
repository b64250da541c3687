"""Liberty's groups, attributes and lookup tables. Yosys reads a cell's function and area, but
neither its capacitances nor its energies."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, field

from ...errors import FormatError

_COMMENT = re.compile(r'("[^"]*")|/\*.*?\*/|//[^\n]*', re.DOTALL)
_STATEMENT = re.compile(
    r"""(?P<name>\w+) \s* (?: : \s* (?P<value> "[^"]*" | [^;\n}]* )
                            | \( (?P<arguments> (?: "[^"]*" | [^")] )* ) \) \s* (?P<opens> \{ )? )
        | \}""",
    re.VERBOSE,
)


@dataclass(frozen=True)
class Group:
    """Such as `cell (NAND2X1) { ... }`. Its attributes are text, without their quotes."""

    kind: str
    name: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Group"] = field(default_factory=list)

    def groups(self, *kinds: str) -> Iterator["Group"]:
        return (child for child in self.children if child.kind in kinds)

    def numbers(self, attribute: str) -> list[float]:
        try:
            return [float(word) for word in self.attributes[attribute].replace(",", " ").split()]
        except (KeyError, ValueError):
            raise FormatError(f"{self.kind} ({self.name}) has no number for {attribute}") from None

    def number(self, attribute: str, default: float = 0) -> float:
        return self.numbers(attribute)[0] if self.attributes.get(attribute) else default


def parse(text: str) -> Group:
    """The library in a text that Yosys has accepted."""
    text = _COMMENT.sub(lambda found: found[1] or " ", text).replace("\\\n", " ")
    root = Group("file", "")
    open_groups = [root]
    for found in _STATEMENT.finditer(text):
        value = (found["value"] or found["arguments"] or "").replace('"', "").strip()
        if found["opens"]:
            open_groups[-1].children.append(group := Group(found["name"], value))
            open_groups.append(group)
        elif found["name"]:
            open_groups[-1].attributes[found["name"]] = value
        elif len(open_groups) > 1:
            open_groups.pop()
    return root.children[0]


@dataclass(frozen=True)
class Table:
    """A function of an input's slew and an output's load. It is linear between its entries and
    below them, as in a timer. Above them it keeps its last value, since only a net that layout
    would buffer gets there."""

    axes: list[tuple[bool, list[float]]]  # whether each is the load, and its points
    values: list[float]

    @classmethod
    def of(cls, table: Group, templates: dict[str, Group]) -> "Table":
        template, axes, size = templates.get(table.name, table), [], 1
        for n in (1, 2, 3):
            if variable := template.attributes.get(f"variable_{n}"):
                index = f"index_{n}"
                points = (table if index in table.attributes else template).numbers(index)
                axes.append(("capacitance" in variable, points))
                size *= len(points)
        if len(values := table.numbers("values")) != size:
            raise FormatError(f"{table.kind} ({table.name}) does not fit its template")
        return cls(axes, values)

    def __call__(self, slew: float, load: float) -> float:
        corners = [(0, 1.0)]  # the entries around the point, with their weights
        for is_load, points in self.axes:
            if len(points) > 1:
                x = min(load if is_load else slew, points[-1])
                i = bisect(points, x, 1, len(points) - 1)
                share = (x - points[i - 1]) / (points[i] - points[i - 1])
                corners = [
                    (place * len(points) + j, weight * part)
                    for place, weight in corners
                    for j, part in ((i - 1, 1 - share), (i, share))
                ]
        return sum(self.values[place] * weight for place, weight in corners)
