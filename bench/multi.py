"""Simulates the designs with three schemes, flips their bits, and writes docs/multi.md's tables.

Usage, from the project's root: python -m bench.multi [TABLE ...]
The table `faults` takes about twenty minutes of CPU.
"""

import random
from collections import Counter
from statistics import mean

from winterleaf import Params
from winterleaf.hw import Design, HardwareEngine
from winterleaf.hw import registers as regs
from winterleaf.hw.operations import Reference, sample_set

from . import hardware, results, sources
from .faults.campaign import OUTCOMES, TOYS, Campaign
from .marked import Figure, derive, modelled
from .record import recorded
from .report import beside, publish, rounded
from .variants import UNCHECKED, Variant

DATA_FLIPS = 10_000

_RUNS = {
    "core-multi-verify": ["LMS_SHA256_M24_H15_W4", "SLH-DSA-SHA2-128f"],
    "core-multi": ["SLH-DSA-SHA2-128f"],
    "core-multi-shake": ["SLH-DSA-SHAKE-128f"],
}
_LIKE = {"core-multi": "core-1x1", "core-multi-shake": "core-shake-1x1"}
_SLOTH = {("SLH-DSA-SHAKE-128s", "verify"): 179_603, ("SLH-DSA-SHAKE-128f", "sign"): 4_903_978}


def _hashes(params: Params) -> int:
    """The tweakable hashes and PRFs of one signature of SLH-DSA."""
    a, k = params.native.fors.a, params.native.fors.k
    return int(params.d * params.tree_leaves * (16 * params.native.len + 2) + k * 3 * 2**a)


def cycles_of(design: str, params: Params, operation: str) -> Figure:
    """What takes minutes is modelled: a key from its leaves, and a small set's signature from the
    fast one's."""
    if operation == "keygen":
        return modelled(hardware.simulated(design, params.name, "leaf") * params.tree_leaves)
    if operation == "sign" and params.name.endswith("s"):
        fast = Params.named(f"{params.name[:-1]}f")
        scaled = cycles_of(design, fast, "sign") * _hashes(params) / _hashes(fast)
        return modelled(derive(round, scaled))
    return hardware.simulated(design, params.name, operation)


def cycles() -> None:
    rows = [["design", "parameter set", "keygen", "sign, checked", "verify"]]
    for name, more in _RUNS.items():
        design = Design.named(name)
        for params in [*(sample_set(design, s) for s in design.schemes), *map(Params.named, more)]:

            def cell(operation: str, params: Params = params, design: Design = design) -> str:
                if not design.does(operation):
                    return ""
                is_xmss = params.family == "xmss"
                count = (
                    hardware.cycles(design.name, operation)
                    if is_xmss
                    else cycles_of(design.name, params, operation)
                )
                return beside(count, _SLOTH.get((params.name, operation)))

            rows.append([f"`{name}`", params.name, *map(cell, ("keygen", "sign", "verify"))])
    publish("multi.md", "cycles", "Simulated cycles, with SLotH's in brackets.", rows)


@recorded(
    lambda design, _name: (
        sources.simulation(Design.named(design), "sign") + sources.files("bench/variants.py")
    )
)
def check_cost(design: str, name: str) -> dict[str, int]:
    """The command SIGN, with the check and without. For XMSS that is the like design's isochronous
    one. LMS has none, so it signs its slowest digest, and no constant time can be less."""
    reference = Reference.of(Params.named(name))
    stateless = reference.public_key.params.stateless
    with HardwareEngine(design) as engine:
        checked = []
        for index in range(1 if stateless else 4):
            if reference.sign(engine, index) != reference.signature(index):
                raise RuntimeError(f"the signature of {design} differs from the software's")
            checked.append(engine.command_cycles)
    is_xmss = reference.public_key.params.family == "xmss"
    plain = _LIKE[design] if is_xmss else Variant.of(design, UNCHECKED)
    with HardwareEngine(plain, isochronous=is_xmss) as engine:
        if stateless or is_xmss:
            reference.sign(engine)
        else:
            _sign_the_longest(engine, reference)
        return {"checked": round(mean(checked)), "unchecked": engine.command_cycles}


def _sign_the_longest(engine: HardwareEngine, reference: Reference) -> None:
    """The driver signs with index 0, and leaves the key and its reservation for index 1."""
    signer = reference.signer(engine)
    signer.sign(signer.reserve(0, 2, 2, lambda _: None), [b""])
    engine.write(regs.REG_ADDRESS, 8 * regs.BUFFER_RANDOMISER)
    for _ in range(8):
        engine.write(regs.REG_DATA, 0xFFFFFFFF)
    engine.write(regs.REG_LEAF, 1)
    variant = regs.OPERATION_ONE_LAYER << regs.COMMAND_VARIANT_SHIFT
    engine.write(regs.REG_COMMAND, regs.OP_SIGN | variant)
    while engine.read(regs.REG_STATUS) & 1 << regs.STATUS_BUSY_SHIFT:
        pass
    if engine.read(regs.REG_NEXT) != 2:
        raise RuntimeError(f"{engine.name} did not sign")


def cost() -> None:
    rows = [["design", "parameter set", "checked", "not checked", "more"]]
    for name in _LIKE:
        sets = [sample_set(Design.named(name), scheme).name for scheme in ("xmss", "lms")]
        for each in [*sets, *_RUNS[name]]:
            figure = check_cost(name, each)
            checked, unchecked = figure["checked"], figure["unchecked"]
            more = f"{checked / unchecked - 1:.1%}"
            rows.append([f"`{name}`", each, checked.shown(rounded), unchecked.shown(rounded), more])
    caption = (
        "Simulated cycles of the command SIGN. Without the check, XMSS is signed isochronously on "
        "`core-1x1` or `core-shake-1x1`. The others are on the same RTL with its check taken out, "
        "where LMS signs its slowest digest and SLH-DSA is computed once."
    )
    publish("multi.md", "cost", caption, rows)


def _campaign_sources(*_: str) -> sources.Sources:
    return sources.rtl(Design.named("core-multi")) + sources.files(
        "bench/faults/*.*", "bench/variants.py"
    )


@recorded(_campaign_sources)
def flipped(scheme: str, kind: str) -> dict[str, dict[str, int]]:
    campaign, chance = Campaign("core-multi", scheme, checked=kind == "checked"), random.Random(1)
    flips = {"control": campaign.control(chance), "data": campaign.data(chance, DATA_FLIPS)}
    outcomes = campaign.run([*flips["control"], *flips["data"]])
    if kind == "checked" and (failures := campaign.failures(outcomes)):
        raise RuntimeError(f"these flips gave neither the signature nor an alert: {failures}")
    counts = {bits: Counter(outcomes[flip] for flip in each) for bits, each in flips.items()}
    return {bits: {name: count[name] for name in OUTCOMES} for bits, count in counts.items()}


def faults() -> None:
    rows = [["scheme", "design", "bits", "right signature", "alert", "wrong signature", "neither"]]
    for scheme in TOYS:
        for kind in "checked", "unchecked":
            for bits in "control", "data":
                counts = (f"{flipped(scheme, kind)[bits][name]:,}" for name in OUTCOMES)
                rows.append([scheme, kind, bits, *counts])
    caption = (
        f"Simulated runs with one bit flipped on a random cycle: each control bit in turn, and "
        f"{DATA_FLIPS:,} random data bits."
    )
    publish("multi.md", "faults", caption, rows)


TABLES = [cycles, cost, faults]

if __name__ == "__main__":
    results.main("multi")
