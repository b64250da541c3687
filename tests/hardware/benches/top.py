"""A whole design with w = 4, through its bus, with random stalls."""

import hashlib
import random

import cocotb
from cocotb.triggers import ClockCycles

from ...model.xmss import Model, adrs
from . import device as d
from .device import Device, command
from .zeroising import (
    WAYS,
    check_a_reset_needs_no_clock,
    check_a_tamper_outranks_a_refusal,
    check_nothing_remains,
    signals,
)


def new_model():
    return Model("XMSS-SHA2_4_256_w4", random.randbytes(96))


def random_adrs():
    return random.getrandbits(32), random.getrandbits(64), random.getrandbits(32)


@cocotb.test
async def hashes_while_the_next_block_is_written(dut):
    device = await Device.started(dut)
    message = random.randbytes(150)
    padded = message + b"\x80" + bytes(33) + (150 * 8).to_bytes(8)
    await device.write(d.LEFT, padded[:64])
    await device.write(d.COMMAND, command(d.HASH_FIRST))
    await device.write(d.LEFT, padded[64:128])
    await device.finish()
    state = await device.run(d.HASH_NEXT)
    await device.run(d.HASH_FIRST)
    await device.write(d.KEY, state + padded[128:])
    assert await device.run(d.HASH_LOAD) == hashlib.sha256(message).digest()


@cocotb.test
async def every_command_matches_the_model(dut):
    device = await Device.started(dut)
    for _ in range(2):
        model, (layer, tree, leaf) = new_model(), random_adrs()
        key, left, right = (random.randbytes(32) for _ in range(3))
        await device.load(model, layer, tree, leaf)
        await device.write(d.KEY, key + left + right)
        for function in range(5):
            assert await device.run(d.KEYED_SHORT, function) == model.keyed(function, key, right)
            assert await device.run(d.KEYED_LONG, function) == model.keyed(
                function, key, left + right
            )
        assert await device.run(d.PRF) == model.keyed(3, model.seed, right)
        assert await device.run(d.SECRET) == model.keyed(4, model.sk_seed, model.seed + right)
        for kind in (1, 2):
            await device.write(d.NODE_INDEX, index := random.getrandbits(24))
            expected = model.rand_hash(left, right, adrs(layer, tree, kind, leaf, 19, index))
            assert await device.run(d.NODE, kind, 19) == expected
        for start, stop in [(0, 0), (0, 1), (2, 2), (1, 3), (3, 6)]:
            chain = random.getrandbits(8)
            expected = model.chain(layer, tree, leaf, chain, stop)
            await device.write(d.RIGHT, model.chain(layer, tree, leaf, chain, start))
            assert await device.run(d.CHAIN, 0, chain, start, stop) == expected
            assert await device.run(d.CHAIN, 1, chain, 0, stop) == expected


@cocotb.test
async def an_input_written_right_after_a_command_belongs_to_the_next(dut):
    device, model = await Device.started(dut, stalls=False), new_model()
    await device.load(model)
    for fields in [(d.PRF,), (d.CHAIN, 0, 1, 0, 1), (d.NODE, 1)]:
        await device.write(d.RIGHT, bytes(32))
        expected = await device.run(*fields)
        await device.write(d.COMMAND, command(*fields))
        await device.write(d.RIGHT, b"\xff" * 32)
        assert await device.finish() == expected


@cocotb.test
async def a_write_while_busy_sets_an_error_and_changes_nothing(dut):
    device, model, adrs = await Device.started(dut), new_model(), random_adrs()
    await device.load(model, *adrs)
    await device.write(d.COMMAND, command(d.CHAIN, 1, 7, 0, 15))
    for address in (address for address in d.MAPPED if d.COMMAND <= address < d.KEY):
        await device.write(address, command(d.PRF))
        assert await device.cause() == d.BUSY
    assert await device.finish() == model.chain(*adrs, 7, 15)
    assert await device.run(d.CHAIN, 1, 8, 0, 1) == model.chain(*adrs, 8, 1)


@cocotb.test
async def a_bad_command_sets_an_error_and_changes_nothing(dut):
    device, model = await Device.started(dut), new_model()
    for fields in [(d.PRF,), (d.SECRET,), (d.CHAIN,), (d.NODE, 1), (d.LEAF,), (d.LOAD_SEEDS, 1)]:
        await device.write(d.COMMAND, command(*fields))
        assert await device.cause() == d.NO_SEEDS
    await device.load(model)
    before = await device.run(d.PRF)
    malformed = [(0,), (12,), (15,), (d.PRF, 1), (d.NODE, 0), (d.NODE, 3), (d.LOAD_SEEDS, 2)]
    malformed += [(d.CHAIN, 0, 0, 3, 2), (d.CHAIN, 1, 0, 1, 2), (d.CHAIN, 2), (d.LEAF, 3)]
    for fields in malformed:
        await device.write(d.COMMAND, command(*fields))
        await ClockCycles(dut.clk_i, 6)
        assert dut.irq_o.value == 1
        assert await device.cause() == d.BAD_COMMAND
        assert await device.result() == before
    assert await device.run(d.PRF) == before


@cocotb.test
async def the_interrupt_follows_the_enabled_events(dut):
    device = await Device.started(dut)
    assert (dut.irq_o.value, await device.bus.read(d.EVENTS)) == (0, 0)
    await device.run(d.HASH_FIRST)
    for address, value, irq in [
        (d.IRQ_ENABLE, d.ERROR, 0),
        (d.IRQ_ENABLE, d.DONE, 1),
        (d.EVENTS, d.DONE, 0),
    ]:
        await device.write(address, value)
        await ClockCycles(dut.clk_i, 3)
        assert dut.irq_o.value == irq


@cocotb.test
async def partial_writes_and_addresses_past_the_map_get_a_bus_error(dut):
    device, model = await Device.started(dut), new_model()
    await device.load(model)
    for address in (0x200, 0x200 + d.ZEROISE, 0xFFC):
        assert await device.bus.read(address, error=True) == 0
        await device.bus.write(address, b"\1\0\0\0", error=True)
    await device.write(0x01C, 1)
    assert await device.bus.read(0x01C) == 0
    await device.bus.write(d.PUB_SEED, b"\1\1", error=True)
    assert await device.run(d.PRF) == model.keyed(3, model.seed, bytes(32))


@cocotb.test
async def no_seed_or_input_can_be_read_back(dut):
    device, views = await Device.started(dut), []
    for _ in range(2):
        await device.write(d.KEY, random.randbytes(96))
        await device.load(new_model(), *random_adrs())
        views.append([await device.bus.read(address) for address in d.MAPPED])
    assert views[0] == views[1] and views[0][0] == 0x574C4631


@cocotb.test
async def a_seed_cannot_be_guessed_a_word_at_a_time(dut):
    device = await Device.started(dut)
    await device.load(new_model())
    await device.write(d.SK_SEED, bytes(28))
    for op in (d.SECRET, d.LOAD_SEEDS, d.SECRET):
        await device.write(d.COMMAND, command(op))
        assert await device.cause() == d.NO_SEEDS


@cocotb.test
async def the_seed_can_come_from_the_sideload_port(dut):
    device, model = await Device.started(dut), new_model()
    await device.write(d.PUB_SEED, model.seed)
    dut.sideload_i.value, dut.sideload_valid_i.value = int.from_bytes(model.sk_seed), 1
    await device.run(d.LOAD_SEEDS, 1)
    dut.sideload_i.value = dut.sideload_valid_i.value = 0
    assert await device.run(d.CHAIN, 1, 5, 0, 2) == model.chain(0, 0, 0, 5, 2)


@cocotb.test
async def an_offer_that_falls_while_it_is_copied_leaves_no_seed(dut):
    """The key manager changes its seed in each cycle of a load. No mixture of the two may serve."""
    device, outcomes = await Device.started(dut, stalls=False), []
    models = {"old": new_model(), "new": new_model()}
    names = {each.keyed(4, each.sk_seed, bytes(64)): name for name, each in models.items()}
    for delay in range(16):
        dut.sideload_i.value, dut.sideload_valid_i.value = int.from_bytes(models["old"].sk_seed), 1
        await device.write(d.COMMAND, command(d.LOAD_SEEDS, 1))
        await ClockCycles(dut.clk_i, delay + 1)
        dut.sideload_i.value, dut.sideload_valid_i.value = int.from_bytes(models["new"].sk_seed), 0
        await ClockCycles(dut.clk_i, 1)
        dut.sideload_valid_i.value = 1
        await device.until_idle()
        if not await device.cause():
            await device.write(d.COMMAND, command(d.SECRET))
            await device.until_idle()
            refused = await device.cause() == d.NO_SEEDS
            outcomes.append("none" if refused else names[await device.result()])
    assert outcomes.count("none") >= 8 and outcomes[-1] == "old"


@cocotb.test
async def a_reset_needs_no_clock(dut):
    await check_a_reset_needs_no_clock(await Device.started(dut, stalls=False))


@cocotb.test
async def a_tamper_outranks_a_refusal(dut):
    await check_a_tamper_outranks_a_refusal(await Device.started(dut))


@cocotb.test
async def nothing_remains_while_a_tamper_is_still_held(dut):
    device, watched, views = await Device.started(dut, stalls=False), signals(dut), []
    for _ in range(2):
        await device.reset()
        await device.write(d.KEY, random.randbytes(96))
        await device.load(new_model())
        await device.write(d.COMMAND, command(d.LEAF))
        await ClockCycles(dut.clk_i, 1000)
        dut.zeroise_i.value = 1
        await ClockCycles(dut.clk_i, 256)
        views.append([str(signal.value) for signal in watched])
        dut.zeroise_i.value = 0
        await device.until_idle()
        assert await device.cause() == d.TAMPER
    assert [signal._path for signal, a, b in zip(watched, *views, strict=True) if a != b] == []


@cocotb.test
@cocotb.parametrize(how=WAYS)
async def nothing_remains_of_a_command_stopped_on_any_cycle(dut, how):
    device, watched = await Device.started(dut, stalls=False), signals(dut)
    assert sum("memory" in signal._path for signal in watched) > 10

    async def begin():
        await device.reset()
        await device.write(d.KEY, random.randbytes(96))
        await device.load(new_model(), *random_adrs())
        await device.write(d.COMMAND, command(*fields))
        if fields == (d.LEAF, d.LEAF_SIGN):
            await ClockCycles(dut.clk_i, 8)
            await device.write(d.DIGIT, 0)

    commands = {(d.LEAF,): 9000, (d.LOAD_SEEDS,): 140, (d.KEYED_LONG, 4): 200, (d.NODE, 1): 12}
    commands[d.LEAF, d.LEAF_SIGN] = 1400
    for fields in commands:
        delay = random.randint(commands[fields] // 2, commands[fields])
        await check_nothing_remains(device, watched, begin, delay, how)
        model = new_model()
        await device.load(model)
        assert await device.run(d.CHAIN, 1, 3, 0, 2) == model.chain(0, 0, 0, 3, 2)
