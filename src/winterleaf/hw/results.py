"""The figures that ship with the package: ours, from `make results`, and the papers'."""

import hashlib
import json
from pathlib import Path
from typing import Any

from ..formats.toml import read_toml
from ..shipped import read_sources

FILE = Path(__file__).with_name("results.json")
_REPORTED = Path(__file__).with_name("reported.toml")


def rtl_digest() -> str:
    """Names this release's RTL: the family's, and the RISC-V system's."""
    texts = read_sources("hardware/rtl/*/*.sv", "hardware/soc/rtl/*.sv")
    return hashlib.sha256(json.dumps(texts).encode()).hexdigest()[:16]


def values_of(data: dict[str, Any], measurement: str) -> list[Any]:
    """Every design's value of one measurement. It is `stale` if its sources have changed."""
    stale = data.get("stale", {}).get(measurement, [])
    entries = data["figures"].get(measurement, {})
    return [entry["value"] | {"stale": design in stale} for design, entry in entries.items()]


def shipped(measurement: str) -> list[Any]:
    return values_of(json.loads(FILE.read_text()), measurement)


def reported() -> dict[str, dict[str, Any]]:
    """What the papers give for each named design. reported.toml explains the fields."""
    return read_toml(_REPORTED.read_bytes())
