"""Telling a key's own signatures from others, when their messages may be gone."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from ..errors import FormatError, InvalidSignature
from ..formats import images, lms, signatures, xmss
from ..formats.public import read_signature
from ..params import HssParams, Params
from ..public_key import PublicKey
from .items import Items


class Recogniser:
    def __init__(self, key: PublicKey, seeds: bytes, items: Items) -> None:
        self._params, self._raw, self._seeds = key.params, key.raw, seeds
        self._load = cache(items.load)

    def is_own(self, signature: bytes) -> bool:
        params = self._params
        if not params.fits(signature):
            return False
        if isinstance(params, HssParams):
            return lms.is_own_signature(params, self._seeds, self._load, signature)
        return xmss.is_own_signature(params, self._raw, self._seeds, self._load, signature)

    def indices_in(self, folder: Path) -> list[int]:
        params = self._params
        return sorted({*map(params.index_of, filter(self.is_own, _signatures_in(folder, params)))})


def _signatures_in(folder: Path, params: Params) -> Iterator[bytes]:
    """Whatever has the shape of a signature, in the files and boot images below a folder."""
    for path in _files_below(folder, set()):
        if signature := images.signature_in(path, params.signature_bytes):
            yield signature
        elif params.signature_bytes // 2 <= path.stat().st_size <= 8 * params.signature_bytes:
            with suppress(FormatError, InvalidSignature):
                yield signatures.in_any_form(params, read_signature(path.read_bytes()))


def _files_below(folder: Path, seen: set[Path]) -> Iterator[Path]:
    """Follows links, and fails where it cannot look: a signature that is missed is not safe."""
    seen.add(folder.resolve())
    for path in folder.iterdir():
        if path.is_file():
            yield path
        elif path.is_dir() and path.resolve() not in seen:
            yield from _files_below(path, seen)
