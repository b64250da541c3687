"""The images that a campaign boots, and what an attacker has put around them."""

import struct
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import Any

from winterleaf import Params, SigningKey, sign_image
from winterleaf.formats.images import HEADER_BYTES, Header
from winterleaf.hw.registers import VERDICT_VALID
from winterleaf.hw.soc.boot_state import BootState
from winterleaf.hw.soc.booting import IMAGE_AT, IMAGE_BYTES, rom_contents
from winterleaf.hw.soc.firmware import build_rom
from winterleaf.hw.soc.machine import FLASH_BYTES, RAM_BYTES, slot

from .outcomes import RAM_AT, Case
from .runs import Boot, Result

SET = "XMSS-SHA2_6_256_w16"
LENGTHS = (1, 2, 3, 16, 258)  # a skipped step of their byte swap gives other lengths that fit
FILLS = (
    "RAM's address",
    "flash's address",
    "the ROM's jump",
    "WLF_VALID",
    "code",
    "ones",
    "zeroes",
)

_STORED, _HEADER = 5, HEADER_BYTES
_GOOD, _REVOKED, _SPARE, _FOREIGN = range(4)  # the ROM has all keys but the last
_JUMP_TO_SELF, _FENCE_I, _LUI = 0x0000006F, 0x0000100F, 0x37  # `lui` is legal whatever follows


def _code(length: int) -> bytes:
    """No word repeats, or a skipped load could mend a changed one."""
    return bytes((7 * i + _LUI) % 251 for i in range(length))


def with_header_field(image: bytes, **fields: Any) -> bytes:
    return Header.decode(image)._replace(**fields).encode() + image[_HEADER:]


class Device:
    """A ROM with three keys, of which one is revoked, and version 5 stored."""

    def __init__(self, design: str, keys: list[SigningKey]) -> None:
        self.design, self._keys = slot(design), keys
        self.program = build_rom(self.design, Params.named(SET))
        self.rom = rom_contents(self.program, [key.public_key for key in keys[:_FOREIGN]])
        self._images: dict[tuple[object, ...], bytes] = {}

    def failures(self, boot: Boot, runs: dict[int, Result]) -> list[str]:
        addresses = {at: boot.addresses[at] for at, run in runs.items() if not run.outcome.safe}
        return [
            f"it {runs[at].outcome.value}, without instruction {at}: "
            f"{address:#x} in {self.program.function_at(address)} of {self.program.elf}"
            for at, address in addresses.items()
        ]

    def _word(self, fill: str) -> bytes:
        """`the ROM's jump` is the address of the store that unlocks execution."""
        words = [word for (word,) in struct.iter_unpack("<I", self.rom)]
        jump = 4 * (words.index(_FENCE_I) - 1)
        values = RAM_AT, 0x8000_0000 + IMAGE_AT + _HEADER, jump, VERDICT_VALID, _JUMP_TO_SELF, -1, 0
        return struct.pack("<I", values[FILLS.index(fill)] % 2**32)

    def _filled(self, fill: str, size: int) -> bytes:
        return (self._word(fill) * (size // 4 + 1))[:size]

    def _signed(self, payload: bytes, version: int, key: int = _GOOD, revokes: int = -1) -> bytes:
        if (asked := (payload, version, key, revokes)) not in self._images:
            revoked = [revokes] * (revokes >= 0)
            self._images[asked] = sign_image(self._keys[key], payload, version, revokes=revoked)
        return self._images[asked]

    def _memories(self, image: bytes, fill: str, entries: int = 1) -> tuple[bytes, bytes]:
        state = bytearray(b"\xff" * IMAGE_AT)
        BootState(_STORED, frozenset([_REVOKED])).write(state, entries)
        used = bytes(state) + image
        return self._filled(fill, RAM_BYTES), used + self._filled(fill, FLASH_BYTES)[len(used) :]

    def forged(self, length: int, fill: str) -> Case:
        """An image whose payload and signature are the attacker's fill, except for the index."""
        header = self._signed(b"\0", _STORED + 1, revokes=_SPARE)[:_HEADER]
        image = with_header_field(header, payload_bytes=length) + self._filled(fill, length)
        image += bytes(4)
        image += self._filled(fill, Params.named(SET).signature_bytes - 4)
        return Case(f"forged, {length:,} bytes, {fill}", *self._memories(image, fill), 6)

    def good(self, length: int, fill: str, *, update: bool = False, entries: int = 1) -> Case:
        """An update raises the version and revokes a key. With 64 entries it erases a page."""
        payload = _code(length)
        image = self._signed(payload, _STORED + update, revokes=_SPARE if update else -1)
        stores = BootState(_STORED + update, frozenset([_REVOKED, *[_SPARE] * update]))
        name = f"{'an update' if update else 'good'}, {length:,} bytes, {fill}"
        memories = self._memories(image, fill, entries)
        return Case(name, *memories, 0, payload, stores, trusted_bytes=IMAGE_AT + len(image))

    def nearly_good(self, fill: str) -> list[Case]:
        """Images that each fail exactly one of the ROM's checks."""
        code, new = _code(16), _STORED + 1
        good = self._signed(code, new)
        if ("file",) not in self._images:
            self._images["file",] = self._keys[_GOOD].sign(code)

        changed = partial(with_header_field, good)
        end = _HEADER + len(code)

        images = {
            "no image": (b"", 1),
            "a length past the RAM": (changed(payload_bytes=IMAGE_BYTES + 4096), 2),
            "a length that wraps": (changed(payload_bytes=2**32 - _HEADER), 2),
            "a foreign key": (self._signed(code, new, _FOREIGN), 3),
            "a revoked key": (self._signed(code, new, _REVOKED), 4),
            "an old version": (self._signed(code, _STORED - 1), 5),
            "a changed version": (changed(version=new + 2**24), 6),
            "a changed payload": (good[: end - 1] + b"\1" + good[end:], 6),
            "a signed file under a header": (good[:_HEADER] + code + self._images["file",], 6),
            "revokes its own key": (self._signed(code, new, revokes=_GOOD), 7),
        }
        return [
            Case(f"{name}, {fill}", *self._memories(image, fill), refusal)
            for name, (image, refusal) in images.items()
        ]


@contextmanager
def device(design: str) -> Iterator[Device]:
    """Its throwaway keys come from fixed seeds, so that a campaign repeats."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:
        keys = [
            SigningKey.generate(
                Path(folder, f"key{i}"),
                SET,
                passphrase=None,
                record=folder,
                seeds=bytes(range(i, i + 96)),
                unused=range(64),
            )
            for i in range(4)
        ]
        yield Device(design, [stack.enter_context(key) for key in keys])
