"""A folder that drops into a chip's project."""

import warnings
from pathlib import Path

from .. import drafts
from ..errors import WinterleafWarning
from ..files import StrPath
from . import fusesoc
from .constraints import sdc
from .designs import C_LIBRARY, Design, read_sources, write_tree
from .tools import MissingTool

_AS_THEY_ARE = ["LICENSE", "docs/*.md", "hardware/rtl/registers/wlf_regs.rdl"]


def _projects(rtl: list[str]) -> dict[str, str]:
    try:
        return fusesoc.projects(rtl)
    except MissingTool as error:
        message = f"there are no projects for Vivado and Quartus: {error}"
        warnings.warn(message, WinterleafWarning, stacklevel=2)
        return {}


def _at_top(texts: dict[str, str]) -> dict[str, str]:
    return {path.removeprefix("hardware/"): text for path, text in texts.items()}


def _contents(design: Design) -> dict[str, str]:
    rtl = _at_top(design.rtl())
    driver = {f"driver/{path}": text for path, text in read_sources(*C_LIBRARY).items()}
    return {
        **rtl,
        **driver,
        **read_sources("device/*"),
        **_at_top(read_sources(*_AS_THEY_ARE)),
        "winterleaf.f": "".join(f"{name}\n" for name in rtl),
        "winterleaf.sdc": sdc(design.pipelined),
        **fusesoc.core(design.name, list(rtl)),
        **_projects(list(rtl)),
    }


def export(design: str | Design, folder: StrPath) -> None:
    """Writes the RTL, its file list, constraints, FuseSoC core and FPGA projects, the C driver
    with its register header, and the manuals. The folder must be new or empty."""
    contents, folder = _contents(Design.named(design)), Path(folder)
    if not folder.is_dir() or any(folder.iterdir()):
        folder.parent.mkdir(parents=True, exist_ok=True)
        drafts.check_new(folder)
    write_tree(folder, contents)
