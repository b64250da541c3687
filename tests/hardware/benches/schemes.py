"""Keys of each scheme, and how a design with all three is given them."""

import os
import random

from ...model import lms, slh_dsa, xmss
from . import device as d

IS_SHAKE = os.environ["BENCH_HASH"] == "shake"
HASH = 2 << 8 if IS_SHAKE else 0


def split(data, n):
    return [data[i : i + n] for i in range(0, len(data), n)]


def slots(values):
    return b"".join(value.ljust(32, b"\0") for value in values)


async def load(device, scheme, height, seed, sk_seed=bytes(32), variant=0):
    await device.write(d.SCHEME, scheme)
    await device.write(d.SET, HASH | height)
    await device.write(d.PUB_SEED, slots([seed, sk_seed]))
    await device.run(d.LOAD_SEEDS, variant)


def new_xmss(n):
    """A model with two leaves, and its SCHEME."""
    name = f"XMSS-{'SHAKE256' if IS_SHAKE else 'SHA2'}_1_{8 * n}_w16"
    return xmss.Model(name, random.randbytes(3 * n)), d.N24 * (n == 24)


def new_lms(n, w):
    """A tree of height 5, and its SCHEME."""
    family = f"{'SHAKE' if IS_SHAKE else 'SHA256'}_M{n}"
    tree = lms.Tree(family, 5, w, random.randbytes(16), random.randbytes(n))
    return tree, d.LMS | d.N24 * (n == 24) | w.bit_length() - 1 << 8


def slh_dsa_name(size):
    return f"SLH-DSA-{'SHAKE' if IS_SHAKE else 'SHA2'}-{size}"


def new_slh_dsa():
    """A model of 128f with the sizes of bench.variants.SMALL_HYPERTREE, and its SCHEME."""
    model = slh_dsa.Model(slh_dsa_name("128f"), random.randbytes(48))
    model.h, model.d, model.height, model.a, model.k = 2, 2, 1, 2, 2
    return model, d.SLH_DSA | d.N16 | d.FAST


class LmsSignature:
    def __init__(self, n, w, q=19):
        (self.tree, self.scheme), self.q = new_lms(n, w), q
        message = random.randbytes(random.randrange(150))
        key, signature = self.tree.with_one_leaf(q, message)
        self.root = key[24:]
        self.hashed = self.tree.prefix(q, lms.D_MESG) + signature[8 : 8 + n] + message
        self.chains = split(signature[8 + n : -4 - 5 * n], n)
        self.path = split(signature[-5 * n :], n)


def hashed_by_xmss(model, r, index, message):
    """What H_msg hashes."""
    function = (2).to_bytes(4 if model.n == 24 else 32)
    return function + r + model.root + index.to_bytes(model.n) + message
