"""Wang et al.'s Tables 1 to 7, and their section 7."""

from collections.abc import Iterator
from typing import NamedTuple

from winterleaf.hw.designs import OPERATIONS
from winterleaf.hw.soc.monitor import LEVELS

from .. import hardware, mote, soc
from ..marked import Figure, derive
from ..report import Style, beside, digits, duration, exact, publish, rounded, versus
from .fpga import PAPERS


class Built(NamedTuple):
    alms: int
    ffs: int
    mhz: float
    blocks: int = 0  # of 10 kbit


_OPTIMISATIONS = {  # Table 1: any length, fixed length, and the cached midstate
    "prf": (11.5e3, 10.7e3, 5.87e3),
    "h": (16.2e3, 15.6e3),
    "chain": (571e3, 530e3, 371e3),
    "leaf": (42.2e6, 39.8e6, 27.7e6),
    "keygen": (43.3e9, 40.8e9, 28.3e9),
    "sign": (58.3e6, 55.0e6, 38.4e6),
    "verify": (26.7e6, 25.2e6, 17.4e6),
}
_ALONE: dict[str, tuple[Built, dict[str, float]]] = {  # Tables 2 to 5: the bare modules
    "sha256": (Built(1180, 1550, 100), {"block": 64}),
    "keyed-plain": (Built(1680, 2070, 89.7), {"prf": 128, "f": 128, "h": 192}),
    "keyed": (Built(1900, 2320, 98.3), {"prf": 64}),
    "chain-plain": (Built(1940, 3060, 91.0), {"chain": 5960}),
    "chain": (Built(2170, 3320, 96.0), {"chain": 4100}),
    "leaf-plain": (Built(4060, 6270, 86.1), {"leaf": 447e3}),
    "leaf": (Built(4820, 6840, 92.8), {"leaf": 306e3}),
}
_CALLED: list[tuple[int, list[tuple[str, str, float]]]] = [  # the same tables, from software
    (2, [("none", "prf", 4950), ("sha256", "prf", 253)]),
    (2, [("none", "f", 10_700), ("sha256", "f", 576)]),
    (2, [("none", "h", 15_600), ("sha256", "h", 700)]),
    (3, [("none", "f", 10_700), ("keyed-plain", "prf", 274), ("keyed", "prf", 247)]),
    (3, [("none", "h", 15_600), ("keyed-plain", "h", 458)]),
    (4, [("none", "chain", 530e3), ("chain-plain", "chain", 6910), ("chain", "chain", 4990)]),
    (5, [("none", "leaf", 27.7e6), ("leaf-plain", "leaf", 450e3), ("leaf", "leaf", 309e3)]),
]
_SYSTEMS = {  # Table 6, with the cycles of keygen, sign and verify
    "none": (Built(1350, 1660, 152, 132), (28_300e6, 64.8e6, 15.2e6)),
    "sha256": (Built(2860, 3880, 99.9, 132), (4_870e6, 11.2e6, 2.61e6)),
    "keyed-plain": (Built(3490, 4890, 97.8, 132), (3_810e6, 8.75e6, 2.06e6)),
    "keyed": (Built(3660, 5170, 97.6, 132), (3_350e6, 7.70e6, 1.80e6)),
    "chain-plain": (Built(4350, 6220, 91.6, 132), (912e6, 2.07e6, 649e3)),
    "chain": (Built(4560, 6460, 95.2, 132), (742e6, 1.70e6, 541e3)),
    "leaf-plain": (Built(6460, 9270, 86.6, 145), (466e6, 1.25e6, 649e3)),
    "leaf": (Built(6500, 9540, 93.1, 145), (320e6, 926e3, 541e3)),
}
_TALLER = {  # Table 7
    ("none", "XMSS-SHA2_16_256"): (1800e9, 70e6, 15e6),
    ("leaf", "XMSS-SHA2_16_256"): (21e9, 0.99e6, 0.56e6),
    ("leaf", "XMSS-SHA2_20_256"): (330e9, 1.0e6, 0.58e6),
}
_WOTS = {  # section 7: their own WOTS module, and Ghosh et al.'s, on one Stratix IV
    "chain": {"cycles": 279_388, "luts": 2397, "ffs": 3294},
    "mote": PAPERS["mote"] | {"cycles": PAPERS["mote"]["leaf"]},
}
_VERIFY_16 = {"leaf": 0.56e6, "mote": 4.8e6}
_TIMED_HEADS = ["cycles", "time", "time × area", "speed-up"]


def _publish(name: str, caption: str, rows: list[list[str]]) -> None:
    publish("results.md", f"wang-{name}", caption, rows)


def _seconds(design: str, ours: Figure, theirs: float) -> tuple[Figure, float]:
    """Each on its own system's clock."""
    return ours / soc.system_mhz(design) / 1e6, theirs / _SYSTEMS[design][0].mhz / 1e6


def _timed(runs: list[tuple[str, Figure, float]]) -> Iterator[list[str]]:
    """For designs that do one job, with our cycles and theirs. As in the paper, time × area is
    relative to the least of them, and speed-up to the first."""
    times = [_seconds(*run) for run in runs]
    costs = [
        (ours * soc.system_area(design)["luts"], theirs * _SYSTEMS[design][0].alms)
        for (design, *_), (ours, theirs) in zip(runs, times, strict=True)
    ]
    least = derive(min, *(ours for ours, _ in costs)), min(theirs for _, theirs in costs)
    for (_, ours, theirs), time, cost in zip(runs, times, costs, strict=True):
        yield [
            versus(ours, theirs),
            versus(*time, duration),
            beside(cost[0] / least[0], cost[1] / least[1], digits),
            beside(times[0][0] / time[0], times[0][1] / time[1], digits),
        ]


def _software() -> None:
    rows = [["", "any length", "fixed length", "and the cached midstate", "speed-up in all"]]
    for name, theirs in _OPTIMISATIONS.items():
        ours = [
            soc.from_software("none", name, count)
            if name in ("prf", "h")
            else soc.cycles("none", soc.SET, name, count)
            for count in range(len(theirs))
        ]
        gain = beside(ours[0] / ours[-1], theirs[0] / theirs[-1], digits)
        rows.append([name, *[*map(versus, ours, theirs), ""][:3], gain])
    caption = (
        "Table 1: simulated cycles in software, with each optimisation. We sign and verify one "
        "message, which is not the paper's, so only the sum of those two rows compares closely."
    )
    _publish("software", caption, rows)


def _alone() -> None:
    rows = [["design", "command", "cycles", "LUTs (ALMs)", "flip-flops", "MHz", "time"]]
    for design, (built, commands) in _ALONE.items():
        area = hardware.synthesised(design)
        size = versus(area["luts"], built.alms, exact), versus(area["ffs"], built.ffs, exact)
        for name, theirs in commands.items():
            ours, seconds = soc.commands(design)[name], theirs / built.mhz / 1e6
            mhz = hardware.clock(design)
            clock = versus(mhz, built.mhz, exact, more_is_better=True)
            speed = clock, versus(ours / mhz / 1e6, seconds, duration)
            rows.append([f"`{design}`", name, versus(ours, theirs), *size, *speed])
    caption = (
        "Tables 2 to 5: each accelerator with no CPU. Ours includes its registers and APB, and is "
        "timed from a command's write to its interrupt. The paper's is the bare module."
    )
    _publish("alone", caption, rows)


def _calls() -> None:
    theirs = {(design, level): cycles for _, calls in _CALLED for design, level, cycles in calls}
    del theirs["none", "chain"]  # it is uncached, and stands in Table 1
    rows = [["design", *LEVELS]]
    for design in soc.DESIGNS:
        cells = (versus(soc.from_software(design, x), theirs.get((design, x))) for x in LEVELS)
        rows.append([f"`{design}`", *cells])
    _publish("calls", "Tables 2 to 5: simulated cycles for one call from software.", rows)


def _called() -> None:
    rows = [["table", "design", "call", *_TIMED_HEADS[1:]]]
    for table, calls in _CALLED:
        runs, labels = [], []
        for design, level, theirs in calls:
            uncached = (design, level) == ("none", "chain")  # as the paper's is, in Table 4 alone
            if uncached:
                runs.append((design, soc.cycles(design, soc.SET, level, 1), theirs))
            else:
                runs.append((design, soc.from_software(design, level), theirs))
            labels.append([str(table), f"`{design}`", level + ", uncached" * uncached])
        rows += [label + cells[1:] for label, cells in zip(labels, _timed(runs), strict=True)]
    caption = (
        "The same calls, at the clocks of Table 6. We work out the paper's time × area as its "
        "Table 6 does, which gives other values than it prints in Tables 2 to 5."
    )
    _publish("called", caption, rows)


def _systems() -> None:
    rows = [["design", "LUTs (ALMs)", "flip-flops", "block RAM, kbit", "MHz"]]
    for design, (built, _) in _SYSTEMS.items():
        area = soc.system_area(design)
        pairs = (area["luts"], built.alms), (area["ffs"], built.ffs)
        cells = [versus(*pair, exact) for pair in (*pairs, (area["brams"] * 36, built.blocks * 10))]
        clock = versus(soc.system_mhz(design), built.mhz, exact, more_is_better=True)
        rows.append([f"`{design}`", *cells, clock])
    caption = "Table 6: the whole system, synthesised. The paper's is on a Cyclone V."
    _publish("area", caption, rows)

    rows = [["operation", "design", *_TIMED_HEADS]]
    for i, name in enumerate(OPERATIONS):
        runs = [(d, soc.cycles(d, soc.SET, name), paper[i]) for d, (_, paper) in _SYSTEMS.items()]
        rows += [[name, f"`{d}`", *cells] for d, cells in zip(_SYSTEMS, _timed(runs), strict=True)]
        if name == "sign":
            ours, theirs = soc.with_nodes_in_flash("leaf")["unchecked_sign"], _SYSTEMS["leaf"][1][i]
            cells = [versus(ours, theirs), versus(*_seconds("leaf", ours, theirs), duration)]
            rows.append([name, "`leaf`, nodes in flash", *cells, "", ""])
    caption = (
        "Table 6: simulated cycles, and time at those clocks. Our signing stores its state in "
        "flash, and leaves out the device's check of its own signature, since the paper has none. "
        "Both sides use BDS traversal, except where our device keeps its tree's nodes in flash."
    )
    _publish("operations", caption, rows)


def _taller() -> None:
    rows = [["design", "set", "operation", "cycles", "time"]]
    for (design, name), reported in _TALLER.items():
        for operation, theirs in zip(OPERATIONS, reported, strict=True):
            ours = soc.cycles(design, name, operation)
            time = versus(*_seconds(design, ours, theirs), duration)
            rows.append([f"`{design}`", name, operation, versus(ours, theirs), time])
    design, name = soc.TALLER[-1]
    for operation in OPERATIONS:
        ours = soc.cycles(design, name, operation)
        time = _seconds(design, ours, 0)[0].shown(duration)
        rows.append([f"`{design}`", name, operation, ours.shown(rounded), time])
    chacha = ", ".join(map(rounded, (14e9, 28e6, 8.2e6)))
    caption = (
        f"Table 7. The paper's XMSS^MT row ({chacha} cycles) uses ChaCha20 in software, so it does "
        "not compare with ours."
    )
    _publish("taller", caption, rows)


def _beside_a_mote() -> None:
    on_mote = mote.mote_cycles("mote")
    keys = {"chain": soc.wots_key("chain"), "mote": on_mote["keygen"]}
    rows = [["", "SHA-256", "the mote: Keccak-f[400]", "the mote ÷ SHA-256"]]

    def compare(what: str, ours: list[Figure], theirs: list[float], style: Style) -> None:
        ratio = beside(ours[1] / ours[0], theirs[1] / theirs[0], digits)
        cells = (versus(*pair, style) for pair in zip(ours, theirs, strict=True))
        rows.append([what, *cells, ratio])

    reported = _WOTS.values()
    compare("cycles for a WOTS+ key", [*keys.values()], [x["cycles"] for x in reported], rounded)
    for key, what in ("luts", "LUTs (logic cells)"), ("ffs", "flip-flops"):
        areas = [hardware.synthesised(design)[key] for design in _WOTS]
        compare(what, areas, [x[key] for x in reported], exact)
    verifying = [soc.cycles("leaf", "XMSS-SHA2_16_256", "verify"), on_mote["verify"]]
    compare("cycles to verify, h = 16", verifying, [*_VERIFY_16.values()], rounded)
    caption = (
        "Section 7, which sets the paper's WOTS module beside Ghosh et al.'s mote. Our SHA-256 "
        "design is `chain`, and `leaf` to verify. Our cycles are simulated on the RISC-V system, "
        "driver included, and our areas are synthesised for xc7, with registers and APB. The "
        "paper's WOTS module is bare, and both its areas are for a Stratix IV."
    )
    _publish("mote", caption, rows)


def wang() -> None:
    for table in _software, _alone, _calls, _called, _systems, _taller, _beside_a_mote:
        table()
