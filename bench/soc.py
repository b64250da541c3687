"""Reruns the tables of Wang et al. on the RISC-V system, and writes them for the docs.

Usage, from the project's root: python -m bench.soc [TABLE ...]
"""

import json
import time
from pathlib import Path
from typing import Any

from winterleaf import Params
from winterleaf._native import ffi, lib
from winterleaf.hw import HardwareEngine, run, synthesise
from winterleaf.hw.operations import Reference
from winterleaf.hw.soc import Monitor
from winterleaf.hw.soc.monitor import LEVELS
from winterleaf.hw.soc.operations import measure
from winterleaf.hw.synthesis import ECP5_PART
from winterleaf.hw.tools import cached
from winterleaf.native.calls import check
from winterleaf.native.verifier import decode_public_key

from .record import is_affordable, recorded
from .report import Keygen, cell, each, legend, publish, run_tables

SET, PAGE = "XMSS-SHA2_10_256", "soc-figures.md"

# As the paper reports them. Table 6: keygen, sign, verify, ALMs and MHz.
WHOLE = {
    "none": (28_300e6, 64.8e6, 15.2e6, 1350, 152),
    "sha256": (4_870e6, 11.2e6, 2.61e6, 2860, 99.9),
    "keyed-plain": (3_810e6, 8.75e6, 2.06e6, 3490, 97.8),
    "keyed": (3_350e6, 7.70e6, 1.80e6, 3660, 97.6),
    "chain-plain": (912e6, 2.07e6, 649e3, 4350, 91.6),
    "chain": (742e6, 1.70e6, 541e3, 4560, 95.2),
    "leaf-plain": (466e6, 1.25e6, 649e3, 6460, 86.6),
    "leaf": (320e6, 926e3, 541e3, 6500, 93.1),
}
OPTIMISATIONS = {  # Table 1
    "prf": (11.5e3, 10.7e3, 5.87e3),
    "h": (16.2e3, 15.6e3, None),
    "chain": (571e3, 530e3, 371e3),
    "leaf": (42.2e6, 39.8e6, 27.7e6),
    "keygen": (43.3e9, 40.8e9, 28.3e9),
    "sign": (58.3e6, 55.0e6, 38.4e6),
    "verify": (26.7e6, 25.2e6, 17.4e6),
}
RUNGS: dict[str, dict[str, float]] = {  # Tables 2 to 5: from software, and alone
    "none": {"prf": 4950, "f": 10_700, "h": 15_600, "chain": 530e3, "leaf": 27.7e6},
    "sha256": {"prf": 253, "f": 576, "h": 700},
    "keyed-plain": {"prf": 274, "f": 274, "h": 458},
    "keyed": {"prf": 247},
    "chain-plain": {"chain": 6910},
    "chain": {"chain": 4990},
    "leaf-plain": {"leaf": 450e3},
    "leaf": {"leaf": 309e3},
}
ALONE: dict[str, dict[str, float]] = {
    "sha256": {"block": 64},
    "keyed-plain": {"prf": 128, "f": 128, "h": 192},
    "keyed": {"prf": 64},
    "chain-plain": {"chain": 5960},
    "chain": {"chain": 4100},
    "leaf-plain": {"leaf": 447e3},
    "leaf": {"leaf": 306e3},
}
TALLER = {  # Table 7. Its XMSS^MT row is of ChaCha20 in software.
    ("leaf", "XMSS-SHA2_16_256"): (21e9, 0.99e6, 0.56e6),
    ("leaf", "XMSS-SHA2_20_256"): (330e9, 1.0e6, 0.58e6),
    ("none", "XMSS-SHA2_16_256"): (1800e9, 70e6, 15e6),
    ("leaf", "XMSSMT-SHA2_20/2_256"): (14e9, 28e6, 8.2e6),
}


@recorded
def on_system(design: str, name: str, operation: str, optimisations: int | None) -> Any:
    """One operation's cycles, and the seconds that it took to simulate."""
    with Monitor(design, name, optimisations=optimisations) as monitor:

        def make(folder: Path) -> None:
            Reference.of(monitor.params).public_key  # noqa: B018 (made before the clock starts)
            start = time.thread_time()
            signatures = 16 if optimisations is None else 1
            fields = vars(measure(monitor, [operation], signatures=signatures))
            seconds = round(time.thread_time() - start, 2)
            fields |= {"seconds": seconds, "cycles": fields["cycles"][operation]}
            (folder / "run.json").write_text(json.dumps(fields))

        inputs = monitor.soc.identity, monitor.program.binary, operation, str(optimisations)
        return json.loads((cached("soc-run", inputs, make) / "run.json").read_text())


@recorded
def from_software(design: str, level: str, optimisations: int | None) -> int:
    with Monitor(design, optimisations=optimisations) as monitor:
        monitor.level(level, bytes(96))
        return monitor.cycles


@recorded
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


@recorded
def system_area(design: str) -> dict[str, float]:
    figures = synthesise(design, soc=True)
    return {name: figures[name] for name in ("luts", "ffs", "brams", "multipliers")}


@recorded
def system_mhz(design: str) -> float:
    return float(synthesise(design, "ecp5", soc=True)["fmax_mhz"])


def leaves_of(params: Params) -> int:
    """A device builds each lower tree twice."""
    return (2 * params.d - 1) << params.tree_height


def scaled_keygen(design: str, name: str, optimisations: int | None = None) -> Keygen:
    """A line through two small trees of the same layers."""
    params = Params.named(name)
    heights = (1, 2) if design == "none" else (2, 4)
    shapes = [f"{h * params.d}/{params.d}" if params.d > 1 else h for h in heights]
    small = [Params.named(f"{name.partition('_')[0]}_{shape}_256_w16") for shape in shapes]
    low, high = (on_system(design, each.name, "keygen", optimisations) for each in small)
    slope = (high["cycles"] - low["cycles"]) / (leaves_of(small[1]) - leaves_of(small[0]))
    cycles = round(high["cycles"] + slope * (leaves_of(params) - leaves_of(small[1])))
    return Keygen(cycles, cycles * high["seconds"] / high["cycles"] / 60)


def keygen(design: str, name: str = SET, optimisations: int | None = None) -> Keygen:
    """`leaf`'s is always simulated, as the model's check."""
    model = scaled_keygen(design, name, optimisations)
    if (
        (design, name) == ("leaf", SET)
        or is_affordable(model.minutes or 0)
        or on_system.on_file(design, name, "keygen", optimisations)
    ):
        return Keygen(on_system(design, name, "keygen", optimisations)["cycles"])
    return model


def optimised(row: str, count: int) -> Keygen:
    """A cell of Table 1."""
    if row == "keygen":
        return keygen("none", SET, count)
    if row in ("prf", "h"):
        return Keygen(from_software("none", row, count))
    return Keygen(on_system("none", SET, row, count)["cycles"])


def whole_row(design: str, name: str, reported: tuple[float, ...]) -> list[str]:
    made, signing = keygen(design, name), on_system(design, name, "sign", None)
    return [
        cell(made.cycles, reported[0], made.mark),
        cell(signing["cycles"], reported[1]),
        cell(signing["slowest_sign"]),
        cell(on_system(design, name, "verify", None)["cycles"], reported[2]),
        f"{signing['state_bytes']:,}",
    ]


WHOLE_HEADS = ["keygen", "sign", "slowest sign", "verify", "state, bytes"]


def operations() -> None:
    rows = each(lambda name: [f"`{name}`", *whole_row(name, SET, WHOLE[name])], WHOLE)
    errors = {name: scaled_keygen(name, SET).cycles / keygen(name).cycles - 1 for name in WHOLE}
    caption = (
        f"{SET}.{legend(map(keygen, WHOLE))} The model is off by {errors['leaf']:+.3%} on `leaf`, "
        f"and by at most {max(map(abs, errors.values())):.3%} on any keygen that was simulated."
    )
    publish(PAGE, "operations", caption, [["design", *WHOLE_HEADS], *rows])


def taller() -> None:
    rows = each(lambda key: [f"`{key[0]}`", key[1], *whole_row(*key, TALLER[key])], TALLER)
    caption = "The paper's XMSS^MT row is of ChaCha20, in software alone."
    caption += legend(keygen(*key) for key in TALLER)
    publish(PAGE, "taller", caption, [["design", "set", *WHOLE_HEADS], *rows])


def software() -> None:
    def row(name: str) -> list[str]:
        pairs = ((optimised(name, i), paper) for i, paper in enumerate(OPTIMISATIONS[name]))
        return [name, *(cell(ours.cycles, paper, ours.mark) for ours, paper in pairs)]

    heads = ["", "any length", "fixed length", "and the cached first block"]
    caption = "On `none`. `sign` and `verify` are of one signature."
    publish(PAGE, "software", caption, [heads, *each(row, OPTIMISATIONS)])


def rungs() -> None:
    def called(design: str) -> list[str]:
        ours = {name: from_software(design, name, None) for name in LEVELS}
        return [f"`{design}`", *(cell(ours[name], RUNGS[design].get(name)) for name in LEVELS)]

    def alone(design: str) -> list[str]:
        ours, paper = commands(design), ALONE[design]
        cells = (cell(ours[name], paper.get(name)) if name in ours else "" for name in LEVELS)
        return [f"`{design}`", *cells]

    publish(PAGE, "rungs", "One call from software.", [["design", *LEVELS], *each(called, RUNGS)])
    caption = "One command alone, from its write to its interrupt."
    publish(PAGE, "alone", caption, [["design", *LEVELS], *each(alone, ALONE)])


def area() -> None:
    def row(design: str) -> list[str]:
        figures, (*_, alms, mhz) = system_area(design), WHOLE[design]
        return [
            f"`{design}`",
            f"{figures['luts']:,} ({alms:,} ALMs)",
            *(f"{figures[name]:,g}" for name in ("ffs", "brams", "multipliers")),
            f"{system_mhz(design)} ({mhz})",
        ]

    heads = ["design", "LUTs", "flip-flops", "block RAMs", "multipliers", "Fmax, MHz"]
    caption = (
        "The whole system with 64 kB of flash, synthesised: area for xc7, and Fmax routed on an "
        f"{ECP5_PART}. The paper's figures are for a Cyclone V, whose ALM holds up to two LUTs."
    )
    publish(PAGE, "area", caption, [heads, *each(row, WHOLE)])


if __name__ == "__main__":
    run_tables(operations, taller, software, rungs, area)
