"""The fuzzers, as commands that take libFuzzer's options."""

import sys

from ...support import output
from ..building import FLAGS, HERE, sources

IN_C = ("verifier", "traversal", "key_files", "replies")
NAMES = (*IN_C, "readers")

_CLANG = ["clang", *FLAGS, "-O1", "-g"]
_SANITISERS = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]


def compile_library(folder):
    """Tracing comparisons, or the hashes' one path, would take most of the time to no gain."""
    folder.mkdir(parents=True, exist_ok=True)
    guided = sources("core/*.c", "tests/support/fixture.c")
    coverage = "-fsanitize-coverage=inline-8bit-counters,pc-table"
    output(*_CLANG, *_SANITISERS, coverage, "-c", *guided, cwd=folder)
    output(*_CLANG, "-fsanitize=address", "-c", *sources("engines/portable/*.c"), cwd=folder)
    return sorted(folder.glob("*.o"))


def prepare(name, folder, library=None):
    """Builds the fuzzer, and makes room for its corpus."""
    (folder / "corpus").mkdir(parents=True, exist_ok=True)
    if name not in IN_C:
        return [sys.executable, HERE / "fuzz" / f"{name}.py"]
    files = [HERE / "fuzz" / f"{name}.c", *(library or compile_library(folder / "library"))]
    if name == "key_files":
        files += sources(*(f"host/verify/{part}.c" for part in ("armour", "keys", "text")))
    if name == "replies":
        files += sources("host/pkcs11/replies.c")
    output(*_CLANG, *_SANITISERS, "-fsanitize=fuzzer", *files, "-o", folder / name)
    return [folder / name, "-entropic_scale_per_exec_time=1", "-len_control=10"]
