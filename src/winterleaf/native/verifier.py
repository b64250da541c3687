"""Verification of a message that arrives in parts, or of many that are whole."""

from collections.abc import Iterable
from typing import Any, NoReturn

from .._native import ffi, lib
from ..errors import InvalidSignature, WinterleafError
from ..mode import PLAIN, Mode
from ..params import Params
from ..status import text
from .calls import check

_REJECTIONS = (lib.WLF_ERR_INDEX, lib.WLF_ERR_MISMATCH)


def decode_public_key(params: Params, raw: bytes) -> Any:
    key = ffi.new("wlf_public_key *")
    check(lib.wlf_public_key_decode(key, params.native.scheme, raw, len(raw)))
    return key


def keyed_hash(params: Params, raw: bytes, function: int, key: bytes, data: bytes) -> bytes:
    """F, H, H_msg or PRF of a raw public key's set, for a `function` of 0 to 3 (RFC 8391, 5.1)."""
    engine, out = lib.wlf_engine_portable(), ffi.new("uint8_t[]", params.n)
    public_key = decode_public_key(params, raw)
    check(lib.wlf_run_keyed(engine, public_key, function, key, data, len(data), out))
    return bytes(ffi.buffer(out))


def _check(status: int) -> None:
    if status == lib.WLF_ERR_LENGTH:
        raise InvalidSignature("the signature's length does not fit its parameter set")
    if status in _REJECTIONS:
        raise InvalidSignature(text(lib.wlf_status_text(status)))
    check(status)


def _reject(status: int) -> NoReturn:
    _check(status)
    raise InvalidSignature("the verdict is damaged")


def verify_claims(
    engine: Any, key: Any, pairs: Iterable[tuple[bytes, bytes]], threads: int
) -> list[WinterleafError | None]:
    """For each message and its signature, why that is not valid, or None if it is."""
    fields = [(ffi.from_buffer(m), len(m), ffi.from_buffer(s), len(s)) for m, s in pairs]
    return judge_claims(engine, key, ffi.new("wlf_claim[]", fields), threads)


def judge_claims(engine: Any, key: Any, claims: Any, threads: int) -> list[WinterleafError | None]:
    """Like `verify_claims`, for an array of `wlf_claim`."""
    lib.wlf_verify_many(engine, key, claims, len(claims), threads)
    errors: list[WinterleafError | None] = [None] * len(claims)
    for position, claim in enumerate(claims):
        if claim.verdict != lib.WLF_VALID:
            try:
                _reject(claim.status)
            except WinterleafError as error:
                errors[position] = error.with_traceback(None)
    return errors


class Verifier:
    """`signature` is a C array. All but its index and randomiser may be filled in later."""

    def __init__(self, engine: Any, key: Any, signature: Any, mode: Mode = PLAIN) -> None:
        self._borrowed = engine, key, signature
        self.state = ffi.new("wlf_verifier *")
        if mode.context or mode.prehash:
            self._mode = mode.native()
            lib.wlf_slh_dsa_verify_begin(
                self.state, engine, key, self._mode[0], signature, len(signature)
            )
        else:
            lib.wlf_verify_begin(self.state, engine, key, signature, len(signature))
        _check(self.state.status)

    def update(self, chunk: bytes) -> None:
        lib.wlf_verify_update(self.state, chunk, len(chunk))

    def finish(self) -> None:
        if lib.wlf_verify_finish(self.state) != lib.WLF_VALID:
            _reject(self.state.status)
