"""Joins C sources into one file that holds only what one function needs.

It needs no compiler. In return it knows only C as this project formats it, with each declaration on
lines of its own. What it leaves in by mistake or drops by mistake, a compiler reports.
"""

import re
from collections.abc import Collection, Iterable, Mapping

from . import declarations, linking
from .preprocessor import LINE, Line, Preprocessor


def renamed(texts: Mapping[str, str], paths: Collection[str], suffix: str) -> dict[str, str]:
    """Copies of a template's files, for a second use in one unit. The suffix is added to their
    names, and to every name that they declare."""
    lines = (Line(path, text) for path in paths for text in LINE.findall(texts[path]))
    names = {name for each in declarations.split(lines) for name in each.names}

    def rename(token: re.Match[str]) -> str:
        if (path := token[0].strip('"')) in paths:
            return f'"{path.replace(".", f"{suffix}.")}"'
        return token[0] + suffix * (token[0] in names)

    tokens = re.compile(r'/\*.*?\*/|"[^"\n]*"|\w+', re.DOTALL)
    return {path.replace(".", f"{suffix}."): tokens.sub(rename, texts[path]) for path in paths}


def amalgamate(texts: Mapping[str, str], units: Iterable[str], entry: str) -> str:
    """`texts` has the files `units` and their headers, by path. Only `entry` stays external."""
    preprocessor = Preprocessor(texts)
    lines = [line for unit in units for line in preprocessor.read(unit)]
    return linking.link(declarations.split(lines), entry)
