"""The key file: a marker, two copies of the header, and the node cache.

It changes in place, and has no journal or other file beside it that could go astray. The copies of
the header are written one after the other, so a crash leaves at least one whole.
"""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path

from .. import drafts, files, locks
from ..errors import DamagedKey, FormatError, StorageError
from ..files import StrPath
from ..native.signer import Derivation
from ..public_key import PublicKey
from . import header
from .encryption import MacKey
from .header import BLOCK_BYTES, Damage, Extent, Header, State
from .log import LogEntry

FORMAT = 2
_COPIES = BLOCK_BYTES, 2 * BLOCK_BYTES
_CACHE_START = 3 * BLOCK_BYTES


@dataclass(frozen=True)
class KeyInfo:
    """What a key file says of itself. `record` is the id of the record that it last changed under,
    or else of the one that it was split off to. A key of SLH-DSA has None for its indices."""

    public_key: PublicKey
    id: str
    derivation: Derivation
    encrypted: bool
    next_index: int | None
    end_index: int | None
    remaining: int | None
    record: str | None
    format: int

    @property
    def indices(self) -> range:
        """Those that the file has left."""
        return range(self.next_index or 0, self.end_index or 0)


def _extent(start: int, size: int) -> Extent:
    return Extent(start, start + size, os.urandom(8).hex())


def encode(state: State, cache: bytes, mac_key: MacKey) -> bytes:
    """A whole new file."""
    block = Header(0, state, _extent(_CACHE_START, len(cache))).encode(mac_key)
    return (files.KEY_MARKER + FORMAT.to_bytes(4)).ljust(BLOCK_BYTES, b"\0") + 2 * block + cache


class Contents:
    """An open key file, under its lock."""

    format = FORMAT
    log: tuple[LogEntry, ...] = ()  # only format 1 has one

    def __init__(self, descriptor: int, mac_key: MacKey | None) -> None:
        self._descriptor, self._mac_key = descriptor, mac_key
        blocks = {offset: self.read(offset, BLOCK_BYTES) for offset in _COPIES}
        whole = {block for block in blocks.values() if header.is_whole(block)}
        if not whole:
            raise Damage("both copies of its state fail their checksums")
        headers = {block: header.decode(block, mac_key) for block in whole}
        newest = max(whole, key=lambda block: headers[block].sequence)
        self._sequence, self.state, self.cache = headers[newest]
        self._order = sorted(_COPIES, key=lambda offset: blocks[offset] == newest)

    def read(self, offset: int, size: int) -> bytes:
        return os.pread(self._descriptor, size, offset)

    def commit(self, state: State) -> None:
        """Writes both copies of the header. The newer goes last, as it may be the only good one."""
        assert self._mac_key
        self._sequence, self.state = self._sequence + 1, state
        block = Header(self._sequence, state, self.cache).encode(self._mac_key)
        for offset in self._order:
            self._write(block, offset)

    def _write(self, data: bytes, offset: int) -> None:
        drafts.write_at(self._descriptor, data, offset)
        drafts.sync(self._descriptor)

    def extend_cache(self, frames: bytes) -> None:
        start, end, _ = self.cache
        self._write(frames, end)
        self.cache = _extent(start, end - start + len(frames))
        self.commit(self.state)

    def shrink_cache(self, frames: bytes) -> None:
        """Replaces the cache by these frames. They are first written after its end, and only then
        at its start, so that the header always points to a whole cache."""
        for start in (self.cache.end, _CACHE_START):
            self._write(frames, start)
            self.cache = _extent(start, len(frames))
            self.commit(self.state)
        os.ftruncate(self._descriptor, self.cache.end)

    def info(self) -> KeyInfo:
        state, indices = self.state, self.state.indices
        next_index = indices.end if state.pending else indices.next
        info = KeyInfo(
            state.public_key,
            indices.id,
            state.derivation,
            state.seeds.encrypted,
            next_index,
            indices.end,
            indices.end - next_index,
            indices.owner or indices.to,
            self.format,
        )
        if state.public_key.params.stateless:
            return replace(info, next_index=None, end_index=None, remaining=None)
        return info


class _Format1Contents(Contents):
    """The same view of a file of format 1. A commit replaces it with one of today's format."""

    format = 1

    def __init__(self, path: Path, mac_key: MacKey | None) -> None:
        from .format1 import read_key

        self._path, self._mac_key = path, mac_key
        self.state, self._frames, self.log, self._journal = read_key(path, mac_key)
        self.cache = _extent(0, len(self._frames))

    def read(self, offset: int, size: int) -> bytes:
        return self._frames[offset : offset + size]

    def commit(self, state: State) -> None:
        assert self._mac_key
        with drafts.new_file(self._path, encode(state, self._frames, self._mac_key), 0o600) as new:
            drafts.copy_access(new.descriptor, self._path.stat())
            new.replace()
        drafts.sync_folder(self._path.parent)
        if self._journal:
            self._journal.unlink()


@dataclass(frozen=True)
class KeyFile:
    """A key file by its path. `name` is what messages call it."""

    path: Path
    name: str
    mac_key: MacKey | None = field(default=None, repr=False)

    @classmethod
    def at(cls, path: StrPath) -> "KeyFile":
        name, mode = files.label(path), Path(path).stat().st_mode
        if not stat.S_ISREG(mode) and not stat.S_ISDIR(mode):
            raise FormatError(
                f"{name} is a pipe or a device. A private key must be a regular file, since "
                "signing may store its next index there. Give the file's own path."
            )
        if not files.is_key_file(path):
            raise FormatError(
                f"{name} is not a Winterleaf private key. Give the file that "
                "`keygen --key` wrote, or convert another tool's key with `winterleaf import`."
            )
        return cls(Path(path).resolve(), name)

    @contextmanager
    def locked(self, *, write: bool = False) -> Iterator[Contents]:
        try:
            # The mode counts even for root, since it is how people mark a backup.
            if write and not self.path.stat().st_mode & 0o222:
                raise StorageError(
                    f"{self.name} is read-only, and signing must store the next index in it. "
                    "If it is the key in use, and not a backup, make it writable."
                )
            with locks.locked(self.path, self.name, write=write) as descriptor:
                yield self._open(descriptor)
        except Damage as damage:
            raise DamagedKey(
                f"{self.name} is damaged ({damage}). "
                "Restore it from a backup, then run `winterleaf recover` on it."
            ) from None
        except OSError as error:
            error.filename = error.filename or self.name
            raise

    def _open(self, descriptor: int) -> Contents:
        start = os.pread(descriptor, len(files.KEY_MARKER) + 4, 0)
        marker, version = start[:-4], int.from_bytes(start[-4:])
        if marker == files.FORMAT_1_MARKER:
            return _Format1Contents(self.path, self.mac_key)
        if marker != files.KEY_MARKER or version < FORMAT:
            raise Damage("it is not marked as a Winterleaf key")
        if version > FORMAT:
            raise StorageError(
                f"{self.name} has format version {version}, and this Winterleaf reads up to "
                f"{FORMAT}. Upgrade Winterleaf."
            )
        return Contents(descriptor, self.mac_key)

    def info(self) -> KeyInfo:
        with self.locked() as contents:
            if contents.format == 1 and not self.mac_key:
                from .format1 import check_public_key

                check_public_key(contents.state.public_key, contents.read, contents.cache.end)
            return contents.info()


def read_info(path: StrPath) -> KeyInfo:
    """Reads a key file without its passphrase. That notices damage, but not a forgery."""
    return KeyFile.at(path).info()
