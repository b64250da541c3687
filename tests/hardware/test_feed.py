"""LEAF_SIGN and LEAF_VERIFY, in which software gives the leaf level a digit for each chain."""

import random

import pytest

from winterleaf import EngineError
from winterleaf._native import ffi, lib
from winterleaf.hw import HardwareEngine, run

from ..support import model_for
from . import test_reset
from .benches import device as d
from .benches.device import command
from .registers import Registers
from .test_core import TINY

pytestmark = pytest.mark.long

LAYER, TREE, LEAF = 3, 2**40 + 5, 2**30 + 9
DIGITS = [0, 0, 15, 15, 0, *random.Random(1).choices(range(16), k=60), 15, 0]


class Feeder(Registers):
    """A program that is now and then slower than a chain. Reads of ID stand for its other work."""

    def __init__(self, engine):
        super().__init__(engine)
        self.model, self.dice = model_for(TINY), random.Random(2)
        self.chains = [self.model.chain(LAYER, TREE, LEAF, *step) for step in enumerate(DIGITS)]
        self.set_value(d.PUB_SEED, self.model.seed)
        self.set_value(d.SK_SEED, self.model.sk_seed)
        assert self.run(d.LOAD_SEEDS) == 0
        for i, word in enumerate([LAYER, *divmod(TREE, 2**32), LEAF]):
            self.write(d.LAYER + 4 * i, word)

    def until(self, bits):
        for _ in range(self.dice.choice([0, 0, 0, 1, 7, 4000])):
            self.read(d.ID)
        polls = (self.read(d.STATUS) & bits for _ in range(100_000))
        return next(filter(None, polls))

    def sign(self, digits):
        """The chains of a LEAF_SIGN that wants these digits."""
        digits, chains = list(digits), []
        while digits or len(chains) < len(DIGITS) - 1:
            turns = self.until(d.WANTS_DIGIT | d.HAS_CHAIN)
            if turns & d.HAS_CHAIN and (turns == d.HAS_CHAIN or self.dice.random() < 0.3):
                chains.append(self.result())
                self.write(d.TAKEN, 0)
            else:
                self.write(d.DIGIT, digits.pop(0))
        assert self.finish() == 0
        return [*chains, self.result()]


@pytest.fixture(params=["leaf", "leaf-pipelined"])
def feeder(request):
    with HardwareEngine(request.param) as engine:
        yield Feeder(engine)


def test_signing_gives_each_chain_in_order_however_software_stalls(feeder):
    feeder.write(d.COMMAND, command(d.LEAF, d.LEAF_SIGN))
    assert feeder.sign(DIGITS) == feeder.chains


def test_verifying_gives_the_leaf_without_a_secret_seed(feeder):
    feeder.write(d.ZEROISE, 1)
    feeder.finish()
    assert feeder.run(d.LEAF, d.LEAF_VERIFY) == d.NO_SEEDS
    feeder.set_value(d.PUB_SEED, feeder.model.seed)
    assert [feeder.run(d.LOAD_SEEDS), feeder.run(d.LEAF, d.LEAF_SIGN)] == [0, d.NO_SEEDS]
    feeder.write(d.COMMAND, command(d.LEAF, d.LEAF_VERIFY))
    for i, digit in enumerate(DIGITS):
        if i % 3:  # otherwise the bus waits until the last value has been captured
            feeder.until(d.WANTS_DIGIT)
        feeder.set_value(d.RIGHT, feeder.model.chain(0, 0, 0, i, digit))
        feeder.write(d.DIGIT, digit)
    assert feeder.finish() == 0 and feeder.result() == feeder.model.leaf(0, 0, 0)


def test_a_write_out_of_turn_or_a_digit_too_large_is_an_error_and_changes_nothing(feeder):
    def refusal(register, value):
        feeder.write(register, value)
        return feeder.cause()

    assert refusal(d.DIGIT, 1) == refusal(d.TAKEN, 0) == d.OUT_OF_TURN
    feeder.write(d.COMMAND, command(d.LEAF, d.LEAF_SIGN))
    feeder.until(d.WANTS_DIGIT)
    assert refusal(d.TAKEN, 0) == d.OUT_OF_TURN
    assert refusal(d.DIGIT, 16) == refusal(d.DIGIT, 256) == d.BAD_COMMAND
    feeder.write(d.DIGIT, DIGITS[0])
    assert refusal(d.DIGIT, 1) == d.OUT_OF_TURN
    assert feeder.sign(DIGITS[1:]) == feeder.chains


def test_a_core_has_neither_variant_since_signing_would_pass_its_index_guard():
    with HardwareEngine("core-1x1") as engine:
        core = Registers(engine)
        assert core.load(2, 0, 4) == 0
        assert core.run(d.LEAF, d.LEAF_SIGN) == core.run(d.LEAF, d.LEAF_VERIFY) == d.BAD_COMMAND


@pytest.mark.parametrize("operation", [test_reset.sign, test_reset.verify])
@pytest.mark.parametrize("mishap", ["tamper", "reset"])
def test_a_tamper_or_a_reset_among_the_chains_is_an_error_until_zeroising(operation, mishap):
    with HardwareEngine("leaf") as engine:
        work = operation(engine, TINY)
        for delay in range(2000, 40_000, 4001):
            engine.zeroise()
            getattr(engine, mishap)(delay)
            with pytest.raises(EngineError):
                work()
        engine.zeroise()
        work()


@pytest.mark.parametrize("operation", [test_reset.sign, test_reset.verify])
def test_a_driver_that_sleeps_feeds_nothing_and_is_woken_each_time(operation):
    woken = []
    with HardwareEngine("leaf") as engine:

        @ffi.callback("void(void *)")
        def sleep(_):
            woken.append(any(engine.read(d.EVENTS) & d.DONE for _ in range(200_000)))

        work = operation(engine, TINY)
        engine.zeroise()
        lib.wlf_mmio_use_interrupt(engine.device, sleep, ffi.NULL)
        work()
        lib.wlf_mmio_use_interrupt(engine.device, ffi.NULL, ffi.NULL)
    assert len(woken) > 50 and all(woken)


def test_feeding_fills_the_pipeline():
    plain, pipelined = (run(name, ["sign", "verify"]) for name in ("leaf", "leaf-pipelined"))
    assert [name for name in plain if pipelined[name] > 1.1 * plain[name]] == []
