"""Measures the library: its engines against the machine's limit, its threads, and tall keys."""

import os
from functools import cache
from pathlib import Path
from statistics import median
from time import perf_counter, process_time
from typing import Any

from winterleaf import Engine, Params, SigningKey, benchmark

from ..report import BUSY
from ..speed import MANY, PAPERS_SET, ROUNDS, Times, best, measure, on_this_cpu, seconds
from .command import run
from .limit import Rows, limit_ms, part_of_limit, times_limit

LMS_SET, TALL_LMS = "LMS_SHA256_M32_H10", "LMS_SHA256_M24_H25_W4"
SHORT_SET = "XMSS-SHA2_10_192"
# A key's compressions at n = 24, over those at 32. Its leaves have 51 chains, a secret takes two
# compressions, a step five and a node eight.
SHORT_SHARE = (1024 * (51 * (2 + 15 * 5) + 50 * 8) + 1023 * 8) / 4_665_338
FAMILIES = ["SHA2_10_256", "SHA2_10_192", "SHA2_10_512", "SHAKE_10_256", "SHAKE_10_512"]
FAMILIES += ["SHAKE256_10_256", "SHAKE256_10_192"]


def _available() -> list[str]:
    return [name for name, here in Engine.all().items() if here]


def _keygen_ms(params: str, engine: str) -> float:
    return benchmark(params, engine=Engine(engine, 1), clock=process_time).keygen_ms


@cache
def _against_limit(name: str) -> tuple[float, Times, float]:
    """L, the engine's times, and its keygen at n = 24. They take turns, to meet the same noise."""
    limits, times, short = zip(
        *(
            (limit_ms(name), measure(PAPERS_SET, Engine(name, 1)), _keygen_ms(SHORT_SET, name))
            for _ in range(ROUNDS)
        ),
        strict=True,
    )
    return min(limits), best(times), min(short)


def headline() -> dict[str, Any]:
    return on_this_cpu(_against_limit(Engine().chosen(Params.named(PAPERS_SET)))[1])


def engines() -> Rows:
    rows = [["engine", "its L", "keygen", "sign", "verify", f"each of {MANY}", "keygen, n = 24"]]
    for name in _available():
        limit, (keygen, *others), short = _against_limit(name)
        cells = [times_limit(keygen, limit), *(part_of_limit(us, limit) for us in others)]
        rows.append(
            [f"`{name}`", f"{limit:.0f} ms", *cells, times_limit(short, limit * SHORT_SHARE)]
        )
    return rows


def lms() -> Rows:
    rows = [["engine", "its L", "keygen, W4", "keygen, W8", "sign", "verify", f"each of {MANY}"]]
    for name in _available():
        limits, times, wide = zip(
            *(
                (
                    limit_ms(name),
                    measure(f"{LMS_SET}_W4", Engine(name, 1)),
                    _keygen_ms(f"{LMS_SET}_W8", name),
                )
                for _ in range(ROUNDS)
            ),
            strict=True,
        )
        limit, (keygen, *others) = min(limits), best(times)
        cells = [times_limit(keygen, limit), times_limit(min(wide), limit)]
        rows.append(
            [f"`{name}`", f"{limit:.0f} ms", *cells, *(part_of_limit(us, limit) for us in others)]
        )
    return rows


def families() -> Rows:
    names = _available()
    rows = [["set", "`auto` takes", *(f"`{name}`" for name in names)]]
    for params in (f"XMSS-{family}" for family in FAMILIES):
        auto = Engine().chosen(Params.named(params))
        ms = {name: _keygen_ms(params, name) for name in names}
        cells = (f"{each / ms[auto]:.2f} ({each:,.0f} ms)" for each in ms.values())
        rows.append([params, f"`{auto}`", *cells])
    return rows


def threads() -> Rows:
    """One thread and all take turns, and each keeps its best."""
    cores = Engine().threads
    ways = [
        (Engine(threads=n), clock) for clock in (process_time, perf_counter) for n in (1, cores)
    ]
    rounds = [[measure(PAPERS_SET, *way) for way in ways] for _ in range(ROUNDS)]
    one, together, one_wall, together_wall = map(best, zip(*rounds, strict=True))
    idle = one_wall.keygen_ms < 1.1 * one.keygen_ms
    rows = [["what", "times faster by the clock", f"CPU time on {cores} threads, over one's"]]
    for what, i in ("keygen", 0), (f"verifying {MANY}", -1):
        faster = f"{one_wall[i] / together_wall[i]:.2f}" if idle else BUSY
        rows.append([what, faster, f"{together[i] / one[i]:.2f}"])
    return rows


def _first_signature_ms(path: str) -> float:
    with SigningKey.open(path, passphrase="benchmark", record=".") as key:
        return seconds(lambda: key.sign(os.urandom(32))) * 1e3


def _in_a_batch() -> str:
    library = benchmark("XMSS-SHA2_16_256")
    messages = [os.urandom(32) for _ in range(1000)]
    with SigningKey.generate("batch", passphrase=None, record=".") as key:
        us = median(seconds(lambda: key.sign_many(messages)) for _ in range(9)) * 1e3
    ratio = us / (library.sign_us + library.verify_us)
    return f"{ratio:.2f} times the C library's sign plus verify ({us:.0f} µs)"


def tall() -> Rows:
    small = benchmark().keygen_ms / 1e3
    taken, memory = run("keygen --key tall --pub tall.pub --params XMSS-SHA2_20_256")
    first = median(_first_signature_ms("tall") for _ in range(9))
    lms_taken, _ = run(f"keygen --key lms --pub lms.pub --params {TALL_LMS}")
    lms_first = median(_first_signature_ms("lms") for _ in range(9))
    return [
        ["what", "figure"],
        [
            "XMSS-SHA2_20_256: keygen on all cores",
            f"{taken / small:,.0f} times h = 10 ({taken:.0f} s)",
        ],
        ["its peak memory", f"{memory:.0f} MB"],
        ["its key file", f"{Path('tall').stat().st_size / 1e6:.1f} MB"],
        ["its first signature after opening", f"L / {limit_ms() / first:.1f} ({first:.1f} ms)"],
        [f"{TALL_LMS}: keygen on all cores", f"{lms_taken:.0f} s"],
        ["its key file", f"{Path('lms').stat().st_size / 1e6:.1f} MB"],
        ["its first signature after opening", f"{lms_first:.1f} ms"],
        ["XMSS-SHA2_16_256: a signature in a Python batch of 1,000", _in_a_batch()],
    ]
