"""Telling a key's own signatures from others, when their messages may be gone."""

import hmac
from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from ..errors import FormatError, InvalidSignature
from ..formats import images
from ..formats.public import read_signature
from ..native.calls import TREE, Item
from ..native.verifier import keyed_hash
from ..params import Params
from ..public_key import PublicKey
from .items import Items

_PRF = 3


class Recogniser:
    def __init__(self, key: PublicKey, seeds: bytes, items: Items) -> None:
        self._key, self._items = key, items
        self._sk_prf = seeds[key.params.n : 2 * key.params.n]

    def is_own(self, signature: bytes) -> bool:
        """Its randomiser comes from SK_PRF (RFC 8391, algorithm 12). Not every tool gets that
        right, but any tool's authentication path ends in one of the two nodes below the root."""
        params, n = self._key.params, self._key.params.n
        if not params.fits(signature):
            return False
        index = params.index_of(signature).to_bytes(32)
        randomiser = keyed_hash(params, self._key.raw, _PRF, self._sk_prf, index)
        return (
            hmac.compare_digest(signature[params.index_bytes :][:n], randomiser)
            or signature[-n:] in self._below_root
        )

    @cached_property
    def _below_root(self) -> tuple[bytes, bytes]:
        params, n = self._key.params, self._key.params.n
        nodes = self._items.load(Item(TREE, params.d - 1, 0, 0)) or b""
        return nodes[n : 2 * n], nodes[2 * n : 3 * n]

    def indices_in(self, folder: Path) -> list[int]:
        params = self._key.params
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
