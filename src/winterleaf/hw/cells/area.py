"""The area of a netlist's cells. Wires and the clock tree are not counted."""

from collections import defaultdict
from typing import Any

from ...errors import ToolError
from . import modules
from .mapping import Mapped
from .netlist import Module

KINDS = ("logic_um2", "ffs_um2", "memory_um2")
_MACRO, _NOTHING = "$mem_v2", "$scopeinfo"


class Area:
    def __init__(self, mapped: Mapped) -> None:
        self._library = library = mapped.library
        unmapped, self._netlist = (
            Module.read(mapped.folder / name, library.cells)[mapped.circuit.top]
            for name in ("unmapped.json", "mapped.json")
        )
        used = {cell["type"] for cell in self._netlist.json["cells"].values()}
        if unknown := used - {*library.cells, _MACRO, _NOTHING}:
            raise ToolError(
                f"Yosys left the cell {min(unknown)}, whose area is not known ({mapped.folder})"
            )
        self._owners = modules.owners(unmapped, self._netlist)
        self._memories = modules.memories(unmapped)

    def module_of(self, cell: str) -> str:
        """A cell's path of instances. Any other name, such as a port's, belongs to the top."""
        return ".".join(self._owners.get(cell, ())) or "top"

    def by_module(self) -> dict[str, dict[str, int]]:
        """Each module's own cells. A memory has its flip-flops, and the logic that reaches them."""
        areas: dict[str, dict[str, float]] = defaultdict(lambda: dict.fromkeys(KINDS, 0.0))
        for cell in self._netlist.cells:
            if model := self._library.cells.get(cell.type):
                kind = "logic_um2" if model.is_logic else "ffs_um2"
                kind = "memory_um2" if self._owners[cell.name] in self._memories else kind
                areas[self.module_of(cell.name)][kind] += model.area
        return {name: {k: round(v) for k, v in areas[name].items()} for name in sorted(areas)}

    def totals(self) -> dict[str, Any]:
        models, by_module = self._library.cells, self.by_module().values()
        total = sum(models[cell.type].area for cell in self._netlist.cells if cell.type in models)
        ffs = [cell for cell in self._netlist.stores if cell.type in models]
        macros = [
            c["parameters"] for c in self._netlist.json["cells"].values() if c["type"] == _MACRO
        ]
        return {
            "gates": round(total / models[self._library.gate].area),
            "ffs": len(ffs),
            "area_um2": round(total),
            **{kind: sum(module[kind] for module in by_module) for kind in KINDS},
            "memory_bits": sum(self._owners[cell.name] in self._memories for cell in ffs),
            "macro_bits": sum(int(macro["SIZE"], 2) * int(macro["WIDTH"], 2) for macro in macros),
        }
