"""The `stream` design with its registers and its driver."""

from pathlib import Path

import pytest

from winterleaf import Params, SigningKey
from winterleaf.hw import HardwareEngine
from winterleaf.hw import run as run_design
from winterleaf.native.calls import MemoryStore
from winterleaf.native.signer import Signer

from ..support import SMALL, model_for, run, sign_at, signer_for
from .benches import device as d
from .benches.device import command

pytestmark = pytest.mark.long


def test_a_streamed_key_is_the_cpu_s_and_signs():
    Path("seeds").write_bytes(bytes(range(96)))
    options = f"--params {SMALL} --seed-file seeds --no-passphrase --engine hw:stream"
    assert "cycles" in run(f"keygen --key key --pub pub --unused 0:64 {options}").err
    assert "does only keygen" in run("sign --key key pub --engine hw:stream", 2).err
    with SigningKey.open("key") as key:
        assert key.sign(b"m") == model_for(SMALL).sign(0, b"m")
    Path("sig").write_bytes(model_for(SMALL).sign(0, b"m"))
    assert "does only keygen" in run("verify --pub pub seeds --sig sig --engine hw:stream", 2).err


def test_it_builds_any_tree_of_a_layered_key():
    name, trees = "XMSSMT-SHA2_6/3_256_w16", MemoryStore()
    with HardwareEngine("stream") as engine:
        signer_for(name, engine, store=trees)[0].prepare(45)
        assert engine.commands == 5
    assert sign_at(signer_for(name, store=trees)[0], 45, b"m") == model_for(name).sign(45, b"m")


def test_a_compression_starts_on_almost_every_cycle():
    cycles = run_design("stream", ["leaf", "keygen"], SMALL)
    assert 64 * 4550 < cycles["keygen"] <= 5.2e6 / 16


def test_a_subtree_that_is_too_tall_or_unaligned_is_refused():
    with HardwareEngine("stream") as engine:
        signer_for("XMSS-SHA2_1_256_w16", engine)
        for op, height, leaf in [
            (d.KEYGEN, 21, 0),
            (d.KEYGEN, 2, 6),
            (d.KEYGEN, 0, 2**24),
            (d.LEAF, 0, 0),
        ]:
            for address, value in [
                (d.SET, height),
                (d.LEAF_ADDRESS, leaf),
                (d.COMMAND, command(op)),
            ]:
                engine.write(address, value)
            assert [engine.read(d.STATUS) for _ in range(4)][-1] >> 4 == d.BAD_COMMAND
            engine.write(d.EVENTS, d.ERROR)


@pytest.mark.parametrize("design", ["stream", "core-9x7"])
def test_a_cancelled_tree_leaves_the_design_fit_for_the_next(design):
    def interrupt(leaves):
        if leaves:
            raise KeyboardInterrupt

    name = "XMSS-SHA2_2_256_w16"
    with HardwareEngine(design) as engine:
        with pytest.raises(KeyboardInterrupt):
            Signer(Params.named(SMALL), "sp800-208", bytes(96), engine).keygen(interrupt)
        assert signer_for(name, engine)[1][4:36] == model_for(name).root
