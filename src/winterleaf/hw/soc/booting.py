"""Secure boot on the simulated system."""

import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ... import drafts, files
from ...boot_image import check_slots, check_version, sign_image
from ...errors import FormatError
from ...files import StrPath
from ...formats.images import KEY_SLOTS
from ...outputs import Kind, Outputs
from ...params import Params
from ...public_key import PublicKey
from ...shipped import SOURCES
from ...signing_key import SigningKey
from ..designs import Design
from ..tools import Activity, quietly
from .boot_state import BootState
from .firmware import Program, build_firmware, build_rom, rom_bytes_for
from .machine import FLASH_BYTES, PAGE_BYTES, ROM_BYTES, Soc, slot

IMAGE_AT, IMAGE_BYTES = 4 * PAGE_BYTES, FLASH_BYTES // 2 - 4 * PAGE_BYTES
DEFAULT_CYCLES = 20_000_000

_KEY_BYTES = 256
_ROM_CYCLES = 2_000_000_000  # XMSS^MT's twelve layers of SHA-512, in software, take less
_REFUSED = "ROM: refused: "


@dataclass(frozen=True)
class Outcome:
    booted: bool
    output: str  # all that the UART gave: the ROM's line, then the firmware's
    boot_cycles: int  # from the reset to the end of the ROM's line
    exit_code: int | None  # None if the firmware was still running

    @property
    def refusal(self) -> str | None:
        return None if self.booted else self.output.removeprefix(_REFUSED).strip()


def check_keys(keys: Sequence[PublicKey]) -> None:
    if not 1 <= len(keys) <= KEY_SLOTS:
        raise FormatError(f"the ROM holds from 1 to {KEY_SLOTS} public keys, not {len(keys)}")
    if any(key.prehash for key in keys):
        raise FormatError("the ROM takes no pre-hash, and a key's OID allows only one")


def rom_contents(rom: Program, keys: Sequence[PublicKey], size: int = ROM_BYTES) -> bytes:
    """Each slot of the table ends with its key's scheme and size."""
    table = b"".join(
        key.raw.ljust(_KEY_BYTES - 2, b"\0") + bytes([key.params.native.scheme, len(key.raw)])
        for key in keys
    )
    if size != (needed := rom_bytes_for(*(key.params for key in keys))):
        raise FormatError(
            f"these keys take a ROM of {needed >> 10} kB, and this system's has {size >> 10}. The "
            f"{ROM_BYTES >> 10} kB one is for keys of one parameter set"
        )
    return (rom.binary.ljust(size - KEY_SLOTS * _KEY_BYTES, b"\0") + table).ljust(size, b"\0")


def provision(
    soc: Soc,
    keys: Sequence[PublicKey],
    *,
    revoked: Iterable[int] = (),
    least_version: int = 0,
    activity: Activity = quietly,
) -> Program:
    """Does what a factory does: gives the system its ROM, and sets its boot state."""
    check_keys(keys)
    check_version(least_version)
    rom = build_rom(soc.design, *(key.params for key in keys), activity=activity)
    soc.rom[:] = rom_contents(rom, keys, len(soc.rom))
    BootState(least_version, frozenset(check_slots(revoked))).write(soc.flash)
    return rom


def padded_image(image: bytes, room: int) -> bytes:
    if len(image) > room:
        raise FormatError(f"the image has {len(image):,} bytes, and the flash holds {room:,}")
    return image.ljust(room, b"\xff")


def write_image(soc: Soc, image: bytes) -> None:
    soc.flash[IMAGE_AT : IMAGE_AT + IMAGE_BYTES] = padded_image(image, IMAGE_BYTES)


def run_rom(soc: Soc) -> str:
    """Resets the system, and returns the ROM's line."""
    soc.reset()
    line = b""
    while not line.endswith(b"\n") and (byte := soc.run(_ROM_CYCLES - soc.cycles, output=1)):
        line += byte
    return line.decode(errors="replace")


def boot(
    image: bytes,
    keys: Sequence[PublicKey],
    design: str | Design | None = "leaf",
    *,
    revoked: Iterable[int] = (),
    least_version: int = 0,
    flash: StrPath | None = None,
    cycles: int = DEFAULT_CYCLES,
    activity: Activity = quietly,
) -> Outcome:
    """Boots an image from a ROM that holds `keys`, and runs it until it halts or `cycles` are over.
    `flash` names a file that keeps the device's flash, and so its version, between boots."""
    design, saved = slot(design), _read_flash(Path(flash)) if flash else None
    check_keys(keys)
    if design:
        for key in keys:
            design.check_serves(key.params)
    if saved and least_version:
        raise FormatError(f"{flash} has its own version; only a new device can be given one")
    rom_bytes = rom_bytes_for(*(key.params for key in keys))
    with Soc(design, rom_bytes=rom_bytes, activity=activity) as soc:
        if saved:
            soc.flash[:] = saved
        write_image(soc, image)
        provision(soc, keys, revoked=revoked, least_version=least_version, activity=activity)
        with activity("Booting"):
            line, boot_cycles = run_rom(soc), soc.cycles
            output = line + soc.run(cycles).decode(errors="replace")
        if flash:
            kind = Kind("a device's flash", lambda head: head == saved)
            Outputs([flash], kind).write([bytes(soc.flash)], mode=0o600)
        return Outcome(line.startswith("ROM: booting"), output, boot_cycles, soc.exit_code)


def example_image(params: str | Params, *, activity: Activity = quietly) -> tuple[bytes, PublicKey]:
    """examples/firmware/hello.c as version 1, and the throwaway key that has signed it."""
    firmware = build_firmware([SOURCES / "examples/firmware/hello.c"], activity=activity)
    with (
        tempfile.TemporaryDirectory() as folder,
        SigningKey.generate(Path(folder, "key"), params, passphrase=None, record=folder) as key,
    ):
        return sign_image(key, firmware.binary, 1), key.public_key


def _read_flash(path: Path) -> bytes | None:
    if not path.exists():
        drafts.check_new(path)
        return None
    data = files.read_small(path, "a device's flash")
    if len(data) != FLASH_BYTES or files.is_key_file(path):
        raise FormatError(f"{path} is not a device's flash, which has {FLASH_BYTES:,} bytes")
    return data
