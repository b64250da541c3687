"""Where results go. An output replaces only an earlier output of its own kind, unless forced."""

import errno
import fcntl
import os
import select
import stat
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from . import drafts, files
from .drafts import Draft, naming_errors, os_error
from .errors import WouldOverwrite
from .files import Source, StrPath
from .sequences import Lookup, Mapped, batched

HEAD_BYTES = 1 << 18  # enough to hold any signature or public key whole
_OPEN_AT_ONCE = 128  # well below the usual limit on open files


class Kind(NamedTuple):
    """A kind of output, and how to tell an earlier one by its first bytes."""

    noun: str
    recognises: Callable[[bytes], bool]


def starting_with(noun: str, *markers: bytes) -> Kind:
    return Kind(noun, lambda head: head.startswith(markers))


class Outputs:
    """Files to be written. The constructor makes every check, so call it before an index is spent.

    `inputs` and private keys are never replaced, even with `force`. A `force` of None means that
    the caller has no such option. `size` is that of each output, where it is known.
    """

    def __init__(
        self,
        paths: Sequence[StrPath],
        kind: Kind,
        *,
        inputs: Iterable[Source | None] = (),
        force: bool | None = None,
        size: int = 0,
    ) -> None:
        self.paths = Mapped(Path, paths)
        self._kind, self._force = kind, force
        self._inputs = list(inputs)
        self._input_files = Lookup(Mapped(lambda each: _file(files.status_of(each)), self._inputs))
        self._streams: set[int] = set()
        folders: Counter[Path] = Counter()
        for position, path in enumerate(self.paths):
            if target := self._check(path):
                folders[target.parent] += 1
            else:
                self._streams.add(position)
        targets = Mapped(self._target, range(len(paths)))
        if twice := Lookup(targets).repeated:
            raise WouldOverwrite(
                f"{targets[twice[0]]} is named twice, and writing it would lose one."
            )
        for folder, count in folders.items():
            drafts.remove_stale(folder)
            drafts.check_room(folder, size, count)
            with naming_errors(folder):
                Draft(folder / "trial", bytes(size)).close()

    def _target(self, position: int) -> str | None:
        return None if position in self._streams else os.path.realpath(self.paths[position])

    def _check(self, path: Path) -> Path | None:
        """Returns the regular file that `path` is or will be, or None for a stream."""
        descriptor, status = files.descriptor_of(path), None
        with naming_errors(path), suppress(FileNotFoundError):
            status = path.stat() if descriptor is None else os.fstat(descriptor)
        if status and stat.S_ISDIR(status.st_mode):
            raise os_error(errno.EISDIR, path)
        if status and (stat.S_ISREG(status.st_mode) or stat.S_ISBLK(status.st_mode)):
            self._check_stored(path, status, appends=descriptor is not None)
        if descriptor is not None or (status and not stat.S_ISREG(status.st_mode)):
            _check_stream(path, descriptor)
            return None
        target = Path(os.path.realpath(path))
        drafts.check_folder(target)
        if status and _is_sticky_protected(status, target.parent.stat()):
            raise os_error(errno.EPERM, path)
        return target

    def _check_stored(self, path: Path, status: os.stat_result, *, appends: bool) -> None:
        head = files.head(path, HEAD_BYTES) if os.access(path, os.R_OK) else b""
        is_foreign = files.is_foreign_private_key(head) or (
            b"PRIVATE KEY-----" in head and not self._kind.recognises(head)
        )
        if head.startswith((*files.KEY_MARKERS, files.DEVICE_KEY_MARKER)) or (
            is_foreign and not appends
        ):
            raise WouldOverwrite(
                f"{path} is a private key, and is never overwritten. Name another output."
            )
        if (position := self._input_files.find(_file(status))) is not None:
            source = files.label(self._inputs[position] or "")
            raise WouldOverwrite(
                f"{path} is named twice: it is also an input ({source}), which writing would lose. "
                "Name another output."
            )
        if self._force or appends:
            return
        is_empty = stat.S_ISREG(status.st_mode) and not status.st_size
        if not is_empty and not self._kind.recognises(head):
            cause = f"exists, and is not {self._kind.noun}"
        elif not status.st_mode & 0o222:
            cause = "is read-only"
        else:
            return
        way = "remove this one" if self._force is None else "replace it with --force"
        raise WouldOverwrite(f"{path} {cause}. Name another output, or {way}.")

    def write(self, contents: Iterable[bytes], mode: int = 0o666) -> None:
        """Each file is on the disk before it gets its name."""
        for group in batched(zip(range(len(self.paths)), contents, strict=True), _OPEN_AT_ONCE):
            with ExitStack() as stack:
                written = []
                for position, data in group:
                    if target := self._target(position):
                        written.append(stack.enter_context(Draft(Path(target), data, mode)))
                    else:
                        _write_stream(self.paths[position], data)
                drafts.sync_together(written)
                for draft in written:
                    try:
                        draft.publish()
                    except FileExistsError:
                        if not self._check(draft.path):  # it may have changed during the work
                            raise
                        draft.replace()


def _file(status: os.stat_result | None) -> tuple[int, int] | None:
    return (status.st_dev, status.st_ino) if status else None


def _is_sticky_protected(file: os.stat_result, folder: os.stat_result) -> bool:
    """In a sticky folder, such as /tmp, only its owner can replace a file."""
    is_sticky = bool(folder.st_mode & stat.S_ISVTX)
    return is_sticky and os.geteuid() not in (0, file.st_uid, folder.st_uid)


def _check_stream(path: Path, descriptor: int | None) -> None:
    with naming_errors(path):
        if descriptor is not None:
            if fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY:
                raise os_error(errno.EBADF, path)
            poll = select.poll()
            poll.register(descriptor, 0)
            if any(events & select.POLLERR for _, events in poll.poll(0)):
                raise os_error(errno.EPIPE, path)
            os.write(descriptor, b"")
        elif not path.is_fifo():  # opening a pipe twice would lose its reader
            with path.open("ab", buffering=0) as device:
                device.write(b"")
        elif not os.access(path, os.W_OK):
            raise os_error(errno.EACCES, path)


def _write_stream(path: Path, data: bytes) -> None:
    """Opening /dev/stdout anew would empty a file that the shell is appending to."""
    descriptor = files.descriptor_of(path)
    with naming_errors(path):
        if descriptor is None:
            path.write_bytes(data)
        else:
            with os.fdopen(descriptor, "wb", closefd=False) as stream:
                stream.write(data)
