"""Simulates and synthesises the named designs, and writes their tables for the docs.

Usage, from the project's root: python -m bench.hardware [TABLE ...]
"""

import json
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from winterleaf.hw import Design, run, simulation, synthesis
from winterleaf.hw.designs import OPERATIONS, read_sources
from winterleaf.hw.operations import default_set
from winterleaf.hw.results import reported
from winterleaf.hw.tools import cached, quietly

from .record import derived, is_affordable, recorded
from .report import Keygen, cell, each, exact, legend, publish, run_tables

NAMED = Design.built_in()
LADDER = [
    name for name, d in NAMED.items() if d.hash == "sha256" and d.level not in ("tree", "stream")
]
CORES = [name for name, design in NAMED.items() if design.level == "tree"]
ROUTED = ["leaf-pipelined", "core-3x2", "leaf"]
AREA = {"luts": "LUTs", "ffs": "flip-flops", "brams": "block RAMs"}

_STREAMS = {
    count: replace(NAMED["stream"], name=f"stream-{count}", cores=count) for count in (2, 4)
}
_DESIGNS = NAMED | {design.name: design for design in _STREAMS.values()}


def _small(name: str, height: int) -> str:
    return name.removesuffix("_w16").replace("_10_256", f"_{height}_256_w16")


@recorded
def simulated(design: str, name: str, operation: str) -> int:
    """Cached by its build too, since a whole key takes minutes."""

    def make(folder: Path) -> None:
        cycles = run(_DESIGNS[design], [operation], name)[operation]
        (folder / "cycles.json").write_text(json.dumps(cycles))

    built = simulation.build(_DESIGNS[design], False, quietly).parent.name
    return int((cached("run", [built, operation, name], make) / "cycles.json").read_text())


@recorded
def scaled(design: str, name: str) -> dict[str, float]:
    """A line through the trees of height 1 and 3, and the time to simulate all 1,024 leaves."""
    low = run(design, ["keygen"], _small(name, 1))["keygen"]
    start = time.thread_time()
    high = run(design, ["keygen"], _small(name, 3))["keygen"]
    minutes = 128 * (time.thread_time() - start) / 60
    return {"cycles": round(high + (high - low) / 6 * 1016), "minutes": round(minutes, 1)}


def keygen(design: str, name: str) -> Keygen:
    """Only a design that builds a tree by itself has it simulated here in full."""
    if NAMED[design].level == "stream" or simulated.on_file(design, name, "keygen"):
        return Keygen(simulated(design, name, "keygen"))
    model = scaled(design, name)
    if design in CORES and is_affordable(model["minutes"]):
        return Keygen(simulated(design, name, "keygen"))
    return Keygen(**model)


@recorded
def synthesised(design: str) -> dict[str, float]:
    figures = synthesis.synthesise(design)
    return {key: figures[key] for key in AREA}


@recorded
def routed(design: str) -> dict[str, Any]:
    return {"design": design, "mhz": synthesis.synthesise(design, "ecp5")["fmax_mhz"]}


@derived
def named(design: str) -> dict[str, Any]:
    """All that the explorer knows of a named design."""
    name, only = default_set(NAMED[design]), NAMED[design].only_operation
    operations = [only] if only else ["chain", "leaf", *OPERATIONS]
    cycles = {op: simulated(design, name, op) for op in operations if op != "keygen"}
    modelled = []
    if "keygen" in operations:
        made = keygen(design, name)
        cycles["keygen"], modelled = made.cycles, ["keygen"] if made.mark else []
    return {"design": design, **synthesised(design), "cycles": cycles, "modelled": modelled}


@recorded
def isochronous_sign(design: str) -> int:
    return run(design, ["sign"], isochronous=True)["sign"]


@recorded
def routed_stages() -> float:
    texts = NAMED["stream"].rtl() | read_sources("rtl/synth/wlf_stream_slice_top.sv")
    circuit = synthesis.Circuit("stream-slice", texts, "wlf_stream_slice_top")
    return float(synthesis.measure(circuit, "ecp5")["fmax_mhz"])


def ladder() -> None:
    columns = {name: name for name in ("chain", "leaf", "sign", "verify")} | AREA

    def row(design: str) -> list[str]:
        ours, paper = named(design) | named(design)["cycles"], reported().get(design, {})
        return [f"`{design}`", *(exact(ours[key], paper.get(key)) for key in columns)]

    caption = "Cycles are simulated, area is synthesised for xc7, and brackets are reported."
    publish("hardware.md", "ladder", caption, [["design", *columns.values()], *each(row, LADDER)])


def fmax() -> None:
    mhz = {entry["design"]: entry["mhz"] for entry in each(routed, ROUTED)}
    rows = [
        [f"`{name}`", exact(mhz[name], reported()[name]["mhz"]), f"{mhz[name] / mhz['leaf']:.2f}"]
        for name in mhz
    ]
    caption = (
        f"Synthesised and routed on an {synthesis.ECP5_PART}. "
        "Brackets are reported, for an Artix-7."
    )
    publish("hardware.md", "fmax", caption, [["design", "Fmax, MHz", "against `leaf`"], *rows])


def cores() -> None:
    keygens = []

    def row(design: str, name: str, like: str) -> list[str]:
        cells = []
        for operation in OPERATIONS:
            if not NAMED[design].does(operation):
                cells.append("")
            elif operation == "keygen":
                keygens.append(made := keygen(design, name))
                cells.append(cell(made.cycles, reported()[like]["keygen"], made.mark))
            else:
                cells.append(cell(simulated(design, name, operation), reported()[like][operation]))
        area = (exact(named(design)[key], reported()[design].get(key)) for key in AREA)
        return [f"`{design}`", *cells, *area]

    rows = each(lambda design: row(design, default_set(NAMED[design]), design), CORES)
    rows.insert(
        CORES.index("core-agile") + 1, row("core-agile", "XMSS-SHAKE_10_256", "core-shake-1x1")
    )
    caption = (
        "Cycles are simulated, area is synthesised for xc7, and brackets are reported. "
        f"Isochronous signing on `core-1x1` takes {isochronous_sign('core-1x1'):,} cycles."
    )
    heading = ["design", *OPERATIONS, *AREA.values()]
    publish("core.md", "cores", caption + legend(keygens), [heading, *rows])


def stream() -> None:
    one, name = named("stream"), default_set(NAMED["stream"])
    rows = [[1, exact(one["cycles"]["keygen"])]]
    rows += [[n, exact(simulated(design.name, name, "keygen"))] for n, design in _STREAMS.items()]
    caption = (
        f"One pipeline, with its registers and APB, is {one['luts']:,} LUTs, {one['ffs']:,} "
        f"flip-flops and {one['brams']:g} block RAMs (synthesised for xc7). Eight stages of it "
        f"route at {routed_stages()} MHz on an {synthesis.ECP5_PART}."
    )
    publish("spatial.md", "stream", caption, [["pipelines", "cycles for h = 10, simulated"], *rows])


if __name__ == "__main__":
    run_tables(ladder, fmax, cores, stream)
