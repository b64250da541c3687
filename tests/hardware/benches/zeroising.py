"""What a design holds once it has been stopped."""

from cocotb.handle import ArrayObject, HierarchyArrayObject, HierarchyObject
from cocotb.triggers import ClockCycles, FallingEdge, Timer

from . import device as d

WAYS = ["register", "port", "reset"]


def signals(handle):
    """Every register, memory and wire below a handle."""
    if isinstance(handle, HierarchyObject | HierarchyArrayObject | ArrayObject):
        return [signal for child in handle for signal in signals(child)]
    return [handle]


async def stop(device, how):
    dut = device.dut
    if how == "reset":
        await device.reset()
    else:
        if how == "register":
            await device.write(d.ZEROISE, 1)
        else:
            dut.zeroise_i.value = 1
            await ClockCycles(dut.clk_i, 1)
            dut.zeroise_i.value = 0
        await ClockCycles(dut.clk_i, 6)
        await device.until_idle()
        tampered = how == "port"
        assert await device.bus.read(d.EVENTS) == (d.ERROR if tampered else d.DONE)
        assert dut.alert_o.value == tampered and await device.cause() == d.TAMPER * tampered
    await device.write(d.EVENTS, 0)  # the manager's own wires still hold its last word
    assert await device.bus.read(d.STATUS) == 0 and dut.alert_o.value == 0
    await FallingEdge(dut.clk_i)


async def check_a_reset_needs_no_clock(device):
    """It comes between two edges, in each cycle in which a refusal is on its way."""
    dut = device.dut
    for delay in range(8):
        await device.write(d.COMMAND, 0)
        await ClockCycles(dut.clk_i, delay + 1)
        for level in (0, 1):
            await Timer(1, "ns")
            dut.rst_ni.value = level
        await device.until_idle()
        assert [await device.bus.read(each) for each in (d.STATUS, d.EVENTS)] == [0, 0], delay


async def check_a_tamper_outranks_a_refusal(device):
    await device.write(d.COMMAND, 0)
    await ClockCycles(device.dut.clk_i, 8)
    assert device.dut.alert_o.value == 0
    await stop(device, "port")


async def check_nothing_remains(device, watched, begin, delay, how):
    """`begin` starts a command on new secrets, which is stopped after `delay` cycles. Two such runs
    must differ until then, and afterwards in nothing."""
    before, after = [], []
    for _ in range(2):
        await begin()
        await ClockCycles(device.dut.clk_i, delay)
        before.append([str(signal.value) for signal in watched])
        await stop(device, how)
        after.append([str(signal.value) for signal in watched])
    assert before[0] != before[1]
    assert [signal._path for signal, a, b in zip(watched, *after, strict=True) if a != b] == []
