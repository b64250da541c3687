"""Area between synthesised designs. It is close to a plane in the hash cores and the chains."""

from collections.abc import Collection, Mapping, Sequence
from itertools import combinations
from operator import mul
from statistics import fmean

from ..designs import Design

# Where in a family's range of cores and chains to synthesise: three corners, and two small designs.
_ANCHORS = (0, 0), (0, 1), (1, 1), (0.2, 0.2), (0.4, 0.2)
_AXES = "cores", "chains"


def anchors(family: Sequence[Design]) -> list[Design]:
    """The few designs of a family that are synthesised, to interpolate the rest from."""
    ranges = [sorted({getattr(design, axis) for design in family}) for axis in _AXES]
    rest, chosen = list(family), []
    for shares in _ANCHORS[: len(family)]:
        cores, chains = (r[0] + s * (r[-1] - r[0]) for r, s in zip(ranges, shares, strict=True))
        chosen.append(min(rest, key=lambda d: (d.cores - cores) ** 2 + (d.chains - chains) ** 2))
        rest.remove(chosen[-1])
    return chosen


def _in_line(designs: Collection[Design]) -> bool:
    return all(
        (b.cores - a.cores) * (c.chains - a.chains) == (c.cores - a.cores) * (b.chains - a.chains)
        for a, b, c in combinations(designs, 3)
    )


def reaches(known: Collection[Design], design: Design) -> bool:
    """Whether these fix the plane there. Designs in a line say nothing of those beside it."""
    return not _in_line(known) or (len(known) > 1 and _in_line([*known, design]))


def _plane(known: Mapping[Design, float], at: Design) -> float:
    """Fits a rising plane to the known areas by least relative error, and evaluates it `at`."""
    weights = [max(area, 1) ** -2 for area in known.values()]
    columns = [d.cores for d in known], [d.chains for d in known], list(known.values())
    cores, chains, level = (fmean(column, weights) for column in columns)
    x, y, z = [d.cores - cores for d in known], [d.chains - chains for d in known], columns[2]

    def dot(first: Sequence[float], second: Sequence[float]) -> float:
        return fmean([*map(mul, first, second)], weights)

    xx, xy, yy, xz, yz = dot(x, x), dot(x, y), dot(y, y), dot(x, z), dot(y, z)
    slopes = [(0.0, 0.0)]
    slopes += [(xz / xx, 0)] if len(set(x)) > 1 else []
    slopes += [(0, yz / yy)] if len(set(y)) > 1 else []
    if not _in_line(known):
        determinant = xx * yy - xy * xy
        slopes.append(((xz * yy - yz * xy) / determinant, (yz * xx - xz * xy) / determinant))
    # A least-squares fit is the better, the more of the variance it explains.
    a, b = max((s for s in slopes if min(s) >= 0), key=lambda s: s[0] * xz + s[1] * yz)
    return level + a * (at.cores - cores) + b * (at.chains - chains)


def interpolate(known: Mapping[Design, float], design: Design) -> float:
    """Estimates an area by a plane, shifted to meet the known designs nearest in hash cores.

    The estimate stays between the smaller and the larger designs, so that the synthesiser's noise
    cannot make one more chain save area."""
    gap = min(abs(other.cores - design.cores) for other in known)
    nearest = [other for other in known if abs(other.cores - design.cores) == gap]
    estimate = _plane(known, design) + fmean(known[d] - _plane(known, d) for d in nearest)
    smaller = [area for other, area in known.items() if _within(other, design)]
    larger = [area for other, area in known.items() if _within(design, other)]
    return max([min([estimate, *larger]), *smaller])


def _within(part: Design, whole: Design) -> bool:
    return part.cores <= whole.cores and part.chains <= whole.chains


def error(known: Mapping[Design, float]) -> float | None:
    """The worst relative error at an inner design that is left out of the fit, if there is one."""
    axis = "cores" if len({design.cores for design in known}) > 2 else "chains"
    places = [getattr(design, axis) for design in known]
    errors = []
    for left, area in known.items():
        rest = {design: known[design] for design in known if design != left}
        if min(places) < getattr(left, axis) < max(places) and reaches(rest, left):
            errors.append(abs(interpolate(rest, left) / area - 1))
    return round(max(errors), 4) if errors else None
