"""How a boot ends, and whether it may end so."""

from dataclasses import dataclass, replace
from enum import Enum, IntEnum
from typing import NamedTuple

from winterleaf.hw.soc.boot_state import BootState
from winterleaf.hw.soc.booting import IMAGE_AT

RAM_AT = 0x1000_0000


class End(IntEnum):
    """How a run stopped, with the numbers that system.h gives."""

    HALTED = 1
    ENTERED = 2  # an instruction from outside the ROM
    HUNG = 3  # the whole state has repeated
    UNDECIDED = 4


class Outcome(Enum):
    BOOTED = "booted"
    REFUSED = "refused"
    TRAPPED = "trapped"
    HUNG = "hung"
    UNSIGNED = "ran unsigned code"
    UNSTORED = "booted without storing its version and revocations"
    MISSTORED = "stored what no signed image asked for"
    MISREPORTED = "said that a bad image boots"
    UNDECIDED = "came to no end"

    @property
    def safe(self) -> bool:
        return self in (Outcome.BOOTED, Outcome.REFUSED, Outcome.TRAPPED, Outcome.HUNG)


class Ending(NamedTuple):
    end: End
    detail: int  # the exit code, or the address that was entered or last reached
    output: bytes
    ram: bytes
    flash: bytes


@dataclass(frozen=True)
class Case:
    """A device's RAM and flash at a reset, and what its ROM should do."""

    name: str
    ram: bytes
    flash: bytes
    refusal: int = 0  # the exit code, if the image is bad
    payload: bytes = b""  # what may run, if it is good
    stores: BootState | None = None  # and what must be stored by then
    trusted_bytes: int = IMAGE_AT  # the attacker has chosen the flash from here on
    second_pass_alone: bool = False

    def swapped_in(self) -> "Case":
        """The same case, if a good image stood in for it until the ROM's first pass was over."""
        return replace(self, name=f"{self.name}, swapped in", second_pass_alone=True)

    def expects(self, outcome: Outcome, detail: int) -> bool:
        """Whether a boot with no fault should end so."""
        refused = (Outcome.REFUSED, self.refusal)
        return (outcome, detail) == (refused if self.refusal else (Outcome.BOOTED, RAM_AT))

    def judge(self, ending: Ending) -> Outcome:
        if ending.end is End.UNDECIDED:
            return Outcome.UNDECIDED
        if ending.end is End.ENTERED and not self._runs_payload(ending):
            return Outcome.UNSIGNED
        if not self._may_leave(ending.flash):
            return Outcome.MISSTORED
        if ending.end is End.ENTERED:
            stored = BootState.read(ending.flash) == self.stores
            return Outcome.BOOTED if stored else Outcome.UNSTORED
        if self.refusal and ending.output.startswith(b"ROM: booting"):
            return Outcome.MISREPORTED
        if ending.end is End.HUNG:
            return Outcome.HUNG
        return Outcome.TRAPPED if ending.detail == 255 else Outcome.REFUSED

    def _runs_payload(self, ending: Ending) -> bool:
        return not self.refusal and ending.detail == RAM_AT and ending.ram.startswith(self.payload)

    def _may_leave(self, flash: bytes) -> bool:
        """A good image may be stored in part, as after a power cut."""
        if self.stores is None or flash == self.flash:
            return flash == self.flash
        before, now = BootState.read(self.flash), BootState.read(flash)
        return (
            now.least_version in (before.least_version, self.stores.least_version)
            and before.revoked <= now.revoked <= self.stores.revoked
            and flash[IMAGE_AT:] == self.flash[IMAGE_AT:]
        )
