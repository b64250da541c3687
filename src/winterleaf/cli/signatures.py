"""The commands that sign and verify."""

from collections.abc import Sequence
from typing import Any

import click

from .. import files
from ..errors import FormatError, InvalidSignature, WinterleafError
from ..keyring import Keyring, Signed
from ..public_key import PublicKey
from . import options
from .errors import as_fields
from .options import json_option, path_option
from .output import progress_bar, say, show_json


@click.command()
@click.argument("names", metavar="FILE...", nargs=-1, required=True)
@options.key_options
@path_option(
    "-o", "--output", metavar="SIG", required=False, help="Where one FILE's signature goes."
)
@path_option("--pub", metavar="PUB", required=False, help="Refuse any key but this public key's.")
@options.force_option
@options.engine_options
@json_option
def sign(
    names: tuple[str, ...],
    key: str,
    passphrase_file: str | None,
    record: str | None,
    output: str | None,
    pub: str | None,
    force: bool,
    engine: str,
    threads: int | None,
    as_json: bool,
) -> None:
    """Sign each FILE into FILE.sig. `-` is standard input or output.

    A FILE.sig whose FILE is given too is passed over.

    \b
    Examples:
      winterleaf sign --key release.key firmware.bin
      winterleaf sign --key release.key --pub release.pub dist/*
      cat firmware.bin | winterleaf sign --key release.key - -o firmware.sig
    """
    from ..keystore.keyfile import read_info

    if len(names) > 1 and (output or "-" in names):
        raise click.UsageError("-o and standard input go with one FILE only.")
    chosen = files.without_signatures(names)
    options.check_apart(*chosen, passphrase_file, pub)
    outputs = [options.output(output or "-")] if output or names == ("-",) else None
    takes_stdout = outputs and files.is_standard_output(outputs[0])
    if takes_stdout and as_json:
        raise click.UsageError("--json and the signature cannot both go to standard output.")
    expected = (
        PublicKey.load(options.source(pub), read_info(key).public_key.params) if pub else None
    )
    hasher = options.engine_from(engine, threads)
    with (
        options.open_key(key, passphrase_file, record, hasher, expected) as opened,
        progress_bar("Signing") as progress,
    ):
        keep = options.sources(passphrase_file, pub)
        written = opened.sign_files(
            options.sources(*chosen), outputs, progress, force=force, keep=keep
        )
        remaining = opened.info().remaining
    indices = {str(path): opened.params.index_of(signature) for path, signature in written.items()}
    if as_json:
        signed = [
            {"file": name, "signature": path, "index": index}
            for name, (path, index) in zip(chosen, indices.items(), strict=True)
        ]
        fields = {"params": opened.params.name, "public_key": opened.public_key.raw.hex()}
        show_json(fields | {"remaining": remaining, "files": signed})
    elif not takes_stdout:
        say(*(f"{path}: index {index}" for path, index in indices.items()))


@click.command()
@click.argument("names", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--pub",
    "pubs",
    type=click.Path(readable=False),
    metavar="PUB",
    multiple=True,
    required=True,
    help="A public key: PEM, DER, a certificate, raw or hex. Of several, any one may have signed.",
)
@path_option(
    "--sig",
    metavar="SIG",
    required=False,
    help="One FILE's signature: raw, hex or base64. [FILE.sig]",
)
@options.params_option("The parameter set of a raw XMSS^MT key.")
@options.engine_options
@json_option
def verify(
    names: tuple[str, ...],
    pubs: tuple[str, ...],
    sig: str | None,
    params: str | None,
    engine: str,
    threads: int | None,
    as_json: bool,
) -> None:
    """Check each FILE's signature. The exit status is 0 if all are valid, and 1 if any is not.

    A FILE.sig whose FILE is given too is passed over. A boot image has its signature inside.

    \b
    Examples:
      winterleaf verify --pub release.pub firmware.bin
      winterleaf verify --pub old.pub --pub new.pub dist/*
      winterleaf verify --pub signer.crt firmware.bin --sig firmware.b64
    """
    if len(names) > 1 and (sig or "-" in names):
        raise click.UsageError("--sig and standard input go with one FILE only.")
    chosen = files.without_signatures(names)
    options.check_apart(*(name for name in chosen if name.startswith(("-", "/dev/"))), *pubs, sig)
    hasher = options.engine_from(engine, threads)
    named = {PublicKey.load(options.source(pub), params): pub for pub in pubs}
    ring = Keyring(named, hasher)
    outcomes: Sequence[Signed | Exception]
    with progress_bar("Verifying") as progress:
        if len(chosen) > 1:
            outcomes = ring.outcomes(chosen, progress)
        else:
            signature = options.source(sig) if sig else None
            try:
                outcomes = [ring.verify_file(options.source(chosen[0]), signature, progress)]
            except InvalidSignature as error:
                outcomes = [error]
    results = [
        (name, each if isinstance(each, Signed) else _naming(name, each))
        for name, each in zip(chosen, outcomes, strict=True)
    ]
    errors = [each for _, each in results if isinstance(each, Exception)]
    failure = ExceptionGroup("not all are valid", errors) if errors else None
    if as_json:
        checked = [{"file": name} | _fields(each, named) for name, each in results]
        overall = as_fields(failure) if failure else {}
        show_json({"valid": not failure, **overall, "files": checked})
    else:
        by = {key: f", signed by {pub}" if len(pubs) > 1 else "" for key, pub in named.items()}
        valid = ((name, *each) for name, each in results if isinstance(each, Signed))
        say(*(f"{name}: valid ({key.params}, index {i}{by[key]})" for name, key, i in valid))
    if failure:
        raise failure


def _fields(outcome: Signed | Exception, named: dict[PublicKey, str]) -> dict[str, Any]:
    if isinstance(outcome, Exception):
        return {"valid": False, **as_fields(outcome)}
    key, index = outcome
    return {"valid": True, "pub": named[key], "params": key.params.name, "index": index}


def _naming(name: str, error: Exception) -> Exception:
    """The error, made to name its file if it does not."""
    file = files.label(options.source(name))
    if isinstance(error, InvalidSignature):
        return InvalidSignature(f"invalid signature on {file}: {error}.")
    if isinstance(error, OSError):
        error.filename = error.filename or file
    elif not isinstance(error, FormatError):
        return WinterleafError(f"cannot check {file}: {error}")
    return error


COMMANDS = [sign, verify]
