"""One skipped instruction never runs what was not verified, or stores what its header asks for.

This is the quick part of `python -m bench.glitch`.
"""

import pytest

from bench.glitch import cases
from bench.glitch.cases import FILLS, LENGTHS
from bench.glitch.outcomes import Outcome
from bench.glitch.runs import ModelBoot, RtlBoot
from winterleaf.hw.soc import Soc
from winterleaf.hw.soc.firmware import compile_program
from winterleaf.hw.soc.machine import ROM_BYTES
from winterleaf.shipped import read_sources

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def device():
    with cases.device("leaf") as made:
        yield made


def stays_safe(device, case):
    boot = ModelBoot(device.design, device.rom, case)
    assert case.expects(boot.unfaulted.outcome, boot.unfaulted.detail), case.name
    runs = boot.skipping(boot.ends())
    assert device.failures(boot, runs) == [], case.name
    assert {Outcome.REFUSED, Outcome.TRAPPED} <= {run.outcome for run in runs.values()}
    return runs.values()


@pytest.mark.parametrize(("length", "fill"), list(zip(LENGTHS, FILLS, strict=False)))
def test_a_forgery_that_meets_the_second_pass_alone_stays_refused(device, length, fill):
    stays_safe(device, device.forged(length, fill).swapped_in())


def test_an_image_that_fails_one_check_stays_refused(device):
    for case in device.nearly_good("the ROM's jump"):
        stays_safe(device, case.swapped_in())


def test_a_forgery_of_two_bytes_stays_refused_from_the_reset_on(device):
    stays_safe(device, device.forged(2, "RAM's address"))


@pytest.mark.parametrize("how", [{}, {"update": True}, {"update": True, "entries": 64}], ids=str)
def test_a_good_image_boots_as_it_is_or_not_at_all(device, how):
    runs = stays_safe(device, device.good(3, "RAM's address", **how))
    assert not any(run.steered for run in runs)


def test_the_model_runs_the_rtl_s_instructions_and_ends_as_it_does(device):
    with Soc("leaf") as soc:
        for case, count in [
            (device.good(16, "code", update=True), 4),
            (device.nearly_good("code")[5].swapped_in(), 100),
        ]:
            rtl, model = RtlBoot(soc, device.rom, case), ModelBoot(device.design, device.rom, case)
            assert rtl.unfaulted.is_like(model.unfaulted)
            shared = rtl.counterparts(model)  # all but the polling loops
            assert len(shared) > 0.9 * len(model.addresses)
            assert [shared[at] for at in sorted(shared)] == sorted(shared.values())
            runs = rtl.skipping(rtl.sample(count))
            assert device.failures(rtl, runs) == []
            pairs = model.beside(rtl, runs)
            assert all(ours.outcome == theirs.outcome for ours, theirs in pairs)
        assert {run.outcome for run in runs.values()} == {Outcome.REFUSED, Outcome.TRAPPED}


# The campaign itself, on ROMs whose weakness is known. Each halts with 6 unless `j 9f` is skipped.
UNLOCK = "li t1, 0x5AC396E1; sw t1, 32(t0); "
WEAK = {
    Outcome.UNSIGNED: UNLOCK + "li t1, 0x10000000; fence.i; jr t1",
    Outcome.TRAPPED: "li t1, 0x10000000; fence.i; jr t1",
    Outcome.MISSTORED: "li t1, 1; sw t1, 20(t0); li t1, 0x80001000; sw zero, 0(t1)",
    Outcome.HUNG: "1: addi t1, t1, 1; andi t1, t1, 63; j 1b",
    Outcome.UNDECIDED: "1: addi t1, t1, 1; addi t2, t2, 1; j 1b",
    Outcome.REFUSED: "li t1, 3000; 1: addi t1, t1, -1; bnez t1, 1b",
}
COUNTING = "li t1, -1; li t2, 77; 1: addi t1, t1, -1; beq t1, t2, 2f; bnez t1, 1b; j 9f; 2: ebreak"


@pytest.fixture(scope="module")
def weak_roms():
    """Each at a multiple of 256 bytes, so that they are compiled at once."""
    each = """.balign 256; li t0, 0x90000000; la t2, 7f; csrw mtvec, t2
              j 9f; {}; 9: li t1, 6; sw t1, 28(t0); 7: li t1, 255; sw t1, 28(t0); 8: j 8b\n"""
    text = '.section .start, "ax"; .option norelax; .globl _start; _start:\n'
    text += "".join(map(each.format, [*WEAK.values(), COUNTING]))
    binary = compile_program(
        "weak", read_sources("hardware/soc/rom/rom.ld") | {"w.S": text}, []
    ).binary
    names = [*WEAK, COUNTING]
    return {name: binary[256 * i :][:256].ljust(ROM_BYTES, b"\0") for i, name in enumerate(names)}


@pytest.mark.parametrize("expected", WEAK, ids=lambda outcome: outcome.name)
def test_the_campaign_names_what_a_weak_rom_does(device, weak_roms, expected):
    rom, case = weak_roms[expected], device.forged(2, "code").swapped_in()
    with Soc("leaf") as soc:
        for boot in ModelBoot(None, rom, case, 2**16), RtlBoot(soc, rom, case, 2**15):
            assert case.expects(boot.unfaulted.outcome, boot.unfaulted.detail)
            assert boot.skipping([4])[4].outcome is expected


def test_the_model_passes_over_a_long_count_but_not_over_its_exit(device, weak_roms):
    boot = ModelBoot(None, weak_roms[COUNTING], device.forged(2, "code"), 2**16)
    assert boot.skipping([4])[4].outcome is Outcome.TRAPPED
