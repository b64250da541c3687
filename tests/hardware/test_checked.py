"""`core-multi` by its registers: choosing a scheme, the index guard, and the check."""

import os
import signal
import threading

import pytest

from winterleaf import EngineError, Params, SigningKey, WinterleafError
from winterleaf._native import ffi, lib
from winterleaf.hw import HardwareEngine
from winterleaf.hw.operations import Reference
from winterleaf.native.calls import MemoryStore, check
from winterleaf.native.signer import Signer

from ..model import lms
from ..support import generate, model_for, seeds_for, sign_at, signer_for
from .benches import device as d
from .benches.device import command
from .manual import follow
from .registers import Registers
from .test_schemes import RUNGS

TALL = d.LMS | d.N24 | 1 << 8  # with W2
CHAINS = 101


@pytest.fixture
def engine():
    with HardwareEngine("core-multi") as engine:
        yield engine


@pytest.fixture
def core(engine):
    return Registers(engine)


def load(core, scheme, height, variant=0, first=0, end=0):
    core.write(d.SCHEME, scheme)
    core.set_value(d.PUB_SEED, bytes(range(32)))
    core.set_value(d.SK_SEED, bytes(32))
    for register, value in (d.SET, height), (d.FIRST, first), (d.END, end):
        core.write(register, value)
    return core.run(d.LOAD_SEEDS, variant)


def prepare(core, q):
    """Gives it all that signing with one leaf of a tree 25 high needs, and returns the chains."""
    tree = lms.Tree("SHA256_M24", 25, 2, bytes(range(16)), bytes(24))
    key, signature = tree.with_one_leaf(q, b"m")
    core.store(0, key[24:] + bytes(8))
    core.store(16, tree.ots_hash(tree.prefix(q, lms.D_MESG) + signature[8:32] + b"m"))
    for height in range(25):
        core.store(8 * (3 + CHAINS + height), signature[-600:][24 * height :][:24])
    core.write(d.LEAF_ADDRESS, q)
    return signature[32:-604]


def split(values):
    return [values[i : i + 24] for i in range(0, len(values), 24)]


def chains_in(core):
    return b"".join(core.fetch(8 * (3 + i), 24) for i in range(CHAINS))


@pytest.mark.parametrize("heading", ["Verifying", "Signing"])
def test_the_worked_examples_of_xmss_run(engine, heading):
    follow(engine, heading)


@pytest.mark.parametrize("heading", ["Verifying", "Signing"])
def test_the_worked_examples_of_lms_run(engine, heading):
    tree, message = lms.Tree("SHA256_M24", 15, 4, bytes(range(16)), bytes(24)), bytes(range(37))
    key, signature = tree.with_one_leaf(5, message)
    hashed = key[8:24] + signature[:4] + b"\x81\x81" + signature[8:32] + message
    values = [*split(signature[32:-364]), *split(signature[-360:])]
    places = b"".join(value + bytes(8) for value in values)
    named = {"I": key[8:24], "root": key[24:], "bytes(8)": bytes(8), "q": (5).to_bytes(4, "little")}
    named |= {"values": values, "words": hashed[:80], "tail": hashed[80:] + b"\3"}
    named |= {"SEED": bytes(32), "digest": tree.ots_hash(hashed)}
    follow(engine, heading, "multi.md", chains=places[: 51 * 32], path=places[51 * 32 :], **named)


def test_the_registers_tell_the_schemes(engine):
    assert engine.read(d.SCHEMES) == 7
    with HardwareEngine("core-1x1") as plain:
        core = Registers(plain)
        assert plain.read(d.SCHEMES) == 1 and core.load(0) == 0
        plain.write(d.SCHEME, d.LMS)
        assert core.cause() == d.BAD_COMMAND and plain.read(d.STATUS) == 6  # both seeds stay


@pytest.mark.parametrize(
    ("scheme", "which", "fields"),
    [
        (3, 5, (d.LOAD_SEEDS,)),
        (d.LMS | d.N16, 5, (d.LOAD_SEEDS,)),
        (d.XMSS | d.N16, 5, (d.LOAD_SEEDS,)),
        (d.SLH_DSA | 3 << 4, 5, (d.LOAD_SEEDS,)),
        (d.LMS, 5, (d.LOAD_SEEDS, 6)),  # isochronous
        (d.LMS, 26, (d.VERIFY,)),
        (d.XMSS, 21, (d.VERIFY,)),
        (d.LMS, 2 << 8 | 5, (d.VERIFY,)),  # SHAKE256
        (d.LMS, 5, (d.SIGN,)),
        (d.LMS, 5, (d.NODE, 1)),
        (d.LMS, 5, (d.NODE, 3)),
        (d.LMS, 5, (d.SECRET,)),
        (d.SLH_DSA, 0, (d.VERIFY,)),  # which needs SHA-512
        (d.SLH_DSA | d.N24, 0, (d.LEAF,)),
        (d.SLH_DSA | d.N16, 0, (d.SIGN, 2)),
    ],
)
def test_a_command_for_what_it_lacks_is_an_error_that_changes_nothing(core, scheme, which, fields):
    assert core.run(d.HASH_FIRST) == 0
    load(core, scheme, which, 2, 3, 9)
    core.store(0, bytes(range(96)))

    def state():
        return core.result(), core.fetch(0, 128), core.read(d.NEXT), core.read(d.STATUS)

    before = state()
    assert core.run(*fields) == d.BAD_COMMAND and state() == before


def test_another_scheme_unloads_a_guarded_key_for_good(core):
    load(core, TALL, 25, 2, 0, 9)
    core.write(d.SCHEME, d.LMS)
    assert core.read(d.STATUS) & 6 == 0
    assert core.run(d.LOAD_SEEDS) == 0 and core.run(d.CHAIN, 1) == d.NO_SEEDS


def test_the_guard_covers_the_tallest_tree_of_lms(core):
    last = 2**25 - 1
    assert load(core, TALL, 25, 2, last - 1, 2**25 + 5) == 0
    prepare(core, last)
    assert core.run(d.SIGN, 2) == d.NO_INDEX
    for q in last - 1, last:
        expected = prepare(core, q)
        assert core.run(d.SIGN, 2) == 0 and chains_in(core) == expected
        assert core.read(d.NEXT) == q + 1 and core.run(d.SIGN, 2) == d.NO_INDEX
    core.write(d.LEAF_ADDRESS, 2**25)
    assert core.run(d.SIGN, 2) == d.BAD_COMMAND
    assert core.run(d.CHAIN, 1) == d.GUARDED


@pytest.mark.parametrize("scheme", [TALL, TALL | d.LINKS, d.XMSS, d.SLH_DSA | d.N16])
def test_a_guarded_key_signs_in_no_upper_layer_unless_it_has_links(core, scheme):
    load(core, scheme, 1, 2, 0, 2)
    core.write(d.LAYER, 1)
    assert core.run(d.SIGN, 0 if scheme & d.SLH_DSA else 2) == d.GUARDED


def test_a_reservation_is_for_one_tree(core):
    core.write(d.TREE_HIGH, 1)
    load(core, d.XMSS | d.LINKS, 1, 2, 0, 2)
    core.write(d.TREE_HIGH, 0)
    assert [core.run(d.SIGN, variant) for variant in (2, 1)] == [d.NO_INDEX] * 2
    assert core.read(d.NEXT) == 0


@pytest.mark.parametrize("spoilt", [0, 8 * (3 + CHAINS + 24)], ids=["root", "path"])
def test_a_signature_that_fails_its_check_is_never_readable(engine, core, spoilt):
    load(core, TALL, 25, 2, 7, 8)
    prepare(core, 7)
    core.store(spoilt, b"????")
    core.write(d.ADDRESS, 24)
    core.write(d.COMMAND, command(d.SIGN, 2))
    while core.read(d.STATUS) & 1:
        assert core.read(d.DATA) == 0 and core.read(d.RESULT) == 0
    assert engine.alert and core.cause() == d.FAULT
    assert not any(chains_in(core) + core.result())


@pytest.mark.parametrize(
    ("name", "indices"),
    [
        ("LMS_SHA256_M24_H5_W2", [4, 5]),
        pytest.param("LMS_SHA256_M24_H5_W1_H5_W1", [31, 32], marks=pytest.mark.long),
        pytest.param("XMSSMT-SHA2_2/2_256_w16", [1, 2], marks=pytest.mark.long),
    ],
)
def test_the_driver_refuses_an_index_that_software_has_come_back_to(engine, core, name, indices):
    trees = MemoryStore()
    signer_for(name, store=trees)[0].prepare(indices[0])
    signer, _ = signer_for(name, engine, store=trees)
    reservation = signer.reserve(indices[0], signer.params.capacity, 2, lambda _: None)
    for index in indices:
        assert signer.sign(reservation, [b"m"]) == model_for(name).sign(index, b"m")
        assert core.read(d.STATUS) & 1 << 9  # GUARDED
    for reservation.next in reversed(indices):
        with pytest.raises(WinterleafError, match="index"):
            signer.sign(reservation, [b"another"])


@pytest.mark.long
@pytest.mark.parametrize("design", ["core-multi", RUNGS["leaf"]], ids=["core", "leaf"])
@pytest.mark.parametrize("name", ["LMS_SHA256_M24_H5_W1_H5_W2", "LMS_SHA256_M24_H10_W1_H5_W1"])
def test_each_level_of_hss_keeps_its_own_set_within_one_call(design, name):
    """The first signature builds the lower tree, and the later ones only hash between commands."""
    trees = MemoryStore()
    on_cpu, raw = signer_for(name)
    signer_for(name, store=trees)
    with HardwareEngine(design) as engine:
        signer = Signer(on_cpu.params, "sp800-208", seeds_for(name), engine, trees, raw[-24:])
        reservation = signer.reserve(0, 9, 3, lambda _: None)
        for index in range(3):
            out = ffi.new("uint8_t[]", signer.params.signature_bytes)
            arguments = signer.key, signer.paths, reservation, b"m", 1, out, len(out)
            check(lib.wlf_sign(engine.native(signer.params), *arguments))
            assert bytes(ffi.buffer(out)) == sign_at(on_cpu, index, b"m")


def test_a_signature_keeps_its_reservation_while_another_key_signs(engine):
    names = "LMS_SHA256_M24_H5_W2", "LMS_SHA256_M24_H5_W1"
    outer, inner = (Reference.of(Params.named(name)).signer(engine) for name in names)

    def message():
        yield b"m"
        assert sign_at(inner, 20, b"m") == model_for(names[1]).sign(20, b"m")

    reservation = outer.reserve(3, 9, 1, lambda _: None)
    assert outer.sign(reservation, message()) == model_for(names[0]).sign(3, b"m")


@pytest.mark.parametrize("name", ["LMS_SHA256_M24_H5_W1_H5_W1", "XMSSMT-SHA2_4/2_256_w16"])
def test_a_locked_root_refuses_a_key_of_several_layers_before_an_index_is_spent(engine, name):
    generate(name).close()
    with SigningKey.open("key", engine=engine) as key:
        engine.lock_root(key.public_key)
        with pytest.raises(EngineError, match="while a root is locked"):
            key.sign(b"m")
        assert key.remaining == Params.named(name).capacity


def test_an_alert_that_stands_refuses_signing_before_an_index_is_spent(engine):
    generate("LMS_SHA256_M24_H5_W1").close()
    with SigningKey.open("key", engine=engine) as key:
        key.sign(b"m")
        engine.tamper()
        engine.read(d.STATUS)
        with pytest.raises(EngineError, match="raised an alert"):
            key.sign(b"m")
        engine.zeroise()
        assert key.public_key.params.index_of(key.sign(b"m")) == 1


def test_ctrl_c_stops_the_one_command_that_signs_with_slh_dsa(engine):
    """That command takes 14.7 M cycles."""

    def interrupt():
        while engine.cycles < 200_000 and not has_ended.wait(0.01):
            pass
        os.kill(os.getpid(), signal.SIGINT)

    generate("SLH-DSA-SHA2-128f", unused=None).close()
    has_ended = threading.Event()
    with SigningKey.open("key", engine=engine) as key, pytest.raises(KeyboardInterrupt):
        (thread := threading.Thread(target=interrupt)).start()
        try:
            key.sign(b"m")
        finally:
            has_ended.set()
            thread.join()
    assert 200_000 <= engine.cycles < 7_000_000
    name = "LMS_SHA256_M24_H5_W1"
    assert sign_at(signer_for(name, engine)[0], 0, b"m") == model_for(name).sign(0, b"m")


def test_it_has_no_isochronous_mode():
    with pytest.raises(EngineError, match="no isochronous mode"):
        HardwareEngine("core-multi", isochronous=True)
