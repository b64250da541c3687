"""A design with its figures, and what kind of figure each is."""

import csv
import io
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ...params import Params
from ..designs import OPERATIONS, Design
from ..messages import mean_signing_steps
from ..operations import sample_set
from . import gates, interpolation, work
from .latency import Latency, Workload, latency, multi_latency
from .measuring import AREA
from .space import HASHES, NAMED, family, params_of

Figures = Mapping[str, Any]

_MARKS = {"interpolated": "~", "modelled": "†", "without the software's time": "*"}


@dataclass(frozen=True)
class Point:
    """A design with its cycles, which are for h = 10, and its area, which is for xc7."""

    design: Design
    cycles: Mapping[str, int]
    luts: int
    ffs: int
    brams: float
    modelled: tuple[str, ...] = ()  # the operations whose cycles are scaled from small trees
    utilisation: Mapping[str, float] = field(default_factory=dict)
    interpolated: bool = False  # its area
    area_error: float | None = None  # relative, at a design that was left out of the fit
    ecp5_mhz: float | None = None  # if it was placed and routed
    stale: bool = False  # some figure was taken before the RTL, the driver or the method changed
    others: Mapping[str, Figures] = field(default_factory=dict)  # the other schemes' two fields
    schemes: tuple[str, ...] = ("xmss",)  # its cycles are the most that any of these takes

    def serving(self, schemes: Iterable[str]) -> "Point":
        """The point for a user of these schemes, all of which the design has."""
        own = {"cycles": self.cycles, "modelled": self.modelled}
        each = {scheme: self.others.get(scheme, own) for scheme in schemes}
        names = [name for name in self.cycles if all(name in x["cycles"] for x in each.values())]
        slowest = {name: max(each.values(), key=lambda x: x["cycles"][name]) for name in names}
        return replace(
            self,
            cycles={name: figures["cycles"][name] for name, figures in slowest.items()},
            modelled=tuple(name for name in names if name in slowest[name]["modelled"]),
            others=each,
            schemes=tuple(each),
        )

    @property
    def sets(self) -> list[Params]:
        """Those that its cycles are for."""
        return [sample_set(self.design, scheme) for scheme in self.schemes]

    @property
    def named(self) -> bool:
        return self.design.name in NAMED

    @property
    def gates(self) -> int | None:
        """Modelled, for a `core-*` design."""
        return gates.gates(self.design, self.luts, self.ffs)

    def latency(self, operation: str, workload: Workload) -> Latency:
        if not self.design.is_multi:
            return latency(self.design, operation, self.cycles[operation], workload)

        def of(params: Params) -> Latency:
            cycles = self.others.get(params.family, {"cycles": self.cycles})["cycles"]
            return multi_latency(self.design, params, operation, cycles[operation], workload)

        each = [of(params) for params in self.sets]
        return Latency(max(x.mean for x in each), max(x.worst for x in each))

    def under(self, workload: Workload) -> "Point":
        """For a table: with the mean latencies in place of the commands' cycles."""
        names = [name for name in ("sign", "verify") if self.is_whole(name)]
        means = {name: self.latency(name, workload).mean for name in names}
        return replace(self, cycles={**self.cycles, **means}, modelled=(*self.modelled, *names))

    def is_whole(self, operation: str) -> bool:
        """Whether the design runs it with no software, so that its cycles are all that it takes."""
        design = self.design
        has_leaves = design.has("leaf") or design.does("keygen")
        return operation in self.cycles and (
            has_leaves if operation == "leaf" else design.does(operation)
        )

    def kind(self, figure: str) -> str:
        """How a figure was obtained. `figure` is an area, or an operation for its cycles."""
        if figure == "gates":
            return "modelled"
        if figure in AREA:
            return "interpolated" if self.interpolated else "synthesised"
        kind = "modelled" if figure in self.modelled else "simulated"
        return kind if self.is_whole(figure) else f"{kind}, without the software's time"

    def _marks(self, figure: str) -> str:
        marks = "".join(mark for words, mark in _MARKS.items() if words in self.kind(figure))
        return marks + "‡" * self.stale

    def cells(self, operations: Iterable[str]) -> list[str]:
        """Its name, LUTs and cycles for a table, marked ~ if interpolated, † if modelled, and * if
        they leave out the software's time. Of a stale design, each has ‡ too."""
        figures = {"luts": self.luts} | {name: self.cycles.get(name) for name in operations}
        return [self.design.name] + [
            f"{value:,}{self._marks(name)}" if value else "" for name, value in figures.items()
        ]

    def fields(self, workload: Workload | None = None) -> dict[str, Any]:
        """One row of the CSV or the JSON, with None for what it does not have."""
        design = self.design
        row: dict[str, Any] = {"design": design.name, "params": " ".join(map(str, self.sets))}
        row |= {name: getattr(design, name) for name in ("hash", "w", "cores", "chains")}
        row |= {name: getattr(self, name) for name in AREA}
        row |= {"area_kind": self.kind("luts"), "area_error": self.area_error}
        row |= {"gates": self.gates, "ecp5_mhz": self.ecp5_mhz}
        for name in ("leaf", *OPERATIONS):
            row[f"{name}_cycles"] = self.cycles.get(name)
            row[f"{name}_kind"] = self.kind(name) if name in self.cycles else None
        for name in ("sign", "verify"):
            whole = self.latency(name, workload or Workload()) if self.is_whole(name) else None
            row |= {f"{name}_mean": whole and whole.mean, f"{name}_worst": whole and whole.worst}
        row |= {f"{name}_utilisation": self.utilisation.get(name) for name in OPERATIONS}
        return row | {"stale": self.stale}


def mean_cycles(design: Design, figures: Figures) -> dict[str, int]:
    """A swept design's cycles, scaled from the work of its few messages to the exact mean."""
    params = params_of(design)
    return dict(figures["cycles"]) | {
        name: round(work.rounds(params, name, mean_signing_steps(params)) / design.cores / share)
        for name, share in figures["utilisation"].items()
        if name != "keygen"
    }


def assemble(simulated: Mapping[Design, Figures], areas: Mapping[Design, Figures]) -> list[Point]:
    """Joins `measuring`'s figures. A design without an area gets one from the rest of its family,
    and is left out if too few of them have one."""
    anchors: dict[Design, dict[Design, Figures]] = {}
    for design, figures in areas.items():
        anchors.setdefault(family(design), {})[design] = figures
    errors = {
        key: interpolation.error({design: area["luts"] for design, area in known.items()})
        for key, known in anchors.items()
    }

    def area_of(design: Design) -> dict[str, Any]:
        if design in areas:
            return {name: areas[design][name] for name in AREA}
        known = anchors[family(design)]
        luts, ffs, brams = (
            interpolation.interpolate({d: area[name] for d, area in known.items()}, design)
            for name in AREA
        )
        estimate = {"luts": round(luts), "ffs": round(ffs), "brams": round(2 * brams) / 2}
        return estimate | {"interpolated": True, "area_error": errors[family(design)]}

    def point(design: Design, figures: Figures) -> Point:
        behind = [areas[design]] if design in areas else anchors[family(design)].values()
        stale = any(each.get("stale") for each in (figures, *behind))
        fields = {**figures, **area_of(design), "stale": stale}
        fields["cycles"] = mean_cycles(design, figures)
        return Point(design, modelled=("keygen",) * design.does("keygen"), **fields)

    return [
        point(design, figures)
        for design, figures in simulated.items()
        if design in areas or interpolation.reaches(anchors.get(family(design), {}), design)
    ]


def families(points: Iterable[Point], operation: str) -> dict[str, list[Point]]:
    """The swept designs that do an operation, under a heading for each family."""

    def order(point: Point) -> tuple[int, str, int]:
        return -len(point.design.operations), point.design.hash, point.design.w

    found: dict[str, list[Point]] = {}
    for point in sorted((p for p in points if operation in p.utilisation), key=order):
        design = point.design
        heading = HASHES[design.hash] + f", w = {design.w}" * (design.w != 16)
        if design.operations != OPERATIONS:
            heading += f", only {' and '.join(design.operations)}"
        found.setdefault(heading, []).append(point)
    return found


def as_csv(points: Iterable[Point], workload: Workload | None = None) -> str:
    rows, text = [point.fields(workload) for point in points], io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]) if rows else [], lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()
