"""Input files: naming them, telling them apart, and reading the small ones."""

import os
import re
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, TypeVar

from .errors import FormatError
from .sequences import Lookup, Mapped

StrPath = str | os.PathLike[str]
Source = StrPath | BinaryIO

MANIFEST, SUFFIX = "SHA256SUMS", ".sig"
MAX_FILE_BYTES = 4 << 20
KEY_MARKER = b"WLF private key\n"
FORMAT_1_MARKER = b"SQLite format 3\0"
KEY_MARKERS = KEY_MARKER, FORMAT_1_MARKER
CHECKPOINT_MARKER = b"WLF checkpoint 1\n"
DEVICE_KEY_MARKER = b"WLF device key\n\0"

_Source = TypeVar("_Source", bound=Source)


def label(source: Source) -> str:
    """What messages call a file."""
    return os.fspath(source) if isinstance(source, str | os.PathLike) else "the input"


def quoted(name: str) -> str:
    """A name for a command that a message suggests, which must stay a name when it is pasted."""
    import shlex

    return shlex.quote(name)


@contextmanager
def reading(source: Source, what: str) -> Iterator[None]:
    """Names the file in what a decoder raises."""
    try:
        yield
    except FormatError as error:
        raise FormatError(f"cannot read {label(source)} as {what}: {error}.") from None


def is_token_uri(source: Source) -> bool:
    return isinstance(source, str) and source.lstrip()[:7].lower() == "pkcs11:"


def is_folder(source: Source) -> bool:
    return isinstance(source, str | os.PathLike) and os.path.isdir(source)  # noqa: PTH112


def signature_path(file: Source, suffix: str = SUFFIX) -> Path:
    """FILE.sig, or for a folder the signature of its manifest."""
    if not isinstance(file, str | os.PathLike):
        raise FormatError(f"a stream has no FILE{suffix} beside it; name the signature's file")
    return Path(file, MANIFEST + suffix) if is_folder(file) else Path(os.fspath(file) + suffix)


def without_signatures(sources: Sequence[_Source], suffix: str = SUFFIX) -> list[_Source]:
    """Leaves out each FILE.sig whose FILE is there too, as in what `dist/*` expands to."""
    here = os.fspath(Path.cwd())

    def full_name(source: Source) -> str | None:
        if not isinstance(source, str | os.PathLike):
            return None
        return os.path.normpath(os.path.join(here, source))  # noqa: PTH118 (pathlib is too slow)

    kept, before, names, end = [], None, None, -len(suffix)
    for source in sources:
        name = source if isinstance(source, str) else full_name(source)
        is_signature = bool(name and name.endswith(suffix))
        if name and is_signature and name[:end] != before:  # a shell lists it just after its file
            names = names or Lookup(Mapped(full_name, sources))
            is_signature = names.find((full_name(name) or "")[:end]) is not None
        if not (name and is_signature) or os.path.isdir(name[:end]):  # noqa: PTH112
            kept.append(source)
        before = name
    return kept


def read_small(source: Source, what: str, limit: int = MAX_FILE_BYTES, start: bytes = b"") -> bytes:
    """Reads a key, a signature or the like. Of a Winterleaf private key it returns only the marker,
    whatever the file's size, so that each decoder can say that it was given the wrong file.
    `start` was read from a stream already."""
    if isinstance(source, str | os.PathLike):
        with Path(source).open("rb") as file:
            too_large = os.fstat(file.fileno()).st_size > limit
            data = file.read(len(KEY_MARKER) if too_large else limit + 1)
    else:
        too_large, data = False, start + source.read(limit + 1)
    if data.startswith(KEY_MARKERS):
        return data[: len(KEY_MARKER)]
    if too_large or len(data) > limit:
        raise FormatError(
            f"{label(source)} is too large for {what}: the limit is {limit >> 20} MiB. "
            "Check that it is the right file."
        )
    return data


def head(source: Source, size: int = 256) -> bytes:
    """The first bytes of a regular file. Streams are left unread."""
    if not isinstance(source, str | os.PathLike) or not Path(source).is_file():
        return b""
    with Path(source).open("rb") as file:
        return file.read(size)


def is_key_file(source: Source) -> bool:
    return head(source).startswith(KEY_MARKERS)


def holds_secrets(source: Source) -> bool:
    """Whether it is any kind of Winterleaf's private key, as opposed to some other database."""
    start = head(source)
    if start.startswith(FORMAT_1_MARKER):
        return start[68:72] == b"WLFK"  # SQLite's application id
    return start.startswith((KEY_MARKER, DEVICE_KEY_MARKER, CHECKPOINT_MARKER))


def pem_labels(data: bytes) -> list[str]:
    """Code may hold PEM among its strings, so only text counts. That may be UTF-16."""
    text = data.replace(b"\0", b"").upper()
    if b"-----BEGIN " not in text or re.search(rb"[\x01-\x08\x0e-\x19]", text):
        return []
    return [name.decode() for name in re.findall(rb"-----BEGIN ([A-Z0-9 ]{1,40})-----", text)]


def is_foreign_private_key(data: bytes) -> bool:
    """Whether it is another tool's in PEM or DER, or wolfBoot's of XMSS, which has its public key
    twice. In DER a version comes first, or else the OID of PBES2."""
    first = rb"\x02\x01[\x00\x01][\x02\x04\x30]|.{4,6}\x2a\x86\x48\x86\xf7\x0d\x01\x05\x0d"
    found = re.match(rb"\x30(?:([\x00-\x7f])|\x81(.)|\x82(..))(?=" + first + b")", data, re.S)
    if found and found.end() + int.from_bytes(found[found.lastindex or 0]) == len(data):
        return True
    if len(data) > 196 and data[-68:-65] == bytes(3) and data[68:132] == data[-64:] != bytes(64):
        return True
    return any(name.endswith("PRIVATE KEY") for name in pem_labels(data))


def is_device_key(source: Source) -> bool:
    return head(source).startswith(DEVICE_KEY_MARKER)


def descriptor_of(path: StrPath) -> int | None:
    """The descriptor of this process that a name such as /dev/stdout or /dev/fd/3 stands for."""
    path = Path(path)
    for _ in range(40):  # as many links as Linux follows
        if path.name.isdecimal() and re.fullmatch(
            rf"/dev/fd|/proc/(self|{os.getpid()})(/task/\d+)?/fd", os.path.realpath(path.parent)
        ):
            return int(path.name)
        if not path.is_symlink():
            break
        path = path.parent / path.readlink()
    return None


def is_standard_output(path: StrPath) -> bool:
    descriptor = descriptor_of(path)
    with suppress(OSError):
        return descriptor is not None and os.path.sameopenfile(descriptor, 1)
    return False


def status_of(source: object) -> os.stat_result | None:
    """What lies behind a path or an open file. None if that is nothing, or only memory."""
    with suppress(OSError, ValueError, AttributeError):
        if isinstance(source, str | os.PathLike):
            return os.stat(source)  # noqa: PTH116
        return os.fstat(source.fileno())  # type: ignore[attr-defined]
    return None


def check_apart(sources: Iterable[Source | None]) -> None:
    """Raises if two inputs are one stream, so that the first would take bytes of the second."""
    seen: dict[object, Source] = {}
    for source in sources:
        if source is None:
            continue
        status, is_named = status_of(source), isinstance(source, str | os.PathLike)
        if is_named and (
            status is None
            or stat.S_ISDIR(status.st_mode)
            or (stat.S_ISREG(status.st_mode) and not _is_descriptor(label(source)))
        ):
            continue
        # Two openings of a regular file have a position each, unless they are of standard input.
        shared = status and (not stat.S_ISREG(status.st_mode) or _is_standard_input(status))
        stream = (status.st_dev, status.st_ino) if status and shared else id(source)
        if stream in seen:
            names = " and ".join(dict.fromkeys([label(seen[stream]), label(source)]))
            raise FormatError(
                f"Only one input can come from one stream, and two would share this one ({names}). "
                "Give one of them as a file, or as <(...)."
            )
        seen[stream] = source


def _is_descriptor(name: str) -> bool:
    return name.startswith(("/dev/", "/proc/")) and descriptor_of(name) is not None


def _is_standard_input(status: os.stat_result) -> bool:
    with suppress(OSError):
        return os.path.samestat(status, os.fstat(0))
    return False
