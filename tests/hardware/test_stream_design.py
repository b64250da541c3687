"""The `stream` design with its registers and its driver."""

import random
from pathlib import Path

import pytest

from winterleaf import (
    EngineError,
    InvalidSignature,
    NotAllValid,
    Params,
    PublicKey,
)
from winterleaf.hw import Design, HardwareEngine
from winterleaf.hw import run as run_design
from winterleaf.hw.operations import Reference
from winterleaf.native.calls import MemoryStore
from winterleaf.native.signer import Signer

from ..support import SMALL, model_for, run, sign_at, signer_for
from ..support.conformance import check_against_model
from .benches import device as d
from .benches.device import command
from .registers import Registers
from .test_core import TINY, cached_signer, public_key_of

pytestmark = pytest.mark.long


def test_a_user_s_key_is_made_signs_and_verifies_on_it():
    Path("seeds").write_bytes(bytes(range(96)))
    options = f"--params {SMALL} --seed-file seeds --no-passphrase --engine hw:stream"
    assert "cycles" in run(f"keygen --key key --pub pub --unused 0:64 {options}").err
    Path("file").write_bytes(message := random.randbytes(1000))
    run("sign --key key file --engine hw:stream")
    assert Path("file.sig").read_bytes() == model_for(SMALL).sign(0, message)
    run("verify --pub pub file --engine hw:stream")
    with HardwareEngine("stream") as engine, pytest.raises(InvalidSignature):
        PublicKey.load("pub").verify(b"other", Path("file.sig").read_bytes(), engine=engine)


@pytest.mark.parametrize(
    ("design", "names"),
    [
        ("stream", ["XMSSMT-SHA2_4/2_256_w16"]),
        ("stream-shake", ["XMSS-SHAKE256_3_256_w16", "XMSSMT-SHAKE_2/2_256_w16"]),
    ],
)
def test_it_matches_the_model(design, names):
    with HardwareEngine(design) as engine:
        for name in names:
            check_against_model(name, engine, [2])


def test_the_ecp5_holds_it_unfolded():
    assert Design.named("stream-ecp5").rtl() == Design.named("stream").rtl()


def test_it_signs_in_one_time_for_every_message():
    name, cycles = "XMSS-SHA2_10_256", set()
    with HardwareEngine("stream") as engine:
        signer = cached_signer(name, engine)
        for index in (0, 77, 600, 1023):
            start = engine.cycles
            sign_at(signer, index, random.randbytes(32))  # which also verifies it
            cycles.add(engine.cycles - start)
    assert len(cycles) == 1 and 6000 < cycles.pop() <= 7000


def test_it_guards_its_index():
    with HardwareEngine("stream") as engine:
        sign_at(cached_signer(TINY, engine), 0, b"one")
        core = Registers(engine)
        assert core.load(2, 3, 9) == 0
        refused = [(d.SIGN, 2), (d.LEAF, 1), (d.SECRET,), (d.CHAIN, 1), (d.SIGN, 0)]
        assert [core.run(*fields) for fields in refused] == [d.GUARDED] + [d.BAD_COMMAND] * 4
        assert [core.run(d.SIGN, 1) for _ in range(2)] == [0, d.NO_INDEX]


def test_a_batch_keeps_the_ring_full_and_each_signature_gets_its_own_verdict():
    reference = Reference.of(Params.named("XMSS-SHA2_10_256"))
    pairs = [(reference.message(index), reference.signature(index)) for index in range(64)]
    for position, at in (5, 40), (6, 2499), (63, 4):
        message, signature = pairs[position]
        pairs[position] = message, signature[:at] + bytes([signature[at] ^ 1]) + signature[at + 1 :]
    with HardwareEngine("stream") as engine, pytest.raises(NotAllValid) as raised:
        try:
            reference.public_key.verify_many(pairs, engine=engine)
        finally:
            cycles, commands = engine.cycles, engine.commands
    outcomes = raised.value.outcomes
    assert [i for i, outcome in enumerate(outcomes) if outcome != i] == [5, 6, 63]
    assert commands == 1 and 2500 * 64 < cycles <= 3000 * 64


@pytest.mark.parametrize("mishap", ["tamper", "reset"])
def test_a_batch_that_is_upset_gives_no_verdict(mishap):
    key, pairs = public_key_of(TINY), [(b"m", model_for(TINY).sign(i % 4, b"m")) for i in range(10)]
    with HardwareEngine("stream") as engine:
        for delay in (30, 3000, 7000):
            engine.zeroise()
            getattr(engine, mishap)(delay)
            with pytest.raises(NotAllValid) as raised:
                key.verify_many(pairs, engine=engine)
            assert all(isinstance(outcome, EngineError) for outcome in raised.value.outcomes)
        engine.zeroise()
        assert key.verify_many(pairs, engine=engine) == [i % 4 for i in range(10)]


def test_it_builds_any_tree_of_a_layered_key():
    name, trees = "XMSSMT-SHA2_6/3_256_w16", MemoryStore()
    with HardwareEngine("stream") as engine:
        signer_for(name, engine, store=trees)[0].prepare(45)
        assert engine.commands == 5 + 2 * 2  # the trees; two roots are signed, and checked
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
            assert [engine.read(d.STATUS) for _ in range(4)][-1] >> 4 & 15 == d.BAD_COMMAND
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
