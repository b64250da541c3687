"""What a file is: a private key, a public key, a signature, an image or a certificate."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from . import files
from .errors import FormatError, InvalidSignature
from .files import Source
from .formats import armour, der, envelopes, images, markers, own_keys, signatures
from .native import device_key
from .params import Params
from .public_key import PublicKey

if TYPE_CHECKING:
    from .keystore.keyfile import KeyInfo


_LONGEST_RANDOM_KEY = 64  # a raw key of SLH-DSA may look like text


def public_key_of(
    source: Source,
    params: str | Params | None = None,
    *,
    check_certificate: bool = True,
    pin: Callable[[], str | None] | None = None,
) -> PublicKey:
    """Like `PublicKey.load`, but a private key's file or URI will do too."""
    if files.is_token_uri(source):
        return _read_token(files.label(source), pin)[0]
    if files.is_key_file(source):
        return _read_info(files.label(source), params).public_key
    if files.is_device_key(source):
        return _read_device_key(source, params)[0]
    return PublicKey.load(source, params, check_certificate=check_certificate)


def describe(source: Source, params: str | Params | None = None) -> dict[str, Any]:
    """The fields that `winterleaf info --json` prints. It needs no passphrase."""
    params = Params.named(params) if params else None
    if files.is_key_file(source):
        return _private_key(_read_info(files.label(source), params))
    if files.is_device_key(source):
        key, device = _read_device_key(source, params)
        indices = {"next_index": device.first, "end_index": device.end}
        indices |= {"remaining": device.end - device.first, "bds_k": device.k}
        own = {"encrypted": False, "device_id": device.device_id}
        return _public_key("device key", key) | own | indices
    if files.head(source).startswith(images.MAGIC) and (image := images.load(source)):
        return _image(image, params)
    kind, start = envelopes.peek(source)
    if kind and kind not in ("boot", "x509") and not _is_raw_signature(source, start):
        with _reading_envelope(source, kind):
            return _envelope(kind, envelopes.load(kind, source, start), params)
    data = files.read_small(source, "a key or a signature", start=start)
    if kind == "x509" and (certificate := _certificate(data, params)):
        return certificate
    with files.reading(source, "a key or a signature"):
        if data.startswith(images.MAGIC):
            return _image(images.parse(data), params)
        own_keys.refuse(data, "It cannot be read through a pipe: give the file's own path")
        label, content = (
            armour.unwrap(data)[0] if len(data) > _LONGEST_RANDOM_KEY else ("KEY", data)
        )
        if not label.endswith(("KEY", "CERTIFICATE")) and not der.is_whole(content):
            if fitting := _fitting(content, params):
                return _signature(content, fitting)
            bare = signatures.decode("lms", content)
            if fitting := [*filter(signatures.has_bare_form, _fitting(bare, params))]:
                return _signature(bare, fitting) | {
                    "signature_bytes": len(content),
                    "format": "lms",
                }
        keys = PublicKey.all_from_bytes(data, params, check_certificate=False)
    described = [_public_key("public key", key) for key in keys]
    return described[0] if len(keys) == 1 else {"kind": "public keys", "keys": described}


def _is_raw_signature(source: Source, start: bytes) -> bool:
    """One of SLH-DSA starts with random bytes, and COSE's marker has only three."""
    data = start or files.head(source, markers.HEAD_BYTES)
    return any(each.stateless for each in Params.fitting(data))


@contextmanager
def _reading_envelope(source: Source, kind: markers.Kind) -> Iterator[None]:
    with files.reading(source, envelopes.NOUNS[kind]):
        try:
            yield
        except InvalidSignature as error:  # no verdict was asked for
            raise FormatError(str(error)) from None


def _envelope(kind: markers.Kind, data: bytes, params: Params | None) -> dict[str, Any]:
    reader = envelopes.reader(kind)
    fields = reader.describe(data)
    for signature in reader.signatures_in(data):
        if fitting := _fitting(signature, params):
            return _signature(signature, fitting) | fields
    return fields


def _certificate(data: bytes, params: Params | None) -> dict[str, Any] | None:
    """One of a hash-based key counts as that key. None unless the data is just one."""
    try:
        fields = envelopes.reader("x509").describe(binary := envelopes.binary("x509", data))
    except (FormatError, InvalidSignature):
        return None
    try:
        PublicKey.all_from_bytes(binary, check_certificate=False)
    except FormatError:
        return fields
    keys = PublicKey.all_from_bytes(data, params, check_certificate=False)
    own = _public_key("public key", keys[0])
    return own | fields | own


def _read_token(uri: str, pin: Callable[[], str | None] | None) -> tuple[PublicKey, int | None]:
    from .pkcs11.key import TokenKey

    with TokenKey(uri, pin=pin) as key:
        return key.public_key, key.remaining


def describe_token(uri: str, pin: Callable[[], str | None] | None = None) -> dict[str, Any]:
    """The same for a token's key."""
    key, remaining = _read_token(uri, pin)
    return _public_key("token's key", key) | {"remaining": remaining}


def describe_agent(where: str | None = None) -> dict[str, Any]:
    """The same for the keys that an agent offers this client."""
    from .agent.client import Agent

    with Agent(where) as agent:
        keys = [
            _public_key("agent's key", info.public_key)
            | {"remaining": info.remaining, "allowed": info.allowed}
            for info in agent.list_keys()
        ]
    return {"kind": "agent", "keys": keys}


def _public_key(kind: str, key: PublicKey) -> dict[str, Any]:
    has_capacity = len(key.params.heights) == key.params.d and not key.params.stateless
    return {
        "kind": kind,
        "params": key.params.name,
        "fingerprint": key.fingerprint,
        "standard": key.params.standard,
        "public_key": key.raw.hex(),
        "signature_bytes": key.params.signature_bytes or None,
        "capacity": key.params.capacity if has_capacity else None,
        **key.mode_of().fields(),
    }


def _read_info(path: str, params: str | Params | None) -> "KeyInfo":
    from .keystore.keyfile import read_info

    info = read_info(path)
    _check_named(path, info.public_key.params, params)
    return info


def _check_named(path: str, own: Params, named: str | Params | None) -> None:
    if named and Params.named(named) not in (own, own.public):
        raise FormatError(f"{path} is a key of {own}. Correct or drop --params.")


def _read_device_key(
    source: Source, params: str | Params | None
) -> tuple[PublicKey, device_key.Decoded]:
    data = files.read_small(source, "a device's key")
    with files.reading(source, "a device's key"):
        device = device_key.decode(data)
    _check_named(files.label(source), device.params, params)
    return PublicKey(device.params, device.public_key), device


def _private_key(info: "KeyInfo") -> dict[str, Any]:
    own: tuple[str, ...] = ("id", "derivation", "encrypted", "next_index", "end_index", "remaining")
    own += ("record", "format")
    return _public_key("private key", info.public_key) | {name: getattr(info, name) for name in own}


def _image(image: images.BootImage, params: Params | None) -> dict[str, Any]:
    fitting = _fitting(image.signature, params)
    return image.fields() | {"index": _signature(image.signature, fitting)["index"]}


def _fitting(signature: bytes, params: Params | None) -> list[Params]:
    return [params] * params.fits(signature) if params else Params.fitting(signature)


def _signature(signature: bytes, fitting: list[Params]) -> dict[str, Any]:
    """A signature of XMSS or SLH-DSA does not name its set, and several sets can share a length."""
    indices = {params.index_of(signature) for params in fitting}
    return {
        "kind": "signature",
        "params": fitting[0].name if len(fitting) == 1 else None,
        "fits": [params.name for params in fitting],
        "index": indices.pop() if len(indices) == 1 else None,
        "signature_bytes": len(signature),
    }
