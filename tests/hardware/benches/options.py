"""A core with every option, both hashes and w = 4: the DMA port, parity, the gate and test mode."""

import hashlib
import logging
import random

import cocotb
from cocotb.triggers import ClockCycles, FallingEdge, First, RisingEdge, Timer, with_timeout
from cocotbext.axi import AxiStreamBus, AxiStreamFrame, AxiStreamSource

from . import device as d
from .buses import Ports
from .core import SHAKE128_HEIGHT_1, load_key, new_model, say, write_data
from .device import Device, command
from .diagrams import replay
from .ports import enter_test_mode
from .zeroising import signals

DIGEST = command(d.HASH_FIRST, 1)


def engine_of(dut):
    return dut.u_design.g_engine.u_engine


def dma_engine(dut):
    source = AxiStreamSource(AxiStreamBus.from_prefix(Ports(dut), "dma"), dut.clk_i)
    source.log.setLevel(logging.ERROR)
    source.set_pause_generator(iter(lambda: random.random() < 0.4, None))
    return source


async def begin_digest(device, size, which=0):
    await device.write(d.SET, which)
    await device.write(d.DMA, d.DMA_MESSAGE | size << 2)
    await device.write(d.COMMAND, DIGEST)


@cocotb.test
async def the_port_takes_a_signature_and_its_message_while_the_bus_polls(dut):
    device, source, model = await Device.started(dut), dma_engine(dut), new_model()
    message = random.randbytes(301)
    await load_key(device, model)
    await write_data(device, 0, model.root)
    await source.send(model.sign(1, message))
    await source.send(message)
    await device.write(d.DMA, d.DMA_VERIFY | len(message) << 2)
    while (status := await device.bus.read(d.STATUS)) & d.DMA_IS_ACTIVE:
        assert status & 1 and await device.bus.read(d.ID) == 0x574C4631
    source.clear_pause_generator()
    assert await device.finish() == model.root
    device.bus.secure = False
    await device.bus.write(d.SET, bytes(4), error=True)
    device.bus.secure = True
    assert await device.bus.read(d.VERDICT) == d.VALID


@cocotb.test
async def the_port_keeps_to_its_diagram(dut):
    device = await Device.started(dut, stalls=False)
    await begin_digest(device, 9)
    await ClockCycles(dut.clk_i, 10)
    await replay(device, "dma")
    assert await device.finish() == hashlib.sha256(b"a\0\0\0b\0\0\0c").digest()


@cocotb.test
async def a_beat_with_a_hole_is_an_error_that_stops_the_port(dut):
    device, source = await Device.started(dut), dma_engine(dut)
    for start, keep in [
        (d.DMA_MESSAGE, [1, 1, 1, 1, 1, 0, 1, 0]),
        (d.DMA_MESSAGE, [1, 1, 0, 0, 1, 1, 1, 1]),
        (d.DMA_VERIFY, [1, 1, 1, 1, 1, 1, 1, 0]),
    ]:
        await device.reset()
        await (
            begin_digest(device, sum(keep))
            if start == d.DMA_MESSAGE
            else device.write(d.DMA, start)
        )
        await source.send(AxiStreamFrame(bytes(8), keep))
        await ClockCycles(dut.clk_i, 60)
        assert not await device.bus.read(d.STATUS) & d.DMA_IS_ACTIVE
        assert await device.cause() == d.BAD_MESSAGE
        source.assert_reset()


@cocotb.test
async def a_packet_of_another_length_than_was_announced_is_an_error(dut):
    device, source = await Device.started(dut), dma_engine(dut)
    for announced, sent in (8, 4), (8, 7), (8, 9), (8, 12), (7, 8), (4 + (1 << 29), 4):
        await device.reset()
        await begin_digest(device, announced)
        await source.send(bytes(sent))
        await ClockCycles(dut.clk_i, 60)
        assert await device.cause() == d.BAD_MESSAGE
        source.assert_reset()


@cocotb.test
async def software_that_disturbs_a_packet_is_an_error(dut):
    device = await Device.started(dut)
    for register in d.MESSAGE, d.MESSAGE_END, d.SET, d.DATA:
        await device.reset()
        in_message = register in (d.MESSAGE, d.MESSAGE_END)
        await (begin_digest(device, 8) if in_message else device.write(d.DMA, d.DMA_VERIFY))
        await ClockCycles(dut.clk_i, 10)
        await (device.bus.read(register) if register == d.DATA else device.write(register, 0))
        assert await device.cause() == d.BAD_MESSAGE


@cocotb.test
async def the_port_cannot_be_started_twice_and_zeroising_stops_it(dut):
    device = await Device.started(dut, stalls=False)
    await device.bus.transfer([(d.DMA, bytes([d.DMA_VERIFY, 0, 0, 0]))] * 2)
    assert await device.cause() == d.BUSY
    await device.write(d.DMA, d.DMA_VERIFY)
    assert await device.bus.read(d.STATUS) == d.DMA_IS_ACTIVE | 1
    await device.write(d.ZEROISE, 1)
    await device.finish()
    assert await device.bus.read(d.STATUS) == 0


@cocotb.test
async def listening_raises_the_interrupt_until_it_is_cleared_or_the_message_ends(dut):
    device = await Device.started(dut)
    await device.write(d.IRQ_ENABLE, d.LISTENS_EVENT)
    for register, value in [(d.EVENTS, d.LISTENS_EVENT), (d.MESSAGE_END, 0)]:
        await device.write(d.COMMAND, DIGEST)
        await with_timeout(RisingEdge(dut.irq_o), 1, "us")
        assert await device.bus.read(d.STATUS) & d.LISTENS
        await device.write(register, value)
        await ClockCycles(dut.clk_i, 3)
        assert dut.irq_o.value == 0
        if register == d.EVENTS:
            await say(device, b"")
        await device.until_idle()


@cocotb.test
async def a_flipped_bit_in_any_sram_raises_the_alert_when_it_is_read(dut):
    device, engine = await Device.started(dut, stalls=False), engine_of(dut)
    store = engine.g_tree.u_tree.u_store
    for sram, address in [(store.u_buffer, 30), (store.g_internal.u_nodes, 1 << 31 | 30)]:
        for bit in (0, 31, 32):
            await write_data(device, address, b"word")
            await device.write(d.ADDRESS, address)
            word = sram.u_sram.memory[30]
            word.value = int(word.value) ^ 1 << bit
            await ClockCycles(dut.clk_i, 4)
            assert dut.alert_o.value == 0
            await device.bus.read(d.DATA)
            await device.until_idle()
            assert dut.alert_o.value == 1 and await device.cause() == d.FAULT

    [stack] = [each for each in signals(engine) if each._path.endswith("u_sram.memory[0]")
               and "u_stack" in each._path]  # fmt: skip
    await load_key(device, new_model())
    await device.write(d.COMMAND, command(d.LEAF))
    await stack.value_change
    await FallingEdge(dut.clk_i)
    stack.value = int(stack.value) ^ 1 << 50
    await with_timeout(RisingEdge(dut.alert_o), 30, "us")
    await device.until_idle()
    assert await device.cause() == d.FAULT


@cocotb.test
async def the_gate_stops_the_clock_between_commands_but_not_for_a_scan(dut):
    device, engine = await Device.started(dut), engine_of(dut)

    async def ticks():
        edge = RisingEdge(engine.work_clk)
        return await First(edge, Timer(100, "ns")) is edge

    dut.scan_enable_i.value = 1
    assert not await ticks()
    await device.write(d.COMMAND, DIGEST)
    assert await ticks()
    await say(device, b"")
    await device.finish()
    assert not await ticks()
    await enter_test_mode(dut)
    assert engine.g_clock_gate.u_clock_gate.test_enable_i.value == 1


@cocotb.test
async def nothing_remains_of_a_secret_when_the_first_scan_can_begin(dut):
    """Not even of a seed that the key manager still offers. The nodes are public."""
    device, views = await Device.started(dut, stalls=False), []
    watched = [signal for signal in signals(engine_of(dut)) if "u_nodes" not in signal._path]
    for _ in range(2):
        await device.reset()
        dut.sideload_i.value = random.getrandbits(256)
        await load_key(device, new_model(), SHAKE128_HEIGHT_1)
        await device.write(d.COMMAND, command(d.LEAF))
        await ClockCycles(dut.clk_i, 2500)
        await enter_test_mode(dut)
        views.append([str(signal.value) for signal in watched])
    assert [signal._path for signal, a, b in zip(watched, *views, strict=True) if a != b] == []
