"""Writing files that appear whole or not at all, and that outlast a power cut."""

import errno
import fcntl
import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Self

_HIDDEN = ".winterleaf-{}.draft"
_OPEN_FILES = Path("/proc/self/fd")
_UNSUPPORTED = errno.EPERM, errno.ENOTSUP, errno.ENOSYS, errno.EISDIR


def os_error(code: int, path: Path) -> OSError:
    return OSError(code, os.strerror(code), os.fspath(path))


@contextmanager
def naming_errors(path: Path) -> Iterator[None]:
    """Names `path` in an OSError, in place of a temporary file or of none."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def remove_own(path: Path, own: os.stat_result) -> None:
    """Removes a file, unless its name has gone to another process's file since."""
    with suppress(FileNotFoundError):
        if os.path.samestat(own, path.stat()):
            path.unlink()


def sync(descriptor: int) -> None:
    if hasattr(fcntl, "F_FULLFSYNC"):  # on macOS, `fsync` leaves the data in the drive's cache
        try:
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
        except OSError as error:
            if error.errno not in (errno.ENOTSUP, errno.ENOTTY):  # as on a network file system
                raise
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        sync(descriptor)
    finally:
        os.close(descriptor)


def write_at(descriptor: int, data: bytes, offset: int) -> None:
    done = os.pwrite(descriptor, data, offset)
    while done < len(data):
        done += os.pwrite(descriptor, memoryview(data)[done:], offset + done)


def copy_access(descriptor: int, model: os.stat_result) -> None:
    """Gives a file the mode of another, and its owner and group as far as this user may."""
    for owner in (model.st_uid, -1):
        with suppress(OSError):
            os.fchown(descriptor, owner, model.st_gid)
            break
    with suppress(PermissionError):  # some file systems have no modes
        os.fchmod(descriptor, stat.S_IMODE(model.st_mode))


def check_room(folder: Path, size: int, count: int = 1) -> None:
    """Raises unless the disk has room for `count` new files of `size` bytes."""
    disk = os.statvfs(folder)
    free_blocks = disk.f_bfree if os.geteuid() == 0 else disk.f_bavail
    blocks = count * -(-size // disk.f_frsize)
    if (disk.f_blocks and free_blocks < blocks) or (disk.f_files and disk.f_ffree < count):
        raise os_error(errno.ENOSPC, folder)


def check_folder(path: Path) -> None:
    if not path.parent.is_dir():
        raise os_error(errno.ENOENT, path.parent)
    if not os.access(path.parent, os.W_OK | os.X_OK):
        raise os_error(errno.EACCES, path.parent)


def check_new(path: Path) -> None:
    """Raises unless a file could be made here without replacing anything."""
    with suppress(FileNotFoundError):  # any other error, such as a name that is too long, counts
        path.lstat()
        raise FileExistsError(
            errno.EEXIST, "It exists already, and is never overwritten", os.fspath(path)
        )
    check_folder(path)
    if not os.access(path.parent, os.R_OK):  # or the new name could not be synced
        raise os_error(errno.EACCES, path.parent)


def remove_stale(folder: Path) -> None:
    """Removes the drafts of killed processes. A live draft is locked."""
    for hidden in folder.glob(_HIDDEN.format("?" * 16)):
        with suppress(OSError), hidden.open("r+b") as file:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            hidden.unlink()


class Draft:
    """A file that is to become `path`. On Linux it has no name until then, so a kill leaves
    nothing. Elsewhere it has a hidden one, which `remove_stale` clears away later."""

    def __init__(self, path: Path, data: bytes = b"", mode: int = 0o666) -> None:
        self.path = path
        self._hidden = path.with_name(_HIDDEN.format(os.urandom(8).hex()))
        with naming_errors(path):
            self._is_named, self.descriptor = self._open(mode)
            try:
                write_at(self.descriptor, data, 0)
            except BaseException:
                self.close()
                raise

    def _open(self, mode: int) -> tuple[bool, int]:
        is_named = not (hasattr(os, "O_TMPFILE") and _OPEN_FILES.is_dir())
        while True:
            try:
                if is_named:
                    descriptor = os.open(self._hidden, os.O_RDWR | os.O_CREAT | os.O_EXCL, mode)
                else:
                    descriptor = os.open(self.path.parent, os.O_RDWR | os.O_TMPFILE, mode)
            except OSError as error:
                if is_named or error.errno not in _UNSUPPORTED:
                    raise
                is_named = True
                continue
            with suppress(OSError):  # where there are no locks, no draft counts as stale
                fcntl.flock(descriptor, fcntl.LOCK_EX)
            if not is_named or self._hidden.exists():  # it may have been removed as stale
                return is_named, descriptor
            os.close(descriptor)

    def _link(self, path: Path) -> None:
        source = self._hidden if self._is_named else _OPEN_FILES / str(self.descriptor)
        os.link(source.absolute(), path, src_dir_fd=self.descriptor)  # which makes it follow links

    def publish(self) -> None:
        """Gives the draft its name, and raises FileExistsError if that is taken."""
        with naming_errors(self.path):
            try:
                self._link(self.path)
            except OSError as error:
                if not self._is_named or error.errno not in _UNSUPPORTED:
                    raise
                self.path.touch(0o600, exist_ok=False)  # no hard links: claim the name, and fill it
                self._hidden.replace(self.path)

    def replace(self) -> None:
        """Gives the draft its name, in place of any file there."""
        with naming_errors(self.path):
            if not self._is_named:
                self._link(self._hidden)
                self._is_named = True
            self._hidden.replace(self.path)
            self._is_named = False

    def close(self) -> None:
        if self._is_named:
            with suppress(OSError):
                self._hidden.unlink()
        with suppress(OSError):  # a forked child may share the lock
            fcntl.flock(self.descriptor, fcntl.LOCK_UN)
        os.close(self.descriptor)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def sync_together(drafts: Sequence[Draft]) -> None:
    """Linux syncs a file system in one call, which beats one call for each of many files."""
    if len(drafts) <= 1 or sys.platform != "linux":
        for draft in drafts:
            with naming_errors(draft.path):
                sync(draft.descriptor)
        return
    import ctypes

    libc = ctypes.CDLL(None, use_errno=True)
    for draft in {os.fstat(draft.descriptor).st_dev: draft for draft in drafts}.values():
        if libc.syncfs(draft.descriptor) != 0:
            raise os_error(ctypes.get_errno(), draft.path)


@contextmanager
def new_file(path: Path, data: bytes, mode: int = 0o666) -> Iterator[Draft]:
    """Yields a synced draft, which the block may give to `publish_durably`."""
    remove_stale(path.parent)
    with Draft(path, data, mode) as draft:
        sync_together([draft])
        yield draft


def publish_durably(draft: Draft) -> None:
    draft.publish()
    with naming_errors(draft.path):
        sync_folder(draft.path.parent)
