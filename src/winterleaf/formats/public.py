"""Public keys and signatures in files."""

from contextlib import suppress
from typing import Literal, NamedTuple, get_args

from .. import files
from ..errors import FormatError, InvalidSignature
from ..mode import Prehash
from ..params import HssParams, Params, Scheme
from . import armour, der, own_keys, signatures

ExportFormat = Literal["pem", "der", "raw", "lms", "c", "botan", "botan-der"]

_FOREIGN_PRIVATE = (
    "it is a private key. Give the public key, or `winterleaf import` a hash-based one"
)
_ONE_LEVEL = (1).to_bytes(4)
_SLH_DSA_BYTES = 32, 48, 64
_NAME_THE_SET = "it is no whole key of XMSS or LMS. If it is a raw key of SLH-DSA, add --params"
_LABELS = ("", "PUBLIC KEY", "CERTIFICATE", "X509 CERTIFICATE")


class Decoded(NamedTuple):
    params: Params
    raw: bytes
    # The XMSS^MT set that the key might also be, where its file did not name the scheme.
    other_reading: Params | None = None
    certificates: tuple[bytes, ...] = ()  # those that it came in, unchecked
    prehash: Prehash | None = None  # the only one that its OID allows


def params_of(raw: bytes, scheme: Scheme) -> Params:
    """The set that a raw public key names, if the key's length fits it."""
    if len(raw) < 4:
        raise FormatError(f"it holds {len(raw)} bytes, too few for a public key")
    params: Params | None
    if scheme != "HSS":
        params = Params.from_oid(int.from_bytes(raw[:4]), multi_tree=scheme == "XMSS^MT")
    elif not (params := _hss_set_at_start(raw)):
        raise FormatError("it does not start with the number of levels and the types of an HSS key")
    _check_length(raw, params)
    return params


def check_raw(raw: bytes, params: Params) -> None:
    if params.stateless:
        _check_length(raw, params)
    elif params_of(raw, params.scheme) != params.public:
        raise FormatError(f"the key's OID or types are not those of {params}")


def _check_length(raw: bytes, params: Params) -> None:
    if len(raw) != params.public_key_bytes:
        raise FormatError(
            f"it holds {len(raw)} bytes, but a public key of {params} has {params.public_key_bytes}"
        )


def _hss_set_at_start(raw: bytes) -> Params | None:
    return HssParams.of_key(*(int.from_bytes(raw[at : at + 4]) for at in (0, 4, 8)))


def _in_hss_form(raw: bytes) -> bytes:
    """Gives a bare LMS key its count of levels. If the start fits both, the length tells."""
    bare, hss = _hss_set_at_start(_ONE_LEVEL + raw), _hss_set_at_start(raw)
    is_bare = bare and (not hss or (len(raw) % 8 == 0 and (bare.standard or not hss.standard)))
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
        from . import lms

        if lms.is_hash_sigs(raw):
            raise FormatError(f"{_FOREIGN_PRIVATE}, with --format hash-sigs") from None
        if files.is_foreign_private_key(raw):
            raise FormatError(f"{_FOREIGN_PRIVATE}, with --format wolfboot") from None
        hint = _NAME_THE_SET if len(raw) in _SLH_DSA_BYTES and not hss else ""
        raise FormatError(hint or f"{error}. Check that it is the whole public key") from None


def _may_be_slh_dsa(data: bytes, params: Params | None) -> bool:
    """Its raw key is just random bytes, which may look like DER or text. No DER has its length."""
    if params:
        return params.stateless and len(data) == params.public_key_bytes
    return len(data) in _SLH_DSA_BYTES


def _read_binary(data: bytes, params: Params | None) -> Decoded:
    if der.is_der(data) and not _may_be_slh_dsa(data, params):
        key = der.read_key(data)
        if key.private:
            raise FormatError(_FOREIGN_PRIVATE)
        certificates = (key.certificate,) if key.certificate else ()
        found = key.params or params_of(key.raw, key.scheme)
        return Decoded(found, key.raw, None, certificates, key.prehash)
    if not params:
        return _read_raw(data)
    if params.stateless:
        return Decoded(params, data)
    if fitting := [each for each in Params.fitting(data) if each.scheme == "HSS"]:
        raise FormatError(f"it is a signature of {fitting[0]}")
    raw = _in_hss_form(data)
    if params.scheme == "HSS" or (
        _set_or_none(raw, "HSS") and not _set_or_none(data, params.scheme)
    ):
        return Decoded(params_of(raw, "HSS"), raw)
    return Decoded(params_of(data, params.scheme), data)


def read_public_keys(data: bytes, params: Params | None) -> list[Decoded]:
    """Each different key, in order. Only PEM can hold several."""
    own_keys.refuse(data, "Give the public key, which `winterleaf export` writes from its file")
    blocks = [armour.Block("", data)] if _may_be_slh_dsa(data, params) else armour.unwrap(data)
    found = [_read_binary(block.data, params) for block in blocks if block.label in _LABELS]
    if not found and blocks[0].label == armour.ENCRYPTED_KEY:
        raise FormatError("it is an encrypted private key. Give the public key")
    if not found and blocks[0].label.endswith("PRIVATE KEY"):
        raise FormatError(_FOREIGN_PRIVATE)
    if not found:
        raise FormatError(f"its PEM block is a {blocks[0].label}, not a public key or certificate")
    keys = list({(key.params, key.raw, key.prehash): key for key in found}.values())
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
    params: Params,
    raw: bytes,
    form: ExportFormat,
    name: str | None = None,
    prehash: Prehash | None = None,
) -> bytes:
    if name is not None and form != "c":
        raise FormatError(f"only the formats c and verifier take a name, not {form}")
    if form == "raw":
        return raw
    if form == "lms":
        signatures.check(form, params, way="Choose another format")
        return raw.removeprefix(_ONE_LEVEL)
    if form == "c":
        from . import c_header

        return c_header.write(params, raw, name)
    if form not in (forms := get_args(ExportFormat)):
        raise FormatError(f"{form!r} is not an export format; choose from {', '.join(forms)}")
    info = der.write_public_key(raw, params, prehash, older=form.startswith("botan"))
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
