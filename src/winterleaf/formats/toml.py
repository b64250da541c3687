"""TOML, within limits that keep reading it cheap."""

import re
import tomllib
from typing import Any

from ..errors import FormatError
from .text import decode

MAX_BYTES = 256 << 10
MAX_KEY_PARTS = 16  # tomllib's time and memory grow with the square of a dotted key's parts

_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_LONG_KEY = re.compile(rf"(?:\.{_PART}){{{MAX_KEY_PARTS}}}")


def read_toml(data: bytes) -> dict[str, Any]:
    text = decode(data)
    if len(data) > MAX_BYTES:
        raise FormatError(f"it is larger than the limit of {MAX_BYTES >> 10} KiB")
    if key := _LONG_KEY.search(text):
        line = text.count("\n", 0, key.start()) + 1
        raise FormatError(f"line {line} has a dotted key past the limit of {MAX_KEY_PARTS} parts")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise FormatError(f"it is not TOML: {str(error)[:100]}{_quote(text, error)}") from None


def in_lower_case(table: dict[str, Any], where: str) -> dict[str, Any]:
    """The table with its keys in lower case, unless two of them then fall together."""
    lowered = {}
    for key, value in table.items():
        if key.lower() in lowered:
            raise FormatError(f"{where} gives {key.lower()[:40]!r} twice, in two letter cases")
        lowered[key.lower()] = value
    return lowered


def _quote(text: str, error: Exception) -> str:
    """The line that the error names, with escapes for what an editor does not show."""
    found = re.search(r"\(at line (\d+), column \d+\)$", str(error))
    return ", in " + ascii(text.split("\n")[int(found[1]) - 1].rstrip("\r")[:60]) if found else ""
