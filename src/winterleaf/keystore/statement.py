"""A person's statement of which indices are unused, and what it is checked against."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from .. import boot_image, files
from ..errors import ClaimRefused, FormatError, InvalidSignature
from ..files import StrPath
from ..formats.public import read_signature
from ..params import Params
from ..public_key import PublicKey
from .ownership import FileRange, Ledger, Status
from .record import Record, Snapshot
from .refusals import fate


def parse_unused(text: str) -> range:
    """Reads NEXT:END."""
    if not (numbers := re.fullmatch(r"\s*([0-9]{1,80})\s*:\s*([0-9]{1,80})\s*", text)):
        raise FormatError(
            f"{text[:40]!r} is not NEXT:END, which is the first unused index, a colon, and the "
            "index after the last unused one."
        )
    return range(int(numbers[1]), int(numbers[2]))


def narrowed(file: FileRange, unused: range, name: str) -> FileRange:
    """The file's range as the statement has it."""
    if not isinstance(unused, range) or unused.step != 1:
        raise TypeError("`unused` is a range of indices, as in range(next_index, end)")
    if unused.start >= unused.stop:
        raise FormatError(f"{unused.start}:{unused.stop} holds no index: NEXT must be below END.")
    if unused.start < file.next:
        raise _too_much(unused, f"{name} itself shows those below {file.next} as spent")
    if unused.stop > file.end:
        raise _too_much(unused, f"{name} has no index from {file.end} on")
    return replace(file, next=unused.start, end=unused.stop)


def claim(
    file: FileRange, unused: range, name: str, key: PublicKey, record: Record, ledger: Ledger
) -> FileRange:
    """Gives the stated indices to the record, unless the file, the record or its log denies it."""
    file = narrowed(file, unused, name)
    if obstacles := ledger.obstacles(file):
        raise _too_much(unused, f"{record.name} shows {fate(obstacles[0], file)}")
    logged = (line.entry.index for line in record.log_lines(key) if line.entry)
    if signed := [index for index in logged if index in unused]:
        raise _too_much(unused, f"the log of {record.name} has a signature at index {max(signed)}")
    return ledger.claim(file)


def _too_much(unused: range, cause: str) -> ClaimRefused:
    return ClaimRefused(
        f"the statement {unused.start}:{unused.stop} claims too much: {cause}. Nothing has "
        "changed. Find out again what was signed and split off, here and everywhere else."
    )


def check_no_relative(
    snapshot: Snapshot, params: Params, pub_seed: bytes, raw: bytes | None, *, known: bool = False
) -> None:
    """Two keys from one set of seeds can share one-time keys. `raw` is this one's public key, once
    that is built. If a record of format 1 has `known` both, the first to be told its past signs."""
    for name, other, ledger in snapshot.keys_with(pub_seed):
        if name == params.name and raw in (None, other):
            continue
        signs = any(each.status is Status.HELD for each in ledger.ranges)
        if not known or (signs and Params.named(name).hash == params.hash):
            raise ClaimRefused(
                f"the record knows a different key ({name}) that was made from the same seeds. The "
                "two would share one-time keys, which lets others forge. Make a key from new seeds."
            )


def next_index_after(folder: StrPath, key: PublicKey, end: int) -> int | None:
    """One more than the highest index below `end` of the signatures and boot images in a folder
    and below it, or None if it has none. Whatever has the shape of one of this key's signatures
    counts, whether or not it verifies, since counting too much only skips indices."""
    if not Path(folder).is_dir():
        raise FormatError(f"{files.label(folder)} is not a folder.")
    found = (key.params.index_of(each) for each in _signatures(Path(folder), key.params))
    return max((index + 1 for index in found if index < end), default=None)


def _signatures(folder: Path, params: Params) -> Iterable[bytes]:
    for path in _files_below(folder, set()):
        size = path.stat().st_size
        if files.head(path).startswith(boot_image.MAGIC) and size > params.signature_bytes:
            with path.open("rb") as image:
                image.seek(size - params.signature_bytes)
                yield image.read()
        elif params.signature_bytes <= size <= 8 * params.signature_bytes:
            with suppress(FormatError, InvalidSignature):
                if params.fits(signature := read_signature(path.read_bytes())):
                    yield signature


def _files_below(folder: Path, seen: set[Path]) -> Iterable[Path]:
    """Follows links, and fails where it cannot look: a signature that is missed is not safe."""
    seen.add(folder.resolve())
    for path in folder.iterdir():
        if path.is_file():
            yield path
        elif path.is_dir() and path.resolve() not in seen:
            yield from _files_below(path, seen)
