"""Messages, which are read in parts so that their size does not matter."""

import io
import os
import stat
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO, cast

from . import files
from .errors import FormatError, InvalidSignature

# The bytes themselves, the file at a Path, or the rest of an open binary file.
Message = bytes | bytearray | memoryview | os.PathLike[str] | BinaryIO

DETACHED = "it is a detached signature. Name the signed file first, and this one after --sig."

CHUNK_BYTES = 1 << 19
_IN_MEMORY = bytes, bytearray, memoryview


class Named(bytes):
    """A message in memory that the log knows by a name."""

    name: str

    def __new__(cls, data: bytes, name: str) -> "Named":
        message = super().__new__(cls, data)
        message.name = name
        return message


class Joined:
    """A message that is made as it is read, once. It holds no file open until then."""

    def __init__(self, parts: Iterator[bytes], name: str) -> None:
        self._parts, self._rest, self.name = parts, b"", name

    def read(self, size: int) -> bytes:
        while size and not self._rest and (part := next(self._parts, None)) is not None:
            self._rest = part
        data, self._rest = self._rest[:size], self._rest[size:]
        return data


def from_file(source: files.Source) -> os.PathLike[str] | BinaryIO:
    """A message cannot be a plain string, which could be mistaken for its own text."""
    return Path(source) if isinstance(source, str) else source


def check_readable(message: Message) -> None:
    """Raises now what reading would raise later, before an index is spent on it."""
    if isinstance(message, _IN_MEMORY):
        return
    if isinstance(message, os.PathLike):
        if not Path(message).is_fifo():  # opening a pipe twice would lose its writer
            Path(message).open("rb").close()
    elif not (hasattr(message, "read") and isinstance(message.read(0), bytes)):
        raise TypeError(
            f"a message is bytes, a pathlib.Path or a binary file, not {type(message).__name__}"
        )
    elif isinstance(message, io.BufferedReader) and isinstance(message.raw, io.FileIO):
        try:
            os.read(message.fileno(), 0)
        except OSError as error:  # as for a standard input that is closed
            raise OSError(error.errno, error.strerror, files.label(message)) from None


def check_all_readable(many: Sequence[Message]) -> None:
    for message in many:
        check_readable(message)
    files.check_apart(each for each in many if not isinstance(each, _IN_MEMORY))


def size_of(message: Message) -> int:
    """Its size for a progress bar, or 0 if that is not known."""
    return Path(message).stat().st_size if isinstance(message, os.PathLike) else 0


def name_of(message: Message, name: str | None = None) -> str:
    """What the log calls a message."""
    if name is not None:
        if not isinstance(name, str):
            raise TypeError(f"a message's name is text, not {type(name).__name__}")
        return name
    if isinstance(message, Named | Joined):
        return message.name
    return os.fspath(message) if isinstance(message, os.PathLike) else ""


def _check_unchanged(path: os.PathLike[str], before: os.stat_result, after: os.stat_result) -> None:
    if (before.st_size, before.st_mtime_ns) != (after.st_size, after.st_mtime_ns):
        raise FormatError(
            f"{os.fspath(path)} changed while it was being read. Try again once it is whole."
        )


def chunks(message: Message, advance: Callable[[int], None] | None = None) -> Iterator[bytes]:
    if isinstance(message, bytes) and 0 < len(message) <= CHUNK_BYTES:
        yield message
    elif isinstance(message, os.PathLike):
        with Path(message).open("rb", buffering=0) as file:
            before = os.fstat(file.fileno())
            yield from chunks(file, advance)
            if stat.S_ISREG(before.st_mode) and before.st_size:  # /proc's files have no size
                _check_unchanged(message, before, os.fstat(file.fileno()))
    elif isinstance(message, _IN_MEMORY):
        view = memoryview(message)
        view = view.cast("B") if view.c_contiguous and view.nbytes else memoryview(bytes(view))
        for start in range(0, len(view), CHUNK_BYTES):
            yield bytes(view[start : start + CHUNK_BYTES])
    else:
        while (chunk := message.read(CHUNK_BYTES)) != b"":
            if chunk is None:
                raise BlockingIOError("the message's file is non-blocking, and has no data yet")
            yield chunk
            if advance:
                advance(len(chunk))


@contextmanager
def readings(
    message: Message, advance: Callable[[int], None] | None = None
) -> Iterator[Callable[[], Iterator[bytes]]]:
    """A function that gives the chunks anew at each call. A file that can be read only once goes
    to a temporary file first. `advance` is told half of each of two readings."""
    halved = advance and (lambda size: advance(size // 2))
    if isinstance(message, _IN_MEMORY) or _is_stored(message):
        yield partial(chunks, message, halved)
        return
    from tempfile import SpooledTemporaryFile

    with SpooledTemporaryFile(CHUNK_BYTES, prefix="winterleaf-") as copy:
        for chunk in chunks(message, advance):
            copy.write(chunk)

        def from_copy() -> Iterator[bytes]:
            copy.seek(0)
            return iter(partial(copy.read, CHUNK_BYTES), b"")

        yield from_copy


@contextmanager
def seekable(message: Message, check_size: Callable[[int], object] = int) -> Iterator[BinaryIO]:
    """For a message that is read to be sent, and again to be verified. A large regular file is read
    in place. Anything else is copied, which also finds the size of a pipe or a file in /proc."""
    if isinstance(message, bytes):
        yield io.BytesIO(message)
    elif isinstance(message, os.PathLike) and _is_stored(message) and size_of(message) > 1 << 16:
        with Path(message).open("rb") as file:
            yield file
    else:
        from tempfile import SpooledTemporaryFile

        with SpooledTemporaryFile(CHUNK_BYTES, prefix="winterleaf-") as copy:
            for chunk in chunks(message):
                check_size(copy.tell() + len(chunk))
                copy.write(chunk)
            yield cast("BinaryIO", copy)


def prefixed(start: Callable[[int], bytes], message: Message) -> Message:
    """The message, after bytes that depend on its size."""

    def parts() -> Iterator[bytes]:
        with seekable(message) as file:
            before, size = files.status_of(message), file.seek(0, os.SEEK_END)
            yield start(size)
            file.seek(0)
            yield from chunks(file)
            if isinstance(message, os.PathLike) and before and _is_stored(message):
                _check_unchanged(message, before, Path(message).stat())

    return cast("BinaryIO", Joined(parts(), name_of(message)))


def peeked(message: Message, size: int) -> tuple[bytes, Message]:
    """At least its first `size` bytes, and all of it to read in its place."""
    start, rest = b"", chunks(message)
    while len(start) < size and (chunk := next(rest, b"")):
        start += chunk
    return start, cast("BinaryIO", Joined(chain([start], rest), name_of(message)))


def check_is(message: Message, attached: bytes) -> None:
    """A signature that carries its content says nothing of any other."""
    if peeked(message, len(attached) + 1)[0] != attached:
        raise InvalidSignature("the signature carries other content than the file's")


def _is_stored(message: Message) -> bool:
    """/proc's files have no size, and /dev/stdin may not open at its start again."""
    return (
        isinstance(message, os.PathLike)
        and Path(message).is_file()
        and size_of(message) > 0
        and files.descriptor_of(message) is None
    )
