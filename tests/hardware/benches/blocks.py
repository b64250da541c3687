"""The hash cores and the chain controller alone, with every interface stalling at random.

The bench drives on falling edges, and samples once the logic has settled after them."""

import hashlib
import random

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, FallingEdge, ReadOnly

from ...model.xmss import Model, adrs

LEFT, RIGHT, KEY = range(3)
VALID = 1 << 4  # in a strobe


def pack(*fields):
    """A packed struct from (value, width) pairs, first field leftmost."""
    packed = 0
    for value, width in fields:
        packed = packed << width | value
    return packed


def beats_of(value, port):
    """Of n beats, beat b has the words b, n + b and so on, counted from the right."""
    words, count = [value[i : i + 4] for i in range(0, 32, 4)], 256 // len(port)
    return [int.from_bytes(b"".join(words[first::count])) for first in reversed(range(count))]


def value_of(beats):
    size = 32 // len(beats)
    rows = [beat.to_bytes(size) for beat in reversed(beats)]
    return b"".join(row[i : i + 4] for i in range(0, size, 4) for row in rows)


async def stall(dut, most):
    await ClockCycles(dut.clk_i, random.choice([0, 0, random.randint(0, most)]) + 1, FallingEdge)


async def sample(dut, *signals):
    """Their values in this cycle, which it then waits out."""
    await ReadOnly()
    values = [int(signal.value) for signal in signals]
    await FallingEdge(dut.clk_i)
    return values


async def offer(dut, valid, ready, port, operands):
    """Holds a request until it is taken, and meanwhile answers `read_o` on the port."""
    beats, taken = {name: beats_of(value, port) for name, value in operands.items()}, False
    valid.value = 1
    while not taken:
        operand, beat = divmod(int(dut.read_o.value), 8)
        port.value = beats[operand][beat] if operand in beats else random.getrandbits(len(port))
        [taken] = await sample(dut, ready)
    valid.value = 0


async def receive(dut, ready, strobe, port):
    beats, ready.value = [], 1
    while len(beats) < 256 // len(port):
        flags, beat = await sample(dut, strobe, port)
        if flags & VALID:
            assert flags % 8 == len(beats)
            beats.append(beat)
    ready.value = 0
    return value_of(beats)


async def wipe(dut):
    Clock(dut.clk_i, 10, "ns").start(start_high=False)
    for countdown in reversed(range(256)):
        dut.wipe_i.value = 256 | countdown
        await FallingEdge(dut.clk_i)
    dut.wipe_i.value = 0


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def sha256(dut):
    """A hash core circles while its last reply waits, or its message's next block is late."""
    block, short, long, prefix, shared = range(5)
    dut.req_valid_i.value = dut.rsp_ready_i.value = dut.hash_i.value = 0
    await wipe(dut)

    async def send(op, function, operands, tag=0, midstate=0, resumed=0, more=0):
        await stall(dut, 100)
        dut.req_i.value = pack(
            (op, 3), (function, 3), (midstate, 1), (resumed, 1), (more, 1), (tag, 7)
        )
        await offer(dut, dut.req_valid_i, dut.req_ready_o, dut.operand_i, operands)

    async def reply():
        await stall(dut, 1000)
        while not int(dut.rsp_o.value) & VALID:
            await FallingEdge(dut.clk_i)
        tag = int(dut.rsp_tag_o.value)
        return tag, await receive(dut, dut.rsp_ready_i, dut.rsp_o, dut.rsp_data_o)

    message = random.randbytes(300)
    padded = message + b"\x80" + bytes(11) + (300 * 8).to_bytes(8)
    for at in range(0, len(padded), 64):
        halves = {LEFT: padded[at : at + 32], RIGHT: padded[at + 32 : at + 64]}
        await send(block, 0, halves, more=at + 64 < len(padded))
        await ClockCycles(dut.clk_i, 1 + 3 * at, FallingEdge)
    assert await reply() == (0, hashlib.sha256(message).digest())

    seed, base_adrs = random.randbytes(32), random.randbytes(20)
    await send(prefix, 3, {KEY: seed})
    _, state = await reply()
    await send(shared, 3, {KEY: state, RIGHT: base_adrs + bytes(12)}, midstate=1)
    _, working = await reply()

    expected = {}

    async def send_all():
        for tag in range(40):
            key, left, right = (random.randbytes(32) for _ in range(3))
            function, kind = random.randrange(5), tag % 4
            if kind < 2:
                message = function.to_bytes(32) + key + left * kind + right
                await send([short, long][kind], function, {KEY: key, LEFT: left, RIGHT: right}, tag)
            else:
                right, resumed = base_adrs + right[20:], kind - 2
                message = (3).to_bytes(32) + seed + right
                operands = {KEY: working, LEFT: state} if resumed else {KEY: state}
                await send(short, 3, operands | {RIGHT: right}, tag, midstate=1, resumed=resumed)
            expected[tag] = hashlib.sha256(message).digest()

    cocotb.start_soon(send_all())
    assert dict([await reply() for _ in range(40)]) == expected


async def reply_in_any_order(dut, owed):
    while True:
        await stall(dut, 60)
        if not owed:
            continue
        dut.keyed_rsp_tag_i.value, value = owed.pop(random.randrange(len(owed)))
        dut.keyed_rsp_valid_i.value = 1
        for beat in beats_of(value, dut.keyed_rsp_data_i):
            dut.keyed_rsp_data_i.value = beat
            while await sample(dut, dut.keyed_rsp_ready_o) == [0]:
                pass
        dut.keyed_rsp_valid_i.value = 0


async def serve_keyed_hashes(dut, model):
    """Stands in for the keyed level and a pool of hash cores of any latency."""
    count, owed = 256 // len(dut.keyed_operand_o), []
    cocotb.start_soon(reply_in_any_order(dut, owed))
    while True:
        dut.keyed_read_i.value = pack((KEY, 2), (0, 3))  # which leaves the values to the moves
        await stall(dut, 20)
        if not dut.keyed_req_valid_o.value:
            continue
        request, operands = int(dut.keyed_req_o.value), []
        for operand in KEY, LEFT, RIGHT:
            beats = []
            for beat in range(count):
                dut.keyed_read_i.value = pack((operand, 2), (beat, 3))
                dut.keyed_req_ready_i.value = (operand, beat) == (RIGHT, count - 1)
                beats += await sample(dut, dut.keyed_operand_o)
            operands.append(value_of(beats))
        dut.keyed_req_ready_i.value = 0
        (key, left, right), op, function = operands, request >> 11, request >> 8 & 7
        inputs = {
            2: (function, key, right),
            3: (function, key, left + right),
            4: (3, model.seed, right),
            5: (3, model.seed, right),
            6: (4, model.sk_seed, model.seed + right),
        }
        owed.append((request & 127, model.keyed(*inputs[op])))


@cocotb.test(timeout_time=2, timeout_unit="ms")
async def thash(dut):
    """Chains come out in order and nodes come out right, however their hashes are reordered."""
    model, (layer, tree, leaf) = Model("XMSS-SHA2_4_256_w16", random.randbytes(96)), (3, 2**40, 9)
    dut.base_adrs_i.value, dut.leaf_i.value = pack((layer, 32), (tree, 64), (leaf, 32)), 0
    dut.chain_valid_i.value = dut.node_comes_i.value = dut.node_valid_i.value = 0
    dut.keyed_req_ready_i.value = dut.keyed_rsp_valid_i.value = dut.result_room_i.value = 0
    dut.passes_i.value = 0
    await wipe(dut)
    cocotb.start_soon(serve_keyed_hashes(dut, model))
    ends, parents = [], []

    async def send(valid, ready, operands):
        await stall(dut, 50)
        await offer(dut, valid, ready, dut.given_i, operands)

    async def send_chain(index):
        fresh = index % 2
        start = 0 if fresh else random.randint(0, 9)
        stop = start + index % 5
        ends.append(model.chain(layer, tree, leaf, index, stop))
        operands = {} if fresh else {RIGHT: model.chain(layer, tree, leaf, index, start)}
        dut.chain_i.value = pack((fresh, 1), (index, 9), (start, 8), (stop, 8), (255, 8))
        await send(dut.chain_valid_i, dut.chain_ready_o, operands)

    async def send_all():
        """Three chains come between a node's address and its children. Nodes come back to back."""
        for index in range(0, 30, 3):
            left, right = random.randbytes(32), random.randbytes(32)
            parents.append(model.rand_hash(left, right, adrs(layer, tree, 1, leaf, 4, index)))
            dut.node_i.value = pack((1, 2), (4, 8), (index, 24))
            await send(dut.node_comes_i, dut.node_noted_o, {})
            for chain in range(index, index + 3):
                await send_chain(chain)
            await send(dut.node_valid_i, dut.node_ready_o, {LEFT: left, RIGHT: right})

    cocotb.start_soon(send_all())
    values = []
    for _ in range(40):
        await stall(dut, 400)
        values.append(await receive(dut, dut.result_room_i, dut.result_o, dut.result_data_o))
    assert [value for value in values if value not in parents] == ends
    assert [value for value in values if value not in ends] == parents
