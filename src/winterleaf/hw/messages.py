"""The messages on which signing and verifying are timed.

A message's digest decides how the WOTS+ chains' steps divide between signing and verifying, so a
few arbitrary messages can flatter either one. These are chosen to take the mean number of steps."""

import os
from collections.abc import Callable
from functools import cache

from .._native import ffi, lib
from ..engines import Engine
from ..errors import FormatError
from ..native.calls import check
from ..native.verifier import decode_public_key
from ..params import Params
from ..public_key import PublicKey

MESSAGES = 32
VARIABLE = "WINTERLEAF_MESSAGES"
_CANDIDATES, _SIGNED_CANDIDATES = 64, 4


def kind() -> str:
    """Either `typical`, or `counters`, where message i is the number i in 32 bytes."""
    chosen = os.environ.get(VARIABLE, "").lower() or "typical"
    if chosen not in ("typical", "counters"):
        raise FormatError(f"{VARIABLE} must be typical or counters, not {chosen[:60]!r}")
    return chosen


def _digit_sum(number: int, w: int) -> int:
    return sum(number >> shift & w - 1 for shift in range(0, number.bit_length(), _log2(w)))


def _log2(w: int) -> int:
    return w.bit_length() - 1


def _spare_bits(params: Params) -> int:
    """The zeroes that fill the digest's last digit."""
    return -8 * params.n % _log2(params.w)


def _with_checksum(params: Params, digit_sum: int) -> int:
    len_1 = (8 * params.n + _spare_bits(params)) // _log2(params.w)
    return digit_sum + _digit_sum(len_1 * (params.w - 1) - digit_sum, params.w)


def signing_steps(params: Params, root: bytes, message: bytes, signature: bytes) -> int:
    """The sum of the digits that signing this message reveals. Verifying takes all the other steps.
    Only the signature's index and randomiser are read, and neither depends on the message."""
    key, digest = ffi.new("wlf_public_key *"), ffi.new("uint8_t[]", params.n)
    key.params = params.native[0]
    ffi.memmove(key.root, root, params.n)
    r, index = signature[params.index_bytes :][: params.n], (params.index_of(signature) or 0)
    engine = Engine("portable").native(params)
    check(lib.wlf_run_message(engine, key, r, index, message, len(message), digest))
    digits = int.from_bytes(ffi.buffer(digest)) << _spare_bits(params)
    return _with_checksum(params, _digit_sum(digits, params.w))


@cache
def mean_signing_steps(params: Params) -> float:
    """The exact mean over all digests. Each bit in turn adds its weight to half of them."""
    digests = [1]  # how many have each digit sum
    for bit in range(8 * params.n):
        shift = [0] * (1 << (bit + _spare_bits(params)) % _log2(params.w))
        digests = [a + b for a, b in zip(digests + shift, shift + digests, strict=True)]
    steps = sum(count * _with_checksum(params, total) for total, count in enumerate(digests))
    return steps / (1 << 8 * params.n)


@cache
def signing_step_range(params: Params) -> tuple[int, int]:
    """The fewest and the most steps that any digest can take."""
    most = _digit_sum((1 << 8 * params.n) - 1 << _spare_bits(params), params.w)
    steps = [_with_checksum(params, total) for total in range(most + 1)]
    return min(steps), max(steps)


def typical(params: Params, root: bytes, signature: bytes, owed: float) -> tuple[bytes, float]:
    """A message for the index of `signature`, and the steps that are owed after it.

    No message takes the mean itself, as the steps are always a multiple of w - 1. So each makes up
    for what the earlier ones owe, and any first few of them average the mean."""
    owed += mean_signing_steps(params)
    first = (params.index_of(signature) or 0) * _CANDIDATES
    candidates = [(first + i).to_bytes(32) for i in range(_CANDIDATES)]
    left = {each: owed - signing_steps(params, root, each, signature) for each in candidates}
    return min(left.items(), key=lambda item: abs(item[1]))


def every_step(params: Params) -> int:
    """Those of all the chains of one one-time key."""
    return int(params.native.len) * (params.w - 1)


def typical_by_signing(
    key: PublicKey, index: int, sign: Callable[[bytes], bytes], owed: float
) -> tuple[bytes, float]:
    """The same for LMS with one level, and for SLH-DSA, where all of a signature's layers count.
    Only a whole signature shows their steps, so there are fewer candidates."""
    params, native = key.params, decode_public_key(key.params, key.raw)
    owed += params.d * (every_step(params) - mean_signing_steps(params))

    def left_by(message: bytes) -> float:
        signature = sign(message)
        return owed - int(
            lib.wlf_count_steps(native, message, len(message), signature, len(signature))
        )

    numbers = range(index * _SIGNED_CANDIDATES, (index + 1) * _SIGNED_CANDIDATES)
    left = {each: left_by(each) for each in (number.to_bytes(32) for number in numbers)}
    return min(left.items(), key=lambda item: abs(item[1]))
