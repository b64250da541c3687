"""Winterleaf's own times, for the tables that set them beside a limit or a peer."""

import os
from collections.abc import Callable, Iterable
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, process_time
from typing import Any, NamedTuple

from winterleaf import Engine, SigningKey, benchmark
from winterleaf.timing import Clock

from . import sources
from .record import recorded
from .report import cpu

PAPERS_SET = "XMSS-SHA2_10_256"
MANY = 256
ROUNDS = 3


class Times(NamedTuple):
    keygen_ms: float
    sign_us: float
    verify_us: float
    verify_many_us: float


def seconds(work: Callable[[], object], clock: Clock = perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def measure(params: str, engine: Engine, clock: Clock = process_time) -> Times:
    """Those of `winterleaf bench`, and a signature's share of one `PublicKey.verify_many`."""
    messages = [os.urandom(32) for _ in range(MANY)]
    with (
        TemporaryDirectory() as folder,
        SigningKey.generate(f"{folder}/key", params, passphrase=None, record=folder) as key,
    ):
        public, pairs = key.public_key, list(zip(messages, key.sign_many(messages), strict=True))
    many = median(
        seconds(lambda: public.verify_many(pairs, engine=engine), clock) for _ in range(5)
    )
    timings = benchmark(params, engine=engine, clock=clock)
    return Times(timings.keygen_ms, timings.sign_us, timings.verify_us, many * 1e6 / MANY)


def best(runs: Iterable[Times]) -> Times:
    """Each figure from the run that was least disturbed."""
    return Times(*map(min, zip(*runs, strict=True)))


def on_this_cpu(times: Times) -> dict[str, Any]:
    return times._asdict() | {"cpu": cpu()}


@recorded(sources.host, alone=True)
def host_speed() -> dict[str, Any]:
    """For the README. `bench.software` stores it too, so that the two pages agree."""
    return on_this_cpu(best(measure(PAPERS_SET, Engine(threads=1)) for _ in range(ROUNDS)))
