"""Measures the mote beside its paper, and writes the tables of docs/mote.md.

Usage, from the project's root: python -m bench.mote [TABLE ...]
"""

from statistics import mean
from typing import Any
from zlib import crc32

from winterleaf import Engine, Params
from winterleaf.hw import Design, synthesise
from winterleaf.hw.operations import Reference
from winterleaf.hw.results import reported
from winterleaf.hw.soc import Monitor, Soc, build_firmware
from winterleaf.hw.soc.firmware import TARGETS
from winterleaf.hw.soc.operations import SIGNATURES, install_reference, measure
from winterleaf.hw.synthesis import Circuit
from winterleaf.hw.synthesis import measure as measure_circuit
from winterleaf.timing import benchmark

from . import footprint
from .hardware import named
from .record import recorded
from .report import cpu, publish, run_tables

PARAMS = Params.named("XMSS-KECCAK400_16_256")

# What the paper reports, beside reported.toml's figures. It gives one latency for sign and verify.
PAPER = {"gates": 13_484, "code": 5_220, "mote": 4_814_160, "none": 25_797_728}

# The module, its cycles for one block and for one F, and the paper's gates and cycles for a block.
CORES = {
    "Keccak-f[400]": ("wlf_mote_sponge", 20, 101, 3_600, 20),
    "SHA-256": ("wlf_sha256", 65, 122, 6_800, 64),
    "SHAKE": ("wlf_shake", 25, 25, 30_500, 24),
}


def wots_keygen(design: str, params: Params, seeds: bytes) -> tuple[int, bytes]:
    """The cycles that the system takes for the first WOTS+ public key, and that key."""
    firmware = build_firmware([footprint.PROGRAMS / "wots.c"], design, params, flags=["-Werror"])
    with Soc(design) as soc:
        soc.start(firmware.binary)
        soc.send(seeds)
        reply = soc.run()
        if soc.exit_code != 0:
            raise RuntimeError(f"the firmware halted with the code {soc.exit_code}")
    return int.from_bytes(reply[:8], "little"), reply[8:]


def sign_cycles(device: Monitor, count: int) -> int:
    """The mean over a key's first signatures, each after the traversal has done its work. Like
    the paper's, they are without the device's check."""
    reference, cycles = Reference.of(device.params), []
    install_reference(device)
    for index in range(count):
        device.prepare()
        if device.sign_unchecked(reference.message(index)) != reference.signature(index):
            raise RuntimeError("the device's signature differs from the host's")
        cycles.append(device.cycles)
    return round(mean(cycles))


@recorded
def mote_gates(part: str) -> int:
    """Of the whole design, or of one module."""
    if part == "mote":
        return int(synthesise(part, "asic")["gates"])
    return int(measure_circuit(Circuit(part, Design.named("mote").rtl(), part), "asic")["gates"])


@recorded
def mote_bytes(target: str) -> dict[str, int]:
    alone, whole = (footprint.mote(target, PARAMS, traversal=each) for each in (False, True))
    return {"code": alone.code, "stack": alone.stack, "traversal": whole.code - alone.code}


@recorded
def mote_cycles(design: str) -> dict[str, Any]:
    count = 1 if design == "none" else SIGNATURES
    keygen, key = wots_keygen(design, PARAMS, Reference.of(PARAMS).seeds)
    with Monitor(design, PARAMS) as device:
        verify = measure(device, ["verify"], signatures=count).cycles["verify"]
        sign = sign_cycles(device, count)
    return {"keygen": keygen, "sign": sign, "verify": verify, "key_crc": crc32(key)}


@recorded
def on_host(name: str, engine: str) -> dict[str, Any]:
    took = benchmark(Params.named(name), engine=Engine(engine, threads=1))
    times = [round(each) for each in (took.keygen_ms, took.sign_us, took.verify_us)]
    return {"engine": took.engine, "times": times, "cpu": cpu()}


def area() -> None:
    ours, paper = named("mote"), reported()["mote"]
    rows = [
        ["", "`mote`", "the paper"],
        ["flip-flops", f"{ours['ffs']:,}", f"{paper['ffs']:,}"],
        ["logic", f"{ours['luts']:,} LUTs on xc7", f"{paper['luts']:,} cells on a {paper['part']}"],
        ["gate equivalents", f"{mote_gates('mote'):,} at 180 nm", f"{PAPER['gates']:,} at 14 nm"],
    ]
    caption = "Synthesised by Yosys, with the APB adapter. The paper's are reported."
    publish("mote.md", "area", caption, rows)


def code() -> None:
    rows = [["CPU", "sign and verify", "their stack", "BDS traversal adds", "the paper"]]
    for target in reversed(TARGETS):
        figures = (f"{mote_bytes(target)[key]:,}" for key in ("code", "stack", "traversal"))
        rows.append([target, *figures, f"{PAPER['code'] / 1e3} kB" * (target == "cortex-m3")])
    caption = f"Bytes for {PARAMS}, measured (Clang 22, `-Oz -flto`). The paper's is reported."
    publish("mote.md", "code", caption, rows)


def cycles() -> None:
    mote, software = mote_cycles("mote"), mote_cycles("none")
    if mote["key_crc"] != software["key_crc"]:
        raise RuntimeError("the mote's WOTS+ key differs from the software's")
    rows = [["", "with `mote`", "the paper", "software alone", "the paper's software"]]
    for key, label, theirs, their_software in (
        ("keygen", "WOTS+ key generation", reported()["mote"]["leaf"], None),
        ("sign", "sign, without traversal", PAPER["mote"], PAPER["none"]),
        ("verify", "verify", PAPER["mote"], PAPER["none"]),
    ):
        figures = mote[key], theirs, software[key], their_software
        rows.append([label, *(f"{each:,}" if each else "" for each in figures)])
    caption = f"Cycles on the RISC-V system for {PARAMS}, simulated. The paper's are reported."
    publish("mote.md", "cycles", caption, rows)


def cores() -> None:
    rows = [["core", "gates", "cycles a block", "product", "the paper", "cycles an F", "product"]]
    for name, (module, block, f, their_gates, their_block) in CORES.items():
        gates = mote_gates(module)
        figures = gates, block, gates * block, their_gates * their_block, f, gates * f
        rows.append([name, *(f"{each:,}" for each in figures)])
    caption = (
        "Gates are synthesised at 180 nm, and cycles are each core's fixed schedule. "
        "The paper's products are reported, at 14 nm."
    )
    publish("mote.md", "cores", caption, rows)


def host() -> None:
    rows = [["set", "engine", "keygen, ms", "sign, µs", "verify, µs"]]
    for name in ("XMSS-KECCAK400_10_256", "XMSS-SHAKE_10_256"):
        for engine in ("auto", "portable"):
            took = on_host(name, engine)
            rows.append([name, took["engine"], *(f"{each:,}" for each in took["times"])])
    publish("mote.md", "host", f"On a host, measured with one thread of {took['cpu']}.", rows)


if __name__ == "__main__":
    run_tables(area, code, cycles, cores, host)
