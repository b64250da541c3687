"""The command at a terminal, where it may ask."""

import os
import pty
import shutil
import sys
from pathlib import Path

import pytest

from winterleaf import PublicKey, UnknownPast, read_info

from ..support import COMMAND, SMALL, seeds_for, sign, span

NEW = "keygen --key new --pub new.pub"


class Terminal:
    """A command on a terminal of its own."""

    def __init__(self, line):
        self.pid, self.descriptor = pty.fork()
        if self.pid == 0:
            os.execv(sys.executable, COMMAND + line.split())
        self.screen = b""

    def answer(self, prompt, keys):
        start = len(self.screen)
        while prompt not in self.screen[start:]:
            self.screen += os.read(self.descriptor, 1000)
        os.write(self.descriptor, keys)

    def finish(self):
        status = os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])
        os.close(self.descriptor)
        return status


pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")


def test_a_terminal_is_asked_for_the_passphrase_twice_and_does_not_show_it():
    terminal = Terminal(f"{NEW} --params {SMALL}")
    terminal.answer(b"New passphrase:", b"open sesame\n")
    terminal.answer(b"confirmation:", b"open sesame\n")
    terminal.answer(b"signatures", b"")
    assert terminal.finish() == 0 and b"sesame" not in terminal.screen
    assert read_info("new").encrypted and read_info("new").public_key == PublicKey.load("new.pub")


def test_long_work_shows_a_bar_and_ctrl_c_leaves_nothing():
    terminal = Terminal(f"{NEW} --params XMSS-SHAKE_20_512 --no-passphrase")
    terminal.answer(b"0%", b"\x03")
    terminal.answer(b"error: interrupted", b"")
    assert terminal.finish() == 2 and b"Traceback" not in terminal.screen
    assert list(Path().iterdir()) == []


def test_a_keys_name_cannot_steer_the_prompt(key):
    key.change_passphrase("word")
    shutil.copy("key", "\x1b[2Jkey")
    terminal = Terminal("info \x1b[2Jkey --check")
    terminal.answer(b"key:", b"word\n")
    terminal.answer(b"passed", b"")
    assert terminal.finish() == 0 and b"\x1b[2J" not in terminal.screen


def test_adopt_works_the_next_index_out_from_released_signatures(key):
    shutil.copy("key", "backup")
    Path("releases").mkdir()
    key.reserve(6).close()
    Path("releases/firmware.sig").write_bytes(key.sign(b"firmware"))
    terminal = Terminal("adopt --key backup --record new")
    terminal.answer(b"to stop:", b"missing\n")
    terminal.answer(b"to stop:", b"releases\n")
    terminal.answer(b"split off:", b"60\n")
    terminal.answer(b"[y/N]:", b"y\n")
    terminal.answer(b"left", b"")
    assert terminal.finish() == 0 and span("backup") == (7, 60)


@pytest.mark.parametrize(("answer", "signs"), [(b"y\n", True), (b"\n", False)])
def test_a_key_from_a_seed_file_signs_only_if_the_statement_is_confirmed(answer, signs):
    Path("seeds").write_bytes(seeds_for(SMALL))
    terminal = Terminal(f"{NEW} --params {SMALL} --seed-file seeds --no-passphrase")
    terminal.answer(b"to stop:", b"3:64\n")
    terminal.answer(b"[y/N]:", answer)
    terminal.answer(b"public key", b"")
    assert terminal.finish() == 0
    if signs:
        assert sign("new") == 3
    else:
        with pytest.raises(UnknownPast):
            sign("new")
