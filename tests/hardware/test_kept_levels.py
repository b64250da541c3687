"""Cores that keep only some levels of their tree, and rebuild the others for each signature."""

import random

import pytest

from winterleaf import EngineError
from winterleaf._native import ffi, lib
from winterleaf.hw import Design, HardwareEngine
from winterleaf.native.calls import check

from ..support import model_for, sign_at
from ..support.conformance import check_against_model
from .benches import device as d
from .registers import Registers
from .test_core import cached_signer, public_key_of, use_node_memory

pytestmark = pytest.mark.long

NAME = "XMSS-SHA2_3_256_w4"
LEAVES_ONLY = Design("leaves-only", "tree", w=4, height=3, kept_levels=1, serial=True)
ONE_DROPPED = Design(
    "one-dropped", "tree", w=4, height=3, kept_levels=3, memory="external", pipelined=True, chains=5
)


def signer_on_its_nodes(engine, name=NAME):
    signer = cached_signer(name, engine)
    use_node_memory(signer)
    return signer


@pytest.mark.parametrize(
    ("design", "dropped"),
    [(LEAVES_ONLY, [3, 2, 1]), (ONE_DROPPED, [1])],
    ids=["serial", "pipelined"],
)
def test_saved_nodes_lack_the_dropped_heights_and_sign_every_leaf_once_loaded(design, dropped):
    model, saved = model_for(NAME), ffi.new("uint8_t[]", 15 * 32)
    with HardwareEngine(design) as engine:
        assert signer_on_its_nodes(engine).keygen()[-64:-32] == model.root
        check(lib.wlf_mmio_read_nodes(engine.device, 1, 15, saved))
    assert bytes(saved) == b"".join(
        bytes(32) if height in dropped else model.node(0, 0, height, index)
        for height in (3, 2, 1, 0)
        for index in range(8 >> height)
    )
    with HardwareEngine(design) as engine:
        signer = signer_on_its_nodes(engine)
        check(lib.wlf_mmio_write_nodes(engine.device, 1, 15, saved))
        for index in range(8):
            message, before = random.Random(index).randbytes(1001 * index), engine.commands
            assert sign_at(signer, index, message) == model.sign(index, message)
            assert engine.commands == before + 1
        public_key_of(NAME).verify(message, model.sign(7, message), engine=engine)


@pytest.mark.parametrize(("height", "is_held"), [(1, True), (2, False), (3, True)])
def test_the_driver_builds_a_tree_whose_leaves_have_no_place_in_the_memory(height, is_held):
    name = f"XMSS-SHA2_{height}_256_w4"
    with HardwareEngine(ONE_DROPPED) as engine:
        check_against_model(name, engine, [1])
        if not is_held:
            with pytest.raises(EngineError):
                signer_on_its_nodes(engine, name).keygen()
            core = Registers(engine)
            assert core.load(2, 0, 4) == core.run(d.SIGN, 1) == 0
            assert core.run(d.KEYGEN) == core.run(d.SIGN) == d.BAD_COMMAND


def test_rebuilding_takes_one_time_for_every_leaf():
    cycles = set()
    with HardwareEngine(LEAVES_ONLY, isochronous=True) as engine:
        signer = cached_signer(NAME, engine)
        for index in range(8):
            assert sign_at(signer, index, b"m") == model_for(NAME).sign(index, b"m")
            cycles.add(engine.command_cycles)
    assert len(cycles) == 1
