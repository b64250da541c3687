"""Keys and signatures for the tests of the exported verifier."""

from winterleaf import Params, PublicKey

from . import model_for, modelled_key
from .images import changed

VALID, INVALID = 0x5AC396E1, 0x253C691E
LEVELS = ["-O0", "-Og", "-O1", "-O2", "-O3", "-Os", "-Oz"]
STRICT = [
    f"-W{name}"
    for name in (
        "all",
        "extra",
        "pedantic",
        "conversion",
        "shadow",
        "undef",
        "cast-align",
        "cast-qual",
        "missing-prototypes",
        "error",
    )
]
# A small set of each family, with one layer and with several, and with each kind of w.
FAMILIES = [
    "XMSS-SHA2_2_256_w16",
    "XMSSMT-SHAKE_4/2_256_w4",
    "XMSS-SHA2_2_192_w8",
    "XMSS-SHA2_2_512_w4",
    "XMSS-SHAKE_1_512_w2",
    "XMSS-SHAKE256_1_256_w16",
    "XMSS-SHAKE256_1_192_w256",
    "XMSS-KECCAK400_1_256_w4",
    "LMS_SHA256_M24_H5_W4",
    "LMS_SHA256_M32_H5_W1_H5_W2",
    "LMS_SHAKE_M24_H5_W2_H5_W1",
    "LMS_SHAKE_M32_H5_W2",
    "SLH-DSA-SHA2-128f",
    "SLH-DSA-SHA2-192f",
    "SLH-DSA-SHAKE-128f",
]


def key_of(name, fill=1):
    """A key that has no signatures."""
    params = Params.named(name)
    return PublicKey(params, params.oid.to_bytes(4) + bytes([fill]) * (2 * params.n))


def modelled(name):
    """The plain model's key, and its last signature, which is of b"message"."""
    key = modelled_key(name)
    return key, model_for(name).sign(key.params.capacity - 1, b"message")


def claims(key, signature):
    """Messages and signatures with their verdicts. Only the first is genuine."""
    if key.params.scheme in ("HSS", "SLH-DSA"):
        beyond = changed(signature, 6)
    else:
        size = 4 if key.params.d == 1 else (key.params.h + 7) // 8
        beyond = (key.params.index_of(signature) + key.params.capacity).to_bytes(size) + signature[
            size:
        ]
    return [
        (b"message", signature, VALID),
        (b"massage", signature, INVALID),
        (b"message", changed(signature, len(signature) - 1), INVALID),
        (b"message", beyond, INVALID),
        (b"message", signature[:-1], INVALID),
        (b"message", signature + b"\0", INVALID),
    ]
