"""Exports `core-verify` into a LiteX system, and there verifies a signed image in simulation.

    pip install litex
    python examples/litex/run.py [BYTES ...]

It uses the export as anyone's flow would: winterleaf.v, and the C files in driver/.
"""

import argparse
import logging
import random
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import litex
from soc import RAM_BYTES, write_system

from winterleaf import SigningKey
from winterleaf.hw import Design, export
from winterleaf.hw.simulation import compiler_settings
from winterleaf.hw.soc.firmware import read_program
from winterleaf.hw.tools import Tool

HERE = Path(__file__).resolve().parent
LITEX = Path(litex.__file__).parent / "soc"
CPU = LITEX / "cores/cpu/vexriscv"


def write_memory(path: Path, data: bytes) -> None:
    words = struct.iter_unpack("<I", data + bytes(-len(data) % 4))
    path.write_text("".join(f"{word:08x}\n" for (word,) in words))


def build_simulation(folder: Path) -> None:
    design = Design.named("core-verify").with_options(["dma"])
    export(design, folder / "ip", bus="wishbone", format="verilog")
    sources = ["ip/winterleaf.v", "system.v", *map(str, write_system(folder))]
    options = ["--cc", "--exe", "--build", "-Wno-fatal", "--no-timing", "--top-module", "system"]
    options += ["-MAKEFLAGS", f"{compiler_settings()} OPT_FAST=-O1"]
    Tool.find("verilator").run([*options, *sources, HERE / "bench.cpp"], folder, "verilator.log")


def build_firmware(folder: Path, key: SigningKey) -> None:
    (folder / "release_key.h").write_bytes(key.public_key.export("c", name="release_key"))
    options = ["cc", "--target=riscv32-freestanding-none", "-mcpu=generic_rv32+m+zicsr", "-O2"]
    options += ["-ffunction-sections", "-Wl,--gc-sections", "-DWLF_BATCH=4"]
    options += ["-DWLF_MMIO_BASE=0x80000000", "-Iip/driver", "-Iip/driver/include"]
    options += ["-I.", f"-I{LITEX}/software/include", f"-I{CPU}", f"-T{HERE}/firmware.ld"]
    sources = [CPU / "crt0.S", HERE / "firmware.c", *sorted(folder.glob("ip/driver/**/*.c"))]
    Tool.find("zig").run([*options, *sources, "-o", "firmware.elf"], folder, "zig.log")
    write_memory(folder / "system_rom.init", read_program(folder / "firmware.elf").binary)


def simulate(folder: Path, image: bytes, signature: bytes, *, by_dma: bool) -> tuple[str, int]:
    job = struct.pack("<II", by_dma, len(image)) + signature + image
    write_memory(folder / "system_main_ram.init", job)
    verdict, cycles = subprocess.check_output(["obj_dir/Vsystem"], cwd=folder, text=True).split()
    return verdict, int(cycles)


def check(folder: Path, key: SigningKey, size: int) -> None:
    image = random.Random(size).randbytes(size)
    signature = key.sign(image)
    tampered = image[:-1] + bytes([image[-1] ^ 1])
    for title, each, by_dma in (
        ("by DMA", image, True),
        ("by DMA, with one bit changed", tampered, True),
        ("copied by the CPU", image, False),
    ):
        verdict, cycles = simulate(folder, each, signature, by_dma=by_dma)
        print(f"{size:,} bytes {title}: {verdict} in {cycles:,} cycles, simulated", flush=True)
        if verdict != ("valid" if each == image else "refused"):
            sys.exit("the system decided wrongly")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("sizes", nargs="*", type=int, default=[1 << 20], metavar="BYTES")
    sizes = parser.parse_args().sizes
    if not all(0 < size <= RAM_BYTES - 4096 for size in sizes):
        parser.error(f"an image has from 1 to {RAM_BYTES - 4096} bytes")
    logging.disable(logging.INFO)
    with tempfile.TemporaryDirectory() as temporary:
        work = Path(temporary)
        build_simulation(work)
        # A throwaway key from fixed seeds, so that each run takes the same cycles.
        with SigningKey.generate(
            work / "key",
            "XMSS-SHA2_10_256",
            passphrase=None,
            record=work,
            seeds=bytes(range(96)),
            unused=range(1024),
        ) as throwaway:
            build_firmware(work, throwaway)
            for size in sizes:
                check(work, throwaway, size)
