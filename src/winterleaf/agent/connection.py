"""A client's connection: to a Unix socket, or to a command's standard input and output."""

import os
import socket
import subprocess
import tempfile
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from typing import IO

from .. import process
from . import protocol
from .protocol import Channel, Fields, Lost

_EXIT_SECONDS = 5


class Connection:
    """`where` is unix:PATH, or a command for the shell."""

    def __init__(self, where: str) -> None:
        self.pid = os.getpid()
        self._child: subprocess.Popen[bytes] | None = None
        self._complaints: IO[bytes] | None = None
        with ExitStack() as stack:
            if where.startswith("unix:"):
                self._socket = stack.enter_context(socket.socket(socket.AF_UNIX))
                try:
                    self._socket.connect(where.removeprefix("unix:"))
                except OSError as error:
                    raise Lost(f"{where}: {error.strerror or error}") from None
            else:
                self._complaints = stack.enter_context(tempfile.TemporaryFile())
                self._socket, theirs = socket.socketpair()
                stack.enter_context(self._socket)
                with theirs:
                    self._child = self._start(where, theirs.fileno())
            self._socket.settimeout(protocol.IDLE_SECONDS)
            reader = stack.enter_context(self._socket.makefile("rb"))
            self._channel = Channel(reader, self._socket.sendall)
            self._closing = stack.pop_all()

    def _start(self, command: str, descriptor: int) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            command,
            shell=True,
            stdin=descriptor,
            stdout=descriptor,
            stderr=self._complaints,
            env=process.child_environment(),
        )

    def exchange(self, request: Fields, parts: Iterable[bytes]) -> tuple[Fields, bytes]:
        """Sends a request and its body, and returns the reply and its body."""
        parts = iter(parts)
        with suppress(Lost):  # an agent that refuses early hangs up, and its reply says why
            self._channel.send(request, next(parts, b""))
            for part in parts:
                self._channel.write(part)
        try:
            reply = protocol.check_reply(self._channel.receive())
            size = protocol.size_of(reply, protocol.MAX_SIGNATURE_BYTES) if "size" in reply else 0
            return reply, b"".join(self._channel.body(size))
        except Lost as error:
            raise Lost(self._last_complaint() or str(error)) from None

    def _last_complaint(self) -> str:
        """The last line that the command wrote to its standard error."""
        if not self._complaints:
            return ""
        self._hang_up()
        descriptor = self._complaints.fileno()
        tail = os.pread(descriptor, 1000, max(0, os.fstat(descriptor).st_size - 1000))
        line = tail.decode(errors="replace").strip().rpartition("\n")[2]
        return line.removeprefix("error: ").removesuffix(".")

    def _hang_up(self) -> None:
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)
        if self._child:
            try:
                self._child.wait(_EXIT_SECONDS)
            except subprocess.TimeoutExpired:
                self._child.kill()
                self._child.wait()

    def close(self) -> None:
        """In a forked child, it leaves the parent's conversation alone."""
        with self._closing:
            if self.pid == os.getpid():
                self._hang_up()
