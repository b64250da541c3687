"""Measures the RISC-V system, and writes the tables of docs/soc-figures.md.

Usage, from the project's root: python -m bench.soc [TABLE ...]
"""

import time
from typing import Any

from winterleaf import Params
from winterleaf._native import ffi, lib
from winterleaf.hw import HardwareEngine, run, synthesise
from winterleaf.hw.extrapolation import extrapolate, with_height
from winterleaf.hw.operations import Reference
from winterleaf.hw.soc import Monitor
from winterleaf.hw.soc.machine import slot
from winterleaf.hw.soc.monitor import LEVELS
from winterleaf.hw.soc.operations import measure
from winterleaf.hw.synthesis import ECP5_PART
from winterleaf.native.calls import check
from winterleaf.native.verifier import decode_public_key

from . import results, sources
from .hardware import NAMED
from .marked import Figure, derive, simulated_or_modelled
from .record import is_affordable, recorded
from .report import exact, publish, rounded

SET, PAGE = "XMSS-SHA2_10_256", "soc-figures.md"
DESIGNS = ["none", "sha256", "keyed-plain", "keyed", "chain-plain", "chain", "leaf-plain", "leaf"]
TALLER = [
    ("leaf", "XMSS-SHA2_16_256"),
    ("leaf", "XMSS-SHA2_20_256"),
    ("none", "XMSS-SHA2_16_256"),
    ("leaf", "XMSSMT-SHA2_20/2_256"),
]


def _run(design: str, name: str, operation: str, optimisations: int | None) -> Any:
    """One operation's cycles, and the seconds that it took to simulate."""
    with Monitor(design, name, optimisations=optimisations) as monitor:
        Reference.of(monitor.params).public_key  # noqa: B018 (made before the clock starts)
        start = time.thread_time()
        signatures = 16 if optimisations is None else 1
        fields = vars(measure(monitor, [operation], signatures=signatures))
        seconds = round(time.thread_time() - start, 2)
        return fields | {"seconds": seconds, "cycles": fields["cycles"][operation]}


@recorded(lambda design, _name, operation, *_: sources.monitor(slot(design), operation))
def on_system(design: str, name: str, operation: str, optimisations: int | None = None) -> Any:
    return _run(design, name, operation, optimisations)


@recorded(lambda design, *_: sources.monitor(slot(design)))
def whole_key_on_system(design: str, name: str, optimisations: int | None = None) -> Any:
    """It takes minutes or more."""
    return _run(design, name, "keygen", optimisations)


@recorded(lambda design, *_: sources.monitor(slot(design)))
def from_software(design: str, level: str, optimisations: int | None = None) -> int:
    with Monitor(design, optimisations=optimisations) as monitor:
        monitor.level(level, bytes(96))
        return monitor.cycles


@recorded(lambda design: sources.simulation(NAMED[design]))
def commands(design: str) -> dict[str, int]:
    """On `sha256`, a keyed hash's last command is a block."""
    params, cycles = Params.named(SET), {}
    key = decode_public_key(params, Reference.of(params).public_key.raw)
    with HardwareEngine(design) as engine:
        hashes = {"prf": (3, 32), "f": (0, 32), "h": (1, 64)}
        for name, (function, size) in hashes.items():
            arguments = function, key.pub_seed, bytes(size), size, ffi.new("uint8_t[32]")
            check(lib.wlf_run_keyed(engine.native(params), key, *arguments))
            cycles[name if engine.design.has("keyed") else "block"] = engine.command_cycles
        return cycles | run(design, filter(engine.design.has, ["chain", "leaf"]))


@recorded(lambda design: sources.system(slot(design)) + sources.fpga_mapping())
def system_area(design: str) -> dict[str, float]:
    figures = synthesise(design, soc=True)
    return {name: figures[name] for name in ("luts", "ffs", "brams", "multipliers")}


@recorded(lambda design: sources.system(slot(design)) + sources.routing())
def system_mhz(design: str) -> float:
    return float(synthesise(design, "ecp5", soc=True)["fmax_mhz"])


def _keygens(design: str, name: str, optimisations: int | None = None) -> tuple[Figure, Figure]:
    """The whole simulation, and a line through two small trees of the same layers."""
    params = Params.named(name)
    heights = (1, 2) if design == "none" else (2, 4)
    small = (with_height(params, height).name for height in heights)
    low, high = (on_system(design, each, "keygen", optimisations) for each in small)
    model = derive(lambda *both: extrapolate(params, heights, both), low["cycles"], high["cycles"])
    minutes = model * high["seconds"] / high["cycles"] / 60
    wanted = (design, name) == ("leaf", SET) or is_affordable(minutes)  # `leaf` checks the model
    return whole_key_on_system(design, name, optimisations, wanted=wanted)["cycles"], model


def cycles(design: str, name: str, operation: str, optimisations: int | None = None) -> Figure:
    """Signing is without the device's check of its own signature, as in the papers."""
    if operation == "keygen":
        return simulated_or_modelled(*_keygens(design, name, optimisations))
    field = "unchecked_sign" if operation == "sign" else "cycles"
    return on_system(design, name, operation, optimisations)[field]


def _whole_row(design: str, name: str) -> list[str]:
    signing = on_system(design, name, "sign")
    fields = "cycles", "slowest_sign", "unchecked_sign", "slowest_unchecked_sign"
    figures = [cycles(design, name, "keygen"), *(signing[field] for field in fields)]
    figures.append(cycles(design, name, "verify"))
    return [*(figure.shown(rounded) for figure in figures), f"{signing['state_bytes']:,}"]


_WHOLE_HEADS = ["keygen", "sign", "slowest", "unchecked", "slowest", "verify", "state, bytes"]


def operations() -> None:
    rows = [[f"`{design}`", *_whole_row(design, SET)] for design in DESIGNS]
    pairs = (_keygens(design, SET) for design in DESIGNS)
    # A stale simulation is no check of a current model.
    errors = [m / whole - 1 for whole, m in pairs if whole.known and whole.stale == m.stale]
    worst = derive(lambda *each: max(map(abs, each), default=None), *errors)
    caption = f"{SET}. The model's worst error, where a whole keygen was simulated, is {worst:.1%}."
    publish(PAGE, "operations", caption, [["design", *_WHOLE_HEADS], *rows])


def taller() -> None:
    rows = [[f"`{design}`", name, *_whole_row(design, name)] for design, name in TALLER]
    publish(PAGE, "taller", "Taller keys.", [["design", "set", *_WHOLE_HEADS], *rows])


def rungs() -> None:
    called = [
        [f"`{design}`", *(from_software(design, name).shown(rounded) for name in LEVELS)]
        for design in DESIGNS
    ]
    publish(PAGE, "rungs", "One call from software.", [["design", *LEVELS], *called])
    rows = [["design", *LEVELS]]
    for design in DESIGNS[1:]:
        alone = (commands(design)[name] for name in LEVELS)
        rows.append([f"`{design}`", *(each.shown(rounded) * each.known for each in alone)])
    publish(PAGE, "alone", "One command alone, from its write to its interrupt.", rows)


def area() -> None:
    rows = [["design", "LUTs", "flip-flops", "block RAMs", "multipliers", "Fmax, MHz"]]
    for design in DESIGNS:
        figures = [system_area(design)[name] for name in ("luts", "ffs", "brams", "multipliers")]
        rows.append([f"`{design}`", *(x.shown(exact) for x in (*figures, system_mhz(design)))])
    caption = (
        "The whole system with 64 kB of flash, synthesised: area for xc7, and Fmax routed on an "
        f"{ECP5_PART}."
    )
    publish(PAGE, "area", caption, rows)


TABLES = [operations, taller, rungs, area]

if __name__ == "__main__":
    results.main("soc")
