"""Telling a key's own signatures from others, when their messages may be gone."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from pathlib import Path

from ..errors import FormatError, InvalidSignature
from ..formats import images, xmss
from ..formats.public import read_signature
from ..params import Params
from ..public_key import PublicKey
from .items import Items


class Recogniser:
    def __init__(self, key: PublicKey, seeds: bytes, items: Items) -> None:
        self._params = key.params
        self.is_own = partial(xmss.is_own_signature, key.params, key.raw, seeds, cache(items.load))

    def indices_in(self, folder: Path) -> list[int]:
        params = self._params
        return sorted({*map(params.index_of, filter(self.is_own, _signatures_in(folder, params)))})


def _signatures_in(folder: Path, params: Params) -> Iterator[bytes]:
    """Whatever has the shape of a signature, in the files and boot images below a folder."""
    for path in _files_below(folder, set()):
        if signature := images.signature_in(path, params.signature_bytes):
            yield signature
        elif params.signature_bytes <= path.stat().st_size <= 8 * params.signature_bytes:
            with suppress(FormatError, InvalidSignature):
                yield read_signature(path.read_bytes())


def _files_below(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """Follows links, and fails where it cannot look: a signature that is missed is not safe."""
    seen.add(folder.resolve())
    for path in folder.iterdir():
        if path.is_file():
            yield path
        elif path.is_dir() and path.resolve() not in seen:
            yield from _files_below(path, seen)
