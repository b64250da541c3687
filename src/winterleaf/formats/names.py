"""A distinguished name, as people type one."""

import re

from cryptography.x509 import Name, NameOID

from ..errors import FormatError

_MORE_TYPES = {
    "EMAILADDRESS": NameOID.EMAIL_ADDRESS,
    "E": NameOID.EMAIL_ADDRESS,
    "SERIALNUMBER": NameOID.SERIAL_NUMBER,
}
_PRINTABLE = r"[A-Za-z0-9 '()+,./:=?-]*"  # ASN.1's PrintableString
_ALPHABETS = dict.fromkeys([NameOID.SERIAL_NUMBER, NameOID.DN_QUALIFIER], _PRINTABLE)
_ALPHABETS |= dict.fromkeys([NameOID.EMAIL_ADDRESS, NameOID.DOMAIN_COMPONENT], "[ -~]*")
_ALPHABETS[NameOID.COUNTRY_NAME] = "[A-Za-z]{2}"
_MOST_CHARACTERS = 4096
_EXAMPLE = "as in 'CN=Example Root,O=Example', with a \\ before each , + ; < > or \" in a value"


def encode(text: str) -> bytes:
    """The DER of RFC 4514's `CN=a,O=b`, or of OpenSSL's `/O=b/CN=a`, which is the same name."""
    if len(text := text.strip()) > _MOST_CHARACTERS or not text.isprintable():
        raise FormatError(f"a name has at most {_MOST_CHARACTERS:,} characters, all printable.")
    if text.startswith("/"):
        parts = [_escaped(part) for part in reversed(re.findall(r"(?:\\.|[^/])+", text))]
    else:
        parts = re.findall(r"(?:\\.|[^,])+", text)
    pairs = [part.partition("=") for part in parts]
    tidied = ",".join(f"{kind.strip().upper()}={value.strip()}" for kind, _, value in pairs)
    try:
        if not pairs or not all(value.strip() for *_, value in pairs):
            raise ValueError
        name = Name.from_rfc4514_string(tidied, _MORE_TYPES)
        for each in name:
            if not re.fullmatch(_ALPHABETS.get(each.oid, ".*"), str(each.value)):
                raise ValueError(f"{str(each.value)[:40]!r} has a character that its type forbids")
        return name.public_bytes()
    except ValueError as error:
        cause = f" ({error})" if str(error) else ""
        raise FormatError(f"{text[:80]!r} is not a name{cause}. Write it {_EXAMPLE}.") from None


def _escaped(part: str) -> str:
    return re.sub(r'([,+"<>;\\])', r"\\\1", re.sub(r"\\(.)", r"\1", part))
