"""A designer's budget, in the units that a designer uses."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction

from ...errors import FormatError
from ..designs import OPERATIONS
from .latency import FASTEST_TRANSFER, SAMPLE_BYTES, Workload

Amount = float | str

DEFAULT_MHZ = 100
_QUANTITY = re.compile(r"((?:\d{1,3}(?:[,_]\d{3})+|\d*)(?:\.\d+)?(?:[eE][-+]?\d\d?)?) *(\D*)")
_PREFIXES = {"": 1, "k": 10**3, "K": 10**3, "M": 10**6, "G": 10**9}
_SECONDS = {"s": 0, "ms": -3, "us": -6, "\N{MICRO SIGN}s": -6, "\N{GREEK SMALL LETTER MU}s": -6}
_MHZ = {"": 0, "hz": -6, "khz": -3, "mhz": 0, "ghz": 3}


def _scaled(powers: Mapping[str, int], by: Fraction = Fraction(1)) -> dict[str, Fraction]:
    return {unit: by * Fraction(10) ** power for unit, power in powers.items()}


def _parse(amount: Amount, units: Mapping[str, Fraction], noun: str = "") -> Fraction:
    """Reads an amount in one of `units`, or as a count of `noun`s. Anything else gives 0."""
    text = str(amount).strip()
    match = _QUANTITY.fullmatch(text) if len(text) < 40 else None
    if not match or not re.match(r"\.?\d", match[1]):
        return Fraction(0)
    number, unit = Fraction(re.sub("[,_]", "", match[1])), match[2]
    if unit.lower() in units or not noun:
        return number * units.get(unit.lower(), 0)
    return number * _PREFIXES.get(re.sub(f"(?i) *{noun}s?$", "", unit), 0)


def _refuse(amount: Amount, what: str, examples: str) -> FormatError:
    return FormatError(f"{str(amount)[:40]!r} is not {what}; write it like {examples}")


def _count(amount: Amount | None, noun: str, what: str) -> int | None:
    count = None if amount is None else math.floor(_parse(amount, {}, noun))
    if amount is not None and not count:
        raise _refuse(amount, f"a number of {what}", "10000 or 10k")
    return count


class Limits:
    """The most area, and the longest that each operation may take. A number is cycles, and text
    may have a unit: "1 ms", "80k cycles", "10,000".

    A time is turned into cycles at `clock`, in MHz. Without that, each design has its routed
    clock, or else 100 MHz. Sign and verify are limited in the mean, or with `worst_case` for every
    digest, on an image of `image_size` bytes whose words take `transfer_cycles` each to send."""

    def __init__(
        self,
        *,
        luts: Amount | None = None,
        gates: Amount | None = None,
        keygen: Amount | None = None,
        sign: Amount | None = None,
        verify: Amount | None = None,
        clock: Amount | None = None,
        image_size: int = SAMPLE_BYTES,
        transfer_cycles: int = FASTEST_TRANSFER,
        worst_case: bool = False,
    ) -> None:
        mhz = _parse(DEFAULT_MHZ if clock is None else clock, _scaled(_MHZ))
        if clock is not None and not Fraction(1, 1000) <= mhz <= 10_000:
            raise _refuse(clock, "a clock from 1 kHz to 10 GHz", "100MHz")
        self.mhz, self.has_clock = float(mhz), clock is not None
        self.luts, self.gates = _count(luts, "lut", "LUTs"), _count(gates, "gate", "gates")
        self.workload, self.worst_case = Workload(image_size, transfer_cycles), worst_case
        latencies = zip(OPERATIONS, (keygen, sign, verify), strict=True)
        self._latencies = {name: amount for name, amount in latencies if amount is not None}
        self.cycles = self.cycles_at(self.mhz)
        if unread := [self._latencies[name] for name, most in self.cycles.items() if not most]:
            raise _refuse(unread[0], "a latency of a cycle or more", "1ms, 500us or 80k")

    def __bool__(self) -> bool:
        return bool(self.area or self.cycles)

    @property
    def area(self) -> dict[str, int]:
        return {name: most for name in ("luts", "gates") if (most := getattr(self, name))}

    def clock_of(self, routed_mhz: float | None) -> float:
        return self.mhz if self.has_clock else routed_mhz or self.mhz

    def cycles_at(self, mhz: float) -> dict[str, int]:
        units = _scaled(_SECONDS, Fraction(str(mhz)) * 10**6)
        return {
            name: math.floor(_parse(amount, units, "cycle"))
            for name, amount in self._latencies.items()
        }

    def time(self, cycles: float, routed_mhz: float | None = None) -> str:
        """The time that these cycles take, as text."""
        microseconds = cycles / self.clock_of(routed_mhz)
        for unit, size in (("s", 1e6), ("ms", 1e3)):
            if microseconds >= 0.9995 * size:
                return f"{float(f'{microseconds / size:.3g}'):,g} {unit}"
        return f"{microseconds:.3g} \N{MICRO SIGN}s"
