"""Measures winterleaf-verify as `make verifiers` builds it, beside the command.

Usage, from the project's root: python -m bench.standalone
"""

import subprocess
from pathlib import Path
from typing import Any

from winterleaf import SigningKey
from winterleaf.hw.tools import Tool

from . import results, sources
from .record import recorded
from .report import BUSY, ROOT, cpu, publish
from .software.command import WINTERLEAF, Command, best_of, workplace
from .speed import PAPERS_SET

# The Makefile's TARGETS, and how the tests run each.
TARGETS = {
    "x86_64-linux-musl": "natively, and under qemu",
    "aarch64-linux-musl": "under qemu",
    "x86_64-windows-gnu": "under Wine",
    "aarch64-macos": "never: it is only built",
    "x86_64-macos": "never: it is only built",
}
MIB = 256


def build(target: str, folder: Path = ROOT / "build" / "verifiers") -> Path:
    settings = [f"TARGETS={target}", f"VERIFIERS={folder}", "WERROR=ON"]
    done = subprocess.run(
        ["make", "verifiers", *settings],
        cwd=ROOT,
        env=Tool.find("zig").environment(),
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise RuntimeError(done.stdout + done.stderr)
    return folder / target / f"winterleaf-verify{'.exe' * ('windows' in target)}"


def _sources(*_: str) -> sources.Sources:
    return sources.cross_compiled(False) + sources.files("host/verify/*", "cmake/zig.cmake")


@recorded(_sources)
def standalone_bytes(target: str) -> int:
    return build(target).stat().st_size


@recorded(_sources, alone=True)
def standalone_speed() -> dict[str, Any]:
    """The clock runs from before the process is made until it has been waited for."""
    programs = {"program": (build("x86_64-linux-musl"), ""), "command": (WINTERLEAF, "verify ")}

    def on(file: str) -> list[Command]:
        return [(path, f"{verb}--pub pub {file}") for path, verb in programs.values()]

    with workplace(PAPERS_SET, MIB):
        with SigningKey.open("key", passphrase=None) as key:
            key.sign_files(["file"])
        times = zip(programs, best_of(25, *on("empty")), best_of(3, *on("file")), strict=True)
    return {"cpu": cpu()} | {
        name: {
            "wall_ms": empty.wall * 1e3,
            "cpu_ms": empty.cpu * 1e3,
            "mb_per_s": MIB * 2**20 / 1e6 / (full.cpu - empty.cpu),
        }
        for name, empty, full in times
    }


def sizes() -> None:
    rows = [
        [f"`{target}`", f"{standalone_bytes(target) / 1000:,.0f}", run]
        for target, run in TARGETS.items()
    ]
    caption = "The sizes are measured, with Clang 22 at `-O2`, and without symbols."
    publish("verifying.md", "targets", caption, [["target", "kB", "has run"], *rows])


def speed() -> None:
    figure = standalone_speed()
    command = figure["command"]
    was_busy = command.known and command["wall_ms"].value > 1.1 * command["cpu_ms"].value
    rows = [
        [
            label,
            f"{figure[name]['cpu_ms']:.1f} ms",
            BUSY if was_busy else f"{figure[name]['wall_ms']:.1f} ms",
            f"{figure[name]['mb_per_s']:,.0f} MB/s",
        ]
        for name, label in (("program", "`winterleaf-verify`"), ("command", "`winterleaf verify`"))
    ]
    caption = (
        f"Measured with {PAPERS_SET} on an {figure['cpu'].value}, in turns. Starting includes "
        "verifying an empty file and exiting, and is the best of 25. The rate is the best of 3."
    )
    heading = ["", "starting, in CPU time", "by the clock", f"a file of {MIB} MiB, in CPU time"]
    publish("verifying.md", "speed", caption, [heading, *rows])


TABLES = [sizes, speed]

if __name__ == "__main__":
    results.main("standalone")
