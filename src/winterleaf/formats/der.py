"""The ASN.1 around keys: SubjectPublicKeyInfo, X.509 and PKCS #8."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from asn1crypto import core, parser

from ..errors import FormatError

XMSS, XMSSMT = "1.3.6.1.5.5.7.6.34", "1.3.6.1.5.5.7.6.35"  # RFC 9802
_MULTI_TREE = {
    XMSS: False,
    XMSSMT: True,
    "0.4.0.127.0.15.1.1.13.0": False,  # the older form, of Botan 2 and ISARA
    "0.4.0.127.0.15.1.1.14.0": True,
}
_SEQUENCE, _OCTET_STRING, _VERSION = b"\x30", b"\x04", b"\xa0"


class Key(NamedTuple):
    raw: bytes
    multi_tree: bool
    private: bool


def is_der(data: bytes) -> bool:
    """Raw keys start with their OID, whose first byte is never a SEQUENCE's."""
    return data.startswith(_SEQUENCE)


def is_whole(data: bytes) -> bool:
    """Whether the data also ends where its DER header says. A signature can start with any byte."""
    try:
        return is_der(data) and parser.peek(data) == len(data)
    except ValueError:
        return False


@contextmanager
def _parsing() -> Iterator[None]:
    try:
        yield
    except FormatError:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError):
        raise FormatError("its DER is damaged, cut short, or not a key or certificate") from None


def _key(algorithm: Any, content: bytes, *, private: bool) -> Key:
    oid = algorithm[0].dotted
    if oid not in _MULTI_TREE:
        raise FormatError(f"its algorithm is {oid[:60]}, which is not XMSS or XMSS^MT")
    if content.startswith(_OCTET_STRING):
        content = core.OctetString.load(content, strict=True).native
    return Key(content, _MULTI_TREE[oid], private)


def read_key(data: bytes) -> Key:
    """Takes the key out of a SubjectPublicKeyInfo, a certificate or a PKCS #8 structure."""
    with _parsing():
        outer = core.Sequence.load(data, strict=True)
        if isinstance(outer[0], core.Integer):
            return _key(outer[1], outer[2].native, private=True)
        if isinstance(outer[1], core.OctetString):
            raise FormatError(
                "it is an encrypted private key. Have the tool that wrote it decrypt it first, "
                "as with `botan pkcs8 --pass-in=...`"
            )
        if len(outer) == 3:
            fields = outer[0]  # of the TBSCertificate, whose first is optional
            outer = fields[6 if fields.contents.startswith(_VERSION) else 5]
        bits = outer[1]
        if len(outer) != 2 or not isinstance(bits, core.BitString) or bits.contents[0] != 0:
            raise ValueError
        return _key(outer[0], bits.contents[1:], private=False)


def _sequence(*members: bytes) -> bytes:
    return bytes(parser.emit(0, 1, 16, b"".join(members)))


def write_public_key(raw: bytes, *, multi_tree: bool) -> bytes:
    """A SubjectPublicKeyInfo as RFC 9802 has it."""
    algorithm = core.ObjectIdentifier(XMSSMT if multi_tree else XMSS)
    return _sequence(_sequence(algorithm.dump()), core.OctetBitString(raw).dump())
