"""The hardware: simulating, synthesising and exporting its designs. It needs the `hw` extra.

>>> with HardwareEngine("chain") as engine:
...     public_key.verify(message, signature, engine=engine)
...     print(engine.cycles)
"""

from .asic import measure_energy, run_netlist
from .board import bitstream
from .designs import Design
from .engine import HardwareEngine
from .export import export
from .operations import run
from .synthesis import synthesise

__all__ = [
    "Design",
    "HardwareEngine",
    "bitstream",
    "export",
    "measure_energy",
    "run",
    "run_netlist",
    "synthesise",
]
