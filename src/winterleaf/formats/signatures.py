"""The forms in which a signature is written to a file."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple, Protocol, get_args

from .. import files
from ..errors import FormatError
from ..files import Source
from ..messages import Message
from ..mode import PLAIN, Mode, Prehash
from ..params import Params

# `lms` is a signature of one level without HSS's count of signed keys. The last three are
# envelopes: they hold a raw signature of bytes that they make from the file.
SignatureFormat = Literal["raw", "lms", "cms", "cose", "wolfboot"]

NO_SIGNED_KEYS = bytes(4)

_SCHEMES = {"cms": ("HSS", "SLH-DSA"), "cose": ("HSS",), "wolfboot": ("XMSS", "XMSS^MT", "HSS")}


class Key(Protocol):
    """What the formats need of a public key."""

    @property
    def params(self) -> Params: ...
    @property
    def raw(self) -> bytes: ...
    @property
    def prehash(self) -> Prehash | None: ...
    def verify(self, message: Message, signature: bytes) -> None: ...


class Unsigned(NamedTuple):
    """What the key is to sign, and how its raw signature becomes a file of about `size` bytes."""

    message: Message
    finish: Callable[[bytes], bytes]
    size: int


class Writer(Protocol):
    """A format with its options."""

    @property
    def name(self) -> SignatureFormat: ...
    def path_for(self, file: Source) -> Path: ...
    def prepare(self, key: Key, message: Message) -> Unsigned:
        """Makes every check, so that no index is spent in vain."""


@dataclass(frozen=True)
class Bare:
    """A signature of the file itself, with nothing around it."""

    name: SignatureFormat

    def path_for(self, file: Source) -> Path:
        return files.signature_path(file)

    def prepare(self, key: Key, message: Message) -> Unsigned:
        return Unsigned(message, self._finish, key.params.signature_bytes)

    def _finish(self, signature: bytes) -> bytes:
        return signature.removeprefix(NO_SIGNED_KEYS) if self.name == "lms" else signature


def suffix(form: SignatureFormat) -> str:
    """What a detached signature's name adds to its file's."""
    return {"cms": ".p7s", "cose": ".cose"}.get(form, ".sig")


def is_envelope(form: SignatureFormat) -> bool:
    return form in _SCHEMES


def has_bare_form(params: Params) -> bool:
    return params.scheme == "HSS" and params.d == 1


def check(
    form: SignatureFormat, params: Params, mode: Mode = PLAIN, way: str = "Drop --format"
) -> None:
    if form not in (forms := get_args(SignatureFormat)):
        raise FormatError(f"{form!r} is not a signature's format; choose from {', '.join(forms)}")
    if form == "lms" and not has_bare_form(params):
        raise FormatError(
            f"the format lms is for LMS keys of one level, and this key is {params}. {way}"
        )
    if is_envelope(form) and params.scheme not in (schemes := _SCHEMES[form]):
        raise FormatError(
            f"the format {form} is defined only for {' and '.join(schemes)}, and this key is "
            f"{params}. Choose another key or format."
        )
    if is_envelope(form) and (mode.context or mode.prehash):
        raise FormatError(f"the format {form} allows neither a context nor a pre-hash.")


def decode(form: SignatureFormat, data: bytes) -> bytes:
    return NO_SIGNED_KEYS + data if form == "lms" else data


def in_any_form(params: Params, data: bytes) -> bytes:
    """The raw signature that a file holds, for telling whose it is. Never for verifying it."""
    is_bare = has_bare_form(params) and len(data) == params.signature_bytes - len(NO_SIGNED_KEYS)
    return decode("lms" if is_bare else "raw", data)
