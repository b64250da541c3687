"""Signed images for secure boot. docs/firmware.md describes them."""

import struct
from collections.abc import Iterable
from typing import TYPE_CHECKING

from .errors import FormatError

if TYPE_CHECKING:
    from .signing_key import SigningKey

KEY_SLOTS = 4
MAX_VERSION = 2**32 - 1
_HEADER = struct.Struct(">8sBB2xII4x8s")


def check_version(version: int) -> None:
    if not 0 <= version <= MAX_VERSION:
        raise FormatError(f"a version is from 0 to {MAX_VERSION:,}, not {version:,}")


def check_slots(slots: Iterable[int]) -> set[int]:
    slots = set(slots)
    if outside := slots - set(range(KEY_SLOTS)):
        raise FormatError(f"a ROM's keys are numbered 0 to {KEY_SLOTS - 1}, not {outside.pop()}")
    return slots


def sign_image(
    key: "SigningKey", payload: bytes, version: int, *, revokes: Iterable[int] = ()
) -> bytes:
    """Returns header, payload and signature. A device that boots it refuses every lower version
    from then on, and every key of its ROM whose number is in `revokes`."""
    check_version(version)
    if not payload:
        raise FormatError("the payload is empty")
    if payload.startswith(b"\x7fELF"):
        raise FormatError("the payload is an ELF file; convert it with `objcopy -O binary`")
    mask = sum(1 << slot for slot in check_slots(revokes))
    signed = (
        _HEADER.pack(b"WLF-BOOT", 1, mask, version, len(payload), key.public_key.root) + payload
    )
    return signed + key.sign(signed, name=f"boot image, version {version}")
