"""Exports in the tools of those who take them: Debian's Icarus, Verilator 5.006 and Yosys, the
pinned releases, FuseSoC and LiteX."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from winterleaf.hw import Design, export
from winterleaf.hw.designs import SCHEMES, write_tree
from winterleaf.hw.export.block import Block
from winterleaf.hw.ports import BUSES
from winterleaf.hw.simulation import compiler_settings
from winterleaf.hw.tools import Tool

from ...support import ROOT, output, require, run
from .lockstep import lockstep

pytestmark = pytest.mark.long

ICARUS = "iverilog -g2005 -o bench winterleaf.v winterleaf_tb.v && vvp bench"
VERILATOR = "verilator --binary --top-module winterleaf_tb"
FOR_AN_ASIC = ("privileged", "secure", "sram-stack", "parity", "clock-gate", "test-mode")
VERIFIER = Design.named("core-verify").with_options(["dma", "digest"])
LEAF = Design("small", "leaf", w=4, options=FOR_AN_ASIC)


@pytest.fixture(autouse=True)
def quick_compiles(monkeypatch):
    monkeypatch.setenv("MAKEFLAGS", f"{compiler_settings()} OPT_FAST=-Og OPT_GLOBAL=-O0")
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}:{os.environ['PATH']}")


@pytest.fixture
def debian():
    for tool in "iverilog", "verilator", "yosys":
        require(shutil.which(tool), f"{tool} is not installed")


@pytest.fixture
def pinned(monkeypatch, tmp_path):
    """Puts the two programs first on the path, without the make and the Python beside them."""
    (tmp_path / "pinned").mkdir()
    for tool in "verilator", "yosys":
        (tmp_path / "pinned" / tool).symlink_to(Tool.find(tool).command[0])
    monkeypatch.setenv("PATH", f"{tmp_path / 'pinned'}:{os.environ['PATH']}")


def sh(line):
    return output("sh", "-ec", line)


def passes(line):
    return re.search("^PASS", sh(line), re.M)


def enter(design, bus, format="verilog"):
    export(design, "ip", bus=bus, format=format)
    os.chdir("ip")


def follow_the_first_page(*more_targets):
    *simulations, synthesis, fusesoc = re.findall(
        r"^(?:iverilog|verilator|yosys|fusesoc) .*", Path("README.md").read_text(), re.M
    )
    assert simulations and all(map(passes, [*simulations, fusesoc]))
    assert "$_XOR_" in sh(synthesis)
    for target in "lint", "synth":
        sh(fusesoc.replace("--target sim", f"--target {target}"))
    (netlist,) = Path("build").glob("*/synth/*.v")
    assert netlist.read_text().count(" ^ ") > 100
    assert all(passes(fusesoc.replace("--target sim", f"--target {t}")) for t in more_targets)


def test_the_verilog_s_first_page_works_in_debian_s_tools(debian):
    run("hw export mote --format verilog --bus wishbone")
    os.chdir("winterleaf-mote")
    follow_the_first_page("icarus")


def test_the_systemverilog_s_first_page_works_in_the_pinned_tools(pinned):
    run("hw export sha256")
    os.chdir("winterleaf-sha256")
    follow_the_first_page()


@pytest.mark.parametrize(
    ("design", "bus"), [(VERIFIER, "ahb-lite"), (LEAF, "axi4-lite")], ids=["verifier", "leaf"]
)
def test_the_verilog_passes_in_debian_s_tools(debian, design, bus):
    enter(design, bus)
    assert passes(ICARUS)
    assert passes(f"{VERILATOR} winterleaf.v winterleaf_tb.v && obj_dir/Vwinterleaf_tb +full")
    sh(f"yosys -q -p 'read_verilog winterleaf.v; synth -top {BUSES[bus].top} -run :fine'")


@pytest.mark.parametrize(
    ("design", "bus"), [(VERIFIER, "apb"), (LEAF, "ahb-lite")], ids=["verifier", "leaf"]
)
def test_the_verilog_equals_the_systemverilog_in_every_cycle(pinned, design, bus):
    enter(design, bus)
    block = Block(design, BUSES[bus])

    def renamed(text, side):
        return re.sub(rf"\b({block.top}|wlf_sram|wlf_clock_gate)\b", rf"\1_{side}", text)

    texts = {path: renamed(text, "sv") for path, text in block.rtl.items()}
    texts |= {"v.v": renamed(Path("winterleaf.v").read_text(), "v"), "both.sv": lockstep(block)}
    write_tree(Path(), texts)
    sh(f"{VERILATOR} -DSYNTHESIS -Wno-WIDTH {' '.join(texts)} winterleaf_tb.v")
    assert passes("obj_dir/Vwinterleaf_tb") and passes("obj_dir/Vwinterleaf_tb +random")


@pytest.mark.parametrize(
    ("design", "steps"),
    [
        (
            Design("outer", "tree", w=4, hash="both", memory="external", options=("secure",)),
            ["SIGN with SHA2-256", "VERIFY with SHAKE256", "of a tampered signature", "KEYGEN"],
        ),
        (
            Design("leaves-only", "tree", w=4, kept_levels=1, serial=True),
            ["SIGN with SHA2-256", "a leaf"],
        ),
        (Design("small", "stream", w=4), ["KEYGEN", "SIGN", "of a tampered signature", "a batch"]),
        (
            Design.named("core-multi"),
            ["SIGN with LMS", "VERIFY with SLH-DSA", "tampered, with LMS"],
        ),
        (Design("small", "leaf", schemes=SCHEMES), ["a leaf", "with LMS", "with SLH-DSA"]),
    ],
    ids=["signer", "leaves-only", "stream", "multi", "multi-leaf"],
)
def test_the_bench_signs_and_makes_keys(pinned, design, steps):
    enter(design, "apb", "systemverilog")
    printed = sh(f"{VERILATOR} -f winterleaf.f winterleaf_tb.v && obj_dir/Vwinterleaf_tb +full")
    assert [step for step in [*steps, "\nPASS"] if step not in printed] == []


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (" ^ ", " | ", "register 00000180 reads"),
        ("assign irq_o =", "wire unconnected =", "the interrupt or the alert is not low"),
    ],
)
def test_the_bench_fails_on_a_broken_block(debian, old, new, cause):
    enter("sha256", "apb")
    text = Path("winterleaf.v").read_text()
    assert old in text
    Path("winterleaf.v").write_text(text.replace(old, new))
    done = subprocess.run(ICARUS, shell=True, capture_output=True, text=True)
    assert done.returncode != 0 and cause in done.stdout and "PASS" not in done.stdout


def test_a_litex_system_verifies_a_mebibyte_in_the_cycles_that_the_manual_gives():
    printed = output(sys.executable, ROOT / "examples/litex/run.py", str(1 << 20), "1001")
    found = re.findall(r": (\w+) in ([\d,]+) cycles", printed)
    assert [verdict for verdict, _ in found] == ["valid", "refused", "valid"] * 2
    page = (ROOT / "docs/integration.md").read_text()
    published = re.findall(r"\| (?:valid|refused) \| ([\d,]+) \|", page)
    for (_, cycles), figure in zip(found[:3], published, strict=True):
        assert int(cycles.replace(",", "")) == pytest.approx(int(figure.replace(",", "")), rel=0.02)
