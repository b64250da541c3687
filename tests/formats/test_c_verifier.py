"""`export --format verifier`, on this machine's CPU."""

import re
import subprocess
from pathlib import Path

import pytest

from winterleaf import WouldOverwrite

from ..support import ROOT, SMALL, long_except, output, program, run
from ..support.exported import FAMILIES, LEVELS, STRICT, claims, key_of, modelled

# Reads a signature and a message of 7 bytes.
CALLER = """
#include <stdio.h>
#include "winterleaf_verify.h"
int main(void) {
  static uint8_t in[WINTERLEAF_VERIFY_SIGNATURE_BYTES + 99];
  size_t size = fread(in, 1, sizeof in, stdin) - 7;
  return printf("%lx", (unsigned long)winterleaf_verify(in + size, 7, in, size)) < 0;
}
"""


def check_verdicts(key, signature):
    for message, claimed, verdict in claims(key, signature):
        done = subprocess.run("./a.out", input=claimed + message, capture_output=True, check=True)
        assert (int(done.stdout, 16), done.stderr) == (verdict, b"")


def compile_quietly(*command):
    done = subprocess.run(command, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("name", long_except(FAMILIES, FAMILIES[0]))
def test_it_takes_the_model_s_signature_and_no_other(name):
    key, signature = modelled(name)
    key.save_verifier(".")
    Path("main.c").write_text(CALLER)
    compile_quietly("cc", *STRICT, "-fsanitize=address,undefined", "main.c", "winterleaf_verify.c")
    check_verdicts(key, signature)


@pytest.mark.long
@pytest.mark.parametrize("compiler", ["gcc", "clang"])
@pytest.mark.parametrize("level", LEVELS)
def test_cpp_calls_it_at_every_level_and_it_needs_only_two_functions(compiler, level):
    key, signature = modelled(FAMILIES[0])
    key.save_verifier(".")
    Path("main.cpp").write_text(CALLER)
    compile_quietly(program(compiler), level, *STRICT, "-c", "winterleaf_verify.c")
    compile_quietly("c++", "-Wall", "-Wextra", "-Wpedantic", "main.cpp", "winterleaf_verify.o")
    check_verdicts(key, signature)
    external = output(program("nm"), "--extern-only", "winterleaf_verify.o")
    names = {*re.findall(r" _?([a-z]\w+)$", external, re.MULTILINE)}
    assert names - {"memcpy", "memset"} == {"winterleaf_verify"}


@pytest.mark.long
def test_two_verifiers_and_the_library_s_headers_share_a_program():
    (old, by_old), (new, by_new) = map(modelled, FAMILIES[:2])
    for name, key in ("old_verify", old), ("new_verify", new):
        key.save(name)
        run(f"export {name} --format verifier --name {name} -o deep/down")
    arrays = "".join(
        f"const uint8_t s{i}[] = {{{str([*s])[1:-1]}}};\n" for i, s in enumerate([by_old, by_new])
    )
    calls = [
        f'({f}_verify("message", 7, {s}, sizeof {s}) == WLF_VALID)'
        for f in ("old", "new")
        for s in ("s0", "s1")
    ]
    Path("main.c").write_text(
        '#include <stdio.h>\n#include "old_verify.h"\n'
        '#include <winterleaf/verify.h>\n#include "new_verify.h"\n'
        f'{arrays}int main(void) {{ printf("%d%d%d%d", {", ".join(calls)}); }}\n'
    )
    compile_quietly(
        "cc", f"-I{ROOT}/include", "-Ideep/down", "main.c", *Path("deep/down").glob("*.c")
    )
    assert output("./a.out") == "1001"


def test_it_has_nothing_that_signs():
    source, _ = key_of(SMALL).save_verifier(".")
    functions = re.findall(r"^\w[^=\n]*?\b(\w+)\(", source.read_text(), re.MULTILINE)
    assert "wlf_compare_roots" in functions
    assert not [name for name in functions if re.search("secret|_sign(?!ature)|cache|bds", name)]


@pytest.mark.parametrize(
    ("source", "flags", "complaint"),
    [
        ('#include "a/winterleaf_verify.c"', ["-xc++"], "compile this file as C"),
        (
            '#include "a/winterleaf_verify.h"\nvoid f(void) { winterleaf_verify(0, 0, 0, 0); }',
            ["-xc"],
            "unused.result",
        ),
    ],
)
def test_the_compiler_names_a_misuse(source, flags, complaint):
    key_of(SMALL).save_verifier("a")
    done = subprocess.run(["cc", "-c", *flags, "-"], input=source, capture_output=True, text=True)
    assert re.search(complaint, done.stderr)


def test_it_replaces_only_this_key_s_verifier_unless_forced():
    first, second = key_of(SMALL, 1), key_of(SMALL, 2)
    paths = first.save_verifier("out")
    before = [path.read_bytes() for path in first.save_verifier("out")]
    with pytest.raises(WouldOverwrite, match="not a verifier for this key"):
        second.save_verifier("out")
    assert [path.read_bytes() for path in paths] == before
    second.save_verifier("out", force=True)
    assert all(second.root.hex() in path.read_text() for path in paths)

    paths[0].unlink()
    paths[1].write_text("/* my own */")
    with pytest.raises(WouldOverwrite):
        second.save_verifier("out")
    assert not paths[0].exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-o -", "must name a folder"),
        ("-o pub", "Not a directory"),
        ("-o out --name a.b", "cannot name"),
        ("-o out --name resume", "has that name for something else"),
        ("-o out --name memcpy", "has that name for something else"),
    ],
)
def test_the_command_writes_nothing_after_a_mistake(options, cause):
    key_of(SMALL).save("pub")
    assert cause in run(f"export pub --format verifier {options}", 2).err
    assert [path.name for path in Path().iterdir()] == ["pub"]
