"""XMSS and XMSS^MT as RFC 8391 and SP 800-208 describe them: plain, slow, and sharing nothing with
the product. Tests take their expected values from here."""

import hashlib
import math
import re
from functools import cache

from . import sponge

HASHES = {
    ("SHA2", 256): lambda data: hashlib.sha256(data).digest(),
    ("SHA2", 512): lambda data: hashlib.sha512(data).digest(),
    ("SHAKE", 256): lambda data: hashlib.shake_128(data).digest(32),
    ("SHAKE", 512): lambda data: hashlib.shake_256(data).digest(64),
    ("SHA2", 192): lambda data: hashlib.sha256(data).digest()[:24],
    ("SHAKE256", 256): lambda data: hashlib.shake_256(data).digest(32),
    ("SHAKE256", 192): lambda data: hashlib.shake_256(data).digest(24),
}
OTS, LTREE, TREE = range(3)


def to_byte(x, size):
    return x.to_bytes(size, "big")


def xor(a, b):
    return to_byte(int.from_bytes(a, "big") ^ int.from_bytes(b, "big"), len(a))


def adrs(layer, tree, kind, leaf, major, minor):
    """An address without its last word, keyAndMask."""
    words = (to_byte(word, 4) for word in (kind, leaf, major, minor))
    return to_byte(layer, 4) + to_byte(tree, 8) + b"".join(words)


class Model:
    def __init__(self, name, seeds, derivation="sp800-208"):
        pattern = r"XMSS(?:MT)?-(\w+?)_(\d+)(?:/(\d+))?_(\d+)(?:_w(\d+))?"
        function, h, d, bits, w = re.fullmatch(pattern, name).groups()
        self.h, self.d, self.w, self.n = int(h), int(d or 1), int(w or 16), int(bits) // 8
        self.hash = None if function == "KECCAK400" else HASHES[function, int(bits)]
        self.height = self.h // self.d
        self.index_bytes = 4 if self.d == 1 else math.ceil(self.h / 8)
        self.lg_w = int(math.log2(self.w))
        self.len1 = math.ceil(8 * self.n / self.lg_w)
        self.len2 = math.floor(math.log2(self.len1 * (self.w - 1)) / self.lg_w) + 1
        self.sk_seed, self.sk_prf, self.seed = (seeds[i * self.n :][: self.n] for i in range(3))
        self.derivation = derivation
        self.node = cache(self.node)

    def keyed(self, function, key, data):
        if not self.hash:
            return sponge.keyed(function, key + data)
        return self.hash(to_byte(function, 4 if self.n == 24 else self.n) + key + data)

    def prf(self, address, key_and_mask):
        return self.keyed(3, self.seed, address + to_byte(key_and_mask, 4))

    def secret(self, layer, tree, leaf, i):
        if self.derivation == "legacy":
            leaf_seed = self.keyed(3, self.sk_seed, adrs(layer, tree, OTS, leaf, 0, 0) + bytes(4))
            return self.keyed(3, leaf_seed, to_byte(i, 32))
        return self.keyed(
            4, self.sk_seed, self.seed + adrs(layer, tree, OTS, leaf, i, 0) + bytes(4)
        )

    def chain(self, layer, tree, leaf, i, steps):
        value = self.secret(layer, tree, leaf, i)
        for step in range(steps):
            address = adrs(layer, tree, OTS, leaf, i, step)
            value = self.keyed(0, self.prf(address, 0), xor(value, self.prf(address, 1)))
        return value

    def rand_hash(self, left, right, address):
        masked = xor(left, self.prf(address, 1)) + xor(right, self.prf(address, 2))
        return self.keyed(1, self.prf(address, 0), masked)

    def leaf(self, layer, tree, leaf):
        pk = [self.chain(layer, tree, leaf, i, self.w - 1) for i in range(self.len1 + self.len2)]
        height = 0
        while len(pk) > 1:
            parents = [
                self.rand_hash(pk[2 * i], pk[2 * i + 1], adrs(layer, tree, LTREE, leaf, height, i))
                for i in range(len(pk) // 2)
            ]
            pk, height = parents + pk[2 * len(parents) :], height + 1
        return pk[0]

    def node(self, layer, tree, height, index):
        if height == 0:
            return self.leaf(layer, tree, index)
        left, right = (self.node(layer, tree, height - 1, 2 * index + side) for side in (0, 1))
        return self.rand_hash(left, right, adrs(layer, tree, TREE, 0, height - 1, index))

    def digits(self, digest):
        bits = "".join(f"{byte:08b}" for byte in digest).ljust(self.len1 * self.lg_w, "0")
        digits = [int(bits[i * self.lg_w :][: self.lg_w], 2) for i in range(self.len1)]
        checksum = sum(self.w - 1 - digit for digit in digits)
        return digits + [checksum // self.w**i % self.w for i in reversed(range(self.len2))]

    @property
    def root(self):
        return self.node(self.d - 1, 0, self.height, 0)

    def sign(self, index, message):
        r = self.keyed(3, self.sk_prf, to_byte(index, 32))
        signed = self.keyed(2, r + self.root + to_byte(index, self.n), message)
        parts, tree = [to_byte(index, self.index_bytes), r], index
        for layer in range(self.d):
            tree, leaf = divmod(tree, 2**self.height)
            digits = enumerate(self.digits(signed))
            parts += [self.chain(layer, tree, leaf, i, digit) for i, digit in digits]
            parts += [self.node(layer, tree, j, (leaf >> j) ^ 1) for j in range(self.height)]
            signed = self.node(layer, tree, self.height, 0)
        return b"".join(parts)
