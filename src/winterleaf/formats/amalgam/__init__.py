"""Joins C sources into one file that holds only what one function needs.

It needs no compiler. In return it knows only C as this project formats it, with each declaration on
lines of its own. What it leaves in by mistake or drops by mistake, a compiler reports.
"""

from collections.abc import Iterable, Mapping

from . import declarations, linking
from .preprocessor import Preprocessor


def amalgamate(texts: Mapping[str, str], units: Iterable[str], entry: str) -> str:
    """`texts` has the files `units` and their headers, by path. Only `entry` stays external."""
    preprocessor = Preprocessor(texts)
    lines = [line for unit in units for line in preprocessor.read(unit)]
    return linking.link(declarations.split(lines), entry)
