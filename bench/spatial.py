"""Fits the VCK-190's costs, runs whole keys on it, and writes the docs' tables and pictures.

Usage, from the project's root: python -m bench.spatial [TABLE ...]
"""

import time
from dataclasses import replace
from typing import Any

from winterleaf import Engine, Params, PublicKey
from winterleaf.native.signer import Signer
from winterleaf.spatial import Array, Mapping, Plan, Run, fit, map_keygen
from winterleaf.spatial.calibration import leaf_cycles, thash_f_cycles, wots_cycles

from . import results, sources
from .marked import Figure
from .record import recorded
from .report import ROOT, cpu, publish

ARRAY = Array.load("vck190")
SHA2, SHAKE = Params.named("XMSS-SHA2_10_256"), Params.named("XMSS-SHAKE256_10_256")

# As Wu and Arafin report them, in Tables 2 to 5.
ROWS = ["PRF, fitted", "thash_f, fitted", "WOTS+, fitted", "Leaf, predicted", "Root, predicted"]
REPORTED = {
    SHA2: [4_342, 18_099, 921_902, 1_201_422, 163_000_000],
    SHAKE: [15_282, 31_012, 1_579_646, 4_349_638, 589_000_000],
}
HUNDRED_COMPRESSIONS = 502_394
JOULES = 3.92
ADDED_WATTS = 30.174 - 25.828

modelled = recorded(lambda *_: sources.tile_array())


def checked(mapping: Mapping) -> Run:
    params = mapping.placement.graph.params
    seeds = bytes(range(3 * params.n))
    done = mapping.run(seeds)
    software = Signer(params, "sp800-208", seeds, Engine(threads=1)).keygen()
    if done.root != PublicKey(params, software).root:
        raise RuntimeError(f"the root of {mapping.name} differs from the software's")
    return done


@recorded(lambda *_: sources.tile_array(), alone=True)
def array_run(name: str, mapping: str) -> dict[str, Any]:
    """A whole key. With SHA-256 it also draws the mapping."""
    start = time.process_time()
    done = checked(mapped := map_keygen(mapping, name, ARRAY))
    if name == SHA2.name:
        (ROOT / "docs" / "images" / f"spatial-{mapping}.svg").write_text(mapped.as_svg())
        watts = round(ADDED_WATTS / sum(done.use.values()), 3)
        if mapping == "axios" and watts != ARRAY.tile_watts:
            raise RuntimeError(f"vck190.toml is out of date: tile_watts comes to {watts:.3f}")
    return {
        "tiles": len(mapped.placement.sites),
        "cycles": done.cycles,
        "seconds": done.seconds,
        "joules": done.joules,
        "mean_use": done.mean_use,
        "bottleneck": [done.bottleneck, done.use[done.bottleneck]],
        "cpu_seconds": round(time.process_time() - start),
        "cpu": cpu(),
    }


@modelled
def array_stages(name: str) -> list[int]:
    """The cycles of each of ROWS but the last, which is a whole run."""
    params = Params.named(name)
    prf, thash_f, wots, *_ = REPORTED[params]
    costs = fit(params, ARRAY, prf=prf, thash_f=thash_f, wots=wots)
    if costs != ARRAY.costs_for(params):
        raise RuntimeError(f"vck190.toml is out of date: for {params.hash}, the fit gives {costs}")
    parts = [cycles(params, ARRAY) for cycles in (thash_f_cycles, wots_cycles, leaf_cycles)]
    return [costs.compression, *parts]


def stages(name: str) -> list[Figure]:
    """The cycles of each of ROWS."""
    return [*(array_stages(name)[i] for i in range(4)), array_run(name, "axios")["cycles"]]


@modelled
def array_plan(plan: Plan) -> int:
    return checked(map_keygen(plan, SHA2, ARRAY)).cycles


@modelled
def array_variants() -> list[tuple[str, int]]:
    uncached = map_keygen("axios", SHA2, ARRAY)
    uncached.placement.graph.cached = frozenset()
    compression = round(HUNDRED_COMPRESSIONS / 100)
    slower = {SHA2.hash: replace(ARRAY.costs_for(SHA2), compression=compression)}
    cases = {
        "`axios`, with three compressions for a secret": uncached,
        f"`auto`, with {compression:,} cycles for a compression": map_keygen(
            "auto", SHA2, replace(ARRAY, costs=slower)
        ),
        "`auto`, with two streams on a link and 20 cycles for a hop": map_keygen(
            "auto", SHA2, replace(ARRAY, link_streams=2, hop_cycles=20)
        ),
    }
    return [(case, checked(mapping).cycles) for case, mapping in cases.items()]


def mappings() -> None:
    def row(params: Params, mapping: str) -> list[object]:
        done = array_run(params.name, mapping)
        return [
            *(params.hash, f"`{mapping}`", done["tiles"], f"{done['cycles']:,}"),
            *(f"{done['seconds'] * 1e3:.1f}", f"{done['joules']:.2f}", f"{done['mean_use']:.1%}"),
            *(f"`{done['bottleneck'][0].value}`, {done['bottleneck'][1]:.1%}", done["cpu_seconds"]),
        ]

    rows = [row(params, mapping) for params in REPORTED for mapping in ("axios", "auto")]
    hand, auto = array_run(SHA2.name, "axios"), array_run(SHA2.name, "auto")
    gain = Figure(REPORTED[SHA2][-1]) / auto["cycles"]
    caption = (
        f"Modelled, for h = 10. With SHA-256, `auto` is {hand['cycles'] / auto['cycles']:.2f} "
        f"times as fast as `axios` in the model, and {gain:.2f} "
        "times as fast as the paper reports. The last column is measured: the CPU time to map and "
        f"simulate, on one core of an {auto['cpu'].value}."
    )
    heading = ["hash", "mapping", "tiles", "cycles", "ms", "J", "mean use", "bottleneck", "CPU s"]
    publish("spatial.md", "mappings", caption, [heading, *rows])


def plans() -> None:
    tried = [Plan(depth, ARRAY.tiles // depth) for depth in (1, 2, 3, 4, 6, 9, 17)]
    tried += [Plan(1, 256), Plan(2, 200, fan_in=1), Plan(2, 200, cached=False)]
    rows: list[list[object]] = [["tiles in a copy", "copies", "fan-in", "midstate", "cycles"]]
    for plan in tried:
        cached = "cached" if plan.cached else "not cached"
        rows.append([plan.depth, plan.copies, plan.fan_in, cached, f"{array_plan(plan):,}"])
    publish("spatial.md", "plans", f"Modelled, for {SHA2} on the VCK-190.", rows)


def assumptions() -> None:
    cases = array_variants()
    rows = [[case, f"{cases[i][1]:,}"] for i, (case, _) in enumerate(cases.value or [])]
    publish("spatial.md", "assumptions", f"Modelled, for {SHA2}.", [["case", "cycles"], *rows])


TABLES = [mappings, plans, assumptions]

if __name__ == "__main__":
    results.main("spatial")
