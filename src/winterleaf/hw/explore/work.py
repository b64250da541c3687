"""The hashing that an operation asks for, counted from RFC 8391's algorithms."""

import hashlib
from dataclasses import dataclass

from ...params import Params


def chain_count(params: Params) -> int:
    return (params.signature_bytes - params.index_bytes) // params.n - 1 - params.h


def signing_steps(params: Params, root: bytes, message: bytes, signature: bytes) -> int:
    """The sum of the digits that a signature reveals. Verifying takes all the other steps."""
    n, log_w = params.n, params.w.bit_length() - 1
    randomiser, index = signature[params.index_bytes :][:n], params.index_of(signature)
    keyed = (2).to_bytes(n) + randomiser + root + index.to_bytes(n) + message
    is_sha256 = params.hash == "SHA2-256"
    digest = hashlib.sha256(keyed).digest() if is_sha256 else hashlib.shake_128(keyed).digest(n)

    def digit_sum(number: int) -> int:
        return sum(number >> shift & params.w - 1 for shift in range(0, number.bit_length(), log_w))

    spare_bits = -8 * n % log_w
    steps = digit_sum(int.from_bytes(digest) << spare_bits)
    return steps + digit_sum((8 * n + spare_bits) // log_w * (params.w - 1) - steps)


@dataclass(frozen=True)
class _Rounds:
    """What each keyed hash takes. A core runs one round a cycle at best."""

    prf: int
    secret: int
    f: int
    h: int
    randomiser: int
    digest: int  # of a 32-byte message


# The seeds' first blocks are cached, and the first eight rounds of F and H are constant.
_SHA256 = _Rounds(prf=64, secret=128, f=128 - 8, h=192 - 8, randomiser=128, digest=192)
_SHAKE128 = _Rounds(prf=24, secret=24, f=24, h=24, randomiser=24, digest=24)


def rounds(params: Params, operation: str, steps: float = 0) -> float:
    """Those that the hash cores must run. `steps` is the message's `signing_steps`."""
    cost, chains = _SHA256 if params.hash == "SHA2-256" else _SHAKE128, chain_count(params)
    step, node, all_steps = 2 * cost.prf + cost.f, 3 * cost.prf + cost.h, chains * (params.w - 1)
    if operation == "sign":
        return cost.randomiser + cost.digest + chains * cost.secret + steps * step
    if operation == "verify":
        return cost.digest + (all_steps - steps) * step + (chains - 1 + params.h) * node
    leaf = chains * cost.secret + all_steps * step + (chains - 1) * node
    return params.capacity * leaf + (params.capacity - 1) * node
