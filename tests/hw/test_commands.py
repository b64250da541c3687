"""`winterleaf hw`, `--engine hw:`, and the tools behind them."""

import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from winterleaf import FormatError, ToolError, read_info
from winterleaf.hw import Design, synthesise
from winterleaf.hw.designs import DESIGN_PACKAGE, write_tree
from winterleaf.hw.export.block import Block
from winterleaf.hw.ports import Bus
from winterleaf.hw.tools import Tool, cached

from ..support import SMALL, model_for, run

ROOT = Path(__file__).parents[2]


def lint(*arguments):
    Tool.find("verilator").run(["--lint-only", "-Wall", *arguments], Path.cwd(), "lint.log")


def test_files_are_signed_and_verified_in_hardware(key):
    Path("file").write_bytes(b"message" * 100)
    done = run("sign --key key file --engine hw:leaf")
    assert re.fullmatch(r"hw:leaf: [\d,]+ cycles, simulated\n", done.err)
    assert Path("file.sig").read_bytes() == model_for(SMALL).sign(0, b"message" * 100)
    assert "cycles" in run("verify --pub pub file --engine HW:chain").err
    Path("file").write_bytes(b"massage" * 100)
    tampered = [
        sys.executable,
        "-m",
        "winterleaf",
        "verify",
        "--pub=pub",
        "file",
        "--engine=hw:chain",
    ]
    assert subprocess.run(tampered, capture_output=True).returncode == 1


def test_a_key_that_the_design_cannot_serve_spends_no_index():
    run("keygen --key key --pub pub --no-passphrase --params XMSS-SHAKE_2_256_w16")
    assert "serves only" in run("sign --key key pub --engine hw:leaf", 2).err
    assert read_info("key").next_index == 0


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hw run twig", "no design 'twig'"),
        ("hw run chain --ops chain,fly", "'fly' is not one of"),
        ("hw synth leaf --target gpu", "xc7"),
        ("hw export leaf -o ..", "exists already"),
        ("hw export leaf --bus pci", "ahb-lite"),
        ("hw export leaf --options dma", "dma needs sign or verify"),
        ("bench --engine hw:", "no design ''"),
    ],
)
def test_bad_input_gets_one_line(line, cause):
    assert cause in run(line, 2).err


@pytest.mark.long
def test_a_run_gives_its_cycles_and_a_waveform():
    report = json.loads(run("hw run chain --trace --json").out)
    assert (report["design"], list(report["cycles"])) == ("chain", ["chain"])
    waveform = Path("chain.vcd").read_text()
    assert "psel_i" in waveform and waveform.count("\n#") > 2 * report["cycles"]["chain"]


def test_a_user_adds_designs_in_a_file(monkeypatch):
    Path("mine.toml").write_bytes('[Mine]\r\nlevel = "Leaf"\r\nw = 4\r\n'.encode("utf-8-sig"))
    monkeypatch.setenv("WINTERLEAF_DESIGNS", "mine.toml")
    assert Design.named("mine") == Design("mine", "leaf", w=4)
    listed = [line.split()[0] for line in run("hw list").out.splitlines()]
    assert listed[-2:] == [[*Design.built_in()][-1], "mine"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("[a", "not TOML"),
        ("[a]", "level must be"),
        ('level = "leaf"', "outside a"),
        ('[a]\nlevel = "leaf"\nchain = 2', "has chain,"),
        ('[a]\nlevel = "leaf"\nchains = "2; $finish"', "chains must be of type int"),
        ('[a]\nlevel = "leaf"\nw = 12', "power of two"),
        ('[a]\nlevel = "tree"\nkept_levels = 12', "kept_levels must be"),
        ('[a]\nlevel = "tree"\nserial = true\nchains = 2', "serial needs"),
        ('[a]\nlevel = "tree"\nschemes = ["hss"]', "schemes must list"),
        ('[a]\nlevel = "keyed"\nschemes = ["LMS"]', "need the chain, leaf or tree level"),
        ('[a]\nlevel = "tree"\nschemes = ["lms"]\ncores = 2', "need one hash core"),
        ('[a]\nlevel = "leaf"\nLevel = "chain"', "the design a gives 'level' twice"),
        ('[a]\nlevel = "leaf"\n[A]\nlevel = "chain"', "gives 'a' twice"),
        ('["../a"]\nlevel = "leaf"', "only letters"),
        ('[leaf]\nlevel = "chain"', "redefines leaf"),
    ],
)
def test_a_bad_design_is_refused_with_its_cause(monkeypatch, text, cause):
    Path("mine.toml").write_text(text)
    monkeypatch.setenv("WINTERLEAF_DESIGNS", "mine.toml")
    with pytest.raises(FormatError, match=cause):
        Design.all()


@pytest.mark.long
@pytest.mark.parametrize(
    "design",
    [
        *Design.all().values(),
        Design("wide", "leaf", chains=15, w=256),
        Design("outer", "tree", pipelined=True, operations=("sign",), memory="external", w=8),
        Design("odd", "chain", False, True, 3),
        Design("lms", "leaf", schemes=("lms",)),
        Design("slh-dsa", "tree", operations=("sign",), hash="both", schemes=("slh-dsa",)),
    ],
    ids=lambda design: design.name,
)
def test_every_design_is_clean_under_lint(design):
    exported = Block(design, Bus.named("axi4-lite")).rtl
    write_tree(Path(), exported | design.rtl())
    lint(*exported)
    timing_top = ROOT / "hardware/rtl/synth/wlf_timing_top.sv"  # which holds winterleaf_apb
    lint(*design.rtl(), timing_top, "--top-module", "wlf_timing_top")


@pytest.mark.parametrize(
    ("member", "message"),
    [
        ("chains: 16", "Chains must"),
        ("log_w: 9", "log_w must"),
        ("cores: 33", "cores must"),
        ("height: 21", "height must"),
        ("kept_levels: 0", "kept_levels must"),
        ("serial: 1'b1", "serial needs"),
        ("shake: 1'b1", "shake needs the tree level"),
        ("sign: 1'b1", "and none below"),
        ("sha256: 1'b0", "A design needs"),
        ("dma: 1'b1", "dma and digest need"),
    ],
)
def test_impossible_parameters_stop_elaboration_and_the_log_is_named(member, message):
    rtl = Design.named("leaf").rtl()
    rtl[DESIGN_PACKAGE] = re.sub(rf"\b{member.split()[0]} [^,\n]+", member, rtl[DESIGN_PACKAGE])
    write_tree(Path(), rtl)
    with pytest.raises(ToolError, match=r"verilator failed: %.*its log is .*lint\.log"):
        lint(*rtl, "--top-module", "winterleaf_apb")
    assert message in Path("lint.log").read_text()


@pytest.mark.long
def test_leaf_is_smaller_than_the_papers():
    figures = synthesise("leaf")
    assert 2000 < figures["luts"] <= 6289 and 1000 < figures["ffs"] < 8597 and figures["brams"] == 0


def test_the_generated_registers_are_current():
    generated = runpy.run_path(str(ROOT / "hardware/rtl/registers/compile.py"))["generated"]()
    assert len(generated) == 6
    assert [name for name, text in generated.items() if (ROOT / name).read_text() != text] == []


def test_a_build_is_made_once_for_its_content_and_again_after_a_failure(monkeypatch):
    monkeypatch.setenv("WINTERLEAF_CACHE", "cache")
    made = []
    with pytest.raises(ZeroDivisionError):
        cached("build", ["one"], lambda _: 1 / 0)
    folders = [cached("build", [content], made.append) for content in ("one", "two", "one")]
    assert made == folders[:2] and folders[2] == folders[0] != folders[1]


def test_a_users_own_tool_is_used_and_its_failure_reported(monkeypatch):
    Path("my-yosys").write_text("#!/bin/sh\necho 'ERROR: out of ink'\necho bye\nexit 1\n")
    Path("my-yosys").chmod(0o755)
    monkeypatch.setenv("WINTERLEAF_CACHE", "cache")
    monkeypatch.setenv("WINTERLEAF_YOSYS", "./my-yosys")
    log = re.search(r"ERROR: out of ink \(its log is (.*)\)", run("hw synth sha256", 2).err)[1]
    assert "bye" in Path(log).read_text()
    Path("my-yosys").write_text("#!/bin/sh\nkill $$\n")
    assert "stopped by a signal: Terminated" in run("hw synth sha256", 2).err
    monkeypatch.setenv("WINTERLEAF_YOSYS", "no-such-program")
    assert "not a program" in run("hw synth sha256", 2).err
