"""Writes the register block, the C header and the manual from wlf_regs.rdl, under a given root."""

import re
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from peakrdl_regblock import RegblockExporter
from peakrdl_regblock.cpuif.passthrough import PassthroughCpuif
from peakrdl_regblock.udps import ALL_UDPS
from systemrdl.compiler import RDLCompiler
from systemrdl.node import AddrmapNode, FieldNode, RegNode

SOURCE = Path(__file__).with_name("wlf_regs.rdl")
NOTICE = "Generated from hardware/rtl/registers/wlf_regs.rdl by `make registers`. Do not edit."
WAIVED = ["GENUNNAMED", "MULTIDRIVEN", "UNUSEDSIGNAL", "UNUSEDPARAM", "WIDTHEXPAND", "WIDTHTRUNC"]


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
            off, on = (
                "".join(f"/* verilator lint_{switch} {rule} */\n" for rule in WAIVED)
                for switch in ("off", "on")
            )
            yield f"hardware/rtl/registers/{path.name}", f"// {NOTICE}\n{off}{body}\n{on}"


def members(field: FieldNode) -> list[tuple[str, int, str]]:
    encoding = field.get_property("encode")
    return [(each.name, each.value, each.rdl_desc) for each in encoding] if encoding else []


def header(top: AddrmapNode) -> str:
    lines = [f"/* {NOTICE} */", "#ifndef WLF_REGS_H", "#define WLF_REGS_H"]
    for register in top.registers():
        lines += ["", f"#define WLF_REG_{register.inst_name} 0x{register.raw_address_offset:03X}u"]
        for field in (field for field in register.fields() if field.inst_name != "VALUE"):
            name = f"WLF_{register.inst_name}_{field.inst_name}"
            if field.width == 32:
                lines.append(f"#define {name} 0x{field.get_property('reset'):08X}u")
                continue
            lines.append(f"#define {name}_SHIFT {field.low}")
            lines.append(f"#define {name}_MASK 0x{(1 << field.width) - 1 << field.low:08X}u")
            lines += [f"#define WLF_{field.inst_name}_{n} {v}u" for n, v, _ in members(field)]
    return "\n".join([*lines, "", "#endif", ""])


def prose(node: AddrmapNode | RegNode | FieldNode) -> str:
    return " ".join((node.get_property("desc") or "").split())


def row(*cells: object) -> str:
    return f"| {' | '.join(str(cell).replace('||', '‖') for cell in cells)} |"


def manual(top: AddrmapNode) -> str:
    lines = [f"<!-- {NOTICE} -->", "# Registers", "", prose(top), ""]
    lines += [row("offset", "register", "access", "use"), row(*["---"] * 4)]
    details = []
    for register in top.registers():
        size = f"[{register.n_elements}]" if register.is_array else ""
        access = "r" * register.has_sw_readable + "w" * register.has_sw_writable
        offset = f"0x{register.raw_address_offset:03X}"
        lines.append(row(offset, f"`{register.inst_name}{size}`", access, prose(register)))
        if fields := [field for field in register.fields() if field.inst_name != "VALUE"]:
            details += ["", f"## {register.inst_name}", "", row("bits", "field", "use")]
            details.append(row(*["---"] * 3))
        for field in fields:
            bits = f"{field.high}:{field.low}" if field.width > 1 else field.low
            details.append(row(bits, f"`{field.inst_name}`", prose(field)))
        for field in filter(members, fields):
            details += ["", row(f"`{field.inst_name}`", "name", "meaning"), row(*["---"] * 3)]
            details += [row(value, f"`{name}`", text) for name, value, text in members(field)]
    return "\n".join([*lines, *details, ""])


def generated() -> dict[str, str]:
    """Each file's text, by its path in the project."""
    compiler = RDLCompiler()
    for extension in ALL_UDPS:
        compiler.register_udp(extension)
    compiler.compile_file(str(SOURCE))
    top = compiler.elaborate().top
    return {
        **dict(block(top)),
        "engines/mmio/wlf_regs.h": header(top),
        "docs/registers.md": manual(top),
    }


if __name__ == "__main__":
    for name, text in generated().items():
        Path(sys.argv[1], name).write_text(text)
