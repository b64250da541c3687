"""An agent on a Unix socket, with a thread for each connection."""

import errno
import grp
import os
import socket
import stat
import struct
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NoReturn

from .. import drafts
from ..errors import AgentError, FormatError
from .protocol import IDLE_SECONDS, Channel
from .server import AgentServer, Client, user_name

_STOP_SECONDS = 5  # for a client to take its last reply


def group_id(name: str) -> int:
    try:
        return grp.getgrnam(name).gr_gid
    except (KeyError, ValueError):
        raise FormatError(f"there is no group {name[:40]!r}.") from None


def check_free(path: Path) -> None:
    """Removes the socket of an agent that was killed, and refuses anything else in the way."""
    if not os.path.lexists(path):
        return drafts.check_folder(path)
    if not stat.S_ISSOCK(path.lstat().st_mode):
        return drafts.check_new(path)
    with socket.socket(socket.AF_UNIX) as probe:
        probe.setblocking(False)
        if probe.connect_ex(os.fspath(path)) != errno.ECONNREFUSED:
            raise AgentError(f"{path} is in use. Stop the agent there, or name another socket.")
    path.unlink()


@contextmanager
def listening(path: Path, gid: int | None = None) -> Iterator[socket.socket]:
    """A socket that only this user can reach, and the members of that group."""
    check_free(path)
    with socket.socket(socket.AF_UNIX) as listener:
        with suppress(OSError):  # Linux gives the file this mode from the start
            os.fchmod(listener.fileno(), 0o600)
        try:
            listener.bind(os.fspath(path))
        except OSError as error:
            raise AgentError(f"cannot listen on {path}: {error.strerror or error}.") from None
        own = path.stat()
        try:
            if gid is not None:
                os.chown(path, -1, gid)
            path.chmod(0o600 if gid is None else 0o660)
            listener.listen(socket.SOMAXCONN)  # before this, nobody can connect
            yield listener
        finally:
            drafts.remove_own(path, own)


def _peer_uid(connection: socket.socket) -> int:
    if sys.platform == "linux":  # struct ucred
        answer = connection.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, 12)
    else:  # struct xucred, which also has the user second
        answer = connection.getsockopt(0, socket.LOCAL_PEERCRED, 256)
    return int(struct.unpack_from("II", answer)[1])


def serve_forever(
    server: AgentServer, listener: socket.socket, name: str | None = None, limit: int | None = None
) -> NoReturn:
    """Serves until an exception, such as Ctrl-C's, and then finishes the requests that are whole.
    Without `name`, each client is named after its user."""
    running: dict[socket.socket, threading.Thread] = {}

    def serve(connection: socket.socket) -> None:
        with connection, connection.makefile("rb") as reader:
            try:
                uid = _peer_uid(connection)
                connection.settimeout(IDLE_SECONDS)
                client = Client(name or user_name(uid), limit)
                channel = Channel(reader, connection.sendall)
                server.serve(channel, client, may_relay=uid == os.geteuid())
            finally:
                del running[connection]

    try:
        while True:
            connection = _accept(listener)
            running[connection] = threading.Thread(target=serve, args=[connection], daemon=True)
            try:
                running[connection].start()
            except RuntimeError:  # no thread is to be had, so this client must try again
                del running[connection]
                connection.close()
    finally:
        _stop(running)


def _accept(listener: socket.socket) -> socket.socket:
    while True:
        try:
            return listener.accept()[0]
        except OSError as error:
            if error.errno not in (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.ECONNABORTED):
                raise
            time.sleep(0.1)


def _stop(running: dict[socket.socket, threading.Thread]) -> None:
    for how, deadline in (
        (socket.SHUT_RD, time.monotonic() + _STOP_SECONDS),
        (socket.SHUT_RDWR, None),
    ):
        left = running.copy()
        for connection in left:
            with suppress(OSError):
                connection.shutdown(how)
        for thread in filter(threading.Thread.is_alive, left.values()):
            thread.join(deadline and max(0, deadline - time.monotonic()))
