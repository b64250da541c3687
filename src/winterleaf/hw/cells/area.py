"""The area of a netlist's cells. Wires and the clock tree are not counted."""

from collections import defaultdict
from typing import Any

from .mapping import Mapped
from .netlist import MACRO

KINDS = ("logic_um2", "ffs_um2", "memory_um2")


def counts(mapped: Mapped) -> dict[str, int]:
    """The figures that need no cell's module, which is slow to find."""
    library, netlist = mapped.library, mapped.netlist
    total = sum(library.area(cell.type) for cell in netlist.cells if cell.type in library.cells)
    stores = [library.cells[cell.type] for cell in netlist.stores if cell.type in library.cells]
    macros = [c["parameters"] for c in netlist.json["cells"].values() if c["type"] == MACRO]
    return {
        "gates": round(total / library.area(library.gate)),
        "ffs": sum(not store.is_latch for store in stores),
        "latches": sum(store.is_latch for store in stores),
        "area_um2": round(total),
        "macro_bits": sum(int(macro["SIZE"], 2) * int(macro["WIDTH"], 2) for macro in macros),
    }


def figures(mapped: Mapped) -> dict[str, Any]:
    """The counts, and each module's own area. A memory has its flip-flops and clock gates, and the
    logic that reaches them."""
    areas: dict[str, dict[str, float]] = defaultdict(lambda: dict.fromkeys(KINDS, 0.0))
    memory_bits = 0
    for cell in mapped.netlist.cells:
        if model := mapped.library.cells.get(cell.type):
            is_flip_flop = not model.is_logic and not model.is_latch
            kind = "ffs_um2" if is_flip_flop else "logic_um2"
            if mapped.is_in_memory(cell.name):
                kind, memory_bits = "memory_um2", memory_bits + is_flip_flop
            areas[mapped.module_of(cell.name)][kind] += mapped.library.area(cell.type)
    modules = {name: {k: round(v) for k, v in areas[name].items()} for name in sorted(areas)}
    kinds = {kind: sum(module[kind] for module in modules.values()) for kind in KINDS}
    return counts(mapped) | kinds | {"memory_bits": memory_bits, "modules": modules}
