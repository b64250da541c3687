"""The RISC-V system on a ULX3S board, as a bitstream that boots a signed image."""

import shutil
import struct
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..errors import FormatError
from ..public_key import PublicKey
from ..shipped import read_sources
from . import fpga
from .designs import Design
from .soc.booting import IMAGE_AT, check_keys, padded_image, rom_contents
from .soc.firmware import build_rom
from .soc.machine import name_of, slot, system_rtl
from .tools import Activity, Tool, cached, quietly
from .yosys import Circuit

FLASH_BYTES = 128 << 10  # the simulated system's would need more block RAMs than there are
PART = "LFE5U-85F, speed grade 6"

_SIGNER = b"This board takes no signing key."  # in any firmware that calls soc_signer_area
_PINS = "hardware/soc/boards/ulx3s.lpf"
_PLACE_AND_ROUTE = [  # it fails if a port has no pin, or if a path is too slow for the PLL's clock
    *["--85k", "--package", "CABGA381", "--speed", "6", *fpga.PLACING],
    *["--lpf", _PINS, "--textcfg", "chip.config"],
]


@dataclass(frozen=True)
class Bitstream:
    data: bytes
    figures: dict[str, Any]  # what `winterleaf hw bitstream --json` prints


def _words(data: bytes) -> str:
    return "".join(f"{word:08x}\n" for (word,) in struct.iter_unpack("<I", data))


def circuit(
    image: bytes, keys: Sequence[PublicKey], design: Design | None, activity: Activity = quietly
) -> Circuit:
    """The board's top, with the ROM and the flash of a new device."""
    check_keys(keys)
    if design:
        design.check_serves(keys[0].params)
    if _SIGNER in image:
        raise FormatError(
            "the firmware keeps a signing key, and this board takes none: its flash forgets the "
            "index at power-off, so leaves would sign twice. Simulate it with `hw boot --flash`"
        )
    flash = b"\xff" * IMAGE_AT + padded_image(image, FLASH_BYTES // 2 - IMAGE_AT)
    memories = {
        "rom.hex": _words(
            rom_contents(build_rom(design, *(key.params for key in keys), activity=activity), keys)
        ),
        "flash.hex": _words(flash.ljust(FLASH_BYTES, b"\xff")),
    }
    texts = system_rtl(design) | read_sources("hardware/soc/boards/*.sv") | memories
    parameters = f"Accelerated=1'b{design is not None:d}", f"FlashSize={FLASH_BYTES}"
    return Circuit(f"ulx3s-{name_of(design)}", texts, "ulx3s", parameters)


def build(top: Circuit, activity: Activity = quietly) -> Bitstream:
    ecppack = Tool.find("ecppack")  # before minutes of synthesis
    netlist = fpga.map_to(top, "ecp5", activity)
    routed = fpga.route(top.name, netlist, _PLACE_AND_ROUTE, read_sources(_PINS), activity)

    def pack(folder: Path) -> None:
        shutil.copy(routed / "chip.config", folder)
        with activity("Packing the bitstream"):
            ecppack.run(["chip.config", "chip.bit"], folder, "ecppack.log")

    packed = cached(f"{top.name}-packed", [ecppack.identity, routed.name], pack)
    fmax, clock = fpga.slowest_clock(routed)
    figures = {"board": "ULX3S", "part": PART, "kind": "synthesised"} | fpga.area(netlist, "ecp5")
    figures |= {"clock_mhz": clock, "fmax_mhz": fmax}
    return Bitstream((packed / "chip.bit").read_bytes(), figures)


def bitstream(
    image: bytes,
    keys: Sequence[PublicKey],
    design: str | Design | None = "leaf",
    *,
    activity: Activity = quietly,
) -> Bitstream:
    """The system around `design`, with `keys` in its ROM and `image` in its flash."""
    design = slot(design)
    built = build(circuit(image, keys, design, activity), activity)
    return Bitstream(built.data, {"design": name_of(design)} | built.figures)
