"""The figures that ship with the package: ours, from `make results`, and the papers'."""

import hashlib
import json
from pathlib import Path
from typing import Any

from ..formats.toml import read_toml
from .designs import read_sources

FILE = Path(__file__).with_name("results.json")
_REPORTED = Path(__file__).with_name("reported.toml")


def rtl_digest() -> str:
    """Names this release's RTL: the family's, and the RISC-V system's."""
    texts = read_sources("rtl/*/*.sv", "soc/rtl/*.sv")
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]


def shipped(measurement: str) -> list[Any]:
    """Every value of one kind of measurement."""
    entries = json.loads(FILE.read_text())["figures"].get(measurement, {})
    return [entry["value"] for entry in entries.values()]


def reported() -> dict[str, dict[str, Any]]:
    """What the papers give for each named design. reported.toml explains the fields."""
    return read_toml(_REPORTED.read_bytes())
