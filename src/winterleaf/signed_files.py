"""Finding what a file's signature is, and what it signs."""

import os
from pathlib import Path
from typing import Protocol

from . import files, messages
from .errors import FormatError, InvalidSignature
from .files import Source
from .formats import public, signatures
from .formats.signatures import SignatureFormat
from .messages import Message
from .params import Params


class Key(Protocol):
    """What is needed of a public key."""

    @property
    def params(self) -> Params: ...
    @property
    def root(self) -> bytes: ...


def read(
    key: Key, form: SignatureFormat, file: Source, signature_file: Source | None = None
) -> tuple[Message, bytes]:
    """The message and its raw signature: from `signature_file`, FILE.sig, or a boot image."""
    signatures.check(form, key.params)
    message = Path(file) if isinstance(file, str | os.PathLike) else file
    messages.check_readable(message)
    if not signature_file and not _has_signature_file(file) and (own := _read_image(key, file)):
        return own
    try:
        data = _read_signature(signature_file or files.signature_path(file))
    except (FormatError, InvalidSignature, FileNotFoundError):
        _check_not_swapped(key.params, message)
        raise
    signature = signatures.decode(form, data)
    if not key.params.fits(signature):
        _check_not_swapped(key.params, message)
        if form != "raw" and key.params.fits(data):
            raise InvalidSignature(f"the signature is not in the format {form}; drop --format")
    return message, signature


def _read_image(key: Key, file: Source) -> tuple[Message, bytes] | None:
    from .formats import images

    try:
        image = images.load(file)
    except images.DamagedImage as error:
        raise InvalidSignature(str(error)) from None
    if image and not key.root.startswith(image.root_prefix):
        raise InvalidSignature(
            f"the image names another key, whose root starts with {image.root_prefix.hex()}"
        )
    return (image.signed, image.signature) if image else None


def _check_not_swapped(params: Params, message: Message) -> None:
    if not isinstance(message, Path) or not message.is_file():
        return
    try:
        swapped = params.fits(signatures.in_any_form(params, _read_signature(message)))
    except (FormatError, InvalidSignature):
        return
    if swapped and message.suffix == ".sig" and not os.path.lexists(message.with_suffix("")):
        raise FormatError(
            f"{message} is a signature, and {message.with_suffix('')} does not exist. Restore "
            "that file, or name the signed file first and the signature after --sig."
        )
    if swapped:
        raise FormatError(
            f"{message} looks like a signature, so the file and its signature may be swapped. "
            "Name the signed file first, and the signature after --sig."
        )


def _has_signature_file(file: Source) -> bool:
    return isinstance(file, str | os.PathLike) and os.path.lexists(files.signature_path(file))


def _read_signature(source: Source) -> bytes:
    data = files.read_small(source, "a signature")
    with files.reading(source, "a signature"):
        return public.read_signature(data)
