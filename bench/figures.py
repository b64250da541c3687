"""Measures Winterleaf against this machine's limit, and writes the tables for the docs.

Usage, from the project's root: python -m bench.figures [engines] [threads] [tall] [memory] [lists]
With no argument it does all, which takes a few minutes on idle cores.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

from winterleaf import Engine, Params, SigningKey, benchmark
from winterleaf.native.signer import Signer

from . import readme
from .report import BUSY, ROOT, cpu, publish
from .speed import MANY, PAPERS_SET, ROUNDS, Times, best, host_speed, measure, on_this_cpu, seconds

Row = list[str]

# A child's peak memory starts from its parent's, so small processes must be its parents.
MEASURE = """import resource, subprocess, sys
subprocess.run(["xargs", "-0", "-x", "-s", "2000000", "env"], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def limit_ms(folder: Path, *flags: str) -> float:
    """L: the CPU time of one h = 10 key's compressions, with nothing else to do."""
    source, program = ROOT / "bench" / "programs" / "limit.c", folder / "limit"
    flags = "-O3", "-march=native", f"-I{ROOT / 'engines'}", *flags
    subprocess.run(["cc", *flags, source, "-o", program], check=True)
    return float(subprocess.check_output([program]))


def command(folder: Path, line: str, *program: str) -> tuple[float, float]:
    """Runs `winterleaf`, or another Python `program`. Returns its seconds and its peak MB."""
    environment = {**os.environ, "WINTERLEAF_RECORD": ".", "WINTERLEAF_PASSPHRASE": "benchmark"}
    words = [sys.executable, *(program or ("-m", "winterleaf")), *line.split()]
    start = perf_counter()
    output = subprocess.check_output(
        [sys.executable, "-c", MEASURE],
        input="\0".join(words).encode(),
        cwd=folder,
        env=environment,
    )
    return perf_counter() - start, int(output.split()[-1]) * 1024 / 1e6


def against(limit: float, times: Times) -> Row:
    keygen, *others = times
    return [
        f"{keygen:,.0f} ms = {keygen / limit:.2f} L",
        *(f"{us:.0f} µs = L / {limit * 1e3 / us:,.0f}" for us in others),
    ]


def fastest_key_ms() -> float:
    """The best of nine, as L is: other work on the machine moves a median, but seldom this."""
    params, engine = Params.named(PAPERS_SET), Engine(threads=1)
    signers = (Signer(params, "sp800-208", os.urandom(96), engine) for _ in range(9))
    return min(seconds(signer.keygen, process_time) for signer in signers) * 1e3


def engines(folder: Path) -> None:
    """The engines and the limits take turns, so that all meet the same noise."""
    runs: dict[str, list[Times]] = {name: [] for name, here in Engine.all().items() if here}
    limits, avx2_limits, keys = [], [], []
    for _ in range(ROUNDS):
        limits.append(limit_ms(folder))
        keys.append(fastest_key_ms())
        if "avx512" in runs:
            avx2_limits.append(limit_ms(folder, "-mno-avx512f", "-mno-sha"))
        for name, times in runs.items():
            times.append(measure(PAPERS_SET, Engine(name, 1)))

    limit, auto = min(limits), Engine().chosen(Params.named(PAPERS_SET))
    rows = [["engine", "keygen", "sign", "verify", f"verify, each of {MANY}"]]
    for name, times in runs.items():
        rows.append([f"`{name}`" + " (`auto`)" * (name == auto), *against(limit, best(times))])
    fastest = f"{min(keys):.0f} ms = {min(keys) / limit:.2f} L"
    rows.append(["`auto`, its fastest key, as L is timed", fastest, "", "", ""])
    if avx2_limits:
        label = f"`avx2`, with L on AVX2 alone: {min(avx2_limits):.0f} ms"
        rows.append([label, *against(min(avx2_limits), best(runs["avx2"]))])
    publish(
        "performance.md", "engines", f"Measured in CPU time: {cpu()}, L = {limit:.0f} ms.", rows
    )
    host_speed.request().store(on_this_cpu(best(runs[auto])))
    readme.figures()


def threads(_folder: Path) -> None:
    """One thread and all take turns, and each keeps its best."""
    cores = Engine().threads
    ways = [
        (Engine(threads=n), clock) for clock in (process_time, perf_counter) for n in (1, cores)
    ]
    rounds = [[measure(PAPERS_SET, *way) for way in ways] for _ in range(ROUNDS)]
    one, together, one_wall, together_wall = map(best, zip(*rounds, strict=True))
    idle = one_wall.keygen_ms < 1.1 * one.keygen_ms
    rows = [["what", f"CPU time on {cores} threads, over one's", "times faster by the clock"]]
    for what, i in ("keygen", 0), (f"verifying {MANY}", -1):
        faster = f"{one_wall[i] / together_wall[i]:.2f}" if idle else BUSY
        rows.append([what, f"{together[i] / one[i]:.2f}", faster])
    publish("performance.md", "threads", f"Measured: {cpu()}.", rows)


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
    rows = [["what", "figure"], *tall_key(folder, limit), *batch(folder)]
    caption = f"Measured: {cpu()}, {Engine().threads} cores, L = {limit:.0f} ms."
    publish("performance.md", "tall", caption, rows)


def lists(folder: Path) -> None:
    """A name's cost to Python itself, which keeps several copies, is the floor for the commands."""
    rows = {name: [name] for name in ("`python -c pass FILE...`", "`sign`", "`verify`", "`log`")}
    counts = 1_000, 100_000
    for count in counts:
        (here := folder / str(count)).mkdir()
        names = [f"f{number}" for number in range(count)]
        for name in names:
            (here / name).write_bytes(os.urandom(32))
        files = " ".join(names)
        command(here, "keygen --key key --pub pub --no-passphrase --params XMSS-SHA2_17_256_w16")
        peaks = [command(here, files, "-c", "pass")[1]]
        for line in f"sign --key key {files}", f"verify --pub pub {files}", "log --key key":
            peaks.append(command(here, line)[1])
        for row, peak in zip(rows.values(), peaks, strict=True):
            row.append(f"{peak:.0f} MB")
    heading = ["peak memory", *(f"{count:,} files" for count in counts)]
    publish("performance.md", "lists", f"Measured: {cpu()}.", [heading, *rows.values()])


def memory(folder: Path) -> None:
    with (folder / "large").open("wb") as file:
        file.truncate(4 << 30)
    command(folder, f"keygen --key key --pub pub --params {PAPERS_SET}")
    lines = {"sign": "sign --key key large", "verify": "verify --pub pub large"}
    rows = [[f"`{name}`", f"{command(folder, line)[1]:.0f} MB"] for name, line in lines.items()]
    publish("performance.md", "memory", f"Measured: {cpu()}.", [["4 GiB", "peak memory"], *rows])


if __name__ == "__main__":
    parts = {"engines": engines, "threads": threads, "tall": tall, "memory": memory, "lists": lists}
    for part in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[part](Path(scratch))
