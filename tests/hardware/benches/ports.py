"""What any design does at its ports: PROT, test mode, and the manual's timing diagrams."""

import itertools
import os
import random

import cocotb
from cocotb.triggers import ClockCycles, FallingEdge, RisingEdge, with_timeout

from . import device as d
from .device import Device
from .diagrams import replay

OPTIONS = os.environ.get("BENCH_OPTIONS", "").split()


@cocotb.test
async def the_bus_keeps_to_its_diagram(dut):
    device = await Device.started(dut, stalls=False)
    await replay(device, dut._name.removeprefix("winterleaf_"))


@cocotb.test
async def the_alert_keeps_to_its_diagram(dut):
    await replay(await Device.started(dut, stalls=False), "alert")


@cocotb.test
async def only_masters_with_the_options_prot_get_in(dut):
    """A master that is kept out reads nothing, and changes nothing: not even EVENTS."""
    device = await Device.started(dut)
    bus = device.bus
    for privileged, secure in itertools.product([False, True], repeat=2):
        refused = ("privileged" in OPTIONS and not privileged) or (
            "secure" in OPTIONS and not secure
        )
        await device.write(d.IRQ_ENABLE, d.DONE)
        bus.privileged, bus.secure = privileged, secure
        assert await bus.read(d.ID, refused) == (0 if refused else 0x574C4631)
        await bus.write(d.IRQ_ENABLE, bytes([d.ERROR, 0, 0, 0]), refused)
        await bus.write(d.COMMAND, bytes(4), refused)
        bus.privileged = bus.secure = True
        assert await bus.read(d.IRQ_ENABLE) == (d.DONE if refused else d.ERROR)
        assert await device.cause() == (0 if refused else d.BAD_COMMAND)


@cocotb.test
async def transfers_follow_each_other_without_a_gap(dut):
    """For AHB-Lite and Wishbone. Some of them fail."""
    device, transfers, expected = await Device.started(dut, stalls=False), [], []
    for _ in range(30):
        value, fails = random.randrange(4), random.random() < 0.3
        transfers += [(d.IRQ_ENABLE, value.to_bytes(4, "little"))]
        transfers += [(0x200 + d.IRQ_ENABLE, bytes(4))] * fails + [(d.IRQ_ENABLE, None)]
        expected += [(0, False)] + [(0, True)] * fails + [(value, False)]
    assert await device.bus.transfer(transfers) == expected


@cocotb.test
async def ahb_takes_no_transfer_that_is_not_its_own(dut):
    """One for another subordinate, IDLE, BUSY, and one while another subordinate waits."""
    device = await Device.started(dut, stalls=False)
    dut.haddr_i.value, dut.hwrite_i.value, dut.hsize_i.value = d.IRQ_ENABLE, 1, 2
    for select, kind, ready in [(0, 2, 1), (1, 0, 1), (1, 1, 1), (1, 2, 0), (0, 0, 1)]:
        dut.hsel_i.value, dut.htrans_i.value, dut.hready_i.value = select, kind, ready
        await RisingEdge(dut.clk_i)
        assert (dut.hreadyout_o.value, dut.hresp_o.value) == (1, 0)
    assert await device.bus.read(d.IRQ_ENABLE) == d.DONE | d.ERROR


async def enter_test_mode(dut):
    """The tester does not wait: it asks for a shift at once."""
    dut.test_mode_i.value = dut.scan_enable_i.value = 1
    await RisingEdge(dut.clk_i)
    dut.test_mode_i.value = 0
    await with_timeout(RisingEdge(dut.scan_enable_o), 30, "us")
    await FallingEdge(dut.clk_i)
    assert dut.test_ready_o.value == 1


@cocotb.test
async def the_testers_pins_work_only_in_test_mode_which_only_a_reset_ends(dut):
    device = await Device.started(dut)
    dut.test_rst_ni.value, dut.scan_enable_i.value = 0, 1
    assert await device.bus.read(d.IRQ_ENABLE) == d.DONE | d.ERROR
    assert (dut.scan_enable_o.value, dut.test_ready_o.value) == (0, 0)

    dut.test_rst_ni.value = 1
    await enter_test_mode(dut)
    await device.write(d.EVENTS, d.ERROR)
    await ClockCycles(dut.clk_i, 2100)
    assert await device.bus.read(d.STATUS) == d.TAMPER << 4 | 1 and dut.alert_o.value == 1
    await replay(device, "test")
    assert await device.bus.read(d.IRQ_ENABLE) == 0

    await device.reset()
    assert (dut.test_ready_o.value, dut.alert_o.value) == (0, 0)
