# ruff: noqa: RUF012 (asn1crypto edits each list of fields in place)
"""The structures that hold a key. asn1crypto's own refuse an algorithm that it does not know.

Members after those that are named here are not read."""

from asn1crypto.core import Integer, ObjectIdentifier, OctetBitString, OctetString, Sequence


class Algorithm(Sequence):
    _fields = [("algorithm", ObjectIdentifier)]


class SubjectPublicKeyInfo(Sequence):  # RFC 5280, section 4.1
    _fields = [("algorithm", Algorithm), ("key", OctetBitString)]


class PrivateKeyInfo(Sequence):  # RFC 5208, section 5
    _fields = [("version", Integer), ("algorithm", Algorithm), ("key", OctetString)]
