"""A design in standard cells: its area, Fmax and power, and the simulation of its netlist."""

import shutil
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypedDict

from .. import drafts
from ..errors import WinterleafWarning
from ..files import StrPath
from ..params import Params
from .cells import timing
from .cells.area import Area
from .cells.engine import NetlistEngine
from .cells.library import Library
from .cells.mapping import map_to_cells
from .designs import Design
from .operations import chosen, default_set, run_on
from .tools import Activity, MissingTool, quietly
from .yosys import Circuit


class Options(TypedDict, total=False):
    liberty: StrPath
    goal: str
    out: StrPath


def measure(
    circuit: Circuit,
    *,
    liberty: StrPath | None = None,
    goal: str = "area",
    out: StrPath | None = None,
    activity: Activity = quietly,
) -> dict[str, Any]:
    """Maps for the `goal`, "area" or "speed", and leaves the netlist and its reports in the new
    folder `out`. Without OpenSTA it warns, and gives the area alone."""
    if out:
        drafts.check_new(Path(out))
    library = Library.load(liberty, activity)
    mapped = map_to_cells(circuit, library, goal, activity)
    with activity(f"Counting the cells of {circuit.name}"):
        area = Area(mapped)
    figures = {"target": "asic", "kind": "synthesised"} | area.totals()
    figures |= {"library": library.name, "gate": library.gate, "goal": goal}
    made = [mapped.folder / "netlist.v", mapped.folder / "macros.v"]
    try:
        timed = timing.analyse(mapped, activity)
    except MissingTool as error:
        warnings.warn(f"there is no Fmax or power: {error}", WinterleafWarning, stacklevel=2)
    else:
        made += timed.reports
        figures |= {
            "fmax_mhz": round(timed.mhz, 1),
            "critical_path": f"{area.module_of(timed.start)} to {area.module_of(timed.end)}",
            "power_mw": float(f"{timed.milliwatts:.4g}"),
            "power_kind": f"modelled at Fmax, with {timing.ACTIVITY} changes a cycle on each net",
            "activity": timing.ACTIVITY,
        }
    if out:
        Path(out).mkdir()
        for path in made:
            shutil.copy(path, out)
    return figures | {"modules": area.by_module()}


def run_netlist(
    design: str | Design,
    operations: Iterable[str] | None = None,
    params: str | Params | None = None,
    *,
    liberty: StrPath | None = None,
    goal: str = "area",
    activity: Activity = quietly,
) -> dict[str, int]:
    """As `run`, on the netlist that `measure` counts. By default it makes one leaf."""
    design = Design.named(design)
    params = Params.named(params or default_set(design))
    operations = chosen(
        design.only_operations[:1] or ["leaf"] if operations is None else operations
    )
    for operation in operations:  # before minutes of synthesis
        design.check_serves(params, operation)
    mapped = map_to_cells(Circuit.of(design), Library.load(liberty, activity), goal, activity)
    with NetlistEngine(design, mapped, activity) as engine:
        return run_on(engine, operations, params, 1, activity)
