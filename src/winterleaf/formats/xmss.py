"""The two checks of the key store that depend on how XMSS lays out its signatures and hashes."""

import hmac
import struct
from collections.abc import Callable

from ..native.calls import TREE, Item
from ..native.verifier import keyed_hash
from ..params import Params

Load = Callable[[Item], bytes | None]  # reads an item of the key's node cache

_H, _PRF = 1, 3  # RFC 8391, section 5.1


def _children_of_root(params: Params, load: Load) -> tuple[bytes, bytes]:
    nodes, n = load(Item(TREE, params.d - 1, 0, 0)) or b"", params.n
    return nodes[n : 2 * n], nodes[2 * n : 3 * n]


def is_own_signature(params: Params, raw: bytes, seeds: bytes, load: Load, data: bytes) -> bool:
    """Whether the key with these seeds made the signature, whatever its message was.

    Its randomiser should come from SK_PRF (RFC 8391, algorithm 12). Not every tool gets that right,
    but every tool's authentication path ends in a child of the root."""
    if not params.fits(data):
        return False
    index = params.index_of(data).to_bytes(32)
    randomiser = keyed_hash(params, raw, _PRF, params.split_seeds(seeds).sk_prf, index)
    if hmac.compare_digest(data[params.index_bytes :][: params.n], randomiser):
        return True
    return data[-params.n :] in _children_of_root(params, load)


def root_from_cache(params: Params, raw: bytes, pub_seed: bytes, load: Load) -> bytes:
    """RAND_HASH (RFC 8391, algorithm 7) of the root's two children in the node cache."""

    def prf(key_and_mask: int) -> bytes:
        address = params.d - 1, 0, 0, 2, 0, params.tree_height - 1, 0, key_and_mask
        return keyed_hash(params, raw, _PRF, pub_seed, struct.pack(">8I", *address))

    children = b"".join(_children_of_root(params, load))
    xored = int.from_bytes(children) ^ int.from_bytes(prf(1) + prf(2))
    return keyed_hash(params, raw, _H, prf(0), xored.to_bytes(2 * params.n))
