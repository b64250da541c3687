"""The text around binary data: encodings, PEM, hex and base64."""

import base64
import binascii
import codecs
import re
from typing import NamedTuple

from ..errors import FormatError

_BOMS = {codecs.BOM_UTF8: "utf-8", codecs.BOM_UTF16_LE: "utf-16le", codecs.BOM_UTF16_BE: "utf-16be"}
_CONTROL = re.compile(rb"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_BOUNDARY = re.compile(r"-----(BEGIN|END) ([A-Z0-9 ]{1,40})-----", re.IGNORECASE)
_BLANKS = re.compile(r"[\s\ufeff\u200b\x1a]+")


class Block(NamedTuple):
    label: str  # a PEM label in upper case, or "" where there was none
    data: bytes


def as_text(data: bytes) -> str | None:
    """Decodes a text file. Returns None for a binary one: every key has a control byte in its OID,
    and a signature without one would be beyond chance."""
    encoding = "utf-8"
    if bom := next((bom for bom in _BOMS if data.startswith(bom)), None):
        encoding, data = _BOMS[bom], data[len(bom) :]
    elif data and not any(data[1::2]):
        encoding = "utf-16le"
    elif data and not any(data[0::2]):
        encoding = "utf-16be"
    text = data.decode(encoding, "surrogateescape" if encoding == "utf-8" else "replace")
    return None if _CONTROL.search(text.encode(errors="replace")) else text


def _base64(text: str) -> bytes:
    compact = _BLANKS.sub("", text).rstrip("=")
    try:
        return base64.b64decode(compact + "=" * (-len(compact) % 4), b"-_", validate=True)
    except (binascii.Error, ValueError):
        raise FormatError("its text is not PEM, hex or base64, or is damaged") from None


def _pem_blocks(text: str) -> list[Block]:
    marks = list(_BOUNDARY.finditer(text))
    begins, ends = marks[0::2], marks[1::2]
    if [mark[1].upper() for mark in marks] != ["BEGIN", "END"] * len(ends):
        raise FormatError("its PEM block lacks its BEGIN or END line, so it may be cut short")
    blocks = []
    for begin, end in zip(begins, ends, strict=True):
        blocks.append(Block(begin[2].upper(), _base64(text[begin.end() : end.start()])))
    return blocks


def unwrap(data: bytes) -> list[Block]:
    """The binary content of a file: its PEM blocks, or one block without a label."""
    text = as_text(data)
    if text is None:
        return [Block("", data)]
    if _BOUNDARY.search(text):
        return _pem_blocks(text)
    digits = _BLANKS.sub("", text).lower().replace(":", "").removeprefix("0x")
    if re.fullmatch("[0-9a-f]*", digits):
        if len(digits) % 2:
            raise FormatError("its hex has an odd number of digits, so it may be cut short")
        return [Block("", bytes.fromhex(digits))]
    return [Block("", _base64(text))]


def pem(label: str, data: bytes) -> bytes:
    body = base64.b64encode(data).decode()
    lines = [body[start : start + 64] for start in range(0, len(body), 64)]
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----\n"]).encode()
