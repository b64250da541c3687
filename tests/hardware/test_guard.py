"""A core's index guard: its reservation, a key manager's, and the secrets that it keeps."""

import pytest

from winterleaf import EngineError, WinterleafError
from winterleaf._native import lib
from winterleaf.hw import HardwareEngine
from winterleaf.native.calls import check

from ..support import model_for, sign_at
from .benches import device as d
from .benches.device import command
from .registers import Registers
from .test_core import TINY, cached_signer

RAW = [(d.SECRET,), (d.CHAIN, 1, 0, 0, 1), (d.SIGN, 2)]


@pytest.fixture
def engine():
    with HardwareEngine("core-9x7") as engine:
        yield engine


@pytest.fixture
def core(engine):
    return Registers(engine)


def test_the_index_stays_inside_its_reservation_and_its_tree(core):
    for first, end, indices in [(1, 3, [1, 2]), (3, 9, [3]), (2, 1, [])]:
        assert core.load(2, first, end) == 0
        for index in indices:
            assert core.run(d.SIGN) == 0
            core.write(d.ADDRESS, 15)
            assert core.read(d.DATA) == index << 24 and core.read(d.NEXT) == index + 1
        assert core.run(d.SIGN) == d.NO_INDEX


def test_the_index_advances_before_any_of_the_signature_can_be_read(core):
    core.load(2, 0, 4)
    core.write(d.COMMAND, command(d.SIGN))
    assert core.read(d.DATA) == 0 and core.read(d.STATUS) >> 4 & 15 == d.BUSY
    assert core.read(d.NEXT) == 1


def test_a_guarded_key_has_no_raw_command_and_cannot_be_loaded_again(core):
    core.load(0)
    assert [core.run(*fields) for fields in [*RAW, (d.SIGN,)]] == [0, 0, 0, d.NO_INDEX]
    assert core.load(2, 0, 4, seed=False) == d.NO_SEEDS
    assert core.load(2, 0, 4) == core.run(d.SIGN) == 0
    assert [core.run(*fields) for fields in RAW] == [d.GUARDED] * 3
    assert core.load(2, 0, 4, seed=False) == d.NO_SEEDS and core.read(d.NEXT) == 1
    assert core.load(0, seed=False) == 0
    assert [core.run(*fields) for fields in [*RAW, (d.SIGN,)]] == [d.NO_SEEDS] * 4


@pytest.mark.parametrize("design", ["core-9x7", pytest.param("stream", marks=pytest.mark.long)])
def test_the_design_refuses_an_index_that_software_comes_back_to(design):
    with HardwareEngine(design) as engine:
        signer = cached_signer(TINY, engine)
        reservation = signer.reserve(0, 4, 3, lambda _: None)
        signer.sign(reservation, [b"one"])
        reservation.next = 0
        with pytest.raises(WinterleafError, match="index"):
            signer.sign(reservation, [b"two"])


def test_a_guarded_keys_sk_prf_cannot_be_replaced_a_word_at_a_time(core):
    users = [(d.SIGN,), (d.KEYED_SHORT, 3), (d.KEYED_LONG, 3), (d.HASH_LOAD,)]
    core.load(2, 0, 4)
    core.set_value(d.KEY, bytes(range(32)))
    for word in range(1, 8):
        core.write(d.KEY + 4 * word, 0)
    assert [core.run(*fields) for fields in users] == [d.NO_SEEDS] * 4
    assert core.load(0, seed=False) == 0 and core.run(d.KEYED_SHORT, 3) == d.NO_SEEDS
    core.set_value(d.KEY, bytes(32))
    assert core.load(2, 0, 4) == 0 and [core.run(*fields) for fields in users] == [0] * 4


@pytest.mark.parametrize("variant", [1, 3])
def test_a_sideloaded_seed_keeps_its_key_managers_reservation(engine, core, variant):
    engine.sideload(bytes(32), 1, 3)
    for index in (1, 2):
        assert core.load(variant, 0, 4, seed=False) == 0 and core.read(d.NEXT) == index
        assert [core.run(*fields) for fields in RAW] == [d.GUARDED] * 3
        assert core.run(d.SIGN) == 0
    assert core.load(variant, 0, 4, seed=False) == 0 and core.run(d.SIGN) == d.NO_INDEX
    assert core.load(0, seed=False) == 0 and core.run(d.SECRET) == d.NO_SEEDS


@pytest.mark.parametrize("way", ["zeroising", "another key"])
def test_an_offer_whose_count_is_gone_is_not_taken_again(engine, core, way):
    engine.sideload(bytes(32), 1, 3)
    assert core.load(3, seed=False) == 0
    if way == "zeroising":
        check(lib.wlf_mmio_zeroise(engine.device))
    else:
        assert core.load(2, 0, 4) == 0
    assert core.load(3, seed=False) == d.NO_SEEDS
    engine.sideload(bytes(32), 3, 4)
    assert core.load(3, seed=False) == 0 and core.read(d.NEXT) == 3


def test_the_driver_signs_only_inside_a_key_managers_reservation(engine):
    model, signer = model_for(TINY), cached_signer(TINY, engine)
    engine.sideload(model.sk_seed, 1, 3)
    with pytest.raises(WinterleafError, match="index"):
        sign_at(signer, 0, b"before it")
    assert sign_at(signer, 2, b"m") == model.sign(2, b"m")
    with pytest.raises(WinterleafError, match="index"):
        sign_at(signer, 1, b"skipped")
    with pytest.raises(EngineError):
        sign_at(signer, 3, b"after it")
