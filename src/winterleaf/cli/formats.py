"""How `sign` and `verify` are told a signature's format."""

import os
import re
from dataclasses import dataclass, fields
from typing import Any, get_args

import click

from ..formats.signatures import Bare, SignatureFormat, Writer, is_envelope
from . import options

format_option = click.option(
    "--format",
    "form",
    type=click.Choice(get_args(SignatureFormat), case_sensitive=False),
    default="raw",
    help="`lms` is the bare form of an HSS signature with one level, `cms` is FILE.p7s, `cose` is "
    "FILE.cose, and `wolfboot` is an image. [default: raw]",
)
_options = options.together(
    format_option,
    options.paths_option(
        "--cert", metavar="CERT", help="cms: the key's certificate, and any more for its chain."
    ),
    click.option("--version", type=int, metavar="N", help="wolfboot: the firmware's version."),
    click.option(
        "--header-size",
        type=options.size,
        metavar="SIZE",
        help="wolfboot: the bootloader's header size. [IMAGE_HEADER_SIZE]",
    ),
    click.option(
        "--time",
        metavar="SECONDS|none",
        help="wolfboot: the header's time. [default: SOURCE_DATE_EPOCH, or FILE's last change]",
    ),
    click.option("--partition", type=int, metavar="N", help="wolfboot: its id. [default: 1]"),
    click.option(
        "--slot-size", type=options.size, metavar="SIZE", help="wolfboot: refuse a larger image."
    ),
)


@dataclass(frozen=True)
class FormatChoice:
    form: SignatureFormat
    cert: tuple[str, ...]
    version: int | None
    header_size: int | None
    time: str | None
    partition: int | None
    slot_size: int | None

    def writer(self) -> Writer:
        given = {f.name: x for f in fields(self)[2:] if (x := getattr(self, f.name)) is not None}
        if given and self.form != "wolfboot":
            option = next(iter(given)).replace("_", "-")
            raise click.UsageError(f"--{option} goes with --format wolfboot.")
        if self.cert and self.form != "cms":
            raise click.UsageError("--cert goes with --format cms.")
        if not is_envelope(self.form):
            return Bare(self.form)
        if self.form == "cms":
            from ..formats.cms import Cms

            return Cms(*options.sources(*self.cert))
        if self.form == "wolfboot":
            return _wolfboot(given)
        from ..formats.cose import Cose

        return Cose()


def _wolfboot(given: dict[str, Any]) -> Writer:
    from ..formats.wolfboot import WolfBoot

    if "header_size" not in given and (variable := os.environ.get("IMAGE_HEADER_SIZE")):
        try:
            given["header_size"] = options.size(variable.strip())
        except ValueError as error:
            raise click.UsageError(f"IMAGE_HEADER_SIZE: {error}.") from None
    if {"version", "header_size"} - given.keys():
        raise click.UsageError(
            "--format wolfboot needs --version, and the bootloader's IMAGE_HEADER_SIZE as "
            "--header-size."
        )
    if (time := given.get("time")) is not None:
        if not re.fullmatch("none|[0-9]{1,20}", time.lower()):
            raise click.UsageError("--time is a number of seconds since 1970, or `none`.")
        given["time"] = int(time) if time.isdigit() else None
    return WolfBoot(**given)


format_choice = options.gathered("formatting", FormatChoice, _options)
