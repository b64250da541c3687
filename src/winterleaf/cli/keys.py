"""Commands that make or change a private key."""

from pathlib import Path
from typing import Any

import click

from .. import files
from ..params import Params
from . import options
from .options import key_options, no_passphrase_option, params_option, path_option
from .output import progress_bar, say, warn, write_bytes

_OWN_FILE = "The private key needs a file of its own."


def _check_new_key(name: str) -> None:
    """Fails before a passphrase is asked for."""
    if name == "-":
        raise click.UsageError(_OWN_FILE)
    files.check_new(Path(name))


@click.command()
@key_options
@path_option("--pub", metavar="PUB", help="Where to write the public key, as RFC 9802 PEM.")
@params_option("The parameter set: see `winterleaf params`.", "XMSS-SHA2_16_256")
@no_passphrase_option
@options.seed_option("random")
@click.option("--experimental", is_flag=True, help="Allow the mote's sets, XMSS-KECCAK400_*.")
@options.engine_options
def keygen(
    key: str,
    passphrase_file: str | None,
    record: str | None,
    pub: str,
    params: str,
    no_passphrase: bool,
    seed_file: str | None,
    experimental: bool,
    engine: str,
    threads: int | None,
) -> None:
    """Make a key pair. Nothing is overwritten.

    \b
    Examples:
      winterleaf keygen --key release.key --pub release.pub
      winterleaf keygen --key test.key --pub test.pub --params XMSS-SHA2_10_256 --no-passphrase
    """
    from ..signing_key import SigningKey

    chosen, hasher = Params.named(params), options.engine_from(engine, threads)
    if chosen.experimental and not experimental:
        raise click.UsageError(
            f"{chosen} uses a hash that is no standard, and is weaker than those that are. "
            "Add --experimental to make the key all the same."
        )
    options.check_one_stdin(seed_file, passphrase_file)
    if Path(key).resolve() == Path(pub).resolve():
        raise click.UsageError(_OWN_FILE)
    _check_new_key(key)
    if pub != "-":
        files.check_new(Path(pub))
    seeds = options.read_seeds(seed_file)
    passphrase = options.new_passphrase(passphrase_file, no_passphrase)
    with progress_bar("Building the key") as progress:
        made = SigningKey.generate(
            key,
            chosen,
            passphrase=passphrase,
            seeds=seeds,
            record=record,
            engine=hasher,
            progress=progress,
        )
    made.close()
    if pub == "-":
        write_bytes(made.public_key.export())
    else:
        files.write_new(Path(pub), made.public_key.export())
        say(f"{key}: {chosen}, {chosen.capacity:,} signatures. Its public key is {pub}.")
    if not chosen.standard:
        warn(f"{chosen} is non-standard: other tools will not accept this key.")


@click.command("import")
@click.argument("file")
@click.option(
    "--format",
    "form",
    type=click.Choice(["botan", "reference", "bouncycastle"], case_sensitive=False),
    required=True,
    help="The tool that wrote FILE. `reference` also serves for liboqs.",
)
@key_options
@params_option("The parameter set. Only Botan's keys can do without.")
@no_passphrase_option
def import_(
    file: str,
    form: Any,
    key: str,
    passphrase_file: str | None,
    record: str | None,
    params: str | None,
    no_passphrase: bool,
) -> None:
    """Take over another tool's private key, at its index.

    \b
    Examples:
      winterleaf import private.pem --format botan --key release.key
      winterleaf import sk.bin --format reference --params XMSS-SHA2_10_256 --key release.key
    """
    from ..signing_key import SigningKey

    options.check_one_stdin(file, passphrase_file)
    _check_new_key(key)
    passphrase = options.new_passphrase(passphrase_file, no_passphrase)
    with progress_bar("Rebuilding the key") as progress:
        imported = SigningKey.import_from(
            options.source(file),
            form,
            key,
            params,
            passphrase=passphrase,
            record=record,
            progress=progress,
        )
    with imported:
        info = imported.info()
    say(f"{key}: {imported.params}, next index {info.next_index}, {info.remaining:,} left.")
    say(f"Retire {file} and every copy of it now: signing with it again would reuse an index.")


@click.command()
@key_options
@click.option("--count", type=int, metavar="N", required=True, help="How many indices to move.")
@path_option("--out", metavar="NEWKEY", help="The new key file. It has the same passphrase.")
@click.option(
    "--format",
    "form",
    type=click.Choice(["key", "device"], case_sensitive=False),
    default="key",
    help="`device` writes an unencrypted file for a device's firmware to install.",
)
@click.option(
    "--bds-k", type=int, metavar="K", help="The top levels that a device keeps. [default: 2]"
)
def split(
    key: str,
    passphrase_file: str | None,
    record: str | None,
    count: int,
    out: str,
    form: str,
    bds_k: int | None,
) -> None:
    """Move unused indices to a new key file, for a second signer, a reserve or a device.

    \b
    Examples:
      winterleaf split --key release.key --count 1000 --out runner.key
      winterleaf split --key fleet.key --count 256 --out sensor-7.bin --format device
    """
    from ..native.grant import DEFAULT_K

    if bds_k is not None and form != "device":
        raise click.UsageError("--bds-k needs --format device.")
    _check_new_key(out)
    with options.open_key(key, passphrase_file, record) as source:
        with progress_bar("Building its first trees") as progress:
            if form == "device":
                k = DEFAULT_K if bds_k is None else bds_k
                moved = source.split_for_device(count, out, k=k, progress=progress)
            else:
                info = source.split(count, out, progress)
                moved = range(info.next_index, info.end_index)
        left = source.info().remaining
    say(f"{out} holds indices {moved[0]} to {moved[-1]}. {key} has {left:,} left.")
    if form == "device":
        say("It has the whole key's seeds, unencrypted. Install it on one device, then destroy it.")


@click.command()
@key_options
def adopt(key: str, passphrase_file: str | None, record: str | None) -> None:
    """Let a key file from elsewhere sign here.

    You vouch that it is the newest copy, and that no other copy will sign. Adopting a stale copy
    uses indices twice, which lets others forge.

    \b
    Example:
      winterleaf adopt --key runner.key
    """
    with options.open_key(key, passphrase_file, record) as opened:
        lost, info = opened.adopt(), opened.info()
    if lost:
        warn(f"{key} gave up {lost:,} indices that the record shows as used or another file's.")
    say(f"{key} is in the record: next index {info.next_index}, {info.remaining:,} left.")


@click.command()
@key_options
def recover(key: str, passphrase_file: str | None, record: str | None) -> None:
    """Bring a restored backup up to the record, and repair its node cache.

    \b
    Example:
      winterleaf recover --key release.key
    """
    with options.open_key(key, passphrase_file, record) as opened:
        with progress_bar("Building trees") as progress:
            skipped = opened.recover(progress)
        info = opened.info()
    say(
        f"{key} skipped {skipped:,} indices: next index {info.next_index}, {info.remaining:,} left."
    )


@click.command()
@key_options
@path_option(
    "--new-passphrase-file",
    metavar="FILE",
    required=False,
    help="Take the new passphrase from FILE, not WINTERLEAF_NEW_PASSPHRASE or a prompt.",
)
@no_passphrase_option
def passphrase(
    key: str,
    passphrase_file: str | None,
    record: str | None,
    new_passphrase_file: str | None,
    no_passphrase: bool,
) -> None:
    """Set, change or remove a key's passphrase.

    \b
    Examples:
      winterleaf passphrase --key release.key
      winterleaf passphrase --key release.key --passphrase-file old --new-passphrase-file new
    """
    options.check_one_stdin(passphrase_file, new_passphrase_file)
    with options.open_key(key, passphrase_file, record) as opened:
        opened.change_passphrase(options.new_passphrase(new_passphrase_file, no_passphrase, "new-"))
    change = "no passphrase" if no_passphrase else "a new passphrase"
    say(f"{key} has {change}. Its backups and splits keep what they had.")


COMMANDS = [keygen, import_, split, adopt, recover, passphrase]
