"""The hashing that an operation asks for, counted from RFC 8391's algorithms."""

from dataclasses import dataclass

from ...params import Params


@dataclass(frozen=True)
class _Rounds:
    """The rounds of each keyed hash. A hash core runs one round a cycle at best."""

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
    """The rounds that the hash cores must run. `steps` is the message's `signing_steps`."""
    cost, chains = _SHA256 if params.hash == "SHA2-256" else _SHAKE128, int(params.native.len)
    step, node, all_steps = 2 * cost.prf + cost.f, 3 * cost.prf + cost.h, chains * (params.w - 1)
    if operation == "sign":
        return cost.randomiser + cost.digest + chains * cost.secret + steps * step
    if operation == "verify":
        return cost.digest + (all_steps - steps) * step + (chains - 1 + params.h) * node
    leaf = chains * cost.secret + all_steps * step + (chains - 1) * node
    return params.capacity * leaf + (params.capacity - 1) * node
