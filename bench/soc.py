"""Measures the RISC-V system, and writes the tables of docs/soc-figures.md.

Usage, from the project's root: python -m bench.soc [TABLE ...]
"""

import time
from typing import Any

from winterleaf import Engine, Params
from winterleaf._native import ffi, lib
from winterleaf.hw import HardwareEngine, run, synthesise
from winterleaf.hw.extrapolation import extrapolate, with_height
from winterleaf.hw.operations import Reference
from winterleaf.hw.soc import Monitor
from winterleaf.hw.soc.machine import slot
from winterleaf.hw.soc.operations import measure
from winterleaf.hw.synthesis import ECP5_PART
from winterleaf.native.calls import check
from winterleaf.native.verifier import decode_public_key

from . import mote, results, sources
from .hardware import NAMED
from .marked import Figure, derive, simulated_or_modelled
from .record import is_affordable, recorded
from .report import publish, rounded

SET, PAGE = "XMSS-SHA2_10_256", "soc-figures.md"
DESIGNS = ["none", "sha256", "keyed-plain", "keyed", "chain-plain", "chain", "leaf-plain", "leaf"]
TALLER = [
    ("leaf", "XMSS-SHA2_16_256"),
    ("leaf", "XMSS-SHA2_20_256"),
    ("none", "XMSS-SHA2_16_256"),
    ("leaf", "XMSSMT-SHA2_20/2_256"),
]
_STORED_TREE = "src/winterleaf/hw/soc/stored_tree.py"
_PRF_KEYGEN = 4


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


@recorded(lambda design: sources.monitor(slot(design), "sign") + sources.files(_STORED_TREE))
def with_nodes_in_flash(design: str) -> Any:
    with Monitor(design, SET, keeps_nodes=True) as monitor:
        fields = vars(measure(monitor, ["sign"]))
        return fields | {"cycles": fields["cycles"]["sign"]}


def _wots_public_key(params: Params, seeds: bytes) -> bytes:
    """The first one, by the host's software."""
    engine, n = Engine().native(params), params.n
    key, ends = decode_public_key(params, Reference.of(params).public_key.raw), b""
    for chain in range(67):
        data, value = seeds[2 * n :] + (chain << 64).to_bytes(32), ffi.new("uint8_t[]", n)
        check(lib.wlf_run_keyed(engine, key, _PRF_KEYGEN, seeds[:n], data, len(data), value))
        check(lib.wlf_run_steps(engine, key, 0, chain, 0, params.w - 1, value))
        ends += bytes(ffi.buffer(value))
    return ends


@recorded(lambda design: sources.monitor(slot(design)) + sources.files("bench/programs/wots.c"))
def wots_key(design: str) -> int:
    """67 secrets and their chains, driver included."""
    params = Params.named(SET)
    seeds = Reference.of(params).seeds
    took, key = mote.wots_keygen(design, params, seeds)
    if key != _wots_public_key(params, seeds):
        raise RuntimeError("the system's WOTS+ key differs from the host's")
    return took


def _heights(design: str) -> tuple[int, int]:
    return (1, 2) if design == "none" else (2, 4)


def _small_keys(design: str, name: str, optimisations: int | None = None) -> list[Figure]:
    small = (with_height(Params.named(name), height).name for height in _heights(design))
    return [on_system(design, each, "keygen", optimisations) for each in small]


@recorded(lambda *_: [], rests_on=lambda *key: [each["cycles"] for each in _small_keys(*key)])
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


@recorded(lambda _design: sources.routing(), rests_on=lambda design: [system_area(design)])
def system_mhz(design: str) -> float:
    return float(synthesise(design, "ecp5", soc=True)["fmax_mhz"])


def _keygens(design: str, name: str, optimisations: int | None = None) -> tuple[Figure, Figure]:
    """The whole simulation, and a line through two small trees of the same layers."""
    params, heights = Params.named(name), _heights(design)
    low, high = _small_keys(design, name, optimisations)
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


def operations() -> None:
    """What the paper has too is beside its figures, in results.md."""
    fields = "cycles", "slowest_sign", "unchecked_sign", "slowest_unchecked_sign"
    heads = "mean", "slowest", "mean, unchecked", "slowest, unchecked"
    rows = [["design", "parameter set", "flash keeps", *heads, "state or nodes, bytes"]]
    traversals = [*((design, SET) for design in DESIGNS), *TALLER]
    runs = [(design, name, "BDS", on_system(design, name, "sign")) for design, name in traversals]
    runs.insert(len(DESIGNS), ("leaf", SET, "nodes", with_nodes_in_flash("leaf")))
    for design, name, kept, signing in runs:
        times = (signing[field].shown(rounded) for field in fields)
        rows.append([f"`{design}`", name, kept, *times, f"{signing['state_bytes']:,}"])
    publish(PAGE, "operations", "Simulated cycles for a signature.", rows)


def model() -> None:
    pairs = (_keygens(design, SET) for design in DESIGNS)
    # A stale simulation is no check of a current model.
    errors = [m / whole - 1 for whole, m in pairs if whole.known and whole.stale == m.stale]
    worst = derive(lambda *each: max(map(abs, each), default=None), *errors)
    caption = f"Where a whole keygen was simulated too, the model's worst error is {worst:.1%}."
    publish(PAGE, "model", caption)


def area() -> None:
    """It asks for every system's area and clock, so that `ONLY=soc.area` measures them."""
    most = derive(max, *(system_area(design)["multipliers"] for design in DESIGNS))
    least = derive(min, *map(system_mhz, DESIGNS))
    caption = (
        f"With any of these designs, the system takes at most {most} multipliers on xc7, and "
        f"routes at {least} MHz or more on an {ECP5_PART}."
    )
    publish(PAGE, "area", caption)


TABLES = [operations, model, area]

if __name__ == "__main__":
    results.main("soc")
