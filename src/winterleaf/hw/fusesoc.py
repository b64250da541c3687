"""A design's FuseSoC core, and the Vivado and Quartus projects that FuseSoC makes from it."""

from importlib.metadata import version
from pathlib import Path

from .designs import write_tree
from .tools import Tool, cached

# A design has more ports than an FPGA has pins, so each tool is told to build it without any.
_WITHOUT_PINS = {
    "vivado": "set_property -name {STEPS.SYNTH_DESIGN.ARGS.MORE OPTIONS} "
    "-value {-mode out_of_context} -objects [get_runs synth_1]\n",
    "quartus": "set_instance_assignment -name VIRTUAL_PIN ON -to *\n",
}
_PARTS = {
    "vivado": {"part": "xc7a200tsbg484-1", "pnr": "none"},
    "quartus": {"family": "Cyclone 10 GX", "device": "10CX220YF780E5G"},
}
_SYNTHESIS = {
    "description": "Leaves out the assertions",
    "datatype": "bool",
    "paramtype": "vlogdefine",
    "default": True,
}


def _target(*filesets: str, **fields: object) -> dict[str, object]:
    toplevel = ["axil ? (winterleaf_axil)", "!axil ? (winterleaf_apb)"]
    return {"filesets": list(filesets), "toplevel": toplevel, **fields}


def core(name: str, rtl: list[str]) -> dict[str, str]:
    """The core's file, and the scripts that it names beside the RTL and winterleaf.sdc."""
    import yaml  # only an export should wait for it

    lint = {"tool": "verilator", "verilator_options": ["-Wall"]}
    targets = {
        "default": _target("rtl"),
        "synth": _target("rtl", "constraints"),
        "lint": _target("rtl", flow="lint", flow_options=lint),
    }
    for tool, part in _PARTS.items():
        filesets = "rtl", "constraints", "without_pins"
        targets[tool] = _target(
            *filesets, parameters=["SYNTHESIS"], default_tool=tool, tools={tool: part}
        )
    without_pins = [f"target_{tool} ? ({tool}/without_pins.tcl)" for tool in _WITHOUT_PINS]
    fields = {
        "name": f"winterleaf:xmss:{name.replace('-', '_')}:{version('winterleaf')}",
        "description": "XMSS accelerator. Set the flag `axil` for AXI4-Lite in place of APB.",
        "filesets": {
            "rtl": {"file_type": "systemVerilogSource", "files": rtl},
            "constraints": {"file_type": "SDC", "files": ["winterleaf.sdc"]},
            "without_pins": {"file_type": "tclSource", "files": without_pins},
        },
        "parameters": {"SYNTHESIS": _SYNTHESIS},
        "targets": targets,
    }
    text = "CAPI=2:\n" + yaml.safe_dump(fields, sort_keys=False, width=100)
    scripts = {f"{tool}/without_pins.tcl": script for tool, script in _WITHOUT_PINS.items()}
    return {"winterleaf.core": text} | scripts


def projects(rtl: list[str]) -> dict[str, str]:
    """Each tool's script. It holds only the files' names, so one serves every design."""
    fusesoc = Tool.find("fusesoc")
    texts = dict.fromkeys([*rtl, "winterleaf.sdc", "fusesoc.conf"], "") | core("any", rtl)
    setup = ["--config=fusesoc.conf", "--cores-root=.", "run", "--setup", "--no-export"]
    setup += ["--system-name=winterleaf"]

    def make(folder: Path) -> None:
        write_tree(folder, texts)
        for tool in _WITHOUT_PINS:  # FuseSoC empties its folder, which lies as deep as the script's
            options = [f"--target={tool}", f"--work-root=for-{tool}", "winterleaf:xmss:any"]
            fusesoc.run([*setup, *options], folder, "fusesoc.log")

    folder = cached("projects", [fusesoc.identity, *setup, *texts.values()], make)
    return {
        f"{tool}/winterleaf.tcl": (folder / f"for-{tool}" / "winterleaf.tcl").read_text()
        for tool in _WITHOUT_PINS
    }
