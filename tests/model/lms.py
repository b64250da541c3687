"""LMS and HSS as RFC 8554 and RFC 9858 describe them: plain, slow, and sharing nothing with the
product. Tests take their expected values from here."""

import hashlib
import math
import re
from functools import cache

HASHES = {
    "SHA256_M32": lambda data: hashlib.sha256(data).digest(),
    "SHA256_M24": lambda data: hashlib.sha256(data).digest()[:24],
    "SHAKE_M32": lambda data: hashlib.shake_256(data).digest(32),
    "SHAKE_M24": lambda data: hashlib.shake_256(data).digest(24),
}
D_PBLC, D_MESG, D_LEAF, D_INTR = 0x8080, 0x8181, 0x8282, 0x8383
RANDOMISER, LOWER_SEED, LOWER_I = 0xFFFD, 0xFFFE, 0xFFFF


def u32(x):
    return x.to_bytes(4)


class Tree:
    """One LMS key. Its one-time keys may have another hash, `ots_family`."""

    def __init__(self, family, h, w, identifier, seed, ots_family=None):
        ots_family = ots_family or family
        self.h, self.w, self.identifier, self.seed = h, w, identifier, seed
        self.tree_hash, self.ots_hash = HASHES[family], HASHES[ots_family]
        self.lms_type = u32(5 + 5 * list(HASHES).index(family) + [5, 10, 15, 20, 25].index(h))
        self.ots_type = u32(1 + 4 * list(HASHES).index(ots_family) + [1, 2, 4, 8].index(w))
        self.u = 8 * int(ots_family[-2:]) // w
        self.v = math.ceil((math.floor(math.log2((2**w - 1) * self.u)) + 1) / w)
        self.node = cache(self.node)

    def prefix(self, number, tag):
        return self.identifier + u32(number) + tag.to_bytes(2)

    def derive(self, q, i):
        return self.ots_hash(self.prefix(q, i) + b"\xff" + self.seed)

    def chain(self, q, i, value, start, stop):
        for j in range(start, stop):
            value = self.ots_hash(self.prefix(q, i) + bytes([j]) + value)
        return value

    def leaf(self, q, ends):
        k = self.ots_hash(self.prefix(q, D_PBLC) + b"".join(ends))
        return self.tree_hash(self.prefix(2**self.h + q, D_LEAF) + k)

    def parent(self, r, left, right):
        return self.tree_hash(self.prefix(r, D_INTR) + left + right)

    def own_leaf(self, q):
        secrets = (self.derive(q, i) for i in range(self.u + self.v))
        return self.leaf(q, [self.chain(q, i, x, 0, 2**self.w - 1) for i, x in enumerate(secrets)])

    def node(self, r):
        if r >= 2**self.h:
            return self.own_leaf(r - 2**self.h)
        return self.parent(r, self.node(2 * r), self.node(2 * r + 1))

    def coefs(self, string, count):
        bits = "".join(f"{byte:08b}" for byte in string)
        return [int(bits[i * self.w :][: self.w], 2) for i in range(count)]

    def digits(self, digest):
        total = sum(2**self.w - 1 - digit for digit in self.coefs(digest, self.u))
        checksum = total << 16 - self.v * self.w
        return self.coefs(digest + checksum.to_bytes(2), self.u + self.v)

    def key_with(self, root):
        return self.lms_type + self.ots_type + self.identifier + root

    @property
    def public_key(self):
        return self.key_with(self.node(1))

    def sign(self, q, message, path=None):
        c = self.derive(q, RANDOMISER)
        digits = self.digits(self.ots_hash(self.prefix(q, D_MESG) + c + message))
        y = (self.chain(q, i, self.derive(q, i), 0, a) for i, a in enumerate(digits))
        path = path or [self.node((2**self.h + q >> j) ^ 1) for j in range(self.h)]
        return u32(q) + self.ots_type + c + b"".join(y) + self.lms_type + b"".join(path)

    def with_one_leaf(self, q, message):
        """A public key and its signature, where only leaf q is real and the path is made up. A
        verifier cannot tell, so this stands in for a tree that is too tall to build."""
        path = [self.tree_hash(bytes([j])) for j in range(self.h)]
        node, r = self.own_leaf(q), 2**self.h + q
        for sibling in path:
            node, r = self.parent(r // 2, *((sibling, node) if r % 2 else (node, sibling))), r // 2
        return self.key_with(node), self.sign(q, message, path)


def sparse_signature(trees, leaves, message):
    """An HSS public key and its signature, through one real leaf of each tree from the top."""
    signature = b""
    for position, (tree, q) in enumerate(reversed([*zip(trees, leaves, strict=True)])):
        key, own = tree.with_one_leaf(q, message)
        signature, message = own + message * (position > 0) + signature, key
    return u32(len(trees)) + message, u32(len(trees) - 1) + signature


class Model:
    def __init__(self, name, seeds):
        self.family = re.match(r"LMS_(\w+?_M\d+)", name)[1]
        self.levels = [(int(h), int(w)) for h, w in re.findall(r"_H(\d+)_W(\d)", name)]
        self.seeds, self.tree = seeds, cache(self.tree)

    def tree(self, *above):
        """The tree that hangs from these leaves of the levels above it."""
        identifier, seed = self.seeds[:16], self.seeds[16:]
        if above:
            upper, q = self.tree(*above[:-1]), above[-1]
            identifier, seed = upper.derive(q, LOWER_I)[:16], upper.derive(q, LOWER_SEED)
        return Tree(self.family, *self.levels[len(above)], identifier, seed)

    @property
    def public_key(self):
        return u32(len(self.levels)) + self.tree().public_key

    def sign(self, index, message):
        leaves = []
        for h, _ in reversed(self.levels):
            index, q = divmod(index, 2**h)
            leaves.insert(0, q)
        signature = u32(len(leaves) - 1)
        for level, q in enumerate(leaves[:-1]):
            lower = self.tree(*leaves[: level + 1]).public_key
            signature += self.tree(*leaves[:level]).sign(q, lower) + lower
        return signature + self.tree(*leaves[:-1]).sign(leaves[-1], message)
