"""The ASN.1 around keys: SubjectPublicKeyInfo, X.509 and PKCS #8.

asn1crypto is slow to load, so the forms that Winterleaf writes are templates, which need none.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from typing import Any, NamedTuple

from ..errors import FormatError

ENCRYPTED = (
    "it is an encrypted private key. Have the tool that wrote it decrypt it first, "
    "as with `botan pkcs8 --pass-in=...`"
)

_MULTI_TREE = {
    "1.3.6.1.5.5.7.6.34": False,  # RFC 9802
    "1.3.6.1.5.5.7.6.35": True,
    "0.4.0.127.0.15.1.1.13.0": False,  # the older form, of Botan 2 and 3 and ISARA
    "0.4.0.127.0.15.1.1.14.0": True,
}
_OLDER_BOUNCY_CASTLE = ("1.3.6.1.4.1.22554.2.2", "1.3.6.1.4.1.22554.2.3")
_SEQUENCE, _BIT_STRING, _OCTET_STRING, _VERSION = b"\x30", b"\x03", b"\x04", b"\xa0"
_ALGORITHM = bytes.fromhex("300a 0608 2b060105050706")  # RFC 9802's, up to the last number
_OLDER_ALGORITHM = bytes.fromhex("300b 0609 04007f000f0101")  # up to the last two
_RAW_SIZES = [4 + 2 * n for n in (24, 32, 64)]


class Key(NamedTuple):
    raw: bytes
    multi_tree: bool
    private: bool
    certificate: bytes | None = None  # the one that it came in


def is_der(data: bytes) -> bool:
    """Raw keys start with their OID, whose first byte is never a SEQUENCE's."""
    return data.startswith(_SEQUENCE)


def is_whole(data: bytes) -> bool:
    """Whether the data also ends where its DER header says. A signature can start with any byte."""
    from asn1crypto import parser

    try:
        return is_der(data) and parser.peek(data) == len(data)
    except ValueError:
        return False


@contextmanager
def parsing() -> Iterator[None]:
    try:
        yield
    except FormatError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError):
        raise FormatError("its DER is damaged, cut short, or not a key or certificate") from None


def read_key(data: bytes) -> Key:
    """Takes the key out of a SubjectPublicKeyInfo, a certificate or a PKCS #8 structure."""
    for size, multi_tree, older in product(_RAW_SIZES, (False, True), (False, True)):
        if data == write_public_key(data[-size:], multi_tree=multi_tree, older=older):
            return Key(data[-size:], multi_tree, private=False)
    return _parse_key(data)


def _parse_key(data: bytes) -> Key:
    from asn1crypto import core

    def key(algorithm: Any, content: bytes, *, private: bool) -> Key:
        oid = algorithm[0].dotted
        if private and oid in _OLDER_BOUNCY_CASTLE:
            raise FormatError(
                "it is the PKCS #8 of an older Bouncy Castle, which is not read. Give the bytes "
                "of `getEncoded()` on its private key parameters, with --params"
            )
        if oid not in _MULTI_TREE:
            raise FormatError(f"its algorithm is {oid[:60]}, which is not XMSS or XMSS^MT")
        if content.startswith(_OCTET_STRING):
            content = core.OctetString.load(content, strict=True).native
        return Key(content, _MULTI_TREE[oid], private)

    with parsing():
        outer = core.Sequence.load(data, strict=True)
        if isinstance(outer[0], core.Integer):
            return key(outer[1], outer[2].native, private=True)
        if isinstance(outer[1], core.OctetString):
            raise FormatError(ENCRYPTED)
        certificate = data if len(outer) == 3 else None
        if certificate:
            fields = outer[0]  # of the TBSCertificate, whose first is optional
            outer = fields[6 if fields.contents.startswith(_VERSION) else 5]
        bits = outer[1]
        if len(outer) != 2 or not isinstance(bits, core.BitString) or bits.contents[0] != 0:
            raise ValueError
        return key(outer[0], bits.contents[1:], private=False)._replace(certificate=certificate)


def _element(tag: bytes, content: bytes) -> bytes:
    """Needs fewer than 256 bytes of content."""
    return tag + b"\x81" * (len(content) > 127) + bytes([len(content)]) + content


def write_public_key(raw: bytes, *, multi_tree: bool, older: bool = False) -> bytes:
    """A SubjectPublicKeyInfo as RFC 9802 has it, or in the older form."""
    if older:
        algorithm = _OLDER_ALGORITHM + bytes([14 if multi_tree else 13, 0])
        raw = _element(_OCTET_STRING, raw)
    else:
        algorithm = _ALGORITHM + bytes([35 if multi_tree else 34])
    return _element(_SEQUENCE, algorithm + _element(_BIT_STRING, b"\0" + raw))
