"""Locks on files, between threads and between processes.

They are `flock` locks, which belong to one opening of a file. POSIX locks belong to the process,
which loses them as soon as any of its threads closes that file, say after a backup has read it.
"""

import fcntl
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .errors import StorageError

WAIT_SECONDS = 120

_descriptors: set[int] = set()


def _let_go_in_child() -> None:
    """A forked child shares each opening, and would keep its lock alive if the parent died."""
    nothing = os.open(os.devnull, os.O_RDONLY)
    for descriptor in _descriptors:
        os.dup2(nothing, descriptor, inheritable=False)
    os.close(nothing)


os.register_at_fork(after_in_child=_let_go_in_child)


@contextmanager
def lockable(path: Path, flags: int) -> Iterator[int]:
    """Opens a file that exists, for `acquire` and `release`."""
    descriptor = os.open(path, flags)
    _descriptors.add(descriptor)
    try:
        yield descriptor
    finally:
        _descriptors.discard(descriptor)
        os.close(descriptor)


def acquire(descriptor: int, name: str, *, shared: bool = False) -> None:
    waited, pause = 0.0, 0.0001
    while waited < WAIT_SECONDS:
        try:
            return fcntl.flock(
                descriptor, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB
            )
        except BlockingIOError:
            time.sleep(pause)
            waited, pause = waited + pause, min(2 * pause, 0.005)
    raise StorageError(f"{name} has been locked by another signer for {WAIT_SECONDS} s. Try again.")


def release(descriptor: int) -> None:
    fcntl.flock(descriptor, fcntl.LOCK_UN)


@contextmanager
def locked(path: Path, name: str, *, write: bool) -> Iterator[int]:
    """Opens and locks a file. The lock is exclusive with `write`, and otherwise shared."""
    while True:
        with lockable(path, os.O_RDWR if write else os.O_RDONLY) as descriptor:
            acquire(descriptor, name, shared=not write)
            try:
                # The name may have gone to another file during the wait.
                if os.path.samestat(os.fstat(descriptor), path.stat()):
                    yield descriptor
                    return
            finally:
                release(descriptor)
