import socket
import threading
from contextlib import ExitStack, contextmanager

import pytest

from winterleaf.agent.protocol import Channel
from winterleaf.agent.server import AgentServer, Client


@contextmanager
def conversation(server, client, **options):
    """A client's end of a conversation with a server in this process."""
    ours, theirs = socket.socketpair()
    ours.settimeout(60)

    def serve():
        with theirs, theirs.makefile("rb") as reader:
            server.serve(Channel(reader, theirs.sendall), client, **options)

    thread = threading.Thread(target=serve)
    thread.start()
    with ours, ours.makefile("rb") as reader:
        channel = Channel(reader, ours.sendall)
        channel.hang_up = lambda: (ours.shutdown(socket.SHUT_RDWR), thread.join())
        yield channel
    thread.join()


@pytest.fixture
def connect(key):
    """Opens conversations with one server, which holds `key`."""
    with AgentServer([key]) as server, ExitStack() as stack:

        def connect(name="ci", limit=None, keys=None, **options):
            return stack.enter_context(conversation(server, Client(name, limit, keys), **options))

        yield connect
