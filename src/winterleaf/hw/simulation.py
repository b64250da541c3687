"""Builds a design with Verilator, and loads it."""

import ctypes
import os
import platform
from pathlib import Path

from .designs import Design, read_sources, write_tree
from .tools import Activity, Tool, cached

HARNESS = ["hardware/sim/harness.cpp", "engines/mmio/wlf_regs.h", "include/winterleaf/*.h"]


def compiler_settings() -> str:
    """For Verilator's makefiles: the user's compiler, not the one that built Verilator."""
    compiler = os.environ.get("CXX", "c++")
    return f"CXX={compiler} LINK={compiler} AR=ar"


def verilate(
    name: str, top: str, texts: dict[str, str], options: list[str], activity: Activity
) -> Path:
    """Builds RTL and its harness into a shared library."""
    verilator = Tool.find("verilator", activity)
    arguments = [
        *["--cc", "--exe", "--build", "-j", "0", "-O3", "--output-split", "0"],
        *["--timescale", "1ns/1ns", "--top-module", top, "--Mdir", "objects"],
        *[
            "-CFLAGS",
            "-fPIC -fvisibility=hidden -I.. -I../include",
            "-LDFLAGS",
            "-shared",
            "-o",
            "../design.so",
        ],
        *["-MAKEFLAGS", f"{compiler_settings()} OPT_FAST=-O2 OPT_GLOBAL=-O1"],
        *options,
        *(path for path in texts if not path.endswith(".h")),
    ]

    def make(folder: Path) -> None:
        write_tree(folder, texts)
        with activity(f"Building {name} with Verilator"):
            verilator.run(arguments, folder, "verilator.log")

    inputs = [verilator.identity, platform.machine(), *arguments, *texts.values()]
    return cached(f"{name}-sim", inputs, make) / "design.so"


def build(design: Design, traced: bool, activity: Activity) -> Path:
    texts = design.rtl() | read_sources(*HARNESS)
    options = ["--assert", *(["--trace-vcd", "--trace-structs"] if traced else [])]
    return verilate(design.name, "winterleaf_apb", texts, options, activity)


def load(library: Path) -> ctypes.CDLL:
    loaded = ctypes.CDLL(os.fspath(library))
    loaded.wlf_sim_new.argtypes, loaded.wlf_sim_new.restype = [ctypes.c_char_p], ctypes.c_void_p
    loaded.wlf_sim_free.argtypes, loaded.wlf_sim_free.restype = [ctypes.c_void_p], None
    loaded.wlf_sim_read.argtypes = [ctypes.c_void_p, ctypes.c_uint32]
    loaded.wlf_sim_write.argtypes = [ctypes.c_void_p, ctypes.c_uint32, ctypes.c_uint32]
    loaded.wlf_sim_read.restype, loaded.wlf_sim_write.restype = ctypes.c_uint32, None
    loaded.wlf_sim_sideload.argtypes = [ctypes.c_void_p, ctypes.c_char_p, *2 * [ctypes.c_uint32]]
    loaded.wlf_sim_sideload.restype = None
    for pin in (loaded.wlf_sim_tamper, loaded.wlf_sim_reset):
        pin.argtypes, pin.restype = [ctypes.c_void_p, ctypes.c_uint64], None
    loaded.wlf_sim_alert.argtypes, loaded.wlf_sim_alert.restype = [ctypes.c_void_p], ctypes.c_bool
    for name in ("cycles", "transfers", "commands", "command_cycles"):
        counter = getattr(loaded, f"wlf_sim_{name}")
        counter.argtypes, counter.restype = [ctypes.c_void_p], ctypes.c_uint64
    return loaded
