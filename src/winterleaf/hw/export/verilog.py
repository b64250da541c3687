"""A block as one Verilog-2005 file, which Yosys writes from the SystemVerilog."""

from pathlib import PurePosixPath

from .. import yosys
from ..tools import Activity
from .block import Block, fill

# These are written in Verilog-2005. They stay modules, so that an integrator can replace them.
_KEPT = ("wlf_sram", "wlf_stream_sram", "wlf_clock_gate")

# Nothing here maps to gates or re-encodes a state, so a user's synthesis sees whole words. Only the
# registers keep their names, and each wire gets one driver: Icarus takes 60 times as long over the
# wide vectors that structs would otherwise become.
SCRIPT = """\
read_slang -DSYNTHESIS --top {top} {blackboxes} {files}
proc
opt -purge -keepdc
bmuxmap
demuxmap
opt -purge -keepdc
wreduce
rename -hide w:* t:$*dff* %co:+[Q] %d
opt_clean -purge
splitnets -driver
opt_clean -purge
check -assert
write_verilog -noattr -noparallelcase flat.v
"""


def as_verilog(block: Block, activity: Activity) -> str:
    kept = {name: text for p, text in block.rtl.items() if (name := PurePosixPath(p).stem) in _KEPT}
    blackboxes = " ".join(f"--blackboxed-module {name}" for name in kept)
    script = SCRIPT.format(top=block.top, blackboxes=blackboxes, files=" ".join(block.rtl))
    name = block.design.name
    texts = block.rtl | {"script.ys": script}
    folder = yosys.run(f"{name}-verilog", texts, f"Writing {name} as Verilog", activity)
    modules = [(folder / "flat.v").read_text(), *kept.values()]
    return fill("winterleaf.v", origin=block.origin, top=block.top, modules="\n".join(modules))
