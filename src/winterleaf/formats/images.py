"""A boot image's layout, and reading one. docs/firmware.md describes it."""

import os
import struct
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, cast

from .. import files
from ..errors import FormatError
from ..messages import Message

MAGIC = b"WLF-BOOT"
FORMAT = 1
KEY_SLOTS = 4

_HEADER = struct.Struct(">8sBB2xIII8s")
HEADER_BYTES = _HEADER.size


class Header(NamedTuple):
    """The fields after MAGIC. device/boot.c reads them."""

    format: int
    revocation_mask: int
    version: int
    payload_bytes: int
    signature_bytes: int  # where the public key does not tell it, and otherwise 0
    root_prefix: bytes  # the start of the signing key's root

    @classmethod
    def decode(cls, data: bytes) -> "Header":
        return cls(*_HEADER.unpack_from(data)[1:])

    def encode(self) -> bytes:
        return _HEADER.pack(MAGIC, *self)


def has_header(data: bytes) -> bool:
    return data.startswith(MAGIC) and len(data) >= HEADER_BYTES


class DamagedImage(FormatError):
    """It starts as a boot image, but no ROM would find a signature in it."""


@dataclass(frozen=True)
class BootImage:
    """What an image says of itself. None of it is verified."""

    version: int
    revokes: tuple[int, ...]
    payload_bytes: int
    root_prefix: bytes
    signed: Message = field(repr=False)  # header and payload; from `load`, to be read once
    signature: bytes = field(repr=False)

    def fields(self) -> dict[str, Any]:
        """What `winterleaf info` shows."""
        return {
            "kind": "boot image",
            "version": self.version,
            "revokes": list(self.revokes),
            "payload_bytes": self.payload_bytes,
            "root_prefix": self.root_prefix.hex(),
            "signature_bytes": len(self.signature),
        }


def parse(data: bytes) -> BootImage:
    end = _signed_bytes(data, len(data))
    return _image(data, data[:end], data[end:])


def load(source: files.Source) -> BootImage | None:
    """The image in a file, or None if it does not start as one. A regular file may have any size,
    since its payload stays unread. A stream is consumed, and has the limit of a small file."""
    if not isinstance(source, str | os.PathLike):
        if source.read(len(MAGIC)) != MAGIC:
            return None
        return parse(MAGIC + files.read_small(source, "an image in a pipe"))
    path = Path(source)
    with path.open("rb") as file:
        if not path.is_file():
            return load(file)
        header = file.read(HEADER_BYTES)
        if not header.startswith(MAGIC):
            return None
        file.seek(end := _signed_bytes(header, os.fstat(file.fileno()).st_size))
        return _image(header, cast("BinaryIO", _Start(path, end)), file.read())


def signature_in(path: Path, size: int) -> bytes | None:
    """What a ROM would take for a signature of `size` bytes, so padding after it does not count.
    None if the file is no image."""
    with path.open("rb") as file:
        if not has_header(header := file.read(HEADER_BYTES)):
            return None
        file.seek(Header.decode(header).payload_bytes, os.SEEK_CUR)
        return file.read(size)


def _signed_bytes(header: bytes, size: int) -> int:
    """Checks the header of an image of `size` bytes. Returns where its signature starts."""
    if not header.startswith(MAGIC):
        raise FormatError("it does not start as a boot image does")
    if len(header) < HEADER_BYTES:
        raise DamagedImage("the image is cut short inside its header")
    form, _, _, length, *_ = Header.decode(header)
    if form != FORMAT:
        raise DamagedImage(f"the image is of format {form}, and this release reads only {FORMAT}")
    end = HEADER_BYTES + length
    if not length or not 0 < size - end <= files.MAX_FILE_BYTES:
        raise DamagedImage(
            f"the image is damaged or cut short: its {size:,} bytes are not a header, "
            f"a payload of {length:,} and a signature"
        )
    return end


def _image(header: bytes, signed: Message, signature: bytes) -> BootImage:
    _, mask, version, length, _, root_prefix = Header.decode(header)
    revokes = tuple(slot for slot in range(KEY_SLOTS) if mask >> slot & 1)
    return BootImage(version, revokes, length, root_prefix, signed, signature)


@dataclass
class _Start:
    """A file up to `end`, as a stream. It holds no descriptor, so that many can wait their turn."""

    path: Path
    end: int
    position: int = 0

    def read(self, size: int) -> bytes:
        with self.path.open("rb") as file:
            file.seek(self.position)
            data = file.read(min(size, self.end - self.position))
        self.position += len(data)
        return data
