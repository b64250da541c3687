"""Options that several commands share, and what they turn into."""

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import click

from .. import files
from ..engines import Engine
from ..errors import PassphraseError
from ..formats.text import decode
from .output import activity, note

if TYPE_CHECKING:
    from ..signing_key import SigningKey

Command = Callable[..., None]
Option = Callable[[Command], Command]


def together(*options: Option) -> Option:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def path_option(*names: str, metavar: str, help: str, required: bool = True) -> Option:
    return click.option(
        *names, type=click.Path(readable=False), metavar=metavar, help=help, required=required
    )


def params_option(help: str, default: str | None = None) -> Option:
    return click.option("--params", metavar="NAME", default=default, show_default=True, help=help)


def seed_option(default: str) -> Option:
    return path_option(
        "--seed-file",
        metavar="FILE",
        required=False,
        help=f"Take SK_SEED, SK_PRF and PUB_SEED from FILE, as 3n raw bytes. [default: {default}]",
    )


key_option = path_option("--key", metavar="KEY", help="The private key file.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
no_passphrase_option = click.option(
    "--no-passphrase", is_flag=True, help="Leave the private key unencrypted."
)
key_options = together(
    key_option,
    path_option(
        "--passphrase-file",
        metavar="FILE",
        required=False,
        help="Take the passphrase from FILE's first line, not WINTERLEAF_PASSPHRASE or a prompt.",
    ),
    path_option(
        "--record",
        metavar="FOLDER",
        required=False,
        help="Keep the record of used indices here, not in WINTERLEAF_RECORD or the user's state "
        "directory.",
    ),
)
engine_options = together(
    click.option(
        "--engine",
        metavar="NAME",
        default="auto",
        help="What hashes: one of `winterleaf engines`, or hw:DESIGN for simulated hardware.",
    ),
    click.option(
        "--threads",
        type=int,
        metavar="N",
        help="For trees and for many files. [default: one for each core]",
    ),
)


def source(name: str) -> files.Source:
    """`-` is standard input."""
    return sys.stdin.buffer if name == "-" else name


def read_seeds(file: str | None) -> bytes | None:
    return None if file is None else files.read_small(source(file), "seeds")


def check_one_stdin(*names: str | None) -> None:
    if names.count("-") > 1:
        raise click.UsageError("Only one input can be standard input.")


def engine_from(name: str, threads: int | None) -> Engine:
    """Simulated hardware reports its cycles when the command ends."""
    if not name.lower().startswith("hw:"):
        return Engine(name, threads)
    from ..hw import HardwareEngine

    engine = HardwareEngine(name[3:], activity=activity)

    @click.get_current_context().call_on_close
    def report() -> None:
        if engine.commands:
            note(f"{engine.name}: {engine.cycles:,} cycles, simulated")
        engine.close()

    return engine


def _given_passphrase(file: str | None, variable: str) -> str | None:
    if file is None:
        return os.environ.get(variable) or None
    data = files.read_small(source(file), "a passphrase")
    with files.reading(source(file), "a passphrase"):
        text = decode(data)
    return text.replace("\r", "\n").partition("\n")[0]


def _prompt(text: str, *, confirm: bool) -> str | None:
    if not sys.stdin.isatty():
        return None
    return str(click.prompt(text, hide_input=True, confirmation_prompt=confirm, err=True))


def new_passphrase(file: str | None, unencrypted: bool, prefix: str = "") -> str | None:
    """`prefix` is "new-" where the plain flag and variable hold the old passphrase."""
    flag = f"--{prefix}passphrase-file"
    variable = f"WINTERLEAF_{prefix.upper().replace('-', '_')}PASSPHRASE"
    if unencrypted and file:
        raise click.UsageError(f"Give --no-passphrase or {flag}, not both.")
    if unencrypted:
        return None
    passphrase = _given_passphrase(file, variable)
    if passphrase is None and (passphrase := _prompt("New passphrase", confirm=True)) is None:
        raise PassphraseError(
            f"the key needs a passphrase, and there is no terminal to ask at. "
            f"Give {flag}, {variable} or --no-passphrase."
        )
    return passphrase


def open_key(
    key: str, passphrase_file: str | None, record: str | None, engine: Engine | str = "auto"
) -> "SigningKey":
    from ..signing_key import SigningKey

    def passphrase() -> str | None:
        given = _given_passphrase(passphrase_file, "WINTERLEAF_PASSPHRASE")
        return _prompt(f"Passphrase for {key}", confirm=False) if given is None else given

    return SigningKey.open(key, passphrase=passphrase, record=record, engine=engine)
