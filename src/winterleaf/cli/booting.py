"""The commands for secure boot, under `winterleaf hw`."""

from pathlib import Path

import click

from .. import files
from ..errors import InvalidSignature
from . import options
from .options import json_option, key_options, params_option, path_option
from .output import activity, note, say, show_json, write_bytes


@click.command()
@click.argument("payload")
@key_options
@click.option("--version", type=int, metavar="N", required=True, help="Devices never go below it.")
@click.option(
    "--revoke", type=int, metavar="SLOT", multiple=True, help="Revoke that key of the ROM's."
)
@path_option("-o", "--out", metavar="IMAGE", required=False, help="[default: PAYLOAD.img]")
def image(
    payload: str,
    key: str,
    passphrase_file: str | None,
    record: str | None,
    version: int,
    revoke: tuple[int, ...],
    out: str | None,
) -> None:
    """Sign the raw binary PAYLOAD into an image for secure boot.

    \b
    Example:
      winterleaf hw image firmware.bin --key release.key --version 7 -o firmware.img
    """
    from ..boot_image import sign_image

    options.check_one_stdin(payload, passphrase_file)
    out = out or ("-" if payload == "-" else f"{payload}.img")
    if out != "-":
        files.check_outputs([Path(out)], [Path(payload)])
    data = files.read_small(options.source(payload), "firmware")
    with options.open_key(key, passphrase_file, record) as signer:
        signed = sign_image(signer, data, version, revokes=revoke)
    if out == "-":
        write_bytes(signed)
    else:
        files.write_all({Path(out): signed})
        say(f"{out}: version {version}, signed.")


@click.command()
@click.argument("image", required=False)
@click.option(
    "--pub",
    type=click.Path(readable=False),
    metavar="PUB",
    multiple=True,
    help="A key of the ROM's: up to four, from 0.",
)
@params_option("The parameter set of raw public keys.")
@click.option("--design", metavar="NAME", default="leaf", show_default=True, help="Or `none`.")
@click.option("--revoked", type=int, metavar="SLOT", multiple=True, help="Start with it revoked.")
@click.option("--stored-version", type=int, metavar="N", default=0, help="Start with it stored.")
@path_option("--flash", metavar="FILE", required=False, help="Keep the device's flash in FILE.")
@click.option(
    "--cycles",
    type=click.IntRange(min=0),
    metavar="N",
    default=20_000_000,
    show_default=True,
    help="Stop firmware that has not halted by then.",
)
@json_option
def boot(
    image: str | None,
    pub: tuple[str, ...],
    params: str | None,
    design: str,
    revoked: tuple[int, ...],
    stored_version: int,
    flash: str | None,
    cycles: int,
    as_json: bool,
) -> None:
    """Boot IMAGE on the simulated RISC-V system, and print what its UART says.

    Without IMAGE it boots an example, signed with a throwaway key. The exit status is 1 if the ROM
    refuses the image.

    \b
    Examples:
      winterleaf hw boot
      winterleaf hw boot firmware.img --pub release.pub --pub spare.pub --flash device.bin
    """
    from ..description import public_key_of
    from ..hw import soc
    from ..hw.operations import default_set
    from ..hw.soc.machine import slot

    if bool(image) != bool(pub):
        raise click.UsageError("IMAGE and --pub go together.")
    if image:
        data = files.read_small(options.source(image), "an image")
        keys = [public_key_of(name, params) for name in pub]
    else:
        data, key = soc.example_image(params or default_set(slot(design)), activity=activity)
        keys = [key]
    outcome = soc.boot(
        data,
        keys,
        design,
        revoked=revoked,
        least_version=stored_version,
        flash=flash,
        cycles=cycles,
        activity=activity,
    )
    if as_json:
        show_json({"kind": "simulated", "refusal": outcome.refusal} | vars(outcome))
    else:
        for line in outcome.output.splitlines():
            say(line)
    if not outcome.booted:
        raise InvalidSignature(f"the boot ROM refused the image: {outcome.refusal}.")
    ending = "still runs" if outcome.exit_code is None else f"halted with {outcome.exit_code}"
    note(f"It booted in {outcome.boot_cycles:,} cycles, simulated. The firmware {ending}.")


COMMANDS = [image, boot]
