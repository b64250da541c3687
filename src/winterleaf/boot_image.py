"""Signed images for secure boot. docs/firmware.md describes them."""

import os
import struct
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, cast

from . import files, messages
from .errors import FormatError
from .formats import own_keys, records
from .messages import Message

if TYPE_CHECKING:
    from .signing_key import SigningKey

MAGIC = b"WLF-BOOT"
KEY_SLOTS = 4
MAX_VERSION = 2**32 - 1
MAX_SLOT_BYTES = 2**32 - 1
SLOT_BYTES = 120 << 10  # the RISC-V system's flash for a whole image: header, payload and signature

_FORMAT = 1
_HEADER = struct.Struct(">8sBB2xII4x8s")
_MAX_SIGNATURE_BYTES = files.MAX_FILE_BYTES
_TEXT_PER_BYTE = 8  # Intel HEX takes about 3 characters for a byte, and UTF-16 doubles that


class DamagedImage(FormatError):
    """It starts as a boot image, but no ROM would find a signature in it."""


def check_version(version: int) -> None:
    if not 0 <= version <= MAX_VERSION:
        raise FormatError(f"a version is from 0 to {MAX_VERSION:,}, not {version:,}")


def check_slots(slots: Iterable[int]) -> set[int]:
    slots = set(slots)
    if outside := slots - set(range(KEY_SLOTS)):
        raise FormatError(f"a ROM's keys are numbered 0 to {KEY_SLOTS - 1}, not {outside.pop()}")
    return slots


@dataclass(frozen=True)
class UnsignedImage:
    """What `prepare` has checked."""

    code: bytes = field(repr=False)
    version: int
    revokes: frozenset[int]
    slot_bytes: int

    def check_fits(self, signature_bytes: int = 0) -> None:
        if (size := _HEADER.size + len(self.code) + signature_bytes) > self.slot_bytes:
            raise FormatError(
                f"the payload has {len(self.code):,} bytes, so the image would have "
                f"{'' if signature_bytes else 'over '}{size:,}, and the slot holds "
                f"{self.slot_bytes:,}. For another system's slot, give --slot-size"
            )

    def sign_into(
        self,
        path: files.StrPath,
        key: "SigningKey",
        *,
        force: bool = False,
        keep: Iterable[files.Source] = (),
    ) -> None:
        """Replaces only an earlier image of this key's. `force` replaces other files too, but never
        a private key or one to `keep`."""
        from .outputs import Kind, Outputs

        def is_own(head: bytes) -> bool:
            is_image = head.startswith(MAGIC) and len(head) >= _HEADER.size
            return is_image and key.public_key.root.startswith(_HEADER.unpack_from(head)[-1])

        own, inputs = Kind("an image that this key signed", is_own), [*keep, *key.own_files]
        size = _HEADER.size + len(self.code) + key.params.signature_bytes
        Outputs([path], own, inputs=inputs, force=force, size=size).write([self.sign(key)])

    def sign(self, key: "SigningKey") -> bytes:
        """Returns header, payload and signature. Too large an image spends no index."""
        self.check_fits(key.params.signature_bytes)
        mask, root = sum(1 << slot for slot in self.revokes), key.public_key.root
        signed = _HEADER.pack(MAGIC, _FORMAT, mask, self.version, len(self.code), root) + self.code
        return signed + key.sign(signed, name=f"boot image, version {self.version}")


def read_payload(source: files.Source, slot_bytes: int = SLOT_BYTES) -> bytes:
    """Reads a file for `prepare`, and gives up on one that no format could fit into the slot."""
    data, limit = bytearray(), max(files.MAX_FILE_BYTES, _TEXT_PER_BYTE * slot_bytes)
    for chunk in messages.chunks(Path(source) if isinstance(source, str) else source):
        data += chunk
        if len(data) > limit:
            _check_is_code(bytes(data))
            raise FormatError(
                f"the payload has over {limit:,} bytes, and the slot holds {slot_bytes:,}. "
                "For another system's slot, give --slot-size"
            )
    return bytes(data)


def prepare(
    payload: bytes, version: int, *, revokes: Iterable[int] = (), slot_bytes: int = SLOT_BYTES
) -> UnsignedImage:
    """Makes every check of `sign_image` that needs no key."""
    check_version(version)
    if not _HEADER.size < slot_bytes <= MAX_SLOT_BYTES:
        raise FormatError(
            f"a slot has from {_HEADER.size + 1} to {MAX_SLOT_BYTES:,} bytes, not {slot_bytes:,}"
        )
    payload = bytes(payload)
    _check_is_code(payload)
    code = records.to_binary(payload, slot_bytes - _HEADER.size)
    _check_is_code(code)
    image = UnsignedImage(code, version, frozenset(check_slots(revokes)), slot_bytes)
    image.check_fits()
    return image


def _check_is_code(payload: bytes) -> None:
    if not payload:
        raise FormatError("the payload is empty")
    if payload.startswith(b"\x7fELF"):
        raise FormatError("the payload is an ELF file; convert it with `objcopy -O binary`")
    if payload.startswith(MAGIC):
        raise FormatError("the payload is a signed image already; give the firmware itself")
    own_keys.refuse(payload, "Give the firmware as the payload")


def sign_image(
    key: "SigningKey",
    payload: bytes,
    version: int,
    *,
    revokes: Iterable[int] = (),
    slot_bytes: int = SLOT_BYTES,
) -> bytes:
    """Returns header, payload and signature, which together must fit `slot_bytes`. The payload is
    raw code, Intel HEX or S-records. A device that boots the image refuses every lower version
    from then on, and every key of its ROM whose number is in `revokes`."""
    return prepare(payload, version, revokes=revokes, slot_bytes=slot_bytes).sign(key)


@dataclass(frozen=True)
class BootImage:
    """What an image says of itself. None of it is verified."""

    version: int
    revokes: tuple[int, ...]
    payload_bytes: int
    root_prefix: bytes  # the start of the signing key's root
    signed: Message = field(repr=False)  # header and payload; from `load`, to be read once
    signature: bytes = field(repr=False)

    def fields(self) -> dict[str, Any]:
        """For `winterleaf info`."""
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
        header = file.read(_HEADER.size)
        if not header.startswith(MAGIC):
            return None
        file.seek(end := _signed_bytes(header, os.fstat(file.fileno()).st_size))
        return _image(header, cast("BinaryIO", _Start(path, end)), file.read())


def _signed_bytes(header: bytes, size: int) -> int:
    """Checks the header of an image of `size` bytes. Returns where its signature starts."""
    if not header.startswith(MAGIC):
        raise FormatError("it does not start as a boot image does")
    if len(header) < _HEADER.size:
        raise DamagedImage("the image is cut short inside its header")
    _, form, _, _, length, _ = _HEADER.unpack_from(header)
    if form != _FORMAT:
        raise DamagedImage(f"the image is of format {form}, and this release reads only {_FORMAT}")
    end: int = _HEADER.size + length
    if not length or not 0 < size - end <= _MAX_SIGNATURE_BYTES:
        raise DamagedImage(
            f"the image is damaged or cut short: its {size:,} bytes are not a header, "
            f"a payload of {length:,} and a signature"
        )
    return end


def _image(header: bytes, signed: Message, signature: bytes) -> BootImage:
    _, _, mask, version, length, root_prefix = _HEADER.unpack_from(header)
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
