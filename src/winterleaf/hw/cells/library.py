"""A library of standard cells. Yosys parses it, and a cell is known by its function alone."""

import gzip
import os
import re
import zlib
from dataclasses import dataclass
from pathlib import Path

from ... import files
from ...errors import FormatError, ToolError
from ...files import StrPath
from ...formats.text import decode
from .. import yosys
from ..tools import Activity, quietly
from .netlist import FLIP_FLOP, LATCH, Module

OSU = Path("/usr/share/qflow/tech/osu018/osu018_stdcells.lib")

# Makes a module of gates from each cell. Those that it leaves out are never mapped to.
_READ_MODELS = f"""\
read_liberty -ignore_miss_func -ignore_miss_dir -ignore_miss_data_latch -ignore_buses cells.lib
opt_clean
dfflegalize -cell {FLIP_FLOP} x -cell {LATCH} x
write_json cells.json
"""
_LATCH_GATES = 3  # for a latch whose area the library gives as 0, as OSU's does
_NAME = re.compile(r'^(?:\s|/\*.*?\*/|//[^\n]*)*+library\s*\(\s*"?([^")]*)', re.DOTALL)
_A, _B = 0b0101, 0b0011  # the columns of a truth table


@dataclass(frozen=True)
class Library:
    name: str
    text: str
    cells: dict[str, Module]
    gate: str  # one gate equivalent: the smallest NAND of two inputs
    driver: str  # stands in for a flip-flop's output: the second smallest inverter

    @classmethod
    def load(cls, path: StrPath | None = None, activity: Activity = quietly) -> "Library":
        """That Liberty file, or else the one in WINTERLEAF_LIBERTY, or else OSU's for 180 nm."""
        path = Path(path or os.environ.get("WINTERLEAF_LIBERTY") or OSU)
        with files.reading(path, "a Liberty library"):
            text = _read(path)
            if not (found := _NAME.match(text)):
                raise FormatError("it does not begin with `library (NAME)`")
            cells = _parse(text, activity)
            gate = _computing(cells, "NAND of two inputs", [_A, _B], ~(_A & _B))[0]
            driver = _computing(cells, "inverter", [_A], ~_A)[:2][-1]
        name = "OSU 180 nm" if found[1] == OSU.stem else found[1].strip()
        return cls(name, text, cells, gate, driver)

    def area(self, cell: str) -> float:
        model = self.cells[cell]
        return model.area or _LATCH_GATES * self.cells[self.gate].area * model.is_latch


def _read(path: Path) -> str:
    """The file's text as the tools want it: plain ASCII, with line feeds."""
    if not path.exists():
        raise ToolError(
            f"the cell library {path} is missing. For the open one, run `sudo apt-get install "
            "qflow-tech-osu018`. Name your own with --liberty or WINTERLEAF_LIBERTY."
        )
    data = path.read_bytes()
    if data.startswith(b"\x1f\x8b"):
        try:
            data = gzip.decompress(data)
        except (OSError, EOFError, zlib.error):
            raise FormatError("its gzip stream is damaged") from None
    text = decode(data, errors="replace")  # only comments hold more than ASCII
    return text.encode("ascii", "replace").decode().replace("\r\n", "\n")


def _parse(text: str, activity: Activity) -> dict[str, Module]:
    texts = {"cells.lib": text, "script.ys": _READ_MODELS}
    try:
        folder = yosys.run("library", texts, "Reading the cell library", activity)
    except ToolError as error:
        if "iberty" not in str(error) and "yntax" not in str(error):
            raise
        raise FormatError(str(error)) from None
    return Module.read(folder / "cells.json", {})


def _computing(cells: dict[str, Module], what: str, inputs: list[int], output: int) -> list[str]:
    """The cells with that function, the smallest first."""
    found = [
        (cell.area, name)
        for name, cell in cells.items()
        if cell.area and cell.is_logic and len(cell.inputs) == len(inputs)
        if cell(*inputs) == [output]
    ]
    if not found:
        raise FormatError(f"it has no cell that is a plain {what}, with an area")
    return [name for _, name in sorted(found)]
