# ruff: noqa: RUF012 (asn1crypto edits each list of fields in place)
"""What asn1crypto's own structures cannot do.

They refuse a key's algorithm that they do not know. They also encode a value anew whenever its
length ends in the byte 0x80, so what is signed is taken apart and put together as bytes."""

from asn1crypto import parser
from asn1crypto.core import Integer, ObjectIdentifier, OctetBitString, OctetString, Sequence

_CONTEXT, _CONSTRUCTED, _SEQUENCE, _SET = 2, 1, 16, 17


def sequence(*members: bytes) -> bytes:
    return bytes(parser.emit(0, _CONSTRUCTED, _SEQUENCE, b"".join(members)))


def set_of(*members: bytes) -> bytes:
    return bytes(parser.emit(0, _CONSTRUCTED, _SET, b"".join(sorted(members))))


def tagged(number: int, *members: bytes) -> bytes:
    return bytes(parser.emit(_CONTEXT, _CONSTRUCTED, number, b"".join(members)))


def members_of(data: bytes) -> list[bytes]:
    """Those of a SEQUENCE in DER, of which none here has over 16."""
    rest, members = parser.parse(data, strict=True)[4], list[bytes]()
    if sequence(rest) != data:
        raise ValueError
    while rest and len(members) <= 16:
        members.append(rest[: (size := parser.peek(rest))])
        rest = rest[size:]
    return members


# Members after those that are named below are not read.


class Algorithm(Sequence):
    _fields = [("algorithm", ObjectIdentifier)]


class SubjectPublicKeyInfo(Sequence):  # RFC 5280, section 4.1
    _fields = [("algorithm", Algorithm), ("key", OctetBitString)]


class PrivateKeyInfo(Sequence):  # RFC 5208, section 5
    _fields = [("version", Integer), ("algorithm", Algorithm), ("key", OctetString)]
