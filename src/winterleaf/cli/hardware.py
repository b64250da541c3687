"""The commands under `winterleaf hw`."""

from dataclasses import asdict

import click

from .options import json_option, params_option, path_option
from .output import activity, say, show_fields, show_json, show_table


@click.group()
def hw() -> None:
    """Simulate, synthesise and export the accelerators.

    Verilator and Yosys install themselves on first use, into WINTERLEAF_CACHE or the user's cache.
    To use your own, name them in WINTERLEAF_VERILATOR, WINTERLEAF_YOSYS and WINTERLEAF_NEXTPNR.

    \b
    Examples:
      winterleaf hw list
      winterleaf hw run leaf
      winterleaf verify --engine hw:chain --pub release.pub firmware.bin
    """


@hw.command("list")
@json_option
def list_designs(as_json: bool) -> None:
    """List the designs, with your own from the file that WINTERLEAF_DESIGNS names.

    \b
    Example:
      winterleaf hw list
    """
    from ..hw import Design

    designs = Design.all().values()
    if as_json:
        show_json({"designs": [asdict(design) for design in designs]})
    else:
        show_table([(design.name, design.summary) for design in designs])


@hw.command()
@click.argument("design")
@click.option(
    "--ops",
    metavar="LIST",
    multiple=True,
    help="Some of chain, leaf, keygen, sign and verify. [default: all but keygen]",
)
@params_option("The parameter set.", "XMSS-SHA2_10_256")
@click.option(
    "--trace",
    metavar="[FILE]",
    is_flag=False,
    flag_value="",
    help="Write a VCD waveform, by default DESIGN.vcd. Without --ops it holds one chain.",
)
@json_option
def run(design: str, ops: tuple[str, ...], params: str, trace: str | None, as_json: bool) -> None:
    """Simulate DESIGN, check its results against the software, and count its cycles.

    \b
    Examples:
      winterleaf hw run leaf
      winterleaf hw run chain --ops chain --trace chain.vcd
    """
    from ..hw import Design, operations

    chosen = Design.named(design)
    waveform = None if trace is None else trace or f"{chosen.name}.vcd"
    default = ["chain"] if waveform else operations.DEFAULT_OPERATIONS
    names = " ".join(ops).lower().replace(",", " ").split() or default
    cycles = operations.run(chosen, names, params, waveform=waveform, activity=activity)
    if as_json:
        show_json({"design": chosen.name, "kind": "simulated", "cycles": cycles})
    else:
        show_table([(name, f"{count:11,} cycles, simulated") for name, count in cycles.items()])


@hw.command()
@click.argument("design")
@click.option(
    "--target",
    type=click.Choice(["xc7", "ecp5"], case_sensitive=False),
    default="xc7",
    show_default=True,
    help="xc7 gives the area. ecp5 also places and routes, for Fmax, which takes minutes.",
)
@json_option
def synth(design: str, target: str, as_json: bool) -> None:
    """Synthesise DESIGN with its APB adapter.

    \b
    Examples:
      winterleaf hw synth leaf
      winterleaf hw synth leaf-pipelined --target ecp5 --json
    """
    from ..hw import synthesise

    show_fields(synthesise(design, target, activity=activity), as_json)


@hw.command("export")
@click.argument("design")
@path_option(
    "-o", "--out", metavar="FOLDER", required=False, help="A new folder. [winterleaf-DESIGN]"
)
def export_design(design: str, out: str | None) -> None:
    """Write DESIGN's RTL, file list, constraints, FuseSoC core, C driver and manuals.

    \b
    Example:
      winterleaf hw export leaf -o ip/winterleaf
    """
    from ..hw import Design, export

    chosen = Design.named(design)
    folder = out or f"winterleaf-{chosen.name}"
    export(chosen, folder)
    say(f"{folder} holds {chosen.name}. Start with its docs/hardware.md.")


COMMANDS = [hw]
