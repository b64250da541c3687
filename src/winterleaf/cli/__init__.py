"""The `winterleaf` command. Each subcommand parses its arguments, calls the API and prints."""

import gc
import io
import os
import signal
import sys
import warnings
from contextlib import suppress
from importlib import import_module
from itertools import takewhile
from typing import Any, NoReturn

import click

from ..errors import InvalidSignature, WinterleafWarning
from .arguments import check_options
from .errors import Shown, as_fields, explain
from .options import COMPLETE_VARIABLE, passphrase_variables
from .output import note, show_json, warn

VALID, INVALID, FAILED = 0, 1, 2

# Each has a list of COMMANDS. Those that scripts run most often come first.
_MODULES = [
    "signatures",
    "agent",
    "inspection",
    "exporting",
    "certificates",
    "keys",
    "ownership",
    "hardware",
    "spatial",
    "completion",
]


class _LazyGroup(click.Group):
    """Loads modules only until it has the command that is wanted."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command and not ctx.resilient_parsing:
            check_options(command, rest, ctx)
        return name, command, rest

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        self._load(until=cmd_name)
        return super().get_command(ctx, cmd_name)

    def list_commands(self, ctx: click.Context) -> list[str]:
        self._load(until=None)
        return super().list_commands(ctx)

    def _load(self, until: str | None) -> None:
        for module in _MODULES:
            if until not in self.commands:
                for command in import_module(f".{module}", __name__).COMMANDS:
                    self.add_command(command)


@click.group(
    cls=_LazyGroup,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="winterleaf")
def winterleaf() -> None:
    """Post-quantum firmware signatures with XMSS, LMS and SLH-DSA.

    \b
    Examples:
      winterleaf keygen --key release.key --pub release.pub
      winterleaf sign --key release.key firmware.bin
      winterleaf verify --pub release.pub firmware.bin

    Exit status: 0 done or valid, 1 the signature is not valid, 2 anything else.
    """


def _run(arguments: list[str]) -> None:
    if request := os.environ.get(COMPLETE_VARIABLE):
        from .completion import answer

        return answer(winterleaf, request)
    # Click's own `main` would exit with 1, the verdict, on Ctrl-C or a closed pipe.
    try:
        with winterleaf.make_context("winterleaf", arguments) as context:
            winterleaf.invoke(context)
    except click.exceptions.Exit:
        pass
    sys.stdout.flush()


def _show_warning(message: Warning | str, *_: Any, **__: Any) -> None:
    warn(str(message))


def _replace_closed_streams() -> None:
    """Input and output get stand-ins that fail when used. Notes go nowhere."""
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_WRONLY))
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")


def _fail(error: BaseException) -> NoReturn:
    cause = error.cause if isinstance(error, Shown) else error
    with suppress(OSError):
        if isinstance(error, click.exceptions.NoArgsIsHelpError):
            error.show()
        elif cause is error:
            note(f"error: {explain(error)[1]}")
        if "--json" in takewhile("--".__ne__, sys.argv):
            show_json(as_fields(cause))
    for stream in sys.stdout, sys.stderr:  # or the exit would flush again one that has failed
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    sys.exit(INVALID if isinstance(cause, InvalidSignature) else FAILED)


def main() -> NoReturn:
    gc.freeze()  # collecting the modules at the exit would take a tenth of a `verify`
    _replace_closed_streams()
    passphrase_variables()
    if isinstance(sys.stdout, io.TextIOWrapper):  # a name that the locale lacks is no failure
        sys.stdout.reconfigure(errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    warnings.simplefilter("always", WinterleafWarning)
    warnings.showwarning = _show_warning
    try:
        _run(sys.argv[1:])
    except (Exception, KeyboardInterrupt) as error:
        _fail(error)
    sys.exit(VALID)
