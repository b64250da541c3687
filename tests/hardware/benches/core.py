"""A core with both hashes and w = 4, through its bus: stalls, flipped bits and zeroising."""

import random

import cocotb
from cocotb.triggers import ClockCycles, FallingEdge

from ...model.xmss import Model
from . import device as d
from .device import Device, command, say, write_data
from .zeroising import check_nothing_remains, signals

SHAKE128_HEIGHT_1 = 1 << 8 | 1
COMPARE_ROOT = 22  # wlf_operation's state while it compares the roots


async def load_key(device, model, which=SHAKE128_HEIGHT_1):
    await device.write(d.PUB_SEED, model.seed + model.sk_seed)
    for address, value in [(d.KEY, model.sk_prf), (d.SET, which), (d.FIRST, 1), (d.END, 2)]:
        await device.write(address, value)
    await device.run(d.LOAD_SEEDS, 2)


def new_model():
    return Model("XMSS-SHAKE_1_256_w4", random.randbytes(96))


@cocotb.test
async def makes_a_key_signs_and_verifies(dut):
    device, model, message = await Device.started(dut), new_model(), random.randbytes(70)
    await load_key(device, model)
    assert await device.run(d.KEYGEN) == model.root
    await write_data(device, 0, model.root)
    await device.write(d.COMMAND, command(d.SIGN))
    await say(device, message)
    await device.finish()
    await device.write(d.ADDRESS, 15)
    expected = model.sign(1, message)
    words = [await device.bus.read(d.DATA) for _ in expected[::4]]
    assert b"".join(word.to_bytes(4, "little") for word in words) == expected

    await device.write(d.COMMAND, command(d.VERIFY))
    await say(device, message)
    assert await device.finish() == model.root
    assert await device.bus.read(d.VERDICT) == d.VALID


@cocotb.test
async def a_flipped_state_bit_is_an_error_and_never_a_valid_verdict(dut):
    """The signature is all zeroes. A few bits flip while the roots are being compared."""
    device = await Device.started(dut, stalls=False)
    states = [signal for signal in signals(dut) if signal._name == "code_q"]
    states = [state for state in states if "u_progress" not in state._path]  # it has no parity here
    operation = next(state for state in states if "u_operation" in state._path)
    assert len(states) == 12
    for state, bit in ((each, i) for each in states if len(each) < 20 for i in range(len(each))):
        await device.write(d.SET, SHAKE128_HEIGHT_1)
        await device.run(d.LOAD_SEEDS)
        await device.write(d.COMMAND, command(d.VERIFY))
        await say(device, b"")
        if state is operation and bit % 3 == 0:
            while int(operation.value) % 32 != COMPARE_ROOT:
                await operation.value_change
        else:
            await ClockCycles(dut.clk_i, random.randrange(1, 600))
        await FallingEdge(dut.clk_i)
        state.value = int(state.value) ^ 1 << bit
        await ClockCycles(dut.clk_i, 3)
        assert await device.bus.read(d.VERDICT) != d.VALID
        await device.until_idle()
        assert await device.cause() == d.FAULT, (state._path, bit)
        assert await device.bus.read(d.VERDICT) != d.VALID and await device.bus.read(d.STATUS) == 0


@cocotb.test
async def a_flipped_bit_of_the_index_stops_a_signature(dut):
    """In the counter, the reservation's end, the signature's own copy, or LEAF."""
    device = await Device.started(dut, stalls=False)
    engine = dut.u_design.g_engine.u_engine
    counter, copy = engine.g_tree.u_index_guard.u_state.code_q, engine.g_tree.u_tree.u_index.code_q
    for signal, bit in [
        (counter, 27),
        (counter, 5),
        (copy, 0),
        (engine.u_registers.base_adrs_q, 1),
    ]:
        await load_key(device, new_model())
        await device.write(d.COMMAND, command(d.SIGN))
        await say(device, b"")
        await FallingEdge(dut.clk_i)
        signal.value = int(signal.value) ^ 1 << bit
        await ClockCycles(dut.clk_i, 3)
        assert dut.alert_o.value == 1
        await device.until_idle()
        assert await device.bus.read(d.EVENTS) == d.ERROR and await device.cause() == d.FAULT
        assert await device.bus.read(d.STATUS) == 0


@cocotb.test
async def only_the_key_manager_lets_its_seed_go_raw(dut):
    device, model = await Device.started(dut), new_model()
    await device.write(d.PUB_SEED, model.seed)
    await device.write(d.SET, SHAKE128_HEIGHT_1)
    dut.sideload_i.value, dut.sideload_valid_i.value = int.from_bytes(model.sk_seed), 1
    await device.run(d.LOAD_SEEDS, 1)
    await device.write(d.COMMAND, command(d.SECRET))
    assert await device.cause() == d.GUARDED
    dut.sideload_raw_i.value = 1
    await device.run(d.LOAD_SEEDS, 1)
    assert await device.run(d.SECRET) == model.chain(0, 0, 0, 0, 0)


@cocotb.test
async def a_reset_opens_the_lock_but_renews_no_offer(dut):
    device = await Device.started(dut)
    dut.sideload_valid_i.value = 1
    await device.run(d.LOAD_SEEDS, 3)
    await write_data(device, 0, b"root")
    await device.write(d.LOCK, 1)
    assert await device.bus.read(d.LOCK) == 1
    await device.reset()
    assert [await device.bus.read(each) for each in (d.LOCK, d.DATA)] == [0, 0]
    await device.write(d.COMMAND, command(d.LOAD_SEEDS, 3))
    assert await device.cause() == d.NO_SEEDS


@cocotb.test
@cocotb.parametrize(which=[1, SHAKE128_HEIGHT_1])
async def nothing_remains_of_a_signature_that_is_stopped(dut, which):
    """But for the nodes, which are public."""
    device = await Device.started(dut, stalls=False)
    watched = [signal for signal in signals(dut) if "u_nodes" not in signal._path]

    async def begin():
        await device.reset()
        await load_key(device, new_model(), which)
        await device.write(d.COMMAND, command(d.SIGN))
        await say(device, b"message")

    for delay in (40, 1500):
        await check_nothing_remains(device, watched, begin, delay, "register")
