"""Sets our figures beside the five papers', in docs/results.md.

Usage, from the project's root: python -m bench.papers [TABLE ...]
"""

from .. import record
from ..report import publish
from .ghosh import ghosh
from .mohan import mohan
from .thoma import products, thoma
from .wang import wang
from .wu import wu


def provenance() -> None:
    figures = [request.on_file() for request in set(record.requests)]
    stale, missing = sum(x.stale for x in figures), sum(not x.known for x in figures)
    caption = (
        f"The tables rest on {len(figures)} measurements, of which {stale} are stale and "
        f"{missing} have not been taken."
    )
    rows = [["tool", "version"], *record.read()["tools"].items()]
    publish("results.md", "provenance", caption, rows)


TABLES = [products, wang, mohan, thoma, ghosh, wu, provenance]
