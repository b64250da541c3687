"""Options that several commands share, and what they turn into."""

import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from dataclasses import fields
from functools import cache, partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .. import files, process
from ..engines import Engine
from ..errors import PassphraseError
from ..formats.text import decode
from ..mode import PREHASHES
from .output import activity, note, printable

if TYPE_CHECKING:
    from ..public_key import PublicKey
    from ..signing_key import SigningKey

Command = Callable[..., None]
Option = Callable[[Command], Command]

COMPLETE_VARIABLE = "_WINTERLEAF_COMPLETE"
OWN_FILE = "The private key needs a file of its own."


def together(*options: Option) -> Option:
    def decorate(command: Command) -> Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def gathered(name: str, kind: Any, options: Option) -> Option:
    """Adds options, and gives them to the command as one argument: a dataclass of that `kind`."""

    def decorate(command: Command) -> Command:
        @wraps(command)
        def gathering(**arguments: Any) -> None:
            chosen = {each.name: arguments.pop(each.name) for each in fields(kind)}
            command(**{name: kind(**chosen)}, **arguments)

        return options(gathering)

    return decorate


def path_option(*names: str, metavar: str, help: str, required: bool = True) -> Option:
    return click.option(
        *names, type=click.Path(readable=False), metavar=metavar, help=help, required=required
    )


def paths_option(*names: str, metavar: str, help: str, required: bool = False) -> Option:
    """Like `path_option`, but it may be repeated."""
    path = click.Path(readable=False)
    return click.option(
        *names, type=path, metavar=metavar, help=help, multiple=True, required=required
    )


def size(text: str) -> int:
    found = re.fullmatch(r"(?:0x([0-9a-f]{1,16})|([0-9]{1,20}) ?(?:([km])i?)?b?)", text.lower())
    if not found:
        raise ValueError(f"{text[:40]!r} is not a size such as 122880, 0x1e000, 120k or 2M")
    if found[1]:
        return int(found[1], 16)
    return int(found[2]) << {None: 0, "k": 10, "m": 20}[found[3]]


def params_option(help: str, default: str | None = None) -> Option:
    return click.option("--params", metavar="NAME", default=default, show_default=True, help=help)


def seed_option(default: str) -> Option:
    return path_option(
        "--seed-file",
        metavar="FILE",
        required=False,
        help="Take the seeds from FILE, as raw bytes: the two secret seeds and the public one, "
        f"or LMS's I and SEED. [default: {default}]",
    )


def new_passphrase_option(help: str) -> Option:
    return path_option("--new-passphrase-file", metavar="FILE", required=False, help=help)


key_option = path_option("--key", metavar="KEY", help="The private key file.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
no_passphrase_option = click.option(
    "--no-passphrase", is_flag=True, help="Leave the private key unencrypted."
)
force_option = click.option(
    "--force",
    is_flag=True,
    help="Replace a file that is not this key's earlier output. Keys and inputs are kept even so.",
)
passphrase_option = path_option(
    "--passphrase-file",
    metavar="FILE",
    required=False,
    help="Take the passphrase from FILE's first line, not WINTERLEAF_PASSPHRASE or a prompt.",
)
record_option = path_option(
    "--record",
    metavar="FOLDER",
    required=False,
    help="Use the record here, not the one in WINTERLEAF_RECORD or the user's state directory.",
)
key_options = together(key_option, passphrase_option, record_option)
mode_options = together(
    click.option(
        "--context", metavar="TEXT", default="", help="SLH-DSA's context: up to 255 bytes."
    ),
    click.option(
        "--prehash",
        type=click.Choice([*PREHASHES], case_sensitive=False),
        help="With SLH-DSA, the signature is of this hash of the file.",
    ),
)
engine_options = together(
    click.option(
        "--engine",
        metavar="NAME",
        default="auto",
        help="What hashes: one of `winterleaf engines`, or hw:DESIGN for simulated hardware.",
        show_default=True,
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


def words(lists: tuple[str, ...]) -> list[str]:
    """The items of a repeated option whose values are lists, with commas or spaces."""
    return " ".join(lists).lower().replace(",", " ").split()


def read_seeds(file: str | None) -> bytes | None:
    return None if file is None else files.read_small(source(file), "seeds")


def sources(*names: str | None) -> list[files.Source]:
    return [source(name) for name in names if name is not None]


def check_apart(*names: str | None) -> None:
    files.check_apart(sources(*names))


def output(name: str) -> Path:
    """`-` is standard output."""
    return Path("/dev/stdout" if name == "-" else name)


def check_new_key(name: str) -> None:
    """Fails before a passphrase is asked for."""
    from ..drafts import check_new

    check_no_token(name)
    if name == "-":
        raise click.UsageError(OWN_FILE)
    check_new(Path(name))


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


@cache
def passphrase_variables() -> dict[str, str]:
    """Takes them out of the environment, so that no child process has them."""
    taken = {name: os.environ.pop(name, "") for name in process.PASSPHRASE_VARIABLES}
    if any(taken.values()):
        process.forbid_core_dumps()
    return taken


def has_new_variable() -> bool:
    return bool(passphrase_variables()["WINTERLEAF_NEW_PASSPHRASE"])


def _given_passphrase(file: str | None, variable: str) -> str | None:
    process.forbid_core_dumps()
    if file is None:
        return passphrase_variables()[variable] or None
    data = files.read_small(source(file), "a passphrase")
    with files.reading(source(file), "a passphrase"):
        text = decode(data)
    return text.replace("\r", "\n").partition("\n")[0]


def _prompt(text: str, *, confirm: bool) -> str | None:
    if not sys.stdin.isatty():
        return None
    text = printable(text)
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


def source_passphrase(name: str, file: str | None, otherwise: str | None) -> str | None:
    """That of another tool's key: from its own file, or a terminal, or else the new key's."""
    if file is not None:
        return _given_passphrase(file, "")
    given = passphrase_variables()["WINTERLEAF_PASSPHRASE"]
    return _prompt(f"Passphrase for {name}", confirm=False) or otherwise or given or None


def pin(passphrase_file: str | None) -> Callable[[], str | None]:
    """A token's PIN comes the way that a key file's passphrase does."""

    def ask() -> str | None:
        given = _given_passphrase(passphrase_file, "WINTERLEAF_PASSPHRASE")
        return _prompt("PIN for the token", confirm=False) if given is None else given

    return ask


def check_no_token(name: str) -> None:
    if files.is_token_uri(name):
        raise click.UsageError(
            "This command needs a key file. A token keeps its own keys, indices and log."
        )


def open_key(
    key: str,
    passphrase_file: str | None,
    record: str | None,
    engine: Engine | str = "auto",
    public_key: "list[PublicKey] | None" = None,
) -> "SigningKey":
    return next(open_keys([key], passphrase_file, record, engine, public_key))


def open_keys(
    keys: Iterable[str],
    passphrase_file: str | None,
    record: str | None,
    engine: Engine | str = "auto",
    public_key: "list[PublicKey] | None" = None,
) -> Iterator["SigningKey"]:
    """A passphrase that is given serves for all of them. A terminal is asked for each one's."""
    from ..signing_key import SigningKey

    given = cache(partial(_given_passphrase, passphrase_file, "WINTERLEAF_PASSPHRASE"))

    def passphrase(key: str) -> str | None:
        return _prompt(f"Passphrase for {key}", confirm=False) if given() is None else given()

    for key in keys:
        check_no_token(key)
        if key == "-":
            raise click.UsageError(
                "A private key cannot come through a pipe, since signing may store its next "
                "index in its file."
            )
        yield SigningKey.open(
            key,
            passphrase=partial(passphrase, key),
            public_key=public_key,
            record=record,
            engine=engine,
        )
