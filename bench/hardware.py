"""Simulates and synthesises the named designs, and writes their tables for the docs.

Usage, from the project's root: python -m bench.hardware [TABLE ...]
"""

import time
from dataclasses import replace
from statistics import mean
from typing import Any

from winterleaf import Params
from winterleaf.hw import Design, HardwareEngine, fpga, run, synthesis
from winterleaf.hw.designs import OPTIONS
from winterleaf.hw.extrapolation import extrapolate, with_height
from winterleaf.hw.operations import Reference, default_set
from winterleaf.hw.registers import BUFFER_RANDOMISER, REG_ADDRESS, REG_DATA
from winterleaf.hw.tools import quietly

from . import gates, results, sources
from .marked import Figure, simulated_or_modelled
from .record import is_affordable, recorded
from .report import NOT_ROUTED, duration, exact, publish, rounded

NAMED = Design.built_in()
BASIC = [
    name for name, d in NAMED.items() if d.hash == "sha256" and d.level not in ("tree", "stream")
]
CORES = [name for name, d in NAMED.items() if d.level == "tree" and not d.is_multi]
STREAMS = ["stream", "stream-shake"]
SAME_AS = {"stream-ecp5": "stream"}  # which has the same parameters, and so the same figures
_UNROUTABLE = "stream-shake", "core-shake-6x4", "core-multi-shake"  # docs/hardware.md says why
ROUTED = [name for name in NAMED if name not in (*SAME_AS, *_UNROUTABLE)]
AREA = {"luts": "LUTs", "ffs": "flip-flops", "brams": "block RAMs"}
_IN_CELLS = {"gates": "gates", "ffs": "flip-flops among them", "macro_bits": "bits in SRAMs"}

# Each core with each set that it is timed on, and the paper's design whose times go with that.
CORE_RUNS = [(design, default_set(NAMED[design]), design) for design in CORES]
CORE_RUNS.insert(
    CORES.index("core-agile") + 1, ("core-agile", "XMSS-SHAKE_10_256", "core-shake-1x1")
)

BATCH = 64

_WIDER = [replace(NAMED["stream"], name=f"stream-{count}", cores=count) for count in (2, 4)]
_KEEPING = [replace(NAMED["core-1x1"], name=f"keeping-{n}", kept_levels=n) for n in (11, 6, 1)]
_OPTIONS = [
    ("privileged", "secure"),
    *((option,) for option in OPTIONS[2:] if option != "clock-gate"),
]
_WITH_OPTIONS = [replace(NAMED["core-verify"], name=f"with-{x[0]}", options=x) for x in _OPTIONS]
_DESIGNS = NAMED | {design.name: design for design in (*_WIDER, *_KEEPING, *_WITH_OPTIONS)}
_SIGNATURE_WORD = 8 * BUFFER_RANDOMISER - 1  # the index's last word


def set_of(design: str) -> str:
    return default_set(NAMED[design])


@recorded(lambda design, _name, operation: sources.simulation(_DESIGNS[design], operation))
def simulated(design: str, name: str, operation: str) -> int:
    return run(_DESIGNS[design], [operation], name)[operation]


@recorded(lambda design, _name: sources.simulation(NAMED[design], "keygen"))
def scaled(design: str, name: str) -> dict[str, float]:
    """A line through the trees of height 1 and 3, and the time to simulate all 1,024 leaves."""
    params = Params.named(name)
    low = run(design, ["keygen"], with_height(params, 1))["keygen"]
    start = time.thread_time()
    high = run(design, ["keygen"], with_height(params, 3))["keygen"]
    minutes = 128 * (time.thread_time() - start) / 60
    return {"cycles": round(extrapolate(params, (1, 3), (low, high))), "minutes": round(minutes, 1)}


def _small_keys(design: str, name: str) -> list[Figure]:
    return [] if _DESIGNS[design].is_stream else [scaled(design, name)["cycles"]]


def _key_sources(design: str, _name: str) -> sources.Sources:
    return sources.simulation(_DESIGNS[design], "keygen") if _DESIGNS[design].is_stream else []


@recorded(_key_sources, rests_on=_small_keys)
def whole_key(design: str, name: str) -> int:
    """It takes minutes, except on `stream`."""
    return run(_DESIGNS[design], ["keygen"], name)["keygen"]


def keygen(design: str, name: str) -> Figure:
    """Only a design that builds a tree by itself has it simulated here in full."""
    if NAMED[design].is_stream:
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


@recorded(lambda design: sources.simulation(NAMED[design], "sign", "verify"))
def streamed(design: str) -> dict[str, int]:
    """Every cycle of the driver's: for a signature with its read-out, and for each of a batch."""
    reference = Reference.of(Params.named(set_of(design)))
    pairs = [(reference.message(index), reference.signature(index)) for index in range(BATCH)]
    with HardwareEngine(design) as engine:
        engine.native(reference.public_key.params)
        start = engine.cycles
        if reference.sign(engine) != reference.signature(0):
            raise RuntimeError(f"the signature of {design} differs from the software's")
        signed = engine.cycles
        reference.public_key.verify_many(pairs, engine=engine)
        return {"sign": signed - start, "batch": round((engine.cycles - signed) / BATCH)}


def on_xc7(circuit: synthesis.Circuit) -> dict[str, float]:
    """The circuit's area. `muxes` counts the MUXF7 and MUXF8 cells that join LUTs."""
    netlist = fpga.map_to(circuit, "xc7", quietly)
    cells = fpga.cell_counts(netlist)
    muxes = sum(count for cell, count in cells.items() if cell.startswith("MUXF"))
    area = fpga.area(netlist, "xc7")
    return {key: area[key] for key in AREA} | {"muxes": muxes}


@recorded(lambda design: sources.rtl(_DESIGNS[design]) + sources.fpga_mapping())
def synthesised(design: str) -> dict[str, float]:
    return on_xc7(synthesis.Circuit.of(_DESIGNS[design]))


@recorded(
    lambda _design: sources.files("hardware/rtl/synth/wlf_timing_top.sv") + sources.routing(),
    rests_on=lambda design: [synthesised(design)],
)
def routed(design: str) -> dict[str, Any]:
    return {"design": design, "mhz": synthesis.synthesise(design, "ecp5")["fmax_mhz"]}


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


def clock(design: str) -> Figure:
    """Its routed MHz, which one that nextpnr cannot route lacks."""
    return routed(design)["mhz"] if design in ROUTED else Figure()


def timed(design: str, count: Figure) -> str:
    """Cycles, with their time at the routed clock."""
    seconds = count / clock(design) / 1e6
    return count.shown(rounded) + f", {seconds.shown(duration)}" * seconds.known


def area() -> None:
    rows = [["design", *AREA.values(), *_IN_CELLS.values(), "MHz"]]
    for design in (name for name in NAMED if name not in SAME_AS):
        on_fpga = (synthesised(design)[key].shown(exact) for key in AREA)
        in_cells = ["not mapped", "", ""]
        if not NAMED[design].is_stream:
            in_cells = [f"{gates.cell_counts(design)[key]:,}" for key in _IN_CELLS]
        mhz = clock(design).shown(exact) if design in ROUTED else NOT_ROUTED
        rows.append([f"`{design}`", *on_fpga, *in_cells, mhz])
    caption = f"Synthesised for xc7 and for 180 nm cells, and routed on an {synthesis.ECP5_PART}."
    publish("hardware.md", "area", caption, rows)


def options() -> None:
    rows, plain = [["option", *AREA.values()]], synthesised("core-verify")
    for design in _WITH_OPTIONS:
        added = (f"{synthesised(design.name)[key] - plain[key]:+g}" for key in AREA)
        rows.append([", ".join(f"`{option}`" for option in design.options), *added])
    publish("hardware.md", "options", "What each adds to `core-verify`, synthesised for xc7.", rows)


def cores() -> None:
    rows = [["design", "parameter set", "cycles and time to sign"]]
    for design, name, _ in CORE_RUNS:
        if NAMED[design].does("sign"):
            rows.append([f"`{design}`", name, timed(design, cycles(design, "sign", name))])
    publish("core.md", "cores", "Simulated, in variable time, which is the default.", rows)


def kept_levels() -> None:
    rows = [["`kept_levels`", "block RAMs", "cycles to sign"]]
    designs = sorted([NAMED["core-1x1"], *_KEEPING], key=lambda design: -design.kept_levels)
    for design in designs:
        signing = simulated(design.name, set_of("core-1x1"), "sign").shown(rounded)
        rows.append([str(design.kept_levels), f"{synthesised(design.name)['brams']:g}", signing])
    publish("core.md", "kept", "For `core-1x1`: synthesised for xc7, and simulated.", rows)


def stream() -> None:
    rows = [["design", "keygen", "sign", "verify one", f"verify each of {BATCH}"]]
    for design in STREAMS:
        counts = cycles(design, "keygen"), streamed(design)["sign"], cycles(design, "verify")
        counts_and_batch = *counts, streamed(design)["batch"]
        rows.append([f"`{design}`", *(timed(design, count) for count in counts_and_batch)])
    for wider in _WIDER:
        keygen = whole_key(wider.name, set_of("stream")).shown(rounded)
        rows.append([f"`stream`, {wider.cores} pipelines", keygen, "", "", ""])
    publish("spatial.md", "stream", "Simulated cycles, and time at the routed clock.", rows)


TABLES = [basic, area, options, cores, kept_levels, stream]

if __name__ == "__main__":
    results.main("hardware")
