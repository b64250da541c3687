"""A design on one bus, elaborated by slang to learn which files and memories it uses."""

import re
from dataclasses import dataclass
from functools import cached_property
from importlib.metadata import version
from pathlib import Path, PurePosixPath
from string import Template
from typing import Any

from ...errors import FormatError, ToolError
from ..designs import Design, top_path
from ..ports import Bus, Port
from ..tools import package_folder
from ..top import top_module

# An integrator replaces these modules with macros and cells.
MEMORIES = {
    "wlf_sram": "single-port SRAM",
    "wlf_stream_sram": "two-port SRAM",
    "wlf_ram": "register file",
}

_WAIVER = """\
// Some constants serve only modules that this design does not have.
`ifdef VERILATOR
`verilator_config
lint_off -rule UNUSEDPARAM -file "*wlf_*.sv"
`verilog
`endif

"""


@dataclass(frozen=True)
class Memory:
    instance: str
    module: str
    depth: int
    width: int


@dataclass(frozen=True)
class Block:
    design: Design
    bus: Bus

    def __post_init__(self) -> None:
        if "prot" in self.design.port_groups and not self.bus.has_prot:
            raise FormatError(
                f"{self.bus.title} has no PROT, which the options privileged and secure need. "
                "Choose another bus, or leave them out."
            )

    @property
    def top(self) -> str:
        return self.bus.top

    @property
    def ports(self) -> list[Port]:
        return self.bus.ports_of(self.design.port_groups)

    @property
    def name(self) -> str:
        """As FuseSoC and IP-XACT know it."""
        return self.design.name.replace("-", "_")

    @property
    def schemes(self) -> str:
        *others, last = map(str.upper, self.design.schemes)
        return f"{', '.join(others)} and {last}" if others else last

    @property
    def origin(self) -> str:
        options = f" with {', '.join(self.design.options)}" if self.design.options else ""
        return (
            f"{self.design.name}{options} on {self.bus.title}, "
            f"from Winterleaf {version('winterleaf')}"
        )

    @cached_property
    def _family(self) -> dict[str, str]:
        own_top = top_module(self.bus, self.design.port_groups)
        texts = self.design.rtl() | {top_path(self.top): own_top}
        return {path.removeprefix("hardware/"): text for path, text in texts.items()}

    @cached_property
    def _elaborated(self) -> tuple[set[str], list[Memory]]:
        return _elaborate(self._family, self.top)

    @property
    def memories(self) -> list[Memory]:
        return self._elaborated[1]

    @cached_property
    def rtl(self) -> dict[str, str]:
        """The modules that it instantiates and the packages that those name, in an order that
        compiles. Each file has one of them, and its name."""
        used = set(self._elaborated[0])
        for path, text in reversed(self._family.items()):  # a package precedes its users
            if PurePosixPath(path).stem in used:
                used.update(re.findall(r"\b(\w+_pkg)::", text))
        texts = {p: text for p, text in self._family.items() if PurePosixPath(p).stem in used}
        first = next(iter(texts))
        return texts | {first: _WAIVER + texts[first]}


def _elaborate(texts: dict[str, str], top: str) -> tuple[set[str], list[Memory]]:
    package_folder("pyslang")
    from pyslang import Bag, DiagnosticEngine, ast, syntax

    options = ast.CompilationOptions()
    options.topModules = {top}
    compilation = ast.Compilation(Bag([options]))
    for path, text in texts.items():
        compilation.addSyntaxTree(syntax.SyntaxTree.fromText(text, path))
    if errors := [each for each in compilation.getAllDiagnostics() if each.isError()]:
        report = DiagnosticEngine.reportAll(compilation.sourceManager, errors[:1])
        raise ToolError(f"the design does not elaborate: {report.strip()[:300]}")
    modules, memories = set(), []

    def note(symbol: Any) -> Any:
        if isinstance(symbol, ast.GenerateBlockSymbol) and symbol.isUninstantiated:
            return ast.VisitAction.Skip
        if isinstance(symbol, ast.InstanceSymbol):
            modules.add(module := symbol.definition.name)
            if module in MEMORIES:
                body: Any = symbol.body
                depth, width = (
                    int(body.find("Depth").value.value),
                    body.find("data_i").type.bitWidth,
                )
                memories.append(Memory(symbol.hierarchicalPath, module, depth, width))
        return ast.VisitAction.Advance

    compilation.getRoot().topInstances[0].visit(note)
    return modules, [memory for memory in memories if memory.depth > 1]


class _Template(Template):
    delimiter = "@@"  # Verilog, make and the shell all have a use for $


def fill(template: str, **values: object) -> str:
    """The text of a file in templates/, with each @@name replaced."""
    text = (Path(__file__).with_name("templates") / template).read_text("utf-8")
    return _Template(text).substitute(values)


def is_verilog(sources: list[str]) -> bool:
    return sources == ["winterleaf.v"]
