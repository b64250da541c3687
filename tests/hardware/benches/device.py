"""A design on either bus, as a program sees it. The numbers here pin the released register map."""

import logging
import random

from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, FallingEdge, RisingEdge, with_timeout
from cocotbext.apb import ApbBus, ApbMaster
from cocotbext.axi import AxiLiteBus, AxiLiteMaster, AxiResp

ID, FEATURES, STATUS, EVENTS, IRQ_ENABLE, ZEROISE = range(0x000, 0x018, 4)
COMMAND, LAYER, TREE_HIGH, TREE_LOW, LEAF_ADDRESS, NODE_INDEX = range(0x040, 0x058, 4)
PUB_SEED, SK_SEED, KEY, LEFT, RIGHT, RESULT = 0x080, 0x0A0, 0x100, 0x120, 0x140, 0x180
SET, FIRST, END, NEXT, VERDICT = range(0x058, 0x06C, 4)
LOCK = 0x074
ADDRESS, DATA, MESSAGE, MESSAGE_END = range(0x1A0, 0x1B0, 4)
MAPPED = [*range(0, 0x18, 4), *range(0x40, 0x58, 4), *range(0x80, 0xC0, 4)]
MAPPED += [*range(0x100, 0x160, 4), *range(0x180, 0x1A0, 4)]

HASH_FIRST, HASH_LOAD, HASH_NEXT, LOAD_SEEDS, KEYED_SHORT, KEYED_LONG = range(1, 7)
PRF, SECRET, CHAIN, NODE, LEAF, KEYGEN, SIGN, VERIFY = range(7, 15)
BAD_COMMAND, BUSY, NO_SEEDS = 1, 2, 3
NO_INDEX, GUARDED, FAULT, TAMPER, BAD_ADDRESS, LOCKED, BAD_MESSAGE = range(5, 12)
DONE, ERROR = 1, 2
LISTENS, VALID = 1 << 8, 0x5AC396E1


def command(op, variant=0, index=0, start=0, stop=0):
    return op | variant << 4 | index << 8 | start << 16 | stop << 24


class Ports:
    """Shows the bus libraries a design's ports without their _i and _o."""

    def __init__(self, dut):
        self._name, self._log = dut._name, dut._log
        for port in dut:
            if port._name.endswith(("_i", "_o")):
                setattr(self, port._name[:-2], port)


class Apb:
    def __init__(self, dut):
        self.master = ApbMaster(ApbBus.from_entity(Ports(dut)), dut.clk_i)
        self.master.log.setLevel(logging.ERROR)

    def stall(self):
        self.master.enable_backpressure(random.getrandbits(16))

    async def read(self, address, error=False):
        return int.from_bytes(await self.master.read(address, error_expected=error), "little")

    async def write(self, address, data, error=False):
        await self.master.write(address, data.ljust(4), (1 << len(data)) - 1, error_expected=error)


class Axil:
    def __init__(self, dut):
        bus = AxiLiteBus.from_entity(Ports(dut))
        self.master = AxiLiteMaster(bus, dut.clk_i, dut.rst_ni, reset_active_level=False)
        dut._log.setLevel(logging.ERROR)

    def stall(self):
        write, read = self.master.write_if, self.master.read_if
        for channel in (
            write.aw_channel,
            write.w_channel,
            write.b_channel,
            read.ar_channel,
            read.r_channel,
        ):
            channel.set_pause_generator(iter(lambda: random.random() < 0.4, None))

    async def read(self, address, error=False):
        reply = await self.master.read(address, 4)
        assert reply.resp == (AxiResp.SLVERR if error else AxiResp.OKAY)
        return int.from_bytes(reply.data, "little")

    async def write(self, address, data, error=False):
        reply = await self.master.write(address, data)
        assert reply.resp == (AxiResp.SLVERR if error else AxiResp.OKAY)


class Device:
    def __init__(self, dut):
        self.dut = dut
        dut.rst_ni.value = dut.zeroise_i.value = dut.sideload_valid_i.value = 0
        dut.sideload_i.value = dut.sideload_raw_i.value = 0
        dut.sideload_first_i.value = dut.sideload_end_i.value = 0
        # The reset comes before any edge, since the last test may have ended inside a transfer.
        Clock(dut.clk_i, 10, "ns").start(start_high=False)
        self.bus = Apb(dut) if dut._name.endswith("apb") else Axil(dut)

    @classmethod
    async def started(cls, dut, stalls=True):
        device = cls(dut)
        await device.reset()
        if stalls:
            device.bus.stall()
        return device

    async def reset(self):
        await FallingEdge(self.dut.clk_i)
        self.dut.rst_ni.value = 0
        await ClockCycles(self.dut.clk_i, 2)
        self.dut.rst_ni.value = 1
        await self.until_idle()
        await self.write(IRQ_ENABLE, DONE | ERROR)

    async def until_idle(self):
        for _ in range(1200):
            if not await self.bus.read(STATUS) & 1:
                return
        raise AssertionError("the design stays busy")

    async def write(self, address, value):
        """Takes a number for one register, or bytes for several."""
        data = value if isinstance(value, bytes) else value.to_bytes(4, "little")
        for offset in range(0, len(data), 4):
            await self.bus.write(address + offset, data[offset : offset + 4])

    async def result(self):
        words = [await self.bus.read(RESULT + offset) for offset in range(0, 32, 4)]
        return b"".join(word.to_bytes(4, "little") for word in words)

    async def cause(self):
        """Takes the pending error, if any."""
        await ClockCycles(self.dut.clk_i, 4)
        cause = await self.bus.read(STATUS) >> 4 & 15
        assert bool(await self.bus.read(EVENTS) & ERROR) == bool(cause)
        await self.write(EVENTS, ERROR)
        return cause

    async def finish(self):
        await ClockCycles(self.dut.clk_i, 4)
        if not self.dut.irq_o.value:
            await with_timeout(RisingEdge(self.dut.irq_o), 2, "ms")
        assert await self.bus.read(EVENTS) == DONE
        return await self.result()

    async def run(self, *fields):
        await self.write(COMMAND, command(*fields))
        return await self.finish()

    async def load(self, model, layer=0, tree=0, leaf=0):
        await self.write(PUB_SEED, model.seed + model.sk_seed)
        await self.run(LOAD_SEEDS)
        for address, word in zip(
            range(LAYER, NODE_INDEX, 4), [layer, *divmod(tree, 2**32), leaf], strict=True
        ):
            await self.write(address, word)
