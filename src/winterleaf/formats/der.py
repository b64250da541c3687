"""The ASN.1 around keys: SubjectPublicKeyInfo, X.509 and PKCS #8.

asn1crypto is slow to load, so the forms that Winterleaf writes are templates, which need none.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from typing import NamedTuple

from ..errors import FormatError
from ..mode import Prehash
from ..params import SLH_DSA_SCHEMES, Params, Scheme, SlhDsaParams

ENCRYPTED = "it is an encrypted private key"
PARSER_ERRORS = ValueError, TypeError, LookupError, AttributeError, RecursionError, OverflowError

_SCHEMES: dict[str, Scheme] = {
    "1.3.6.1.5.5.7.6.34": "XMSS",  # RFC 9802
    "1.3.6.1.5.5.7.6.35": "XMSS^MT",
    "1.2.840.113549.1.9.16.3.17": "HSS",
    "0.4.0.127.0.15.1.1.13.0": "XMSS",  # the older form, of Botan 2 and 3 and ISARA
    "0.4.0.127.0.15.1.1.14.0": "XMSS^MT",
    "1.3.6.1.4.1.25258.1.13": "HSS",  # Botan's private keys
}
_OLDER_BOUNCY_CASTLE = ("1.3.6.1.4.1.22554.2.2", "1.3.6.1.4.1.22554.2.3")
_SEQUENCE, _BIT_STRING, _OCTET_STRING = b"\x30", b"\x03", b"\x04"

# The AlgorithmIdentifiers of RFC 9802, and of the older form.
_ALGORITHMS: dict[Scheme, str] = {
    "XMSS": "300a 0608 2b06010505070622",
    "XMSS^MT": "300a 0608 2b06010505070623",
    "HSS": "300d 060b 2a864886f70d0109100311",
}
_OLDER_ALGORITHMS = {
    "XMSS": "300b 0609 04007f000f01010d00",
    "XMSS^MT": "300b 0609 04007f000f01010e00",
}
RAW_SIZES = 52, 60, 68, 132

# RFC 9909 gives each set of SLH-DSA an OID under this one, and 15 further on a second, for a key
# that signs only with the set's own pre-hash.
_NIST, _NIST_ALGORITHM, _PREHASHED = "2.16.840.1.101.3.4.3", "300b 0609 6086480165030403", 15


class Key(NamedTuple):
    raw: bytes
    scheme: Scheme
    private: bool
    certificate: bytes | None = None  # the one that it came in
    params: Params | None = None  # where the OID tells them
    prehash: Prehash | None = None


def prehash_of(params: Params) -> Prehash:
    """The one that RFC 9909 pairs with a set."""
    if params.hash == "SHAKE256":
        return "shake128" if params.n == 16 else "shake256"
    return "sha256" if params.n == 16 else "sha512"


def _slh_dsa_key(number: int, content: bytes, *, private: bool) -> Key | None:
    is_pure = number in SLH_DSA_SCHEMES
    if not is_pure and (number := number - _PREHASHED) not in SLH_DSA_SCHEMES:
        return None
    params = SlhDsaParams.of_scheme(number)
    return Key(content, "SLH-DSA", private, None, params, None if is_pure else prehash_of(params))


def is_hash_based(oid: str) -> bool:
    parent, _, last = oid.rpartition(".")
    return oid in _SCHEMES or (
        parent == _NIST and bool(_slh_dsa_key(int(last), b"", private=False))
    )


def is_der(data: bytes) -> bool:
    """Raw keys start with an OID or a count, whose first byte is never a SEQUENCE's."""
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
    except PARSER_ERRORS:
        raise FormatError("its DER is damaged, cut short, or not a key or certificate") from None


def read_key(data: bytes) -> Key:
    """Takes the key out of a SubjectPublicKeyInfo, a certificate or a PKCS #8 structure."""
    for size, scheme, older in product(RAW_SIZES, _ALGORITHMS, (False, True)):
        if data == _key_info(*_algorithm(data[-size:], scheme, older=older)):
            return Key(data[-size:], scheme, private=False)
    if 18 < len(data) < 128 and data == _key_info(_slh_dsa_algorithm(data[14]), data[18:]):
        return _slh_dsa_key(data[14], data[18:], private=False) or _parse_key(data)
    return _parse_key(data)


def is_encrypted(data: bytes) -> bool:
    from asn1crypto import core

    with parsing():
        outer = core.Sequence.load(data, strict=True)
        return isinstance(outer[0], core.Sequence) and isinstance(outer[1], core.OctetString)


def _parse_key(data: bytes) -> Key:
    """Its first members' types tell which structure it is."""
    from asn1crypto import core

    with parsing():
        outer = core.Sequence.load(data, strict=True)
        if isinstance(outer[0], core.Integer):
            return _key_in(data, private=True)
        if is_encrypted(data):
            raise FormatError(ENCRYPTED)
        if len(outer) != 3:
            return _key_in(data, private=False)
        from asn1crypto.x509 import Certificate

        from .asn1 import sequence

        fields = Certificate.load(data)["tbs_certificate"]
        _, info = fields["version"], fields["subject_public_key_info"]  # a field is checked as read
        return _key_in(sequence(info.contents), private=False)._replace(certificate=data)


def _key_in(data: bytes, *, private: bool) -> Key:
    from asn1crypto import core

    from .asn1 import PrivateKeyInfo, SubjectPublicKeyInfo

    info = (PrivateKeyInfo if private else SubjectPublicKeyInfo).load(data)
    if not private and (len(info) != 2 or info["key"].unused_bits):
        raise ValueError
    oid, content = info["algorithm"]["algorithm"].dotted, info["key"].native
    if private and oid in _OLDER_BOUNCY_CASTLE:
        raise FormatError(
            "it is the PKCS #8 of an older Bouncy Castle, which is not read. Give the bytes "
            "of `getEncoded()` on its private key parameters, with --params"
        )
    parent, _, last = oid.rpartition(".")
    if parent == _NIST and (key := _slh_dsa_key(int(last), content, private=private)):
        return key
    if oid not in _SCHEMES:
        raise FormatError(
            f"its algorithm is {oid[:60]}, which is not XMSS, XMSS^MT, HSS or SLH-DSA"
        )
    if content.startswith(_OCTET_STRING):
        content = core.OctetString.load(content, strict=True).native
    return Key(content, _SCHEMES[oid], private)


def _element(tag: bytes, content: bytes) -> bytes:
    """Needs fewer than 256 bytes of content."""
    return tag + b"\x81" * (len(content) > 127) + bytes([len(content)]) + content


def _algorithm(raw: bytes, scheme: Scheme, *, older: bool) -> tuple[bytes, bytes]:
    """The AlgorithmIdentifier, and the key as that has it."""
    if older and scheme in _OLDER_ALGORITHMS:
        return bytes.fromhex(_OLDER_ALGORITHMS[scheme]), _element(_OCTET_STRING, raw)
    return bytes.fromhex(_ALGORITHMS[scheme]), raw


def _slh_dsa_algorithm(number: int) -> bytes:
    return bytes.fromhex(_NIST_ALGORITHM) + bytes([number])


def algorithm_of(params: Params, prehash: Prehash | None = None) -> bytes:
    """The AlgorithmIdentifier of a key, which is also that of its signatures."""
    if params.stateless:
        return _slh_dsa_algorithm(params.oid + _PREHASHED * bool(prehash))
    return bytes.fromhex(_ALGORITHMS[params.scheme])


def is_algorithm_of(algorithm: bytes, params: Params, prehash: Prehash | None) -> bool:
    """Whether a signature with this AlgorithmIdentifier can be the key's. The older form's had
    parameters."""
    older = bytes.fromhex(_OLDER_ALGORITHMS.get(params.scheme, ""))[2:]
    return algorithm == algorithm_of(params, prehash) or bool(older and older == algorithm[2:13])


def _key_info(algorithm: bytes, key: bytes) -> bytes:
    return _element(_SEQUENCE, algorithm + _element(_BIT_STRING, b"\0" + key))


def write_public_key(
    raw: bytes, params: Params, prehash: Prehash | None = None, *, older: bool = False
) -> bytes:
    """A SubjectPublicKeyInfo as in RFC 9802 or 9909, or in the older form if the scheme has one."""
    if older and not params.stateless:
        return _key_info(*_algorithm(raw, params.scheme, older=True))
    return _key_info(algorithm_of(params, prehash), raw)


def write_private_key(raw: bytes, params: Params, prehash: Prehash | None) -> bytes:
    version = b"\x02\x01\x00"
    return _element(
        _SEQUENCE, version + algorithm_of(params, prehash) + _element(_OCTET_STRING, raw)
    )
