"""The smallest design that meets the limits, and what its user should know about it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ...errors import FormatError
from ..designs import OPERATIONS
from .limits import Limits
from .points import Point
from .space import HASHES, entry, params_of


def _size(point: Point) -> tuple[int, int, int]:
    """Orders designs by area. Interpolated areas can tie, so hash cores and chains count too."""
    return point.luts, point.design.cores, point.design.chains


def pareto_front(points: Iterable[Point], operation: str, gain: float = 0) -> list[Point]:
    """From the smallest up, each design that is faster than all smaller ones, by more than the
    share `gain`. Only those that need no software for the operation count."""
    able = [point for point in points if point.is_whole(operation)]
    front: list[Point] = []
    for point in sorted(able, key=_size):
        if not front or point.cycles[operation] < (1 - gain) * front[-1].cycles[operation]:
            front.append(point)
    return front


def _shares(point: Point, limits: Limits) -> dict[str, float]:
    """The share of each limit that a design uses up."""
    shares = {name: point.cycles[name] / most for name, most in limits.cycles.items()}
    return shares | ({"luts": point.luts / limits.luts} if limits.luts else {})


@dataclass(frozen=True)
class Choice:
    point: Point
    limits: Limits
    notes: tuple[str, ...]

    @property
    def misses(self) -> dict[str, float]:
        """By what share it is over each limit that it misses: "luts", or an operation."""
        shares = _shares(self.point, self.limits)
        return {name: share - 1 for name, share in shares.items() if share > 1}

    @property
    def meets(self) -> bool:
        return not self.misses

    @property
    def entry(self) -> str:
        """The design's TOML table, for the file that WINTERLEAF_DESIGNS names."""
        return entry(self.point.design)

    @property
    def verdict(self) -> str:
        name = self.point.design.name
        if self.meets:
            return f"{name} is the smallest design that meets the limits."
        over = [
            f"{by:.1%} over in {what.replace('luts', 'LUTs')}" for what, by in self.misses.items()
        ]
        return f"No design meets the limits. The nearest is {name}: {' and '.join(over)}."

    def figures(self) -> list[tuple[str, str, str, str]]:
        """For people: each figure's name, value, kind and limit."""
        point, limits = self.point, self.limits
        area = f"{point.luts:,} LUTs, {point.ffs:,} flip-flops, {point.brams:g} BRAM"
        rows = [("area", area, point.kind("luts"), f"limit {limits.luts:,}" if limits.luts else "")]
        for name in filter(point.is_whole, OPERATIONS):
            cycles, most = point.cycles[name], limits.cycles.get(name)
            limit = f"limit {most:,}, {limits.time(most)}" if most else ""
            rows.append(
                (name, f"{cycles:,} cycles, {limits.time(cycles)}", point.kind(name), limit)
            )
        return rows

    def fields(self) -> dict[str, Any]:
        verdict = {"meets": self.meets, "misses": self.misses}
        return self.point.fields() | verdict | {"notes": list(self.notes), "entry": self.entry}


def _notes(point: Point, limits: Limits, points: list[Point]) -> Iterator[str]:
    design, params = point.design, params_of(point.design)
    yield _clock(point, limits, points)
    yield f"Area is for xc7, and cycles are for {params}."
    if limits.cycles.keys() - {"keygen"}:
        yield "Sign and verify are for a typical 32-byte message, not for the slowest."
    if point.stale:
        yield "Some of its figures are stale: their sources have changed since they were taken."
    if not params.standard:
        yield f"No standard has w = {design.w}, so other tools will not take its signatures."
    if design.hash == "shake" and any(other.design.hash == "sha256" for other in points):
        yield "It needs keys on SHAKE. For SHA-256 keys, give --hash sha256."
    if point.interpolated:
        error = point.area_error
        check = "unchecked" if error is None else f"off by up to {error:.1%} where it was checked"
        yield f"Its area is interpolated, by a fit that is {check}."
        if error is not None and point.luts <= (limits.luts or 0) < point.luts * (1 + error):
            yield "That could take it over the limit. `winterleaf hw synth` settles it."
    if only := design.only_operation:
        yield f"It does only {only}."
    elif list(limits.cycles) == ["verify"] and design.hash in HASHES:
        shape = f"--cores {design.cores} --chains {design.chains} --hash {design.hash}"
        shape += f" --w {design.w}" * (design.w != 16)
        yield f"It would be smaller if it only verified. To measure that: --ops verify {shape}"


def _clock(point: Point, limits: Limits, points: list[Point]) -> str:
    """A note on the assumed clock, with the design's own Fmax, or else a `core-*` design's."""
    assumed = f"The clock of {limits.mhz:g} MHz is assumed."
    for other in (point, *(other for other in points if other.design.has("tree"))):
        if other.ecp5_mhz:
            return f"{assumed} On an ECP5, {other.design.name} routes at {other.ecp5_mhz:g} MHz."
    return assumed


def _compromises(points: list[Point], limits: Limits) -> Iterator[str]:
    """What giving up one kind of limit would buy, when nothing meets both."""

    def slowness(point: Point) -> float:
        return max(point.cycles[name] / most for name, most in limits.cycles.items())

    if not (limits.luts and limits.cycles):
        return
    if fast := [point for point in points if slowness(point) <= 1]:
        point = min(fast, key=_size)
        area = f"{point.luts:,} LUTs, {point.kind('luts')}"
        yield f"The smallest that is fast enough is {point.design.name}: {area}."
    if small := [point for point in points if point.luts <= limits.luts]:
        point = min(small, key=slowness)
        times = ", ".join(f"{name} in {limits.time(point.cycles[name])}" for name in limits.cycles)
        yield f"The fastest that is small enough is {point.design.name}: {times}."


def choose(points: Iterable[Point], limits: Limits) -> Choice:
    """Among designs that do the limited operations with no software, the one with the fewest LUTs
    that meets every limit. If none does, the one whose worst miss is least, as a share."""
    points, wanted = list(points), list(limits.cycles)
    able = [
        point
        for point in points
        if any(map(point.is_whole, OPERATIONS)) and all(map(point.is_whole, wanted))
    ]
    if not able:
        raise FormatError(f"none of these designs does {' and '.join(wanted) or 'an operation'}")

    def rank(point: Point) -> tuple[float, ...]:
        return max([1, *_shares(point, limits).values()]), *_size(point)

    best = min(able, key=rank)
    compromises = _compromises(able, limits) if rank(best)[0] > 1 else ()
    return Choice(best, limits, (*compromises, *_notes(best, limits, points)))
