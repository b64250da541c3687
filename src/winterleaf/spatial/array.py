"""A tile array, and the TOML file that describes it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Any

from .. import files
from ..errors import FormatError
from ..formats.toml import read_toml
from ..params import Params
from .errors import MappingError

SHIPPED = {"vck190": Path(__file__).with_name("vck190.toml")}
MAX_TILES = 4096
MAX_FILE_BYTES = 64 << 10
MAX_NAME = 60

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

# The hashes as `Params` names them, by their spellings without punctuation.
_HASHES = {
    "sha2256": "SHA2-256",
    "sha256": "SHA2-256",
    "sha2512": "SHA2-512",
    "sha512": "SHA2-512",
    "shake128": "SHAKE128",
    "shake256": "SHAKE256",
}


def _check_ranges(record: object, **ranges: tuple[float, float]) -> None:
    for name, (least, most) in ranges.items():
        value, whole = getattr(record, name), type(record).__annotations__[name] is int
        if type(value) not in (int, int if whole else float) or not least <= value <= most:
            kind = "a whole number" if whole else "a number"
            raise FormatError(f"{name} must be {kind} from {least:,} to {most:,}, without quotes")


@dataclass(frozen=True)
class Costs:
    """What the kernels of one hash cost a tile, in cycles. vck190.toml explains the fields."""

    compression: int
    byte: float
    restart: int

    def __post_init__(self) -> None:
        _check_ranges(self, compression=(1, 10**9), byte=(0, 10**6), restart=(0, 10**9))


@dataclass(frozen=True)
class Array:
    """A grid of equal tiles. vck190.toml explains the fields."""

    name: str
    columns: int
    rows: int
    streams_in: int
    streams_out: int
    link_streams: int
    hop_cycles: int
    memory_bytes: int
    fifo_bytes: int
    clock_mhz: float
    static_watts: float
    tile_watts: float
    costs: Mapping[str, Costs]

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or not 0 < len(self.name) <= MAX_NAME:
            raise FormatError(f"name must be text of 1 to {MAX_NAME} characters")
        if _UNPRINTABLE.search(self.name):
            raise FormatError("name must hold only printable characters")
        _check_ranges(
            self,
            columns=(1, MAX_TILES),
            rows=(1, MAX_TILES),
            streams_in=(1, 8),
            streams_out=(1, 8),
            link_streams=(1, 1024),
            hop_cycles=(0, 10**6),
            memory_bytes=(1, 1 << 32),
            fifo_bytes=(0, 1 << 32),
            clock_mhz=(0.001, 10**6),
            static_watts=(0, 10**6),
            tile_watts=(0, 10**6),
        )
        if self.tiles > MAX_TILES:
            raise FormatError(f"it has {self.tiles:,} tiles, and the limit is {MAX_TILES:,}")

    @classmethod
    def load(cls, source: "files.StrPath | Array" = "vck190") -> "Array":
        """Reads a file, or takes the name of a shipped array."""
        if isinstance(source, Array):
            return source
        shipped = SHIPPED.get(source.lower().replace("-", "")) if isinstance(source, str) else None
        path = shipped or Path(source)
        with path.open("rb") as file, files.reading(path, "an array"):
            if len(data := file.read(MAX_FILE_BYTES + 1)) > MAX_FILE_BYTES:
                raise FormatError(f"it is larger than the limit of {MAX_FILE_BYTES >> 10} KiB")
            return _array(read_toml(data))

    @property
    def tiles(self) -> int:
        return self.columns * self.rows

    def costs_for(self, params: Params) -> Costs:
        if params.hash not in self.costs:
            raise MappingError(
                f"{self.name} has no costs for {params.hash}, which {params} uses. "
                f"Add [costs.{params.hash.lower()}] to its file, or choose another set."
            )
        return self.costs[params.hash]


def _by_name(table: Any, where: str, names: Mapping[str, str]) -> dict[str, Any]:
    """Gives each key its name in `names`, whatever its letter case and punctuation."""
    if not isinstance(table, dict):
        raise FormatError(f"{where} must be a table")
    found = {}
    for key, value in table.items():
        if (name := names.get(_bare(key))) is None:
            known = ", ".join(dict.fromkeys(names.values())).lower()
            raise FormatError(f"{where} has {key[:40]!r}, which is not one of {known}")
        if name in found:
            raise FormatError(f"{where} gives {name} twice")
        found[name] = value
    return found


def _bare(key: str) -> str:
    return re.sub("[-_ ]", "", key.lower())


def _exactly(table: Any, where: str, names: Iterable[str]) -> dict[str, Any]:
    wanted = {_bare(name): name for name in names}
    found = _by_name(table, where, wanted)
    if missing := [name for name in wanted.values() if name not in found]:
        raise FormatError(f"{where} lacks {', '.join(missing)}")
    return found


def _array(table: dict[str, Any]) -> Array:
    values = _exactly(table, "it", (field.name for field in fields(Array)))
    costs = {
        hash: Costs(**_exactly(entry, f"costs.{hash.lower()}", Costs.__annotations__))
        for hash, entry in _by_name(values.pop("costs"), "costs", _HASHES).items()
    }
    return Array(**values, costs=costs)
