"""SHA256SUMS, as GNU `sha256sum` writes it. A name is bytes, with `/` between its parts."""

import codecs
import re
from collections.abc import Mapping

from ..errors import FormatError

Digests = Mapping[bytes, bytes]  # each file's SHA-256, by its name

_ESCAPES = {b"\\": rb"\\", b"\n": rb"\n", b"\r": rb"\r"}
_UNESCAPES = {escape: byte for byte, escape in _ESCAPES.items()}
_LINE = re.compile(rb"(\\?)([0-9a-fA-F]{64}) [ *]([^\0]+)")


def encode(digests: Digests) -> bytes:
    return b"".join(_line(name, digests[name]) for name in sorted(digests))


def _line(name: bytes, digest: bytes) -> bytes:
    if name == b"-":  # which `sha256sum -c` would take for its standard input
        name = b"./-"
    escaped = re.sub(rb"[\\\n\r]", lambda found: _ESCAPES[found[0]], name)
    return b"%s%s  %s\n" % (b"\\" * (escaped != name), digest.hex().encode(), escaped)


def decode(data: bytes) -> Digests:
    digests: dict[bytes, bytes] = {}
    for number, whole in enumerate(data.removeprefix(codecs.BOM_UTF8).split(b"\n"), 1):
        line = whole.removesuffix(b"\r")
        if not line or line.startswith(b"#"):
            continue
        try:
            name, digest = _parse(line)
        except FormatError as error:
            raise FormatError(f"line {number} {error}") from None
        if name in digests:
            raise FormatError(f"line {number} names a file for the second time")
        digests[name] = digest
    if not digests:
        raise FormatError("it names no file")
    return digests


def _parse(line: bytes) -> tuple[bytes, bytes]:
    if not (found := _LINE.fullmatch(line)):
        raise FormatError("is not a SHA-256, two spaces and a name")
    is_escaped, digest, name = found.groups()
    if is_escaped:
        try:
            name = re.sub(rb"\\.?", lambda escape: _UNESCAPES[escape[0]], name)
        except KeyError:
            raise FormatError("has an escape that `sha256sum` does not write") from None
    name = name.removeprefix(b"./")
    if {b"", b".", b".."} & set(name.split(b"/")):
        raise FormatError("has a name that could lead outside the folder")
    return name, bytes.fromhex(digest.decode())
