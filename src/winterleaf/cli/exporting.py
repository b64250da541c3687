"""The command that writes a key for another tool."""

from typing import Any, get_args

import click

from .. import drafts, files
from ..formats.public import ExportFormat
from ..mode import Prehash
from . import options
from .output import say


@click.command()
@click.argument("file")
@click.option(
    "--format",
    "form",
    type=click.Choice([*get_args(ExportFormat), "verifier", "pkcs8"], case_sensitive=False),
    required=True,
    help="`raw` is what wolfBoot takes, `lms` is a bare LMS key, `c` is an array, `verifier` is a "
    "folder of C that verifies, and `botan` is the PEM that Botan reads. `pkcs8` is the private "
    "key, which only SLH-DSA allows.",
)
@options.path_option("-o", "--output", metavar="OUT", help="Where to write it.")
@options.params_option("The set of a raw XMSS^MT or SLH-DSA key, or all the levels of an HSS key.")
@click.option(
    "--name",
    metavar="NAME",
    help="The C array's, or the verifier's. [default: winterleaf_public_key, winterleaf_verify]",
)
@options.mode_options
@options.force_option
@options.passphrase_option
@options.record_option
@options.new_passphrase_option(
    "Encrypt `pkcs8` with this passphrase, or WINTERLEAF_NEW_PASSPHRASE."
)
@options.no_passphrase_option
def export(
    file: str,
    form: Any,
    output: str,
    params: str | None,
    name: str | None,
    context: str,
    prehash: Prehash | None,
    force: bool,
    **private: Any,
) -> None:
    """Write the public key of FILE: a public key, a certificate, a private key or a pkcs11: URI.

    Only --format pkcs8 writes a private key.

    \b
    Examples:
      winterleaf export release.pub --format verifier -o boot
      winterleaf export release.pub --format c -o release_key.h
      winterleaf export release.key --format pem -o -
      winterleaf export slh.key --format pkcs8 -o openssl.pem
    """
    from ..description import public_key_of

    if (context or prehash) and form != "verifier":
        raise click.UsageError("--context and --prehash go with --format verifier.")
    if any(private.values()) and form != "pkcs8" and not files.is_token_uri(file):
        raise click.UsageError("Only --format pkcs8 takes a passphrase or a record.")
    pin = options.pin(private["passphrase_file"])
    key = public_key_of(options.source(file), params, check_certificate=False, pin=pin)
    keep = options.sources(file, private["passphrase_file"])
    if files.is_token_uri(file):
        from ..pkcs11.uri import Uri

        keep += Uri.parse(file).own_files()
    if form == "pkcs8":
        if name or force:
            raise click.UsageError("--format pkcs8 takes no --name, and replaces no file.")
        _export_private(file, output, **private)
    elif form != "verifier":
        key.save(options.output(output), form, name=name, force=force, keep=keep)
    elif output == "-":
        raise click.UsageError("A verifier is two files, so -o must name a folder.")
    else:
        key.save_verifier(
            output, name=name, force=force, keep=keep, context=context, prehash=prehash
        )


def _export_private(
    file: str,
    output: str,
    passphrase_file: str | None,
    record: str | None,
    new_passphrase_file: str | None,
    no_passphrase: bool,
) -> None:
    from ..keystore.exporting import check_allowed
    from ..keystore.keyfile import read_info

    options.check_no_token(file)
    check_allowed(read_info(file).public_key.params)
    options.check_apart(passphrase_file, new_passphrase_file)
    if not files.is_standard_output(path := options.output(output)):
        drafts.check_new(path)
    with options.open_key(file, passphrase_file, record) as key:
        passphrase = options.new_passphrase(new_passphrase_file, no_passphrase, "new-")
        key.save_private(path, passphrase=passphrase)
    if not files.is_standard_output(path):
        say(f"{path} holds the private key, {'unencrypted' if no_passphrase else 'encrypted'}.")


COMMANDS = [export]
