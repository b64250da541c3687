"""The URI of a token's key (RFC 7512). No message repeats a value, since one may be the PIN."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote_to_bytes

from .. import files
from ..errors import FormatError
from ..formats.text import decode

MAX_CHARACTERS = 8192

_PATH = {"token", "manufacturer", "model", "serial", "object", "id", "type"}
_PATH |= {"slot-id", "slot-description", "slot-manufacturer"}
_PATH |= {"library-description", "library-manufacturer", "library-version"}
_QUERY = {"module-path", "pin-source", "pin-value"}


@dataclass(frozen=True)
class Uri:
    attributes: dict[str, bytes] = field(repr=False)

    @classmethod
    def parse(cls, text: str) -> "Uri":
        if not files.is_token_uri(text) or len(text) > MAX_CHARACTERS or not text.isprintable():
            raise FormatError(
                f"a token's key is named by pkcs11: and at most {MAX_CHARACTERS:,} printable "
                "characters (RFC 7512)."
            )
        path, _, query = text.strip()[len("pkcs11:") :].partition("?")
        uri = cls(_attributes(path.split(";"), _PATH) | _attributes(query.split("&"), _QUERY))
        if not uri.attributes.get("module-path"):
            raise FormatError("the URI names no module. End it with ?module-path=/path/to/its.so")
        if uri.attributes.keys() >= {"pin-source", "pin-value"}:
            raise FormatError("the URI has both pin-source and pin-value. Drop one.")
        if uri.attributes.get("type", b"private").lower() not in (b"private", b"public"):
            raise FormatError("the URI's type must be private or public.")
        return uri

    def text(self, name: str) -> str | None:
        value = self.attributes.get(name)
        return None if value is None else value.decode(errors="replace")

    def allows(self, **actual: object) -> bool:
        """Whether each of these attributes is absent or has that value. `_` stands for `-`."""
        return all(self.text(k.replace("_", "-")) in (None, str(v)) for k, v in actual.items())

    def own_files(self) -> list[Path]:
        """Those that it names, which no output may replace."""
        named = (self.text(name) for name in ("module-path", "pin-source"))
        return [Path(_path(each)) for each in named if each]

    def pin(self) -> str | None:
        """Its own, or the first line of the file that it names."""
        if (source := self.text("pin-source")) is None:
            return self.text("pin-value")
        path = _path(source)
        data = files.read_small(path, "a PIN")
        with files.reading(path, "a PIN"):
            return decode(data).replace("\r", "\n").partition("\n")[0]


def _path(source: str) -> str:
    return re.sub("^file:(//)?", "", source)


def _attributes(parts: list[str], known: set[str]) -> dict[str, bytes]:
    """One that is passed over could select another key, so each must be known."""
    found = {}
    for name, equals, value in (part.partition("=") for part in parts if part):
        if (name := name.strip().lower()) not in known or not equals:
            shown = f"`{name}`" if equals and re.fullmatch("[a-z-]{1,30}", name) else "a part"
            side = "before" if known is _PATH else "after"
            raise FormatError(
                f"the URI has {shown} {side} its `?`, where it can have {', '.join(sorted(known))}."
            )
        if ";" in value or "?" in value:
            raise FormatError("after the URI's `?`, attributes are joined by &, not by ; or ?.")
        if name in found:
            raise FormatError(f"the URI has `{name}` twice.")
        if re.search("%(?![0-9a-fA-F]{2})", value):
            raise FormatError(
                f"the URI's `{name}` has a % without two hex digits. Write it as %25."
            )
        found[name] = unquote_to_bytes(value)
        if b"\0" in found[name] and name != "id":
            raise FormatError(f"the URI's `{name}` has a zero byte.")
    return found
