"""Public keys and signatures in files."""

from contextlib import suppress
from typing import Literal, NamedTuple, get_args

from ..errors import FormatError, InvalidSignature
from ..params import HssParams, Params, Scheme
from . import armour, der, own_keys, signatures

ExportFormat = Literal["pem", "der", "raw", "lms", "c", "botan", "botan-der"]

_FOREIGN_PRIVATE = "it is a private key. Give the public key, or `winterleaf import` this one"
_ONE_LEVEL = (1).to_bytes(4)
_LABELS = ("", "PUBLIC KEY", "CERTIFICATE", "X509 CERTIFICATE")


class Decoded(NamedTuple):
    params: Params
    raw: bytes
    # The XMSS^MT set that the key might also be, where its file did not name the scheme.
    other_reading: Params | None = None
    certificates: tuple[bytes, ...] = ()  # those that it came in, unchecked


def params_of(raw: bytes, scheme: Scheme) -> Params:
    """The set that a raw public key names, if the key's length fits it."""
    if len(raw) < 4:
        raise FormatError(f"it holds {len(raw)} bytes, too few for a public key")
    params: Params | None
    if scheme != "HSS":
        params = Params.from_oid(int.from_bytes(raw[:4]), multi_tree=scheme == "XMSS^MT")
    elif not (params := _hss_set_at_start(raw)):
        raise FormatError("it does not start with the number of levels and the types of an HSS key")
    if len(raw) != params.public_key_bytes:
        raise FormatError(
            f"it holds {len(raw)} bytes, but a public key of {params} has {params.public_key_bytes}"
        )
    return params


def _hss_set_at_start(raw: bytes) -> Params | None:
    return HssParams.of_key(*(int.from_bytes(raw[at : at + 4]) for at in (0, 4, 8)))


def _in_hss_form(raw: bytes) -> bytes:
    """Gives a bare LMS key its count of levels. If the start fits both, the length tells."""
    is_bare = _hss_set_at_start(_ONE_LEVEL + raw) and (
        len(raw) % 8 == 0 or not _hss_set_at_start(raw)
    )
    return _ONE_LEVEL + raw if is_bare else raw


def _set_or_none(raw: bytes, scheme: Scheme) -> Params | None:
    with suppress(FormatError):
        return params_of(raw, scheme)
    return None


def _read_raw(raw: bytes) -> Decoded:
    """A key of HSS is told by its typecodes, which a root of XMSS has only by a chance of 2^-53."""
    xmss, other = _set_or_none(raw, "XMSS"), _set_or_none(raw, "XMSS^MT")
    hss = _hss_set_at_start(hss_raw := _in_hss_form(raw))
    if hss and (xmss or other):
        raise FormatError(
            f"it starts as a key of {hss}, but has the length of one of {xmss or other}. Check "
            "that nothing was added to it, and name its set with --params"
        )
    if xmss:
        return Decoded(xmss, raw, other)
    if other:
        raise FormatError(
            f"a raw key is read as XMSS, and this one fits only XMSS^MT. Add --params {other}"
        )
    try:
        return Decoded(params_of(hss_raw, "HSS" if hss else "XMSS"), hss_raw)
    except FormatError as error:
        if Params.fitting(raw) or Params.fitting(signatures.NO_SIGNED_KEYS + raw):
            raise FormatError("it looks like a signature. Give the public key here") from None
        raise FormatError(f"{error}. Check that it is the whole public key") from None


def _read_binary(data: bytes, params: Params | None) -> Decoded:
    if der.is_der(data):
        key = der.read_key(data)
        if key.private:
            raise FormatError(_FOREIGN_PRIVATE)
        certificates = (key.certificate,) if key.certificate else ()
        return Decoded(params_of(key.raw, key.scheme), key.raw, None, certificates)
    if not params:
        return _read_raw(data)
    raw = _in_hss_form(data)
    if params.scheme == "HSS" or (
        _set_or_none(raw, "HSS") and not _set_or_none(data, params.scheme)
    ):
        return Decoded(params_of(raw, "HSS"), raw)
    return Decoded(params_of(data, params.scheme), data)


def read_public_keys(data: bytes, params: Params | None) -> list[Decoded]:
    """Each different key, in order. Only PEM can hold several."""
    own_keys.refuse(data, "Give the public key, which `winterleaf export` writes from its file")
    blocks = armour.unwrap(data)
    found = [_read_binary(block.data, params) for block in blocks if block.label in _LABELS]
    if not found and blocks[0].label == armour.ENCRYPTED_KEY:
        raise FormatError("it is an encrypted private key. Give the public key")
    if not found and blocks[0].label.endswith("PRIVATE KEY"):
        raise FormatError(_FOREIGN_PRIVATE)
    if not found:
        raise FormatError(f"its PEM block is a {blocks[0].label}, not a public key or certificate")
    keys = list({(key.params, key.raw): key for key in found}.values())
    certificates = tuple(certificate for each in found for certificate in each.certificates)
    if certificates and len(keys) > 1:  # an issuer's key must not pass for a signer's
        raise FormatError(
            f"it holds certificates and {len(keys)} different keys, as a chain does. Keep only the "
            "signer's, or `winterleaf export` each key that may sign"
        )
    if params and all(key.params != params.public for key in keys):
        raise FormatError(
            f"it is a key of {keys[0].params}, not {params}. Correct or drop --params"
        )
    named = {params.public: params} if params else {}  # which may tell more than a key does
    return [
        key._replace(params=named.get(key.params, key.params), certificates=certificates)
        for key in keys
    ]


def write_public_key(
    params: Params, raw: bytes, form: ExportFormat, name: str | None = None
) -> bytes:
    if name is not None and form != "c":
        raise FormatError(f"only the formats c and verifier take a name, not {form}")
    if form == "raw":
        return raw
    if form == "lms":
        signatures.check(form, params)
        return raw.removeprefix(_ONE_LEVEL)
    if form == "c":
        from . import c_header

        return c_header.write(params, raw, name)
    if form not in (forms := get_args(ExportFormat)):
        raise FormatError(f"{form!r} is not an export format; choose from {', '.join(forms)}")
    info = der.write_public_key(raw, params.scheme, older=form.startswith("botan"))
    from asn1crypto import pem

    return info if form.endswith("der") else bytes(pem.armor("PUBLIC KEY", info))


def read_signature(data: bytes) -> bytes:
    """The bytes of a signature that is raw, or in hex or base64."""
    own_keys.refuse(data, "Give the signature here")
    try:
        blocks = armour.unwrap(data)
    except FormatError as error:
        raise InvalidSignature(f"the signature cannot be decoded: {error}") from None
    if blocks[0].label.endswith(("KEY", "CERTIFICATE")):
        label = blocks[0].label
        name = f"{'an' if label[0] in 'AEIOU' else 'a'} {label.lower()}"
        raise FormatError(f"it is {name}. Give the signature here")
    return b"".join(block.data for block in blocks)
