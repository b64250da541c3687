"""How a record notices that it has been copied or restored.

Each commit makes a new marker in the record's folder, stores the marker's inode and change time,
and removes the old one. No program that copies files can set those two. The marker is a symbolic
link, since `chmod -R` leaves a link's change time alone.
"""

import errno
import os
from pathlib import Path
from typing import NamedTuple

_PREFIX = "record.marker-"


class Marker(NamedTuple):
    name: str
    inode: int
    changed_ns: int

    @classmethod
    def _read(cls, path: Path) -> "Marker":
        status = path.lstat()
        return cls(path.name, status.st_ino, status.st_ctime_ns)

    @classmethod
    def make(cls, target: Path) -> "Marker":
        """A new marker beside `target`, which is any empty file."""
        path = target.with_name(_PREFIX + os.urandom(8).hex())
        try:
            path.symlink_to(target.name)
        except OSError as error:
            if error.errno not in (errno.EPERM, errno.ENOTSUP):  # this file system has no links
                raise
            path.touch(0o600, exist_ok=False)
        return cls._read(path)

    def is_undisturbed(self, folder: Path) -> bool:
        path = folder / self.name
        return os.path.lexists(path) and self == self._read(path)

    def remove_others(self, folder: Path) -> None:
        for path in folder.glob(f"{_PREFIX}*"):
            if path.name != self.name:
                path.unlink()
