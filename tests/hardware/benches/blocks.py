"""The hash core and the chain controller alone, with every interface stalling at random."""

import hashlib
import random

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import FallingEdge, ReadOnly, with_timeout

from ...model.xmss import Model, adrs


def pack(*fields):
    """A packed struct from (value, width) pairs, first field leftmost."""
    packed = 0
    for value, width in fields:
        packed = packed << width | (int.from_bytes(value) if isinstance(value, bytes) else value)
    return packed


class Channel:
    """One end of a valid/ready channel. It drives on falling edges, and stalls up to `stall`."""

    def __init__(self, dut, data, valid, ready, stall):
        self.clock, self.stall = dut.clk_i, stall
        self.data, self.valid, self.ready = (getattr(dut, name) for name in (data, valid, ready))
        (self.valid if valid.endswith("_i") else self.ready).value = 0

    async def _meet(self, own, other):
        for _ in range(random.choice([0, 0, random.randint(0, self.stall)]) + 1):
            await FallingEdge(self.clock)
        own.value = 1
        await ReadOnly()
        while not other.value:
            await FallingEdge(self.clock)
            await ReadOnly()
        data = int(self.data.value)
        await FallingEdge(self.clock)
        own.value = 0
        return data

    async def send(self, data):
        self.data.value = data
        await self._meet(self.valid, self.ready)

    async def receive(self):
        return await with_timeout(self._meet(self.ready, self.valid), 1, "ms")


async def wipe(dut):
    Clock(dut.clk_i, 10, "ns").start(start_high=False)
    for countdown in reversed(range(256)):
        dut.wipe_i.value = 256 | countdown
        await FallingEdge(dut.clk_i)
    dut.wipe_i.value = 0


@cocotb.test
async def sha256(dut):
    """A reply that waits for longer than a job takes makes the core hash a job again."""
    requests = Channel(dut, "req_i", "req_valid_i", "req_ready_o", 100)
    replies = Channel(dut, "rsp_o", "rsp_valid_o", "rsp_ready_i", 1500)
    await wipe(dut)
    short, long, prefix, shared = 1, 2, 3, 4

    def request(op, function, key, left, right, tag=0, midstate=0, resumed=0):
        control = (op, 3), (function, 3), (midstate, 1), (resumed, 1), (tag, 7)
        return pack(*control, (key, 256), (left, 256), (right, 256))

    async def alone(*fields, **flags):
        await requests.send(request(*fields, **flags))
        return await replies.receive() % 2**256

    seed, base_adrs = random.randbytes(32), random.randbytes(20)
    state = await alone(prefix, 3, 0, seed, 0)
    working = await alone(shared, 3, state, 0, base_adrs + bytes(12), midstate=1)

    jobs, expected = [], set()
    for tag in range(60):
        key, left, right = (random.randbytes(32) for _ in range(3))
        function, kind = random.randrange(5), tag % 4
        if kind < 2:
            jobs.append(request([short, long][kind], function, key, left, right, tag))
            message = function.to_bytes(32) + key + left * kind + right
        else:
            right = base_adrs + right[20:]
            jobs.append(request(short, 3, state, working, right, tag, midstate=1, resumed=kind - 2))
            message = (3).to_bytes(32) + seed + right
        expected.add(pack((tag, 7), (hashlib.sha256(message).digest(), 256)))

    async def send_all():
        for job in jobs:
            await requests.send(job)

    cocotb.start_soon(send_all())
    assert {await replies.receive() for _ in jobs} == expected


async def serve_out_of_order(dut, model):
    """Stands in for the keyed level and a pool of cores of any latency."""
    requests = Channel(dut, "keyed_req_o", "keyed_req_valid_o", "keyed_req_ready_i", 20)
    replies = Channel(dut, "keyed_rsp_i", "keyed_rsp_valid_i", "keyed_rsp_ready_o", 60)
    owed = []

    async def reply():
        while True:
            await FallingEdge(dut.clk_i)
            if owed:
                await replies.send(owed.pop(random.randrange(len(owed))))

    cocotb.start_soon(reply())
    while True:
        control, operands = divmod(await requests.receive(), 2**768)
        key, left, right = (operands.to_bytes(96)[i : i + 32] for i in (0, 32, 64))
        op, function, tag = control >> 10, control >> 7 & 7, control & 127
        inputs = {
            2: (function, key, right),
            3: (function, key, left + right),
            4: (3, model.seed, right),
            5: (3, model.seed, right),
            6: (4, model.sk_seed, model.seed + right),
        }
        owed.append(pack((tag, 7), (model.keyed(*inputs[op]), 256)))


@cocotb.test
async def thash(dut):
    """Chains come out in order and nodes come out right, however their hashes are reordered."""
    model, (layer, tree, leaf) = Model("XMSS-SHA2_4_256_w16", random.randbytes(96)), (3, 2**40, 9)
    chains = Channel(dut, "chain_i", "chain_valid_i", "chain_ready_o", 50)
    notes = Channel(dut, "node_i", "node_comes_i", "node_noted_o", 50)
    nodes = Channel(dut, "node_i", "node_valid_i", "node_ready_o", 50)
    results = Channel(dut, "result_o", "result_valid_o", "result_ready_i", 400)
    dut.base_adrs_i.value = pack((layer, 32), (tree, 64), (leaf, 32))
    dut.keyed_rsp_valid_i.value = dut.leaf_i.value = 0
    await wipe(dut)
    cocotb.start_soon(serve_out_of_order(dut, model))

    jobs, ends, parents = [], [], []
    for index in range(40):
        fresh, steps = index % 2, random.randint(0, 6)
        start = 0 if fresh else random.randint(0, 9)
        value = random.randbytes(32) if fresh else model.chain(layer, tree, leaf, index, start)
        if index % 3 == 0:
            jobs.append((notes, pack((1, 2), (4, 8), (index, 24), (0, 512))))
        jobs.append((chains, pack((fresh, 1), (index, 8), (start, 8), (steps, 8), (value, 256))))
        ends.append(model.chain(layer, tree, leaf, index, start + steps))
        if index % 3 == 0:
            left, right = random.randbytes(32), random.randbytes(32)
            jobs.append((nodes, pack((left, 256), (right, 256))))
            parents.append(model.rand_hash(left, right, adrs(layer, tree, 1, leaf, 4, index)))

    async def send_all():
        for channel, job in jobs:
            await channel.send(job)

    cocotb.start_soon(send_all())
    values = [(await results.receive()).to_bytes(32) for _ in ends + parents]
    assert [value for value in values if value not in parents] == ends
    assert [value for value in values if value not in ends] == parents
