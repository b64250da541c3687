"""Writes all that comes from wlf_regs.rdl, under a given root."""

import re
import sys
import tempfile
import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import cast

from peakrdl_regblock import RegblockExporter
from peakrdl_regblock.cpuif.passthrough import PassthroughCpuif
from peakrdl_regblock.udps import ALL_UDPS
from systemrdl.compiler import RDLCompiler
from systemrdl.node import AddrmapNode, FieldNode, RegNode
from systemrdl.rdltypes.user_enum import UserEnum

Enums = list[type[UserEnum]]

SOURCE = Path(__file__).with_name("wlf_regs.rdl")
NOTICE = "Generated from hardware/rtl/registers/wlf_regs.rdl by `make registers`. Do not edit."
WAIVED = ["GENUNNAMED", "MULTIDRIVEN", "UNUSEDSIGNAL", "UNUSEDPARAM", "WIDTHEXPAND", "WIDTHTRUNC"]


def waived(body: str, rules: list[str]) -> str:
    off, on = (
        "".join(f"/* verilator lint_{switch} {rule} */\n" for rule in rules)
        for switch in ("off", "on")
    )
    return f"// {NOTICE}\n{off}{body}\n{on}"


def block(top: AddrmapNode) -> Iterator[tuple[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        RegblockExporter().export(
            top,
            folder,
            cpuif_cls=PassthroughCpuif,
            default_reset_activelow=True,
            default_reset_async=True,
        )
        for path in sorted(Path(folder).iterdir()):
            body = re.sub(r"\A(//.*\n)+", "", path.read_text()).strip()
            # The stored inputs acknowledge all the time, which this assertion does not foresee.
            body = re.sub(r" *assert_bad_ext_(wr|rd)_ack:[^;]*;\n", "", body)
            body = re.sub(r"\n *typedef enum[^;]*;\n", "", body)  # wlf_codes_pkg has them
            yield f"hardware/rtl/registers/{path.name}", waived(body, WAIVED)


def codes(enum: type[UserEnum]) -> dict[str, UserEnum]:
    prefix = enum.type_name.removesuffix("_e").upper()
    return {f"{prefix}_{member.name}": member for member in enum}


def constants(top: AddrmapNode, enums: Enums) -> Iterator[dict[str, str]]:
    """The names and values that every language gets: a group for each register and each enum."""
    for register in top.registers():
        group = {f"REG_{register.inst_name}": f"0x{register.raw_address_offset:03X}"}
        for field in named_fields(register):
            name = f"{register.inst_name}_{field.inst_name}"
            if field.width == 32:
                group[name] = f"0x{field.get_property('reset'):08X}"
            else:
                group[f"{name}_SHIFT"] = str(field.low)
                group[f"{name}_MASK"] = f"0x{(1 << field.width) - 1 << field.low:08X}"
        yield group
    for enum in enums:
        yield {name: number(member.value) for name, member in codes(enum).items()}


def number(value: int) -> str:
    return str(value) if value < 128 else f"0x{value:X}"


def named_fields(register: RegNode) -> list[FieldNode]:
    return [field for field in register.fields() if field.inst_name != "VALUE"]


def header(groups: list[dict[str, str]]) -> str:
    lines = [f"#define WLF_{name} {value}u" for group in groups for name, value in group.items()]
    guard = ["#ifndef WLF_REGS_H", "#define WLF_REGS_H"]
    return "\n".join([f"/* {NOTICE} */", *guard, "", *lines, "", "#endif", ""])


def module(groups: list[dict[str, str]]) -> str:
    pairs = (pair for group in groups for pair in group.items() if not pair[0].endswith("_MASK"))
    return f'"""{NOTICE}"""\n\n' + "".join(f"{name} = {value}\n" for name, value in pairs)


def package(groups: list[dict[str, str]]) -> str:
    """Operations and causes are enums, so that waveforms name them. The rest are plain numbers."""
    lines = []
    for group in groups:
        items = ", ".join(f"{name}={value}" for name, value in group.items()).replace("0x", "'h")
        kind = items.partition("_")[0].lower()
        typed = f"typedef enum logic [3:0] {{{items}}} {kind}_e;"
        text = typed if kind in ("op", "cause") else f"localparam {items};"
        lines += textwrap.wrap(text, 88, initial_indent="  ", subsequent_indent="    ")
    body = "\n".join(["package wlf_codes_pkg;", *lines, "endpackage"]).replace("=", " = ")
    return waived(body, ["UNUSEDPARAM"])


def prose(node: AddrmapNode | RegNode | FieldNode) -> str:
    return " ".join((node.get_property("desc") or "").split())


def row(*cells: object) -> str:
    return f"| {' | '.join(str(cell).replace('||', '‖') for cell in cells)} |"


def table(*headings: str) -> list[str]:
    return ["", row(*headings), row(*["---"] * len(headings))]


def reset_value(register: RegNode) -> str:
    resets = {field.low: field.get_property("reset") for field in register.fields()}
    if None in resets.values():
        return "the design's"
    value = sum(int(cast(int, reset)) << low for low, reset in resets.items())
    return f"0x{value:08X}" if value else "0"


def manual(top: AddrmapNode, enums: Enums) -> str:
    lines = [f"<!-- {NOTICE} -->", "# Registers", "", prose(top)]
    lines += table("offset", "register", "access", "reset", "use")
    details, others = [], {enum.type_name: enum for enum in enums}
    for register in top.registers():
        size = f"[{register.n_elements}]" if register.is_array else ""
        access = "r" * register.has_sw_readable + "w" * register.has_sw_writable
        offset = f"0x{register.raw_address_offset:03X}"
        name = f"`{register.inst_name}{size}`"
        lines.append(row(offset, name, access, reset_value(register), prose(register)))
        fields = named_fields(register)
        encoded = {f.inst_name: e for f in register.fields() if (e := f.get_property("encode"))}
        details += ["", f"## {register.inst_name}"] if fields or encoded else []
        details += table("bits", "field", "use") if fields else []
        for field in fields:
            bits = f"{field.high}:{field.low}" if field.width > 1 else field.low
            details.append(row(bits, f"`{field.inst_name}`", prose(field)))
        for name, enum in encoded.items():
            del others[enum.type_name]
            details += table(f"`{name}`", "name", "meaning")
            details += [row(number(each.value), f"`{each.name}`", each.rdl_desc) for each in enum]
    details += ["", "## Other codes", *table("value", "name", "meaning")]
    for name, each in (pair for enum in others.values() for pair in codes(enum).items()):
        details.append(row(number(each.value), f"`{name}`", each.rdl_desc))
    return "\n".join([*lines, *details, ""])


def generated() -> dict[str, str]:
    """Each file's text, by its path in the project."""
    compiler = RDLCompiler()
    for extension in ALL_UDPS:
        compiler.register_udp(extension)
    compiler.compile_file(str(SOURCE))
    top = compiler.elaborate().top
    names = re.findall(r"^enum (\w+)", SOURCE.read_text(), re.MULTILINE)
    enums = cast(Enums, [compiler.namespace.lookup_type(name) for name in names])
    groups = list(constants(top, enums))
    return {
        **dict(block(top)),
        "engines/mmio/wlf_regs.h": header(groups),
        "hardware/rtl/registers/wlf_codes_pkg.sv": package(groups),
        "src/winterleaf/hw/registers.py": module(groups),
        "docs/registers.md": manual(top, enums),
    }


if __name__ == "__main__":
    for name, text in generated().items():
        Path(sys.argv[1], name).write_text(text)
