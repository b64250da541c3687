"""The hashes that tiles compute, through the C library, and how many blocks each takes."""

from typing import NamedTuple

from .._native import ffi, lib
from ..engines import Engine
from ..native.calls import check
from ..native.signer import Signer
from ..params import Params
from ..progress import Progress, counter
from .tree import Node, Tree

ADDRESS_BYTES = 32
_F, _H, _PRF, _PRF_KEYGEN = 0, 1, 3, 4
_KEY_AND_MASK = [word.to_bytes(4) for word in range(3)]


class Geometry(NamedTuple):
    """A hash's sizes, in bytes."""

    block: int
    least_padding: int
    state: int


GEOMETRY = {
    "SHA2-256": Geometry(64, 9, 32),
    "SHA2-512": Geometry(128, 17, 64),
    "SHAKE128": Geometry(168, 1, 200),
    "SHAKE256": Geometry(136, 1, 200),
}


def blocks(params: Params, data_bytes: int) -> int:
    """The compressions in a keyed hash of so much data."""
    block, least_padding, _ = GEOMETRY[params.hash]
    size: int = params.native.padding + params.n + data_bytes + least_padding
    return -(-size // block)


def key_blocks(params: Params) -> int:
    """Those that hold only the prefix and the key, and so can be cached: one or none."""
    size: int = params.native.padding + params.n
    return size // GEOMETRY[params.hash].block


def xor(a: bytes, b: bytes) -> bytes:
    return (int.from_bytes(a) ^ int.from_bytes(b)).to_bytes(len(a))


class Hasher:
    """The keyed hashes of one key. It reports progress by the chains that have begun."""

    def __init__(self, params: Params, seeds: bytes, progress: Progress | None = None) -> None:
        engine = Engine(threads=1)
        self.tree = Tree(params)
        self._signer = Signer(params, "sp800-208", seeds, engine)  # owns the key's memory
        self._engine, self._key = engine.native(params), ffi.addressof(self._signer.key.pub)
        self._sk_seed, _, self._pub_seed = params.split_seeds(seeds)
        self._out = ffi.new("uint8_t[]", params.n)
        self._view = ffi.buffer(self._out)
        self._advance = counter(progress, self.tree.chains)

    def _result(self) -> bytes:
        value: bytes = self._view[:]
        return value

    def _keyed(self, function: int, key: bytes, data: bytes) -> bytes:
        check(lib.wlf_run_keyed(self._engine, self._key, function, key, data, len(data), self._out))
        return self._result()

    def secret(self, bottom: Node) -> bytes:
        self._advance(1)
        address = self.tree.step_address(bottom, 0) + _KEY_AND_MASK[0]
        return self._keyed(_PRF_KEYGEN, self._sk_seed, self._pub_seed + address)

    def prf(self, address: bytes, key_and_mask: int) -> bytes:
        return self._keyed(_PRF, self._pub_seed, address + _KEY_AND_MASK[key_and_mask])

    def f(self, key: bytes, xored: bytes) -> bytes:
        return self._keyed(_F, key, xored)

    def h(self, key: bytes, xored: bytes) -> bytes:
        return self._keyed(_H, key, xored)

    def steps(self, bottom: Node, steps: range, value: bytes) -> bytes:
        """Two PRFs and an F for each step."""
        self._view[:] = value
        where = *self.tree.chain_of(bottom), steps.start, steps.stop
        check(lib.wlf_run_steps(self._engine, self._key, *where, self._out))
        return self._result()

    def parent(self, child: Node, left: bytes, right: bytes) -> bytes:
        """Three PRFs and an H."""
        address = self.tree.parent_address(child)
        masks = self.prf(address, 1) + self.prf(address, 2)
        return self.h(self.prf(address, 0), xor(left + right, masks))
