"""What the system lets code reach, before the ROM's verdicts and after."""

import struct

import pytest

from winterleaf.hw.soc import Soc

from ..support.images import HALT_42

RAM, FLASH, SYSTEM, SLOT = 0x1000_0000, 0x8000_0000, 0x9000_0000, 0xA000_0000
VALID, PROGRAM, HALT, VERDICT = 0x5AC396E1, SYSTEM + 20, SYSTEM + 28, SYSTEM + 32
T0, T1, T2 = 5, 6, 7


def words(*values):
    return struct.pack(f"<{len(values)}I", *values)


def li(register, value):
    upper = (value + 0x800) & 0xFFFFF000
    return words(upper | register << 7 | 0x37, value << 20 & 0xFFF00000 | register * 0x8080 | 0x13)


def store(address, value):
    return li(T0, address) + li(T1, value) + words(0x0062A023)


def load(address):
    return li(T0, address) + words(0x0002A303)


def jump(address):
    return li(T0, address) + words(0x0000100F, 0x00028067)


@pytest.fixture
def soc():
    with Soc("leaf") as made:
        yield made


def exit_code(soc, code, verdicts=0):
    """Runs a ROM that halts with 1 at its end and with 9 on a trap. RAM and flash halt with 42."""
    traps = li(T0, 0x400) + words(0x30529073)
    rom = traps + store(VERDICT, VALID) * (verdicts == 2) + code + store(HALT, 1)
    rom = rom.ljust(0x400, b"\0") + store(HALT, 9)
    soc.rom[: len(rom)] = rom
    soc.reset()
    if verdicts == 1:
        soc.skip_first_pass()
    soc.ram[:16] = soc.flash[0x4000:0x4010] = HALT_42
    soc.run(5000)
    return soc.exit_code


@pytest.mark.parametrize("address", [RAM, FLASH + 0x4000])
def test_nothing_but_the_rom_runs_before_the_second_verdict(soc, address):
    assert [exit_code(soc, jump(address), verdicts) for verdicts in range(3)] == [9, 9, 42]


def test_code_that_has_won_the_first_pass_does_not_get_to_give_the_second_verdict(soc):
    halts_in_the_second_pass = load(VERDICT) + words(0x00030463, 0x00000000)  # beqz t1, +8; a trap
    assert exit_code(soc, halts_in_the_second_pass + store(VERDICT, VALID) * 3 + jump(RAM)) == 9


@pytest.mark.parametrize("verdict", [0, 1, 0x253C691E, VALID ^ 1, VALID ^ 1 << 31])
def test_any_other_verdict_halts(soc, verdict):
    assert exit_code(soc, store(VERDICT, verdict) + jump(RAM), 1) == 255


def test_no_address_has_an_alias(soc):
    sizes = {0: 16 << 10, RAM: 128 << 10, FLASH: 256 << 10, SYSTEM: 64, SLOT: 4096}
    for base, size in sizes.items():
        assert exit_code(soc, load(base + size - 4), 2) == 1
        for stray in (base + (1 << bit) for bit in range(size.bit_length() - 1, 28)):
            assert exit_code(soc, load(stray), 2) == 255, hex(stray)
            assert exit_code(soc, jump(stray), 2) == 9, hex(stray)
            assert exit_code(soc, store(stray, 0), 2) == 255 and soc.ram[:16] == HALT_42
    assert exit_code(soc, store(0, 0), 2) == exit_code(soc, load(0x2000_0000), 2) == 255


def test_nothing_runs_after_a_halt(soc):
    """The simulation goes on until the UART has sent its last byte."""
    halts = li(T0, SYSTEM) + li(T1, 3) + li(T2, RAM) + words(0x0062A023, 0x0062AE23, 0x0003A023)
    assert exit_code(soc, halts, 2) == 3 and soc.ram[:16] == HALT_42


def test_the_second_pass_writes_only_the_boot_state_and_firmware_only_the_rest(soc):
    places, written = [0x1FFC, 0x2000], []
    for verdicts in range(3):
        soc.flash[0x1FFC:0x2004] = b"\xff" * 8
        exit_code(
            soc, store(PROGRAM, 1) + b"".join(store(FLASH + at, 0) for at in places), verdicts
        )
        written.append([at for at in places if soc.flash[at] == 0])
    assert written == [[], [0x1FFC], [0x2000]]
