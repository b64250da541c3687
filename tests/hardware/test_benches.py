"""Builds and runs the cocotb benches, with the RTL's assertions on."""

from pathlib import Path

import pytest
from cocotb_tools.runner import get_results, get_runner

from bench.variants import SMALL_HYPERTREE, Variant
from winterleaf.hw import Design
from winterleaf.hw.designs import OPTIONS, SCHEMES, write_tree
from winterleaf.hw.simulation import compiler_settings

pytestmark = pytest.mark.long


@pytest.fixture
def bench(monkeypatch, pinned_verilator):
    monkeypatch.setenv("MAKEFLAGS", f"{compiler_settings()} OPT_FAST=-O1 OPT_GLOBAL=-O0")
    monkeypatch.syspath_prepend(Path(__file__).parents[2])

    def run(design, top, module, testcase=None, assertions="--assert", **parameters):
        """Returns how many tests ran. Any failure among them fails the caller."""
        monkeypatch.setenv("BENCH_OPTIONS", " ".join(design.options))
        monkeypatch.setenv("BENCH_HASH", design.hash)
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
        modules = [f"{__package__}.benches.{name}" for name in module.split()]
        results = runner.test(modules, top, testcase=testcase, seed=1)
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
    assert bench(design, top, "top") == 17


def test_a_core_on_its_bus(bench):
    """A flipped bit breaks handshakes, so the assertions are left to the other tests."""
    design = Design("small", "tree", cores=2, chains=3, w=4, hash="both", height=1)
    assert bench(design, "winterleaf_axil", "core", assertions="--no-assert") == 7


@pytest.mark.parametrize("name", ["core-multi", "core-multi-shake"])
def test_a_core_of_three_schemes_on_its_bus(bench, name):
    assert bench(Variant.of(name, (SMALL_HYPERTREE,)), "winterleaf_axil", "multi checked") == 10


def test_a_verifier_of_three_schemes_on_its_bus(bench):
    assert bench(Design.named("core-multi-verify"), "winterleaf_apb", "multi") == 5


def test_a_leaf_of_three_schemes_on_its_bus(bench):
    design = Design("small", "leaf", chains=2, schemes=SCHEMES)
    assert bench(design, "winterleaf_apb", "rungs") == 4


@pytest.mark.parametrize(("lanes", "cores", "pipelined"), [(1, 1, 0), (2, 1, 1), (8, 2, 0)])
def test_the_hash_cores(bench, lanes, cores, pipelined):
    shape = {"Lanes": lanes, "Sha256Cores": cores, "Pipelined": f"1'b{pipelined}"}
    design = Design.named("leaf")
    assert bench(design, "wlf_pool", "blocks", "sha256", SharesRounds="1'b1", **shape) == 1


@pytest.mark.parametrize(("lanes", "node_slots", "early_keys"), [(2, 1, 1), (4, 2, 0)])
def test_the_chain_and_node_controller(bench, lanes, node_slots, early_keys):
    shape = {"Lanes": lanes, "NodeSlots": node_slots, "EarlyKeys": f"1'b{early_keys}"}
    assert bench(Design.named("leaf"), "wlf_thash", "blocks", "thash", Chains=3, **shape) == 1


@pytest.mark.parametrize("top", ["winterleaf_apb", "winterleaf_axil"])
def test_the_mote_on_its_bus(bench, top):
    assert bench(Design.named("mote"), top, "mote") == 17


ON_ANY_BUS = ["the_bus_keeps_to_its_diagram", "only_masters_with_the_options_prot_get_in"]
WITHOUT_A_GAP = "transfers_follow_each_other_without_a_gap"
ALERT = "the_alert_keeps_to_its_diagram"
TEST_MODE = "the_testers_pins_work_only_in_test_mode_which_only_a_reset_ends"


@pytest.mark.parametrize(
    ("top", "options", "more"),
    [
        ("winterleaf_apb", ["privileged", "test-mode"], [TEST_MODE, ALERT]),
        ("winterleaf_axil", ["secure"], []),
    ],
    ids=["apb", "axil"],
)
def test_the_ports_of_the_smallest_design(bench, top, options, more):
    design, tests = Design.named("mote").with_options(options), ON_ANY_BUS + more
    assert bench(design, top, "ports", tests) == len(tests)


def test_a_leaf_on_wishbone(bench):
    design = Design("small", "leaf", w=4)
    tests = [
        *ON_ANY_BUS,
        WITHOUT_A_GAP,
        "every_command_matches_the_model",
        "an_input_written_right_after_a_command_belongs_to_the_next",
        "partial_writes_and_addresses_past_the_map_get_a_bus_error",
    ]
    assert bench(design, "winterleaf_wishbone", "ports top", tests) == len(tests)


def test_a_core_with_every_option_on_ahb(bench):
    design = Design("small", "tree", w=4, hash="both", height=1, options=OPTIONS)
    assert bench(design, "winterleaf_ahb", "ports options") == 16
