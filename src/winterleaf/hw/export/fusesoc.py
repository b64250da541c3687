"""A block's FuseSoC core, and the Vivado and Quartus projects that FuseSoC makes from it."""

from importlib.metadata import version
from pathlib import Path

from ..designs import write_tree
from ..tools import Tool, cached
from .block import Block, fill, is_verilog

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
_PARAMETERS = {
    "SYNTHESIS": {
        "description": "Leaves out the assertions",
        "datatype": "bool",
        "paramtype": "vlogdefine",
        "default": True,
    },
    "full": {"description": "Adds the slow steps", "datatype": "bool", "paramtype": "plusarg"},
}


def vlnv(block: Block) -> str:
    return f"winterleaf:xmss:{block.name}"


def _targets(block: Block, sources: list[str]) -> dict[str, dict[str, object]]:
    def target(*filesets: str, top: str = block.top, **fields: object) -> dict[str, object]:
        return {"filesets": ["rtl", *filesets], "toplevel": top, **fields}

    def simulation(**options: object) -> dict[str, object]:
        return target(
            "bench", top="winterleaf_tb", parameters=["full"], flow="sim", flow_options=options
        )

    lint = {"tool": "verilator", "verilator_options": ["-Wall"]}
    yosys = {"tool": "yosys", "arch": "generic", "output_format": "verilog"}
    targets = {
        "default": target(),
        "lint": target(flow="lint", flow_options=lint),
        "sim": simulation(tool="verilator", verilator_options=["--main", "--timing"]),
        "synth": target(
            "yosys", flow="generic", flow_options=yosys | {"yosys_template": "synth.tcl"}
        ),
    }
    if is_verilog(sources):
        targets["icarus"] = simulation(tool="icarus", iverilog_options=["-g2005"])
    for tool, part in _PARTS.items():
        targets[tool] = target(
            "constraints",
            "without_pins",
            parameters=["SYNTHESIS"],
            default_tool=tool,
            tools={tool: part},
        )
    return targets


def core(block: Block, sources: list[str]) -> dict[str, str]:
    """The core's file, and the scripts that it names."""
    import yaml  # only an export should wait for it

    verilog = "verilogSource-2005"
    language = verilog if is_verilog(sources) else "systemVerilogSource"
    without_pins = [f"target_{tool} ? ({tool}/without_pins.tcl)" for tool in _WITHOUT_PINS]
    fields = {
        "name": f"{vlnv(block)}:{version('winterleaf')}",
        "description": f"{block.schemes} accelerator: {block.origin}",
        "filesets": {
            "rtl": {"file_type": language, "files": sources},
            "bench": {"file_type": verilog, "files": ["winterleaf_tb.v"]},
            "yosys": {"file_type": "user", "files": [{"yosys/synth.tcl": {"copyto": "synth.tcl"}}]},
            "constraints": {"file_type": "SDC", "files": ["winterleaf.sdc"]},
            "without_pins": {"file_type": "tclSource", "files": without_pins},
        },
        "parameters": _PARAMETERS,
        "targets": _targets(block, sources),
    }
    reader = "read_verilog" if is_verilog(sources) else "read_slang -DSYNTHESIS --top $top"
    return {
        "winterleaf.core": "CAPI=2:\n" + yaml.safe_dump(fields, sort_keys=False, width=100),
        "yosys/synth.tcl": fill("synth.tcl", reader=reader),
        **{f"{tool}/without_pins.tcl": script for tool, script in _WITHOUT_PINS.items()},
    }


def projects(block: Block, sources: list[str]) -> dict[str, str]:
    """Each tool's script, which needs only the files' names."""
    fusesoc = Tool.find("fusesoc")
    texts = dict.fromkeys([*sources, "winterleaf.sdc", "fusesoc.conf"], "") | core(block, sources)
    setup = ["--config=fusesoc.conf", "--cores-root=.", "run", "--setup", "--no-export"]
    setup += ["--system-name=winterleaf"]

    def make(folder: Path) -> None:
        write_tree(folder, texts)
        for tool in _WITHOUT_PINS:  # FuseSoC empties its folder, which lies as deep as the script's
            options = [f"--target={tool}", f"--work-root=for-{tool}", vlnv(block)]
            fusesoc.run([*setup, *options], folder, "fusesoc.log")

    folder = cached("projects", [fusesoc.identity, *setup, *texts.values()], make)
    return {
        f"{tool}/winterleaf.tcl": (folder / f"for-{tool}" / "winterleaf.tcl").read_text()
        for tool in _WITHOUT_PINS
    }
