"""Telling the files that hold a signature by their first bytes, with no parser loaded."""

import re
from typing import Literal

from ..files import pem_labels

Kind = Literal["boot", "wolfboot", "cms", "cose", "x509"]

HEAD_BYTES = 1 << 16  # a PEM block may follow a page of text

_SEQUENCE = rb"\x30(?:[\x00-\x80]|\x81.|\x82..|\x83...|\x84....)"
_BINARY: dict[Kind, bytes] = {
    "boot": b"WLF-BOOT",
    "wolfboot": rb"WOLF....\x01\x00\x04\x00",  # the version comes first
    "cms": _SEQUENCE + rb"\x06\x09\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02",  # id-signedData
    "cose": rb"\xd2\x84[\x40-\x5b]",  # tag 18, four items, and a byte string
    "x509": _SEQUENCE * 2 + rb"(?:\xa0\x03\x02\x01.)?\x02",  # a version, or a serial number
}
LABELS: dict[str, Kind] = {
    "CMS": "cms",
    "PKCS7": "cms",
    "CERTIFICATE": "x509",
    "X509 CERTIFICATE": "x509",
    "CERTIFICATE REQUEST": "x509",
    "NEW CERTIFICATE REQUEST": "x509",
}


def binary_kind_of(data: bytes) -> Kind | None:
    return next((kind for kind, start in _BINARY.items() if re.match(start, data, re.S)), None)


def kind_of(data: bytes) -> Kind | None:
    """A raw signature may start with anything, so first see whether the data fits its set."""
    labelled = (LABELS[label] for label in pem_labels(data[:HEAD_BYTES]) if label in LABELS)
    return binary_kind_of(data) or next(labelled, None)
