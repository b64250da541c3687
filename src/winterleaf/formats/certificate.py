"""What can be checked of an X.509 certificate without its issuer."""

from collections.abc import Callable
from datetime import UTC, datetime

from asn1crypto import core, x509

from ..errors import FormatError, InvalidSignature
from . import der

_ADVICE = "To trust its key all the same, take that out with `winterleaf export`"


def check(data: bytes, verify: Callable[[bytes, bytes], None], now: datetime | None = None) -> None:
    """Raises unless the certificate is in date and, if it names itself as its issuer, passes
    `verify`, which is its own key's. Another issuer's signature is not checked."""
    with der.parsing():
        outer = core.Sequence.load(data, strict=True)
        signed, signature = outer[0].dump(), core.OctetBitString.load(outer[2].dump()).native
        fields = x509.TbsCertificate.load(signed)
        start, end = (_utc(fields["validity"][name].native) for name in ("not_before", "not_after"))
        self_issued = _same(fields["issuer"], fields["subject"])

    now = now or datetime.now(UTC).replace(microsecond=0)
    if now > end:
        raise FormatError(f"the certificate expired on {end:%Y-%m-%d at %H:%M:%S} UTC. {_ADVICE}")
    if now < start:
        raise FormatError(
            f"the certificate is not valid before {start:%Y-%m-%d at %H:%M:%S} UTC. "
            f"Check this machine's clock. {_ADVICE}"
        )
    if self_issued:
        try:
            verify(signed, signature)
        except InvalidSignature:
            raise FormatError(
                "the certificate fails its own self-signature, so it is damaged or was altered. "
                "Get it again from its owner"
            ) from None


def _utc(time: object) -> datetime:
    if not isinstance(time, datetime) or not time.tzinfo:
        raise ValueError
    return time.astimezone(UTC)


def _same(issuer: x509.Name, subject: x509.Name) -> bool:
    """RFC 5280, section 7.1: letter case and the type of a string make no difference."""
    try:
        return bool(issuer.dump() == subject.dump() or issuer == subject)
    except (ValueError, TypeError):  # a name that the comparison does not cover, such as an emoji
        return False
