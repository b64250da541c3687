"""The manual's worked examples and reset values, from its pages, and its rules for programs."""

import pytest

from winterleaf.hw import HardwareEngine

from .benches import device as d
from .manual import follow, rows
from .registers import Registers


@pytest.fixture
def engine():
    with HardwareEngine("core-1x1") as engine:
        yield engine


@pytest.mark.parametrize("heading", ["Verifying", "Signing"])
def test_the_worked_example_runs(engine, heading):
    follow(engine, heading)


def test_the_worked_verification_rejects_another_message(engine):
    with pytest.raises(AssertionError, match="VERDICT differs"):
        follow(engine, "Verifying", tail=bytes(4))


def test_each_register_reads_its_reset_value(engine):
    follow(engine, "Verifying")
    engine.write(d.IRQ_ENABLE, 7)
    engine.write(d.LOCK, 1)
    engine.write(d.COMMAND, 0)
    engine.reset()
    assert engine.read(d.IRQ_ENABLE) == d.DONE  # the harness sets that bit, to count cycles
    engine.write(d.IRQ_ENABLE, 0)
    documented = {
        name: (int(offset, 16), int(reset, 0))
        for offset, name, access, reset, _ in rows("registers.md", "Registers")
        if "r" in access and reset != "the design's"
    }
    assert {"ID", "VERDICT", "LOCK", "DATA"} < documented.keys()
    assert {name: (at, engine.read(at)) for name, (at, _) in documented.items()} == documented


@pytest.mark.parametrize("register", [d.KEY, d.LEFT, d.RIGHT])
def test_the_inputs_are_locked_during_zeroising_and_a_whole_operation(engine, register):
    registers = Registers(engine)
    registers.load(0)
    for start in [(d.COMMAND, d.VERIFY), (d.ZEROISE, 1)]:
        engine.write(*start)
        for _ in range(10):
            engine.read(d.ID)
        engine.write(register, 0)
        assert registers.cause() == d.BUSY


def test_the_cause_outlasts_a_later_error_a_good_command_and_zeroising(engine):
    for register, value in [(d.COMMAND, 0), (d.MESSAGE, 0), (d.COMMAND, 1), (d.ZEROISE, 1)]:
        engine.write(register, value)
        while (status := engine.read(d.STATUS)) & 1:
            pass
        assert status >> 4 & 15 == d.BAD_COMMAND


def test_zeroising_clears_the_set(engine):
    """No design has the hash 3, so no command runs until SET has changed."""
    registers = Registers(engine)
    engine.write(d.SET, 3 << 8)
    assert registers.run(d.HASH_FIRST) == d.BAD_COMMAND
    engine.write(d.ZEROISE, 1)
    assert registers.finish() == 0 and registers.run(d.HASH_FIRST) == 0
