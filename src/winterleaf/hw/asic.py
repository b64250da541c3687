"""A design in standard cells: its area and Fmax, and its netlist's simulation and energy."""

import math
import warnings
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypedDict

from .. import drafts
from ..errors import FormatError, WinterleafWarning
from ..files import StrPath
from ..params import Params
from .cells import area, timing
from .cells.energy import ACTIVITY, PARTS, Energy
from .cells.engine import NetlistEngine
from .cells.library import Library
from .cells.mapping import Mapped, map_to_cells
from .designs import Design, write_tree
from .operations import chosen, default_set, run_on
from .tools import Activity, MissingTool, quietly
from .yosys import Circuit

DEFAULT_MHZ = 100.0
_POWER_KIND = (
    f"modelled at Fmax, with no clock stopped and {ACTIVITY} changes a cycle on other nets"
)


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
        figures = {"target": "asic", "kind": "synthesised"} | area.figures(mapped)
    modules = figures.pop("modules")
    figures |= {"library": library.name, "gate": library.gate, "goal": goal}
    reports = {name: (mapped.folder / name).read_text() for name in ("netlist.v", "macros.v")}
    try:
        timed = timing.analyse(mapped, activity)
        reports["timing.txt"] = timed.report.read_text()
        figures |= {
            "fmax_mhz": round(timed.mhz, 1),
            "critical_path": f"{mapped.module_of(timed.start)} to {mapped.module_of(timed.end)}",
        }
        with activity(f"Modelling the power of {circuit.name}"):
            cycle = Energy(mapped).of_modelled_cycle(timed.mhz)
    except MissingTool as error:
        warnings.warn(f"there is no Fmax or power: {error}", WinterleafWarning, stacklevel=2)
    except FormatError as error:
        warnings.warn(f"there is no power: {error}", WinterleafWarning, stacklevel=2)
    else:
        reports["power.txt"] = _power_report(cycle, timed.mhz)
        figures |= {"power_mw": cycle["power_mw"], "power_kind": _POWER_KIND, "activity": ACTIVITY}
    if out:
        Path(out).mkdir()
        write_tree(Path(out), reports)
    return figures | {"modules": modules}


def _power_report(cycle: dict[str, Any], mhz: float) -> str:
    rows = {name: 1000 * mhz * cycle[part] for part, name in PARTS.items()}
    rows["all"] = cycle["power_mw"]
    lines = (f"{name:16} {milliwatts:12.3f} mW\n" for name, milliwatts in rows.items())
    return f"Power, {_POWER_KIND}:\n{''.join(lines)}"


def count(
    circuit: Circuit,
    *,
    liberty: StrPath | None = None,
    goal: str = "area",
    activity: Activity = quietly,
) -> dict[str, int]:
    """The gates, flip-flops, latches, area and macros' bits of `measure`, in less time."""
    return area.counts(map_to_cells(circuit, Library.load(liberty, activity), goal, activity))


def _prepare(
    design: Design,
    operations: Iterable[str] | None,
    params: str | Params | None,
    liberty: StrPath | None,
    goal: str,
    activity: Activity,
) -> tuple[list[str], Mapped]:
    """Checks the operations first, since synthesis can take minutes."""
    operations = chosen(
        design.only_operations[:1] or ["leaf"] if operations is None else operations
    )
    for operation in operations:
        named = Params.named(params or default_set(design))
        named.check_xmss("`hw synth`")
        design.check_serves(named, operation)
    library = Library.load(liberty, activity)
    return operations, map_to_cells(Circuit.of(design), library, goal, activity)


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
    operations, mapped = _prepare(design, operations, params, liberty, goal, activity)
    with NetlistEngine(design, mapped, activity) as engine:
        return run_on(engine, operations, params, 1, activity)


def measure_energy(
    design: str | Design,
    operations: Iterable[str] | None = None,
    params: str | Params | None = None,
    *,
    liberty: StrPath | None = None,
    goal: str = "area",
    mhz: float = DEFAULT_MHZ,
    activity: Activity = quietly,
) -> dict[str, Any]:
    """The fields that `winterleaf hw run --netlist --json` prints: the cycles of `run_netlist`, and
    each operation's energy, with its power at a clock of `mhz`. Those two cover all of the
    operation's bus transfers too."""
    if not 0 < mhz < math.inf:
        raise FormatError(f"{mhz:g} MHz is not a clock; give a number above 0")
    design = Design.named(design)
    operations, mapped = _prepare(design, operations, params, liberty, goal, activity)
    with activity(f"Working out the loads in {design.name}"):
        energy = Energy(mapped)
    cycles: dict[str, int] = {}
    energies = {}
    with NetlistEngine(design, mapped, activity) as engine:
        for name in operations:
            start, before = engine.cycles, engine.simulator.transitions()
            cycles |= run_on(engine, [name], params, 1, activity)
            transitions = engine.simulator.transitions() - before
            with activity(f"Adding up the energy of {name}"):
                energies[name] = energy.of(transitions, engine.cycles - start, mhz)
    figures = {"design": design.name, "kind": "simulated", "cycles": cycles}
    return figures | {"library": mapped.library.name, "goal": goal, "mhz": mhz, "energy": energies}
