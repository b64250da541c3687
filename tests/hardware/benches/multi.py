"""A `core-*` design verifies each scheme, through a bus that stalls."""

import random

import cocotb
from cocotb.triggers import ClockCycles

from ...support import sign_at, signer_for
from . import device as d
from .device import Device, command, say, write_data
from .schemes import LmsSignature, hashed_by_xmss, load, new_xmss, slh_dsa_name, slots, split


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


@cocotb.test
@cocotb.parametrize((("n", "w"), [(24, 2), (32, 1)]))
async def lms_verifies(dut, n, w):
    device, signed = await Device.started(dut), LmsSignature(n, w)
    await load(device, signed.scheme, 5, signed.tree.identifier)
    await device.write(d.LEAF_ADDRESS, signed.q)
    values = signed.chains + signed.path
    assert await verdict(device, signed.root, signed.hashed, values) == d.VALID
    assert await verdict(device, signed.root, signed.hashed + b"!", values) == d.INVALID


@cocotb.test
async def slh_dsa_verifies(dut):
    device, (signer, key) = await Device.started(dut), signer_for(slh_dsa_name("128s"))
    r, *values = split(sign_at(signer, 0, b"m"), 16)
    await load(device, d.SLH_DSA | d.N16, 0, key[:16])
    assert await verdict(device, key[16:], r + key + bytes(2) + b"m", values) == d.VALID


@cocotb.test
async def xmss_verifies_with_n_24(dut):
    device, (model, scheme) = await Device.started(dut), new_xmss(24)
    r, *values = split(model.sign(1, b"m")[4:], 24)
    await load(device, scheme, 1, model.seed)
    await device.write(d.LEAF_ADDRESS, 1)
    assert await verdict(device, model.root, hashed_by_xmss(model, r, 1, b"m"), values) == d.VALID


@cocotb.test
async def xmss_verifies_with_n_32(dut):
    device, (model, scheme) = await Device.started(dut), new_xmss(32)
    await load(device, scheme, 1, model.seed)
    await write_data(device, 0, model.root + bytes(28) + model.sign(1, b"m"))
    await device.write(d.COMMAND, command(d.VERIFY))
    await say(device, b"m")
    await device.finish(milliseconds=4)
    assert await device.bus.read(d.VERDICT) == d.VALID
