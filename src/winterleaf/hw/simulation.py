"""Builds a design with Verilator, and loads it."""

import ctypes
import os
import platform
from ctypes import c_bool, c_char_p, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import Any

from ..errors import EngineError
from ..shipped import read_sources
from .designs import Design, write_tree
from .tools import Activity, Tool, cached

HARNESS = ["hardware/sim/harness.cpp", "engines/mmio/wlf_regs.h", "include/winterleaf/*.h"]


# A harness's C functions: for each, the type of its result, and then those of its arguments.
Signatures = dict[str, tuple[Any, ...]]

_HARNESS_FUNCTIONS: Signatures = {
    "read": (c_uint32, c_uint32),
    "write": (None, c_uint32, c_uint32),
    "sideload": (None, c_char_p, c_uint32, c_uint32),
    "alert": (c_bool,),
    **dict.fromkeys(["tamper", "reset"], (None, c_uint64)),
    **dict.fromkeys(["cycles", "transfers", "commands", "command_cycles"], (c_uint64,)),
}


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
        *["-CFLAGS", "-fPIC -fvisibility=hidden -I.. -I../include"],
        *["-LDFLAGS", "-shared", "-o", "../design.so"],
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


class Model:
    """A running simulation. Its harness's functions are named PREFIX_NAME. `new` returns a handle,
    which each of the others takes ahead of the arguments in its signature."""

    def __init__(self, library: Path, prefix: str, functions: Signatures, *options: bytes) -> None:
        self._library, self._prefix = ctypes.CDLL(os.fspath(library)), prefix
        for name, (result, *arguments) in (functions | {"free": (None,)}).items():
            function = self._function(name)
            function.restype, function.argtypes = result, [c_void_p, *arguments]
        self._function("new").restype = c_void_p
        self.handle: int | None = self._function("new")(*options)

    def _function(self, name: str) -> Any:
        return getattr(self._library, f"{self._prefix}_{name}")

    def address(self, name: str) -> int | None:
        return ctypes.cast(self._function(name), c_void_p).value

    def call(self, name: str, *arguments: object) -> Any:
        if self.handle is None:
            raise EngineError("the simulation is closed")
        return self._function(name)(self.handle, *arguments)

    def close(self) -> None:
        if self.handle is not None:
            self.call("free")
        self.handle = None


def start(library: Path, waveform: bytes = b"") -> Model:
    """Runs a design from `build`. `waveform` names the VCD file to write, if there is one."""
    return Model(library, "wlf_sim", _HARNESS_FUNCTIONS, waveform)
