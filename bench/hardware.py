"""Simulates and synthesises the named designs, and writes their tables for the docs.

Usage, from the project's root: python -m bench.hardware [TABLE ...]
"""

import time
from dataclasses import replace
from statistics import mean
from typing import Any

from winterleaf import Params
from winterleaf.hw import Design, HardwareEngine, fpga, run, synthesis
from winterleaf.hw.extrapolation import extrapolate, with_height
from winterleaf.hw.operations import Reference, default_set
from winterleaf.hw.registers import BUFFER_RANDOMISER, REG_ADDRESS, REG_DATA
from winterleaf.hw.tools import quietly
from winterleaf.shipped import read_sources

from . import results, sources
from .marked import Figure, derive, simulated_or_modelled
from .record import is_affordable, recorded
from .report import publish, rounded

NAMED = Design.built_in()
BASIC = [
    name for name, d in NAMED.items() if d.hash == "sha256" and d.level not in ("tree", "stream")
]
CORES = [name for name, design in NAMED.items() if design.level == "tree"]
ROUTED = ["leaf-pipelined", "core-3x2", "leaf"]
AREA = {"luts": "LUTs", "ffs": "flip-flops", "brams": "block RAMs"}

# Each core with each set that it is timed on, and the paper's design whose times go with that.
CORE_RUNS = [(design, default_set(NAMED[design]), design) for design in CORES]
CORE_RUNS.insert(
    CORES.index("core-agile") + 1, ("core-agile", "XMSS-SHAKE_10_256", "core-shake-1x1")
)

_STREAMS = {
    count: replace(NAMED["stream"], name=f"stream-{count}", cores=count) for count in (2, 4)
}
_DESIGNS = NAMED | {design.name: design for design in _STREAMS.values()}
_SLICE_TOP = "hardware/rtl/synth/wlf_stream_slice_top.sv"
_SIGNATURE_WORD = 8 * BUFFER_RANDOMISER - 1  # the index's last word


def set_of(design: str) -> str:
    return default_set(NAMED[design])


@recorded(lambda design, _name, operation: sources.simulation(NAMED[design], operation))
def simulated(design: str, name: str, operation: str) -> int:
    return run(design, [operation], name)[operation]


@recorded(lambda design, _name: sources.simulation(_DESIGNS[design], "keygen"))
def whole_key(design: str, name: str) -> int:
    """It takes minutes, except on `stream`."""
    return run(_DESIGNS[design], ["keygen"], name)["keygen"]


@recorded(lambda design, _name: sources.simulation(NAMED[design], "keygen"))
def scaled(design: str, name: str) -> dict[str, float]:
    """A line through the trees of height 1 and 3, and the time to simulate all 1,024 leaves."""
    params = Params.named(name)
    low = run(design, ["keygen"], with_height(params, 1))["keygen"]
    start = time.thread_time()
    high = run(design, ["keygen"], with_height(params, 3))["keygen"]
    minutes = 128 * (time.thread_time() - start) / 60
    return {"cycles": round(extrapolate(params, (1, 3), (low, high))), "minutes": round(minutes, 1)}


def keygen(design: str, name: str) -> Figure:
    """Only a design that builds a tree by itself has it simulated here in full."""
    if NAMED[design].level == "stream":
        return whole_key(design, name)
    model = scaled(design, name)
    whole = whole_key(design, name, wanted=design in CORES and is_affordable(model["minutes"]))
    return simulated_or_modelled(whole, model["cycles"])


def cycles(design: str, operation: str, name: str = "") -> Figure:
    name = name or set_of(design)
    return keygen(design, name) if operation == "keygen" else simulated(design, name, operation)


@recorded(lambda design, _name: sources.simulation(NAMED[design], "sign"))
def constant_time_sign(design: str, name: str) -> int:
    """An isochronous SIGN, and then reading the whole signature over APB."""
    reference, counts = Reference.of(Params.named(name)), []
    with HardwareEngine(design, isochronous=True) as engine:
        # The driver takes a path from the host's cache, so the core's own is left out of the check.
        path_bytes = 10 * 32
        for index in range(4):
            signature = reference.sign(engine, index)
            command, start = engine.command_cycles, engine.cycles
            engine.write(REG_ADDRESS, _SIGNATURE_WORD)
            read = b"".join(engine.read(REG_DATA).to_bytes(4, "little") for _ in signature[::4])
            if read[:-path_bytes] != signature[:-path_bytes]:
                raise RuntimeError(f"the buffer of {design} does not hold the signature")
            counts.append(command + engine.cycles - start)
    return round(mean(counts))


def on_xc7(circuit: synthesis.Circuit) -> dict[str, float]:
    """The circuit's area. `muxes` counts the MUXF7 and MUXF8 cells that join LUTs."""
    netlist = fpga.map_to(circuit, "xc7", quietly)
    cells = fpga.cell_counts(netlist)
    muxes = sum(count for cell, count in cells.items() if cell.startswith("MUXF"))
    area = fpga.area(netlist, "xc7")
    return {key: area[key] for key in AREA} | {"muxes": muxes}


@recorded(lambda design: sources.rtl(NAMED[design]) + sources.fpga_mapping())
def synthesised(design: str) -> dict[str, float]:
    return on_xc7(synthesis.Circuit.of(NAMED[design]))


def _routed_sources(
    design: str, top: str = "hardware/rtl/synth/wlf_timing_top.sv"
) -> sources.Sources:
    return sources.rtl(NAMED[design]) + sources.files(top) + sources.routing()


@recorded(_routed_sources)
def routed(design: str) -> dict[str, Any]:
    return {"design": design, "mhz": synthesis.synthesise(design, "ecp5")["fmax_mhz"]}


@recorded(lambda: _routed_sources("stream", _SLICE_TOP))
def routed_stages() -> float:
    texts = NAMED["stream"].rtl() | read_sources(_SLICE_TOP)
    circuit = synthesis.Circuit("stream-slice", texts, "wlf_stream_slice_top")
    return float(synthesis.measure(circuit, "ecp5")["fmax_mhz"])


def basic() -> None:
    """A leaf or a chain that is one command is beside the papers', in results.md."""

    def cell(design: str, name: str) -> str:
        compared = NAMED[design].has(name) and (design, name) != ("leaf-pipelined", "chain")
        return "one command" if compared else f"{cycles(design, name):,}"

    rows = [["design", "chain", "leaf", "sign", "verify"]]
    for design in BASIC:
        whole = (f"{cycles(design, name):,}" for name in ("sign", "verify"))
        rows.append([f"`{design}`", cell(design, "chain"), cell(design, "leaf"), *whole])
    publish("hardware.md", "basic", "Simulated cycles for XMSS-SHA2_10_256.", rows)


def fmax() -> None:
    mhz = [routed(design)["mhz"] for design in ROUTED]
    caption = (
        f"The designs that have been routed reach {derive(min, *mhz):.0f} to "
        f"{derive(max, *mhz):.0f} MHz on an {synthesis.ECP5_PART}."
    )
    publish("hardware.md", "fmax", caption)


def cores() -> None:
    rows = [["design", "parameter set", "cycles to sign"]]
    for design, name, _ in CORE_RUNS:
        if NAMED[design].does("sign"):
            rows.append([f"`{design}`", name, cycles(design, "sign", name).shown(rounded)])
    publish("core.md", "cores", "Simulated, in variable time, which is the default.", rows)


def stream() -> None:
    designs, name = {1: NAMED["stream"]} | _STREAMS, set_of("stream")
    rows = [[n, f"{whole_key(design.name, name):,}"] for n, design in designs.items()]
    caption = f"Simulated, for {name}."
    publish("spatial.md", "stream", caption, [["pipelines", "cycles for a key"], *rows])


TABLES = [basic, fmax, cores, stream]

if __name__ == "__main__":
    results.main("hardware")
