"""Puts a benchmark's table into the docs."""

import platform
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from winterleaf import Engine

ROOT = Path(__file__).parents[1]
BUSY = "unmeasured: the cores were busy"

_Item = TypeVar("_Item")
_Row = TypeVar("_Row")


@dataclass(frozen=True)
class Keygen:
    cycles: int
    minutes: float | None = None  # if it is modelled, what simulating it would take

    @property
    def mark(self) -> str:
        return "" if self.minutes is None else "†"


def legend(keygens: Iterable[Keygen]) -> str:
    if not (minutes := [each.minutes for each in keygens if each.minutes is not None]):
        return ""
    return f" † is modelled: the quickest of those would take {min(minutes):,.0f} min to simulate."


def run_tables(*tables: Callable[..., None]) -> None:
    """Those that the command line names as TABLE or TABLE:ARGUMENT,..., or else all."""
    by_name = {table.__name__: table for table in tables}
    for chosen in sys.argv[1:] or by_name:
        name, *arguments = re.split("[:,]", chosen)
        by_name[name](*arguments)


def each(row: Callable[[_Item], _Row], items: Iterable[_Item]) -> list[_Row]:
    """A table's rows, made on all cores."""
    with ThreadPoolExecutor(Engine().threads) as pool:
        return list(pool.map(row, items))


def rounded(cycles: float) -> str:
    """To three digits or more."""
    for unit, letter, least in ((1e9, "G", 1e10), (1e6, "M", 1e6), (1e3, "k", 1e4)):
        if cycles >= least:
            decimals = (cycles < 100 * unit) + (cycles < 10 * unit)
            return f"{cycles / unit:,.{decimals}f} {letter}"
    return f"{cycles:,.0f}"


def cell(cycles: float, reported: float | None = None, mark: str = "") -> str:
    return rounded(cycles) + mark + (f" ({rounded(reported)})" if reported else "")


def exact(value: float, reported: float | None = None) -> str:
    return f"{value:,}" + (f" ({reported:,})" if reported else "")


def cpu() -> str:
    info = Path("/proc/cpuinfo").read_text()
    fields = dict(re.findall(r"^(model name|cpu family|model)\s*: (.*)$", info, re.MULTILINE))
    if len(fields) < 3:
        return platform.machine()
    return f"{fields['model name']} (family {fields['cpu family']}, model {fields['model']})"


def publish(page: str, name: str, caption: str, rows: Sequence[Sequence[object]]) -> None:
    """Replaces what stands between `<!-- name -->` and `<!-- /name -->`. Row 0 is the heading."""
    lines = [
        f"| {' | '.join(map(str, row))} |" for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]]
    ]
    table = "\n".join([caption, "", *lines])
    print(table)
    path = ROOT / "docs" / page
    before, rest = path.read_text().split(f"<!-- {name} -->")
    after = rest.split(f"<!-- /{name} -->")[1]
    path.write_text(f"{before}<!-- {name} -->\n{table}\n<!-- /{name} -->{after}")
