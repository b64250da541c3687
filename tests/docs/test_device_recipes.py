"""The snippets of docs/device.md, taken from the page, and what keeps their build sound."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from winterleaf._native import lib

from ..support import ROOT, output

PAGE = (ROOT / "docs/device.md").read_text()
BUILD, INFO, VERIFY, SPLIT = re.findall(r"```sh\n(.*?)```", PAGE, re.S)
COMPILE, SOURCES = re.fullmatch(r'(.*?)("\$WINTERLEAF"/core.*) -o firmware\n', BUILD, re.S).groups()
SIGNER = "\n".join(re.findall(r"```c\n(.*?)```", PAGE, re.S))
STRICT = "-Wall -Wextra -Wpedantic -Werror"


@pytest.fixture(autouse=True)
def workbench(isolated, monkeypatch):
    monkeypatch.setenv("WINTERLEAF", str(ROOT))
    monkeypatch.setenv("WINTERLEAF_PASSPHRASE", "a passphrase for the test")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    Path("signer.c").write_text(SIGNER)
    shutil.copy(ROOT / "tests/docs/recipe_platform.c", "platform.c")
    new_device()


def new_device(pages=16):
    Path("flash.bin").write_bytes(b"\xff" * pages * 2048)


def shell(script):
    return output("sh", "-ec", script)


def device(call, data=b"", status=lib.WLF_OK):
    done = subprocess.run(["./firmware", call], input=data, capture_output=True)
    assert done.returncode == status
    return done.stdout


def sign_readings():
    for index in range(3):
        Path("reading").write_bytes(reading := b"%d degrees" % index)
        Path("reading.sig").write_bytes(signature := device("send_signature", reading))
        assert int.from_bytes(signature[:4]) == index
    shell(VERIFY)


@pytest.mark.parametrize(("flag", "pages"), [("", 16), ("-DWITH_NODES", 37)])
def test_a_device_makes_its_key_and_signs(flag, pages):
    """With height 10, as plain C takes over a minute for the page's 16."""
    new_device(pages)
    shell(BUILD.replace("-O2", f"-O2 {STRICT} {flag}").replace("_H=16", "_H=10"))
    device("send_public_key", status=lib.WLF_ERR_ARGUMENT)
    device("make_key")
    Path("sensor-7.pub").write_bytes(device("send_public_key"))
    assert "XMSS-SHA2_10_256" in shell(INFO)
    sign_readings()


@pytest.mark.long
def test_a_device_takes_the_default_key_and_no_other_device_does():
    shell(BUILD.replace("-O2", f"-O0 {STRICT}"))
    Path("sensor-7.id").write_bytes(device("send_id"))
    shell(SPLIT)
    device("take_key", file := Path("sensor-7.bin").read_bytes())
    sign_readings()
    new_device()
    device("send_id")
    device("take_key", file, status=lib.WLF_ERR_ADDRESSEE)


def test_the_page_states_the_memory_that_the_macro_gives():
    stated = re.search(r"needs ([\d,]+) bytes", PAGE)[1].replace(",", "")
    Path("signer.c").write_text(f'{SIGNER}_Static_assert(MEMORY_BYTES == {stated}, "");')
    shell(f"{COMPILE} -fsyntax-only signer.c")


@pytest.mark.parametrize(
    ("height", "pattern"), [(10, r"([\d,]+) pages for"), (16, r"([\d,]+) for h")]
)
def test_the_page_states_the_pages_that_the_nodes_need(height, pattern):
    stated = re.search(pattern, PAGE)[1].replace(",", "")
    Path("signer.c").write_text(f'{SIGNER}_Static_assert(NODE_PAGES == {stated}, "");')
    shell(f"{COMPILE.replace('_H=16', f'_H={height}')} -fsyntax-only signer.c")


def links(*objects):
    command = ["cc", "-Wl,--gc-sections", *objects, "-o", "firmware"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0 or "undefined" in done.stderr, done.stderr
    return done.returncode == 0


@pytest.mark.long
def test_files_with_different_fixed_macros_do_not_link():
    build = COMPILE.replace("-O2", "-O0 -ffunction-sections -c")
    shell(f"{build} {SOURCES}")
    objects = {path.name for path in Path().glob("*.o")}
    engine = "-DWLF_FIXED_ENGINE='\"engines/portable/fixed.h\"'"
    for old, new, same in [
        ("=WLF_SHA2_256", "=0 -DWLF_FIXED_D=1", True),
        ("=WLF_SHA2_256", "=WLF_SHA2_192", False),
        ("_H=16", "_H=10", False),
        ("_H=16", "_H=16 -DWLF_FIXED_D=2", False),
        ("_H=16", "_H=16 -DWLF_FIXED_LOG_W=2", False),
        (engine, "", False),
        (engine, f"{engine} -DWLF_MMIO_FEATURES=1", False),
    ]:
        shell(f"{build.replace(old, new)} signer.c -o other")
        assert links(*objects - {"signer.o"}, "other") == same, new

    for part in ("ERASED=0", "UNIT=32", "READ_FAULTS"):
        shell(f"{build} -DWLF_FLASH_{part} platform.c -o other")
        assert not links(*objects - {"platform.o"}, "other"), part

    # A file of the library that was built without them may link only if that changes nothing.
    assert links(*objects)
    firmware = Path("firmware").read_bytes()
    Path("generic").mkdir()
    library = SOURCES.replace("signer.c platform.c", "")
    shell(f"cd generic; {re.sub(r'-DWLF_FIXED_[^ ]+', '', build)} {library}")
    for other in Path("generic").iterdir():
        if links(*(other if name == other.name else name for name in objects)):
            assert Path("firmware").read_bytes() == firmware, other.name


@pytest.mark.parametrize("call", ["wlf_verify(0, 0, 0, 0, 0, 0)", "wlf_verify_finish(0)"])
def test_a_verdict_that_is_ignored_gets_a_warning(call):
    Path("boot.c").write_text(f"#include <winterleaf/verify.h>\nvoid boot(void) {{ {call}; }}\n")
    done = subprocess.run(["cc", f"-I{ROOT}/include", "-c", "boot.c"], capture_output=True)
    assert b"unused-result" in done.stderr
