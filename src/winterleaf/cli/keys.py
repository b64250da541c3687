"""Commands that make a private key, or change its passphrase."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from .. import drafts, outputs, process
from ..errors import UnknownPast
from ..params import DEFAULT_SET, Params
from ..public_key import PublicKey
from . import options
from .options import key_options, no_passphrase_option, params_option, path_option
from .output import progress_bar, say, warn
from .statement import settle, unused_option

if TYPE_CHECKING:
    from ..signing_key import SigningKey


def _adopt_at_a_terminal(key: "SigningKey", name: str) -> None:
    """Asks for the past of a key that may have one. Without a statement, it does not sign."""
    from ..keystore.refusals import STATEMENT

    if key.info().record or key.params.stateless:
        return
    try:
        settle(key, lambda stated: key.adopt(unused=stated), None)
    except UnknownPast:
        warn(
            f"{name} does not sign yet, as its seeds may have signed before. `winterleaf adopt` "
            f"must first be told which indices {STATEMENT}."
        )


def _warn_if_cut_short(params: Params) -> None:
    if params.capacity < 1 << params.h and not params.stateless:
        warn(
            f"{params} has 2^{params.h} indices, and an index here has 64 bits. The key uses the "
            "first 2^64 - 1 of them."
        )


@click.command()
@key_options
@path_option("--pub", metavar="PUB", help="Where to write the public key, as PEM.")
@params_option("The parameter set: see `winterleaf params`.", DEFAULT_SET)
@no_passphrase_option
@options.seed_option("random")
@unused_option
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
    unused: range | None,
    experimental: bool,
    engine: str,
    threads: int | None,
) -> None:
    """Make a key pair. Nothing is overwritten.

    If it is interrupted, the same command resumes from KEY.partial.

    A key from --seed-file may have signed before, so it signs only once you have stated its past.

    \b
    Examples:
      winterleaf keygen --key release.key --pub release.pub
      winterleaf keygen --key lms.key --pub lms.pub --params LMS_SHA256_M24_H15_W4
      winterleaf keygen --key slh.key --pub slh.pub --params SLH-DSA-SHA2-128s
      winterleaf keygen --key test.key --pub test.pub --params XMSS-SHA2_10_256 --no-passphrase
    """
    from ..signing_key import SigningKey

    chosen, hasher = Params.named(params), options.engine_from(engine, threads)
    chosen.check_standard_hash(unless=experimental)
    chosen.check_whole()
    if unused is not None:
        chosen.check_stateful("--unused")
    if unused is not None and seed_file is None:
        raise click.UsageError("--unused goes with --seed-file. A key from new seeds has no past.")
    options.check_apart(seed_file, passphrase_file)
    if Path(key).resolve() == Path(pub).resolve():
        raise click.UsageError(options.OWN_FILE)
    options.check_new_key(key)
    if pub != "-":
        drafts.check_new(Path(pub))
    only_new = outputs.Kind("a new file", lambda _: False)
    published = outputs.Outputs([options.output(pub)], only_new, size=chosen.public_key_bytes)
    process.forbid_core_dumps()
    seeds = options.read_seeds(seed_file)
    passphrase = options.new_passphrase(passphrase_file, no_passphrase)
    with progress_bar("Building the key") as progress:
        made = SigningKey.generate(
            key,
            chosen,
            passphrase=passphrase,
            seeds=seeds,
            unused=unused,
            experimental=experimental,
            record=record,
            engine=hasher,
            progress=progress,
        )
    with made:
        published.write([made.public_key.export()])
        _adopt_at_a_terminal(made, key)
        if pub != "-":
            left = made.info().remaining
            count = "" if left is None else f", {left:,} signatures"
            say(f"{key}: {chosen}{count}. Its public key is {pub}.")
    _warn_if_cut_short(chosen)
    if not chosen.standard:
        warn(f"{chosen} is non-standard: other tools will not accept this key.")


@click.command("import")
@click.argument("file")
@click.option(
    "--format",
    "form",
    type=click.Choice(
        ["botan", "reference", "bouncycastle", "hash-sigs", "wolfboot", "pkcs8"],
        case_sensitive=False,
    ),
    required=True,
    help="The tool that wrote FILE. `reference` also serves for liboqs, and `pkcs8` is any "
    "tool's key of SLH-DSA.",
)
@key_options
@params_option("The parameter set. Only the raw keys of `reference` and `bouncycastle` need it.")
@path_option("--pub", metavar="PUB", required=False, help="Refuse a key that is not this one's.")
@path_option(
    "--source-passphrase-file",
    metavar="FILE",
    required=False,
    help="Unlock FILE with this passphrase. [default: a prompt, or else the new key's]",
)
@unused_option
@no_passphrase_option
def import_(
    file: str,
    form: Any,
    key: str,
    passphrase_file: str | None,
    record: str | None,
    params: str | None,
    pub: str | None,
    source_passphrase_file: str | None,
    unused: range | None,
    no_passphrase: bool,
) -> None:
    """Take over another tool's private key.

    FILE may be a stale copy, so the key signs only once you have stated which of its indices are
    unused: at a terminal, with --unused, or later to `adopt`. One of SLH-DSA signs at once.

    \b
    Examples:
      winterleaf import private.pem --format botan --key release.key
      winterleaf import key.prv --format hash-sigs --pub key.pub --key release.key
      winterleaf import wolfboot_signing_private_key.der --format wolfboot --key release.key
      winterleaf import openssl.pem --format pkcs8 --key slh.key
      winterleaf import sk.bin --format reference --params XMSS-SHA2_10_256 --key release.key
    """
    from ..signing_key import SigningKey

    options.check_apart(file, passphrase_file, pub, source_passphrase_file)
    options.check_new_key(key)
    expected = PublicKey.load(options.source(pub), params) if pub else None
    passphrase = options.new_passphrase(passphrase_file, no_passphrase)
    with progress_bar("Rebuilding the key") as progress:
        imported = SigningKey.import_from(
            options.source(file),
            form,
            key,
            params,
            passphrase=passphrase,
            source_passphrase=partial(
                options.source_passphrase, file, source_passphrase_file, passphrase
            ),
            public_key=expected,
            unused=unused,
            record=record,
            progress=progress,
        )
    with imported:
        _adopt_at_a_terminal(imported, key)
        info = imported.info()
    if imported.params.stateless:
        return say(f"{key}: {imported.params}, key {imported.public_key.fingerprint}.")
    say(f"{key}: {imported.params}, next index {info.next_index}, {info.remaining:,} left.")
    _warn_if_cut_short(imported.params)
    when = "now"
    if imported.params.scheme == "HSS" and not pub:
        say(f"{file} holds no public key to check it by. Compare that of `winterleaf info {key}`.")
        when = "once those agree"
    say(f"Retire {file} and every copy of it {when}: signing with it again would reuse an index.")


@click.command()
@key_options
@options.new_passphrase_option(
    "Take the new passphrase from FILE, not WINTERLEAF_NEW_PASSPHRASE or a prompt."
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
    options.check_apart(passphrase_file, new_passphrase_file)
    with options.open_key(key, passphrase_file, record) as opened:
        opened.change_passphrase(options.new_passphrase(new_passphrase_file, no_passphrase, "new-"))
    change = "no passphrase" if no_passphrase else "a new passphrase"
    say(f"{key} has {change}. Its backups and splits keep what they had.")


COMMANDS = [keygen, import_, passphrase]
