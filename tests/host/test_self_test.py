"""The answers in host/self_test.c are the model's."""

import hashlib
import re
from pathlib import Path

import pytest

from ..model import lms, slh_dsa
from ..model.xmss import LTREE, OTS, TREE, Model, adrs, to_byte, xor

SOURCE = Path(__file__).parents[2] / "host" / "self_test.c"
LAYER, TREE_INDEX, ROW, CHAINS = 1, 0x0203040506, 16, 3
FAMILIES = [
    *["SHA2_256", "SHA2_512", "SHA2_192", "SHAKE_256", "SHAKE_512"],
    *["SHAKE256_256", "SHAKE256_192", "KECCAK400_256"],
]


def toy_model(family):
    function, bits = family.split("_")
    n = int(bits) // 8
    seeds = bytes(range(n)) + bytes(n) + bytes(range(255, 255 - n, -1))
    model = Model(f"XMSS-{function}_1_{bits}_w4", seeds)
    model.len1, model.len2 = CHAINS, 0
    return model


def root_of(model, leaf, layer, digest):
    def place(*words):
        return adrs(LAYER, TREE_INDEX, *words)

    *ends, sibling = layer
    for i in range(CHAINS):
        for step in range(digest[0] >> (6 - 2 * i) & 3, 3):
            key, mask = (model.prf(place(OTS, leaf, i, step), word) for word in (0, 1))
            ends[i] = model.keyed(0, key, xor(ends[i], mask))
    node = model.rand_hash(ends[0], ends[1], place(LTREE, leaf, 0, 0))
    node = model.rand_hash(node, ends[2], place(LTREE, leaf, 1, 0))
    return model.rand_hash(*((sibling, node) if leaf else (node, sibling)), place(TREE, 0, 0, 0))


def answer(family):
    model = toy_model(family)
    values = [model.leaf(LAYER, TREE_INDEX, leaf) for leaf in range(ROW)]
    values += [model.secret(LAYER, TREE_INDEX, 0, i) for i in range(CHAINS)]
    roots = values[:ROW]
    for i in [*range(ROW), ROW - 1]:
        roots[i] = root_of(model, i & 1, values[i : i + CHAINS + 1], roots[i])
    key = values[0] + bytes(model.n) + to_byte(0, model.n)
    return model.keyed(2, key, b"".join(values + roots))[:8].hex()


def lms_answer(family):
    tree = lms.Tree(family, 5, 2, bytes(range(255, 239, -1)), bytes(range(int(family[-2:]))))
    tree.h, tree.u, tree.v = 1, CHAINS, 0
    values = [*map(tree.own_leaf, range(ROW)), *(tree.derive(0, i) for i in range(CHAINS))]
    roots = values[:ROW]
    for i in [*range(ROW), ROW - 1]:
        q, sibling, digits = i & 1, values[i + CHAINS], enumerate(tree.coefs(roots[i], CHAINS))
        leaf = tree.leaf(q, [tree.chain(q, j, values[i + j], a, 3) for j, a in digits])
        roots[i] = tree.parent(1, *((sibling, leaf) if q else (leaf, sibling)))
    message = tree.prefix(0, lms.D_MESG) + values[0] + b"".join(values + roots)
    return tree.ots_hash(message)[:8].hex()


def slh_dsa_answer(family):
    n, tree = int(family[-3:]) // 8, (LAYER, TREE_INDEX)
    seeds = bytes(range(n)) + bytes(n) + bytes(range(255, 255 - n, -1))
    model = slh_dsa.Model(f"{family.replace('_', '-')}s", seeds)
    model.log_w, model.len1, model.len2 = 2, CHAINS, 0
    values = [model.node(*tree, slh_dsa.TREE, 0, 0, leaf) for leaf in range(ROW)]
    values += [model.thash(*tree, slh_dsa.WOTS_PRF, 0, i, 0, model.sk_seed) for i in range(CHAINS)]
    roots = values[:ROW]
    for i in [*range(ROW), ROW - 1]:
        q, sibling, digits = i & 1, values[i + CHAINS], slh_dsa.base_2b(roots[i], 2, CHAINS)
        ends = b"".join(model.chain(*tree, q, j, values[i + j], a, 3) for j, a in enumerate(digits))
        leaf = model.thash(*tree, slh_dsa.WOTS_PK, q, 0, 0, ends)
        roots[i] = model.thash(
            *tree, slh_dsa.TREE, 0, 1, 0, sibling + leaf if q else leaf + sibling
        )
    values[0] = model.node(*tree, slh_dsa.FORS_TREE, 7, 5, 0x10000 >> 5)
    data = values[0] + model.seed + bytes(n) + b"".join(values + roots)
    digest = (
        hashlib.new(model.wide, data).digest()
        if model.is_sha2
        else hashlib.shake_256(data).digest(8)
    )
    return digest[:8].hex()


ANSWERS = dict.fromkeys(FAMILIES, answer)
ANSWERS |= {f"LMS_{family}": lambda name: lms_answer(name[4:]) for family in lms.HASHES}
ANSWERS |= {name[:-1].replace("-", "_"): slh_dsa_answer for name in slh_dsa.NAMES}


@pytest.mark.parametrize("family", ANSWERS)
def test_the_known_answer_is_the_models(family):
    expected = ANSWERS[family](family)
    assert re.findall(rf"\[WLF_{family}\] = 0x(\w+)", SOURCE.read_text()) == [expected]
