"""The proofs about the C verifier."""

from .cbmc import CProof
from .proof import Mutant

_FAMILIES = ["SHA2_256", "SHA2_512", "SHA2_192", "SHAKE_256", "SHAKE_512"]
_FAMILIES += ["SHAKE256_256", "SHAKE256_192", "KECCAK400_256"]
_DEVICE = "-m32 -D__OPTIMIZE_SIZE__ -DWLF_BATCH=1"
_XMSS = "schemes xmss_verify xmss_keys xmss_params"
_SETS = {str(bits): f"-DFAMILY=WLF_SHA2_{bits} -DW=16" for bits in (192, 256, 512)}
_LMS = "schemes lms_verify lms_keys lms_params lms_levels"
_SHORT_SIGNATURE = Mutant("core/verify.c", "size != expected", "size + 1 < expected")
_ROM = f"{_SETS['256']} {_DEVICE} -DWLF_FIXED_FAMILY=WLF_SHA2_256 -DWLF_FIXED_H=10"


def _decode(name: str, flags: str, *mutants: Mutant) -> CProof:
    others = "lms_verify lms_keys lms_params slh_dsa_verify slh_dsa_keys slh_dsa_params"
    return CProof(name, mutants, "decode", f"key {_XMSS} {others}", "--unwind 9", flags)


def _verify(name: str, flags: str, *mutants: Mutant) -> CProof:
    loops = "--unwind 9 --unwindset verify_finish.0:13"
    return CProof(
        name,
        mutants,
        "verify",
        f"verify key levels {_XMSS}",
        loops,
        flags,
        "wlf_compare_roots wlf_follow_layer",
    )


def _layer(name: str, flags: str, batches: int, *mutants: Mutant) -> CProof:
    loops = f"--unwind 25 --unwindset leaf_from_signature.0:{batches + 1}"
    loops += " --max-field-sensitivity-array-size 256"
    flags += " -DBOUNDS_ONLY"
    return CProof(name, mutants, "layer", f"merkle_tree {_XMSS}", loops, flags)


def _batch(name: str, flags: str, *mutants: Mutant) -> CProof:
    flags += " -DBOUNDS_ONLY"
    return CProof(name, mutants, "batch", "xmss_ltree xmss_params", "--unwind 11", flags)


def _hash(family: str) -> CProof:
    short = Mutant("core/hash_stream.c", "WLF_MIN(size, block - stream->buffered)", "size")
    loops = "--unwind 17 --unwindset wlf_hash_update.0:4"
    return CProof(
        f"hash-{family.lower()}",
        (short,) if family == "SHA2_256" else (),
        "hash",
        "hash_blocks hash_stream xmss_hash lms_hash bytes xmss_verify",
        loops,
        f"-DBOUNDS_ONLY -DFAMILY=WLF_{family}",
        cadical=False,
    )


def _lms_verify(levels: int, *mutants: Mutant) -> CProof:
    loops = f"--unwind {levels + 1} --unwindset wlf_equal$link1.0:57"
    replaced = "wlf_compare_roots"
    flags = f"-DLEVELS={levels} -DBOUNDS_ONLY -m32"
    return CProof(
        f"lms-verify-{levels}",
        mutants,
        "lms_verify",
        f"verify key levels {_LMS}",
        loops,
        flags,
        replaced,
    )


def _lms_layer(m: int, log_w: int) -> CProof:
    flags = f"-DFAMILY=WLF_LMS_SHA256_M{m} -DLOG_W={log_w} -DBOUNDS_ONLY"
    return CProof(f"lms-layer-m{m}-w{log_w}", (), "lms_layer", "lms_ots", "--unwind 4", flags)


def _slh_dsa(name: str, h: int, d: int, *mutants: Mutant, is_stream: bool = False) -> CProof:
    flags = f"-DFAMILY=WLF_SLH_DSA_{name[:-1].upper()} -DH={h} -DD={d} -DIS_STREAM={is_stream:d}"
    return CProof(
        f"slh-dsa-{name}",
        mutants,
        "slh_dsa_verify",
        "verify key levels schemes bytes slh_dsa_verify slh_dsa_message",
        "--unwind 65 --object-bits 10",
        f"{flags} -DBOUNDS_ONLY -m32",
        "wlf_compare_roots",
    )


PROOFS = [
    _decode("decode", "", Mutant("core/xmss_keys.c", "size < 4", "size < 3")),
    _decode("decode-device", _DEVICE),
    _verify("verify-device", f"{_SETS['256']} {_DEVICE}", _SHORT_SIGNATURE),
    *(_verify(f"verify-sha2_{name}", flags) for name, flags in _SETS.items()),
    *(_layer(f"layer-sha2_{name}", flags, 3) for name, flags in _SETS.items()),
    _layer("layer-longest", "-DFAMILY=WLF_SHA2_512 -DW=2", 3),
    _layer(
        "layer-rom",
        _ROM,
        67,
        Mutant("core/merkle_tree.c", "height < wlf_shape", "height <= wlf_shape"),
    ),
    _batch("batch-device", _DEVICE, Mutant("core/ots_chains.h", " && byte + 1 < s.n", "")),
    _batch("batch", "-DWLF_BATCH=1"),
    CProof(
        "lms-outline",
        (Mutant("core/lms_levels.c", "left < path_at", "left + 1 < path_at"),),
        "lms_outline",
        "lms_levels",
        "--unwind 9",
        "-m32",
        replaced="wlf_load_be32",
    ),
    _lms_verify(1, Mutant("core/lms_verify.c", "q >= UINT32_C(1)", "q > UINT32_C(1)")),
    _lms_verify(
        2, Mutant("core/lms_levels.c", "outline->levels == p->d", "outline->levels <= p->d")
    ),
    *(_lms_layer(m, log_w) for m in (24, 32) for log_w in (1, 2, 4, 8)),
    _slh_dsa("sha2_128s", 63, 7, Mutant("core/slh_dsa_verify.c", "(1 + height)", "(2 + height)")),
    _slh_dsa("sha2_128f", 66, 22, is_stream=True),
    _slh_dsa("sha2_192s", 63, 7, is_stream=True),
    _slh_dsa("shake_256f", 68, 17),
    CProof("verdict", (), "verdict", "", "--unwind 65"),
    CProof("checksum", (), "checksum", "", "--unwind 129"),
    *map(_hash, _FAMILIES),
]
