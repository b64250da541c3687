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
        note(f"The file ends before index {key.info().end_index}, unless more was split off since.")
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
        if (lost := (key.remaining or 0) - (unused.stop - unused.start)) > 0:
            note(f"This file will give up its other {lost:,} indices for good.")
        question = f"Are you sure that indices {unused.start} to {unused.stop - 1} {STATEMENT}?"
        return unused if click.confirm(question, err=True) else None
    return None


def _after(folder: Path, key: "SigningKey") -> range:
    text = "END, the index after the last that was never split off"
    end: int = click.prompt(text, type=click.IntRange(min=1), err=True)
    indices = [index for index in key.indices_in(folder) if index < end]
    if not indices:
        raise FormatError(f"{folder} holds no signature of this key below index {end}.")
    note(
        f"Of this key's signatures it holds {len(indices):,}, up to index {indices[-1]}. That "
        "leaves out any that is in an archive, inside another file, or elsewhere. "
        "To leave a margin, answer no, and state a higher NEXT."
    )
    return range(max(indices[-1] + 1, key.info().indices.start), end)


def _prompt(text: str) -> str:
    return str(click.prompt(text, default="", show_default=False, err=True)).strip()
