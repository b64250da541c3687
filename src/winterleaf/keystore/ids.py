"""The id of a record or a device: 12 random bytes and their CRC-32, as 32 hex digits."""

import os
import re
import zlib

from ..errors import FormatError


def _with_checksum(random: bytes) -> str:
    return (random + zlib.crc32(random).to_bytes(4)).hex()


def new_id() -> str:
    return _with_checksum(os.urandom(12))


def parse_id(text: str) -> str:
    """A split to a mistyped id could never be adopted, so the checksum must hold."""
    digits = text.strip().lower()
    if not re.fullmatch("[0-9a-f]{32}", digits):
        cause = "an id has 32 hex digits"
    elif digits != _with_checksum(bytes.fromhex(digits[:24])):
        cause = "its checksum fails, so it is mistyped or is the id of something else"
    else:
        return digits
    raise FormatError(
        f"{text[:40]!r} is not the id of a record or a device: {cause}. "
        "`winterleaf record` prints a machine's id, and `wlf_device_id` gives a device's."
    )
