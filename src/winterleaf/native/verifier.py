"""Verification of a message that arrives in parts."""

from typing import Any

from .._native import ffi, lib
from ..errors import InvalidSignature
from ..params import Params
from .calls import check, text

_REJECTIONS = (lib.WLF_ERR_LENGTH, lib.WLF_ERR_INDEX, lib.WLF_ERR_MISMATCH)


def decode_public_key(params: Params, raw: bytes) -> Any:
    key = ffi.new("wlf_public_key *")
    check(lib.wlf_public_key_decode(key, params.native.scheme, raw, len(raw)))
    return key


class Verifier:
    """`signature` is a C array. All but its index and randomiser may be filled in later."""

    def __init__(self, engine: Any, key: Any, signature: Any) -> None:
        self._borrowed = engine, key, signature
        self._state = ffi.new("wlf_verifier *")
        lib.wlf_verify_begin(self._state, engine, key, signature, len(signature))
        self._check()

    def update(self, chunk: bytes) -> None:
        lib.wlf_verify_update(self._state, chunk, len(chunk))

    def finish(self) -> None:
        if lib.wlf_verify_finish(self._state) != lib.WLF_VALID:
            self._check()
            raise InvalidSignature("the verdict is damaged")

    def _check(self) -> None:
        if self._state.status in _REJECTIONS:
            raise InvalidSignature(text(lib.wlf_status_text(self._state.status)))
        check(self._state.status)
