"""A `leaf` design runs a chain, a node and a leaf of each scheme, through a bus that stalls."""

import random

import cocotb

from ...model import slh_dsa, xmss
from . import device as d
from .device import Device
from .schemes import load, new_lms, new_slh_dsa, new_xmss, slots

LEAF, CHAIN, FROM_SECRET, MERKLE = 1, 7, 1, 2


async def check_each_level(device, chain, leaf, parent):
    """`chain` takes a number of steps. `parent` is node 0 above the leaves, of any two children."""
    await device.write(d.LEAF_ADDRESS, LEAF)
    assert await device.run(d.CHAIN, FROM_SECRET, CHAIN, 0, 1) == slots([chain(1)])
    await device.write(d.RIGHT, slots([chain(1)]))
    assert await device.run(d.CHAIN, 0, CHAIN, 1, 3) == slots([chain(3)])
    assert await device.run(d.LEAF, milliseconds=4) == slots([leaf])
    children = random.randbytes(len(leaf)), random.randbytes(len(leaf))
    await device.write(d.LEFT, slots(children))
    await device.write(d.LEAF_ADDRESS, 0)
    assert await device.run(d.NODE, MERKLE) == slots([parent(*children)])


@cocotb.test
async def lms_matches_the_model(dut):
    device, (tree, scheme) = await Device.started(dut), new_lms(24, 2)
    await load(device, scheme, 5, tree.identifier, tree.seed)
    await check_each_level(
        device,
        lambda steps: tree.chain(LEAF, CHAIN, tree.derive(LEAF, CHAIN), 0, steps),
        tree.own_leaf(LEAF),
        lambda left, right: tree.parent(16, left, right),
    )


@cocotb.test
async def slh_dsa_matches_the_model(dut):
    device, (model, scheme) = await Device.started(dut), new_slh_dsa()
    await load(device, scheme, 0, model.seed, model.sk_seed)
    await check_each_level(
        device,
        lambda steps: model.wots(0, 0, LEAF, [steps] * (CHAIN + 1))[-16:],
        model.node(0, 0, slh_dsa.TREE, 0, 0, LEAF),
        lambda left, right: model.thash(0, 0, slh_dsa.TREE, 0, 1, 0, left + right),
    )


@cocotb.test
@cocotb.parametrize(n=[24, 32])
async def xmss_matches_the_model(dut, n):
    device, (model, scheme) = await Device.started(dut), new_xmss(n)
    await load(device, scheme, 1, model.seed, model.sk_seed)
    await check_each_level(
        device,
        lambda steps: model.chain(0, 0, LEAF, CHAIN, steps),
        model.leaf(0, 0, LEAF),
        lambda left, right: model.rand_hash(left, right, xmss.adrs(0, 0, xmss.TREE, 0, 0, 0)),
    )
