"""The smallest design that meets the limits, and what its user should know about it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from ...errors import FormatError
from ...params import Params
from ..designs import OPERATIONS
from .latency import SAMPLE_BYTES
from .limits import Limits
from .points import Point
from .space import HASHES, HEIGHT, entry, params_of

_UNITS = {"luts": "LUTs", "gates": "gates"}


def _size(point: Point, unit: str = "luts") -> tuple[int, int, int]:
    """Orders designs by area. Interpolated areas can tie, so hash cores and chains count too."""
    return getattr(point, unit), point.design.cores, point.design.chains


def pareto_front(points: Iterable[Point], operation: str, gain: float = 0) -> list[Point]:
    """From the smallest up, each design that is faster than all smaller ones, by more than the
    share `gain`. Only those that need no software for the operation count."""
    able = [point for point in points if point.is_whole(operation)]
    front: list[Point] = []
    for point in sorted(able, key=_size):
        if not front or point.cycles[operation] < (1 - gain) * front[-1].cycles[operation]:
            front.append(point)
    return front


def _unit(limits: Limits) -> str:
    """What "smallest" is counted in."""
    return next(iter(limits.area), "luts")


def _allowed(point: Point, limits: Limits) -> dict[str, int]:
    return limits.cycles_at(limits.clock_of(point.ecp5_mhz))


def _limited(point: Point, operation: str, limits: Limits) -> int:
    latency = point.latency(operation, limits.workload)
    return latency.worst if limits.worst_case else latency.mean


def _slowness(point: Point, limits: Limits) -> dict[str, float]:
    allowed = _allowed(point, limits).items()
    return {name: _limited(point, name, limits) / max(most, 1) for name, most in allowed}


def _bulk(point: Point, limits: Limits) -> dict[str, float]:
    return {unit: getattr(point, unit) / most for unit, most in limits.area.items()}


def _shares(point: Point, limits: Limits) -> dict[str, float]:
    """The share of each limit that a design uses up."""
    return _slowness(point, limits) | _bulk(point, limits)


@dataclass(frozen=True)
class Choice:
    point: Point
    limits: Limits
    notes: tuple[str, ...]
    compromises: tuple[str, ...] = ()  # if it misses: what giving up one kind of limit would buy

    @property
    def misses(self) -> dict[str, float]:
        """By what share it is over each limit that it misses: "luts", "gates" or an operation."""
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
        allowed = {
            what: f" ({most:,} cycles)" for what, most in _allowed(self.point, self.limits).items()
        }
        over = [
            f"{by:.1%} over the limit in {_UNITS.get(what, what)}{allowed.get(what, '')}"
            for what, by in self.misses.items()
        ]
        return f"No design meets the limits. The nearest is {name}: {' and '.join(over)}."

    def figures(self) -> list[tuple[str, str, str, str]]:
        """For people: each figure's name, value, kind and limit."""
        point, limits = self.point, self.limits
        bounds = {unit: f"limit {most:,}" for unit, most in limits.area.items()}
        area = f"{point.luts:,} LUTs, {point.ffs:,} flip-flops, {point.brams:g} BRAM"
        rows = [("area", area, point.kind("luts"), bounds.get("luts", ""))]
        if point.gates:
            area = f"{point.gates:,} gates, and its SRAMs"
            rows.append(("", area, point.kind("gates"), bounds.get("gates", "")))

        def timed(cycles: int) -> str:
            return f"{cycles:,} cycles, {limits.time(cycles, point.ecp5_mhz)}"

        bounds = {name: f"limit {timed(most)}" for name, most in _allowed(point, limits).items()}
        for name in filter(point.is_whole, OPERATIONS):
            latency, bound = point.latency(name, limits.workload), bounds.get(name, "")
            if name == "keygen":
                rows.append((name, timed(latency.mean), point.kind(name), bound))
                continue
            on_mean, on_worst = ("", bound) if limits.worst_case else (bound, "")
            rows.append((f"{name}, mean", timed(latency.mean), "modelled", on_mean))
            rows.append((f"{name}, worst", timed(latency.worst), "modelled", on_worst))
        return rows

    def fields(self) -> dict[str, Any]:
        """Only a design that meets the limits has an entry."""
        row = self.point.fields(self.limits.workload)
        row |= {"mhz": self.limits.clock_of(self.point.ecp5_mhz)}
        row |= {"meets": self.meets, "misses": self.misses}
        row |= {"notes": [*self.compromises, *self.notes]}
        return row | {"entry": self.entry if self.meets else None}


def _job_notes(point: Point, limits: Limits) -> Iterator[str]:
    workload, design = limits.workload, point.design
    size, transfer = workload.image_bytes, workload.transfer_cycles
    yield f"Sign and verify are for {size:,} bytes, and count each transfer as {transfer} cycles."
    if size == SAMPLE_BYTES:
        yield "An image takes longer. Give its size in --image-size."
    elif (hashing := workload.hashing(design, point.sets[0])) > 1000:
        yield f"Hashing the image takes {hashing:,} cycles. More hash cores do not shorten that."
    for name, most in _allowed(point, limits).items():
        if _limited(point, name, limits) <= most < point.latency(name, workload).worst:
            yield f"Its worst {name} is over the limit. For a hard deadline, give --worst-case."


def _approval_notes(point: Point, limits: Limits) -> Iterator[str]:
    design, params = point.design, params_of(point.design)
    if "xmss" not in point.schemes:
        return
    if not params.standard:
        yield f"No standard has w = {design.w}, so other tools will not take its signatures."
    if params.hash == "SHAKE128":
        approved = Params.named(f"XMSS-SHAKE256_{HEIGHT}_256")
        hashing = [limits.workload.hashing(design, each) for each in (params, approved)]
        yield "SHAKE128, which these cycles are for, is not approved by SP 800-208."
        yield (
            "The design also has SHAKE256, which is approved, and takes "
            f"{max(hashing[1] - hashing[0], 0):,} cycles more to hash the message."
        )


def _notes(point: Point, limits: Limits, points: list[Point]) -> Iterator[str]:
    design = point.design
    yield _clock(point, limits, points)
    sets = "the slowest of " * (len(point.sets) > 1) + " and ".join(map(str, point.sets))
    yield f"LUTs are for xc7, gates for a 180 nm library, and cycles for {sets}."
    if design.is_multi and design.does("sign"):
        yield "It signs a digest, which its driver makes first, and checks each signature."
    if limits.cycles.keys() - {"keygen"}:
        yield from _job_notes(point, limits)
    yield from _approval_notes(point, limits)
    if point.stale:
        yield "Some of its figures are stale: their sources have changed since they were taken."
    if design.hash == "shake" and any(other.design.hash == "sha256" for other in points):
        yield "It needs keys on SHAKE. For SHA-256 keys, give --hash sha256."
    if point.interpolated:
        error = point.area_error
        check = "unchecked" if error is None else f"off by up to {error:.1%} where it was checked"
        yield f"Its area is interpolated, by a fit that is {check}."
        if error is not None and point.luts <= (limits.luts or 0) < point.luts * (1 + error):
            yield "That could take it over the limit. `winterleaf hw synth` settles it."
    if not design.has_secrets:
        yield "It does only verify."
    elif (
        list(limits.cycles) == ["verify"]
        and not (design.is_stream or design.is_multi)
        and design.hash in HASHES
    ):
        shape = f"--cores {design.cores} --chains {design.chains} --hash {design.hash}"
        shape += f" --w {design.w}" * (design.w != 16)
        yield f"It would be smaller if it only verified. To measure that: --ops verify {shape}"


def _clock(point: Point, limits: Limits, points: list[Point]) -> str:
    """Which clock the times are for. An assumed one comes with the Fmax nearest in size."""
    if point.ecp5_mhz and not limits.has_clock:
        return f"The clock is {point.ecp5_mhz:g} MHz, at which it routes on an ECP5."
    assumed = f"The clock of {limits.mhz:g} MHz is assumed."
    cores = (other for other in points if other.design.has("tree"))
    if not (routed := [other for other in (point, *cores) if other.ecp5_mhz]):
        return assumed
    nearest = min(routed, key=lambda other: abs(other.luts - point.luts))
    fmax = f"On an ECP5, {nearest.design.name} routes at {nearest.ecp5_mhz:g} MHz."
    return f"{assumed} {fmax}" + " This design has not been routed." * (nearest is not point)


def _compromises(points: list[Point], limits: Limits) -> Iterator[str]:
    """What giving up one kind of limit would buy, when nothing meets both."""

    def slowness(point: Point) -> float:
        return max(_slowness(point, limits).values())

    if not (limits.area and limits.cycles):
        return
    unit = _unit(limits)
    if fast := [point for point in points if slowness(point) <= 1]:
        point = min(fast, key=lambda point: _size(point, unit))
        area = f"{getattr(point, unit):,} {_UNITS[unit]}, {point.kind(unit)}"
        yield f"The smallest that is fast enough is {point.design.name}: {area}."
    if small := [point for point in points if fits(point, limits)]:
        point = min(small, key=slowness)
        times = ", ".join(
            f"{name} in {limits.time(_limited(point, name, limits), point.ecp5_mhz)}"
            for name in limits.cycles
        )
        yield f"The fastest that is small enough is {point.design.name}: {times}."


def _leaves_the_image_to_software(point: Point, limits: Limits) -> bool:
    signs_image = "sign" in limits.cycles and limits.workload.image_bytes > SAMPLE_BYTES
    return signs_image and point.design.is_multi


def _competes(point: Point, limits: Limits) -> bool:
    whole = any(map(point.is_whole, OPERATIONS)) and all(map(point.is_whole, limits.cycles))
    whole &= not _leaves_the_image_to_software(point, limits)
    return whole and all(getattr(point, unit) for unit in limits.area)


def fits(point: Point, limits: Limits) -> bool:
    """Whether a design runs an operation with no software, and is within the limits on area."""
    return _competes(point, limits) and all(share <= 1 for share in _bulk(point, limits).values())


def choose(points: Iterable[Point], limits: Limits) -> Choice:
    """Among designs that do the limited operations with no software, the smallest that meets
    every limit. If none does, the one whose worst miss is least, as a share: see `meets`."""
    points = list(points)
    if not (able := [point for point in points if _competes(point, limits)]):
        if points and all(_leaves_the_image_to_software(point, limits) for point in points):
            raise FormatError(
                "the designs for LMS and SLH-DSA sign a digest that their driver makes, so the "
                "time to sign an image depends on your CPU. Leave out --image-size, or --sign."
            )
        wanted = " and ".join(limits.cycles) or "an operation"
        counted = ", and has a count of gates" * bool(limits.gates)
        raise FormatError(f"none of these designs does {wanted}{counted}")

    def rank(point: Point) -> tuple[float, ...]:
        return max([1, *_shares(point, limits).values()]), *_size(point, _unit(limits))

    best = min(able, key=rank)
    compromises = _compromises(able, limits) if rank(best)[0] > 1 else ()
    return Choice(best, limits, tuple(_notes(best, limits, points)), tuple(compromises))
