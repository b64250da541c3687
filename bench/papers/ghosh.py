"""Ghosh et al.'s section 7, Tables 4 and 5, and Figure 2."""

from collections.abc import Iterator

from .. import hardware, mote
from ..marked import Figure
from ..report import exact, publish, versus
from .fpga import PAPERS

_GATES, _CODE = 13_484, 5_220
_SPONGE = {"luts": 838, "ffs": 406}
_CYCLES = {"mote": 4_814_160, "none": 25_797_728}  # it gives one latency for sign and verify
_CORES = {"Keccak-f[400]": (3_600, 20), "SHA-256": (6_800, 64), "SHAKE": (30_500, 24)}

_PROCESSES = "180 nm against 14 nm"
_CPUS = "another 32-bit CPU"


def _area() -> Iterator[list[str]]:
    parts = f"xc7 against {PAPERS['mote']['part']}"
    for whose, ours, paper in (
        ("", hardware.synthesised("mote"), PAPERS["mote"]),
        ("the sponge's ", mote.module_area("wlf_mote_sponge"), _SPONGE),
    ):
        for key in "luts", "ffs":
            cell = versus(ours[key], paper[key], exact)
            yield [whose + hardware.AREA[key], cell, "synthesised", parts]
    for goal, script in ("untuned", "Yosys's own script"), ("area", "a script chosen on the mote"):
        cell = versus(mote.mote_gates("mote", goal), _GATES, exact)
        yield [f"gates, with {script}", cell, "synthesised", _PROCESSES]
    yield ["µm²; MHz", "not comparable (3,013; 125)", "reported only", _PROCESSES]
    for target, cpu in ("rv32", "RV32, where our cycles are counted"), ("cortex-m3", "Cortex-M3"):
        cell = versus(mote.mote_bytes(target)["code"], _CODE, exact)
        yield [f"bytes of code on {cpu}", cell, "measured", _CPUS]


def _cycles() -> Iterator[list[str]]:
    ours = {design: mote.mote_cycles(design) for design in _CYCLES}
    if len({each["key_crc"].value for each in ours.values() if each.known}) > 1:
        raise RuntimeError("the mote's WOTS+ key differs from the software's")
    cell = versus(ours["mote"]["keygen"], PAPERS["mote"]["leaf"])
    yield ["cycles for a WOTS+ key", cell, "simulated", _CPUS]
    yield ["the same in software", versus(ours["none"]["keygen"], None), "simulated", ""]
    for name in "sign", "verify":
        for design, how in ("mote", "with the engine"), ("none", "in software"):
            differs = _CPUS + "; ours also hashes the trees in hardware" * (design == "mote")
            cell = versus(ours[design][name], _CYCLES[design])
            yield [f"cycles to {name} {how}", cell, "simulated", differs]
        gain, theirs = ours["none"][name] / ours["mote"][name], _CYCLES["none"] / _CYCLES["mote"]
        cell = f"{gain:.0f} ({theirs:.2f})"
        yield [f"the engine's speed-up to {name}", cell, "simulated", "each over its own software"]


def ghosh() -> None:
    heading = ["what", "ours (the paper)", "kind", "what differs"]
    publish(
        "results.md", "ghosh", "Section 7, and Tables 4 and 5.", [heading, *_area(), *_cycles()]
    )

    rows = [["hash core", "gates", "cycles a block", "product"]]
    cores = [(name, name, module, block) for name, (module, block, _) in mote.CORES.items()]
    cores.insert(1, ("its floor: the state and the round alone", "Keccak-f[400]", mote.FLOOR, 20))
    for name, theirs, module, block in cores:
        gates, (their_gates, their_block) = mote.mote_gates(module, "untuned"), _CORES[theirs]
        cells = versus(gates, their_gates, exact), versus(Figure(block), their_block)
        rows.append([name, *cells, versus(gates * block, their_gates * their_block)])
    rows.append(["S-quark", "not built (2,500)", "not built (1,024)", "not built (2.56 M)"])
    caption = f"Figure 2. Gates are synthesised with Yosys's own script: {_PROCESSES}."
    publish("results.md", "ghosh-cores", caption, rows)
