"""The `winterleaf` command. Each subcommand parses its arguments, calls the API and prints."""

import os
import signal
import sys
import warnings
from typing import Any, NoReturn

import click

from ..errors import InvalidSignature, WinterleafError, WinterleafWarning
from . import hardware, inspection, keys, signatures, spatial
from .output import note, warn

VALID, INVALID, FAILED = 0, 1, 2


@click.group(
    commands=[
        *keys.COMMANDS,
        *signatures.COMMANDS,
        *inspection.COMMANDS,
        *hardware.COMMANDS,
        *spatial.COMMANDS,
    ],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="winterleaf")
def winterleaf() -> None:
    """Post-quantum firmware signatures with XMSS and XMSS^MT (RFC 8391, SP 800-208).

    \b
    Examples:
      winterleaf keygen --key release.key --pub release.pub
      winterleaf sign --key release.key firmware.bin
      winterleaf verify --pub release.pub firmware.bin

    Exit status: 0 done or valid, 1 the signature is not valid, 2 anything else.
    """


def _explain(error: BaseException) -> str:
    if isinstance(error, click.UsageError):
        command = error.ctx.command_path if error.ctx else "winterleaf"
        return f"{' '.join(error.format_message().split())} See `{command} --help`."
    if isinstance(error, KeyboardInterrupt | click.Abort):
        return "interrupted. No key is harmed, though indices that were reserved are skipped."
    if isinstance(error, OSError):
        where = f"{os.fsdecode(error.filename)}: " if error.filename else ""
        missing = isinstance(error, FileNotFoundError)
        return f"{where}{error.strerror or error}.{' Check the path.' if missing else ''}"
    if isinstance(error, WinterleafError):
        return str(error)
    return f"internal error, please report it: {error!r}"


def _run(arguments: list[str]) -> None:
    # Click's own `main` would exit with 1, the verdict, on Ctrl-C or a closed pipe.
    try:
        with winterleaf.make_context("winterleaf", arguments) as context:
            winterleaf.invoke(context)
    except click.exceptions.Exit:
        pass
    sys.stdout.flush()


def _show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
    warn(str(message))


def main() -> NoReturn:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    warnings.simplefilter("always", WinterleafWarning)
    warnings.showwarning = _show_warning
    try:
        _run(sys.argv[1:])
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(FAILED)
    except (Exception, KeyboardInterrupt) as error:
        note(f"error: {_explain(error)}")
        # Or the exit would try again to flush an output that has failed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(INVALID if isinstance(error, InvalidSignature) else FAILED)
    sys.exit(VALID)
