"""LMS and HSS give the model's bytes on every engine, and other implementations'."""

import json
import re

import pytest

from winterleaf import Engine, InvalidSignature, NotAllValid, Params, PublicKey
from winterleaf.native.signer import Signer

from ..model.lms import HASHES, Tree, sparse_signature
from ..support import ENGINES, model_for, modelled_key, shared, sign_at
from ..support.conformance import check_against_model
from ..support.images import changed

WIDTHS = [1, 2, 4, 8]


@pytest.fixture(params=ENGINES)
def engine(request):
    return Engine(request.param)


def outside(name):
    hexadecimal = "i", "seed", "public_key", "message", "signature"
    return [
        {name: bytes.fromhex(value) if name in hexadecimal else value for name, value in v.items()}
        for v in json.loads(shared(f"vectors/lms/{name}.json").read_text())
    ]


def accepts(raw, message, signature, engine="auto"):
    try:
        PublicKey.from_bytes(raw).verify(message, signature, engine=engine)
    except InvalidSignature:
        return False
    return True


def tree(family, h, w, ots_family=None):
    return Tree(family, h, w, bytes([h, w]) * 8, bytes(range(32)), ots_family)


@pytest.mark.parametrize("w", WIDTHS)
@pytest.mark.parametrize("family", HASHES)
def test_one_tree_matches_the_model(engine, family, w):
    check_against_model(f"LMS_{family}_H5_W{w}", engine, [0, 21, 31])


@pytest.mark.parametrize("family", HASHES)
def test_levels_that_differ_match_the_model_across_borders(engine, family):
    check_against_model(f"LMS_{family}_H5_W1_H5_W4_H5_W2", engine, [1023, 1024, 2**15 - 1])


def test_a_taller_lower_level_matches_the_model(engine):
    check_against_model("LMS_SHA256_M24_H5_W4_H10_W2", engine, [5000])


@pytest.mark.long
def test_a_key_with_more_leaves_than_64_bits_count_signs_with_its_last_index():
    name = "LMS_SHA256_M24" + "_H10_W2" * 7
    assert Params.named(name).capacity == 2**64 - 1
    check_against_model(name, Engine(), [2**64 - 2])


def test_the_standards_verdicts(engine):
    for v in outside("verify-standards"):
        assert accepts(v["public_key"], v["message"], v["signature"], engine) == v["valid"]


def test_signatures_equal_those_of_hash_sigs(engine):
    for v in outside("sign-hash-sigs"):
        signer = Signer(Params.named(v["params"]), "sp800-208", v["i"] + v["seed"], engine)
        assert signer.keygen() == v["public_key"]
        assert sign_at(signer, v["index"], v["message"]) == v["signature"]


def test_all_80_sets_verify_their_last_leaf_and_none_past_it():
    sets = [each for each in Params.all_standard() if each.scheme == "HSS"]
    assert len({each.name for each in sets}) == 80
    for params in sets:
        family, h, w = re.fullmatch(r"LMS_(.*)_H(\d+)_W(\d)", params.name).groups()
        for q in 2 ** int(h) - 1, 2 ** int(h):
            raw, signature = sparse_signature([tree(family, int(h), int(w))], [q], b"message")
            assert PublicKey.from_bytes(raw).params == params
            assert len(signature) == params.signature_bytes
            assert accepts(raw, b"message", signature) == (q < params.capacity)


MIXED = {
    "hashes between levels": [tree(family, 10, 2) for family in HASHES],
    "hashes within a level": [tree("SHAKE_M24", 5, 4, "SHA256_M32")],
    "both": [tree("SHA256_M32", 15, 1, "SHA256_M24"), tree("SHA256_M24", 5, 2, "SHAKE_M32")],
    "the longest": [tree("SHA256_M32", 25, 1)] * 8,
}


@pytest.mark.parametrize("trees", MIXED.values(), ids=MIXED)
def test_whatever_the_rfc_allows_verifies(engine, trees):
    message, leaves = bytes(range(200)), [2**each.h - 1 for each in trees]
    raw, signature = sparse_signature(trees, leaves, message)
    key = PublicKey.from_bytes(raw)
    last = 2 ** sum(each.h for each in trees) - 1
    assert key.verify_many([(message, signature)] * 17, engine=engine) == [last] * 17
    assert Params.named(key.params.name) == key.params
    for at in range(3, len(signature), len(signature) // 40 * 4):
        assert not accepts(raw, message, changed(signature, at), engine)


def test_a_signature_of_the_top_levels_alone_is_not_one_of_a_lower_key():
    name = "LMS_SHA256_M24_H5_W2_H5_W2"
    key, signature = modelled_key(name), model_for(name).sign(0, b"message")
    end = 4 + Params.named("LMS_SHA256_M24_H5_W2").signature_bytes - 4
    lower_key, top_alone = signature[end : end + 48], bytes(4) + signature[4:end]
    assert accepts(b"\0\0\0\1" + key.raw[4:], lower_key, top_alone)
    assert not accepts(key.raw, lower_key, top_alone)
    with pytest.raises(NotAllValid) as raised:
        PublicKey.from_bytes(key.raw).verify_many([(b"message", signature), (lower_key, top_alone)])
    assert raised.value.outcomes[0] == 0
