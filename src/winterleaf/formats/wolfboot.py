"""The images of the wolfBoot bootloader. docs/wolfboot.md has their layout."""

import hashlib
import os
import re
import struct
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple

from .. import files, messages
from ..errors import FormatError, InvalidSignature
from ..files import Source
from ..messages import Message, Named
from . import payloads
from .signatures import Key, SignatureFormat, Unsigned

MAX_BYTES = 256 << 20
_MOST_HEADER_BYTES = 1 << 20

_MAGIC, _GAP = b"WOLF", b"\xff"
_VERSION, _TIME, _HASH, _TYPE, _KEY_HASH, _SIGNATURE = 0x01, 0x02, 0x03, 0x04, 0x10, 0x20
_SIZES = {_VERSION: 4, _TIME: 8, _HASH: 32, _TYPE: 2, _KEY_HASH: 32}
_OTHER_HASHES = {0x13: "SHA3-384", 0x14: "SHA-384"}
_ALGORITHMS = {"HSS": 0x09, "XMSS": 0x0A, "XMSS^MT": 0x0A}
_NOT_GAP = re.compile(rb"[^\xff]")


def _field(tag: int, value: bytes) -> bytes:
    return struct.pack("<HH", tag, len(value)) + value


def _aligned(header: bytes) -> bytes:
    """Pads it, so that the next field's value starts at a multiple of 8."""
    return header + _GAP * ((4 - len(header)) % 8)


@dataclass(frozen=True)
class WolfBoot:
    """The format `wolfboot`. `header_size` is the bootloader's IMAGE_HEADER_SIZE.

    `time` is in seconds since 1970, and None leaves it out. By default it is SOURCE_DATE_EPOCH, or
    else when the payload's file last changed. `slot_size` is the most that the image may take."""

    name: ClassVar[SignatureFormat] = "wolfboot"

    version: int
    header_size: int
    time: int | Literal["auto"] | None = "auto"
    partition: int = 1
    slot_size: int = MAX_BYTES

    def __post_init__(self) -> None:
        for noun, number, most in (
            ("a version", self.version, 2**32 - 1),
            ("a header's size", self.header_size, _MOST_HEADER_BYTES),
            ("a time", 0 if self.time in ("auto", None) else self.time, 2**64 - 1),
            ("a partition", self.partition, 15),
            ("a slot's size", self.slot_size, 2**32 - 1),
        ):
            if not isinstance(number, int) or not 0 <= number <= most:
                raise FormatError(f"{noun} is a number from 0 to {most:,}, not {number!r}.")

    def path_for(self, file: Source) -> Path:
        """The name that wolfBoot's own tool gives."""
        if not isinstance(file, str | os.PathLike) or files.is_folder(file):
            raise FormatError("only a file has an image beside it; name the image's file")
        return Path(file).with_name(f"{Path(file).stem}_v{self.version}_signed.bin")

    def prepare(self, key: Key, message: Message) -> Unsigned:
        limit = f"an image has at most {MAX_BYTES >> 20} MiB"
        if messages.size_of(message) > MAX_BYTES:
            raise FormatError(f"the payload is too large: {limit}")
        room = min(self.slot_size, MAX_BYTES)
        code = payloads.code_of(payloads.read(message, room, limit, most=MAX_BYTES), room)
        covered = self._covered(key, len(code), self._time_of(message))
        digest = hashlib.sha256(covered + code).digest()
        start = _aligned(covered + _field(_HASH, digest))
        self._check_fits(key, len(start), len(code), room)

        def finish(signature: bytes) -> bytes:
            return (start + _field(_SIGNATURE, signature)).ljust(self.header_size, _GAP) + code

        name = f"{messages.name_of(message)} (wolfBoot, version {self.version})".lstrip()
        return Unsigned(Named(digest, name), finish, self.header_size + len(code))

    def _time_of(self, message: Message) -> int | None:
        if self.time != "auto":
            return self.time
        if epoch := os.environ.get("SOURCE_DATE_EPOCH", "").strip():
            if not re.fullmatch("[0-9]{1,18}", epoch):
                raise FormatError(f"SOURCE_DATE_EPOCH is {epoch[:40]!r}, not a number of seconds.")
            return int(epoch)
        return int(status.st_ctime if (status := files.status_of(message)) else time.time())

    def _covered(self, key: Key, payload_bytes: int, seconds: int | None) -> bytes:
        """The header up to its hash."""
        header = _MAGIC + struct.pack("<I", payload_bytes)
        header = _aligned(header + _field(_VERSION, struct.pack("<I", self.version)))
        if seconds is not None:
            header += _field(_TIME, struct.pack("<Q", seconds))
        header += _field(_TYPE, bytes([self.partition, _ALGORITHMS[key.params.scheme]]))
        return _aligned(_aligned(header) + _field(_KEY_HASH, hashlib.sha256(key.raw).digest()))

    def _check_fits(self, key: Key, start: int, payload_bytes: int, room: int) -> None:
        size = key.params.signature_bytes
        if size >> 16:
            raise FormatError(
                f"a signature of {key.params} has {size:,} bytes, and no field of wolfBoot's "
                "holds over 65,535. Choose another key."
            )
        if (needed := start + 4 + size) > self.header_size:
            raise FormatError(
                f"a header of {self.header_size:,} bytes is too small: with a signature of "
                f"{key.params} it needs {needed:,}. Check --header-size against the bootloader's "
                "IMAGE_HEADER_SIZE."
            )
        if (whole := self.header_size + payload_bytes) > room:
            raise FormatError(f"the image would have {whole:,} bytes, and {room:,} is the most.")


class _Field(NamedTuple):
    offset: int
    value: bytes


def _fields(header: bytes) -> dict[int, _Field]:
    """Those up to the signature, by tag."""
    fields, position = dict[int, _Field](), 8
    while _SIGNATURE not in fields and (found := _NOT_GAP.search(header, position)):
        tag, size = struct.unpack("<HH", header[found.start() :][:4].ljust(4, _GAP))
        position = found.start() + 4 + size
        if position > len(header) or found.start() % 2 or _SIZES.get(tag, size) != size:
            raise InvalidSignature("the image's header is damaged, or the image is cut short")
        if tag in fields or not tag or len(fields) > 255:
            raise InvalidSignature("the image's header repeats a field, or ends too early")
        fields[tag] = _Field(found.start(), header[position - size : position])
    return fields


def _header_of(image: bytes) -> tuple[bytes, dict[int, _Field]]:
    """The header's size is stored nowhere: it is what the payload leaves of the file."""
    size = len(image) - int.from_bytes(image[4:8], "little")
    if not image.startswith(_MAGIC) or not 8 <= size <= _MOST_HEADER_BYTES:
        raise InvalidSignature("it is no wolfBoot image, or one that is cut short or padded")
    return image[:size], _fields(image[:size])


def _check_ending(header: bytes, fields: dict[int, _Field]) -> None:
    """Bytes after an image would make the start of its payload seem to be part of its header."""
    end = max((field.offset + 4 + len(field.value) for field in fields.values()), default=8)
    if _NOT_GAP.search(header, end):
        raise InvalidSignature("the image is padded, or has a field after its signature")


def read(key: Key, image: bytes, _content: Message | None = None) -> tuple[Message, bytes]:
    """The hash that is signed, and its signature."""
    header, fields = _header_of(image)
    if other := fields.keys() & _OTHER_HASHES:
        raise FormatError(f"the image is hashed with {_OTHER_HASHES[min(other)]}, not SHA-256.")
    if {_VERSION, _TYPE, _HASH, _SIGNATURE} - fields.keys():
        raise InvalidSignature("the image's header lacks its version, type, hash or signature")
    _check_ending(header, fields)
    if [*fields][-2] != _HASH:
        raise InvalidSignature("the image has a field that its hash does not cover")
    if fields[_TYPE].value[1] != _ALGORITHMS.get(key.params.scheme):
        raise InvalidSignature(f"the image's algorithm is not the key's, {key.params.scheme}")
    if _KEY_HASH in fields and fields[_KEY_HASH].value != hashlib.sha256(key.raw).digest():
        raise InvalidSignature("the image names another key")
    digest = hashlib.sha256(header[: fields[_HASH].offset])
    digest.update(memoryview(image)[len(header) :])
    if digest.digest() != fields[_HASH].value:
        raise InvalidSignature("the image's header and payload do not have the hash that it states")
    return digest.digest(), fields[_SIGNATURE].value


def signatures_in(image: bytes) -> list[bytes]:
    """The image's start will do, and padding after it does not count."""
    fields = _fields(image[:_MOST_HEADER_BYTES])
    return [fields[_SIGNATURE].value] if _SIGNATURE in fields else []


def describe(image: bytes) -> dict[str, Any]:
    header, fields = _header_of(image)
    _check_ending(header, fields)
    numbers = {tag: int.from_bytes(field.value, "little") for tag, field in fields.items()}
    return {
        "kind": "wolfBoot image",
        "version": numbers.get(_VERSION),
        "time": numbers.get(_TIME),
        "partition": numbers[_TYPE] & 15 if _TYPE in numbers else None,
        "header_bytes": len(header),
        "payload_bytes": len(image) - len(header),
        "key_hash": fields[_KEY_HASH].value.hex() if _KEY_HASH in fields else None,
    }
