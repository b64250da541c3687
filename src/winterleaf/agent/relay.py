"""Standard input and output, joined to an agent's socket under a client's name."""

import os
import socket
import threading
from collections.abc import Iterable
from contextlib import suppress

from ..errors import AgentError
from ..public_key import PublicKey
from . import protocol
from .protocol import Channel


def write_out(data: bytes) -> None:
    """Writes to standard output, with no buffer between."""
    while data:
        data = data[os.write(1, data) :]


def relay(path: str, client: str, limit: int | None, keys: Iterable[PublicKey] | None) -> None:
    """Names the client, and then only copies bytes. It returns when the agent hangs up."""
    protocol.check_label(client, "a client's name")
    fingerprints = None if keys is None else [key.fingerprint for key in keys]
    with socket.socket(socket.AF_UNIX) as agent, agent.makefile("rb") as reader:
        try:
            agent.connect(path)
        except OSError as error:
            raise AgentError(f"no agent answers at {path}: {error.strerror or error}.") from None
        channel = Channel(reader, agent.sendall)
        channel.send({"op": "relay", "client": client, "limit": limit, "keys": fingerprints})
        protocol.check_reply(channel.receive())
        threading.Thread(target=_forward, args=[agent], daemon=True).start()
        with suppress(ConnectionError):
            while data := agent.recv(protocol.PART_BYTES):
                write_out(data)


def _forward(agent: socket.socket) -> None:
    with suppress(OSError):
        try:
            while data := os.read(0, protocol.PART_BYTES):
                agent.sendall(data)
        finally:
            agent.shutdown(socket.SHUT_WR)
