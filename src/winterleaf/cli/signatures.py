"""The commands that sign and verify."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import click

from .. import files, folders
from ..errors import FolderChanged, FormatError, InvalidSignature, WinterleafError
from ..formats.signatures import SignatureFormat, suffix
from ..keyring import Keyring, Signed
from ..mode import Mode, Prehash
from ..public_key import PublicKey
from ..sequences import Mapped
from . import options
from .arguments import ManyFilesCommand
from .errors import Shown, as_fields, explain
from .formats import FormatChoice, format_choice, format_option
from .options import json_option, path_option
from .output import note, progress_bar, say_each, show_json
from .signers import KeyChoice, key_choice

_SPOOL_BYTES = 1 << 18


@click.command(cls=ManyFilesCommand)
@click.argument("names", metavar="FILE|FOLDER...", nargs=-1, required=True)
@key_choice
@path_option(
    "-o", "--output", metavar="SIG", required=False, help="Where one FILE's signature goes."
)
@format_choice
@options.mode_options
@click.option("--deterministic", is_flag=True, help="With SLH-DSA, add no fresh randomness.")
@options.force_option
@options.engine_options
@json_option
def sign(
    names: list[str],
    choice: KeyChoice,
    output: str | None,
    formatting: FormatChoice,
    context: str,
    prehash: Prehash | None,
    deterministic: bool,
    force: bool,
    engine: str,
    threads: int | None,
    as_json: bool,
) -> None:
    """Sign each FILE into FILE.sig. `-` is standard input or output.

    A FOLDER gets a SHA256SUMS of all its files, which is signed with one index. A FILE.sig whose
    FILE is given too is passed over.

    \b
    Examples:
      winterleaf sign --key release.key firmware.bin
      winterleaf sign --key release.key --pub release.pub dist/
      winterleaf sign --agent 'ssh winterleaf@signer' --pub release.pub dist/
      winterleaf sign --key slh.key --context release-7 --prehash sha512 disk.img
      winterleaf sign --key lms.key --format cms --cert signer.crt bundle.bin
      winterleaf sign --key lms.key --format wolfboot --version 7 --header-size 4096 app.bin
      cat firmware.bin | winterleaf sign --key release.key - -o firmware.sig
    """
    if len(names) > 1 and (output or "-" in names):
        raise click.UsageError("-o and standard input go with one FILE only.")
    chosen = files.without_signatures(names, suffix(formatting.form))
    options.check_apart(*chosen, *choice.inputs, *formatting.cert)
    writer = formatting.writer()
    mode = Mode.of(context, prehash, deterministic)
    if secret := choice.passphrase_file:
        for folder in filter(files.is_folder, chosen):
            if folders.holds(Path(folder), Path(secret)):
                raise click.UsageError(f"{secret} is the passphrase, and must not be in {folder}.")
    outputs = [options.output(output or "-")] if output or names == ["-"] else None
    takes_stdout = outputs and files.is_standard_output(outputs[0])
    if takes_stdout and as_json:
        raise click.UsageError("--json and the signature cannot both go to standard output.")
    with choice.open(engine, threads) as opened, progress_bar("Signing") as progress:
        keep = options.sources(*choice.inputs, *formatting.cert)
        indices = opened.write_signatures(
            options.sources(*chosen),
            outputs,
            progress,
            form=writer,
            force=force,
            keep=keep,
            **vars(mode),
        )
        remaining = opened.remaining if as_json else None
    written = zip(chosen, outputs or Mapped(writer.path_for, chosen), indices, strict=True)
    if as_json:
        signed = ({"file": name, "signature": str(path), "index": i} for name, path, i in written)
        fields = {"params": opened.params.name, "public_key": opened.public_key.raw.hex()}
        fields["fingerprint"] = opened.public_key.fingerprint
        show_json(fields | {"remaining": remaining, "files": signed})
    elif not takes_stdout:
        say_each(
            f"{path}: {'signed' if index is None else f'index {index}'}"
            for _, path, index in written
        )


@click.command(cls=ManyFilesCommand)
@click.argument("names", metavar="FILE|FOLDER...", nargs=-1, required=True)
@options.paths_option(
    "--pub",
    "pubs",
    metavar="PUB",
    required=True,
    help="A public key: PEM, DER, a certificate, raw or hex. Of several, any one may have signed.",
)
@path_option(
    "--sig",
    metavar="SIG",
    required=False,
    help="One FILE's signature: binary, hex, base64 or PEM. [FILE.sig, .p7s or .cose]",
)
@format_option
@options.mode_options
@options.params_option("The set of a raw XMSS^MT or SLH-DSA key, or all the levels of an HSS key.")
@options.engine_options
@json_option
def verify(
    names: list[str],
    pubs: tuple[str, ...],
    sig: str | None,
    form: SignatureFormat,
    context: str,
    prehash: Prehash | None,
    params: str | None,
    engine: str,
    threads: int | None,
    as_json: bool,
) -> None:
    """Check each FILE's signature. The exit status is 0 if all are valid, and 1 if any is not.

    A FILE.sig whose FILE is given too is passed over. An image, a certificate or a request has its
    signature inside, and so may CMS and COSE. A FOLDER must hold just the files that its signed
    SHA256SUMS lists.

    \b
    Examples:
      winterleaf verify --pub release.pub firmware.bin
      winterleaf verify --pub old.pub --pub new.pub dist/
      winterleaf verify --pub signer.crt firmware.bin --sig firmware.b64
      winterleaf verify --pub signer.crt --format cms bundle.bin
      winterleaf verify --pub root.crt signer.crt
    """
    if len(names) > 1 and (sig or "-" in names):
        raise click.UsageError("--sig and standard input go with one FILE only.")
    chosen = files.without_signatures(names, suffix(form))
    options.check_apart(*(name for name in chosen if name.startswith(("-", "/dev/"))), *pubs, sig)
    hasher = options.engine_from(engine, threads)
    named = {key: pub for pub in pubs for key in PublicKey.load_all(options.source(pub), params)}
    ring = Keyring(named, hasher, form=form, context=context, prehash=prehash)
    outcomes: Iterable[Signed | Exception]
    with progress_bar("Verifying") as progress:
        if len(chosen) > 1:
            outcomes = ring.outcomes(chosen, progress)
        else:
            signature = options.source(sig) if sig else None
            try:
                outcomes = [ring.verify_file(options.source(chosen[0]), signature, progress)]
            except InvalidSignature as error:
                outcomes = [error]
        report = _Report(named, name_the_key=len(pubs) > 1)
        (report.show_json if as_json else report.show)(zip(chosen, outcomes, strict=True))
    if report.failure:
        raise Shown(report.failure)


class _Report:
    """Prints the files' outcomes as they come. `failure` is the first invalid signature, or else
    the first other error."""

    def __init__(self, named: dict[PublicKey, str], *, name_the_key: bool) -> None:
        self._pubs = {id(key): pub for key, pub in named.items()}  # a key is slow to hash
        self._name_the_key = name_the_key
        self.failure: Exception | None = None

    def _fail(self, name: str, error: Exception) -> Exception:
        differences = _differences(error)
        error, earlier = _naming(name, error), self.failure
        decides = isinstance(error, InvalidSignature) and not isinstance(earlier, InvalidSignature)
        if decides or not earlier:
            self.failure = error
        for how, inside in differences.items():
            for each in inside:
                note(f"error: {Path(name, each)}: {how}")
        note(f"error: {explain(error)[1]}")
        return error

    def show(self, outcomes: Iterable[tuple[str, Signed | Exception]]) -> None:
        def lines() -> Iterator[str]:
            for name, outcome in outcomes:
                if isinstance(outcome, Signed):
                    key, index = outcome
                    by = f", signed by {self._pubs[id(key)]}" if self._name_the_key else ""
                    at = "" if index is None else f", index {index}"
                    yield f"{name}: valid ({key.params}{at}{by}), key {key.fingerprint}"
                else:
                    self._fail(name, outcome)

        say_each(lines())

    def show_json(self, outcomes: Iterable[tuple[str, Signed | Exception]]) -> None:
        """The verdict on all comes first, so a long list of files waits in a temporary file."""
        import json
        from tempfile import SpooledTemporaryFile

        with SpooledTemporaryFile(_SPOOL_BYTES, "w+", prefix="winterleaf-") as spool:
            for name, outcome in outcomes:
                spool.write(json.dumps({"file": name} | self._fields(name, outcome)) + "\n")
            spool.seek(0)
            overall = as_fields(self.failure) if self.failure else {}
            show_json({"valid": not self.failure, **overall, "files": map(json.loads, spool)})

    def _fields(self, name: str, outcome: Signed | Exception) -> dict[str, Any]:
        if not isinstance(outcome, Signed):
            return {"valid": False, **as_fields(self._fail(name, outcome)), **_differences(outcome)}
        key, index = outcome
        return {
            "valid": True,
            "pub": self._pubs[id(key)],
            "params": key.params.name,
            "fingerprint": key.fingerprint,
            "index": index,
        }


def _differences(error: Exception) -> dict[str, list[str]]:
    return error.differences if isinstance(error, FolderChanged) else {}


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
