"""Public keys and signatures in files."""

from contextlib import suppress
from typing import Literal, NamedTuple, get_args

from ..errors import FormatError, InvalidSignature
from ..params import Params
from . import armour, der, own_keys

ExportFormat = Literal["pem", "der", "raw", "c", "botan", "botan-der"]

_FOREIGN_PRIVATE = "it is a private key. Give the public key, or `winterleaf import` this one"
_LABELS = ("", "PUBLIC KEY", "CERTIFICATE", "X509 CERTIFICATE")


class Decoded(NamedTuple):
    params: Params
    raw: bytes
    # The XMSS^MT set that the key might also be, where its file did not name the scheme.
    other_reading: Params | None = None
    certificates: tuple[bytes, ...] = ()  # those that it came in, unchecked


def params_of(raw: bytes, *, multi_tree: bool) -> Params:
    """The set that a raw public key's OID names, if the key's length fits it."""
    if len(raw) < 4:
        raise FormatError(f"it holds {len(raw)} bytes, too few for a public key")
    params = Params.from_oid(int.from_bytes(raw[:4]), multi_tree=multi_tree)
    if len(raw) != params.public_key_bytes:
        raise FormatError(
            f"it holds {len(raw)} bytes, but a public key of {params} has {params.public_key_bytes}"
        )
    return params


def _read_raw(raw: bytes) -> Decoded:
    other = None
    with suppress(FormatError):
        other = params_of(raw, multi_tree=True)
    try:
        return Decoded(params_of(raw, multi_tree=False), raw, other)
    except FormatError as error:
        if other:
            raise FormatError(
                f"a raw key is read as XMSS, and this one fits only XMSS^MT. Add --params {other}"
            ) from None
        if any(params.fits(raw) for params in Params.all_standard()):
            raise FormatError("it looks like a signature. Give the public key here") from None
        raise FormatError(f"{error}. Check that it is the whole public key") from None


def _read_binary(data: bytes, params: Params | None) -> Decoded:
    if der.is_der(data):
        key = der.read_key(data)
        if key.private:
            raise FormatError(_FOREIGN_PRIVATE)
        certificates = (key.certificate,) if key.certificate else ()
        return Decoded(params_of(key.raw, multi_tree=key.multi_tree), key.raw, None, certificates)
    if params:
        return Decoded(params_of(data, multi_tree=params.multi_tree), data)
    return _read_raw(data)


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
    if params and all(key.params != params for key in keys):
        raise FormatError(
            f"it is a key of {keys[0].params}, not {params}. Correct or drop --params"
        )
    return [key._replace(certificates=certificates) for key in keys]


def write_public_key(
    params: Params, raw: bytes, form: ExportFormat, name: str | None = None
) -> bytes:
    if name is not None and form != "c":
        raise FormatError(f"only the formats c and verifier take a name, not {form}")
    if form == "raw":
        return raw
    if form == "c":
        from . import c_header

        return c_header.write(params, raw, name)
    if form not in (forms := get_args(ExportFormat)):
        raise FormatError(f"{form!r} is not an export format; choose from {', '.join(forms)}")
    info = der.write_public_key(raw, multi_tree=params.multi_tree, older=form.startswith("botan"))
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
