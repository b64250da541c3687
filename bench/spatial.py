"""Fits the VCK-190's costs, runs whole keys on it, and writes the docs' tables and pictures.

Usage, from the project's root: python -m bench.spatial
It takes about a minute on one core.
"""

import time
from dataclasses import replace

from winterleaf import Engine, Params, PublicKey
from winterleaf.native.signer import Signer
from winterleaf.spatial import Array, Mapping, Plan, Run, fit, map_keygen
from winterleaf.spatial.calibration import leaf_cycles, thash_f_cycles, wots_cycles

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
ADDED_WATTS = 30.174 - 25.828


def checked(mapping: Mapping) -> Run:
    params = mapping.placement.graph.params
    seeds = bytes(range(3 * params.n))
    done = mapping.run(seeds)
    software = Signer(params, "sp800-208", seeds, Engine(threads=1)).keygen()
    if done.root != PublicKey(params, software).root:
        raise SystemExit(f"the root of {mapping.name} differs from the software's")
    return done


def beside_the_paper(params: Params, root: Run) -> list[list[str]]:
    prf, thash_f, wots, *_ = REPORTED[params]
    costs = fit(params, ARRAY, prf=prf, thash_f=thash_f, wots=wots)
    if costs != ARRAY.costs_for(params):
        raise SystemExit(f"vck190.toml is out of date: for {params.hash}, the fit gives {costs}")
    parts = [cycles(params, ARRAY) for cycles in (thash_f_cycles, wots_cycles, leaf_cycles)]
    return [
        [f"{ours:,}", f"{theirs:,}", f"{ours / theirs - 1:+z.1%}"]
        for ours, theirs in zip(
            [costs.compression, *parts, root.cycles], REPORTED[params], strict=True
        )
    ]


def figures(mapping: Mapping, done: Run) -> list[str]:
    return [
        str(len(mapping.placement.sites)),
        f"{done.cycles:,}",
        f"{done.seconds * 1e3:.1f}",
        f"{done.joules:.2f}",
        f"{done.mean_use:.1%}",
        f"`{done.bottleneck}`, {done.use[done.bottleneck]:.1%}",
    ]


def compare_mappings() -> dict[tuple[Params, str], Run]:
    runs, rows = {}, []
    for params in REPORTED:
        for name in "axios", "auto":
            start = time.process_time()
            mapping = map_keygen(name, params, ARRAY)
            runs[params, name] = done = checked(mapping)
            seconds = f"{time.process_time() - start:.0f}"
            rows.append([params.hash, f"`{name}`", *figures(mapping, done), seconds])
            if params == SHA2:
                (ROOT / "docs" / "images" / f"spatial-{name}.svg").write_text(mapping.as_svg())
    hand, auto = runs[SHA2, "axios"], runs[SHA2, "auto"]
    if round(watts := ADDED_WATTS / sum(hand.use.values()), 3) != ARRAY.tile_watts:
        raise SystemExit(f"vck190.toml is out of date: tile_watts comes to {watts:.3f}")
    caption = (
        f"Modelled, for h = 10. With SHA-256, `auto` is {hand.cycles / auto.cycles:.2f} times as "
        f"fast as `axios` in the model, and {REPORTED[SHA2][-1] / auto.cycles:.2f} times as fast "
        "as the paper reports. The last column is measured: the CPU time to map and simulate, on "
        f"one core of an {cpu()}."
    )
    heading = ["hash", "mapping", "tiles", "cycles", "ms", "J", "mean use", "bottleneck", "CPU s"]
    publish("spatial.md", "mappings", caption, [heading, *rows])
    return runs


def compare_plans() -> None:
    plans = [Plan(depth, ARRAY.tiles // depth) for depth in (1, 2, 3, 4, 6, 9, 17)]
    plans += [Plan(1, 256), Plan(2, 200, fan_in=1), Plan(2, 200, cached=False)]
    rows: list[list[object]] = [["tiles in a copy", "copies", "fan-in", "first block", "cycles"]]
    for plan in plans:
        cycles = checked(map_keygen(plan, SHA2, ARRAY)).cycles
        cached = "cached" if plan.cached else "not cached"
        rows.append([plan.depth, plan.copies, plan.fan_in, cached, f"{cycles:,}"])
    publish("spatial.md", "plans", f"Modelled, for {SHA2} on the VCK-190.", rows)


def vary_assumptions() -> None:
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
    rows = [[case, f"{checked(mapping).cycles:,}"] for case, mapping in cases.items()]
    publish("spatial.md", "assumptions", f"Modelled, for {SHA2}.", [["case", "cycles"], *rows])


def main() -> None:
    runs = compare_mappings()
    sha2, shake = (beside_the_paper(params, runs[params, "axios"]) for params in REPORTED)
    heading = ["row"]
    for hash in "SHA-256", "SHAKE256":
        heading += [f"{hash}, modelled", "reported", "difference"]
    rows = [[row, *left, *right] for row, left, right in zip(ROWS, sha2, shake, strict=True)]
    publish("spatial.md", "paper", "Cycles of the `axios` mapping.", [heading, *rows])
    compare_plans()
    vary_assumptions()


if __name__ == "__main__":
    main()
