"""A netlist's Fmax and power, from OpenSTA."""

import re
from dataclasses import dataclass
from pathlib import Path

from ...errors import ToolError
from ..constraints import sdc
from ..designs import write_tree
from ..tools import Activity, Tool, cached
from .mapping import Mapped

ACTIVITY = 0.1  # how often each net but the clock is taken to change, in a cycle

# With no delay outside the ports, every path has one whole period, so one slack gives the least.
# OpenSTA carries on after an error, and exits with 0, unless it is caught.
_SCRIPT = f"""\
if {{[catch {{
  read_liberty cells.lib
  set_cmd_units -time ns
  read_verilog netlist.v
  link_design $top
  read_sdc winterleaf.sdc
  set_input_delay -clock clk 0 $inputs
  set_output_delay -clock clk 0 [all_outputs]
  set least [expr {{$period - [sta::worst_slack -max]}}]
  create_clock -name clk -period $least [get_ports clk_i]
  set_power_activity -global -activity {ACTIVITY} -duty 0.5
  report_clock_properties > timing.txt
  report_checks -path_delay max -sort_by_slack -digits 4 -fields slew >> timing.txt
  report_power -digits 4 > power.txt
  puts "least period: $least"
}} problem]}} {{
  puts "ERROR: $problem"
  exit 1
}}
"""


@dataclass(frozen=True)
class Timing:
    mhz: float
    milliwatts: float  # at that frequency
    start: str  # the cells or ports at the ends of the longest path
    end: str
    reports: list[Path]


def analyse(mapped: Mapped, activity: Activity) -> Timing:
    sta = Tool.find("sta")
    texts = {"script.tcl": f"set top {mapped.circuit.top}\n{_SCRIPT}", "winterleaf.sdc": sdc()}

    def make(folder: Path) -> None:
        write_tree(folder, texts)
        for name in ("cells.lib", "netlist.v"):
            (folder / name).symlink_to(Path("..", mapped.folder.name, name))
        with activity(f"Timing {mapped.circuit.name}"):
            sta.run(["-no_init", "-no_splash", "-exit", "script.tcl"], folder, "sta.log")

    inputs = [sta.identity, mapped.folder.name, *texts.values()]
    folder = cached(f"{mapped.circuit.name}-timed", inputs, make)

    def field(name: str, pattern: str) -> str:
        path = folder / name
        if not (found := path.exists() and re.search(pattern, path.read_text(), re.MULTILINE)):
            raise ToolError(f"OpenSTA's {name} lacks a figure (its log is {folder / 'sta.log'})")
        return found[1].replace("\\", "")

    return Timing(
        mhz=1000 / float(field("sta.log", r"^least period: ([\d.]+)$")),
        milliwatts=1000 * float(field("power.txt", r"^Total(?: +\S+){3} +(\S+)")),
        start=field("timing.txt", r"^Startpoint: (\S+)"),
        end=field("timing.txt", r"^Endpoint: (\S+)"),
        reports=[folder / "timing.txt", folder / "power.txt"],
    )
