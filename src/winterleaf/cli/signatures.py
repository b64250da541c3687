"""The commands that sign and verify."""

from collections.abc import Sequence
from pathlib import Path

import click

from .. import files
from ..errors import FormatError, InvalidSignature, NotAllValid, WinterleafError
from ..public_key import PublicKey
from . import options
from .options import path_option
from .output import progress_bar, say, write_bytes


@click.command()
@click.argument("names", metavar="FILE...", nargs=-1, required=True)
@options.key_options
@path_option(
    "-o", "--output", metavar="SIG", required=False, help="Where one FILE's signature goes."
)
@options.engine_options
def sign(
    names: tuple[str, ...],
    key: str,
    passphrase_file: str | None,
    record: str | None,
    output: str | None,
    engine: str,
    threads: int | None,
) -> None:
    """Sign each FILE into FILE.sig. `-` is standard input or output.

    \b
    Examples:
      winterleaf sign --key release.key firmware.bin
      winterleaf sign --key release.key images/*.bin
      cat firmware.bin | winterleaf sign --key release.key - -o firmware.sig
    """
    if len(names) > 1 and (output or "-" in names):
        raise click.UsageError("-o and standard input go with one FILE only.")
    options.check_one_stdin(*names, passphrase_file)
    sources = [options.source(name) for name in names]
    with (
        options.open_key(
            key, passphrase_file, record, options.engine_from(engine, threads)
        ) as opened,
        progress_bar("Signing") as progress,
    ):
        if output == "-" or (not output and names == ("-",)):
            message = Path(sources[0]) if isinstance(sources[0], str) else sources[0]
            write_bytes(opened.sign_many([message], progress)[0])
            return
        written = opened.sign_files(sources, [output] if output else None, progress)
    for path, signature in written.items():
        if path.is_file():  # not /dev/stdout
            say(f"{path}: index {opened.params.index_of(signature)}")


@click.command()
@click.argument("names", metavar="FILE...", nargs=-1, required=True)
@path_option("--pub", metavar="PUB", help="The public key: PEM, DER, a certificate, raw or hex.")
@path_option(
    "--sig",
    metavar="SIG",
    required=False,
    help="One FILE's signature: raw, hex or base64. [FILE.sig]",
)
@options.params_option("The parameter set of a raw XMSS^MT key.")
@options.engine_options
def verify(
    names: tuple[str, ...],
    pub: str,
    sig: str | None,
    params: str | None,
    engine: str,
    threads: int | None,
) -> None:
    """Check each FILE's signature. The exit status is 0 if all are valid, and 1 if any is not.

    \b
    Examples:
      winterleaf verify --pub release.pub firmware.bin
      winterleaf verify --pub release.pub images/*.bin
      winterleaf verify --pub signer.crt firmware.bin --sig firmware.b64
    """
    if len(names) > 1 and (sig or "-" in names):
        raise click.UsageError("--sig and standard input go with one FILE only.")
    options.check_one_stdin(*names, pub, sig)
    hasher = options.engine_from(engine, threads)
    key = PublicKey.load(options.source(pub), params)
    outcomes: Sequence[int | Exception]
    with progress_bar("Verifying") as progress:
        try:
            if len(names) > 1:
                outcomes = key.verify_files(names, engine=hasher, progress=progress)
            else:
                file, signature = options.source(names[0]), options.source(sig) if sig else None
                outcomes = [key.verify_file(file, signature, engine=hasher, progress=progress)]
        except NotAllValid as error:
            outcomes = error.outcomes
        except InvalidSignature as error:
            outcomes = [error]
    valid, errors = [], []
    for name, outcome in zip(names, outcomes, strict=True):
        if isinstance(outcome, Exception):
            errors.append(_naming(files.label(options.source(name)), outcome))
        else:
            valid.append(f"{name}: valid ({key.params}, index {outcome})")
    say(*valid)
    if errors:
        raise ExceptionGroup("not all are valid", errors)


def _naming(file: str, error: Exception) -> Exception:
    """The error, made to name its file if it does not."""
    if isinstance(error, InvalidSignature):
        return InvalidSignature(f"invalid signature on {file}: {error}.")
    if isinstance(error, OSError):
        error.filename = error.filename or file
    elif not isinstance(error, FormatError):
        return WinterleafError(f"cannot check {file}: {error}")
    return error


COMMANDS = [sign, verify]
