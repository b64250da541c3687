"""Measures the code and the stack of small builds, on RV32 and on Cortex-M CPUs.

Usage, from the project's root: python -m bench.footprint

Code is all that the ROM holds: instructions, constants, memcpy and the compiler's helpers. The
stack is how deep the program really writes while Unicorn runs it, its own state included.
"""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import unicorn
from unicorn import arm_const, riscv_const

from winterleaf import Engine, Params, PublicKey
from winterleaf.formats import c_verifier
from winterleaf.hw import Design, simulation
from winterleaf.hw.operations import Reference
from winterleaf.hw.registers import VERDICT_VALID
from winterleaf.hw.soc.firmware import (
    TARGETS,
    Program,
    build_rom,
    compile_program,
    engine_flags,
    fixed_set,
    read_program,
)
from winterleaf.hw.soc.machine import slot as design_in_slot
from winterleaf.hw.tools import Tool, cached, quietly
from winterleaf.mode import Mode
from winterleaf.native import device_key
from winterleaf.shipped import SOURCES

from . import results, sources
from .marked import Figure
from .record import recorded
from .report import publish

PROGRAMS = Path(__file__).with_name("programs")
RAM, RAM_BYTES, RETURN, SLOT = 0x20000000, 1 << 17, 0xFFFF0, 0xA0000000
CPUS = TARGETS | {"cortex-m0": ["--target=thumb-freestanding-eabi", "-mcpu=cortex_m0"]}
_STRINGS = "hardware/soc/runtime/string.c"
SET = "XMSS-SHA2_10_256"
SETS = [SET, "LMS_SHA256_M24_H15_W4", "SLH-DSA-SHA2-128s"]


@dataclass(frozen=True)
class Footprint:
    code: int
    stack: int


def build(source: str, target: str, flags: list[str]) -> Program:
    texts = {name: (PROGRAMS / name).read_text() for name in (source, "rom.ld")}
    flags = ["-Oz", "-flto", "-Werror", "-DWLF_BATCH=1", *flags]
    return compile_program(Path(source).stem, texts, flags, target=target)


def build_exported(key: PublicKey, target: str, *flags: str) -> Program:
    """What `export --format verifier` writes, with a memcpy and a memset, as a whole program."""
    zig, script, strings = Tool.find("zig"), PROGRAMS / "rom.ld", SOURCES / _STRINGS
    cc = ["cc", *CPUS[target], "-fno-sanitize=all", "-fno-stack-protector"]  # as other compilers
    texts = [
        *c_verifier.write(key.params, key.raw).values(),
        *map(Path.read_bytes, (script, strings)),
    ]

    def make(folder: Path) -> None:
        source, _ = key.save_verifier(folder)
        includes = [f"-I{SOURCES}", f"-I{SOURCES / 'include'}"]
        zig.run([*cc, "-Oz", "-ffreestanding", *includes, "-c", strings], folder, "zig.log")
        linking = ["-T", str(script), "-Wl,-e,winterleaf_verify,--gc-sections", "-o", "program.elf"]
        zig.run([*cc, "-g", *flags, source, "string.o", *linking], folder, "zig.log")

    return read_program(
        cached("exported", [zig.identity, *cc, *flags, *texts], make) / "program.elf"
    )


@contextmanager
def simulated(design: Design) -> Iterator[tuple[Any, ...]]:
    """Unicorn's hooks for the loads and stores that reach a design."""
    model = simulation.start(simulation.build(design, False, quietly))

    def read(_cpu: Any, offset: int, _size: int, _user: None) -> int:
        return int(model.call("read", offset))

    def write(_cpu: Any, offset: int, _size: int, value: int, _user: None) -> None:
        model.call("write", offset, value)

    with closing(model):
        yield read, None, write, None


def call(
    program: Program,
    target: str,
    *arguments: bytes | int,
    slot: tuple[Any, ...] = (),
    misaligned: bool = False,
) -> tuple[int, int]:
    """Calls the program's entry, and returns its result and the stack that it took."""
    emulator: Any = unicorn.Uc  # type: ignore[attr-defined]
    if target == "rv32":
        cpu, thumb = emulator(unicorn.UC_ARCH_RISCV, unicorn.UC_MODE_RISCV32), 0
        sp, ra, first = (getattr(riscv_const, f"UC_RISCV_REG_{x}") for x in ("SP", "RA", "A0"))
    else:
        cpu, thumb = emulator(unicorn.UC_ARCH_ARM, unicorn.UC_MODE_THUMB), 1
        cpu.ctl_set_cpu_model(getattr(arm_const, f"UC_CPU_ARM_{target.upper().replace('-', '_')}"))
        sp, ra, first = (getattr(arm_const, f"UC_ARM_REG_{x}") for x in ("SP", "LR", "R0"))
    cpu.mem_map(0, 1 << 20)
    cpu.mem_write(0, program.binary)
    cpu.mem_map(RAM, RAM_BYTES)
    if slot:
        cpu.mmio_map(SLOT, 1 << 12, *slot)
    top = RAM + RAM_BYTES // 2
    free = top + misaligned
    cpu.mem_write(RAM, b"\xa5" * (top - RAM))
    for register, argument in enumerate(arguments, first):
        if isinstance(argument, bytes):
            cpu.mem_write(free, argument)
            cpu.reg_write(register, free)
            free += len(argument) // 4 * 4 + 4
        else:
            cpu.reg_write(register, argument)
    cpu.reg_write(sp, top)
    cpu.reg_write(ra, RETURN | thumb)
    entry = program.functions.get("_start") or program.functions["winterleaf_verify"]
    cpu.emu_start(entry.start | thumb, RETURN)
    return cpu.reg_read(first), len(cpu.mem_read(RAM, top - RAM).lstrip(b"\xa5"))


def _signed(name: str) -> tuple[PublicKey, bytes, bytes]:
    reference, message = Reference.of(Params.named(name)), bytes(range(32))
    signer = reference.signer(Engine())
    if signer.params.stateless:
        signature = signer.sign_stateless(Mode(deterministic=True), lambda: [message])
    else:
        signature = signer.sign(signer.reserve(5, 6, 1, lambda _: None), [message])
    return reference.public_key, message, signature


def verifier(target: str, name: str = SET) -> Footprint:
    key, message, signature = _signed(name)
    flags = [*fixed_set(key.params), *engine_flags(None), f"-DSCHEME={key.params.native.scheme}"]
    program = build("verifier.c", target, flags)
    (verdict, stack), (on_another, _) = (
        call(program, target, key.raw, signature, message, size) for size in (len(message), 31)
    )
    if verdict != VERDICT_VALID or on_another == VERDICT_VALID:
        raise RuntimeError(f"the verifier gives a wrong verdict on {target}")
    return Footprint(len(program.binary), stack)


def exported(target: str, name: str = SET) -> Footprint:
    """Its code includes the key."""
    key, message, signature = _signed(name)
    program = build_exported(key, target, "-Oz")
    (verdict, stack), (on_another, _) = (
        call(program, target, message, size, signature, len(signature))
        for size in (len(message), 31)
    )
    if verdict != VERDICT_VALID or on_another == VERDICT_VALID:
        raise RuntimeError(f"the exported verifier gives a wrong verdict on {target}")
    return Footprint(len(program.binary), stack)


def mote(target: str, params: Params, *, traversal: bool = False) -> Footprint:
    """Signs, and verifies that signature, with the simulated design on the bus."""
    design, reference, index = Design.named("mote"), Reference.of(params), 1
    flags = [*fixed_set(params), *engine_flags(design), *["-DWITH_TRAVERSAL"] * traversal]
    program = build("mote.c", target, flags)
    path = reference.signature(index)[-params.h * params.n :]
    if traversal:  # it stands one step back
        path = device_key.traversal_state(
            reference.signer(Engine()), index - 1, device_key.DEFAULT_K
        )
    stored = index.to_bytes(4, "little") + reference.public_key.raw + reference.seeds + path
    with simulated(design) as slot:
        room = bytes(params.signature_bytes)
        verdict, stack = call(program, target, stored, b"message", 7, room, slot=slot)
    if verdict != VERDICT_VALID:
        raise RuntimeError(f"the mote's own signature is not valid on {target}")
    return Footprint(len(program.binary), stack)


def program_sources(name: str, accelerated: bool) -> sources.Sources:
    own = sources.files(f"bench/programs/{name}", "bench/programs/rom.ld")
    return sources.cross_compiled(accelerated) + own


@recorded(lambda _target, _name: program_sources("verifier.c", False))
def verifier_bytes(target: str, name: str) -> dict[str, int]:
    return vars(verifier(target, name))


@recorded(
    lambda _target, _name: (
        sources.cross_compiled(False)
        + sources.files("src/winterleaf/formats/c_*.py", "src/winterleaf/formats/amalgam/*.py")
    )
)
def exported_bytes(target: str, name: str) -> dict[str, int]:
    return vars(exported(target, name))


@recorded(lambda design: sources.rom(design != "none"))
def rom_bytes(design: str) -> int:
    """The ROM that `hw boot` runs, without its table of keys."""
    return len(build_rom(design_in_slot(design), Params.named(SET)).binary)


def sizes() -> None:
    def cells(figure: Figure) -> list[str]:
        return [f"{figure[key]:,}" for key in ("code", "stack")]

    heading = [
        "set",
        "CPU",
        "one file: code and key",
        "stack",
        "library: code without the key",
        "stack",
    ]
    rows = [
        [
            name,
            cpu,
            *cells(exported_bytes(cpu, name)),
            *(cells(verifier_bytes(cpu, name)) if cpu in TARGETS else ["", ""]),
        ]
        for name in SETS
        for cpu in CPUS
    ]
    caption = (
        "Verifying in software, in bytes (measured, Clang 22, `-Oz`, and `-flto` for the library). "
        f"The system's whole boot ROM for {SET}, at `-O2` on rv32, has "
        f"{rom_bytes('none'):,} bytes of code in software, and {rom_bytes('leaf'):,} with `leaf`."
    )
    publish("firmware.md", "footprint", caption, [heading, *rows])


TABLES = [sizes]

if __name__ == "__main__":
    results.main("footprint")
