"""A netlist behind the same harness and driver as its RTL."""

from pathlib import Path

from .. import simulation
from ..designs import Design
from ..engine import HardwareEngine
from ..tools import Activity, quietly
from .mapping import Mapped
from .simulator import Simulator


class NetlistEngine(HardwareEngine):
    """It starts at once, and `simulator` counts the transitions of its nets."""

    def __init__(self, design: Design, mapped: Mapped, activity: Activity = quietly) -> None:
        super().__init__(design, activity=activity)
        self.name = f"the netlist of {design.name}"
        self.simulator = Simulator(mapped, *simulation.HARNESS, activity=activity)
        self._running()

    def _build(self) -> Path:
        return self.simulator.library

    def close(self) -> None:
        super().close()
        self.simulator.close()
