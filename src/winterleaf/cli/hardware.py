"""The commands under `winterleaf hw`."""

from dataclasses import asdict
from typing import Any

import click

from . import booting, exploring
from .options import json_option, params_option, path_option, words
from .output import activity, note, say, show_fields, show_json, show_table

_liberty_option = path_option(
    "--liberty",
    metavar="FILE",
    required=False,
    help="The standard cells. [default: WINTERLEAF_LIBERTY, or the open 180 nm library]",
)
_goal_option = click.option(
    "--goal",
    type=click.Choice(["area", "speed"], case_sensitive=False),
    help="What the mapping to standard cells puts first. [default: area]",
)


def _given(**options: object) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


@click.group(commands=[*booting.COMMANDS, *exploring.COMMANDS])
def hw() -> None:
    """Simulate, synthesise and export the accelerators, and boot a RISC-V system that has one.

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
@params_option("The parameter set. [default: XMSS-SHA2_10_256, or the nearest that it has]")
@click.option(
    "--trace",
    metavar="[FILE]",
    is_flag=False,
    flag_value="",
    help="Write a VCD waveform, by default DESIGN.vcd. Without --ops it holds one chain.",
)
@click.option(
    "--soc",
    is_flag=True,
    help="Run on the RISC-V system, software included. DESIGN may then be `none`.",
)
@click.option("--interrupt", is_flag=True, help="With --soc: wait by interrupt, not by polling.")
@click.option("--isochronous", is_flag=True, help="Sign in the same time, whatever the message.")
@click.option(
    "--netlist",
    is_flag=True,
    help="Simulate the standard cells of `synth --target asic`, and give their energy too. "
    "Without --ops it makes one leaf.",
)
@click.option("--mhz", type=float, help="With --netlist: the clock, for power. [default: 100]")
@_liberty_option
@_goal_option
@json_option
def run(
    design: str,
    ops: tuple[str, ...],
    params: str | None,
    trace: str | None,
    soc: bool,
    interrupt: bool,
    isochronous: bool,
    netlist: bool,
    mhz: float | None,
    liberty: str | None,
    goal: str | None,
    as_json: bool,
) -> None:
    """Simulate DESIGN, check its results against the software, and count its cycles.

    \b
    Examples:
      winterleaf hw run leaf
      winterleaf hw run chain --ops chain --trace chain.vcd
      winterleaf hw run none --soc --ops verify
      winterleaf hw run mote --netlist --mhz 50
    """
    from .. import hw

    default = None if trace is None else ["chain"]
    names = words(ops) or default
    if soc and (trace is not None or isochronous):
        raise click.UsageError("--trace and --isochronous are for a design alone, without --soc.")
    if not soc and (interrupt or design.lower() == "none"):
        raise click.UsageError(f"{'--interrupt' if interrupt else 'The design none'} needs --soc.")
    if netlist and (soc or trace is not None or isochronous):
        raise click.UsageError("--soc, --trace and --isochronous are for RTL, without --netlist.")
    if (cells := _given(liberty=liberty, goal=goal, mhz=mhz)) and not netlist:
        raise click.UsageError(f"--{next(iter(cells))} needs --netlist.")
    fields: dict[str, Any]
    if netlist:
        fields = hw.measure_energy(design, names, params, activity=activity, **cells)
    elif soc:
        from ..hw.soc import operations

        fields = asdict(
            operations.run(design, names, params, interrupt=interrupt, activity=activity)
        )
    else:
        waveform = None if trace is None else trace or f"{hw.Design.named(design).name}.vcd"
        fields = {
            "cycles": hw.run(
                design, names, params, waveform=waveform, isochronous=isochronous, activity=activity
            )
        }

    if (
        params is None
        and design.lower() != "none"
        and "xmss" not in hw.Design.named(design).schemes
    ):
        note(f"The parameter set is {hw.operations.default_set(hw.Design.named(design))}.")
    if as_json:
        show_json({"design": design.lower(), "kind": "simulated"} | fields)
        return
    rows = [(name, f"{count:14,} cycles, simulated") for name, count in fields["cycles"].items()]
    if slowest := fields.get("slowest_sign"):
        rows.append(("slowest sign", f"{slowest:14,} cycles, simulated"))
        rows.append(("unchecked sign", f"{fields['unchecked_sign']:14,} cycles, simulated"))
        rows.append(("traversal", f"{fields['state_bytes']:14,} bytes of state"))
    show_table(rows)
    if netlist:
        _show_energy(fields["energy"], fields["mhz"])


def _show_energy(operations: dict[str, dict[str, Any]], mhz: float) -> None:
    from ..hw.cells.energy import PARTS

    names = {"power_mw": f"mW at {mhz:g} MHz", "energy_uj": "uJ"}
    names |= {part: f"  in {name}" for part, name in PARTS.items()}
    rows = [
        (name, *(f"{figures[field]:10,.3f}" for figures in operations.values()))
        for field, name in names.items()
    ]
    say("")
    show_table([("simulated", *(f"{operation:>10}" for operation in operations)), *rows])


@hw.command()
@click.argument("design")
@click.option(
    "--target",
    type=click.Choice(["xc7", "ecp5", "asic"], case_sensitive=False),
    default="xc7",
    show_default=True,
    help="xc7 gives the area. ecp5 also places and routes, for Fmax, which takes minutes. "
    "asic gives area by module, Fmax and power, in standard cells.",
)
@click.option("--soc", is_flag=True, help="The whole RISC-V system. DESIGN may then be `none`.")
@_liberty_option
@_goal_option
@path_option(
    "-o",
    "--out",
    metavar="FOLDER",
    required=False,
    help="A new folder for asic's netlist and reports.",
)
@json_option
def synth(design: str, target: str, soc: bool, as_json: bool, **options: str | None) -> None:
    """Synthesise DESIGN with its APB adapter.

    \b
    Examples:
      winterleaf hw synth leaf
      winterleaf hw synth leaf-pipelined --target ecp5 --json
      winterleaf hw synth leaf --target asic --goal speed --liberty cells.lib
    """
    from ..hw import synthesise

    fields = synthesise(design, target, soc=soc, activity=activity, **_given(**options))
    modules = None if as_json else fields.pop("modules", None)
    show_fields(fields, as_json)
    if modules:
        say("")
        rows = [(name, *(f"{um2:10,}" for um2 in area.values())) for name, area in modules.items()]
        show_table([("um2 in", *(f"{h:>10}" for h in ("logic", "flip-flops", "memory"))), *rows])


@hw.command("export")
@click.argument("design")
@click.option(
    "--bus",
    type=click.Choice(["apb", "axi4-lite", "ahb-lite", "wishbone"], case_sensitive=False),
    default="apb",
    show_default=True,
    help="The bus of its registers.",
)
@click.option(
    "--format",
    type=click.Choice(["systemverilog", "verilog"], case_sensitive=False),
    default="systemverilog",
    show_default=True,
    help="verilog is one Verilog-2005 file, which Icarus and older tools read too.",
)
@click.option(
    "--options",
    metavar="LIST",
    multiple=True,
    help="What to add to the design: privileged, secure, dma, digest, sram-stack, parity, "
    "clock-gate or test-mode.",
)
@path_option(
    "-o", "--out", metavar="FOLDER", required=False, help="A new folder. [winterleaf-DESIGN]"
)
def export_design(
    design: str, bus: str, format: str, options: tuple[str, ...], out: str | None
) -> None:
    """Write DESIGN's RTL, with a self-checking bench, its packaging, C driver and manual.

    \b
    Examples:
      winterleaf hw export leaf -o ip/winterleaf
      winterleaf hw export core-verify --bus ahb-lite --format verilog --options dma,parity
    """
    from ..hw import Design, export

    chosen = Design.named(design).with_options(words(options))
    folder = out or f"winterleaf-{chosen.name}"
    export(chosen, folder, bus=bus, format=format, activity=activity)
    say(f"{folder} holds {chosen.name}. Start with its README.md.")


COMMANDS = [hw]
