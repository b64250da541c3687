"""The agent's end of a conversation: who is asking, and what they may have."""

import errno
import hashlib
import json
import pwd
import tempfile
import threading
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, Self

from .. import drafts
from ..errors import (
    AgentError,
    Fault,
    FormatError,
    StorageError,
    WinterleafError,
    WrongKey,
    cause_of,
)
from ..keystore.requests import Request
from ..mode import PLAIN, Mode
from ..signing_key import SigningKey
from . import protocol
from .protocol import Channel, Fields, Lost, field
from .service import KeyService, tell_operator

MAX_CONNECTIONS = 256  # of one client
_KEPT_FREE_BYTES = 64 << 20  # a message that waits on disk must leave room for the record

_FIELDS = {
    "keys": (),
    "sign": ("key", "id", "name", "size", "context", "prehash", "deterministic"),
    "recognise": ("key", "size"),
    "relay": ("client", "limit", "keys"),
}


@dataclass(frozen=True)
class Client:
    """Who is at the other end. `limit` is of its signatures with each key, for all time. `keys` are
    the fingerprints of those that it may use, or None for all."""

    name: str
    limit: int | None = None
    keys: frozenset[str] | None = None

    def __post_init__(self) -> None:
        protocol.check_label(self.name, "a client's name")

    def may_use(self, fingerprint: str) -> bool:
        return self.keys is None or fingerprint in self.keys


def user_name(uid: int) -> str:
    """The name of a client that its operator has not named."""
    try:
        return f"user:{pwd.getpwuid(uid).pw_name}"
    except KeyError:
        return f"user:{uid}"


class AgentServer:
    """Signs for clients with open keys, which stay the caller's to close."""

    def __init__(self, keys: Iterable[SigningKey]) -> None:
        self._services: dict[str, KeyService] = {}
        self._connections: Counter[str] = Counter()
        self._lock = threading.Lock()
        with ExitStack() as stack:
            for key in keys:
                if (fingerprint := key.public_key.fingerprint) in self._services:
                    raise FormatError(
                        f"the key {fingerprint} is given twice. Give one of its files."
                    )
                self._services[fingerprint] = KeyService(key)
                stack.callback(self._services[fingerprint].close)
            self._closing = stack.pop_all()

    def serve(self, channel: Channel, client: Client, *, may_relay: bool = False) -> None:
        """Answers requests until the client leaves or one is refused. Threads may call it at once.
        With `may_relay`, the first request may name another client, and narrow its rights."""
        with suppress(Lost):
            try:
                self._converse(channel, client, may_relay)
            except Lost:
                raise
            except Exception as error:
                channel.send(protocol.refusal(_explained(error)))

    def _converse(self, channel: Channel, client: Client, may_relay: bool) -> None:
        request = _receive(channel) if may_relay else None  # it may count as another client
        if request and request["op"] == "relay":
            client, request = _relayed(client, request), None
            channel.send({})
        with self._counting(client):
            self._answer_all(channel, client, request or _receive(channel))

    @contextmanager
    def _counting(self, client: Client) -> Iterator[None]:
        with self._lock:
            if self._connections[client.name] >= MAX_CONNECTIONS:
                raise AgentError(f"{client.name} has {MAX_CONNECTIONS} connections already.")
            self._connections[client.name] += 1
        try:
            yield
        finally:
            with self._lock:
                self._connections[client.name] -= 1

    def _answer_all(self, channel: Channel, client: Client, request: Fields) -> None:
        while True:
            match request["op"]:
                case "keys":
                    channel.send({"keys": [*self._keys(client)]})
                case "sign":
                    self._sign(channel, client, request)
                case "recognise":
                    service = self._service(client, request)
                    size = protocol.size_of(request, protocol.MAX_SIGNATURE_BYTES)
                    channel.send({"own": service.recognises(b"".join(channel.body(size)))})
                case _:
                    raise AgentError("only the agent's own user can relay, and only once.")
            request = _receive(channel)

    def _keys(self, client: Client) -> Iterator[Fields]:
        for fingerprint, service in self._services.items():
            if client.may_use(fingerprint):
                remaining = allowed = None
                with suppress(WinterleafError, OSError):  # that must not keep the other keys back
                    remaining = service.remaining
                    allowed = service.allowance(client.name, client.limit)
                yield {
                    "fingerprint": fingerprint,
                    "params": service.key.params.name,
                    "public_key": service.key.public_key.raw.hex(),
                    "remaining": remaining,
                    "allowed": allowed,
                    **service.key.public_key.mode_of().fields(),
                }

    def _service(self, client: Client, request: Fields) -> KeyService:
        fingerprint = field(request, "key", str)
        if fingerprint in self._services and client.may_use(fingerprint):
            return self._services[fingerprint]
        raise WrongKey(f"it has no key {fingerprint[:40]!r} for {client.name}.")

    def _sign(self, channel: Channel, client: Client, request: Fields) -> None:
        service = self._service(client, request)
        request_id = protocol.check_label(field(request, "id", str), "a request's id")
        name = protocol.check_name(field(request, "name", str, optional=True) or "")
        size = protocol.size_of(request, protocol.MAX_MESSAGE_BYTES)
        mode = _mode_of(request, service.key)
        with _whole_message(channel, size) as (message, digest):
            if mode != PLAIN:  # a repeat must ask for the same
                digest = digest + json.dumps(mode.fields()).encode()
            asked = Request(client.name, request_id, digest, client.limit)
            signature, warning = service.sign(asked, message, size, name, mode)
        channel.send({"size": len(signature), "warning": warning}, signature)

    def close(self) -> None:
        """Call it once no `serve` is running."""
        self._closing.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _receive(channel: Channel) -> Fields:
    request = channel.receive()
    if (operation := field(request, "op", str)) not in _FIELDS:
        raise AgentError(f"{operation[:40]!r} is not a request. A client can list keys and sign.")
    protocol.check_known(request, ["op", *_FIELDS[operation]])
    return request


def _mode_of(request: Fields, key: SigningKey) -> Mode:
    try:
        context = bytes.fromhex(field(request, "context", str, optional=True) or "")
    except ValueError:
        raise AgentError("the field `context` of the agent's protocol is not hex.") from None
    return key.public_key.mode_of(
        context=context,
        prehash=field(request, "prehash", str, optional=True),
        deterministic=bool(field(request, "deterministic", bool, optional=True)),
    )


def _relayed(relay: Client, request: Fields) -> Client:
    limits = relay.limit, field(request, "limit", int, optional=True)
    keys = relay.keys
    if (named := field(request, "keys", list, optional=True)) is not None:
        keys = frozenset(k for k in named if type(k) is str and relay.may_use(k))
    limit = min((each for each in limits if each is not None), default=None)
    return Client(field(request, "client", str), limit, keys)


@contextmanager
def _whole_message(channel: Channel, size: int) -> Iterator[tuple[bytes | BinaryIO, bytes]]:
    """The message and its SHA-256. No index or lock is taken until all of it is here, so a slow
    client holds up nobody, and a dead one spends nothing."""
    if size <= protocol.PART_BYTES:
        message = b"".join(channel.body(size))
        yield message, hashlib.sha256(message).digest()
        return
    folder, digest = Path(tempfile.gettempdir()), hashlib.sha256()
    drafts.check_room(folder, size + _KEPT_FREE_BYTES)
    with tempfile.TemporaryFile(prefix="winterleaf-") as spool:
        for part in channel.body(size):
            drafts.check_room(folder, _KEPT_FREE_BYTES)
            digest.update(part)
            spool.write(part)
        spool.seek(0)
        yield spool, digest.digest()


def _explained(error: Exception) -> WinterleafError:
    """What the client is told. The operator hears of whatever is the agent's own trouble."""
    if isinstance(error, OSError):
        advice = " Make room there." if error.errno == errno.ENOSPC else ""
        error = StorageError(cause_of(error) + advice)
    if isinstance(error, WinterleafError):
        if isinstance(error, StorageError | Fault):
            tell_operator(f"a request failed: {error}")
        return error
    tell_operator(f"internal error, please report it: {error!r}")
    return WinterleafError("it met an internal error, which its operator has been shown.")
