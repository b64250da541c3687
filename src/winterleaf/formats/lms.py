"""What depends on how LMS lays out its bytes: a key's own signatures, and other tools' keys."""

import hashlib
import hmac
import struct
from contextlib import suppress

from ..errors import FormatError
from ..native.calls import Load, children_of_root
from ..params import HssParams, Params

_I_BYTES, _MOST_LEVELS = 16, 8
_RANDOMISER = b"\xff\xfd\xff"  # its tag, and the step that derives from SEED
_OLDER_HASH_SIGS_BYTES = 48


def is_derived(params: HssParams, seeds: bytes, data: bytes) -> bool:
    """Whether a signature's top level has the randomiser that hash-sigs derives from the seeds."""
    top, n = params.top_level_of(data), params.n
    derived = seeds[:_I_BYTES] + top[:4] + _RANDOMISER + seeds[_I_BYTES:]
    is_sha2 = params.hash == "SHA2-256"
    randomiser = (
        hashlib.sha256(derived).digest()[:n] if is_sha2 else hashlib.shake_256(derived).digest(n)
    )
    return hmac.compare_digest(top[8 : 8 + n], randomiser)


def is_own_signature(params: HssParams, seeds: bytes, load: Load, data: bytes) -> bool:
    """Whether the key with these seeds made a signature that fits, whatever its message was. Other
    tools draw their randomisers, but any authentication path ends in a child of the root."""
    last_node = params.top_level_of(data)[-params.n :]
    return is_derived(params, seeds, data) or last_node in children_of_root(params, load)


def read_hash_sigs(data: bytes) -> tuple[Params, int, bytes]:
    """The set, the next index and the seeds, from u64 index, a byte for each level, SEED and I."""
    if data.startswith(b"\xff" * 16):
        raise FormatError("it is used up, and has no index left to import")
    if len(data) == _OLDER_HASH_SIGS_BYTES:
        raise FormatError("it has the 48 bytes of an older hash-sigs, whose keys are not read")
    types = [divmod(level, 16) for level in data[8:16].rstrip(b"\xff")]
    params = HssParams.of_types(types)
    if params and len(data) == 16 + params.seed_bytes + params.public_key_bytes:
        data = data[: -params.public_key_bytes]  # as wolfBoot keeps it
    if not params or len(data) != 16 + params.seed_bytes:
        raise FormatError(
            "it is not a private key of hash-sigs, which has 64 bytes. Check --format"
        )
    return params, int.from_bytes(data[:8]), data[-_I_BYTES:] + data[16:-_I_BYTES]


def is_hash_sigs(data: bytes) -> bool:
    """Whether it is such a key. Its index is small, and its last level is all but always unused."""
    with suppress(FormatError):
        return data[:3] == bytes(3) and data[15:16] == b"\xff" and bool(read_hash_sigs(data))
    return False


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
