"""What the boot ROM keeps in flash, ahead of the image. device/boot.c defines the format."""

import struct
from typing import NamedTuple

from ...formats.images import KEY_SLOTS
from .machine import PAGE_BYTES

# Two pages hold a monotonic counter, whose value is the greatest number in them. The next page has
# a unit for each key, which is revoked unless that unit is erased.
_UNIT = struct.Struct("<QQ")  # a number and its complement
_REVOCATIONS_AT = 2 * PAGE_BYTES
_ERASED, _ONES = b"\xff", 2**64 - 1


class BootState(NamedTuple):
    least_version: int
    revoked: frozenset[int]

    @classmethod
    def read(cls, flash: bytes) -> "BootState":
        units = _UNIT.iter_unpack(flash[:_REVOCATIONS_AT])
        versions = [value for value, complement in units if value ^ complement == _ONES]
        marks = struct.unpack_from(f"{_UNIT.size}s" * KEY_SLOTS, flash, _REVOCATIONS_AT)
        revoked = frozenset(key for key, mark in enumerate(marks) if mark.strip(_ERASED))
        return cls(max(versions, default=0), revoked)

    def write(self, flash: bytearray | memoryview, entries: int = 1) -> None:
        """Adds the revocations to the flash. Unless the version is 0, it also replaces the counter
        by one with so many entries, of two units each."""
        for key in self.revoked:
            _UNIT.pack_into(flash, _REVOCATIONS_AT + key * _UNIT.size, 0, 0)
        if self.least_version:
            units = 2 * entries * _UNIT.pack(self.least_version, self.least_version ^ _ONES)
            flash[:_REVOCATIONS_AT] = units.ljust(_REVOCATIONS_AT, _ERASED)
