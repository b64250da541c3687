"""A design as flat Verilog, with a port through which any stored bit can be flipped."""

import re
from dataclasses import dataclass
from pathlib import Path

from winterleaf.hw import Design, simulation, yosys
from winterleaf.hw.export.verilog import SCRIPT
from winterleaf.hw.tools import quietly
from winterleaf.shipped import read_sources

HARNESS = Path(__file__).with_name("campaign.cpp")

_REG = re.compile(r"^  reg (?:\[(\d+):(\d+)\] )?(\S+) ?(?: \[(\d+):(\d+)\])?;$", re.MULTILINE)
_SRAM_BITS = 8192  # all that the toy sets use of any SRAM lies in its first so many
_PORTS = "flip_i, flip_site_i, flip_row_i, flip_bit_i"


@dataclass(frozen=True)
class Site:
    """A register, or a memory if it has rows."""

    name: str
    width: int
    rows: int

    @property
    def holds_data(self) -> bool:
        """Whole words, which in the buffer have a parity bit. All else counts as control."""
        return self.width % 32 == 0 or self.width == 33

    @property
    def bits(self) -> int:
        return self.width * max(1, min(self.rows, _SRAM_BITS // self.width))

    @property
    def target(self) -> str:
        return f"{self.name} {'[flip_row_i]' * bool(self.rows)}"


def _sites(verilog: str) -> list[Site]:
    def span(first: str, last: str) -> int:
        return abs(int(first) - int(last)) + 1 if first else 0

    found = _REG.findall(verilog)
    return [Site(name, span(high, low) or 1, span(*rows)) for high, low, name, *rows in found]


def build(design: Design) -> tuple[Path, list[Site]]:
    """The simulator, and the sites by their numbers. Yosys has dropped what nothing reads."""
    rtl = design.rtl()
    script = SCRIPT.format(top="winterleaf_apb", blackboxes="", files=" ".join(rtl))
    folder = yosys.run(f"{design.name}-flat", rtl | {"script.ys": script}, "", quietly)
    verilog = (folder / "flat.v").read_text()
    sites = _sites(verilog)
    cases = "".join(
        f"    {number}: {site.target} <= {site.target} ^ {site.width}'d1 << flip_bit_i;\n"
        for number, site in enumerate(sites)
    )
    verilog = verilog.replace("winterleaf_apb(", f"winterleaf_apb({_PORTS}, ").replace(
        "endmodule",
        "  input flip_i;\n  input [15:0] flip_site_i, flip_row_i, flip_bit_i;\n"
        f"  always @(posedge flip_i) case (flip_site_i)\n{cases}  endcase\nendmodule",
    )
    texts = {"flat.v": verilog, HARNESS.name: HARNESS.read_text()}
    texts |= read_sources("engines/mmio/wlf_regs.h")
    options = ["-Wno-fatal", "-Wno-lint", "-Wno-style"]
    return simulation.verilate(
        f"{design.name}-faults", "winterleaf_apb", texts, options, quietly
    ), sites
