"""Runs the whole campaign, and writes its table. It fails if any run is unsafe or undecided.

A finished case is kept until the ROM, the RTL or the campaign changes, so a run can be resumed.
"""

import argparse
import hashlib
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import cycle, product
from pathlib import Path
from typing import NamedTuple

from winterleaf import Params
from winterleaf.hw import results
from winterleaf.hw.soc import Soc
from winterleaf.hw.soc.booting import IMAGE_BYTES
from winterleaf.hw.soc.machine import name_of
from winterleaf.hw.tools import cached_json

from ..report import publish
from .cases import FILLS, LENGTHS, SET, Device, device
from .outcomes import Case, Outcome
from .runs import Boot, ModelBoot, Result, RtlBoot

SAMPLE = 150
MOST = 2**31  # instructions: a skip can make software hash all the rest of the flash
LONGEST = IMAGE_BYTES - 32 - Params.named(SET).signature_bytes
SAFE = [outcome.value for outcome in Outcome if outcome.safe]


def counted(device: Device, case: Case, boot: Boot, runs: dict[int, Result]) -> Counter[str]:
    if not case.expects(boot.unfaulted.outcome, boot.unfaulted.detail):
        raise RuntimeError(f"{case.name}: with no skip, the boot ends as {boot.unfaulted}")
    counts = Counter(run.outcome.value for run in runs.values() if run.outcome.safe)
    counts.update(runs=len(runs), steered=sum(run.steered for run in runs.values()))
    counts["failed"] = len(failures := device.failures(boot, runs))
    print(case.name, dict(counts), *failures, sep="\n  ", file=sys.stderr)
    return counts


def every(device: Device, case: Case) -> Counter[str]:
    boot = ModelBoot(device.design, device.rom, case)
    return counted(device, case, boot, boot.skipping(boot.every()))


def ends(device: Device, case: Case) -> Counter[str]:
    boot = ModelBoot(device.design, device.rom, case, MOST)
    return counted(device, case, boot, boot.skipping(boot.ends()))


def on_rtl(device: Device, case: Case) -> Counter[str]:
    """On `leaf` each run is also the model's check."""
    with Soc(device.design) as soc:
        boot = RtlBoot(soc, device.rom, case)
        runs = boot.skipping(boot.sample(SAMPLE))
    counts = counted(device, case, boot, runs)
    if name_of(device.design) == "leaf":
        pairs = ModelBoot(device.design, device.rom, case).beside(boot, runs)
        counts.update(compared=len(pairs), same=sum(a.is_like(b) for a, b in pairs))
    return counts


class Row(NamedTuple):
    device: Device
    title: str
    method: Callable[[Device, Case], Counter[str]]
    cases: list[Case]


def swapped(cases: Iterable[Case]) -> list[Case]:
    return [case.swapped_in() for case in cases]


def plan(leaf: Device, software: Device, core: Device) -> Iterator[Row]:
    """Most bad images are swapped in, since the first pass would shield the second from them."""
    forged = [leaf.forged(*each) for each in zip(cycle(LENGTHS), FILLS)]
    good = [leaf.good(258, FILLS[1], update=True, entries=64), leaf.good(2, FILLS[0])]
    pairs = [leaf.forged(*each) for each in [*product(LENGTHS, FILLS), (LONGEST, "code")]]
    yield Row(leaf, "forged", every, [leaf.forged(2, FILLS[2])])
    yield Row(leaf, "forged, swapped in", every, swapped(forged))
    yield Row(leaf, "one check fails, swapped in", every, swapped(leaf.nearly_good(FILLS[2])))
    yield Row(leaf, "good", every, good)
    yield Row(leaf, "all forged, swapped in", ends, swapped(pairs))
    for each, method in (leaf, on_rtl), (software, ends), (core, on_rtl):
        yield Row(each, "forged, swapped in", method, swapped([each.forged(2, FILLS[2])]))
        if method is on_rtl:
            yield Row(each, "good", method, [each.good(16, FILLS[0], update=True)])


def total(row: Row) -> Counter[str]:
    own = sorted(Path(__file__).parent.glob("[a-z]*.*"))  # all but the plan
    sources = [results.rtl_digest().encode(), *(path.read_bytes() for path in own), row.device.rom]
    counts: Counter[str] = Counter()
    for case in row.cases:
        inputs: list[bytes | str] = [*sources, row.method.__name__, str(SAMPLE), case.name]
        counts.update(cached_json("glitch", inputs, partial(row.method, row.device, case)))
    return counts


def cells(row: Row, counts: Counter[str]) -> list[str]:
    how = {"every": "each, modelled", "ends": "ends, modelled", "on_rtl": "some ends, simulated"}
    return [
        *[f"`{name_of(row.device.design)}`", row.title, str(len(row.cases))],
        how[row.method.__name__],
        *(f"{counts[name]:,}" for name in ("runs", *SAFE, "failed")),
        "" if row.method is on_rtl else f"{counts['steered']:,}",
    ]


def main() -> None:
    argparse.ArgumentParser(prog="python -m bench.glitch", description=__doc__).parse_args()
    with device("leaf") as leaf, device("none") as software, device("core-verify") as core:
        rows = [(row, total(row)) for row in plan(leaf, software, core)]
    overall = sum((counts for _, counts in rows), Counter())
    caption = (
        f"{overall['runs']:,} runs with {SET}. Of {overall['compared']} that ran on both the RTL "
        f"and the model, {overall['same']} ended alike, down to the exit code and the UART's text. "
        f"For that set `leaf`'s ROM had {len(leaf.program.binary):,} bytes, whose SHA-256 starts "
        f"with {hashlib.sha256(leaf.program.binary).hexdigest()[:8]}."
    )
    heads = ["design", "images", "cases", "skips", "runs", *SAFE, "failed", "steered"]
    publish("firmware.md", "glitches", caption, [heads, *(cells(*each) for each in rows)])
    sys.exit(overall["failed"] > 0)


if __name__ == "__main__":
    main()
