"""Commands that move a key's indices between files and records."""

from typing import TYPE_CHECKING, Literal

import click

from .. import files
from . import options
from .options import json_option, key_options, no_passphrase_option
from .output import progress_bar, say, show_json, warn
from .statement import settle, unused_option

if TYPE_CHECKING:
    from ..keystore.encryption import Passphrase


@click.command()
@options.record_option
@json_option
def record(record: str | None, as_json: bool) -> None:
    """Print the id of this machine's record, and make the record if need be.

    \b
    Example:
      winterleaf record
    """
    from ..keystore.record import Record, record_id

    if as_json:
        show_json({"id": record_id(record), "folder": str(Record(record).folder)})
    else:
        say(record_id(record))


def _check_stateful(key: str, command: str) -> None:
    """Says so before a passphrase is asked for."""
    from ..keystore.keyfile import read_info

    if files.is_key_file(key):
        read_info(key).public_key.params.check_stateful(f"`{command}`")


def _count(text: str) -> int | Literal["all"]:
    if text.lower() == "all":
        return "all"
    try:
        return int(text)
    except ValueError:
        raise ValueError(f"{text[:40]!r} is neither a whole number nor `all`.") from None


@click.command()
@key_options
@click.option("--count", type=_count, metavar="N|all", required=True, help="How many to move.")
@options.path_option("--out", metavar="NEWKEY", help="The new key file.")
@click.option(
    "--to",
    metavar="ID",
    help="The record or device that is to sign with them. Without it, NEWKEY is a reserve.",
)
@options.new_passphrase_option("Give NEWKEY this passphrase, or WINTERLEAF_NEW_PASSPHRASE.")
@click.option("--ask-passphrase", is_flag=True, help="Ask for a passphrase of NEWKEY's own.")
@no_passphrase_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["key", "device"], case_sensitive=False),
    default="key",
    help="`device` writes a whole, unused key, unencrypted, for one device's firmware to install.",
)
@click.option(
    "--bds-k", type=int, metavar="K", help="The top levels that a device keeps. [default: 2]"
)
def split(
    key: str,
    passphrase_file: str | None,
    record: str | None,
    count: int | Literal["all"],
    out: str,
    to: str | None,
    new_passphrase_file: str | None,
    ask_passphrase: bool,
    no_passphrase: bool,
    form: str,
    bds_k: int | None,
) -> None:
    """Move the last unused indices to a new key file: for another machine, a reserve or a device.

    NEWKEY has KEY's passphrase, unless it is given its own.

    \b
    Examples:
      winterleaf split --key release.key --count 1000 --out runner.key --to ID
      winterleaf split --key release.key --count 1000 --out reserve.key --ask-passphrase
      winterleaf split --key sensor.key --count all --out sensor.bin --to ID --format device
    """
    from ..keystore.ids import parse_id
    from ..native.device_key import DEFAULT_K

    _check_stateful(key, "split")
    if bds_k is not None and form != "device":
        raise click.UsageError("--bds-k needs --format device.")
    if form == "device" and (to is None or count != "all"):
        raise click.UsageError(
            "A device takes a whole key of its own, so it needs --count all, and --to with its id."
        )
    if form == "device" and (new_passphrase_file or ask_passphrase):
        raise click.UsageError("A device's file cannot have a passphrase.")
    to = None if to is None else parse_id(to)
    options.check_apart(passphrase_file, new_passphrase_file)
    options.check_new_key(out)
    with options.open_key(key, passphrase_file, record) as source:
        own: Passphrase | Literal[True] | None = True
        if new_passphrase_file or ask_passphrase or no_passphrase or options.has_new_variable():
            own = options.new_passphrase(new_passphrase_file, no_passphrase, "new-")
        with progress_bar("Building its first trees") as progress:
            if form == "device" and to:
                k = DEFAULT_K if bds_k is None else bds_k
                moved = source.split_for_device(out, to=to, k=k, progress=progress)
            else:
                moved = source.split(count, out, progress, to=to, passphrase=own).indices
        left = source.info().remaining
    say(f"{out} holds indices {moved[0]} to {moved[-1]}. {key} has {left:,} left.")
    if form == "device":
        say(f"It has the key's seeds, unencrypted. Install it on the device {to}, then destroy it.")
    elif to:
        say(f"It signs once it is adopted by the record {to}.")
    else:
        say("It is a reserve: it signs only once a record has adopted it and been told its past.")


@click.command()
@key_options
@unused_option
def adopt(key: str, passphrase_file: str | None, record: str | None, unused: range | None) -> None:
    """Let a key file from elsewhere sign here.

    A file that was split --to this record needs nothing more. Any other has a past that only you
    know, so you must state which of its indices are unused. A wrong statement lets others forge.

    \b
    Example:
      winterleaf adopt --key runner.key
    """
    _check_stateful(key, "adopt")
    with options.open_key(key, passphrase_file, record) as opened:
        lost = settle(opened, lambda stated: opened.adopt(unused=stated), unused)
        info = opened.info()
    if lost:
        warn(f"{key} gave up {lost:,} of its indices, as not known to be unused.")
    say(f"{key} is in the record: next index {info.next_index}, {info.remaining:,} left.")


@click.command()
@key_options
@unused_option
def recover(
    key: str, passphrase_file: str | None, record: str | None, unused: range | None
) -> None:
    """Bring a restored backup up to the record, and repair its node cache.

    If the record itself was copied or restored, or is from an earlier release, you must state which
    of the file's indices are unused. A wrong statement lets others forge.

    \b
    Example:
      winterleaf recover --key release.key
    """
    _check_stateful(key, "recover")
    with options.open_key(key, passphrase_file, record) as opened:
        before = opened.info()
        with progress_bar("Building trees") as progress:
            skipped = settle(opened, lambda stated: opened.recover(progress, unused=stated), unused)
        info = opened.info()
    say(f"{key} skipped {skipped:,}: next index {info.next_index}, {info.remaining:,} left.")
    if info.format != before.format:
        say(f"It has format {info.format} now, which earlier releases cannot open.")


COMMANDS = [record, split, adopt, recover]
