"""Cross-compiles the C library with a program, for the system's CPU or for a Cortex-M3."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from ...files import StrPath
from ...formats.c_header import fixed_macros
from ...params import BENCHMARK_SET, Params
from ...shipped import read_sources
from ..designs import C_LIBRARY, Design, write_tree
from ..tools import Activity, Tool, cached, package_folder, quietly
from .machine import ROM_BYTES, slot

TARGETS = {
    "rv32": ["--target=riscv32-freestanding-none", "-mcpu=generic_rv32+m+zicsr+zifencei+relax"],
    "cortex-m3": ["--target=thumb-freestanding-eabi", "-mcpu=cortex_m3"],
}
_FLAGS = [
    *["-std=c11", "-ffreestanding", "-g", "-fno-sanitize=all", "-fno-stack-protector"],
    *["-fomit-frame-pointer", "-fno-unwind-tables", "-ffunction-sections", "-fdata-sections"],
    *["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Wshadow"],
    *["-Iinclude", "-I.", "-Ihardware"],
]
_SLOT = 0xA0000000
_TAG = re.compile(r"_for_\w+_(any_engine|mmio|portable)")  # see linkage.h


@dataclass(frozen=True)
class Program:
    binary: bytes  # all that is loaded, from the lowest address
    functions: dict[str, range]
    elf: Path

    def function_at(self, address: int) -> str | None:
        return next((name for name, span in self.functions.items() if address in span), None)


def fixed_set(params: Params) -> list[str]:
    return [f"-DWLF_FIXED_{name}={value}" for name, value in fixed_macros(params).items()]


def engine_flags(design: Design | None, *, fixed: bool = True) -> list[str]:
    flags = [f"-DWLF_MMIO_BASE={_SLOT:#x}"] if design else []
    if fixed:
        flags.append(f'-DWLF_FIXED_ENGINE="engines/{"mmio" if design else "portable"}/fixed.h"')
    return flags + ([f"-DWLF_MMIO_FEATURES={design.features:#x}"] if design and fixed else [])


def compile_program(
    name: str,
    texts: Mapping[str, str],
    flags: Sequence[str],
    *,
    target: str = "rv32",
    activity: Activity = quietly,
) -> Program:
    """Links the library with the C and assembly among `texts`, under the linker script there."""
    zig = Tool.find("zig", activity)
    library = read_sources(*C_LIBRARY, "device/*", "hardware/soc/runtime/string.c")
    if not any("WLF_MMIO_BASE" in flag for flag in flags):
        library = {path: text for path, text in library.items() if "/mmio/" not in path}
    texts = library | dict(texts)
    script = next(path for path in texts if path.endswith(".ld"))
    units = [path for path in texts if path.endswith((".c", ".S"))]
    common = ["cc", *TARGETS[target], *_FLAGS, *flags]

    def make(folder: Path) -> None:
        write_tree(folder, texts)
        with activity(f"Compiling {name}"):
            # The code generator calls these, so they must outlive link-time optimisation.
            units.remove(strings := "hardware/soc/runtime/string.c")
            zig.run([*common, "-fno-lto", "-c", strings, "-o", "string.o"], folder, "zig.log")
            linking = ["-T", script, "-Wl,--gc-sections", "-o", "program.elf"]
            zig.run([*common, *units, "string.o", *linking], folder, "zig.log")

    return read_program(
        cached(name, [zig.identity, *common, *units, *texts.values()], make) / "program.elf"
    )


def read_program(elf: Path) -> Program:
    package_folder("elftools")
    from elftools.elf.elffile import ELFFile
    from elftools.elf.sections import SymbolTableSection

    with elf.open("rb") as file:
        parsed = ELFFile(file)
        loaded = {
            section["sh_addr"]: section.data()
            for section in parsed.iter_sections("SHT_PROGBITS")
            if section["sh_flags"] & 2 and section["sh_size"]
        }
        functions = {
            _TAG.sub("", symbol.name): range(
                start := symbol["st_value"] & ~1, start + symbol["st_size"]
            )
            for table in parsed.iter_sections()
            if isinstance(table, SymbolTableSection)
            for symbol in table.iter_symbols()
            if symbol["st_info"]["type"] == "STT_FUNC"
        }
    binary = b""
    for address, data in sorted(loaded.items()):
        binary = binary.ljust(address - min(loaded), b"\0") + data
    return Program(binary, functions, elf)


def build_firmware(
    sources: Iterable[StrPath],
    design: str | Design | None = "leaf",
    params: str | Params = BENCHMARK_SET,
    *,
    flags: Sequence[str] = (),
    fixed_engine: bool = True,
    activity: Activity = quietly,
) -> Program:
    """Builds C files and their headers into firmware for the system. The library in it serves one
    design and one parameter set. Waiting by interrupt needs `fixed_engine=False`."""
    own = {f"program/{Path(path).name}": Path(path).read_text("utf-8-sig") for path in sources}
    flags = [
        *["-O2", "-flto", "-DWLF_BATCH=32", *fixed_set(Params.named(params))],
        *engine_flags(slot(design), fixed=fixed_engine),
        *flags,
    ]
    texts = read_sources("hardware/soc/runtime/*", "hardware/soc/monitor/*.h") | own
    return compile_program("firmware", texts, flags, activity=activity)


def _only_set(sets: Iterable[Params]) -> Params | None:
    params, *others = {each.public for each in sets}
    return params if not others and (params.standard or params.scheme != "HSS") else None


def rom_bytes_for(*sets: Params) -> int:
    """A ROM that is not fixed to one set has every scheme and hash, and is four times as large.
    One for HSS of several levels takes any lower ones, and is twice as large."""
    only = _only_set(sets)
    return ROM_BYTES * (4 if not only else 1 if only.signature_bytes else 2)


def build_rom(design: Design | None, *sets: Params, activity: Activity = quietly) -> Program:
    """For keys of one set it is fixed to that, and otherwise it serves every set."""
    only = _only_set(sets)
    is_small = only and (only.hash == "SHA2-256" or (design and only.experimental))
    fits_unrolled = is_small and only and only.signature_bytes and not only.stateless
    texts = read_sources(
        "hardware/soc/rom/*", "hardware/soc/runtime/soc.[ch]", "hardware/soc/runtime/start.S"
    )
    script = "hardware/soc/rom/rom.ld"
    texts[script] = texts[script].replace(f"{ROM_BYTES >> 10}K", str(rom_bytes_for(*sets)))
    flags = ["-O2" if fits_unrolled else "-Os", "-flto", "-fno-unroll-loops", "-Werror"]
    flags += ["-DWLF_BATCH=1", *(fixed_set(only) if only else ()), *engine_flags(design)]
    return compile_program("rom", texts, flags, activity=activity)
