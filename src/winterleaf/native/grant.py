"""A device's key file: a grant, and the state of a traversal. See `wlf_grant`."""

from typing import NamedTuple

from .._native import ffi, lib
from ..errors import FormatError
from ..params import Params
from .calls import check, text
from .memory import new_secret, workspace
from .signer import Signer, raw_public_key

DEFAULT_K = 2


def check_k(k: int) -> int:
    if k not in range(lib.WLF_MAX_K + 1):
        raise FormatError(f"k must be from 0 to {lib.WLF_MAX_K}, not {k}")
    return k


def state_bytes(params: Params, k: int) -> int:
    return int(lib.wlf_traversal_state_bytes(params.native, k))


def traversal_state(signer: Signer, index: int, k: int) -> bytes:
    params, saved = signer.params.native, list[bytes]()
    size, handle = lib.wlf_traversal_bytes(params, check_k(k)), ffi.new_handle(saved.append)
    memory, paths = workspace(size), ffi.new("wlf_paths **")
    keeper = ffi.new("wlf_keeper *", [lib.on_keep, handle])
    check(lib.wlf_traversal_init(paths, memory, size, signer.key, k, keeper))
    check(lib.wlf_traversal_from_cache(signer.team, signer.key, paths[0], signer.paths, index))
    return saved[-1]


def encode(signer: Signer, first: int, end: int, k: int, device_id: bytes) -> bytes:
    """Signs nothing, and records nothing: the caller must give the range up."""
    params, state = signer.params.native, traversal_state(signer, first, k)
    grant, encoded = new_secret("wlf_grant"), ffi.new("uint8_t[]", lib.wlf_grant_bytes(params))
    grant.key, grant.first, grant.end, grant.k = signer.key[0], first, end, k
    grant.device_id = device_id
    check(lib.wlf_grant_encode(signer.team, grant, encoded, len(encoded)))
    return bytes(ffi.buffer(encoded)) + state


class Granted(NamedTuple):
    multi_tree: bool
    public_key: bytes
    first: int
    end: int
    k: int
    device_id: str | None  # format 1 has none


def decode(data: bytes) -> Granted:
    """Checks all of a file, and returns what is not secret."""
    engine, grant = lib.wlf_engine_portable(), new_secret("wlf_grant")
    status = lib.wlf_grant_decode(engine, grant, data, len(data))
    key, params = ffi.addressof(grant.key), ffi.addressof(grant.key.pub.params)
    if status == lib.WLF_OK:
        size, state = lib.wlf_traversal_bytes(params, grant.k), data[grant.size :]
        memory, paths = workspace(size), ffi.new("wlf_paths **")
        check(lib.wlf_traversal_init(paths, memory, size, key, grant.k, ffi.NULL))
        status = lib.wlf_traversal_load(engine, key, paths[0], state, len(state))
    if status != lib.WLF_OK:
        raise FormatError(text(lib.wlf_status_text(status)))
    multi_tree = params.scheme == lib.WLF_XMSSMT
    device_id = bytes(grant.device_id).hex() if grant.format > 1 else None
    return Granted(multi_tree, raw_public_key(key), grant.first, grant.end, grant.k, device_id)
