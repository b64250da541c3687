"""Standard cells: the open 180 nm library of Oklahoma State University, and area in its gates."""

import json
import os
import re
from pathlib import Path
from typing import Any

from ..errors import ToolError

LIBRARY = "OSU 180 nm"
_LIBERTY = Path("/usr/share/qflow/tech/osu018/osu018_stdcells.lib")
_GATE = "NAND2X1"  # one gate equivalent

# ABC maps for area, where by default it maps for delay. Then it buffers and sizes the gates as it
# does by default, and the area includes that.
_MAPPING = """\
strash; &get -n
&synch2; &nf -R 10000
&st; &dch; &nf -R 10000
&put; buffer; upsize; dnsize; stime -p
"""
_CONSTRAINTS = "set_driving_cell INVX2\nset_load 0.02\n"


def _liberty() -> str:
    path = Path(os.environ.get("WINTERLEAF_LIBERTY") or _LIBERTY)
    if not path.is_file():
        raise ToolError(
            f"the cell library {path} is missing. Run `sudo apt-get install qflow-tech-osu018`, "
            f"or name your copy of {_LIBERTY.name} in WINTERLEAF_LIBERTY."
        )
    text = path.read_text("latin-1")
    if _GATE not in _cell_areas(text):
        raise ToolError(f"{path} is not {_LIBERTY.name}: it has no cell {_GATE}.")
    return text


def _cell_areas(liberty: str) -> dict[str, float]:
    cells = re.findall(r"\bcell\s*\((\w+)\).*?\barea\s*:\s*([\d.]+)", liberty, re.DOTALL)
    return {name: float(area) for name, area in cells}


def inputs() -> dict[str, str]:
    """The files that the script reads."""
    return {"cells.lib": _liberty(), "abc.constr": _CONSTRAINTS, "area.abc": _MAPPING}


def script(top: str) -> str:
    return (
        f"synth -flatten -noabc -top {top}\n"
        "dfflibmap -liberty cells.lib\n"
        "abc -liberty cells.lib -constr abc.constr -script area.abc\n"
        "opt_clean -purge"
    )


def area(netlist: Path) -> dict[str, Any]:
    """Of the cells alone: wires and the clock tree are not counted."""
    areas = _cell_areas((netlist / "cells.lib").read_text())
    cells = json.loads((netlist / "cells.json").read_text())["design"]["num_cells_by_type"]
    cells.pop("$scopeinfo", None)
    if unknown := [cell for cell in cells if cell not in areas]:
        raise ToolError(f"Yosys left the cell {unknown[0]}, whose area is not known ({netlist})")
    total = sum(areas[cell] * count for cell, count in cells.items())
    return {
        "gates": round(total / areas[_GATE]),
        "ffs": sum(count for cell, count in cells.items() if cell.startswith("DFF")),
        "area_um2": round(total),
        "library": LIBRARY,
    }
