"""Key generation mapped on an array: making the mapping, saving it and running it."""

import json
import os
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from .. import files
from ..errors import FormatError
from ..outputs import Kind, Outputs
from ..params import BENCHMARK_SET, Params
from ..progress import Progress
from . import axios, picture, search
from .array import Array
from .hashing import Hasher
from .partition import Partition, Plan
from .placement import Placement, place
from .simulation import simulate


@dataclass(frozen=True)
class Run:
    """The root is the true one. Every figure is modelled."""

    root: bytes
    cycles: int
    seconds: float
    joules: float
    use: dict[str, float]  # for each tile, the part of the run in which it did not wait

    @property
    def bottleneck(self) -> str:
        """The busiest tile."""
        return max(self.use, key=self.use.__getitem__)

    @property
    def mean_use(self) -> float:
        return fmean(self.use.values())


@dataclass(frozen=True)
class Mapping:
    """Key generation on an array, from `map_keygen`. For the paper's mapping, `plan` is None."""

    name: str
    plan: Plan | None
    placement: Placement

    def summary(self) -> dict[str, Any]:
        placement = self.placement
        return {
            "kind": "modelled",
            "array": placement.array.name,
            "params": placement.graph.params.name,
            "mapping": self.name,
            "plan": asdict(self.plan) if self.plan else None,
            "tiles": len(placement.sites),
        }

    def as_json(self) -> str:
        """The placement as JSON, with a line for each tile and each stream."""
        array = self.placement.array
        head = self.summary() | {"columns": array.columns, "rows": array.rows}
        lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in head.items()]
        tiles, streams = self.placement.tile_records(), self.placement.stream_records()
        for key, entries in ("placement", tiles), ("streams", streams):
            lines.append(f'"{key}": [\n    ' + ",\n    ".join(map(json.dumps, entries)) + "\n  ]")
        return "{\n  " + ",\n  ".join(lines) + "\n}\n"

    def as_svg(self) -> str:
        return picture.draw(self.placement, self.name)

    def save(
        self, stem: files.StrPath, *, replace: bool = False, keep: files.StrPath | None = None
    ) -> list[Path]:
        """Writes STEM.json and STEM.svg. Without `replace`, it refuses to change either, and it
        never replaces a private key or the file `keep`."""
        path = Path(stem)
        if path.is_dir() or os.fspath(stem).endswith(os.sep):
            raise FormatError(
                f"{path} is a folder. Name the files in it, as in {path / 'placement'}"
            )
        if path.suffix.lower() in (".json", ".svg"):
            path = path.with_suffix("")
        contents = {
            Path(f"{path}.json"): self.as_json().encode(),
            Path(f"{path}.svg"): self.as_svg().encode(),
        }
        checked = Outputs([*contents], Kind("a placement", bool), inputs=[keep], force=True)
        for path, data in contents.items():
            if not replace and path.is_file() and not _holds(path, data):
                raise FormatError(
                    f"{path} exists with other content. Name another file, or give --force."
                )
        checked.write([*contents.values()])
        return list(contents)

    def run(self, seeds: bytes | None = None, progress: Progress | None = None) -> Run:
        """Simulates the key of SK_SEED, SK_PRF and PUB_SEED: by default the bytes 0, 1, 2..."""
        array, graph = self.placement.array, self.placement.graph
        seeds = bytes(range(3 * graph.params.n)) if seeds is None else bytes(seeds)
        [(_, root)], cycles, busy = simulate(self.placement, Hasher(graph.params, seeds, progress))
        hertz = array.clock_mhz * 1e6
        return Run(
            root=root,
            cycles=cycles,
            seconds=cycles / hertz,
            joules=(array.static_watts * cycles + array.tile_watts * sum(busy)) / hertz,
            use={tile.name: spent / cycles for tile, spent in zip(graph.tiles, busy, strict=True)},
        )


def _holds(path: Path, data: bytes) -> bool:
    return path.stat().st_size == len(data) and path.read_bytes() == data


def map_keygen(
    mapping: str | Plan = "auto",
    params: str | Params = BENCHMARK_SET,
    array: files.StrPath | Array = "vck190",
) -> Mapping:
    """Partitions, places and routes. `mapping` is axios, auto, or a plan of your own."""
    params, array = Params.named(params), Array.load(array)
    params.check_xmss("the tile array")
    if isinstance(mapping, Plan):
        return Mapping("custom", mapping, place(Partition(mapping, params, array).graph(), array))
    if mapping.lower() == "axios":
        return Mapping("axios", None, place(axios.build(params), array))
    if mapping.lower() == "auto":
        return Mapping("auto", *search.best(params, array))
    raise FormatError(f"there is no mapping {mapping[:60]!r}; choose axios or auto")
