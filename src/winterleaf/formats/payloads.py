"""The firmware that goes into an image, which must be code and not a file that describes code."""

from .. import files, messages
from ..errors import FormatError
from ..messages import Message
from . import hex_files, lms, markers, own_keys

_TEXT_PER_BYTE = 8  # Intel HEX takes about 3 characters for a byte, and UTF-16 doubles that


def read(message: Message, room: int, advice: str, *, most: int | None = None) -> bytes:
    """Gives up on a file that no format could fit into `room` bytes, or that passes `most`."""
    data, limit = bytearray(), most or max(files.MAX_FILE_BYTES, _TEXT_PER_BYTE * room)
    for chunk in messages.chunks(message):
        data += chunk
        if len(data) > limit:
            _check_is_code(bytes(data[: files.MAX_FILE_BYTES]))
            raise FormatError(f"the payload has over {limit:,} bytes, and {advice}")
    return bytes(data)


def code_of(payload: bytes, room: int) -> bytes:
    """Raw code as it is, or what Intel HEX or S-records describe if that fits `room` bytes."""
    _check_is_code(payload)
    code = hex_files.to_binary(payload, room)
    _check_is_code(code)
    return code


def _check_is_code(payload: bytes) -> None:
    if not payload:
        raise FormatError("the payload is empty")
    if payload.startswith(b"\x7fELF"):
        raise FormatError("the payload is an ELF file; convert it with `objcopy -O binary`")
    if markers.kind_of(payload) in ("boot", "wolfboot"):
        raise FormatError("the payload is a signed image already; give the firmware itself")
    own_keys.refuse(payload, "Give the firmware as the payload")
    if files.is_foreign_private_key(payload[: files.MAX_FILE_BYTES]) or lms.is_hash_sigs(payload):
        raise FormatError("the payload is a private key; give the firmware itself")
