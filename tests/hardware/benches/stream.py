"""The `stream` design with two pipelines and w = 4, and a receiver that stalls at random."""

import random

import cocotb
from cocotb.triggers import FallingEdge, RisingEdge, Timer, with_timeout

from ...model.xmss import Model
from . import device as d
from .core import load_key, say
from .device import Device, command
from .zeroising import check_nothing_remains, signals

PERIOD_NS = 10


async def pause(dut, cycles):
    await Timer(cycles * PERIOD_NS - 1, "ns")
    await FallingEdge(dut.clk_i)


async def start(device, height, base_adrs=None):
    """Starts a subtree of new seeds. Returns its nodes: (height, index) to value, root last."""
    model = Model("XMSS-SHA2_20_256_w4", random.randbytes(96))
    layer, tree, leaf = base_adrs or map(random.getrandbits, (32, 64, 24))
    first = leaf >> height << height
    device.dut.tready_i.value = 0
    await device.load(model, layer, tree, first)
    await device.write(d.SET, height)
    await device.write(d.COMMAND, command(d.KEYGEN))
    await FallingEdge(device.dut.clk_i)
    return {
        (level, index): model.node(layer, tree, level, index)
        for level in range(height + 1)
        for index in range(first >> level, (first + 2**height) >> level)
    }


async def receive(dut):
    """Is ready either before the node comes, or some time after."""
    dut.tready_i.value = early = random.random() < 0.3
    if not dut.tvalid_o.value:
        await with_timeout(RisingEdge(dut.tvalid_o), 20_000 * PERIOD_NS, "ns")
        await FallingEdge(dut.clk_i)
    if not early:
        await pause(dut, random.randint(1, random.choice([3, 400])))
    assert dut.tvalid_o.value and not dut.irq_o.value
    name = divmod(int(dut.tuser_o.value), 2**24)
    beat = name, int(dut.tdata_o.value).to_bytes(32, "little"), bool(dut.tlast_o.value)
    dut.tready_i.value = 1
    await pause(dut, 1)
    dut.tready_i.value = 0
    return beat


async def check(device, expected):
    """Each node must come once and right, and the root last."""
    root = next(reversed(expected))
    while expected:
        name, value, last = await receive(device.dut)
        assert value == expected.pop(name)
        assert last == (name == root) == (not expected)
    await device.finish()
    assert not device.dut.tvalid_o.value


@cocotb.test
async def subtrees_come_back_to_back(dut):
    """Those of a leaf or two leave pipelines unused, and may begin at an odd leaf."""
    device = await Device.started(dut)
    for height, base_adrs in [(0, (1, 2, 7)), (2, (2**32 - 1, 2**64 - 1, 2**24 - 1)), (1, None)]:
        await check(device, await start(device, height, base_adrs))


@cocotb.test
async def a_stall_that_fills_every_context_loses_nothing(dut):
    device = await Device.started(dut)
    expected = await start(device, 5)
    await pause(dut, 30_000)
    lanes = dut.u_design.g_engine.u_engine.u_levels.g_stream.u_stream.g_lane
    assert [int(lane.has_room.value) for lane in lanes] == [0, 0]
    await check(device, expected)


@cocotb.test
async def nothing_remains_of_a_subtree_or_a_signature_that_is_stopped(dut):
    device, watched = await Device.started(dut, stalls=False), signals(dut)
    assert sum("memory[" in signal._path for signal in watched) > 2000

    async def build():
        await device.reset()
        await start(device, 3, (1, 2, 8))

    async def sign():
        await device.reset()
        await load_key(device, Model("XMSS-SHA2_1_256_w4", random.randbytes(96)), 1)
        await device.write(d.COMMAND, command(d.SIGN, 1))  # without the path
        await say(device, b"message")

    for begin, delay, how in (build, 160, "register"), (build, 7000, "reset"), (sign, 1500, "port"):
        await check_nothing_remains(device, watched, begin, delay, how)
    await check(device, await start(device, 1))
