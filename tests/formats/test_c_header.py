"""`export --format c`."""

import subprocess
from pathlib import Path

import pytest

from winterleaf import FormatError

from ..support import ROOT, output, run
from ..support.exported import key_of

STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror", f"-I{ROOT}/include"]


def errors_of(source, *flags):
    command = ["cc", *STRICT, "-fsyntax-only", "-I.", "-xc", *flags, "-"]
    return subprocess.run(command, input=source, capture_output=True, text=True).stderr


def test_four_keys_go_into_one_file_with_the_standard_s_sizes():
    sets = ["XMSS-SHA2_16_256", "XMSS-SHA2_16_256", "XMSSMT-SHA2_20/2_256", "XMSS-SHA2_10_512"]
    source = "#include <stdio.h>\n#include <winterleaf/params.h>\n"
    for i, name in enumerate(sets):
        key_of(name, i).save(f"pub{i}")
        run(f"export pub{i} --format c --name Key{i} -o key{i}.h")
        source += 2 * f'#include "key{i}.h"\n'
    values = "KEY#_SCHEME == WLF_XMSSMT, KEY#_BYTES, KEY#_SIGNATURE_BYTES, Key#[9]"
    shown = f'printf("%d %d %d %d\\n", {values});'
    calls = "".join(shown.replace("#", str(i)) for i in range(4))
    Path("main.c").write_text(f"{source}int main(void) {{ {calls} }}\n")
    output("cc", *STRICT, "main.c")
    assert output("./a.out") == "0 68 2692 0\n0 68 2692 1\n1 68 4963 2\n0 132 9092 3\n"


def test_two_keys_under_one_name_do_not_compile():
    for i in range(2):
        key_of("XMSS-SHA2_16_256", i).save(f"{i}.h", "c")
    assert "redefinition" in errors_of('#include "0.h"\n#include "1.h"\n')


@pytest.mark.parametrize("language", ["-xc", "-xc++"])
@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("XMSS-SHA2_16_256", "FAMILY=WLF_SHA2_256 H=16", "FAMILY=WLF_SHA2_256 H=10"),
        ("XMSS-SHAKE256_10_192", "FAMILY=WLF_SHAKE256_192 H=10", "FAMILY=WLF_SHA2_192 H=10"),
        ("XMSSMT-SHAKE_20/4_256", "FAMILY=WLF_SHAKE_256 H=20 D=4", "FAMILY=WLF_SHAKE_256 H=20"),
        ("XMSS-SHA2_4_512_w4", "FAMILY=WLF_SHA2_512 H=4 LOG_W=2", "FAMILY=WLF_SHA2_512 H=4"),
    ],
)
def test_a_build_for_another_set_stops_and_is_told_the_right_one(language, name, right, wrong):
    right, wrong = ([f"-DWLF_FIXED_{each}" for each in flags.split()] for flags in (right, wrong))
    key_of(name).save("key.h", "c")
    assert errors_of('#include "key.h"\n', language, *right) == ""
    assert f"Build with {' '.join(right)}" in errors_of('#include "key.h"\n', language, *wrong)


@pytest.mark.parametrize(
    "name", ["", "2nd", "a-b", "a[1]; int b", "a\n", "clé", "_Key", "int", "new", "WLF_x", "a" * 48]
)
def test_a_name_must_be_an_identifier_of_the_user_s_own(name):
    with pytest.raises(FormatError):
        key_of("XMSS-SHA2_16_256").export("c", name=name)


def test_the_command_writes_nothing_for_a_bad_name_or_another_format():
    key_of("XMSS-SHA2_16_256").save("pub")
    assert "cannot name a key" in run("export pub --format c --name a.b -o out", 2).err
    assert "only the formats c" in run("export pub --format pem --name a -o out", 2).err
    assert not Path("out").exists()
