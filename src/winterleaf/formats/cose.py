"""COSE_Sign1 (RFC 9052) with HSS (RFC 8778)."""

import io
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

import cbor2

from .. import files, messages
from ..errors import FormatError, InvalidSignature
from ..files import Source
from ..messages import Message
from .signatures import Key, SignatureFormat, Unsigned, suffix

MAX_BYTES = 64 << 20

_SIGN1, _ALGORITHM, _CRITICAL, _HSS_LMS = 18, 1, 2, -46
_UNDERSTOOD = _ALGORITHM, 3, 4  # the content's type and the key's id change nothing here
_BYTE_STRING = 2


class _Sign1(NamedTuple):
    protected: bytes
    header: dict[int | str, Any]  # the protected one
    payload: bytes | None
    signature: bytes


def _to_be_signed(protected: bytes, payload: Message) -> Message:
    """RFC 9052, section 4.4. The payload comes last, so it need not be in memory."""

    def start(payload_bytes: int) -> bytes:
        encoder = cbor2.CBOREncoder(stream := io.BytesIO())
        encoder.encode_length(_BYTE_STRING, payload_bytes)
        return cbor2.dumps(["Signature1", protected, b"", b""])[:-1] + stream.getvalue()

    return messages.prefixed(start, payload)


@dataclass(frozen=True)
class Cose:
    """The format `cose`: a tagged COSE_Sign1 whose payload is detached."""

    name: ClassVar[SignatureFormat] = "cose"

    def path_for(self, file: Source) -> Path:
        return files.signature_path(file, suffix(self.name))

    def prepare(self, key: Key, message: Message) -> Unsigned:
        protected = cbor2.dumps({_ALGORITHM: _HSS_LMS})

        def finish(signature: bytes) -> bytes:
            return cbor2.dumps(cbor2.CBORTag(_SIGN1, [protected, {}, None, signature]))

        size = len(finish(bytes(key.params.signature_bytes)))
        return Unsigned(_to_be_signed(protected, message), finish, size)


class _Untagged(dict[int, Any]):
    """cbor2 would turn some tags into objects, such as regular expressions. They stay as tags."""

    def __missing__(self, tag: int) -> Any:
        return lambda value, *_: cbor2.CBORTag(tag, value)


def _decoded(data: bytes) -> Any:
    decoder = cbor2.CBORDecoder(
        stream := io.BytesIO(data),
        semantic_decoders=_Untagged(),
        allow_duplicate_keys=False,
        max_depth=16,
    )
    try:
        item = decoder.decode()
    except (cbor2.CBORError, ValueError, TypeError):
        raise InvalidSignature("its CBOR is damaged or cut short, or repeats a label") from None
    if stream.tell() != len(data):
        raise InvalidSignature("it is not COSE_Sign1, or has bytes after its end")
    return item


def _header(item: object) -> dict[int | str, Any]:
    if not isinstance(item, Mapping) or any(type(label) not in (int, str) for label in item):
        raise InvalidSignature("one of its headers is not a map of labels")
    return dict(item)


def _parsed(data: bytes) -> _Sign1:
    item = _decoded(data)
    match item.value if isinstance(item, cbor2.CBORTag) and item.tag == _SIGN1 else item:
        case [bytes(protected), unprotected, bytes() | None as payload, bytes(signature)]:
            header = _header(_decoded(protected) if protected else {})
            if _header(unprotected).keys() & {*header, _ALGORITHM, _CRITICAL}:
                raise InvalidSignature("a label is unprotected that must be protected, or is both")
            return _Sign1(protected, header, payload, signature)
    raise InvalidSignature("it is not COSE_Sign1")


def _check_header(header: dict[int | str, Any]) -> None:
    if type(algorithm := header.get(_ALGORITHM)) is not int or algorithm != _HSS_LMS:
        raise InvalidSignature(f"its algorithm is not the key's, which is {_HSS_LMS} for HSS")
    critical = header.get(_CRITICAL, [_ALGORITHM])
    if not isinstance(critical, list | tuple) or not critical:
        raise InvalidSignature("its critical labels are not a list")
    if any(type(each) is not int or each not in header.keys() & _UNDERSTOOD for each in critical):
        raise InvalidSignature("it has a critical header that is unknown here, or absent")


def read(_key: Key, data: bytes, content: Message | None) -> tuple[Message, bytes]:
    """What is signed, and its signature. `content` is the file that it is said to be of."""
    message = _parsed(data)
    _check_header(message.header)
    if (payload := message.payload if content is None else content) is None:
        raise FormatError(messages.DETACHED)
    if content is not None and message.payload is not None:
        messages.check_is(content, payload := message.payload)
    return _to_be_signed(message.protected, payload), message.signature


def signatures_in(data: bytes) -> list[bytes]:
    return [_parsed(data).signature]


def describe(data: bytes) -> dict[str, Any]:
    payload = _parsed(data).payload
    return {"kind": "COSE signature", "detached": payload is None}
