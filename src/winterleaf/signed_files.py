"""Finding what a file's signature is, and what it signs."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Protocol

from . import files, messages
from .errors import FormatError, InvalidSignature
from .files import Source
from .formats import markers, public, signatures
from .formats.signatures import SignatureFormat
from .messages import Message
from .params import Params

_SWAPPED = (
    "looks like a signature, so the file and its signature may be swapped. Name the signed file "
    "first, and the signature after --sig."
)


class Key(signatures.Key, Protocol):
    """What is needed of a public key."""

    @property
    def root(self) -> bytes: ...


def read(
    key: Key, form: SignatureFormat, file: Source, signature_file: Source | None = None
) -> tuple[Message, bytes]:
    """The message and its raw signature: from `signature_file`, from beside the file, or else from
    inside it."""
    message = Path(file) if isinstance(file, str | os.PathLike) else file
    messages.check_readable(message)
    if form == "wolfboot" and signature_file:
        raise FormatError("a wolfBoot image has its signature inside, so drop --sig.")
    is_alone = form == "wolfboot" or not (signature_file or _has_beside(file, form))
    if is_alone and (own := _read_own(key, form, file)):
        return own
    signature_file = signature_file or files.signature_path(file, signatures.suffix(form))
    if form in ("cms", "cose"):
        return _read_detached(key, form, message, signature_file)
    try:
        data = _read_signature(signature_file)
    except (FormatError, InvalidSignature, FileNotFoundError):
        _check_not_swapped(key.params, message)
        raise
    signature = signatures.decode(form, data)
    if not key.params.fits(signature):
        _check_not_swapped(key.params, message)
        if form != "raw" and key.params.fits(data):
            raise InvalidSignature(f"the signature is not in the format {form}; drop --format")
        if (kind := markers.binary_kind_of(data)) in ("cms", "cose"):
            raise InvalidSignature(f"the signature is in the format {kind}; add --format {kind}")
    return message, signature


def _read_detached(
    key: Key, kind: markers.Kind, message: Message, signature_file: Source
) -> tuple[Message, bytes]:
    from .formats import envelopes

    with _naming(signature_file):
        data = envelopes.load(kind, signature_file)
    is_none = markers.binary_kind_of(data) != kind
    if is_none and isinstance(message, Path) and envelopes.peek(message)[0] == kind:
        raise FormatError(f"{message} {_SWAPPED}")
    return envelopes.reader(kind).read(key, data, message)


@contextmanager
def _naming(source: Source) -> Iterator[None]:
    try:
        yield
    except FormatError as error:
        name = files.label(source)
        raise FormatError(str(error) if name in str(error) else f"{name}: {error}") from None


def _has_beside(file: Source, form: SignatureFormat) -> bool:
    is_named = isinstance(file, str | os.PathLike)
    return is_named and os.path.lexists(files.signature_path(file, signatures.suffix(form)))


def _read_own(key: Key, form: SignatureFormat, file: Source) -> tuple[Message, bytes] | None:
    """What a file signs that holds its own signature. An image or a certificate is what it says it
    is. CMS and COSE only wrap some content, so they count only if they are asked for."""
    from .formats import envelopes

    is_pipe = isinstance(file, str | os.PathLike) and not Path(file).is_file()
    with Path(files.label(file)).open("rb") if is_pipe else nullcontext(file) as source:
        kind, start = envelopes.peek(source)
        if form == "wolfboot" or (form == "cose" and _may_be_untagged_cose(source, start)):
            kind = form
        if kind == "boot" and not signatures.is_envelope(form):
            return _read_image(key, source, start)
        if kind == form or (kind in ("wolfboot", "x509") and form == "raw"):
            with _naming(file):
                return envelopes.reader(kind).read(key, envelopes.load(kind, source, start), None)
    for other in ("cms", "cose"):
        if other != form and (kind == other or _has_beside(file, other)):
            raise FormatError(
                f"{files.label(file)} is signed in the format {other}. Add --format {other}."
            )
    return None


def _may_be_untagged_cose(source: Source, start: bytes) -> bool:
    return (start or files.head(source)).startswith(b"\x84\x43\xa1\x01")


def _read_image(key: Key, source: Source, start: bytes) -> tuple[Message, bytes] | None:
    from .formats import images

    rest = files.read_small(source, "an image in a pipe") if start else b""
    try:
        image = images.load(io.BytesIO(start + rest) if start else source)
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
        raise FormatError(f"{message} {_SWAPPED}")


def _read_signature(source: Source) -> bytes:
    data = files.read_small(source, "a signature")
    with files.reading(source, "a signature"):
        return public.read_signature(data)
