"""Measures the command: on a large file beside `openssl dgst`, and on one small file and many.

Usage, from the project's root: python -m bench.command [large[:MIB]] [start] [many]
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

from winterleaf import Engine, SigningKey

from .figures import limit_ms
from .report import BUSY, cpu, publish, run_tables
from .speed import PAPERS_SET

Command = tuple[str | Path, str]

ROUNDS = 3
WINTERLEAF = Path(sys.executable).with_name("winterleaf")
HASHES = {
    "XMSS-SHA2_10_256": "sha256",
    "XMSS-SHA2_10_512": "sha512",
    "XMSS-SHAKE256_10_256": "shake256",
}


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


def rates(params: str, mib: int) -> list[str]:
    commands: list[Command] = [
        ("openssl", f"dgst -{HASHES[params]}"),
        (WINTERLEAF, "sign --key key"),
        (WINTERLEAF, "verify --pub pub"),
    ]
    with workplace(params, mib):
        full, empty = (
            best_of(ROUNDS, *((program, f"{line} {name}") for program, line in commands))
            for name in ("file", "empty")
        )
    openssl, sign, verify = (
        Seconds(a.wall - b.wall, a.cpu - b.cpu) for a, b in zip(full, empty, strict=True)
    )
    return [
        params,
        f"{mib * 2**20 / openssl.cpu / 1e6:,.0f} MB/s",
        f"{openssl.cpu / verify.cpu:.2f}",
        f"{openssl.cpu / sign.cpu:.2f}",
        f"{openssl.wall / sign.wall:.2f}" if full[0].undisturbed else BUSY,
    ]


def large(mib: str = "1024") -> None:
    yardstick = " ".join(subprocess.check_output(["openssl", "version"], text=True).split()[:2])
    head = ["set", "`openssl dgst`", "`verify`", "`sign`", "`sign`, by the clock"]
    caption = f"Measured: {cpu()}, {Engine().threads} cores, {yardstick}, {int(mib):,} MiB."
    publish("performance.md", "large", caption, [head, *(rates(p, int(mib)) for p in HASHES)])


def start() -> None:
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
    publish("performance.md", "start", f"Measured: {cpu()}, Python {sys.version.split()[0]}.", rows)


def many() -> None:
    names = [f"file-{number}" for number in range(800)]
    with workplace(PAPERS_SET, 0):
        for name in names:
            Path(name).write_bytes(os.urandom(32))
        with SigningKey.open("key", passphrase=None) as key:
            key.sign_files(names)
        lines = (f"verify --threads 1 --pub pub {' '.join(part)}" for part in (names, names[:2]))
        every, two = best_of(5 * ROUNDS, *((WINTERLEAF, line) for line in lines))
        limit, us = limit_ms(Path.cwd()), (every.cpu - two.cpu) / (len(names) - 2) * 1e6
    row = ["`winterleaf verify`", f"{us:.0f} µs = L / {limit * 1e3 / us:,.0f}"]
    caption = f"Measured in CPU time: {cpu()}, L = {limit:.0f} ms."
    publish("performance.md", "many", caption, [["command", "each further file"], row])


if __name__ == "__main__":
    run_tables(large, start, many)
