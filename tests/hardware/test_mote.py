"""The mote through its driver and on the system: its bytes, its cycles and its size."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from bench import footprint
from bench import mote as figures
from winterleaf import EngineError, Params
from winterleaf._native import ffi, lib
from winterleaf.hw import HardwareEngine, synthesise
from winterleaf.hw.operations import Reference
from winterleaf.hw.soc import Monitor
from winterleaf.hw.soc.operations import measure

from ..support import model_for, run, seeds_for, signer_for
from ..support.conformance import check_against_model

TINY, PARAMS = "XMSS-KECCAK400_1_256_w16", Params.named("XMSS-KECCAK400_10_256")


@pytest.mark.parametrize(
    ("name", "index", "derivation"),
    [
        (TINY, 1, "sp800-208"),
        ("XMSS-KECCAK400_1_256_w4", 0, "sp800-208"),  # chains of three steps
        ("XMSSMT-KECCAK400_2/2_256_w4", 3, "legacy"),  # plain hashing alone
    ],
)
def test_the_mote_matches_the_model(name, index, derivation):
    with HardwareEngine("mote") as engine:
        check_against_model(name, engine, [index], derivation)
        assert engine.cycles > 500_000


def test_two_messages_can_be_hashed_in_turns():
    model, (signer, _) = model_for(TINY), signer_for(TINY)
    messages = [bytes(range(70)), bytes(range(100, 170))]
    signatures = [model.sign(index, message) for index, message in enumerate(messages)]
    verifiers, key = ffi.new("wlf_verifier[2]"), ffi.addressof(signer.key, "pub")
    with HardwareEngine("mote") as engine:
        native = engine.native(signer.params)
        for i, signature in enumerate(signatures):
            lib.wlf_verify_begin(verifiers + i, native, key, signature, len(signature))
        for at in (0, 35):
            for i, message in enumerate(messages):
                lib.wlf_verify_update(verifiers + i, message[at:], 35)
        assert [lib.wlf_verify_finish(verifiers + i) for i in range(2)] == [lib.WLF_VALID] * 2


@pytest.mark.parametrize("name", [TINY, "XMSSMT-KECCAK400_2/2_256_w4"])
def test_a_sideloaded_seed_is_never_replaced_by_the_keys_own(name):
    """The simulation's port offers none, and the second set could not use it."""
    with HardwareEngine("mote") as engine:
        engine.native(Params.named(name))
        engine.device.sideload = True
        with pytest.raises(EngineError):
            signer_for(name, engine)


def test_a_design_refuses_the_other_hash():
    with pytest.raises(EngineError, match="serves only KECCAK400"):
        HardwareEngine("mote").native(Params.named("XMSS-SHA2_10_256"))
    assert "serves only" in run(f"hw run leaf --params {PARAMS}", 2).err


def test_a_run_picks_the_motes_set_and_a_step_takes_308_cycles():
    assert json.loads(run("hw run mote --ops chain --json").out)["cycles"]["chain"] == 15 * 308 + 1


@pytest.mark.long
def test_a_wots_key_reaches_its_aim():
    cycles, key = figures.wots_keygen("mote", PARAMS, seeds_for(TINY))
    assert key == b"".join(model_for(TINY).chain(0, 0, 0, chain, 15) for chain in range(67))
    assert 67 * 15 * 300 < cycles <= 335_000


@pytest.mark.long
def test_signing_and_verifying_reach_their_aims():
    """Height 16 has six more nodes to verify, of under 1,000 cycles each."""
    with Monitor("mote", PARAMS) as device:
        assert 150_000 < figures.sign_cycles(device, 4) <= 240_000
        assert 190_000 < measure(device, ["verify"], signatures=4).cycles["verify"] <= 274_000
        assert device.level("leaf", Reference.of(PARAMS).seeds) == model_for(TINY).node(0, 0, 0, 0)


@pytest.mark.long
def test_software_signs_and_verifies_in_fewer_cycles_than_the_papers():
    """Height 16 has six more nodes to verify, of under 110,000 cycles each."""
    with Monitor("none", PARAMS) as device:
        assert 10e6 < figures.sign_cycles(device, 1) < 25_797_728
        verify = measure(device, ["verify"], signatures=1).cycles["verify"]
        assert 10e6 < verify < 25_797_728 - 6 * 110_000


@pytest.mark.long
@pytest.mark.parametrize("target", footprint.TARGETS)
def test_the_code_is_smaller_than_the_papers(target):
    assert 2_000 < footprint.mote(target, PARAMS).code <= 5_220


@pytest.mark.long
def test_the_mote_is_smaller_than_the_papers():
    fpga, asic = synthesise("mote"), json.loads(run("hw synth mote --target asic --json").out)
    assert 1_000 < fpga["ffs"] <= 1_900 and fpga["luts"] <= 2_963 and fpga["brams"] == 0
    assert fpga["ffs"] == asic["ffs"]  # so no LUT stands in for any, as RAM or as a shift register
    assert 4 * asic["ffs"] < asic["gates"] <= 13_484
    assert synthesise("mote", "asic", goal="untuned")["gates"] < 13_484


@pytest.mark.long
def test_a_missing_cell_library_gets_the_command_that_installs_it(monkeypatch):
    monkeypatch.setenv("WINTERLEAF_LIBERTY", "cells.lib")
    assert "apt-get install qflow-tech-osu018" in run("hw synth mote --target asic", 2).err
    Path("cells.lib").write_text("library (other) {}")
    assert "has no cell" in run("hw synth mote --target asic", 2).err
    assert "without --soc" in run("hw synth mote --target asic --soc", 2).err


@pytest.mark.long
def test_a_device_boots_and_attests_and_is_not_believed_when_it_should_not_be():
    example = Path(__file__).parents[2] / "examples" / "attestation.py"
    done = subprocess.run([sys.executable, example], capture_output=True, text=True, check=True)
    assert done.stdout.count("ROM: booting version 1") == 3
    assert [line for line in done.stdout.splitlines() if not line.startswith("UART")] == [
        "An answer: accepted, at index 0",
        "The same answer, replayed: refused: it does not answer this challenge",
        "An answer after a reset: accepted, at index 1",
        "An answer from changed firmware: refused: it runs other firmware",
    ]
