"""Puts an export's files together."""

import warnings
from collections.abc import Callable
from pathlib import Path

from ... import drafts
from ...errors import FormatError, WinterleafWarning
from ...files import StrPath
from ...shipped import read_sources
from ..constraints import sdc
from ..designs import C_LIBRARY, Design, write_tree
from ..ports import Bus
from ..tools import Activity, MissingTool, quietly
from . import fusesoc, ipxact, manual
from .bench import bench
from .block import Block
from .verilog import as_verilog

FORMATS = ("systemverilog", "verilog")


def _if_installed(what: str, make: Callable[[], dict[str, str]]) -> dict[str, str]:
    try:
        return make()
    except MissingTool as error:
        warnings.warn(f"the export lacks {what}: {error}", WinterleafWarning, stacklevel=2)
        return {}


def _contents(block: Block, rtl: dict[str, str]) -> dict[str, str]:
    sources = list(rtl)
    contents = {
        **rtl,
        "winterleaf.f": "".join(f"{name}\n" for name in sources),
        "winterleaf_tb.v": bench(block),
        "winterleaf.sdc": sdc(block.design.pipelined),
        ipxact.REGISTERS: ipxact.systemrdl(),
        **{f"driver/{path}": text for path, text in read_sources(*C_LIBRARY).items()},
        **read_sources("device/*", "LICENSE"),
        **fusesoc.core(block, sources),
        **_if_installed(
            "projects for Vivado and Quartus", lambda: fusesoc.projects(block, sources)
        ),
        **_if_installed("IP-XACT", lambda: {"winterleaf.xml": ipxact.component(block, sources)}),
    }
    return contents | manual.pages(block, sources)


def export(
    design: str | Design,
    folder: StrPath,
    *,
    bus: str = "apb",
    format: str = "systemverilog",
    activity: Activity = quietly,
) -> None:
    """Writes the design's RTL on one bus, with its bench, constraints, FuseSoC core, IP-XACT, FPGA
    projects, C driver and manual. The folder must be new or empty."""
    block, folder = Block(Design.named(design), Bus.named(bus)), Path(folder)
    if format.lower() not in FORMATS:
        raise FormatError(f"{format[:60]!r} is not a format; choose from {', '.join(FORMATS)}")
    if not folder.is_dir() or any(folder.iterdir()):
        folder.parent.mkdir(parents=True, exist_ok=True)
        drafts.check_new(folder)
    is_verilog = format.lower() == "verilog"
    rtl = {"winterleaf.v": as_verilog(block, activity)} if is_verilog else block.rtl
    write_tree(folder, _contents(block, rtl))
