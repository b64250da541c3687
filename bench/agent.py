"""Measures the agent: its rate, and what is left after it and its clients are killed at random."""

import argparse
import hashlib
import multiprocessing
import os
import random
import statistics
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import NamedTuple

from winterleaf import Agent, AgentError, Engine, check_log
from winterleaf.params import DEFAULT_SET

from .report import cpu, duration, publish
from .software.command import WINTERLEAF, workplace

CLIENTS, SECONDS, REQUESTS = 16, 10, 100_000
LAYERED_SET = "XMSSMT-SHA2_20/2_256"  # so that kills also meet the signing of lower trees
REPEATED = 3  # how many of its answered requests a client makes again after it was killed


def start_agent() -> "subprocess.Popen[bytes]":
    command = [str(WINTERLEAF), "agent", "--key", "key", "--socket", "socket"]
    return subprocess.Popen(command, stderr=subprocess.PIPE)


@contextmanager
def running_agent() -> Iterator[None]:
    with start_agent() as agent:
        try:
            assert agent.stderr and b"Listening" in agent.stderr.readline()
            yield
        finally:
            agent.terminate()


def forked(work: Callable[..., None], *arguments: object) -> BaseProcess:
    process = multiprocessing.get_context("fork").Process(target=work, args=arguments, daemon=True)
    process.start()
    return process


def sync_seconds() -> float:
    """The median time to append a line to a file and sync it."""
    times = []
    with Path("probe").open("wb", buffering=0) as file:
        for _ in range(200):
            start = time.perf_counter()
            file.write(bytes(200))
            os.fsync(file.fileno())
            times.append(time.perf_counter() - start)
    return statistics.median(times)


def sign_until(end: float, number: int) -> None:
    waits = []
    with Agent("unix:socket") as agent:
        key = agent.key()
        while (start := time.monotonic()) < end:
            key.sign(os.urandom(32))
            waits.append(time.monotonic() - start)
    Path(f"waits-{number}").write_text(" ".join(map(str, waits)))


def rate_row(clients: int, seconds: float) -> list[str]:
    before = check_log("key")
    with running_agent():
        start = time.monotonic()
        for process in [forked(sign_until, start + seconds, number) for number in range(clients)]:
            process.join()
            assert process.exitcode == 0
        elapsed = time.monotonic() - start
    waits = [float(w) for n in range(clients) for w in Path(f"waits-{n}").read_text().split()]
    after = check_log("key")
    assert len(after.entries) - len(before.entries) == len(waits)
    skipped = sum(e["end"] - e["first"] for e in after.events[len(before.events) :])
    percentiles = statistics.quantiles(waits, n=100)
    timings = duration(percentiles[49]), duration(percentiles[98])
    return [
        str(clients),
        f"{len(waits) / elapsed:,.0f}",
        *timings,
        f"{skipped:,} of {len(waits):,}",
    ]


def rate() -> None:
    head = ["clients", "signatures a second", "median wait", "99th percentile", "indices skipped"]
    with workplace(DEFAULT_SET, 0):
        sync = sync_seconds()
        rows = [rate_row(clients, SECONDS) for clients in (1, CLIENTS)]
    caption = (
        f"Measured: {cpu()}, {Engine().threads} cores for the agent and its clients together, "
        f"{DEFAULT_SET}, {SECONDS} s a row. One sync of this disk takes {duration(sync)}."
    )
    publish("agent.md", "rate", caption, [head, *rows])


class Released(NamedTuple):
    """A signature that a client was given, and verified."""

    request: str
    at: int
    signature_digest: str


def message_of(request: str) -> bytes:
    return hashlib.sha256(request.encode()).digest()


def released_to(number: int) -> list[Released]:
    lines = Path(f"released-{number}").read_text().splitlines()
    return [Released(request, int(at), digest) for request, at, digest in map(str.split, lines)]


def work_through(number: int, count: int) -> None:
    """Makes this client's requests, from a little before the last that was answered."""
    with Path(f"released-{number}").open("ab", buffering=0) as notes:
        done = len({each.request for each in released_to(number)})
        with Agent("unix:socket", retry_seconds=60) as agent:
            key = agent.key()
            for request in (f"{number}-{n}" for n in range(max(0, done - REPEATED), count)):
                signature = key.sign(message_of(request), request_id=request)
                digest = hashlib.sha256(signature).hexdigest()
                notes.write(f"{request} {key.params.index_of(signature)} {digest}\n".encode())


def patiently(number: int, count: int) -> None:
    """A client's first request is not repeated for it, and may find the agent down."""
    for _ in range(600):
        try:
            return work_through(number, count)
        except AgentError:
            time.sleep(0.1)
    sys.exit("the agent has stayed down")


def run_with_kills(count: int, chance: random.Random) -> Counter[str]:
    """Returns how many of each were killed."""
    killed, agent = Counter[str](), start_agent()
    clients = {number: forked(patiently, number, count) for number in range(CLIENTS)}
    try:
        while busy := [number for number, client in clients.items() if client.exitcode != 0]:
            time.sleep(chance.expovariate(10))
            assert agent.poll() is None and not any(c.exitcode for c in clients.values())
            if chance.random() < 0.1:
                agent.kill()
                agent.communicate()
                killed["agent"] += 1
                agent = start_agent()
            else:
                client = clients[number := chance.choice(busy)]
                client.kill()
                client.join()
                killed["client"] += client.exitcode != 0
                clients[number] = forked(patiently, number, count)
    finally:
        agent.terminate()
        agent.communicate()
    return killed


def survive_kills(requests: int) -> tuple[dict[str, int], dict[str, int]]:
    """Returns what happened, and the counts of each fault."""
    with workplace(LAYERED_SET, 0):
        killed = run_with_kills(-(-requests // CLIENTS), random.Random(1))
        released = [each for number in range(CLIENTS) for each in released_to(number)]
        log = check_log("key")  # which raises if it has an index twice, or a broken chain
        logged = {(entry.request, entry.index, entry.digest) for entry in log.entries}
    distinct, ids = set(released), {each.request for each in released}
    faults = {
        "indices released with two signatures": len(distinct) - len({e.at for e in distinct}),
        "repeats that were given other bytes": len(distinct) - len(ids),
        "released signatures missing from the log": sum(
            (request, at, hashlib.sha256(message_of(request)).hexdigest()) not in logged
            for request, at, _ in distinct
        ),
    }
    spent = max(span.end for span in log.spans if span.fate != "unused")
    counts = {
        "requests answered": len(ids),
        "kills of the agent": killed["agent"],
        "kills of a client": killed["client"],
        "answered requests that were made again": len(released) - len(ids),
        "indices lost to the kills and to pauses": spent - 1 - len(ids),  # one is the workplace's
    }
    return counts, faults


def kills() -> None:
    counts, faults = survive_kills(REQUESTS)
    rows = [["what", "count"], *([what, f"{n:,}"] for what, n in (faults | counts).items())]
    publish("agent.md", "kills", f"Measured: {LAYERED_SET}, {CLIENTS} clients, SIGKILL.", rows)
    if any(faults.values()) or counts["requests answered"] < REQUESTS:
        sys.exit(f"the agent failed: {faults | counts}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m bench.agent", description=__doc__)
    parser.add_argument("only", nargs="?", choices=["rate", "kills"], help="one of the two tables")
    only = parser.parse_args().only
    for table in rate, kills:
        if only in (None, table.__name__):
            table()
