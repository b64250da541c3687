"""A design on any bus, as a program sees it. The numbers here pin the released register map."""

from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, FallingEdge, RisingEdge, with_timeout

from .buses import MASTERS

ID, FEATURES, STATUS, EVENTS, IRQ_ENABLE, ZEROISE = range(0x000, 0x018, 4)
COMMAND, LAYER, TREE_HIGH, TREE_LOW, LEAF_ADDRESS, NODE_INDEX = range(0x040, 0x058, 4)
PUB_SEED, SK_SEED, KEY, LEFT, RIGHT, RESULT = 0x080, 0x0A0, 0x100, 0x120, 0x140, 0x180
SET, FIRST, END, NEXT, VERDICT = range(0x058, 0x06C, 4)
LOCK, DMA, DIGIT, TAKEN = 0x074, 0x078, 0x168, 0x16C
SCHEMES, SCHEME = 0x018, 0x07C
XMSS, LMS, SLH_DSA, N24, N16, FAST, LINKS = 0, 1, 2, 1 << 4, 2 << 4, 1 << 12, 1 << 13
ADDRESS, DATA, MESSAGE, MESSAGE_END = range(0x1A0, 0x1B0, 4)
MAPPED = [*range(0, 0x1C, 4), *range(0x40, 0x58, 4), *range(0x80, 0xC0, 4)]
MAPPED += [*range(0x100, 0x160, 4), DIGIT, TAKEN, *range(0x180, 0x1A0, 4)]

HASH_FIRST, HASH_LOAD, HASH_NEXT, LOAD_SEEDS, KEYED_SHORT, KEYED_LONG = range(1, 7)
PRF, SECRET, CHAIN, NODE, LEAF, KEYGEN, SIGN, VERIFY = range(7, 15)
LEAF_SIGN, LEAF_VERIFY = 1, 2
BAD_COMMAND, BUSY, NO_SEEDS = 1, 2, 3
NO_INDEX, GUARDED, FAULT, TAMPER, BAD_ADDRESS, LOCKED, BAD_MESSAGE, OUT_OF_TURN = range(5, 13)
DONE, ERROR, LISTENS_EVENT = 1, 2, 4
DMA_MESSAGE, DMA_VERIFY, DMA_IS_ACTIVE = 1, 2, 1 << 10
LISTENS, WANTS_DIGIT, HAS_CHAIN, VALID = 1 << 8, 1 << 11, 1 << 12, 0x5AC396E1
WANTS_VALUE, INVALID = 1 << 13, 0x253C691E


def command(op, variant=0, index=0, start=0, stop=0):
    return op | variant << 4 | index << 8 | start << 16 | stop << 24


class Device:
    def __init__(self, dut):
        self.dut = dut
        dut.rst_ni.value = dut.zeroise_i.value = dut.sideload_valid_i.value = 0
        dut.sideload_i.value = dut.sideload_raw_i.value = 0
        dut.sideload_first_i.value = dut.sideload_end_i.value = 0
        dut.test_mode_i.value = dut.scan_enable_i.value = dut.dma_tvalid_i.value = 0
        dut.test_rst_ni.value = 1
        # The reset comes before any edge, since the last test may have ended inside a transfer.
        Clock(dut.clk_i, 10, "ns").start(start_high=False)
        self.bus = MASTERS[dut._name](dut)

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

    async def until_status(self, mask, value, complaint):
        for _ in range(12_000):
            if await self.bus.read(STATUS) & mask == value:
                return
        raise AssertionError(complaint)

    async def until_idle(self):
        await self.until_status(1, 0, "the design stays busy")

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

    async def finish(self, milliseconds=2):
        await ClockCycles(self.dut.clk_i, 4)
        if not self.dut.irq_o.value:
            await with_timeout(RisingEdge(self.dut.irq_o), milliseconds, "ms")
        assert await self.bus.read(EVENTS) == DONE
        return await self.result()

    async def run(self, *fields, milliseconds=2):
        await self.write(COMMAND, command(*fields))
        return await self.finish(milliseconds)

    async def load(self, model, layer=0, tree=0, leaf=0):
        await self.write(PUB_SEED, model.seed + model.sk_seed)
        await self.run(LOAD_SEEDS)
        for address, word in zip(
            range(LAYER, NODE_INDEX, 4), [layer, *divmod(tree, 2**32), leaf], strict=True
        ):
            await self.write(address, word)


async def write_data(device, address, data):
    await device.write(ADDRESS, address)
    for offset in range(0, len(data), 4):
        await device.write(DATA, data[offset : offset + 4])


async def say(device, message):
    await device.until_status(LISTENS, LISTENS, "the design does not ask for a message")
    whole = len(message) // 4 * 4
    for offset in range(0, whole, 4):
        await device.write(MESSAGE, message[offset : offset + 4])
    await device.write(MESSAGE_END, message[whole:].ljust(3, b"\xff") + bytes([len(message) % 4]))
