"""The two checks of the key store that depend on how XMSS lays out its signatures and hashes."""

import hmac
import struct

from ..native.calls import Load, children_of_root
from ..native.verifier import keyed_hash
from ..params import Params

_H, _PRF = 1, 3  # RFC 8391, section 5.1


def is_own_signature(params: Params, raw: bytes, seeds: bytes, load: Load, data: bytes) -> bool:
    """Whether the key with these seeds made a signature that fits, whatever its message was.

    Its randomiser should come from SK_PRF (RFC 8391, algorithm 12). Not every tool gets that right,
    but every tool's authentication path ends in a child of the root."""
    index = (params.index_of(data) or 0).to_bytes(32)
    randomiser = keyed_hash(params, raw, _PRF, params.split_seeds(seeds).sk_prf, index)
    if hmac.compare_digest(data[params.index_bytes :][: params.n], randomiser):
        return True
    return data[-params.n :] in children_of_root(params, load)


def root_from_cache(params: Params, raw: bytes, pub_seed: bytes, load: Load) -> bytes:
    """RAND_HASH (RFC 8391, algorithm 7) of the root's two children in the node cache."""

    def prf(key_and_mask: int) -> bytes:
        address = params.d - 1, 0, 0, 2, 0, params.tree_height - 1, 0, key_and_mask
        return keyed_hash(params, raw, _PRF, pub_seed, struct.pack(">8I", *address))

    children = b"".join(children_of_root(params, load))
    xored = int.from_bytes(children) ^ int.from_bytes(prf(1) + prf(2))
    return keyed_hash(params, raw, _H, prf(0), xored.to_bytes(2 * params.n))
