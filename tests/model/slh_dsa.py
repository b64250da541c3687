"""SLH-DSA as FIPS 205 writes it, on hashlib, with no thought for speed."""

import hashlib
import hmac
from functools import cache

WOTS_HASH, WOTS_PK, TREE, FORS_TREE, FORS_ROOTS, WOTS_PRF, FORS_PRF = range(7)

# Table 2: h, d, a and k.
TABLE = {
    "128s": (63, 7, 12, 14),
    "128f": (66, 22, 6, 33),
    "192s": (63, 7, 14, 17),
    "192f": (66, 22, 8, 33),
    "256s": (64, 8, 14, 22),
    "256f": (68, 17, 9, 35),
}
NAMES = [f"SLH-DSA-{hash}-{size}" for hash in ("SHA2", "SHAKE") for size in TABLE]
PREHASHES = {
    "sha256": (1, lambda m: hashlib.sha256(m).digest()),
    "sha512": (3, lambda m: hashlib.sha512(m).digest()),
    "shake128": (11, lambda m: hashlib.shake_128(m).digest(32)),
    "shake256": (12, lambda m: hashlib.shake_256(m).digest(64)),
}


def base_2b(data, b, count):
    number, bits = int.from_bytes(data), 8 * len(data)
    return [number >> bits - b * (i + 1) & (1 << b) - 1 for i in range(count)]


def encoded(message, context=b"", prehash=None):
    """M' of algorithms 22 and 23."""
    if prehash:
        last, function = PREHASHES[prehash]
        message = bytes.fromhex("06096086480165030402") + bytes([last]) + function(message)
    return bytes([bool(prehash), len(context)]) + context + message


class Model:
    def __init__(self, name, seeds):
        self.is_sha2, self.n = "SHA2" in name, int(name[-4:-1]) // 8
        self.h, self.d, self.a, self.k = TABLE[name[-4:]]
        self.height, self.log_w, self.len1, self.len2 = self.h // self.d, 4, 2 * self.n, 3
        self.sk_seed, self.sk_prf, self.seed = (seeds[i * self.n :][: self.n] for i in range(3))
        self.wide = "sha256" if self.n == 16 else "sha512"
        self.node = cache(self.node)

    def thash(self, layer, tree, kind, leaf, major, minor, data):
        """F, H, T and the PRF (section 11)."""
        sizes = (1, 8, 1, 4, 4, 4) if self.is_sha2 else (4, 12, 4, 4, 4, 4)
        adrs = b"".join(map(int.to_bytes, (layer, tree, kind, leaf, major, minor), sizes))
        if not self.is_sha2:
            return hashlib.shake_256(self.seed + adrs + data).digest(self.n)
        state = hashlib.new("sha256" if len(data) == self.n else self.wide)
        state.update(self.seed.ljust(state.block_size, b"\0") + adrs + data)
        return state.digest()[: self.n]

    def prf_msg(self, opt_rand, message):
        if self.is_sha2:
            return hmac.digest(self.sk_prf, opt_rand + message, self.wide)[: self.n]
        return hashlib.shake_256(self.sk_prf + opt_rand + message).digest(self.n)

    def h_msg(self, r, message):
        data = r + self.seed + self.root + message
        if not self.is_sha2:
            return hashlib.shake_256(data).digest(64)
        seed = r + self.seed + hashlib.new(self.wide, data).digest()
        return b"".join(hashlib.new(self.wide, seed + i.to_bytes(4)).digest() for i in range(2))

    def chain(self, layer, tree, leaf, i, value, start, stop):
        for step in range(start, stop):
            value = self.thash(layer, tree, WOTS_HASH, leaf, i, step, value)
        return value

    def wots(self, layer, tree, leaf, stops):
        secrets = (self.thash(layer, tree, WOTS_PRF, leaf, i, 0, self.sk_seed) for i in range(99))
        chains = enumerate(zip(stops, secrets, strict=False))
        return b"".join(self.chain(layer, tree, leaf, i, x, 0, stop) for i, (stop, x) in chains)

    def digits(self, value):
        digits = base_2b(value, 4, self.len1)
        return digits + base_2b((sum(15 - x for x in digits) << 4).to_bytes(2), 4, self.len2)

    def fors_secret(self, layer, tree, leaf, i):
        return self.thash(layer, tree, FORS_PRF, leaf, 0, i, self.sk_seed)

    def node(self, layer, tree, kind, leaf, height, i):
        """Algorithms 9 and 15."""
        if height:
            data = b"".join(
                self.node(layer, tree, kind, leaf, height - 1, 2 * i + j) for j in (0, 1)
            )
            return self.thash(layer, tree, kind, leaf, height, i, data)
        if kind == FORS_TREE:
            return self.thash(layer, tree, kind, leaf, 0, i, self.fors_secret(layer, tree, leaf, i))
        ends = self.wots(layer, tree, i, [(1 << self.log_w) - 1] * (self.len1 + self.len2))
        return self.thash(layer, tree, WOTS_PK, i, 0, 0, ends)

    def path(self, layer, tree, kind, leaf, height, i):
        return b"".join(self.node(layer, tree, kind, leaf, j, i >> j ^ 1) for j in range(height))

    @property
    def root(self):
        return self.node(self.d - 1, 0, TREE, 0, self.height, 0)

    @property
    def public_key(self):
        return self.seed + self.root

    def sign(self, _index, message, context=b"", prehash=None, addrnd=None):
        """Algorithm 19. It takes an index only because the other schemes' models do."""
        message = encoded(message, context, prehash)
        signature = self.prf_msg(addrnd or self.seed, message)
        digest, fields = self.h_msg(signature, message), []
        for bits in self.k * self.a, self.h - self.height, self.height:
            fields.append(digest[: (bits + 7) // 8])
            digest = digest[(bits + 7) // 8 :]
        tree = int.from_bytes(fields[1]) % 2 ** (self.h - self.height)
        leaf = int.from_bytes(fields[2]) % 2**self.height

        for i, index in enumerate(base_2b(fields[0], self.a, self.k)):
            signature += self.fors_secret(0, tree, leaf, (i << self.a) + index)
            signature += self.path(0, tree, FORS_TREE, leaf, self.a, (i << self.a) + index)
        roots = b"".join(self.node(0, tree, FORS_TREE, leaf, self.a, i) for i in range(self.k))
        below = self.thash(0, tree, FORS_ROOTS, leaf, 0, 0, roots)
        for layer in range(self.d):
            signature += self.wots(layer, tree, leaf, self.digits(below))
            signature += self.path(layer, tree, TREE, 0, self.height, leaf)
            below = self.node(layer, tree, TREE, 0, self.height, 0)
            tree, leaf = divmod(tree, 2**self.height)
        return signature
