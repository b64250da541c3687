"""A designer's budget, in the units that a designer uses."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction

from ...errors import FormatError
from ..designs import OPERATIONS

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


class Limits:
    """The most LUTs, and the longest that each operation may take. A number is cycles, and text
    may have a unit: "1 ms", "80k cycles", "10,000". A time is turned into cycles at `clock`, in
    MHz, which is assumed: nothing checks that a design reaches it."""

    def __init__(
        self,
        *,
        luts: Amount | None = None,
        keygen: Amount | None = None,
        sign: Amount | None = None,
        verify: Amount | None = None,
        clock: Amount = DEFAULT_MHZ,
    ) -> None:
        mhz = _parse(clock, _scaled(_MHZ))
        if not Fraction(1, 1000) <= mhz <= 10_000:
            raise _refuse(clock, "a clock from 1 kHz to 10 GHz", "100MHz")
        self.mhz = float(mhz)
        self.luts = None if luts is None else math.floor(_parse(luts, {}, "lut"))
        if luts is not None and not self.luts:
            raise _refuse(luts, "a number of LUTs", "10000 or 10k")
        self.cycles: dict[str, int] = {}
        for name, latency in zip(OPERATIONS, (keygen, sign, verify), strict=True):
            if latency is not None:
                cycles = math.floor(_parse(latency, _scaled(_SECONDS, mhz * 10**6), "cycle"))
                if not cycles:
                    raise _refuse(latency, "a latency of a cycle or more", "1ms, 500us or 80k")
                self.cycles[name] = cycles

    def __bool__(self) -> bool:
        return bool(self.luts or self.cycles)

    def time(self, cycles: float) -> str:
        """The time that these cycles take at the assumed clock, as text."""
        microseconds = cycles / self.mhz
        for unit, size in (("s", 1e6), ("ms", 1e3)):
            if microseconds >= 0.9995 * size:
                return f"{float(f'{microseconds / size:.3g}'):,g} {unit}"
        return f"{microseconds:.3g} \N{MICRO SIGN}s"
