"""CMS's SignedData (RFC 5652) with HSS (RFC 9708) and SLH-DSA (RFC 9814)."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, ClassVar

from asn1crypto import algos, cms, core

from .. import files, messages
from ..errors import FormatError, InvalidSignature
from ..files import Source
from ..messages import Message, Named
from . import asn1, certificate, der
from .certificate import Certificate
from .signatures import Key, SignatureFormat, Unsigned, suffix

MAX_BYTES = 64 << 20

# Each digest's bytes. Those of SHAKE are RFC 8702's.
_DIGESTS = {"sha256": 32, "sha384": 48, "sha512": 64, "shake128": 32, "shake256": 64}
_DIGESTS |= {"sha3_256": 32, "sha3_384": 48, "sha3_512": 64}
_PROTECTION = "cms_algorithm_protection"  # RFC 6211
_NO_CHAINS = "No chain is followed, so give the signer's own certificate"
_VERSIONS = "v1", "v3", "v4", "v5"
_MOST_ATTRIBUTE_BYTES = 1 << 20


def _digest(name: str, message: Message) -> bytes:
    state: Any = hashlib.new(name.replace("shake", "shake_"))
    for chunk in messages.chunks(message):
        state.update(chunk)
    return bytes(state.digest(_DIGESTS[name]) if "shake" in name else state.digest())


def _digest_for(key: Key) -> str:
    if key.params.stateless:
        return der.prehash_of(key.params)
    return "sha256" if key.params.hash == "SHA2-256" else "shake256"


class Cms:
    """The format `cms`: detached DER, with signed attributes. It carries the certificates in these
    files, one of which must be the key's. With none, it names the key by its identifier."""

    name: ClassVar[SignatureFormat] = "cms"

    def __init__(self, *certificates: Source) -> None:
        loaded = (each for source in certificates for each in certificate.load_all(source))
        self._certificates = list({each.data: each for each in loaded}.values())

    def path_for(self, file: Source) -> Path:
        return files.signature_path(file, suffix(self.name))

    def prepare(self, key: Key, message: Message) -> Unsigned:
        """The attributes have no time, so an agent can tell that a request is a repeat."""
        name, algorithm = _digest_for(key), der.algorithm_of(key.params)
        digest = asn1.sequence(algos.DigestAlgorithmId(name).dump())  # with no NULL (RFC 5754)
        data = cms.ContentType("data").dump()
        values = {
            "content_type": data,
            "message_digest": core.OctetString(_digest(name, message)).dump(),
            _PROTECTION: asn1.sequence(digest, asn1.tagged(1, *asn1.members_of(algorithm))),
        }
        attributes = sorted(
            asn1.sequence(cms.CMSAttributeType(kind).dump(), asn1.set_of(value))
            for kind, value in values.items()
        )
        carried = sorted(each.data for each in self._certificates)
        version = cms.CMSVersion("v1" if carried else "v3").dump()
        info = version, self._signer(key), digest, asn1.tagged(0, *attributes), algorithm

        def finish(signature: bytes) -> bytes:
            signed_data = asn1.sequence(
                version,
                asn1.set_of(digest),
                asn1.sequence(data),
                asn1.tagged(0, *carried) if carried else b"",
                asn1.set_of(asn1.sequence(*info, core.OctetString(signature).dump())),
            )
            return asn1.sequence(cms.ContentType("signed_data").dump(), asn1.tagged(0, signed_data))

        signed = Named(asn1.set_of(*attributes), f"{messages.name_of(message)} (CMS)".lstrip())
        return Unsigned(signed, finish, len(finish(bytes(key.params.signature_bytes))))

    def _signer(self, key: Key) -> bytes:
        if not self._certificates:
            named = cms.SignerIdentifier("subject_key_identifier", certificate.identifier(key.raw))
            return bytes(named.dump())
        own = certificate.choose(self._certificates, key, "digital_signature")
        return asn1.sequence(own.issuer, own.serial_number)


@contextmanager
def _parsing() -> Iterator[None]:
    try:
        yield
    except FormatError:
        raise
    except der.PARSER_ERRORS:
        raise InvalidSignature("it is not CMS's SignedData, or is damaged or cut short") from None


def _signed_data(data: bytes) -> cms.SignedData:
    whole = cms.ContentInfo.load(data, strict=True)
    if whole["content_type"].native != "signed_data" or len(whole) != 2:
        raise ValueError
    return whole["content"]


def _content_of(signed: cms.SignedData) -> bytes | None:
    content = signed["encap_content_info"]["content"]
    return None if isinstance(content, core.Void) else bytes(content)


def _names(signer: cms.SignerInfo, carried: Certificate) -> bool:
    named = signer["sid"].chosen
    if isinstance(named, core.OctetString):
        return bool(named.native == carried.identifier)
    return bool(named.contents == carried.issuer + carried.serial_number)


def _signer(signed: cms.SignedData, key: Key) -> cms.SignerInfo:
    """Of several, it is the one with this key's algorithm, and then its certificate."""
    algorithm = der.algorithm_of(key.params)
    signers = [s for s in signed["signer_infos"] if s["signature_algorithm"].dump() == algorithm]
    if not signers:
        raise InvalidSignature(
            f"no signer's algorithm is the key's, {key.params.public}. {_NO_CHAINS}"
        )
    choices = (each for each in signed["certificates"] or () if each.name == "certificate")
    carried = [Certificate(asn1.sequence(each.chosen.contents)) for each in choices]
    for signer in signers:
        named = [each for each in carried if _names(signer, each)]
        if all(each.is_of(key) for each in named):
            return signer
    raise InvalidSignature(f"its signer's certificate is of another key. {_NO_CHAINS}")


def _check_outline(signed: cms.SignedData, signer: cms.SignerInfo) -> None:
    """No signature covers these fields, but other verifiers act on them."""
    listed = [each["algorithm"].dotted for each in signed["digest_algorithms"]]
    version = "v3" if signer["sid"].name == "subject_key_identifier" else "v1"
    if signer["version"].native != version or signed["version"].native not in _VERSIONS:
        raise ValueError
    if signer["digest_algorithm"]["algorithm"].dotted not in listed:
        raise InvalidSignature("its signer's digest is not among those that it lists")


def _attributes(signer: cms.SignerInfo, content_type: str) -> tuple[bytes, bytes]:
    """Their DER, and the digest that they state (RFC 5652, sections 5.3 and 11)."""
    data = asn1.set_of(signer["signed_attrs"].contents)
    found: dict[str, Any] = {}
    for attribute in cms.CMSAttributes.load(data, strict=True):
        kind, values = attribute["type"].native, attribute["values"]
        if kind in ("content_type", "message_digest", _PROTECTION):
            if kind in found or len(values) != 1:
                raise InvalidSignature(f"its attribute {kind} has other than one value")
            found[kind] = values[0]
    if found["content_type"].native != content_type:
        raise InvalidSignature("its content's type is not the one that was signed")
    for name in ("digest_algorithm", "signature_algorithm") * (_PROTECTION in found):
        if found[_PROTECTION][name]["algorithm"].dotted != signer[name]["algorithm"].dotted:
            raise InvalidSignature("its algorithms are not those that were signed")
    return data, found["message_digest"].native


def _check_no_attributes(start: bytes) -> None:
    """Anyone can take a signature's attributes out, and pass them off as its content."""
    with suppress(*der.PARSER_ERRORS):
        kinds = {each["type"].native for each in cms.CMSAttributes.load(start)}
        if kinds >= {"content_type", "message_digest"}:
            raise InvalidSignature("its content is the signed attributes of another signature")


def read(key: Key, data: bytes, content: Message | None) -> tuple[Message, bytes]:
    """What is signed, and its signature. `content` is the file that it is said to be of."""
    with _parsing():
        signer = _signer(signed := _signed_data(data), key)
        attached, signature = _content_of(signed), signer["signature"].native
        content_type = signed["encap_content_info"]["content_type"].native
        digest = signer["digest_algorithm"]["algorithm"].native
        _check_outline(signed, signer)
        has_attributes = not isinstance(signer["signed_attrs"], core.Void)
        attributes, stated = _attributes(signer, content_type) if has_attributes else (b"", b"")
    if (message := attached if content is None else content) is None:
        raise FormatError(messages.DETACHED)
    if content is not None and attached is not None:
        messages.check_is(content, message := attached)
    if digest not in _DIGESTS or len(attributes) > _MOST_ATTRIBUTE_BYTES:
        raise InvalidSignature("its digest is weak or unknown, or its attributes pass 1 MiB")
    if not has_attributes:
        if content_type != "data":
            raise InvalidSignature("its content is not plain data, and its type is not signed")
        start, message = messages.peeked(message, _MOST_ATTRIBUTE_BYTES)
        _check_no_attributes(start)
        return message, signature
    if _digest(digest, message) != stated:
        raise InvalidSignature("the content does not have the digest that was signed")
    return attributes, signature


def signatures_in(data: bytes) -> list[bytes]:
    with _parsing():
        return [signer["signature"].native for signer in _signed_data(data)["signer_infos"]]


def describe(data: bytes) -> dict[str, Any]:
    with _parsing():
        signed = _signed_data(data)
        return {
            "kind": "CMS signature",
            "detached": _content_of(signed) is None,
            "signers": len(signed["signer_infos"]),
            "certificates": len(signed["certificates"] or ()),
        }
