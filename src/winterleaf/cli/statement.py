"""Asking the person at a terminal for the past of a key file."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ..errors import FormatError, UnknownPast
from .output import note

if TYPE_CHECKING:
    from ..signing_key import SigningKey


def _parse(text: str) -> range:
    from ..keystore.statement import parse_unused

    return parse_unused(text)


unused_option = click.option(
    "--unused",
    type=_parse,
    metavar="NEXT:END",
    help="State that the indices from NEXT up to but not including END were never used or split "
    "off, and that no other record can still sign with them.",
)


def settle(key: "SigningKey", command: Callable[[range | None], int], unused: range | None) -> int:
    """Runs `adopt` or `recover`. Where that needs a statement, a terminal is asked for one."""
    try:
        return command(unused)
    except UnknownPast as refusal:
        if not sys.stdin.isatty():
            raise
        note(str(refusal))
        if (stated := _ask(key)) is None:
            raise UnknownPast("nothing was stated, so the key does not sign here yet.") from None
    return command(stated)


def _ask(key: "SigningKey") -> range | None:
    """No answer is offered as a default, since the file's own numbers may be stale."""
    from ..keystore.refusals import STATEMENT

    while answer := _prompt("NEXT:END, or a folder of all released signatures, or nothing to stop"):
        folder = Path(answer).expanduser()
        try:
            unused = _after(folder, key) if folder.is_dir() else _parse(answer)
        except (FormatError, OSError) as error:
            note(str(error))
            continue
        question = f"Are you sure that indices {unused.start} to {unused.stop - 1} {STATEMENT}?"
        return unused if click.confirm(question, err=True) else None
    return None


def _after(folder: Path, key: "SigningKey") -> range:
    from ..keystore.statement import next_index_after

    end = _parse("0:" + _prompt("END, the index after the last that was never split off")).stop
    next_index = next_index_after(folder, key.public_key, end)
    if next_index is None:
        raise FormatError(f"{folder} holds no signature of {key.params} below index {end}.")
    note(f"The highest index there is {next_index - 1}. Count any signature that is not there too.")
    return range(max(next_index, key.info().next_index), end)


def _prompt(text: str) -> str:
    return str(click.prompt(text, default="", show_default=False, err=True)).strip()
