"""What `make verifiers` builds. zig takes up to minutes to build each target's C library, so
only one target is linked and run, unless WINTERLEAF_EMULATE=all. That needs Wine too."""

import os
import re
import subprocess
from pathlib import Path

import pytest
from elftools.elf.elffile import ELFFile

from bench import standalone

from ..assurance.building import FLAGS, sources
from ..support import ROOT, cross, program
from ..support.standalone import ONE, TWO, runner, valid_line, write_files, write_signed

pytestmark = pytest.mark.long

EVERY = os.environ.get("WINTERLEAF_EMULATE") == "all"


def check(verify):
    write_files()
    awkward = b"line\r\nend of text\x1a\n"  # which a stream in text mode would change
    write_signed("é漢🌿", message=awkward)
    assert verify("--pub one.pub é漢🌿", 0).out == valid_line("é漢🌿", ONE)
    assert verify("--pub one.pub --sig é漢🌿.sig -", 0, awkward).out == valid_line("-", ONE)
    assert verify("two --pub two.pub forged bare", 1).out == valid_line("two", TWO)
    assert '"error": "file"' in verify("--json --pub one.pub bare", 2).out
    assert "is a folder" in verify("--pub one.pub ./", 2).err
    assert "one stream" in verify("--pub - --sig one.sig -", 2).err
    assert "no option --force" in verify("--pub one.pub one --force", 2).err


def test_the_manual_s_table_has_the_makefile_s_targets():
    listed = re.findall(r"^TARGETS := (.*)", (ROOT / "Makefile").read_text(), re.M)
    assert listed == [" ".join(standalone.TARGETS)]


def check_linux(built, cpu):
    with built.open("rb") as file:
        assert not [*ELFFile(file).iter_segments("PT_INTERP")]
    check(runner(program(f"qemu-{cpu}"), built))


def check_windows(built, _cpu):
    """Wine's server must not be the program's child, or it would hold the pipes open."""
    Path("wine").mkdir()
    settings = {"WINEPREFIX": str(Path("wine").absolute()), "WINEDEBUG": "-all"}
    environment = os.environ | settings | {"LC_ALL": "C.UTF-8"}
    quietly = {"env": environment, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    subprocess.run([program("wineserver"), "--persistent"], check=True, **quietly)
    try:
        subprocess.run([program("wine"), "wineboot", "--init"], check=True, **quietly)
        check(runner("wine", built, env=environment))
    finally:
        subprocess.run(["wineserver", "--kill"], **quietly)  # that of this prefix only


def check_macos(built, cpu):
    code = {"aarch64": "0c000001", "x86_64": "07000001"}[cpu]
    assert built.read_bytes()[:8].hex() == f"cffaedfe{code}"  # Mach-O, and its CPU


@pytest.mark.parametrize("target", standalone.TARGETS if EVERY else ["aarch64-linux-musl"])
def test_the_program_is_built_and_what_can_run_gives_the_right_verdicts(target, tmp_path):
    cpu, system, *_ = target.split("-")
    checks = {"linux": check_linux, "windows": check_windows, "macos": check_macos}
    checks[system](standalone.build(target, tmp_path), cpu)


@pytest.mark.parametrize(
    ("target", "other"), [("x86_64-windows-gnu", "posix"), ("aarch64-macos", "windows")]
)
def test_its_own_files_compile_for_the_other_systems(target, other):
    flags = [*FLAGS, "-O1", '-DWLF_VERSION="0"', "-D_POSIX_C_SOURCE=200809L", "-c"]
    for source in sources("host/verify/*.c"):
        if source.stem != other:
            cross.call(*cross.cc(target), *flags, source, "-o", "object")
