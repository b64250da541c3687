"""Counts the instructions of a chain step on 64-bit Arm, under qemu."""

import subprocess
from pathlib import Path

from winterleaf.hw.tools import Tool

from ..report import ROOT
from .limit import Rows

SETS = ["XMSS-SHA2_10_256", "XMSS-SHA2_10_192", "XMSS-SHA2_10_512", "XMSS-SHAKE_10_256"]
ENGINES = ["portable", "neon", "armsha"]
TARGET = "aarch64-linux-musl"
CHAINS = 16  # as in the program


def build() -> None:
    zig = Tool.find("zig")
    cc = [*map(str, zig.command), "cc", f"--target={TARGET}"]
    settings = ["--toolchain", f"{ROOT}/cmake/zig.cmake", f"-DZIG_TARGET={TARGET}"]
    program = [f"-I{ROOT}", f"-I{ROOT}/include", f"{ROOT}/bench/programs/steps.c"]
    for command in (
        ["cmake", "-S", str(ROOT), "-G", "Ninja", "-DCMAKE_C_COMPILER_LAUNCHER=", *settings],
        ["cmake", "--build", ".", "--target", "winterleaf_static"],
        [*cc, "-O2", *program, "libwinterleaf.a", "-o", "steps"],
    ):
        subprocess.run(command, check=True, env=zig.environment(), stdout=subprocess.DEVNULL)


def instructions(params: str, engine: str, log_w: int) -> int:
    """qemu logs a line for each block that it runs, and here a block is one instruction."""
    qemu = ["qemu-aarch64", "-cpu", "max", "-singlestep", "-d", "exec,nochain", "-D", "trace"]
    subprocess.run([*qemu, "steps", params, engine, str(log_w)], check=True)
    return Path("trace").read_bytes().count(b"\n")


def step(params: str, engine: str) -> str:
    """Chains of three steps, less chains of one."""
    return (
        f"{(instructions(params, engine, 2) - instructions(params, engine, 1)) / (2 * CHAINS):,.0f}"
    )


def arm() -> Rows:
    build()
    rows = [["set", *(f"`{engine}`" for engine in ENGINES)]]
    return rows + [[params, *(step(params, engine) for engine in ENGINES)] for params in SETS]
