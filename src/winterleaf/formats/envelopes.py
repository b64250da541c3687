"""The files that hold a signature among other things, behind one interface.

Each kind has a module, which is loaded only when it is needed."""

import os
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import Any, Protocol, cast

from .. import files
from ..errors import FormatError, InvalidSignature
from ..files import Source
from ..messages import Message
from . import armour, markers, own_keys
from .markers import Kind
from .signatures import Bare, Key, SignatureFormat, Writer

NOUNS: dict[Kind, str] = {
    "wolfboot": "a wolfBoot image",
    "cms": "a CMS signature",
    "cose": "a COSE signature",
    "x509": "a certificate or a request",
}


class Reader(Protocol):
    """Its functions raise InvalidSignature for data that is not sound."""

    MAX_BYTES: int

    def read(self, key: Key, data: bytes, content: Message | None) -> tuple[Message, bytes]:
        """What is signed, and its raw signature, which is yet to be verified. `content` is the file
        that a detached signature is said to be of."""

    def signatures_in(self, data: bytes) -> list[bytes]:
        """For telling whose it is. Never for verifying it."""

    def describe(self, data: bytes) -> dict[str, Any]: ...


def reader(kind: Kind) -> Reader:
    module = "certificate" if kind == "x509" else kind
    return cast("Reader", import_module(f".{module}", __package__))


def writer(form: SignatureFormat | Writer) -> Writer:
    if not isinstance(form, str):
        return form
    if form == "cms":
        from .cms import Cms

        return Cms()
    if form == "cose":
        from .cose import Cose

        return Cose()
    if form == "wolfboot":
        raise FormatError(
            "a wolfBoot image needs options: give form=WolfBoot(version, header_size)"
        )
    return Bare(form)


def load(kind: Kind, source: Source, start: bytes = b"") -> bytes:
    """A file's binary content, within its kind's limit. `start` was read from a stream already."""
    data = files.read_small(source, NOUNS[kind], reader(kind).MAX_BYTES, start)
    own_keys.refuse(data, f"Give {NOUNS[kind]} here")
    return binary(kind, data)


def binary(kind: Kind, data: bytes) -> bytes:
    """Takes it out of PEM, hex or base64."""
    if kind == "wolfboot" or markers.binary_kind_of(data) or data[:1] == b"\x84":  # untagged COSE
        return data
    if data[:13].lower() == b"mime-version:":
        raise FormatError("it is S/MIME. Convert it with `openssl cms -cmsout -outform DER`.")
    try:
        blocks = armour.unwrap(data)
    except FormatError as error:
        raise InvalidSignature(f"it cannot be decoded: {error}") from None
    fitting = [
        each.data for each in blocks if not each.label or markers.LABELS.get(each.label) == kind
    ]
    if len(fitting) != 1:
        raise FormatError(f"it has {len(fitting)} PEM blocks that are {NOUNS[kind]}, not one.")
    return fitting[0]


def peek(source: Source) -> tuple[Kind | None, bytes]:
    """Its kind, and what that took from it if it is a stream."""
    if isinstance(source, str | os.PathLike):
        return markers.kind_of(files.head(source, markers.HEAD_BYTES)), b""
    start = source.read(markers.HEAD_BYTES)
    return markers.kind_of(start), start


def signatures_in(kind: Kind, data: bytes) -> list[bytes]:
    """All that a file has, or none if it is damaged. PEM may hold several, as a chain does."""
    found = []
    with suppress(FormatError):
        is_binary = markers.binary_kind_of(data)
        for block in [armour.Block("", data)] if is_binary else armour.unwrap(data):
            with suppress(FormatError, InvalidSignature):
                found += reader(markers.LABELS.get(block.label, kind)).signatures_in(block.data)
    return found


def signatures_in_file(path: Path) -> list[bytes]:
    kind, _ = peek(path)
    if not kind or kind == "boot":
        return []
    if kind == "wolfboot":
        return signatures_in(kind, files.head(path, files.MAX_FILE_BYTES))
    return signatures_in(kind, files.read_small(path, NOUNS[kind], reader("cms").MAX_BYTES))
