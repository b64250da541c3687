"""The `stream` design's datapath alone, with a receiver that stalls at random."""

import random

import cocotb
from cocotb.clock import Clock
from cocotb.handle import ArrayObject, HierarchyArrayObject, HierarchyObject
from cocotb.triggers import FallingEdge, RisingEdge, Timer, with_timeout

from ...model.xmss import Model
from .blocks import pack

PERIOD_NS = 10


def signals(handle):
    """Every register, memory and wire below a handle."""
    if isinstance(handle, HierarchyObject | HierarchyArrayObject | ArrayObject):
        return [signal for child in handle for signal in signals(child)]
    return [handle]


class Stream:
    """Drives on falling edges, and sleeps through the cycles in which it has nothing to do."""

    def __init__(self, dut):
        self.dut, self.pipelines = dut, int(dut.Pipelines.value)
        dut.start_i.value = dut.tready_i.value = 0
        Clock(dut.clk_i, PERIOD_NS, "ns", impl="gpi").start(start_high=False)

    async def pause(self, cycles):
        await Timer(cycles * PERIOD_NS - 1, "ns")
        await FallingEdge(self.dut.clk_i)

    async def wipe(self):
        for countdown in reversed(range(256)):
            self.dut.wipe_i.value = 256 | countdown
            await self.pause(1)
        self.dut.wipe_i.value = 0

    async def start(self, height, base_adrs=None):
        """Starts a subtree of new seeds. Returns its nodes: (height, index) to value, root last."""
        dut = self.dut
        model = Model(f"XMSS-SHA2_20_256_w{2 ** int(dut.LogW.value)}", random.randbytes(96))
        layer, tree, leaf = base_adrs or map(random.getrandbits, (32, 64, 24))
        first = leaf >> height << height
        dut.pub_seed_i.value = int.from_bytes(model.seed)
        dut.sk_seed_i.value = int.from_bytes(model.sk_seed)
        dut.base_adrs_i.value = pack((layer, 32), (tree, 64), (first, 32))
        dut.height_i.value, dut.start_i.value = height, 1
        await self.pause(1)
        dut.start_i.value = 0
        return {
            (level, index): model.node(layer, tree, level, index)
            for level in range(height + 1)
            for index in range(first >> level, (first + 2**height) >> level)
        }

    async def receive(self, stall):
        """Is ready either before the node comes, or some time after."""
        dut, early = self.dut, random.random() < 0.3
        dut.tready_i.value = early
        if not dut.tvalid_o.value:
            await with_timeout(RisingEdge(dut.tvalid_o), 20_000 * PERIOD_NS, "ns")
            await FallingEdge(dut.clk_i)
        if not early:
            await self.pause(random.randint(1, random.choice([3, stall])))
        assert dut.tvalid_o.value
        assert not dut.done_o.value
        name = divmod(int(dut.tuser_o.value), 2**24)
        beat = name, int(dut.tdata_o.value).to_bytes(32, "little"), bool(dut.tlast_o.value)
        dut.tready_i.value = 1
        await self.pause(1)
        dut.tready_i.value = 0
        return beat

    async def check(self, expected, stall=400):
        """Each node must come once and right, and the root last. Returns in `done_o`'s cycle."""
        root = next(reversed(expected))
        while expected:
            name, value, last = await self.receive(stall)
            assert value == expected.pop(name)
            assert last == (name == root) == (not expected)
        assert self.dut.done_o.value

    async def stays_idle(self):
        for _ in range(100):
            await self.pause(1)
            assert not self.dut.tvalid_o.value
            assert not self.dut.done_o.value


@cocotb.test
async def subtrees_come_back_to_back(dut):
    """Those of a leaf or two leave pipelines unused, and may begin at an odd leaf."""
    stream = Stream(dut)
    await stream.wipe()
    for height, base_adrs in [(0, (1, 2, 7)), (2, (2**32 - 1, 2**64 - 1, 2**24 - 1)), (1, None)]:
        await stream.check(await stream.start(height, base_adrs))
    await stream.stays_idle()


@cocotb.test
async def a_stall_that_fills_every_fifo_loses_nothing(dut):
    stream = Stream(dut)
    await stream.wipe()
    expected = await stream.start(2 + stream.pipelines.bit_length())
    await stream.pause(50_000)
    for lane in dut.g_lane:
        assert not lane.u_lane.leaf_ready.value
        assert not lane.u_lane.ends_have_room.value
    await stream.check(expected)


@cocotb.test
async def nothing_remains_of_a_subtree_that_is_wiped(dut):
    """Two runs differ in their seeds alone. Afterwards they must differ in nothing."""
    stream, watched = Stream(dut), signals(dut)
    assert sum("memory[" in signal._path for signal in watched) > 500

    async def interrupt(delay):
        await stream.start(3, (1, 2, 8))
        dut.tready_i.value = 1
        await stream.pause(delay)
        before = [str(signal.value) for signal in watched]
        await stream.wipe()
        dut.pub_seed_i.value = dut.sk_seed_i.value = 0
        await Timer(1, "ns")
        after = [str(signal.value) for signal in watched]
        await stream.stays_idle()
        return before, after

    await stream.wipe()
    for delay in (random.randint(1, 69), random.randint(13_000, 14_000)):
        one, other = [await interrupt(delay) for _ in range(2)]
        assert one[0] != other[0]
        pairs = zip(watched, one[1], other[1], strict=True)
        assert [signal._path for signal, a, b in pairs if a != b] == []
    await stream.check(await stream.start(1))
