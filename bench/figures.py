"""Measures Winterleaf against this machine's limit, and writes the tables for the docs.

Usage, from the project's root: python -m bench.figures [engines] [tall]
With no argument it does both, which takes a few minutes on idle cores.
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import perf_counter

from tests.vectors import SHARED
from winterleaf import Engine, SigningKey, benchmark

from .report import cpu, publish

Row = list[str]

# A child's peak memory starts from its parent's, so a small process must be the parent.
MEASURE = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def seconds(work: Callable[[], object]) -> float:
    start = perf_counter()
    work()
    return perf_counter() - start


def limit_ms(folder: Path) -> float:
    """L: the time of one h = 10 key's compressions on the widest vectors, and nothing else."""
    source, program = SHARED / "tools" / "limit.c", folder / "limit"
    subprocess.run(["cc", "-O3", "-march=native", source, "-o", program], check=True)
    return float(subprocess.run([program], capture_output=True, check=False).stdout)


def command(folder: Path, line: str) -> tuple[float, float]:
    """Runs `winterleaf`, and returns its seconds and its peak memory in MB."""
    environment = {**os.environ, "WINTERLEAF_RECORD": ".", "WINTERLEAF_PASSPHRASE": "benchmark"}
    arguments = [sys.executable, "-c", MEASURE, sys.executable, "-m", "winterleaf", *line.split()]
    start = perf_counter()
    output = subprocess.check_output(arguments, cwd=folder, env=environment)
    return perf_counter() - start, int(output.split()[-1]) * 1024 / 1e6


def engines(folder: Path) -> None:
    limit = limit_ms(folder)
    rows = [["engine", "keygen", "on two threads", "sign", "verify"]]
    for name in (name for name, available in Engine.all().items() if available):
        one, two = (benchmark(engine=Engine(name, threads)) for threads in (1, 2))
        rows.append(
            [
                f"`{name}`",
                f"{one.keygen_ms:,.0f} ms = {one.keygen_ms / limit:.2f} L",
                f"{one.keygen_ms / two.keygen_ms:.2f} times faster",
                *(
                    f"{us:.0f} µs = L / {limit * 1e3 / us:,.0f}"
                    for us in (one.sign_us, one.verify_us)
                ),
            ]
        )
    publish("performance.md", "engines", f"Measured: {cpu()}, L = {limit:.0f} ms.", rows)


def tall_key(folder: Path, limit: float) -> list[Row]:
    small = benchmark().keygen_ms / 1e3
    taken, memory = command(folder, "keygen --key tall --pub tall.pub --params XMSS-SHA2_20_256")

    def first_signature() -> float:
        with SigningKey.open(folder / "tall", passphrase="benchmark", record=folder) as key:
            return seconds(lambda: key.sign(os.urandom(32))) * 1e3

    first = median(first_signature() for _ in range(9))
    return [
        [
            "XMSS-SHA2_20_256: keygen, all cores",
            f"{taken:.0f} s = {taken / small:,.0f} times h = 10",
        ],
        ["its peak memory", f"{memory:.0f} MB"],
        ["its key file", f"{(folder / 'tall').stat().st_size / 1e6:.1f} MB"],
        ["its first signature after opening", f"{first:.1f} ms = L / {limit / first:.1f}"],
    ]


def large_message(folder: Path) -> list[Row]:
    with (folder / "large").open("wb") as file:
        file.truncate(4 << 30)
    runs = {
        "sign": command(folder, "sign --key tall large"),
        "verify": command(folder, "verify --pub tall.pub large"),
    }
    return [[f"{name} a 4 GiB file", f"{mb:.0f} MB, {s:.1f} s"] for name, (s, mb) in runs.items()]


def batch(folder: Path) -> list[Row]:
    library = benchmark("XMSS-SHA2_16_256")
    messages = [os.urandom(32) for _ in range(1000)]
    with SigningKey.generate(folder / "batch", passphrase=None, record=folder) as key:
        each = median(seconds(lambda: key.sign_many(messages)) for _ in range(9)) * 1e3
    ratio = each / (library.sign_us + library.verify_us)
    what = "XMSS-SHA2_16_256: a signature in a Python batch of 1,000"
    return [[what, f"{each:.0f} µs = {ratio:.2f} times the C library's sign plus verify"]]


def tall(folder: Path) -> None:
    limit = limit_ms(folder)
    rows = [["what", "figure"], *tall_key(folder, limit), *large_message(folder), *batch(folder)]
    caption = f"Measured: {cpu()}, {Engine().threads} cores, L = {limit:.0f} ms."
    publish("performance.md", "tall", caption, rows)


if __name__ == "__main__":
    for part in sys.argv[1:] or ["engines", "tall"]:
        with tempfile.TemporaryDirectory() as scratch:
            {"engines": engines, "tall": tall}[part](Path(scratch))
