"""Measures the code and the stack of small builds, on RV32 and on a Cortex-M3.

Usage, from the project's root: python -m bench.footprint

Code is all that the ROM holds: instructions, constants, memcpy and the compiler's helpers. The stack
is how deep the program really writes while Unicorn runs it, the verifier's own state included.
"""

from dataclasses import dataclass
from pathlib import Path

import unicorn
from unicorn import arm_const, riscv_const

from winterleaf import Params
from winterleaf.hw.operations import Reference
from winterleaf.hw.soc.firmware import TARGETS, Program, compile_program, engine_flags, fixed_set

from .report import publish

PROGRAMS = Path(__file__).with_name("programs")
VALID = 0x5AC396E1
RAM, RAM_BYTES, RETURN = 0x20000000, 1 << 16, 0x8000


@dataclass(frozen=True)
class Footprint:
    code: int
    stack: int


def build(source: str, target: str, flags: list[str]) -> Program:
    texts = {name: (PROGRAMS / name).read_text() for name in (source, "rom.ld")}
    flags = ["-Oz", "-flto", "-Werror", "-DWLF_BATCH=1", *flags]
    return compile_program(Path(source).stem, texts, flags, target=target)


def call(program: Program, target: str, *arguments: bytes | int) -> tuple[int, int]:
    """Calls the program's entry, and returns its result and the stack that it took."""
    if target == "rv32":
        cpu, thumb = unicorn.Uc(unicorn.UC_ARCH_RISCV, unicorn.UC_MODE_RISCV32), 0
        sp, ra, first = (getattr(riscv_const, f"UC_RISCV_REG_{x}") for x in ("SP", "RA", "A0"))
    else:
        mode = unicorn.UC_MODE_THUMB | unicorn.UC_MODE_MCLASS
        cpu, thumb = unicorn.Uc(unicorn.UC_ARCH_ARM, mode), 1
        sp, ra, first = (getattr(arm_const, f"UC_ARM_REG_{x}") for x in ("SP", "LR", "R0"))
    cpu.mem_map(0, 1 << 16)
    cpu.mem_write(0, program.binary)
    cpu.mem_map(RAM, RAM_BYTES)
    top = free = RAM + RAM_BYTES // 2
    cpu.mem_write(RAM, b"\xa5" * (top - RAM))
    for register, argument in enumerate(arguments, first):
        if isinstance(argument, bytes):
            cpu.mem_write(free, argument)
            argument, free = free, free + len(argument) // 4 * 4 + 4
        cpu.reg_write(register, argument)
    cpu.reg_write(sp, top)
    cpu.reg_write(ra, RETURN | thumb)
    cpu.emu_start(program.functions["_start"].start | thumb, RETURN)
    return cpu.reg_read(first), len(cpu.mem_read(RAM, top - RAM).lstrip(b"\xa5"))


def verifier(target: str, name: str = "XMSS-SHA2_10_256") -> Footprint:
    params = Params.named(name)
    program = build("verifier.c", target, [*fixed_set(params), *engine_flags(None)])
    reference = Reference.of(params)
    key, signature, message = reference.public_key.raw, reference.signature(5), reference.message(5)
    verdict, stack = call(program, target, key, signature, message, len(message))
    if verdict != VALID or call(program, target, key, signature, message, 31)[0] == VALID:
        raise RuntimeError(f"the verifier gives a wrong verdict on {target}")
    return Footprint(len(program.binary), stack)


def main() -> None:
    measured = {target: verifier(target) for target in TARGETS}
    rows = [[target, f"{each.code:,}", f"{each.stack:,}"] for target, each in measured.items()]
    caption = "Verifying XMSS-SHA2_10_256 in software, in bytes (measured, Clang 22, `-Oz -flto`)."
    publish("firmware.md", "footprint", caption, [["CPU", "code", "stack"], *rows])


if __name__ == "__main__":
    main()
