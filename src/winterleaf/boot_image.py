"""Signing images for secure boot. docs/firmware.md describes them."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field

from . import files, messages
from .base_key import BaseKey
from .errors import FormatError
from .formats import payloads
from .formats.images import FORMAT, HEADER_BYTES, KEY_SLOTS, Header, has_header
from .outputs import Kind, Outputs

MAX_VERSION = 2**32 - 1
MAX_SLOT_BYTES = 2**32 - 1
SLOT_BYTES = 120 << 10  # the RISC-V system's flash for a whole image: header, payload and signature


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
    """An image that `prepare` has checked, and that is ready to be signed."""

    code: bytes = field(repr=False)
    version: int
    revokes: frozenset[int]
    slot_bytes: int

    def check_fits(self, signature_bytes: int = 0) -> None:
        if (size := HEADER_BYTES + len(self.code) + signature_bytes) > self.slot_bytes:
            raise FormatError(
                f"the payload has {len(self.code):,} bytes, so the image would have "
                f"{'' if signature_bytes else 'over '}{size:,}, and the slot holds "
                f"{self.slot_bytes:,}. For another system's slot, give --slot-size"
            )

    def sign_into(
        self,
        path: files.StrPath,
        key: BaseKey,
        *,
        force: bool = False,
        keep: Iterable[files.Source] = (),
    ) -> None:
        """Replaces only an earlier image of this key's. `force` replaces other files too, but never
        a private key or one to `keep`."""

        def is_own(head: bytes) -> bool:
            root = key.public_key.root
            return has_header(head) and root.startswith(Header.decode(head).root_prefix)

        own, inputs = Kind("an image that this key signed", is_own), [*keep, *key.own_files]
        size = HEADER_BYTES + len(self.code) + key.params.signature_bytes
        Outputs([path], own, inputs=inputs, force=force, size=size).write([self.sign(key)])

    def sign(self, key: BaseKey) -> bytes:
        """Returns header, payload and signature. Too large an image spends no index."""
        self.check_fits(key.params.signature_bytes)
        if key.public_key.prehash:
            raise FormatError("a boot ROM takes no pre-hash, and this key's OID allows only one")
        mask, root = sum(1 << slot for slot in self.revokes), key.public_key.root
        stated = 0 if key.params.public.signature_bytes else key.params.signature_bytes
        signed = (
            Header(FORMAT, mask, self.version, len(self.code), stated, root).encode() + self.code
        )
        return signed + key.sign(signed, name=f"boot image, version {self.version}")


def read_payload(source: files.Source, slot_bytes: int = SLOT_BYTES) -> bytes:
    """Reads a file for `prepare`, and gives up on one that no format could fit into the slot."""
    advice = f"the slot holds {slot_bytes:,}. For another system's slot, give --slot-size"
    return payloads.read(messages.from_file(source), slot_bytes, advice)


def prepare(
    payload: bytes, version: int, *, revokes: Iterable[int] = (), slot_bytes: int = SLOT_BYTES
) -> UnsignedImage:
    """Makes every check of `sign_image` that needs no key."""
    check_version(version)
    if not HEADER_BYTES < slot_bytes <= MAX_SLOT_BYTES:
        raise FormatError(
            f"a slot has from {HEADER_BYTES + 1} to {MAX_SLOT_BYTES:,} bytes, not {slot_bytes:,}"
        )
    code = payloads.code_of(bytes(memoryview(payload)), slot_bytes - HEADER_BYTES)
    image = UnsignedImage(code, version, frozenset(check_slots(revokes)), slot_bytes)
    image.check_fits()
    return image


def sign_image(
    key: BaseKey,
    payload: bytes | os.PathLike[str],
    version: int,
    *,
    revokes: Iterable[int] = (),
    slot_bytes: int = SLOT_BYTES,
) -> bytes:
    """Returns header, payload and signature, which together must fit `slot_bytes`. The payload is
    raw code, Intel HEX or S-records. A device that boots the image refuses every lower version
    from then on, and every key of its ROM whose number is in `revokes`."""
    if isinstance(payload, os.PathLike):
        payload = read_payload(payload, slot_bytes)
    return prepare(payload, version, revokes=revokes, slot_bytes=slot_bytes).sign(key)
