"""Verifying many small files against their raw FILE.sig, with no Python object for their bytes."""

import os
from collections.abc import Sequence
from types import EllipsisType
from typing import Any

from .._native import ffi, lib
from ..errors import WinterleafError
from ..files import StrPath
from ..params import Index, Params
from .verifier import decode_public_key, judge_claims

_ROOM_BYTES = 2 << 20


def verify_small_files(
    engine: Any, params: Params, raw: bytes, paths: Sequence[StrPath], most_bytes: int, threads: int
) -> list[Index | WinterleafError | EllipsisType]:
    """For each file, its signature's index if that is valid, and otherwise the error. It is ...
    for a file that is larger than `most_bytes`, or is in any other way not the plain case."""
    key, claims = decode_public_key(params, raw), ffi.new("wlf_claim[]", len(paths))
    sizes = most_bytes, params.signature_bytes
    room = ffi.new("uint8_t[]", _ROOM_BYTES + sum(sizes))
    outcomes: list[Index | WinterleafError | EllipsisType] = []
    while paths:
        names = os.fsencode("\0".join([os.fspath(path) for path in paths]))
        if names.count(0) != len(paths) - 1:
            raise ValueError("a file's name holds a zero byte")
        count = lib.wlf_read_claims(claims, len(paths), names, *sizes, room, len(room))
        made, paths = claims[0:count], paths[count:]
        for claim, error in zip(made, judge_claims(engine, key, made, threads), strict=True):
            signature = ffi.buffer(claim.signature, claim.signature_size)
            if (error or params.d > 1) and not params.fits(signature):
                outcomes.append(...)  # it may be a mix-up, which the caller explains
            else:
                outcomes.append(error or params.index_of(signature))
    return outcomes
