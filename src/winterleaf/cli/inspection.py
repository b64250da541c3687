"""Commands that change no key."""

import re
from dataclasses import asdict
from itertools import chain
from typing import TYPE_CHECKING, Any

import click

from .. import files
from ..engines import Engine
from ..params import BENCHMARK_SET, Params
from . import options
from .options import json_option, params_option
from .output import progress_bar, say, show_fields, show_json, show_table, warn
from .signers import agent_from, agent_option

if TYPE_CHECKING:
    from ..keystore.log import LogEntry


@click.command()
@click.argument("file", required=False)
@agent_option
@params_option("The set of a raw XMSS^MT or SLH-DSA key or a signature, or all of HSS's levels.")
@click.option("--check", is_flag=True, help="Unlock and test a private key, and change nothing.")
@options.passphrase_option
@options.record_option
@json_option
def info(
    file: str | None,
    agent: str | None,
    params: str | None,
    check: bool,
    passphrase_file: str | None,
    record: str | None,
    as_json: bool,
) -> None:
    """Describe a key, a signature, an image, a certificate, or the key of an agent or a token.

    \b
    Examples:
      winterleaf info release.key
      winterleaf info backup.key --check
      winterleaf info signer.crt --json
      winterleaf info --agent unix:agent.sock
    """
    from ..description import describe, describe_agent, describe_token

    if file is None and agent_from(agent) and not (params or check or passphrase_file or record):
        return _show_description(describe_agent(agent_from(agent)), as_json)
    if file is None or agent:
        raise click.UsageError("Give FILE, or else --agent with no other option but --json.")
    if files.is_token_uri(file) and not check:
        return _show_description(describe_token(file, options.pin(passphrase_file)), as_json)
    checked = {}
    if check:
        with options.open_key(file, passphrase_file, record) as key:
            checked = {"check": "passed", "against_this_record": key.check().value}
    _show_description(describe(options.source(file), params) | checked, as_json)


def _show_description(fields: dict[str, Any], as_json: bool) -> None:
    """Several keys are shown one after another."""
    for position, each in enumerate([fields] if as_json else fields.get("keys", [fields])):
        if position:
            say("")
        show_fields(each, as_json)


@click.command()
@options.key_option
@options.record_option
@click.option("--check", is_flag=True, help="Check its hash chain, and show where each range went.")
@click.option("--head", metavar="HASH", help="The head from an earlier check, which it must have.")
@json_option
def log(key: str, record: str | None, check: bool, head: str | None, as_json: bool) -> None:
    """List what a key has signed against this record, with each message's SHA-256.

    \b
    Examples:
      winterleaf log --key release.key --json
      winterleaf log --key release.key --check
    """
    from ..keystore import audit, refusals
    from ..keystore.keyfile import KeyFile
    from ..keystore.record import Record

    options.check_no_token(key)
    check = check or head is not None
    if check:
        report = audit.check_log(key, record=record, head=head)
    else:
        report = audit.read_report(KeyFile.at(key), Record(record))
    entries = map(_entry_fields, report.entries)
    if as_json:
        spans, events = map(asdict, report.spans), iter(report.events)
        show_json({"entries": entries, "ranges": spans, "events": events, "head": report.head})
    elif check:
        rows = [
            (s.first, s.end - 1, s.fate + (f" to {s.to}" if s.to else "")) for s in report.spans
        ]
        if rows:
            show_table([("first", "last", "what became of them"), *rows])
        ending = f"Its head is {report.head}." if report.head else "It has no hash chain yet."
        say(f"The log is sound, and its signatures number {len(report.entries):,}. {ending}")
    else:
        last = max((span.end - 1 for span in report.spans if span.fate == "signed"), default=0)
        widths = {"index": max(5, len(str(last))), "time": 20, "digest": 64}
        if not report.spans:
            del widths["index"]
        if report.clients:
            widths["client"] = max(map(len, ["client", *report.clients]))
        widths["name"] = 0
        rows_of = ([entry.get(column, "-") for column in widths] for entry in entries)
        show_table(chain([[*widths]], rows_of), [*widths.values()] if report.entries else ())
        for span in report.spans:
            if span.fate == audit.MISSING:
                warn(f"the log lacks entries for {refusals.span(span.first, span.end)}.")


def _entry_fields(entry: "LogEntry") -> dict[str, Any]:
    fields = {name: value for name, value in vars(entry).items() if value is not None}
    return {"index": entry.index} | fields | {"time": f"{entry.time:%Y-%m-%dT%H:%M:%SZ}"}


@click.command("params")
@json_option
def list_params(as_json: bool) -> None:
    """List the standard parameter sets.

    Each further _H5_W8 adds a lower level to a set of LMS, up to 8. For research, any height and
    any power of two as w can be named in XMSS too. Such a set spells out its
    w, and its keys are marked non-standard. So are the mote's experimental sets,
    XMSS-KECCAK400_10_256 and XMSS-KECCAK400_16_256.

    \b
    Examples:
      winterleaf params
      winterleaf bench --params LMS_SHA256_M32_H10_W4_H5_W8
      winterleaf bench --params XMSS-SHA2_8_256_w4
    """
    columns = ("name", "oid", "hash", "n", "h", "d", "public_key_bytes", "signature_bytes")
    sets = [{name: getattr(each, name) for name in columns} for each in Params.all_standard()]
    if as_json:
        show_json({"params": sets})
    else:
        show_table([[c.replace("_", " ") for c in columns], *([*each.values()] for each in sets)])


@click.command()
@json_option
def engines(as_json: bool) -> None:
    """List the engines, and whether this CPU can run each, and which `auto` takes for each family.

    \b
    Example:
      winterleaf engines
    """
    sets = (p for p in Params.all_standard() if (p.h, p.w) == (10, 16) or p.name.endswith("s"))
    chosen = {re.sub("XMSS-|_10|_H10_W4|s$", "", each.name): Engine().chosen(each) for each in sets}
    if as_json:
        show_json({"engines": Engine.all(), "auto": chosen["SHA2_256"], "auto_by_family": chosen})
        return
    status = {}
    for name, runs in Engine.all().items():
        families = ", ".join(family for family, engine in chosen.items() if engine == name)
        taken = f", and `auto` takes it for {families}" * bool(families)
        status[name] = f"available{taken}" if runs else "not on this CPU"
    show_table([*status.items()])


@click.command()
@params_option("The parameter set.", BENCHMARK_SET)
@options.engine_options
@json_option
def bench(params: str, engine: str, threads: int | None, as_json: bool) -> None:
    """Measure keygen, sign and verify, with a throwaway key.

    These are wall-clock times in memory, without start-up, a passphrase or a write to disk.

    \b
    Examples:
      winterleaf bench
      winterleaf bench --params XMSS-SHAKE256_10_256 --engine portable --threads 1 --json
    """
    from ..timing import benchmark

    with progress_bar("Building a key") as progress:
        timings = benchmark(params, engine=options.engine_from(engine, threads), progress=progress)
    show_fields(asdict(timings), as_json)


COMMANDS = [info, log, list_params, engines, bench]
