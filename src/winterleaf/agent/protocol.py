"""What passes between a client and an agent: a line of JSON, and then `size` raw bytes."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Any, BinaryIO

from .. import errors
from ..errors import AgentError, FormatError, WinterleafError

VERSION = 1
MAX_LINE_BYTES = 1 << 16
MAX_MESSAGE_BYTES = 1 << 36
MAX_SIGNATURE_BYTES = 1 << 20
MAX_LABEL_LENGTH = 128  # of a request's id, or a client's name
MAX_NAME_LENGTH = 4096  # of a message's name
IDLE_SECONDS = 600
PART_BYTES = 1 << 16

Fields = dict[str, Any]

# What a client raises for an agent's refusal. No reply can make it raise a verdict.
_REFUSALS = {
    kind.code: kind
    for kind in vars(errors).values()
    if isinstance(kind, type)
    and issubclass(kind, WinterleafError)
    and not issubclass(kind, errors.InvalidSignature)
}


class Lost(AgentError):
    """The other end has gone, or has been silent for too long."""


class Channel:
    """One end of a conversation. Its own failures raise Lost, never OSError."""

    def __init__(self, reader: BinaryIO, write: Callable[[bytes], object]) -> None:
        self._reader, self._write = reader, write

    def send(self, fields: Fields, body: bytes = b"") -> None:
        self.write(json.dumps({"version": VERSION, **fields}).encode() + b"\n" + body)

    def write(self, data: bytes) -> None:
        try:
            self._write(data)
        except OSError as error:
            raise Lost(error.strerror or str(error)) from None

    def receive(self) -> Fields:
        """The next line's fields, without `version`."""
        line = self._read(self._reader.readline, MAX_LINE_BYTES)
        if not line.endswith(b"\n"):
            if len(line) < MAX_LINE_BYTES:
                raise Lost("the connection closed within a line")
            raise AgentError(f"a line passes the limit of {MAX_LINE_BYTES:,} bytes.")
        try:
            fields = json.loads(line.decode())
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise AgentError(f"{line[:60]!r} is not a JSON object of the agent's protocol.")
        if (version := field(fields, "version", int)) != VERSION:
            raise AgentError(
                f"one end speaks version {VERSION} of the agent's protocol, and the other "
                f"{str(version)[:20]}. Upgrade the older Winterleaf."
            )
        del fields["version"]
        return fields

    def body(self, size: int) -> Iterator[bytes]:
        while size:
            yield (part := self._read(self._reader.read, min(size, PART_BYTES)))
            size -= len(part)

    def _read(self, read: Callable[[int], bytes], size: int) -> bytes:
        try:
            data = read(size)
        except OSError as error:
            raise Lost(error.strerror or str(error)) from None
        if not data:
            raise Lost("the connection closed")
        return data


def field(fields: Fields, name: str, kind: type, *, optional: bool = False) -> Any:
    """A field of just that type. An optional one may be null or absent. No number is negative."""
    value = fields.get(name)
    if value is None and optional:
        return None
    if type(value) is not kind or (type(value) is int and value < 0):
        raise AgentError(f"the field `{name}` of the agent's protocol is missing or not valid.")
    return value


def check_known(fields: Fields, known: Iterable[str]) -> None:
    """A field that a later release adds must never be passed over."""
    if unknown := fields.keys() - set(known):
        raise AgentError(f"the agent does not know the field {min(unknown)[:40]!r}. Upgrade it.")


def size_of(fields: Fields, limit: int) -> int:
    return check_size(field(fields, "size", int), limit)


def check_size(size: int, limit: int) -> int:
    if size > limit:
        raise FormatError(f"the data passes the agent's limit of {limit:,} bytes.")
    return size


def check_label(text: str, what: str) -> str:
    if not (0 < len(text) <= MAX_LABEL_LENGTH and text.isprintable()):
        raise FormatError(
            f"{what} has from 1 to {MAX_LABEL_LENGTH} printable characters, unlike {text[:40]!r}."
        )
    return text


def check_name(name: str) -> str:
    if len(name) > MAX_NAME_LENGTH:
        raise FormatError(f"a message's name has at most {MAX_NAME_LENGTH:,} characters.")
    return name


def refusal(error: WinterleafError) -> Fields:
    return {"error": error.code, "message": str(error)}


def check_reply(reply: Fields) -> Fields:
    """Raises the error that a refusal stands for."""
    if "error" in reply:
        kind = _REFUSALS.get(field(reply, "error", str), AgentError)
        raise kind(f"the agent refused: {field(reply, 'message', str)}")
    return reply
