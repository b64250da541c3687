"""What depends on how LMS lays out its bytes: a key's own signatures, and other tools' keys."""

import hashlib
import hmac
import struct

from ..errors import FormatError
from ..native.calls import Load, children_of_root
from ..params import HssParams, Params

_I_BYTES, _MOST_LEVELS = 16, 8
_RANDOMISER = b"\xff\xfd\xff"  # its tag, and the step that derives from SEED
_OLDER_HASH_SIGS_BYTES = 48


def is_own_signature(params: HssParams, seeds: bytes, load: Load, data: bytes) -> bool:
    """Whether the key with these seeds made a signature that fits, whatever its message was.

    The top level's randomiser is derived as hash-sigs does. Other tools draw theirs at random, but
    every tool's authentication path ends in a child of the root."""
    top, n = params.top_level_of(data), params.n
    derived = seeds[:_I_BYTES] + top[:4] + _RANDOMISER + seeds[_I_BYTES:]
    is_sha2 = params.hash == "SHA2-256"
    randomiser = (
        hashlib.sha256(derived).digest()[:n] if is_sha2 else hashlib.shake_256(derived).digest(n)
    )
    return hmac.compare_digest(top[8 : 8 + n], randomiser) or top[-n:] in children_of_root(
        params, load
    )


def read_hash_sigs(data: bytes) -> tuple[Params, int, bytes]:
    """The set, the next index and the seeds, from u64 index, a byte for each level, SEED and I."""
    if data.startswith(b"\xff" * 16):
        raise FormatError("it is used up, and has no index left to import")
    if len(data) == _OLDER_HASH_SIGS_BYTES:
        raise FormatError("it has the 48 bytes of an older hash-sigs, whose keys are not read")
    types = [divmod(level, 16) for level in data[8:16].rstrip(b"\xff")]
    params = HssParams.of_types(types)
    if not params or len(data) != 16 + params.seed_bytes:
        raise FormatError(
            "it is not a private key of hash-sigs, which has 64 bytes. Check --format"
        )
    return params, int.from_bytes(data[:8]), data[-_I_BYTES:] + data[16:-_I_BYTES]


def read_botan(data: bytes) -> tuple[Params, int, bytes] | None:
    """The same, from u32 L, u64 index, each level's two types, SEED and I. Otherwise None."""
    levels = int.from_bytes(data[:4])
    seed_at = 12 + 8 * levels
    if levels > _MOST_LEVELS or len(data) < seed_at:
        return None
    params = HssParams.of_types([*struct.iter_unpack(">II", data[12:seed_at])])
    if not params or len(data) != seed_at + params.seed_bytes:
        return None
    return params, int.from_bytes(data[4:12]), data[-_I_BYTES:] + data[seed_at:-_I_BYTES]
