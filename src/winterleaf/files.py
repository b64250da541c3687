"""Reading small files, and writing files that appear whole or not at all."""

import errno
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from . import locks
from .errors import FormatError

StrPath = str | os.PathLike[str]
Source = StrPath | BinaryIO

MAX_FILE_BYTES = 4 << 20
SQLITE_MARKER = b"SQLite format 3\0"
DEVICE_KEY_MARKER = b"WLF device key\n\0"


def label(source: Source) -> str:
    """What messages call a file."""
    return os.fspath(source) if isinstance(source, str | os.PathLike) else "the input"


@contextmanager
def reading(source: Source, what: str) -> Iterator[None]:
    """Names the file in what a decoder raises."""
    try:
        yield
    except FormatError as error:
        raise FormatError(f"cannot read {label(source)} as {what}: {error}.") from None


def signature_path(file: Source) -> Path:
    if not isinstance(file, str | os.PathLike):
        raise FormatError("a stream has no FILE.sig beside it; name the signature's file")
    return Path(f"{os.fspath(file)}.sig")


def read_small(source: Source, what: str) -> bytes:
    """Reads a key, a signature or the like. One past the limit is refused by its size alone."""
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > MAX_FILE_BYTES
            data = b"" if too_large else file.read(MAX_FILE_BYTES + 1)
    else:
        too_large, data = False, source.read(MAX_FILE_BYTES + 1)
    if too_large or len(data) > MAX_FILE_BYTES:
        raise FormatError(
            f"{label(source)} is too large for {what}: the limit is {MAX_FILE_BYTES >> 20} MiB. "
            "Check that it is the right file."
        )
    return data


def _head(source: Source) -> bytes:
    """The first bytes of a regular file. Streams are left unread."""
    if not isinstance(source, str | os.PathLike) or not Path(source).is_file():
        return b""
    with locks.databases, Path(source).open("rb") as file:
        return file.read(256)


def is_key_file(source: Source) -> bool:
    return _head(source).startswith(SQLITE_MARKER)


def is_device_key(source: Source) -> bool:
    return _head(source).startswith(DEVICE_KEY_MARKER)


def _os_error(code: int, path: Path) -> OSError:
    return OSError(code, os.strerror(code), os.fspath(path))


def _check_folder(path: Path) -> None:
    if not path.parent.is_dir():
        raise _os_error(errno.ENOENT, path.parent)
    if not os.access(path.parent, os.W_OK | os.X_OK):
        raise _os_error(errno.EACCES, path.parent)


def check_new(path: Path) -> None:
    """Raises unless a file could be made here without replacing anything."""
    if os.path.lexists(path):
        raise FileExistsError(
            errno.EEXIST, "It exists already, and is never overwritten", os.fspath(path)
        )
    _check_folder(path)


def _is_stream(path: Path) -> bool:
    return path.exists() and not path.is_file()


def check_outputs(outputs: Iterable[Path], inputs: Iterable[Path]) -> None:
    """Raises unless each output could be written without losing a key, an input or another."""
    taken = {os.path.realpath(path) for path in inputs}
    for path in outputs:
        if path.is_dir():
            raise _os_error(errno.EISDIR, path)
        if _is_stream(path):
            continue
        if (real := os.path.realpath(path)) in taken:
            raise FormatError(f"{path} is named twice, and writing it would lose one; rename one")
        head = _head(path)
        if head.startswith((SQLITE_MARKER, DEVICE_KEY_MARKER)) or b"PRIVATE KEY-----" in head:
            raise FormatError(f"{path} is a private key, and is never overwritten; name another")
        taken.add(real)
        _check_folder(Path(real))


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Names `path` in an OSError, in place of a temporary file or of none."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _sync_together(paths: list[Path]) -> None:
    """Linux syncs a file system in one call, which beats one call for each of many files."""
    if len(paths) == 1 or sys.platform != "linux":
        for path in paths:
            sync(path)
        return
    import ctypes

    libc = ctypes.CDLL(None, use_errno=True)
    for path in {path.stat().st_dev: path for path in paths}.values():
        with path.open("rb") as file:
            if libc.syncfs(file.fileno()) != 0:
                raise _os_error(ctypes.get_errno(), path)


@contextmanager
def draft(path: Path, data: bytes = b"", mode: int = 0o666) -> Iterator[Path]:
    """A hidden file beside `path`, which is removed afterwards."""
    hidden = path.with_name(f".winterleaf-{os.urandom(8).hex()}.tmp")
    try:
        with _blaming(path):
            descriptor = os.open(hidden, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
            with os.fdopen(descriptor, "wb") as file:
                file.write(data)
        yield hidden
    finally:
        hidden.unlink(missing_ok=True)


def publish_new(finished: Path, path: Path) -> None:
    """Gives a synced draft its name, unless that name exists."""
    with _blaming(path):
        try:
            os.link(finished, path)
            finished.unlink()
        except OSError as error:
            if error.errno not in (errno.EPERM, errno.ENOTSUP, errno.ENOSYS):
                raise
            path.touch(0o600, exist_ok=False)  # no hard links here: claim the name, then fill it
            finished.replace(path)
        sync(path.parent)


def write_new(path: Path, data: bytes) -> None:
    with draft(path, data) as hidden:
        with _blaming(path):
            sync(hidden)
        publish_new(hidden, path)


def write_all(contents: Mapping[Path, bytes], mode: int = 0o666) -> None:
    """Writes or replaces files. Each is on the disk before it gets its name."""
    with ExitStack() as stack:
        drafts: dict[Path, Path] = {}
        for path, data in contents.items():
            if _is_stream(path):
                with _blaming(path):
                    path.write_bytes(data)
            else:
                real = Path(os.path.realpath(path))
                drafts[stack.enter_context(draft(real, data, mode))] = real
        if drafts:
            with _blaming(next(iter(drafts.values()))):
                _sync_together(list(drafts))
        for hidden, path in drafts.items():
            with _blaming(path):
                hidden.replace(path)
