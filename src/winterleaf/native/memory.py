"""The memory that the C library's caller must own."""

from typing import Any

from .._native import ffi, lib


def workspace(size: int) -> Any:
    """At least `size` bytes, aligned for a node cache or a traversal."""
    return ffi.new("uint64_t[]", -(-size // 8))


def wipe(struct: Any) -> None:
    lib.wlf_wipe(struct, ffi.sizeof(struct[0]))


def new_secret(struct_name: str) -> Any:
    """A struct that is wiped when it is freed."""
    return ffi.gc(ffi.new(f"{struct_name} *"), wipe)
