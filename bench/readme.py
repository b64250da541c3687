"""Writes the README's figures."""

from . import footprint, hardware, soc, speed
from .report import publish, rounded

SET = soc.SET


def figures() -> None:
    host, area = speed.host_speed(), hardware.synthesised("leaf")
    bare, rom = footprint.verifier_bytes("rv32", footprint.SET), footprint.rom_bytes("none")
    sign, verify = (hardware.simulated("core-9x7", SET, name) for name in ("sign", "verify"))
    rows = [
        ["what", "figure", "kind"],
        [
            f"keygen, sign, verify on one thread of an {host['cpu'].value}",
            f"{host['keygen_ms']:.0f} ms, {host['sign_us']:.0f} µs, {host['verify_us']:.0f} µs",
            "measured",
        ],
        [
            "the bare verifier, in software on RV32, built for size",
            f"{bare['code']:,} bytes of code, {bare['stack']:,} of stack",
            "measured",
        ],
        [
            "a whole boot ROM for the same CPU, built for speed",
            f"{rom:,} bytes of code, without its keys",
            "measured",
        ],
        [
            "one leaf on the `leaf` accelerator",
            f"{hardware.simulated('leaf', SET, 'leaf'):,} cycles",
            "simulated",
        ],
        [
            "that accelerator's area on xc7",
            f"{area['luts']:,} LUTs, {area['ffs']:,} flip-flops, {area['brams']:g} block RAMs",
            "synthesised",
        ],
        [
            "verifying on the RISC-V system with `leaf`",
            f"{soc.cycles('leaf', SET, 'verify').shown(rounded)} cycles",
            "simulated",
        ],
        [
            "sign (in variable time) and verify on `core-9x7`, with no CPU",
            f"{sign.shown(rounded)}, {verify.shown(rounded)} cycles",
            "simulated",
        ],
        [
            "keygen on `stream`",
            f"{hardware.cycles('stream', 'keygen').shown(rounded)} cycles",
            "simulated",
        ],
    ]
    publish("../README.md", "figures", f"For {SET}.", rows)


TABLES = [figures]
