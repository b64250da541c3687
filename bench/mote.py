"""Measures the mote beside its paper, and writes the tables of docs/mote.md.

Usage, from the project's root: python -m bench.mote [area] [code] [cycles] [cores] [host]
They take about five minutes, most of it in simulating the software alone.
"""

from statistics import mean

from winterleaf import Engine, Params
from winterleaf.hw import Design, synthesise
from winterleaf.hw.operations import Reference
from winterleaf.hw.soc import Monitor, Soc, build_firmware
from winterleaf.hw.soc.firmware import TARGETS
from winterleaf.hw.soc.operations import SIGNATURES, measure
from winterleaf.hw.synthesis import Circuit
from winterleaf.hw.synthesis import measure as measure_circuit
from winterleaf.native import grant
from winterleaf.timing import benchmark

from . import footprint
from .report import cpu, publish, run_tables

PARAMS = Params.named("XMSS-KECCAK400_16_256")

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
    """The mean over a key's first signatures, each after the traversal has done its work."""
    reference, cycles = Reference.of(device.params), []
    device.install(grant.encode(reference.signer(Engine()), 0, device.params.capacity))
    for index in range(count):
        device.prepare()
        if device.sign(reference.message(index)) != reference.signature(index):
            raise RuntimeError("the device's signature differs from the host's")
        cycles.append(device.cycles)
    return round(mean(cycles))


def area() -> None:
    fpga, asic = synthesise("mote"), synthesise("mote", "asic")
    rows = [
        ["", "`mote`", "the paper"],
        ["flip-flops", f"{fpga['ffs']:,}", "2,337"],
        ["logic", f"{fpga['luts']:,} LUTs on xc7", "2,963 cells on a Stratix IV"],
        ["gate equivalents", f"{asic['gates']:,} at 180 nm", "13,484 at 14 nm"],
    ]
    caption = "Synthesised by Yosys 0.69, with the APB adapter. The paper's are reported."
    publish("mote.md", "area", caption, rows)


def code() -> None:
    rows = [["CPU", "sign and verify", "their stack", "BDS traversal adds", "the paper"]]
    for target in reversed(TARGETS):
        alone, whole = (footprint.mote(target, PARAMS, traversal=each) for each in (False, True))
        figures = (f"{each:,}" for each in (alone.code, alone.stack, whole.code - alone.code))
        rows.append([target, *figures, "5.22 kB" if target == "cortex-m3" else ""])
    caption = f"Bytes for {PARAMS}, measured (Clang 22, `-Oz -flto`). The paper's is reported."
    publish("mote.md", "code", caption, rows)


def cycles() -> None:
    columns, keys = [], set()
    for design, count in (("mote", SIGNATURES), ("none", 1)):
        keygen, key = wots_keygen(design, PARAMS, Reference.of(PARAMS).seeds)
        keys.add(key)
        with Monitor(design, PARAMS) as device:
            verify = measure(device, ["verify"], signatures=count).cycles["verify"]
            columns.append([f"{each:,}" for each in (keygen, sign_cycles(device, count), verify)])
    if len(keys) != 1:
        raise RuntimeError("the mote's WOTS+ key differs from the software's")
    rows = zip(
        ["", "WOTS+ key generation", "sign, without traversal", "verify"],
        ["with `mote`", *columns[0]],
        ["the paper", "355,925", "4,814,160", "4,814,160"],
        ["software alone", *columns[1]],
        ["the paper's software", "", "25,797,728", "25,797,728"],
        strict=True,
    )
    caption = f"Cycles on the RISC-V system for {PARAMS}, simulated. The paper's are reported."
    publish("mote.md", "cycles", caption, list(rows))


def cores() -> None:
    rtl = Design.named("mote").rtl()
    rows = [["core", "gates", "cycles a block", "product", "the paper", "cycles an F", "product"]]
    for name, (module, block, f, their_gates, their_block) in CORES.items():
        if any(path.endswith(f"/{module}.sv") for path in rtl):
            gates = measure_circuit(Circuit(module, rtl, module), "asic")["gates"]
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
            took = benchmark(Params.named(name), engine=Engine(engine, threads=1))
            figures = took.keygen_ms, took.sign_us, took.verify_us
            rows.append([name, took.engine, *(f"{each:,.0f}" for each in figures)])
    publish("mote.md", "host", f"On a host, measured with one thread of {cpu()}.", rows)


if __name__ == "__main__":
    run_tables(area, code, cycles, cores, host)
