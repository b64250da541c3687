"""The mote, through its bus, with random stalls. The numbers here pin its commands."""

import random
import struct

import cocotb
from cocotb.triggers import ClockCycles

from ...model import sponge
from ...model.xmss import Model, adrs, xor
from . import device as d
from .device import Device, command
from .zeroising import (
    WAYS,
    check_a_reset_needs_no_clock,
    check_a_tamper_outranks_a_refusal,
    check_nothing_remains,
    signals,
)

LANE_IN, LANE_OUT, PAST_END = 0x160, 0x164, 4
NEW, MORE, LAST, BLOCK, NODE_RIGHT, NODE_LEFT, SIGN, VERIFY = ((15, i) for i in range(8))
DERIVE = d.CHAIN, 1


class Mote(Device):
    async def seeded(self):
        """A new key's model, and a leaf, which the design now has too."""
        model, leaf = Model("XMSS-KECCAK400_16_256", random.randbytes(96)), random.getrandbits(16)
        await self.write(d.PUB_SEED, model.seed)
        await self.run(d.LOAD_SEEDS)
        await self.write(d.LEAF_ADDRESS, leaf)
        return model, leaf

    async def on(self, register, value, *fields):
        await self.write(register, value)
        return await self.run(*fields)

    async def refusal(self, *fields):
        await self.write(d.COMMAND, command(*fields))
        return await self.cause()

    async def lanes(self):
        return [await self.bus.read(LANE_OUT) for _ in range(25)]


@cocotb.test
async def the_permutation_gives_the_keccak_teams_value(dut):
    mote = await Mote.started(dut)
    await mote.on(d.RIGHT, bytes(16), *BLOCK)
    assert await mote.lanes() == sponge.OF_ZEROES


@cocotb.test
async def plain_hashing_is_new_or_goes_on_from_any_state(dut):
    mote = await Mote.started(dut)
    key, left, right, state = (random.randbytes(size) for size in (32, 32, 32, 50))
    for function in (0, 1, 4):
        await mote.on(d.KEY, key, *NEW, function)
        await mote.on(d.RIGHT, left, *MORE)
        assert await mote.on(d.RIGHT, right, *LAST) == sponge.keyed(function, key + left + right)
    for lane in struct.unpack("<25H", state):
        await mote.write(LANE_IN, lane)
    await mote.on(d.RIGHT, key[:16], *BLOCK)
    expected = sponge.permute(int.from_bytes(state, "little") ^ int.from_bytes(key[:16], "little"))
    assert struct.pack("<25H", *await mote.lanes()) == expected.to_bytes(50, "little")


@cocotb.test
async def chains_and_nodes_match_the_model(dut):
    mote = await Mote.started(dut)
    model, leaf = await mote.seeded()
    for start, stop in [(0, 0), (1, 3), (14, 15)]:
        chain = random.getrandbits(8)
        value, expected = (model.chain(0, 0, leaf, chain, steps) for steps in (start, stop))
        assert await mote.on(d.RIGHT, value, d.CHAIN, 0, chain, start, stop) == expected
        assert await mote.on(d.SK_SEED, model.sk_seed, *DERIVE, chain, 0, start) == value
    for kind, height in [(1, 6), (2, 15)]:
        left, right, index = random.randbytes(32), random.randbytes(32), random.getrandbits(16)
        where, address = ((kind - 1) << 7 | height, index), adrs(0, 0, kind, leaf, height, index)
        masked = await mote.on(d.RIGHT, right, *NODE_RIGHT, *where)
        assert masked == xor(right, model.prf(address, 2))
        await mote.on(d.RIGHT, left, *NODE_LEFT, *where)
        assert await mote.on(d.RIGHT, masked, *LAST) == model.rand_hash(left, right, address)


@cocotb.test
async def the_digits_and_the_checksum_come_from_the_digest(dut):
    """The digits are high, so that verifying takes few steps, and so does signing the checksum."""
    mote = await Mote.started(dut, stalls=False)
    model, leaf = await mote.seeded()
    digest = bytes([0xEF, 0xFD, *[0xFF] * 28, 0xFC, 0x3F])
    digits = model.digits(digest)
    assert digits[64:] == [0, 1, 2]
    for chain in range(64):
        fields = *VERIFY, chain, digest[chain // 2]
        if digits[chain] == 15:
            await mote.write(d.COMMAND, command(*fields))
        else:
            value = model.chain(0, 0, leaf, chain, digits[chain])
            assert await mote.on(d.RIGHT, value, *fields) == model.chain(0, 0, leaf, chain, 15)
    for chain in range(64, 67):
        expected = model.chain(0, 0, leaf, chain, digits[chain])
        assert await mote.on(d.SK_SEED, model.sk_seed, *SIGN, chain) == expected


@cocotb.test
async def a_write_while_busy_sets_an_error_and_changes_nothing(dut):
    mote = await Mote.started(dut)
    model, leaf = await mote.seeded()
    await mote.write(d.SK_SEED, model.sk_seed)
    await mote.write(d.COMMAND, command(*DERIVE, 7, 0, 3))
    for address in (d.COMMAND, d.LEAF_ADDRESS, d.PUB_SEED, d.SK_SEED, d.KEY, d.RIGHT + 16, LANE_IN):
        await mote.write(address, command(d.CHAIN))
        assert await mote.cause() == d.BUSY
    assert (await mote.bus.read(LANE_OUT), await mote.bus.read(d.RESULT)) == (0, 0)
    assert await mote.finish() == model.chain(0, 0, leaf, 7, 3)


@cocotb.test
async def a_bad_command_sets_an_error_and_changes_nothing(dut):
    mote = await Mote.started(dut)
    for fields in [(d.CHAIN,), DERIVE, NEW, NODE_LEFT, SIGN, VERIFY, (d.LOAD_SEEDS, 1)]:
        assert await mote.refusal(*fields) == d.NO_SEEDS
    model, leaf = await mote.seeded()
    before = await mote.on(d.SK_SEED, model.sk_seed, *DERIVE)
    malformed = [(0,), (d.PRF,), (d.LEAF,), (d.LOAD_SEEDS, 2), (d.CHAIN, 2), (*VERIFY, 67)]
    for fields in [*malformed, (d.CHAIN, 0, 0, 3, 2), (*DERIVE, 0, 1, 2)]:
        assert await mote.refusal(*fields) == d.BAD_COMMAND
    for start, stop in [(0, 16), (15, 16), (16, 16), (0, 255)]:
        assert await mote.refusal(d.CHAIN, 0, 0, start, stop) == PAST_END
    for address, value in [
        (d.LAYER, 1),
        (d.TREE_HIGH, 1),
        (d.TREE_LOW, 1),
        (d.LEAF_ADDRESS, 2**16),
    ]:
        await mote.write(address, value)
        assert await mote.cause() == d.BAD_COMMAND
    assert await mote.result() == before
    assert await mote.run(d.CHAIN, 0, 0, 0, 1) == model.chain(0, 0, leaf, 0, 1)


@cocotb.test
async def the_interrupt_follows_the_enabled_events(dut):
    mote = await Mote.started(dut)
    assert (dut.irq_o.value, await mote.bus.read(d.EVENTS)) == (0, 0)
    await mote.run(*BLOCK)
    for address, value, irq in [
        (d.IRQ_ENABLE, d.ERROR, 0),
        (d.IRQ_ENABLE, d.DONE, 1),
        (d.EVENTS, d.DONE, 0),
        (d.COMMAND, 0, 0),
        (d.IRQ_ENABLE, d.ERROR, 1),
    ]:
        await mote.write(address, value)
        await ClockCycles(dut.clk_i, 3)
        assert dut.irq_o.value == irq


@cocotb.test
async def partial_writes_and_addresses_past_the_map_get_a_bus_error(dut):
    mote = await Mote.started(dut)
    model, leaf = await mote.seeded()
    for address in (0x200, 0x200 + d.ZEROISE, 0xFFC):
        assert await mote.bus.read(address, error=True) == 0
        await mote.bus.write(address, b"\1\0\0\0", error=True)
    await mote.bus.write(d.PUB_SEED, b"\1\1", error=True)
    assert await mote.on(d.SK_SEED, model.sk_seed, *DERIVE) == model.chain(0, 0, leaf, 0, 0)


@cocotb.test
async def no_seed_or_input_can_be_read_back(dut):
    mote, views = await Mote.started(dut), []
    for _ in range(2):
        await mote.seeded()
        await mote.on(d.KEY, random.randbytes(32), *NEW, 3)
        await mote.write(d.SK_SEED, random.randbytes(32))
        views.append([await mote.bus.read(address) for address in d.MAPPED] + await mote.lanes())
        await mote.run(*DERIVE)
        assert await mote.lanes() == [0] * 25
    assert views[0] == views[1] and views[0][:2] == [0x574C4631, 0x3003]


@cocotb.test
async def a_secret_can_only_be_hashed_and_only_whole(dut):
    mote = await Mote.started(dut)
    model, leaf = await mote.seeded()
    await mote.write(d.SK_SEED, model.sk_seed[:28])
    assert await mote.refusal(*DERIVE) == d.NO_SEEDS
    await mote.write(d.SK_SEED + 28, model.sk_seed[28:])
    for fields in [(d.CHAIN,), (*VERIFY, 0, 0xFF), NODE_RIGHT, NODE_LEFT, MORE, LAST, BLOCK]:
        assert await mote.refusal(*fields) == d.NO_SEEDS
    for address in (d.SK_SEED, d.KEY, d.RIGHT):
        await mote.write(address, 0)
        assert await mote.cause() == d.BUSY
    assert await mote.run(*DERIVE) == model.chain(0, 0, leaf, 0, 0)
    assert await mote.refusal(*DERIVE) == d.NO_SEEDS


@cocotb.test
async def a_keyed_hash_leaves_nothing_of_its_key_in_reach(dut):
    mote = await Mote.started(dut)
    await mote.seeded()
    await mote.on(d.KEY, random.randbytes(32), *NEW, 3)
    await mote.write(LANE_IN, 0)
    assert await mote.cause() == d.BUSY
    assert await mote.run(d.CHAIN) == bytes(32)
    assert await mote.lanes() == [0] * 25


@cocotb.test
async def the_seed_can_come_from_the_sideload_port(dut):
    mote = await Mote.started(dut)
    model, leaf = await mote.seeded()
    dut.sideload_i.value, dut.sideload_valid_i.value = int.from_bytes(model.sk_seed), 1
    await mote.run(d.LOAD_SEEDS, 1)
    for chain in (5, 6):
        assert await mote.run(*DERIVE, chain, 0, 1) == model.chain(0, 0, leaf, chain, 1)
    dut.sideload_valid_i.value = 0
    assert await mote.refusal(*DERIVE) == d.NO_SEEDS


@cocotb.test
async def a_reset_needs_no_clock(dut):
    await check_a_reset_needs_no_clock(await Mote.started(dut, stalls=False))


@cocotb.test
async def a_tamper_outranks_a_refusal(dut):
    await check_a_tamper_outranks_a_refusal(await Mote.started(dut))


@cocotb.test
@cocotb.parametrize(how=WAYS)
async def nothing_remains_of_a_command_stopped_on_any_cycle(dut, how):
    mote, watched = await Mote.started(dut, stalls=False), signals(dut)
    assert sum(signal._name in ("state_q", "key_q", "front_q") for signal in watched) >= 3

    async def begin():
        model, _ = await mote.seeded()
        await mote.write(d.SK_SEED, model.sk_seed)
        await mote.write(d.COMMAND, command(*SIGN, 0, random.randrange(0x20, 0x100)))

    around_a_turn = [*range(138, 147), *range(221, 227), *range(242, 250)] if how == "port" else []
    for delay in [1, *around_a_turn, random.randint(150, 330), random.randint(330, 440)]:
        await check_nothing_remains(mote, watched, begin, delay, how)
    model, leaf = await mote.seeded()
    end = await mote.on(d.SK_SEED, model.sk_seed, *DERIVE, 3, 0, 1)
    assert end == model.chain(0, 0, leaf, 3, 1)
