"""Telling a key's own signatures from others, when their messages may be gone."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from ..errors import FormatError, InvalidSignature
from ..formats import envelopes, images, lms, signatures, xmss
from ..formats.public import read_signature
from ..native.calls import children_of_root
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
        if params.stateless:  # its last path ends in a child of the root
            return signature[-params.n :] in children_of_root(params, self._load)
        if isinstance(params, HssParams):
            return lms.is_own_signature(params, self._seeds, self._load, signature)
        return xmss.is_own_signature(params, self._raw, self._seeds, self._load, signature)

    def indices_in(self, folder: Path) -> list[int]:
        spent = map(self._index_spent_by, _signatures_in(folder, self._params))
        return sorted({index for index in spent if index is not None})

    def _index_spent_by(self, signature: bytes) -> int | None:
        """Another tool's lower tree uses up the top leaf that signed it, for all of its indices."""
        params = self._params
        if not isinstance(params, HssParams) or not params.public.fits(signature):
            return params.index_of(signature) if self.is_own(signature) else None
        if params.fits(signature) and lms.is_derived(params, self._seeds, signature):
            return params.index_of(signature)
        if not lms.is_own_signature(params, self._seeds, self._load, signature):
            return None
        top_leaf = int.from_bytes(signature[4:8])
        return params.last_index_beside(top_leaf << params.h - params.tree_height)


def _signatures_in(folder: Path, params: Params) -> Iterator[bytes]:
    """Whatever has the shape of a signature, in the files, images and envelopes below a folder."""
    for path in _files_below(folder, set()):
        if signature := images.signature_in(path, params.signature_bytes):
            yield signature
            continue
        yield from envelopes.signatures_in_file(path)
        if params.signature_bytes // 2 <= path.stat().st_size <= 8 * params.signature_bytes:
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
