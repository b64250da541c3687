"""The forms in which a signature is written to a file."""

from typing import Literal, get_args

from ..errors import FormatError
from ..params import Params

# `lms` is a signature of one level without HSS's count of signed keys.
SignatureFormat = Literal["raw", "lms"]

NO_SIGNED_KEYS = bytes(4)


def has_bare_form(params: Params) -> bool:
    return params.scheme == "HSS" and params.d == 1


def check(form: SignatureFormat, params: Params, way: str = "Drop --format") -> None:
    if form not in (forms := get_args(SignatureFormat)):
        raise FormatError(f"{form!r} is not a signature's format; choose from {', '.join(forms)}")
    if form == "lms" and not has_bare_form(params):
        raise FormatError(
            f"the format lms is for LMS keys of one level, and this key is {params}. {way}"
        )


def encode(form: SignatureFormat, signature: bytes) -> bytes:
    return signature.removeprefix(NO_SIGNED_KEYS) if form == "lms" else signature


def decode(form: SignatureFormat, data: bytes) -> bytes:
    return NO_SIGNED_KEYS + data if form == "lms" else data


def in_any_form(params: Params, data: bytes) -> bytes:
    """The raw signature that a file holds, for telling whose it is. Never for verifying it."""
    is_bare = has_bare_form(params) and len(data) == params.signature_bytes - len(NO_SIGNED_KEYS)
    return decode("lms" if is_bare else "raw", data)
