"""Measures the figures that are stale or missing, and writes the docs' tables from the data file.

A NAME is a figure, such as synthesised/leaf, or a table, such as soc.area, which stands for all its
figures. It may hold * and ?. With no NAME, every figure is meant.
"""

import argparse
import sys
from collections.abc import Callable, Sequence
from fnmatch import fnmatchcase
from importlib import import_module
from time import perf_counter

from winterleaf import Engine
from winterleaf.hw import messages
from winterleaf.hw.tools import in_parallel

from . import record
from .record import Request

# Each has TABLES. `papers` comes last, since it counts the stale figures of all.
_MODULES = (
    "readme",
    "footprint",
    "standalone",
    "hardware",
    "multi",
    "soc",
    "mote",
    "spatial",
    "asic",
    "sweep",
    "papers",
)


def write_tables() -> dict[str, list[Request]]:
    """Measures nothing. Returns the figures that each table reads."""
    by_table = {}
    record.requests.clear()
    for module in _MODULES:
        for table in import_module(f"bench.{module}").TABLES:
            before = len(record.requests)
            table()
            by_table[f"{module}.{table.__name__}"] = record.requests[before:]
    return by_table


def named(by_table: dict[str, list[Request]], patterns: Sequence[str]) -> list[Request]:
    found: list[Request] = []
    for pattern in patterns or ["*"]:
        matching = [
            request
            for table, requests in by_table.items()
            for request in requests
            if fnmatchcase(table, pattern) or fnmatchcase(request.name, pattern)
        ]
        if not matching and not any(fnmatchcase(table, pattern) for table in by_table):
            sys.exit(f"error: no figure or table is named {pattern}; --list --again lists all")
        found += matching
    return list(dict.fromkeys(found))


def measure(requests: Sequence[Request], jobs: int) -> list[str]:
    """Saves each figure as it comes. One that fails stops no other, and its name is returned."""

    def succeeds(request: Request) -> bool:
        start = perf_counter()
        try:
            request.store(request.measure())
        except Exception as error:
            print(f"error: {request.name}: {error!r}", file=sys.stderr, flush=True)
            return False
        print(f"measured {request.name} in {perf_counter() - start:.0f} s", flush=True)
        return True

    with in_parallel(succeeds, requests, jobs) as finished:
        return [request.name for request, outcome in finished if not outcome.result()]


def refresh(
    tables: Callable[[], dict[str, list[Request]]], patterns: Sequence[str], again: bool, jobs: int
) -> list[str]:
    """Measures what is due, and repeats that while a new figure makes a table ask for another."""
    tried: set[Request] = set()
    failed: list[str] = []
    while True:
        wanted = named(tables(), patterns)
        due = [each for each in wanted if each not in tried and (again or not each.is_current)]
        waiting = [f"{each.name} (first take what it rests on)" for each in due if each.waits]
        if not (due := [each for each in due if not each.waits]):
            return failed + waiting
        tried.update(due)
        try:
            failed += measure([each for each in due if not each.alone], jobs)
            failed += measure([each for each in due if each.alone], 1)
        except BaseException:
            tables()  # the docs then show what was saved
            raise


def _check_ready() -> None:
    if messages.kind() != "typical":
        sys.exit(f"error: the docs' figures are of the typical messages; unset {messages.VARIABLE}")


def main(module: str = "") -> None:
    """For one module's own command, each NAME is one of its tables."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--tables", action="store_true", help="only write the tables")
    parser.add_argument("--list", action="store_true", help="list what would be measured")
    parser.add_argument("--again", action="store_true", help="also take figures that are current")
    parser.add_argument("--jobs", type=int, default=Engine().threads, help="figures at a time")
    options = parser.parse_args()
    names = [f"{module}.{name}" for name in options.names or "*"] if module else options.names
    if options.tables:
        write_tables()
    elif options.list:
        for request in named(write_tables(), names):
            if options.again or not request.is_current:
                print(request.name)
    else:
        _check_ready()
        if failed := refresh(write_tables, names, options.again, options.jobs):
            sys.exit(f"error: these could not be measured: {', '.join(failed)}")


if __name__ == "__main__":
    main()
