"""A reset of the design alone is an error wherever it falls, and zeroising is the way back."""

import random

import pytest

from winterleaf import EngineError, Params
from winterleaf._native import ffi, lib
from winterleaf.hw import HardwareEngine
from winterleaf.native.calls import MemoryStore, check

from ..support import model_for, sign_at, signer_for
from .benches import device as d
from .test_core import public_key_of

SHA, KECCAK, OTHER = "XMSS-SHA2_1_256_w16", "XMSS-KECCAK400_1_256_w16", "XMSS-SHA2_2_256_w16"


def digest(engine, name):
    params, out = Params.named(name), ffi.new("uint8_t[32]")

    def work():
        check(lib.wlf_digest(engine.native(params), params.native, b"m", 1, out))
        assert bytes(out) == params.digest(b"m")

    return work


def keygen(engine, name):
    def work():
        assert signer_for(name, engine)[1] == public_key_of(name).raw

    return work


def sign(engine, name):
    store, expected = MemoryStore(), model_for(name).sign(1, b"m")
    signer_for(name, store=store)
    signer = signer_for(name, engine, store=store)[0]

    def work():
        assert sign_at(signer, 1, b"m") == expected

    return work


def verify(engine, name):
    key, signature = public_key_of(name), model_for(name).sign(1, b"m")
    return lambda: key.verify(b"m", signature, engine=engine)


@pytest.mark.long
@pytest.mark.parametrize(
    ("design", "name", "operation", "first", "last"),
    [
        ("sha256", SHA, digest, 200, 0),
        ("sha256", SHA, sign, 12, 1),
        ("leaf", SHA, sign, 40, 1),
        ("leaf", SHA, keygen, 40, 1),
        ("core-9x7", SHA, digest, 200, 0),
        ("core-9x7", SHA, keygen, 40, 2),
        ("core-9x7", SHA, sign, 160, 2),
        ("core-verify", SHA, verify, 60, 3),
        ("mote", KECCAK, digest, 200, 0),
        ("stream", SHA, keygen, 30, 1),
    ],
)
def test_a_reset_between_any_two_transfers_is_an_error(design, name, operation, first, last):
    """Before each of the first transfers, which set the design up, the last, and one at random."""
    with HardwareEngine(design) as engine:
        work = operation(engine, name)
        engine.zeroise()
        start = engine.transfers
        work()
        delays = range(engine.transfers - start)
        for delay in {
            *delays[:first],
            *delays[len(delays) - last :],
            random.Random(1).choice(delays),
        }:
            engine.zeroise()
            engine.reset(delay)
            for _ in range(2):
                with pytest.raises(EngineError, match="reset"):
                    work()
        engine.zeroise()
        work()


def test_a_reset_ends_the_lock_and_the_driver_knows():
    key = public_key_of(SHA)
    with HardwareEngine("core-verify") as engine:
        engine.lock_root(key)
        engine.reset()
        for work in (verify(engine, SHA), lambda: engine.lock_root(key)):
            with pytest.raises(EngineError, match="reset"):
                work()
        engine.zeroise()
        assert engine.read(d.LOCK) == 0
        verify(engine, OTHER)()
        engine.lock_root(key)
        engine.zeroise()
        verify(engine, SHA)()
        with pytest.raises(EngineError, match="cannot serve"):
            verify(engine, OTHER)()


def test_locking_never_succeeds_across_a_reset():
    key = public_key_of(SHA)
    with HardwareEngine("core-verify") as engine:
        engine.zeroise()
        start, locked_wrongly = engine.transfers, 0
        engine.lock_root(key)
        for delay in range(engine.transfers - start):
            engine.reset()
            engine.zeroise()
            engine.reset(delay)
            with pytest.raises(EngineError, match="reset"):
                engine.lock_root(key)
            locked_wrongly += engine.read(d.LOCK)
        assert locked_wrongly == 1  # just before the write to LOCK, which no check can follow
