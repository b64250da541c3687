"""The system in Verilator, cycle by cycle."""

import ctypes
from ctypes import POINTER, c_bool, c_char_p, c_int, c_int64, c_size_t, c_uint32, c_uint64, c_void_p
from pathlib import Path
from typing import NamedTuple, Self

from ...errors import EngineError
from ...shipped import read_sources
from ..designs import Design
from ..simulation import Model, Signatures, verilate
from ..tools import Activity, package_folder, quietly

ROM_BYTES, RAM_BYTES, FLASH_BYTES, PAGE_BYTES = 16 << 10, 128 << 10, 256 << 10, 2 << 10
FOREVER = 2**63

_BIT_CYCLES = 4
_SLICE = 1 << 18  # cycles between two looks for Ctrl-C
_JUMP_TO_RAM = bytes.fromhex(
    "b7020090 3793c35a 1303136e 23a06202"  # SOC->verdict = WLF_VALID, in each of two passes
    "b7020010 0f100000 67800200"  # lui t0, 0x10000; fence.i; jr t0
)
_FUNCTIONS: Signatures = {
    "reset": (None,),
    "checkpoint": (None,),
    "rewind": (None,),
    "memory": (c_void_p, c_int),
    "cycles": (c_uint64,),
    "exit_code": (c_int,),
    "run": (None, c_uint64, c_size_t, c_uint64),
    "send": (None, c_char_p, c_size_t),
    "receive": (c_size_t, c_char_p, c_size_t),
    "probe": (None, c_bool, c_uint64, c_bool),
    "escape": (c_int64,),
    "skip_first_pass": (None,),
    "repeats": (c_bool, c_uint64),
    "trace": (c_size_t, c_void_p),
}


def slot(design: str | Design | None) -> Design | None:
    """The design in the system's APB slot. For the name `none` the slot is empty."""
    empty = design is None or (isinstance(design, str) and design.lower() == "none")
    found = None if empty or design is None else Design.named(design)
    if found and (found.level == "stream" or found.memory == "external"):
        raise EngineError(f"{found.name} needs more ports than the system's APB slot has")
    return found


def name_of(design: Design | None) -> str:
    return design.name if design else "none"


def system_rtl(design: Design | None) -> dict[str, str]:
    """Every file of the system, in an order that compiles."""
    cpu = package_folder("pythondata_cpu_vexriscv") / "verilog" / "VexRiscv.v"
    own = read_sources("hardware/soc/rtl/soc_pkg.sv", "hardware/soc/rtl/*.sv")
    return (design or Design.named("sha256")).rtl() | {cpu.name: cpu.read_text()} | own


def _build(design: Design | None, rom_bytes: int, activity: Activity) -> Path:
    texts = (
        read_sources("hardware/sim/soc.vlt")
        | system_rtl(design)
        | read_sources("hardware/sim/soc.cpp")
    )
    options = [
        *["--no-assert", "--flatten", f"-GAccelerated=1'b{design is not None:d}"],
        f"-GRomBytes={rom_bytes}",
        *[f"-GBitCycles={_BIT_CYCLES}", "-CFLAGS", f"-DBIT_CYCLES={_BIT_CYCLES}"],
    ]
    return verilate(f"soc-{name_of(design)}", "winterleaf_soc", texts, options, activity)


class Executed(NamedTuple):
    address: int
    number: int  # among all that were decoded since the reset, wrong guesses included
    cycle: int  # of its decoding


class Soc:
    """One system, just out of reset, with erased flash. `rom`, `ram` and `flash` are its memories,
    which may be read and written between runs, and must not be used once it is closed."""

    def __init__(
        self,
        design: str | Design | None,
        *,
        rom_bytes: int = ROM_BYTES,
        activity: Activity = quietly,
    ) -> None:
        self.design = slot(design)
        built = _build(self.design, rom_bytes, activity)
        self.identity = built.parent.name  # changes with the RTL and the tools
        self._model = Model(built, "wlf_soc", _FUNCTIONS)
        self._call = self._model.call
        self.rom, self.ram, self.flash = (
            memoryview((ctypes.c_uint8 * size).from_address(self._call("memory", i))).cast("B")
            for i, size in enumerate([rom_bytes, RAM_BYTES, FLASH_BYTES])
        )

    def reset(self) -> None:
        """As when the power fails and returns: only the ROM and the flash keep their contents."""
        self._call("reset")
        self.ram[:] = b"\xa5" * RAM_BYTES

    def start(self, firmware: bytes) -> None:
        """Resets, and enters firmware as a debugger would: with no boot ROM, and no signature."""
        self.rom[: len(_JUMP_TO_RAM)] = _JUMP_TO_RAM
        self.reset()
        self.ram[: len(firmware)] = firmware

    @property
    def cycles(self) -> int:
        """The cycles since the last reset."""
        return int(self._call("cycles"))

    @property
    def exit_code(self) -> int | None:
        """None until the software halts."""
        code: int = self._call("exit_code")
        return None if code < 0 else code

    @property
    def running(self) -> bool:
        return self.exit_code is None and self.escape is None

    def send(self, data: bytes) -> None:
        """Queues bytes for the UART."""
        self._call("send", data, len(data))

    def run(self, cycles: int = FOREVER, *, output: int = FOREVER) -> bytes:
        """Runs until the software halts, the cycles are over, or the UART has given `output` bytes.
        Returns what it gave."""
        received, end = bytearray(), self.cycles + cycles
        while True:
            most = max(0, min(end - self.cycles, _SLICE))
            self._call("run", most, output - len(received), FOREVER)
            part = ctypes.create_string_buffer(min(output - len(received), _SLICE))
            size = self._call("receive", part, len(part))
            received += part.raw[:size]
            if len(received) >= output or self.cycles >= end or not self.running:
                return bytes(received)

    def run_into_write(self, flash_cycles: int, cycles: int) -> bool:
        """Runs until the flash has been busy for `flash_cycles`, and returns whether that came
        within `cycles`. A reset then tears the write."""
        end = self.cycles + cycles
        self._call("run", cycles, FOREVER, flash_cycles)
        return self.cycles < end and self.exit_code is None

    def checkpoint(self) -> None:
        self._call("checkpoint")

    def rewind(self) -> None:
        """Goes back to the last checkpoint."""
        self._call("rewind")

    def skip_first_pass(self) -> None:
        """Just after a reset: goes on as if the ROM's first pass had found a good image."""
        self._call("skip_first_pass")

    def probe(self, *, trace: bool = False, skip: int = FOREVER, confine: bool = False) -> None:
        """`trace` records the instructions. `skip` turns the one with that number into a no-op, as
        a glitch might. `confine` ends a run at the first one from outside the ROM."""
        self._call("probe", trace, skip, confine)

    @property
    def escape(self) -> int | None:
        """The address of the instruction that has ended a confined run."""
        address: int = self._call("escape")
        return None if address < 0 else address

    def repeats(self, cycles: int) -> bool:
        """Runs with the cycle counter held, and returns whether every flip-flop and memory comes
        back to its present value within `cycles`. The system then hangs for ever."""
        return bool(self._call("repeats", cycles))

    def trace(self) -> list[Executed]:
        words = POINTER(c_uint32)()
        size = self._call("trace", ctypes.byref(words))
        return [Executed(*words[at : at + 3]) for at in range(0, size, 3)]

    def close(self) -> None:
        for memory in (self.rom, self.ram, self.flash):
            memory.release()
        self._model.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
