"""Measures the command: on a large file beside `openssl dgst`, and on one small file and many."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from winterleaf import SigningKey

from ..report import BUSY
from ..speed import PAPERS_SET, ROUNDS
from .limit import Rows, limit_ms, part_of_limit

Command = tuple[str | Path, str]

MIB = 1024
WINTERLEAF = Path(sys.executable).with_name("winterleaf")
HASHES = {
    "XMSS-SHA2_10_256": "sha256",
    "XMSS-SHA2_10_512": "sha512",
    "XMSS-SHAKE256_10_256": "shake256",
}

# A child's peak memory starts from its parent's, so small processes must be its parents.
MEASURE = """import resource, subprocess, sys
subprocess.run(["xargs", "-0", "-x", "-s", "2000000", "env"], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def run(line: str, *program: str) -> tuple[float, float]:
    """Runs `winterleaf`, or another Python `program`. Returns its seconds and its peak MB."""
    environment = {**os.environ, "WINTERLEAF_RECORD": ".", "WINTERLEAF_PASSPHRASE": "benchmark"}
    words = [sys.executable, "-P", *(program or ("-m", "winterleaf")), *line.split()]
    begun = perf_counter()
    output = subprocess.check_output(
        [sys.executable, "-c", MEASURE], input="\0".join(words).encode(), env=environment
    )
    return perf_counter() - begun, int(output.split()[-1]) * 1024 / 1e6


class Seconds(NamedTuple):
    wall: float
    cpu: float

    @property
    def undisturbed(self) -> bool:
        """Whether a command of one thread had a core to itself."""
        return self.wall < 1.1 * self.cpu


def timed(program: str | Path, line: str) -> Seconds:
    start = perf_counter()
    with subprocess.Popen([program, *line.split()], stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{program} {line} failed")
    return Seconds(perf_counter() - start, usage.ru_utime + usage.ru_stime)


def best_of(rounds: int, *commands: Command) -> list[Seconds]:
    """The commands take turns, so that all meet the same noise."""
    times = [[timed(*command) for command in commands] for _ in range(rounds)]
    return [Seconds(*map(min, zip(*runs, strict=True))) for runs in zip(*times, strict=True)]


@contextmanager
def workplace(params: str, mib: int) -> Iterator[None]:
    """Works in a folder that has `key`, `pub`, `file` of this size, and a signed empty `empty`."""
    os.environ["WINTERLEAF_RECORD"] = "."
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        with Path("file").open("wb") as file:
            file.writelines([os.urandom(1 << 20)] * mib)
            os.fsync(file.fileno())
        Path("empty").touch()
        with SigningKey.generate("key", params, passphrase=None) as key:
            key.public_key.save("pub")
            key.sign_files(["empty"])
        yield


def rates(params: str) -> list[str]:
    commands: list[Command] = [
        ("openssl", f"dgst -{HASHES[params]}"),
        (WINTERLEAF, "sign --key key"),
        (WINTERLEAF, "verify --pub pub"),
    ]
    with workplace(params, MIB):
        full, empty = (
            best_of(ROUNDS, *((program, f"{line} {name}") for program, line in commands))
            for name in ("file", "empty")
        )
    openssl, sign, verify = (
        Seconds(a.wall - b.wall, a.cpu - b.cpu) for a, b in zip(full, empty, strict=True)
    )
    return [
        params,
        f"{openssl.wall / sign.wall:.2f}" if full[0].undisturbed else BUSY,
        f"{openssl.cpu / sign.cpu:.2f}",
        f"{openssl.cpu / verify.cpu:.2f}",
        f"{MIB * 2**20 / openssl.cpu / 1e6:,.0f} MB/s",
    ]


def large() -> Rows:
    return [
        ["set", "`sign`, by the clock", "`sign`", "`verify`", "`openssl dgst`"],
        *map(rates, HASHES),
    ]


def start() -> Rows:
    commands: dict[str, Command] = {
        "python -c pass": (sys.executable, "-c pass"),
        "winterleaf verify": (WINTERLEAF, "verify --pub pub empty"),
        "winterleaf sign": (WINTERLEAF, "sign --key key empty"),
    }
    with workplace(PAPERS_SET, 0):
        times = best_of(5 * ROUNDS, *commands.values())
    rows = [["command", "CPU time", "by the clock"]]
    for name, best in zip(commands, times, strict=True):
        wall = f"{best.wall * 1e3:.0f} ms" if times[1].undisturbed else BUSY
        rows.append([f"`{name}`", f"{best.cpu * 1e3:.0f} ms", wall])
    return rows


def _small_files(count: int) -> list[str]:
    names = [f"f{number}" for number in range(count)]
    for name in names:
        Path(name).write_bytes(os.urandom(32))
    return names


def many() -> Rows:
    with workplace(PAPERS_SET, 0):
        names = _small_files(800)
        with SigningKey.open("key", passphrase=None) as key:
            key.sign_files(names)
        lines = (f"verify --threads 1 --pub pub {' '.join(part)}" for part in (names, names[:2]))
        every, two = best_of(5 * ROUNDS, *((WINTERLEAF, line) for line in lines))
    us = (every.cpu - two.cpu) / (len(names) - 2) * 1e6
    return [
        ["command", "each further file"],
        ["`winterleaf verify`", part_of_limit(us, limit_ms())],
    ]


def _peaks(names: list[str]) -> list[str]:
    """A name's cost to Python itself, which keeps several copies, is the floor for the commands."""
    files = " ".join(names)
    run("keygen --key key --pub pub --no-passphrase --params XMSS-SHA2_17_256_w16")
    lines = f"sign --key key {files}", f"verify --pub pub {files}", "log --key key"
    return [f"{peak:.0f} MB" for _, peak in (run(files, "-c", "pass"), *map(run, lines))]


def _huge_file() -> list[str]:
    with Path("huge").open("wb") as file:
        file.truncate(4 << 30)
    return ["huge"]


def memory() -> Rows:
    inputs: dict[str, Callable[[], list[str]]] = {
        "a file of 4 GiB": _huge_file,
        "1,000 files": lambda: _small_files(1_000),
        "100,000 files": lambda: _small_files(100_000),
    }
    rows = [["peak memory", "`python -c pass FILE...`", "`sign`", "`verify`", "`log`"]]
    for what, make in inputs.items():
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            rows.append([what, *_peaks(make())])
    return rows
