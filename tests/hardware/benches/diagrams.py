"""Plays the inputs of a timing diagram in docs/hardware.md, and checks its outputs."""

import re
from pathlib import Path

from cocotb.triggers import ClockCycles, RisingEdge

PAGE = Path(__file__).parents[3] / "docs" / "hardware.md"
CELL = 6  # the characters of one cycle


def values(wave):
    """One for each cycle, or None where it does not matter."""
    value = None
    for cell in re.findall(f".{{1,{CELL}}}", wave):
        if cell.startswith("|"):
            value = int(cell[1:], 16)
        elif not cell.isspace():
            value = {"‾": 1, "_": 0, ".": None}[cell[-1]]
        yield value


async def replay(device, name):
    dut = device.dut
    text = re.search(f"<!-- diagram {name} -->\n```\n(.*?)\n```", PAGE.read_text("utf-8"), re.S)[1]
    clock, *rows = text.splitlines()
    start, end = clock.index("/"), len(clock)
    waves = {row.split()[0]: [*values(row.ljust(end)[start:])] for row in rows}
    await ClockCycles(dut.clk_i, 3)
    for cycle in range((end - start) // CELL):
        for port, wave in waves.items():
            if not port.endswith("_o"):
                getattr(dut, port).value = wave[cycle] or 0
        await RisingEdge(dut.clk_i)
        for port, wave in waves.items():
            if port.endswith("_o") and wave[cycle] is not None:
                assert getattr(dut, port).value == wave[cycle], f"{name}: {port} in cycle {cycle}"
