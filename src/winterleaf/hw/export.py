"""A folder that drops into a chip's project."""

from importlib.metadata import version
from pathlib import Path

from .. import files
from ..files import StrPath
from .designs import C_LIBRARY, Design, read_sources, write_tree

_AS_THEY_ARE = ["LICENSE", "docs/*.md", "rtl/registers/wlf_regs.rdl"]


def _constraints(design: Design) -> str:
    period = 6.5 if design.pipelined else 11.0
    return f"""\
# One clock, and no false or multicycle path. The period is a starting point for a 28 nm FPGA.
# Inside a larger design, which has its own clock, this file is not needed.
set period {period}
create_clock -name clk -period $period [get_ports clk_i]

# rst_ni may fall at any time, but must rise in step with clk_i. Every input is timed accordingly.
set inputs [get_ports {{rst_ni zeroise_i sideload* nodes_i* t*_i p*_i aw*_i w*_i b*_i ar*_i r*_i}}]
set_input_delay -clock clk [expr {{0.3 * $period}}] $inputs
set_output_delay -clock clk [expr {{0.3 * $period}}] [all_outputs]
"""


def _fusesoc_core(design: Design, rtl: list[str]) -> str:
    listed = "".join(f"      - {name}\n" for name in rtl)
    return f"""\
CAPI=2:
name: winterleaf:xmss:{design.name.replace("-", "_")}:{version("winterleaf")}
description: XMSS accelerator. Set the flag `axil` for AXI4-Lite in place of APB.

filesets:
  rtl:
    file_type: systemVerilogSource
    files:
{listed}  constraints:
    file_type: SDC
    files:
      - winterleaf.sdc

targets:
  default: &default
    filesets: [rtl]
    toplevel: ["axil ? (winterleaf_axil)", "!axil ? (winterleaf_apb)"]
  synth:
    <<: *default
    filesets: [rtl, constraints]
  lint:
    <<: *default
    flow: lint
    flow_options:
      tool: verilator
      verilator_options: [-Wall]
"""


def _contents(design: Design) -> dict[str, str]:
    rtl = design.rtl()
    driver = {f"driver/{path}": text for path, text in read_sources(*C_LIBRARY).items()}
    return {
        **rtl,
        **driver,
        **read_sources("device/*"),
        **read_sources(*_AS_THEY_ARE),
        "winterleaf.f": "".join(f"{name}\n" for name in rtl),
        "winterleaf.sdc": _constraints(design),
        "winterleaf.core": _fusesoc_core(design, list(rtl)),
    }


def export(design: str | Design, folder: StrPath) -> None:
    """Writes the RTL, its file list, constraints and FuseSoC core, the C driver with its register
    header, and the manuals. The folder must be new or empty."""
    contents, folder = _contents(Design.named(design)), Path(folder)
    if not folder.is_dir() or any(folder.iterdir()):
        folder.parent.mkdir(parents=True, exist_ok=True)
        files.check_new(folder)
    write_tree(folder, contents)
