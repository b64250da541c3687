"""A device's key file: the key, its range and a traversal's state. See `wlf_device_key`."""

from typing import NamedTuple

from .._native import ffi, lib
from ..errors import FormatError
from ..params import Params
from ..status import text
from .calls import check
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
    store = ffi.new("wlf_state_store *", [lib.on_keep, handle])
    check(lib.wlf_traversal_init(paths, memory, size, signer.key, k, store))
    check(
        lib.wlf_traversal_from_cache(signer.thread_pool, signer.key, paths[0], signer.paths, index)
    )
    return saved[-1]


def encode(signer: Signer, first: int, end: int, k: int, device_id: bytes) -> bytes:
    """Signs nothing, and records nothing: the caller must give the range up."""
    params, state = signer.params.native, traversal_state(signer, first, k)
    stored, encoded = (
        new_secret("wlf_device_key"),
        ffi.new("uint8_t[]", lib.wlf_device_key_bytes(params)),
    )
    stored.key, stored.first, stored.end, stored.k = signer.key[0], first, end, k
    stored.device_id = device_id
    check(lib.wlf_device_key_encode(signer.thread_pool, stored, encoded, len(encoded)))
    return bytes(ffi.buffer(encoded)) + state


class Decoded(NamedTuple):
    params: Params
    public_key: bytes
    first: int
    end: int
    k: int
    device_id: str | None  # format 1 has none


def decode(data: bytes) -> Decoded:
    """Checks all of a file, and returns what is not secret."""
    engine, stored = lib.wlf_engine_portable(), new_secret("wlf_device_key")
    status = lib.wlf_device_key_decode(engine, stored, data, len(data))
    key, params = ffi.addressof(stored.key), ffi.addressof(stored.key.pub.params)
    if status == lib.WLF_OK:
        size, state = lib.wlf_traversal_bytes(params, stored.k), data[stored.size :]
        memory, paths = workspace(size), ffi.new("wlf_paths **")
        check(lib.wlf_traversal_init(paths, memory, size, key, stored.k, ffi.NULL))
        status = lib.wlf_traversal_load(engine, key, paths[0], state, len(state))
    if status != lib.WLF_OK:
        raise FormatError(text(lib.wlf_status_text(status)))
    lib.wlf_params_name(params, name := ffi.new("char[]", lib.WLF_NAME_BYTES))
    device_id = bytes(stored.device_id).hex() if stored.format > 1 else None
    return Decoded(
        Params.named(text(name)), raw_public_key(key), stored.first, stored.end, stored.k, device_id
    )
