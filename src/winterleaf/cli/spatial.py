"""The commands under `winterleaf spatial`."""

from typing import TYPE_CHECKING

import click

from ..params import BENCHMARK_SET
from .options import json_option, params_option, path_option, read_seeds, seed_option, together
from .output import activity, progress_bar, say, show_json, show_table

if TYPE_CHECKING:
    from ..spatial import Mapping


@click.group()
def spatial() -> None:
    """Map key generation on a tile array, and run it there. Every figure is modelled.

    \b
    Examples:
      winterleaf spatial map --mapping axios
      winterleaf spatial run --mapping auto --array my-array.toml
    """


_mapping_options = together(
    click.option(
        "--mapping",
        type=click.Choice(["axios", "auto"], case_sensitive=False),
        default="auto",
        show_default=True,
        help="The hand mapping of Wu and Arafin, or the fastest that a search finds.",
    ),
    click.option(
        "--array",
        type=click.Path(readable=False),
        metavar="FILE",
        default="vck190",
        show_default=True,
        help="The array's TOML file, or the name of the shipped one.",
    ),
    params_option("The parameter set.", BENCHMARK_SET),
    json_option,
)


def _map(mapping: str, params: str, array: str) -> "Mapping":
    from ..spatial import map_keygen

    with activity("Mapping"):
        return map_keygen(mapping, params, array)


def _show(
    mapped: "Mapping", fields: dict[str, object], rows: dict[str, str], as_json: bool
) -> None:
    """Describes the mapping, and adds `fields` for programs or `rows` for people."""
    if as_json:
        show_json(mapped.summary() | fields)
        return
    array, mapping = mapped.placement.array, mapped.name
    if plan := mapped.plan:
        mapping += f": copies {plan.copies:,}, tiles in each {plan.depth}, first block "
        mapping += "cached" if plan.cached else "not cached"
    head = {
        "array": array.name,
        "params": mapped.placement.graph.params.name,
        "mapping": mapping,
        "tiles": f"{len(mapped.placement.sites):,} of {array.tiles:,}, modelled",
    }
    show_table([*head.items(), *rows.items()])


@spatial.command("map")
@_mapping_options
@path_option(
    "-o",
    "--out",
    metavar="NAME",
    required=False,
    help="Write NAME.json and NAME.svg. [default: placement-MAPPING]",
)
@click.option("--force", is_flag=True, help="Replace those files if they hold something else.")
def map_command(
    mapping: str, array: str, params: str, out: str | None, force: bool, as_json: bool
) -> None:
    """Partition, place and route key generation, and write the placement as JSON and SVG.

    \b
    Examples:
      winterleaf spatial map --mapping axios
      winterleaf spatial map --params XMSS-SHA2_20_256 --array my-array.toml -o mine
    """
    if out == "-":
        raise click.UsageError("The placement is two files, so it needs a name.")
    mapped = _map(mapping, params, array)
    paths = mapped.save(out or f"placement-{mapped.name}", replace=force, keep=array)
    placement, written = mapped.placement, list(map(str, paths))
    links, memory = placement.busiest_link, placement.fullest_memory
    rows = {
        "busiest link": f"{links} of {placement.array.link_streams} streams, modelled",
        "fullest memory": f"{memory:,} of {placement.array.memory_bytes:,} bytes, modelled",
        "wrote": " and ".join(written),
    }
    _show(mapped, {"link_streams": links, "memory_bytes": memory, "files": written}, rows, as_json)


@spatial.command()
@_mapping_options
@seed_option("0, 1, 2...")
@click.option("--each-tile", is_flag=True, help="List the use of every tile.")
def run(
    mapping: str, array: str, params: str, seed_file: str | None, each_tile: bool, as_json: bool
) -> None:
    """Simulate key generation on the array. The tiles really hash, so the root is the true one.

    \b
    Examples:
      winterleaf spatial run --mapping axios --each-tile
      winterleaf spatial run --params XMSS-SHAKE256_10_256 --seed-file seeds.bin --json
    """
    seeds = read_seeds(seed_file)
    mapped = _map(mapping, params, array)
    with progress_bar("Simulating") as progress:
        done = mapped.run(seeds, progress)
    fields = {
        "root": done.root.hex(),
        "cycles": done.cycles,
        "seconds": done.seconds,
        "joules": done.joules,
        "bottleneck": done.bottleneck,
        "use": {name: round(use, 4) for name, use in done.use.items()},
    }
    rows = {
        "root": done.root.hex(),
        "cycles": f"{done.cycles:,}, modelled",
        "time": f"{done.seconds * 1e3:,.2f} ms, modelled",
        "energy": f"{done.joules:,.3f} J, modelled",
        "mean use": f"{done.mean_use:.1%}, modelled",
        "bottleneck": f"{done.bottleneck}, busy {done.use[done.bottleneck]:.1%}, modelled",
    }
    _show(mapped, fields, rows, as_json)
    if each_tile and not as_json:
        say("")
        uses = [(name, f"{use:6.1%}") for name, use in done.use.items()]
        show_table([("tile", "use, modelled"), *uses])


COMMANDS = [spatial]
