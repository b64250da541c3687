"""Puts a benchmark's table into the docs."""

import platform
import re
from collections.abc import Sequence
from pathlib import Path

ROOT = Path(__file__).parents[1]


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
