"""Reading X.509 certificates (RFC 5280) and requests (RFC 2986), of any algorithm."""

import hashlib
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import Any

from asn1crypto import core, csr, x509

from .. import files
from ..errors import FormatError, InvalidSignature
from ..files import Source
from ..messages import Message
from . import armour, asn1, der, markers, own_keys
from .signatures import Key

MAX_BYTES = files.MAX_FILE_BYTES

_ADVICE = "To trust its key all the same, take that out with `winterleaf export`"
_VERSION = b"\xa0"  # the tag of a certificate's first field, which may be absent
_USAGES = {"digital_signature": "sign files", "key_cert_sign": "sign certificates"}


def identifier(key: bytes) -> bytes:
    """RFC 7093's first method, from the bits of a subjectPublicKey."""
    return hashlib.sha256(key).digest()[:20]


class Signed:
    """What a certificate and a request have in common. Nothing here is verified."""

    subject: bytes  # a Name in DER
    key_info: bytes  # the subject's SubjectPublicKeyInfo

    def __init__(self, data: bytes) -> None:
        with der.parsing():
            self.signed, self.algorithm, signature = asn1.members_of(data)
            if (bits := core.OctetBitString.load(signature)).unused_bits:
                raise ValueError
            self.data, self.signature = data, bytes(bits.native)
            self._read_fields(asn1.members_of(self.signed))
            self.subject_text = text_of(self.subject)

    def _read_fields(self, members: list[bytes]) -> None:
        raise NotImplementedError

    def is_of(self, key: Key) -> bool:
        """Whether the subject's key is this one."""
        try:
            own = der.read_key(self.key_info)
        except FormatError:
            return False
        is_same_set = own.params in (None, key.params) and own.prehash == key.prehash
        return (own.raw, own.scheme) == (key.raw, key.params.scheme) and is_same_set

    def check_algorithm(self, key: Key) -> None:
        if not der.is_algorithm_of(self.algorithm, key.params, key.prehash):
            raise InvalidSignature(f"its algorithm is not the key's, {key.params.public}")


class Request(Signed):
    def _read_fields(self, members: list[bytes]) -> None:
        fields = csr.CertificationRequestInfo.load(self.signed)
        if fields["version"].native != "v1":
            raise ValueError
        self.subject, self.key_info = members[1:3]
        attributes = fields["attributes"] or ()
        self.asks_for_more = any(each["type"].native == "extension_request" for each in attributes)


class Certificate(Signed):
    def _read_fields(self, members: list[bytes]) -> None:
        fields = self._fields = x509.TbsCertificate.load(self.signed)
        after_version = members[members[0].startswith(_VERSION) :]
        self.serial_number, self._algorithm, self.issuer, _, *rest = after_version
        self.subject, self.key_info = rest[:2]
        self.issuer_text, validity = text_of(self.issuer), fields["validity"]
        self.start, self.end = (_utc(validity[name].native) for name in ("not_before", "not_after"))

    def extension(self, name: str) -> Any:
        """Its value in asn1crypto's terms, or None."""
        with der.parsing():
            found = [x for x in self._fields["extensions"] or () if x["extn_id"].native == name]
            return found[0]["extn_value"].parsed.native if found else None

    @property
    def identifier(self) -> bytes | None:
        return self.extension("key_identifier") or None

    def check_algorithm(self, key: Key) -> None:
        super().check_algorithm(key)
        if self._algorithm != self.algorithm:
            raise InvalidSignature("it names two algorithms for its signature")

    def check(
        self,
        verify: Callable[[bytes, bytes], None],
        now: datetime | None = None,
        advice: str = _ADVICE,
    ) -> None:
        """Raises unless it is in date and, if it names itself or its key as its issuer, passes
        `verify`, which is its own key's. Another issuer's signature is not checked."""
        now = now or datetime.now(UTC).replace(microsecond=0)
        if now > self.end:
            raise FormatError(f"the certificate expired on {_shown(self.end)}. {advice}")
        if now < self.start:
            raise FormatError(
                f"the certificate is not valid before {_shown(self.start)}. "
                f"Check this machine's clock. {advice}"
            )
        issuers = (self.extension("authority_key_identifier") or {}).get("key_identifier")
        if same_name(self.issuer, self.subject) or (issuers and issuers == self.identifier):
            try:
                verify(self.signed, self.signature)
            except InvalidSignature:
                raise FormatError(
                    "the certificate fails its own self-signature, so it is damaged or was "
                    "altered. Get it again from its owner"
                ) from None


def _shown(time: datetime) -> str:
    return f"{time:%Y-%m-%d at %H:%M:%S} UTC"


def _utc(time: object) -> datetime:
    if not isinstance(time, datetime) or not time.tzinfo:
        raise ValueError
    return time.astimezone(UTC)


def text_of(name: bytes) -> str:
    parsed = x509.Name.load(name)
    return str(parsed.human_friendly) if parsed.chosen else ""


def same_name(one: bytes, other: bytes) -> bool:
    """RFC 5280, section 7.1: letter case and the type of a string make no difference."""
    try:
        return one == other or bool(x509.Name.load(one) == x509.Name.load(other))
    except (ValueError, TypeError):  # a name that the comparison does not cover, such as an emoji
        return False


def parse(data: bytes) -> Certificate | Request:
    """A request has at most four fields, and a certificate at least six."""
    with der.parsing():
        is_request = len(asn1.members_of(asn1.members_of(data)[0])) <= 4
    return Request(data) if is_request else Certificate(data)


def _all_in(source: Source, what: str) -> list[Certificate | Request]:
    data = files.read_small(source, what)
    with files.reading(source, what):
        own_keys.refuse(data, f"Give {what} here")
        blocks = armour.unwrap(data)
        wanted = [b.data for b in blocks if not b.label or markers.LABELS.get(b.label) == "x509"]
        if not wanted:
            raise FormatError(f"its PEM block is a {blocks[0].label}")
        return [*map(parse, wanted)]


def load_all(source: Source) -> list[Certificate]:
    found = _all_in(source, "a certificate")
    with files.reading(source, "a certificate"):
        if any(isinstance(each, Request) for each in found):
            raise FormatError("it is a request, which `winterleaf cert --csr` turns into one")
    return [each for each in found if isinstance(each, Certificate)]


def load_request(source: Source) -> Request:
    match _all_in(source, "a request"):
        case [Request() as request]:
            return request
    raise FormatError(f"{files.label(source)} is a certificate, or more than one request.")


def choose(certificates: Iterable[Certificate], key: Key, usage: str) -> Certificate:
    """The key's own, which must be in date and allow that usage. Of several, the last to expire."""
    if not (own := [each for each in certificates if each.is_of(key)]):
        raise FormatError("no certificate that was given is of the key that signs. Check both.")
    chosen = max(own, key=lambda each: each.end)
    chosen.check(key.verify, advice="Renew it with `winterleaf cert`.")
    if usage not in (chosen.extension("key_usage") or [usage]):
        raise FormatError(f"the key's certificate does not let it {_USAGES[usage]}.")
    return chosen


def _sound(data: bytes) -> Certificate | Request:
    try:
        return parse(data)
    except FormatError as error:
        raise InvalidSignature(str(error)) from None


def read(key: Key, data: bytes, _content: Message | None = None) -> tuple[Message, bytes]:
    """What its issuer signed, and the signature."""
    (found := _sound(data)).check_algorithm(key)
    return found.signed, found.signature


def signatures_in(data: bytes) -> list[bytes]:
    return [_sound(data).signature]


def describe(data: bytes) -> dict[str, Any]:
    if isinstance(found := _sound(data), Request):
        return {"kind": "certificate request", "subject": found.subject_text}
    return {
        "kind": "certificate",
        "subject": found.subject_text,
        "issuer": found.issuer_text,
        "ca": bool((found.extension("basic_constraints") or {}).get("ca")),
        "not_before": f"{found.start:%Y-%m-%dT%H:%M:%SZ}",
        "not_after": f"{found.end:%Y-%m-%dT%H:%M:%SZ}",
    }
