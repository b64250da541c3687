"""Builds and runs the cocotb benches, with the RTL's assertions on."""

from pathlib import Path

import pytest
from cocotb_tools.runner import get_results, get_runner

from winterleaf.hw import Design
from winterleaf.hw.designs import write_tree
from winterleaf.hw.simulation import compiler_settings
from winterleaf.hw.tools import Tool

pytestmark = pytest.mark.long


@pytest.fixture
def bench(monkeypatch):
    for name, value in Tool.find("verilator").environment().items():
        monkeypatch.setenv(name, value)
    monkeypatch.setenv("MAKEFLAGS", f"{compiler_settings()} OPT_FAST=-O1 OPT_GLOBAL=-O0")
    monkeypatch.syspath_prepend(Path(__file__).parents[2])

    def run(design, top, module, testcase=None, assertions="--assert", **parameters):
        """Returns how many tests ran. Any failure among them fails the caller."""
        rtl = design.rtl()
        write_tree(Path(), rtl)
        runner = get_runner("verilator")
        runner.build(
            sources=[Path(name).absolute() for name in rtl],
            hdl_toplevel=top,
            parameters=parameters,
            # Public structs cannot be split, so some of them look like loops.
            build_args=[assertions, "--output-split", "0", "-Wno-UNOPTFLAT"],
            timescale=("1ns", "1ns"),
        )
        results = runner.test(f"{__package__}.benches.{module}", top, testcase=testcase, seed=1)
        ran, failed = get_results(results)
        assert failed == 0
        return ran

    return run


@pytest.mark.parametrize(
    ("top", "design"),
    [
        ("winterleaf_apb", Design("small", "leaf", chains=2, w=4)),
        ("winterleaf_axil", Design("small", "leaf", pipelined=True, chains=5, w=4)),
    ],
    ids=["apb", "axil-pipelined"],
)
def test_a_whole_design_on_its_bus(bench, top, design):
    assert bench(design, top, "top") == 15


def test_a_core_on_its_bus(bench):
    """A flipped bit breaks handshakes, so the assertions are left to the other tests."""
    design = Design("small", "tree", cores=2, chains=3, w=4, hash="both", height=1)
    assert bench(design, "winterleaf_axil", "core", assertions="--no-assert") == 7


@pytest.mark.parametrize("pipelined", ["1'b0", "1'b1"])
def test_the_hash_core(bench, pipelined):
    assert bench(Design.named("leaf"), "wlf_sha256", "blocks", "sha256", Pipelined=pipelined) == 1


@pytest.mark.parametrize("slots", [1, 2])
def test_the_chain_and_node_controller(bench, slots):
    design = Design.named("leaf")
    assert bench(design, "wlf_thash", "blocks", "thash", Chains=3, NodeSlots=slots) == 1


@pytest.mark.parametrize("top", ["winterleaf_apb", "winterleaf_axil"])
def test_the_mote_on_its_bus(bench, top):
    assert bench(Design.named("mote"), top, "mote") == 17
