"""A folder as one release: the manifest of its files, and how the folder differs from one.

Only a walk of the folder finds files. No name from a manifest is ever opened.
"""

import hashlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from . import files, messages
from .errors import FolderChanged, FormatError
from .files import MANIFEST, Source
from .formats import manifest
from .progress import Progress, counter

MAX_MANIFEST_BYTES = 64 << 20


def _entries(folder: Path, suffix: str) -> Iterator[tuple[bytes, Path]]:
    """All but folders, the manifest and its signature, by name. It enters no link."""
    waiting = [folder]
    while waiting:
        for path in waiting.pop().iterdir():
            name = path.relative_to(folder).as_posix()
            if path.is_dir() and not path.is_symlink():
                waiting.append(path)
            elif name not in (MANIFEST, MANIFEST + suffix):
                yield os.fsencode(name), path


def holds(folder: Path, path: Path) -> bool:
    """Whether a path leads into a folder, with all links followed."""
    return Path(os.path.realpath(path)).is_relative_to(os.path.realpath(folder))


def _is_own_file(folder: Path, path: Path, suffix: str) -> bool:
    """Whether it is a regular file of the release, or a link to one that holds in any copy."""
    if not path.is_symlink():
        return path.is_file()
    within = Path(os.path.normpath(path.parent.relative_to(folder) / path.readlink()))
    if within.is_absolute() or ".." in within.parts:
        return False
    target, root = Path(os.path.realpath(path)), Path(os.path.realpath(folder))
    is_manifest = target in (root / MANIFEST, root / (MANIFEST + suffix))
    return target.is_relative_to(root) and target.is_file() and not is_manifest


def _digests(paths: dict[bytes, Path], progress: Progress | None) -> manifest.Digests:
    advance = counter(progress, sum(map(messages.size_of, paths.values())) if progress else 0)

    def digest(path: Path) -> bytes:
        state = hashlib.sha256()
        for chunk in messages.chunks(path, advance):
            state.update(chunk)
        return state.digest()

    return {name: digest(path) for name, path in paths.items()}


def make_manifest(
    folder: Path, secrets: Iterable[Source], progress: Progress | None, suffix: str
) -> bytes:
    """Refuses a folder that holds a private key or one of the `secrets`. The manifest's signature
    is to have that `suffix`."""
    paths = dict(_entries(folder, suffix))
    if not paths:
        raise FormatError(f"{folder} holds no file to sign.")
    kept = [status for status in map(files.status_of, secrets) if status]
    streams = [status for status in map(files.status_of, ("/dev/stdout", "/dev/stderr")) if status]
    for path in paths.values():
        if not _is_own_file(folder, path, suffix):
            raise FormatError(
                f"{path} is neither a regular file nor a relative link to one of the release's. "
                "Replace it by a copy, or remove it."
            )
        own = path.stat()
        if any(os.path.samestat(own, status) for status in streams):
            raise FormatError(
                f"{path} takes this program's output, and so would change. Put it elsewhere."
            )
        is_kept = any(os.path.samestat(own, status) for status in kept)
        if is_kept or files.holds_secrets(path):
            raise FormatError(
                f"{path} is a private key, or a part of its record, and so does not belong in a "
                "release. Sign a folder that holds only what you publish."
            )
    return _within_limit(folder, manifest.encode(_digests(paths, progress)))


def read_manifest(folder: Path) -> bytes:
    """Its bytes, which are yet to be verified."""
    path = folder / MANIFEST
    if path.exists() and not path.is_file():
        raise FormatError(f"{path} is not a regular file.")
    with path.open("rb") as file:
        return _within_limit(folder, file.read(MAX_MANIFEST_BYTES + 1))


def _within_limit(folder: Path, data: bytes) -> bytes:
    if len(data) > MAX_MANIFEST_BYTES:
        raise FormatError(
            f"{folder / MANIFEST} passes the limit of {MAX_MANIFEST_BYTES >> 20} MiB for a "
            "manifest. A release of so many files must be signed in parts."
        )
    return data


def compare(folder: Path, data: bytes, progress: Progress | None, suffix: str) -> None:
    """Raises FolderChanged unless the folder holds just what a verified manifest lists."""
    with files.reading(folder / MANIFEST, "a manifest"):
        listed = manifest.decode(data)
    found = dict(_entries(folder, suffix))
    both = {name: path for name, path in found.items() if name in listed}
    digests = _digests(
        {n: path for n, path in both.items() if _is_own_file(folder, path, suffix)}, progress
    )
    changed = {name for name in both if digests.get(name) != listed[name]}
    differences = changed, listed.keys() - found.keys(), found.keys() - listed.keys()
    if any(differences):
        raise FolderChanged(*([*map(os.fsdecode, sorted(names))] for names in differences))
