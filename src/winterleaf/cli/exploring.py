"""`winterleaf hw explore`."""

import re
import sys
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ..errors import ToolError
from ..outputs import Kind, Outputs, starting_with
from .options import Option, json_option, output, path_option, size, words
from .output import activity, note, say, show_json, show_table

if TYPE_CHECKING:
    from ..hw.explore import Choice, Limits, Point, Sweep

_GAIN = 0.02  # the overview lists a design only if it is this much faster than all smaller ones
_TITLE = b"<title>Winterleaf: choosing a design</title>"
_LIMITS = "luts", "gates", "keygen", "sign", "verify", "clock"
_JOB = "image_size", "transfer_cycles", "worst_case"
_NOTHING_FITS = 1  # the exit status
_AXES = "cores", "chains", "hashes", "ws", "operations"


def _words(_: click.Context, __: click.Parameter, lists: tuple[str, ...]) -> list[str]:
    if lists and not words(lists):
        raise click.BadParameter("the list is empty.")
    return list(dict.fromkeys(words(lists)))


def _numbers(context: click.Context, option: click.Parameter, lists: tuple[str, ...]) -> list[int]:
    numbers: set[int] = set()
    for word in _words(context, option, lists):
        match = re.fullmatch(r"(\d{1,3})(?:(?:-|\.\.)(\d{1,3}))?", word)
        span = range(int(match[1]), int(match[2] or match[1]) + 1) if match else range(0)
        if not span:
            raise click.BadParameter(f"{word[:40]!r} is not a small number, or a range like 1-6.")
        numbers.update(span)
    return sorted(numbers)


def _axis(*names: str, parse: Any, help: str) -> Option:
    return click.option(*names, metavar="LIST", multiple=True, callback=parse, help=help)


def _show_choice(choice: "Choice") -> None:
    """Prints it as TOML, so that the whole output is a designs file."""
    design = choice.point.design
    say(f"# {choice.verdict}")
    say("#")
    show_table([("#", *row) for row in choice.figures()])
    say("#")
    for text in choice.notes:
        say(f"# {text}")
    command = f"winterleaf hw export {design.name}"
    if choice.point.named:
        say(f"# It is a named design. Export it: {command}")
    else:
        say("# Save this as designs.toml, and export it:")
        say(f"#   WINTERLEAF_DESIGNS=designs.toml {command}")
    click.echo(f"\n{choice.entry}", nl=False)


def _show_points(points: "list[Point]", only_fronts: bool) -> None:
    from ..hw.designs import OPERATIONS
    from ..hw.explore import pareto_front

    if only_fronts:
        best = {p.design for name in OPERATIONS for p in pareto_front(points, name, _GAIN)}
        points = [point for point in points if point.design in best]
        say(f"The Pareto fronts of keygen, sign and verify, in steps of more than {_GAIN:.0%}.")
    show_table([("design", "LUTs", *OPERATIONS), *(point.cells(OPERATIONS) for point in points)])
    say("Cycles are simulated or modelled (†), and LUTs synthesised for xc7 or interpolated (~).")
    if any(point.stale for point in points):
        say("‡ may be stale: some of that design's sources have changed since it was measured.")
    say("To choose one, give a latency, as in --verify 1ms.")


def _show(points: "list[Point]", limits: "Limits", choice: "Choice | None", swept: bool) -> None:
    from ..hw.explore import Workload
    from ..hw.explore.choice import fits

    if choice and limits.cycles:
        _show_choice(choice)
        return
    fitting = [point for point in points if fits(point, limits)]
    if limits.workload != Workload():
        fitting = [point.under(limits.workload) for point in fitting]
    _show_points(fitting, only_fronts=not swept)


def _report(found: "Sweep", limits: "Limits", choice: "Choice | None") -> dict[str, Any]:
    """What --json prints. A design that misses the limits is never the `choice`."""
    fields: dict[str, Any] = {"assumed_mhz": limits.mhz, **asdict(limits.workload)}
    fields |= {"limits": {"luts": limits.luts, "gates": limits.gates} | limits.cycles}
    fields |= {"choice": choice.fields() if choice and choice.meets else None}
    if choice and not choice.meets:
        fields |= {"error": "nothing_fits", "message": choice.verdict, "nearest": choice.fields()}
    rows = [point.fields(limits.workload) for point in found.points]
    return fields | {"points": rows, "failures": found.failures}


def _gather(
    axes: dict[str, Any], limits: "Limits", schemes: list[str], measure: bool, **how: Any
) -> "tuple[Sweep, bool]":
    """The points, and whether they are those of a sweep. --hash and --ops alone narrow the shipped
    ones, if that leaves any."""
    from ..hw.explore import Sweep, grid, serving, shipped, sweep

    designs = grid(**axes)
    if lacking := [name for name in limits.cycles if not designs[0].does(name)]:
        raise click.UsageError(f"--{lacking[0]} limits an operation that --ops leaves out.")
    known = [] if measure else serving(shipped(), schemes or ["xmss"])
    narrowed = [
        point
        for point in known
        if point.design.hash in axes.get("hashes", [point.design.hash])
        if "operations" not in axes or point.design.operations == designs[0].operations
    ]
    if narrowed and axes.keys() <= {"hashes", "operations"} and not how["synthesise_all"]:
        return Sweep(narrowed, {}), False
    if schemes not in ([], ["xmss"]):
        raise click.UsageError(
            "With a scheme other than xmss it chooses among the named designs, which only "
            "--hash (sha256 or shake) and --ops (verify on sha256, or keygen,sign,verify) can "
            "narrow. To measure one of your own, use `hw run` and `hw synth`."
        )
    return sweep(designs, known, report=note, activity=activity, **how), True


def _outputs(csv: str | None, html: str | None) -> dict[str, Outputs]:
    kinds = {
        "csv": (csv, starting_with("an earlier table of designs", b"design,")),
        "html": (html, Kind("an earlier page of designs", lambda head: _TITLE in head)),
    }
    if csv and html and Path(csv).resolve() == Path(html).resolve():
        raise click.UsageError("--csv and --html name one file.")
    return {form: Outputs([output(name)], kind) for form, (name, kind) in kinds.items() if name}


def _write(points: "list[Point]", limits: "Limits", checked: dict[str, Outputs]) -> None:
    from ..hw.explore import as_csv, as_html

    if "html" in checked:
        with activity("Drawing the page"):
            page = as_html(points, limits)
        checked["html"].write([page.encode()])
    if "csv" in checked:
        checked["csv"].write([as_csv(points, limits.workload).encode()])


@click.command()
@click.option("--luts", metavar="N", help="The most LUTs, on xc7.")
@click.option("--gates", metavar="N", help="The most gate equivalents, without the SRAMs.")
@click.option("--verify", metavar="LATENCY", help="The longest verify: 1ms, 500us, or cycles: 80k.")
@click.option("--sign", metavar="LATENCY", help="The longest sign.")
@click.option("--keygen", metavar="LATENCY", help="The longest keygen, for h = 10.")
@click.option(
    "--image-size",
    type=size,
    metavar="SIZE",
    help="What is signed or verified: 256k. [default: 32]",
)
@click.option(
    "--transfer-cycles", type=int, metavar="N", help="Your system's cycles a word. [default: 2]"
)
@click.option("--worst-case", is_flag=True, help="Limit the slowest signature, not the mean.")
@click.option("--clock", metavar="MHZ", help="[default: the design's routed clock, or else 100]")
@_axis("--scheme", "schemes", parse=_words, help="Some of xmss, lms and slh-dsa. [default: xmss]")
@_axis("--cores", parse=_numbers, help="Hash cores, from 1 to 32. [default: 1-6]")
@_axis("--chains", parse=_numbers, help="Chains in flight, from 1 to 15. [default: 1-6]")
@_axis("--hash", "hashes", parse=_words, help="[default: sha256,shake]")
@_axis("--w", "ws", parse=_numbers, help="Powers of two from 4 to 256. [default: 16]")
@_axis("--ops", "operations", parse=_words, help="What a core does. [default: keygen,sign,verify]")
@click.option("--measure", is_flag=True, help="Run the tools even where results are shipped.")
@click.option("--synthesise-all", is_flag=True, help="Interpolate no area. Each takes minutes.")
@click.option("-j", "--jobs", type=click.IntRange(1, 256), metavar="N", help="[default: all cores]")
@path_option("--csv", metavar="FILE", required=False, help="Write every design's figures.")
@path_option("--html", metavar="FILE", required=False, help="Write a page of charts.")
@json_option
def explore(csv: str | None, html: str | None, as_json: bool, **options: Any) -> None:
    """Name the smallest design within limits on area and latency.

    If none is, it says what comes nearest, and exits with 1.

    Results ship for the named designs, and for 1 to 6 hash cores and chains on both hashes. Any
    other design that you ask for is simulated and synthesised, which you can stop and resume.

    \b
    Examples:
      winterleaf hw explore --verify 5ms --image-size 256k --luts 10000
      winterleaf hw explore --sign 300us --clock 150 --hash sha256 > designs.toml
      winterleaf hw explore --scheme lms,slh-dsa --verify 2ms
      winterleaf hw explore --html designs.html --csv designs.csv
      winterleaf hw explore --cores 2,4 --chains 3 --hash sha256 --w 4,16
    """
    from ..hw.explore import Limits, choose
    from ..hw.explore.page import check_plotting

    given = {name: options.pop(name) for name in (*_LIMITS, *_JOB)}
    limits = Limits(**{name: value for name, value in given.items() if value is not None})
    axes = {name: values for name in _AXES if (values := options.pop(name))}
    if [csv, html].count("-") + as_json > 1:
        raise click.UsageError("Only one output can be standard output.")
    checked = _outputs(csv, html)
    if html:
        check_plotting()

    found, swept = _gather(axes, limits, **options)
    choice = choose(found.points, limits) if found.points and limits else None
    missed = choice if choice and not choice.meets else None
    if points := found.points:
        _write(points, limits, checked)
        if as_json:
            show_json(_report(found, limits, choice))
        elif "-" not in (csv, html) and not missed:
            _show(points, limits, choice, swept)
    if found.failures:
        (step, cause), *others = found.failures.items()
        more = f" {len(others)} more failed too." if others else ""
        raise ToolError(f"in the {step}, {cause.rstrip('.')}.{more} Run it again to retry.")
    if missed:
        note(" ".join(["error:", missed.verdict, *missed.compromises]))
        sys.exit(_NOTHING_FITS)


COMMANDS = [explore]
