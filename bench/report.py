"""Puts a benchmark's table into the docs."""

import os
import platform
import re
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from .marked import MODELLED, STALE, Figure

ROOT = Path(__file__).parents[1]
BUSY = "unmeasured: the cores were busy"
NOT_ROUTED = "not routed"

Style = Callable[[float], str]


def rounded(cycles: float) -> str:
    """To three digits or more."""
    for unit, letter, least in ((1e9, "G", 1e10), (1e6, "M", 1e6), (1e3, "k", 1e4)):
        if cycles >= least:
            decimals = (cycles < 100 * unit) + (cycles < 10 * unit)
            return f"{cycles / unit:,.{decimals}f} {letter}"
    return f"{cycles:,.0f}"


def exact(value: float) -> str:
    return f"{round(value, 1):,}".removesuffix(".0")


def digits(value: float) -> str:
    """To three digits or more, with no unit."""
    return f"{value:,.0f}" if value >= 99.95 else f"{value:#.3g}"


def duration(seconds: float) -> str:
    unit, name = next(each for each in ((1, "s"), (1e-3, "ms"), (0, "µs")) if seconds >= each[0])
    return f"{digits(seconds / (unit or 1e-6))} {name}"


def beside(ours: Figure, theirs: float | None, style: Style = rounded) -> str:
    """Ours, with a paper's figure in brackets."""
    return ours.shown(style) + (f" ({style(theirs)})" if theirs is not None else "")


def versus(
    ours: Figure, theirs: float | None, style: Style = rounded, *, more_is_better: bool = False
) -> str:
    """Like `beside`, with ours in bold where the paper's is better."""
    if theirs is None or not ours.known or style(ours.value) == style(theirs):
        return beside(ours, theirs, style)
    bold = "**" * ((ours.value < theirs) == more_is_better)
    return f"{bold}{style(ours.value)}{bold}{ours.marks} ({style(theirs)})"


def cpu() -> str:
    info = Path("/proc/cpuinfo").read_text()
    fields = dict(re.findall(r"^(model name|cpu family|model)\s*: (.*)$", info, re.MULTILINE))
    if len(fields) < 3:
        return platform.machine()
    return f"{fields['model name']} (family {fields['cpu family']}, model {fields['model']})"


def _legend(page: str, caption: str, body: str) -> str:
    explained = f"{'docs/' * page.startswith('..')}results.md#stale-figures"
    legend = f" {MODELLED} is modelled." * (MODELLED in body and MODELLED not in caption)
    return legend + f" {STALE} is [stale]({explained})." * (STALE in caption + body)


def markdown(rows: Sequence[Sequence[object]]) -> str:
    lines = [rows[0], ["---"] * len(rows[0]), *rows[1:]] if rows else []
    return "\n".join(f"| {' | '.join(map(format, line))} |" for line in lines)


def publish(page: str, name: str, caption: str, rows: Sequence[Sequence[object]] = ()) -> None:
    """Replaces what stands between `<!-- name -->` and `<!-- /name -->`. Row 0 is the heading."""
    body = markdown(rows)
    table = f"{caption}{_legend(page, caption, body)}\n\n{body}".strip()
    path = ROOT / "docs" / page
    before, rest = path.read_text().split(f"<!-- {name} -->")
    old, after = rest.split(f"<!-- /{name} -->")
    if old != f"\n{table}\n":
        draft = path.with_suffix(f".{os.getpid()}")  # another run may be reading the page
        draft.write_text(f"{before}<!-- {name} -->\n{table}\n<!-- /{name} -->{after}")
        draft.replace(path)
        print(f"rewrote the table {name} in {path.name}", file=sys.stderr)
