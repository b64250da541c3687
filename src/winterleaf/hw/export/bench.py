"""A block's self-checking bench: one Verilog-2005 file that holds its own vectors."""

import re
import textwrap

from .. import registers
from . import vectors
from .block import Block, fill


def _constants(text: str) -> str:
    """The offsets and codes that the text names."""
    named = set(re.findall(r"\b[A-Z][A-Z0-9_]+\b", text))
    constants = ((name, value) for name, value in vars(registers).items() if name in named)
    return "\n".join(f"  localparam [31:0] {name} = 32'h{value:x};" for name, value in constants)


def _signals(block: Block) -> str:
    lines = []
    for port in block.ports:
        kind, start = ("wire", "") if port.is_output else ("reg", f" = {port.tied_off}")
        lines.append(f"  {kind:4} {port.range:7} {port.name}{start};")
    return "\n".join(lines)


def _refusals(block: Block) -> list[str]:
    """A master that lacks what the design asks of it must get a bus error."""
    lines = []
    for need in ("privileged", "secure"):
        if need in block.design.options:
            lines += [f"{need} = 0;", "check_refused(REG_ID);", f"{need} = 1;"]
    return lines


def _body(lines: list[str], depth: int) -> str:
    return textwrap.indent("\n".join(lines).replace("\nstep(", "\n\nstep("), " " * depth)


def bench(block: Block) -> str:
    design, groups = block.design, block.design.port_groups
    quick, slow, values = vectors.steps(design)
    signatures = _body([f"signatures[{i}] = {value};" for i, value in enumerate(values)], 4)
    parts = [block.bus.short]
    parts += [f"{block.bus.short}_prot"] * ("prot" in groups)
    parts += ["messages"] * bool(values) + ["values"] * (design.is_multi and bool(values))
    parts += [group for group in ("dma", "nodes", "stream") if group in groups]
    connections = ", ".join(f".{port.name}({port.name})" for port in block.ports)
    text = fill(
        "winterleaf_tb.v",
        origin=block.origin,
        top=block.top,
        signals=_signals(block),
        connections=textwrap.indent(textwrap.fill(connections, 96), "    "),
        tasks="\n".join(
            fill(f"tb_{p}.vh", signatures=signatures, last=len(values) - 1) for p in parts
        ),
        features=f"32'h{design.features & 0xFFFF:x}",
        patience=200_000 * design.w,
        quick=_body(_refusals(block) + quick, 4),
        slow=_body(slow, 6),
        constants="@constants",
    )
    return text.replace("@constants", _constants(text))
