"""A `core-*` design signs with each scheme and checks that, through a bus that stalls."""

import random

import cocotb
from cocotb.triggers import ClockCycles

from ...model.slh_dsa import encoded
from . import device as d
from .device import Device, command, write_data
from .multi import verdict
from .schemes import LmsSignature, hashed_by_xmss, load, new_slh_dsa, new_xmss, slots, split
from .zeroising import check_nothing_remains, signals

ONE_LAYER = GUARDED = 2


async def sign(device, variant, count):
    """Returns the first places of the signature. Until it is done, the host pries now and then."""
    await device.write(d.COMMAND, command(d.SIGN, variant))
    await ClockCycles(device.dut.clk_i, random.randrange(2_000, 4_000))
    assert await device.bus.read(d.DATA) == 0
    assert await device.cause() == d.BUSY
    await device.finish(milliseconds=20)
    assert await device.bus.read(d.VERDICT) != d.VALID
    await device.write(d.ADDRESS, 24)
    words = [await device.bus.read(d.DATA) for _ in range(8 * count)]
    return b"".join(word.to_bytes(4, "little") for word in words)


async def reserve(device, leaf):
    for address, value in [(d.FIRST, leaf), (d.END, leaf + 1), (d.LEAF_ADDRESS, leaf)]:
        await device.write(address, value)


async def check_a_layer(device, root, digest, chains, path):
    await write_data(device, 0, slots([root, b"", digest]))
    await write_data(device, 8 * (3 + len(chains)), slots(path))
    assert await sign(device, ONE_LAYER, len(chains)) == slots(chains)


@cocotb.test
async def lms_signs_and_verifies(dut):
    device, signed = await Device.started(dut), LmsSignature(24, 2)
    await reserve(device, signed.q)
    await load(device, signed.scheme, 5, signed.tree.identifier, signed.tree.seed, GUARDED)
    digest = signed.tree.ots_hash(signed.hashed)
    await check_a_layer(device, signed.root, digest, signed.chains, signed.path)
    values = signed.chains + signed.path
    assert await verdict(device, signed.root, signed.hashed, values) == d.VALID


@cocotb.test
@cocotb.parametrize(n=[24, 32])
async def xmss_signs(dut, n):
    device, (model, scheme) = await Device.started(dut), new_xmss(n)
    r, *chains, sibling = split(model.sign(1, b"m")[4:], n)
    await reserve(device, 1)
    await load(device, scheme, 1, model.seed, model.sk_seed, GUARDED)
    digest = model.hash(hashed_by_xmss(model, r, 1, b"m"))
    await check_a_layer(device, model.root, digest, chains, [sibling])


@cocotb.test
async def slh_dsa_signs(dut):
    device, (model, scheme) = await Device.started(dut), new_slh_dsa()
    r, *values = split(model.sign(0, b"m"), 16)
    await load(device, scheme, 0, model.seed, model.sk_seed)
    await write_data(device, 0, slots([model.root]) + model.h_msg(r, encoded(b"m")))
    assert await sign(device, 0, len(values)) == slots(values)


@cocotb.test
async def nothing_remains_of_a_signature_that_is_stopped(dut):
    """It stops after FORS, whose secrets and roots have then passed through wlf_fold."""
    device = await Device.started(dut, stalls=False)
    public = "u_nodes", "u_hypertree.stored_q"  # the tree, and how many values the signature had
    watched = [each for each in signals(dut) if not any(part in each._path for part in public)]

    async def begin_slh_dsa():
        model, scheme = new_slh_dsa()
        await load(device, scheme, 0, model.seed, model.sk_seed)
        await write_data(device, 8, bytes(range(64)))
        await device.write(d.COMMAND, command(d.SIGN))

    await check_nothing_remains(device, watched, begin_slh_dsa, 6_000, "register")
