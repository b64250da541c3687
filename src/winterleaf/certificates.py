"""Making X.509 certificates and requests with a hash-based key (RFC 9802, RFC 9909)."""

import secrets
import warnings
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any, Literal, NamedTuple, get_args

from asn1crypto import core, pem, x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.serialization import load_der_public_key
from cryptography.x509 import load_der_x509_csr

from . import files
from .base_key import BaseKey
from .errors import FormatError, InvalidSignature, WinterleafWarning
from .files import Source, StrPath
from .formats import armour, asn1, certificate, der, envelopes, names
from .formats.certificate import Certificate, Request
from .outputs import Kind, Outputs
from .public_key import PublicKey

Purpose = Literal["ca", "code-signing", "device"]

_LAST_TIME = datetime(9999, 12, 31, 23, 59, 59, tzinfo=UTC)


class _Profile(NamedTuple):
    days: int
    usages: set[str]
    extended_usage: str | None


_PROFILES: dict[Purpose, _Profile] = {
    "ca": _Profile(7305, {"digital_signature", "key_cert_sign", "crl_sign"}, None),
    "code-signing": _Profile(3653, {"digital_signature"}, "code_signing"),
    "device": _Profile(3653, {"digital_signature"}, "client_auth"),
}


@dataclass(frozen=True)
class Subject:
    """Whom a certificate is for: a name and a SubjectPublicKeyInfo, both in DER."""

    name: bytes
    key_info: bytes

    @classmethod
    def of(cls, name: str, key: PublicKey | Source, params: str | None = None) -> "Subject":
        """A file may hold a public key of any algorithm."""
        if isinstance(key, PublicKey):
            return cls(names.encode(name), key.export("der"))
        data = files.read_small(key, "a public key")
        with files.reading(key, "a public key"):
            if info := _foreign_key_info(data):
                return cls(names.encode(name), _checked(info))
            return cls.of(name, PublicKey.from_bytes(data, params))

    @classmethod
    def of_request(cls, source: Source) -> "Subject":
        """The request must be signed by its own key. Extensions that it asks for are ignored."""
        request, file = certificate.load_request(source), files.label(source)
        if not request.subject_text:
            raise FormatError(f"{file} names no subject.")
        match _is_self_signed(request):
            case False:
                raise FormatError(f"{file} fails its own signature, so it is damaged or altered.")
            case None:
                raise FormatError(
                    f"{file} is signed by an algorithm that cannot be checked here. Check it with "
                    "its own tool, and give its name and key with --subject and --subject-key."
                )
        if request.asks_for_more:
            ignored = f"the extensions that {file} asks for are not copied."
            warnings.warn(ignored, WinterleafWarning, stacklevel=2)
        return cls(request.subject, request.key_info)


def _own_key(key_info: bytes) -> PublicKey | None:
    with suppress(FormatError):
        return PublicKey.from_bytes(key_info)
    return None


def _foreign_key_info(data: bytes) -> bytes | None:
    with suppress(FormatError), der.parsing():
        [block] = armour.unwrap(data)
        info = asn1.SubjectPublicKeyInfo.load(block.data, strict=True)
        if info["key"].native and not der.is_hash_based(info["algorithm"]["algorithm"].dotted):
            return block.data
    return None


def _checked(key_info: bytes) -> bytes:
    """A key of an algorithm that `cryptography` knows must be a sound one."""
    try:
        load_der_public_key(key_info)
    except UnsupportedAlgorithm:
        pass
    except ValueError:
        raise FormatError("its key is damaged") from None
    return key_info


def _is_self_signed(request: Request) -> bool | None:
    """None if its algorithm is not known."""
    try:
        if key := _own_key(request.key_info):
            request.check_algorithm(key)
            key.verify(request.signed, request.signature)
            return True
        theirs = load_der_x509_csr(request.data)
        theirs.public_key()
        return theirs.is_signature_valid
    except InvalidSignature:
        return False
    except (UnsupportedAlgorithm, ValueError):
        return None


@dataclass(frozen=True)
class UnsignedCertificate:
    """A certificate or a request that has passed every check, and is ready to be signed."""

    key: BaseKey
    label: str
    content: bytes

    def __str__(self) -> str:
        own = certificate.parse(self._assemble(b""))
        until = f", until {own.end:%Y-%m-%d}" if isinstance(own, Certificate) else ""
        return f"{self.label.lower()} for {own.subject_text}{until}"

    def _assemble(self, signature: bytes) -> bytes:
        bits = core.OctetBitString(signature).dump()
        return asn1.sequence(self.content, _algorithm(self.key), bits)

    def sign(self, form: Literal["pem", "der"] = "pem") -> bytes:
        """Spends one index."""
        if form not in ("pem", "der"):
            raise FormatError(f"{form!r} is not a certificate's format; choose from pem, der")
        data = self._assemble(self.key.sign(self.content, name=str(self)[:4096]))
        return data if form == "der" else bytes(pem.armor(self.label, data))

    def save(self, path: StrPath, *, force: bool = False, keep: Iterable[Source] = ()) -> None:
        """Writes PEM, or DER if the name ends in .der. It replaces only this key's earlier one for
        the same name and key. `force` replaces other files too, but no key and none to `keep`."""
        own = certificate.parse(self._assemble(b""))

        def is_earlier(head: bytes) -> bool:
            with suppress(FormatError, InvalidSignature):
                old = certificate.parse(envelopes.binary("x509", head))
                self.key.public_key.verify(old.signed, old.signature)
                is_alike = (type(old), old.subject) == (type(own), own.subject)
                return is_alike and old.key_info == own.key_info and len(files.pem_labels(head)) < 2
            return False

        kind = Kind(f"a {self.label.lower()} by this key for the same subject", is_earlier)
        size = 2 * (len(self.content) + self.key.params.signature_bytes)
        output = Outputs([path], kind, inputs=[*keep, *self.key.own_files], force=force, size=size)
        output.write([self.sign("der" if str(path).lower().endswith(".der") else "pem")])


def _algorithm(key: BaseKey) -> bytes:
    return der.algorithm_of(key.params, key.public_key.prehash)


def request(key: BaseKey, subject: str) -> UnsignedCertificate:
    """A request for a certificate of this key."""
    own = Subject.of(subject, key.public_key)
    content = asn1.sequence(core.Integer(0).dump(), own.name, own.key_info, asn1.tagged(0))
    return UnsignedCertificate(key, "CERTIFICATE REQUEST", content)


def self_signed(
    key: BaseKey, subject: str, *, purpose: Purpose = "ca", days: int | None = None
) -> UnsignedCertificate:
    """A certificate of this key, by this key."""
    return _certificate(key, Subject.of(subject, key.public_key), None, purpose, days)


def issue(
    key: BaseKey,
    subject: Subject,
    issuer: Source,
    *,
    purpose: Purpose = "code-signing",
    days: int | None = None,
) -> UnsignedCertificate:
    """A certificate for another. `issuer` has this key's own, which must be a CA's."""
    own = certificate.choose(certificate.load_all(issuer), key.public_key, "key_cert_sign")
    constraints = own.extension("basic_constraints") or {}
    if not constraints.get("ca") or (purpose == "ca" and constraints["path_len_constraint"] == 0):
        below = " that may certify another CA" * (purpose == "ca")
        raise FormatError(f"{files.label(issuer)} is not the certificate of a CA{below}.")
    if certificate.same_name(own.subject, subject.name):
        raise FormatError(
            "the subject has its issuer's name, so the certificate would pass for a self-signed "
            "one that is damaged. Give it another name."
        )
    return _certificate(key, subject, own, purpose, days)


def _certificate(
    key: BaseKey, subject: Subject, issuer: Certificate | None, purpose: Purpose, days: int | None
) -> UnsignedCertificate:
    if purpose not in _PROFILES:
        raise FormatError(f"{purpose!r} is no purpose; choose from {', '.join(get_args(Purpose))}")
    content = asn1.sequence(
        asn1.tagged(0, x509.Version("v3").dump()),
        core.Integer(1 << 126 | secrets.randbits(126)).dump(),
        _algorithm(key),
        issuer.subject if issuer else subject.name,
        x509.Validity(_validity(days, _PROFILES[purpose].days, issuer)).dump(),
        subject.name,
        subject.key_info,
        asn1.tagged(3, x509.Extensions(_extensions(subject, issuer, purpose)).dump()),
    )
    return UnsignedCertificate(key, "CERTIFICATE", content)


def _validity(days: int | None, default: int, issuer: Certificate | None) -> dict[str, x509.Time]:
    """By default it ends no later than its issuer's."""
    start = datetime.now(UTC).replace(microsecond=0)
    last = issuer.end if issuer else _LAST_TIME
    most = (last - start).days + 1
    if days is not None and not 1 <= days <= most:
        ending = f", since its issuer's ends on {last:%Y-%m-%d}" * bool(issuer)
        raise FormatError(f"the certificate can last from 1 to {most:,} days{ending}.")
    end = start + min(timedelta(days or default), last - start)
    return {
        name: x509.Time("utc_time" if time.year < 2050 else "general_time", time)
        for name, time in (("not_before", start), ("not_after", end))
    }


def _extensions(subject: Subject, issuer: Certificate | None, purpose: Purpose) -> list[Any]:
    def identifier(key_info: bytes) -> bytes:
        with der.parsing():
            return certificate.identifier(asn1.SubjectPublicKeyInfo.load(key_info)["key"].native)

    profile, own = _PROFILES[purpose], identifier(subject.key_info)
    issuers = issuer.identifier or identifier(issuer.key_info) if issuer else own
    critical = {"basic_constraints": {"ca": purpose == "ca"}, "key_usage": profile.usages}
    others = {"key_identifier": own, "authority_key_identifier": {"key_identifier": issuers}}
    if profile.extended_usage:
        others["extended_key_usage"] = [profile.extended_usage]
    return [
        {"extn_id": name, "critical": name in critical, "extn_value": value}
        for name, value in (critical | others).items()
    ]
