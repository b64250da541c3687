"""Commands that change no key."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from .. import files
from ..engines import Engine
from ..params import Params
from . import options
from .options import json_option, params_option
from .output import progress_bar, show_fields, show_json, show_table, write_bytes


@click.command()
@click.argument("file")
@params_option("The parameter set of a raw XMSS^MT key, or of a signature.")
@json_option
def info(file: str, params: str | None, as_json: bool) -> None:
    """Describe a private key, a public key or a signature.

    \b
    Examples:
      winterleaf info release.key
      winterleaf info signer.crt --json
    """
    from ..description import describe

    show_fields(describe(options.source(file), params), as_json)


@click.command()
@options.key_option
@json_option
def log(key: str, as_json: bool) -> None:
    """List what a key file has signed, with each message's SHA-256.

    \b
    Example:
      winterleaf log --key release.key --json
    """
    from ..keystore.keyfile import read_log

    entries = [asdict(e) | {"time": f"{e.time:%Y-%m-%dT%H:%M:%SZ}"} for e in read_log(key)]
    if as_json:
        show_json({"entries": entries})
    else:
        columns = ("index", "time", "digest", "name")
        show_table([columns, *([entry[column] for column in columns] for entry in entries)])


@click.command()
@click.argument("file")
@click.option(
    "--format",
    "form",
    type=click.Choice(["pem", "der", "raw", "c"], case_sensitive=False),
    required=True,
    help="`raw` is what wolfBoot takes, and `c` is an array.",
)
@options.path_option("-o", "--output", metavar="OUT", help="Where to write it.")
@params_option("The parameter set of a raw XMSS^MT key.")
@click.option("--name", metavar="NAME", help="The C array's. [default: winterleaf_public_key]")
def export(file: str, form: Any, output: str, params: str | None, name: str | None) -> None:
    """Write the public key of FILE: a public key, a certificate or a private key.

    \b
    Examples:
      winterleaf export release.pub --format c -o release_key.h
      winterleaf export release.key --format pem -o -
    """
    from ..description import public_key_of

    key = public_key_of(options.source(file), params)
    if output == "-":
        write_bytes(key.export(form, name=name))
    else:
        files.check_outputs([Path(output)], [Path(file)])
        key.save(output, form, name=name)


@click.command("params")
@json_option
def list_params(as_json: bool) -> None:
    """List the standard parameter sets.

    For research, any height and any power of two as w can be named too. Such a set spells out its
    w, and its keys are marked non-standard. So are the mote's experimental sets,
    XMSS-KECCAK400_10_256 and XMSS-KECCAK400_16_256.

    \b
    Examples:
      winterleaf params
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
    """List the engines, and whether this CPU can run each.

    \b
    Example:
      winterleaf engines
    """
    auto = Engine().chosen(Params.named("XMSS-SHA2_10_256"))
    if as_json:
        show_json({"engines": Engine.all(), "auto": auto})
        return
    status = {
        name: "available" if runs else "not on this CPU" for name, runs in Engine.all().items()
    }
    status[auto] += ", and what `auto` picks for SHA-256"
    show_table([*status.items()])


@click.command()
@params_option("The parameter set.", "XMSS-SHA2_10_256")
@options.engine_options
@json_option
def bench(params: str, engine: str, threads: int | None, as_json: bool) -> None:
    """Measure keygen, sign and verify, with a throwaway key.

    \b
    Examples:
      winterleaf bench
      winterleaf bench --params XMSS-SHAKE256_10_256 --engine portable --threads 1 --json
    """
    from ..timing import benchmark

    with progress_bar("Building a key") as progress:
        timings = benchmark(params, engine=options.engine_from(engine, threads), progress=progress)
    show_fields(asdict(timings), as_json)


COMMANDS = [info, log, export, list_params, engines, bench]
