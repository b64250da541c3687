"""A netlist's Fmax, from OpenSTA."""

import re
from dataclasses import dataclass
from pathlib import Path

from ...errors import ToolError
from ..constraints import sdc
from ..designs import write_tree
from ..tools import Activity, Tool, cached
from .mapping import Mapped

# With no delay outside the ports, a path between flip-flops has one whole period, and its slack
# gives the least. But a clock gate's latch opens in mid-cycle, and shows no slack while it borrows
# time. So the period starts too short, and grows by the worst violation until there is none.
# OpenSTA carries on after an error, and exits with 0, unless it is caught.
_SCRIPT = """\
if {[catch {
  read_liberty cells.lib
  set_cmd_units -time ns
  read_verilog netlist.v
  link_design $top
  read_sdc winterleaf.sdc
  set_input_delay -clock clk 0 $inputs
  set_output_delay -clock clk 0 [all_outputs]
  set least 0
  set slack -0.001
  while {$slack < -0.0001} {
    set least [expr {$least - $slack}]
    create_clock -name clk -period $least [get_ports clk_i]
    set slack [sta::worst_slack -max]
    if {$slack < -0.0001} { set end [[sta::worst_slack_vertex max] pin] }
  }
  report_clock_properties > timing.txt
  report_checks -path_delay max -to $end -digits 4 -fields slew >> timing.txt
  puts "least period: $least"
} problem]} {
  puts "ERROR: $problem"
  exit 1
}
"""


@dataclass(frozen=True)
class Timing:
    mhz: float
    start: str  # the cells or ports at the ends of the longest path
    end: str
    report: Path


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
        start=field("timing.txt", r"^Startpoint: (\S+)"),
        end=field("timing.txt", r"^Endpoint: (\S+)"),
        report=folder / "timing.txt",
    )
