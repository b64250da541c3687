"""The commands for secure boot, under `winterleaf hw`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from .. import files, outputs
from ..errors import InvalidSignature
from . import options
from .options import json_option, params_option, path_option
from .output import activity, note, say, show_fields, show_json
from .signers import KeyChoice, key_choice

if TYPE_CHECKING:
    from ..public_key import PublicKey


@click.command()
@click.argument("payload")
@key_choice
@click.option("--version", type=int, metavar="N", required=True, help="Devices never go below it.")
@click.option(
    "--revoke", type=int, metavar="SLOT", multiple=True, help="Revoke that key of the ROM's."
)
@click.option(
    "--slot-size",
    type=options.size,
    metavar="SIZE",
    help="The room for the whole image, as in 0x1e000 or 2M. [default: 120k, the RISC-V system's]",
)
@path_option("-o", "--out", metavar="IMAGE", required=False, help="[default: PAYLOAD.img]")
@options.force_option
def image(
    payload: str,
    choice: KeyChoice,
    version: int,
    revoke: tuple[int, ...],
    slot_size: int | None,
    out: str | None,
    force: bool,
) -> None:
    """Sign PAYLOAD into an image for secure boot.

    PAYLOAD is raw code, Intel HEX or S-records. The last two start at their lowest address, and
    their gaps are filled with 0xFF.

    \b
    Example:
      winterleaf hw image firmware.bin --key release.key --version 7 -o firmware.img
    """
    from .. import boot_image

    options.check_apart(payload, *choice.inputs)
    path = options.output(out or ("-" if payload == "-" else f"{payload}.img"))
    slot_bytes = boot_image.SLOT_BYTES if slot_size is None else slot_size
    data = boot_image.read_payload(options.source(payload), slot_bytes)
    unsigned = boot_image.prepare(data, version, revokes=revoke, slot_bytes=slot_bytes)
    with choice.open() as signer:
        unsigned.sign_into(path, signer, force=force, keep=options.sources(payload, *choice.inputs))
    if not files.is_standard_output(path):
        say(f"{path}: version {version}, signed.")


_device_options = options.together(
    click.argument("image", required=False),
    click.option(
        "--pub",
        type=click.Path(readable=False),
        metavar="PUB",
        multiple=True,
        help="A key of the ROM's: up to four, from 0.",
    ),
    params_option("The parameter set of raw public keys, or with no IMAGE, of the example."),
    click.option("--design", metavar="NAME", default="leaf", show_default=True, help="Or `none`."),
)


def _image_and_keys(
    image: str | None, pub: tuple[str, ...], params: str | None, design: str
) -> tuple[bytes, list["PublicKey"]]:
    from ..description import public_key_of
    from ..hw import soc
    from ..hw.operations import default_set
    from ..hw.soc.machine import slot

    if bool(image) != bool(pub):
        raise click.UsageError("IMAGE and --pub go together.")
    if image:
        options.check_apart(image, *pub)
        data = files.read_small(options.source(image), "an image")
        return data, [public_key_of(name, params) for name in pub]
    data, key = soc.example_image(params or default_set(slot(design)), activity=activity)
    return data, [key]


@click.command()
@_device_options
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
    from ..hw import soc

    outcome = soc.boot(
        *_image_and_keys(image, pub, params, design),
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


@click.command()
@_device_options
@path_option("-o", "--out", metavar="FILE", required=False, help="[default: ulx3s.bit]")
@json_option
def bitstream(
    image: str | None,
    pub: tuple[str, ...],
    params: str | None,
    design: str,
    out: str | None,
    as_json: bool,
) -> None:
    """Place and route the RISC-V system for a ULX3S board, with IMAGE in its flash.

    Without IMAGE it holds an example, signed with a throwaway key. It takes minutes, and fails
    unless timing is met. No such bitstream has run on a board yet.

    \b
    Examples:
      winterleaf hw bitstream
      winterleaf hw bitstream firmware.img --pub release.pub -o release.bit
    """
    from .. import hw

    path = Path(out or "ulx3s.bit")
    kind = outputs.starting_with("a bitstream", b"\xff\0Part: LFE5U")
    checked = outputs.Outputs([path], kind, inputs=options.sources(image, *pub))
    built = hw.bitstream(*_image_and_keys(image, pub, params, design), design, activity=activity)
    checked.write([built.data])
    show_fields(built.figures | {"file": str(path)}, as_json)


COMMANDS = [image, boot, bitstream]
