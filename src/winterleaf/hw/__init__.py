"""The hardware: simulating, synthesising and exporting its designs. It needs the `hw` extra.

>>> with HardwareEngine("chain") as engine:
...     public_key.verify(message, signature, engine=engine)
...     print(engine.cycles)
"""

from .asic import run_netlist
from .board import bitstream
from .designs import Design
from .engine import HardwareEngine
from .export import export
from .operations import run
from .synthesis import synthesise

__all__ = ["Design", "HardwareEngine", "bitstream", "export", "run", "run_netlist", "synthesise"]
