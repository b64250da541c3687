"""Measures the mote, and writes the tables of docs/mote.md.

Usage, from the project's root: python -m bench.mote [TABLE ...]
"""

from statistics import mean
from typing import Any
from zlib import crc32

from winterleaf import Engine, Params
from winterleaf.hw import Design
from winterleaf.hw.operations import Reference
from winterleaf.hw.soc import Monitor, Soc, build_firmware
from winterleaf.hw.soc.firmware import TARGETS
from winterleaf.hw.soc.operations import SIGNATURES, install_reference, measure
from winterleaf.hw.synthesis import Circuit
from winterleaf.hw.synthesis import measure as measure_circuit
from winterleaf.timing import benchmark

from . import footprint, hardware, results, sources
from .marked import Figure
from .record import recorded
from .report import cpu, publish

PARAMS = Params.named("XMSS-KECCAK400_16_256")
MOTE = Design.named("mote")

# The module, and its cycles for one block and for one F.
CORES = {
    "Keccak-f[400]": ("wlf_mote_sponge", 20, 102),
    "SHA-256": ("wlf_sha256", 68, 128),
    "SHAKE": ("wlf_shake", 25, 25),
}
FLOOR = "bare_keccak400"  # a module in bench/programs: only the state and the round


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


def _circuit(part: str) -> Circuit:
    """The whole design, or one module."""
    if part == FLOOR:
        own = {f"{part}.sv": (footprint.PROGRAMS / f"{part}.sv").read_text()}
        return Circuit(part, MOTE.rtl() | own, part)
    return Circuit.of(MOTE) if part == "mote" else Circuit(part, MOTE.rtl(), part)


def _rtl(part: str) -> sources.Sources:
    if part == "mote":
        return sources.rtl(MOTE)
    own = {FLOOR: [f"bench/programs/{FLOOR}.sv"], "wlf_mote_sponge": ["hardware/rtl/mote/*"]}
    return sources.files("hardware/rtl/common/*", "hardware/rtl/hash/*", *own.get(part, []))


@recorded(lambda part, _goal: _rtl(part) + sources.cell_mapping())
def mote_gates(part: str, goal: str) -> int:
    return int(measure_circuit(_circuit(part), "asic", goal=goal)["gates"])


@recorded(lambda part: _rtl(part) + sources.fpga_mapping())
def module_area(part: str) -> dict[str, float]:
    return hardware.on_xc7(_circuit(part))


@recorded(lambda _target: footprint.program_sources("mote.c", True))
def mote_bytes(target: str) -> dict[str, int]:
    alone, whole = (footprint.mote(target, PARAMS, traversal=each) for each in (False, True))
    return {"code": alone.code, "stack": alone.stack, "traversal": whole.code - alone.code}


def _firmware(design: str) -> sources.Sources:
    in_slot = None if design == "none" else MOTE
    return sources.monitor(in_slot, "sign") + sources.files("bench/programs/wots.c")


@recorded(_firmware)
def mote_cycles(design: str) -> dict[str, Any]:
    count = 1 if design == "none" else SIGNATURES
    keygen, key = wots_keygen(design, PARAMS, Reference.of(PARAMS).seeds)
    with Monitor(design, PARAMS) as device:
        verify = measure(device, ["verify"], signatures=count).cycles["verify"]
        sign = sign_cycles(device, count)
    return {"keygen": keygen, "sign": sign, "verify": verify, "key_crc": crc32(key)}


@recorded(lambda *_: sources.host(), alone=True)
def on_host(name: str, engine: str) -> dict[str, Any]:
    took = benchmark(Params.named(name), engine=Engine(engine, threads=1))
    times = [round(each) for each in (took.keygen_ms, took.sign_us, took.verify_us)]
    return {"engine": took.engine, "times": times, "cpu": cpu()}


def code() -> None:
    rows = [["CPU", "stack to sign and verify", "code that BDS traversal adds"]]
    for target in reversed(TARGETS):
        figures = (f"{mote_bytes(target)[key]:,}" for key in ("stack", "traversal"))
        rows.append([target, *figures])
    publish("mote.md", "code", f"Bytes for {PARAMS}, measured (Clang 22, `-Oz -flto`).", rows)


def cores() -> None:
    rows = [["hash core", "gates", "cycles a block", "product", "cycles an F", "product"]]
    for name, (module, block, f) in CORES.items():
        gates = mote_gates(module, "area")
        figures: list[Figure | int] = [gates, block, gates * block, f, gates * f]
        rows.append([name, *(f"{each:,}" for each in figures)])
    caption = "Gates are synthesised at 180 nm for the least area. Cycles are fixed by design."
    publish("mote.md", "cores", caption, rows)


def host() -> None:
    rows = [["set", "engine", "keygen, ms", "sign, µs", "verify, µs"]]
    for name in ("XMSS-KECCAK400_10_256", "XMSS-SHAKE_10_256"):
        for engine in ("auto", "portable"):
            took = on_host(name, engine)
            times = (f"{took['times'][i]:,}" for i in range(3))
            rows.append([name, took["engine"].value or engine, *times])
    caption = f"On a host, measured with one thread of {took['cpu'].value}."
    publish("mote.md", "host", caption, rows)


TABLES = [code, cores, host]

if __name__ == "__main__":
    results.main("mote")
