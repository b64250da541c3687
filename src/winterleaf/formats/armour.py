"""Reads the text around binary data: PEM, hex and base64.

asn1crypto's reader refuses PEM that is indented or on one line, and skips stray characters."""

import binascii  # base64 would take longer to load, at every `verify`
import re
from typing import NamedTuple

from ..errors import FormatError
from . import own_keys
from .text import decode

ENCRYPTED_KEY = "ENCRYPTED PRIVATE KEY"

_BOUNDARY = re.compile(r"-----(BEGIN|END) ([A-Z0-9 ]{1,40})-----", re.IGNORECASE)
_COMMENT = re.compile(r"#[^\r\n]*")
_HEX_KEY = re.compile(r"(?:^|-----)[ \t]*[0-9a-f]{96,}\s*(?:$|-----)", re.IGNORECASE | re.MULTILINE)
_BLANKS = re.compile(r"\s+", re.ASCII)


class Block(NamedTuple):
    label: str  # a PEM label in upper case, or "" where there was none
    data: bytes


def _base64(text: str) -> bytes:
    compact = _BLANKS.sub("", text).rstrip("=").replace("-", "+").replace("_", "/")
    try:
        return binascii.a2b_base64(compact + "=" * (-len(compact) % 4), strict_mode=True)
    except ValueError:
        stray = re.search(r"[^A-Za-z0-9+/=]", compact)
        cause = f": it has the character {stray[0]!a}" if stray else ""
        raise FormatError(f"its text is not PEM, hex or base64, or is damaged{cause}") from None


def _pem_blocks(text: str) -> list[Block]:
    marks = list(_BOUNDARY.finditer(text))
    begins, ends = marks[0::2], marks[1::2]
    if [mark[1].upper() for mark in marks] != ["BEGIN", "END"] * len(ends):
        raise FormatError("its PEM block lacks its BEGIN or END line, so it may be cut short")
    if not marks:
        raise FormatError("its PEM is all commented out")
    blocks = []
    if _HEX_KEY.search(text):
        raise FormatError("it has hex beside PEM. Make all of it PEM with `winterleaf export`")
    for begin, end in zip(begins, ends, strict=True):
        body = text[begin.end() : end.start()]
        if re.match(r"\s*Proc-Type: *4, *ENCRYPTED", body, re.IGNORECASE):  # RFC 1421
            blocks.append(Block(ENCRYPTED_KEY, b""))
        else:
            blocks.append(Block(begin[2].upper(), _base64(body)))
    return blocks


def unwrap(data: bytes) -> list[Block]:
    """The binary content of a file: its PEM blocks, or one block without a label.

    A binary file never decodes as text. A raw key starts with a zero byte, or with 0xE0 and a byte
    that UTF-8 forbids after it. DER has tags that are control bytes, and a signature without one
    would be beyond chance.
    """
    own_keys.refuse(data, "It cannot be read through a pipe, so name its file")
    try:
        text = decode(data)
    except FormatError:
        if b"-----BEGIN" in data.replace(b"\0", b"").upper():  # meant as text, so say what is wrong
            raise
        return [Block("", data)]
    if _BOUNDARY.search(text):
        return _pem_blocks(_COMMENT.sub("", text))
    digits = _BLANKS.sub("", text).lower().replace(":", "").removeprefix("0x")
    if re.fullmatch("[0-9a-f]*", digits):
        if len(digits) % 2:
            raise FormatError("its hex has an odd number of digits, so it may be cut short")
        return [Block("", bytes.fromhex(digits))]
    return [Block("", _base64(text))]
