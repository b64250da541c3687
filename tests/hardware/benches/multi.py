"""A design with all three schemes, through its bus: stalls, and zeroising."""

import os
import random

import cocotb
from cocotb.triggers import ClockCycles

from ...model import lms, xmss
from ...support import sign_at, signer_for
from . import device as d
from .device import Device, command, say, write_data
from .zeroising import check_nothing_remains, signals

IS_SHAKE = os.environ["BENCH_HASH"] == "shake"
HASH = 2 << 8 if IS_SHAKE else 0
SLH_DSA = f"SLH-DSA-{'SHAKE' if IS_SHAKE else 'SHA2'}-128s"


def split(data, n):
    return [data[i : i + n] for i in range(0, len(data), n)]


def slots(values):
    return b"".join(value.ljust(32, b"\0") for value in values)


async def load(device, scheme, height, seed, sk_seed=bytes(32), variant=0):
    await device.write(d.SCHEME, scheme)
    await device.write(d.SET, HASH | height)
    await device.write(d.PUB_SEED, slots([seed, sk_seed]))
    await device.run(d.LOAD_SEEDS, variant)


async def verdict(device, root, hashed, values):
    """The host dawdles between the values, so that the design waits in every state."""
    await write_data(device, 0, slots([root, b"", hashed[:32]]))
    await device.write(d.COMMAND, command(d.VERIFY))
    await say(device, hashed)
    for value in values:
        await device.until_status(d.WANTS_VALUE, d.WANTS_VALUE, "it asks for no value")
        await ClockCycles(device.dut.clk_i, random.choice([1, 1, 1, random.randrange(1, 90)]))
        await device.write(d.RIGHT, value)
    await device.finish()
    return await device.bus.read(d.VERDICT)


def new_tree(w=2):
    family = "SHAKE_M24" if IS_SHAKE else "SHA256_M24"
    return lms.Tree(family, 5, w, random.randbytes(16), random.randbytes(24))


class Signed:
    def __init__(self, q=19):
        self.tree, self.q, message = new_tree(), q, random.randbytes(random.randrange(150))
        key, signature = self.tree.with_one_leaf(q, message)
        self.identifier, self.root = key[8:24], key[24:]
        self.hashed = self.tree.prefix(q, lms.D_MESG) + signature[8:32] + message
        self.chains, self.path = split(signature[32:-124], 24), split(signature[-120:], 24)

    async def start_signing(self, device):
        await device.write(d.FIRST, self.q)
        await device.write(d.END, self.q + 1)
        await load(device, d.LMS | d.N24 | 1 << 8, 5, self.identifier, self.tree.seed, 2)
        await write_data(device, 0, slots([self.root, b"", self.tree.ots_hash(self.hashed)]))
        await write_data(device, 8 * (3 + len(self.chains)), slots(self.path))
        await device.write(d.LEAF_ADDRESS, self.q)
        await device.write(d.COMMAND, command(d.SIGN, 2))


@cocotb.test
async def lms_signs_and_verifies(dut):
    device, signed = await Device.started(dut), Signed()
    await signed.start_signing(device)
    await device.finish()
    assert await device.bus.read(d.VERDICT) != d.VALID
    await device.write(d.ADDRESS, 24)
    words = [await device.bus.read(d.DATA) for _ in range(8 * len(signed.chains))]
    assert b"".join(word.to_bytes(4, "little") for word in words) == slots(signed.chains)
    values = signed.chains + signed.path
    assert await verdict(device, signed.root, signed.hashed, values) == d.VALID
    assert await verdict(device, signed.root, signed.hashed + b"!", values) == d.INVALID


@cocotb.test
async def slh_dsa_verifies(dut):
    device, message, (signer, key) = await Device.started(dut), b"m", signer_for(SLH_DSA)
    r, *values = split(sign_at(signer, 0, message), 16)
    await load(device, d.SLH_DSA | d.N16, 0, key[:16])
    assert await verdict(device, key[16:], r + key + bytes(2) + message, values) == d.VALID


@cocotb.test
async def xmss_verifies_with_n_24(dut):
    name = f"XMSS-{'SHAKE256' if IS_SHAKE else 'SHA2'}_1_192_w16"
    device, model = await Device.started(dut), xmss.Model(name, random.randbytes(72))
    r, *values = split(model.sign(1, b"m")[4:], 24)
    await load(device, d.N24, 1, model.seed)
    await device.write(d.LEAF_ADDRESS, 1)
    hashed = (2).to_bytes(4) + r + model.root + (1).to_bytes(24) + b"m"
    assert await verdict(device, model.root, hashed, values) == d.VALID


@cocotb.test
async def nothing_remains_of_a_signature_that_is_stopped(dut):
    device = await Device.started(dut, stalls=False)
    watched = [signal for signal in signals(dut) if "u_nodes" not in signal._path]

    async def begin_slh_dsa():
        await load(device, d.SLH_DSA | d.N16 | d.FAST, 0, *split(random.randbytes(32), 16))
        await write_data(device, 8, bytes(range(64)))
        await device.write(d.COMMAND, command(d.SIGN))

    await check_nothing_remains(device, watched, begin_slh_dsa, 900, "register")
