"""Bytes as text."""

import re
from typing import Literal

import webencodings

from ..errors import FormatError
from . import own_keys

CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")


def decode(data: bytes, *, errors: Literal["strict", "replace"] = "strict") -> str:
    """Reads UTF-8, or what a byte order mark says. Line endings stay as they are."""
    own_keys.refuse(data, "Give a text file here")
    try:
        text: str = webencodings.decode(data, webencodings.UTF8, errors)[0]
    except UnicodeDecodeError as error:
        raise FormatError(
            f"it is not {error.encoding.upper()} text: {error.reason} at byte {error.start:,}. "
            "Save it as UTF-8"
        ) from None
    if CONTROL.search(text):
        raise FormatError("it is binary, or UTF-16 without a byte order mark. Save it as UTF-8")
    return text
