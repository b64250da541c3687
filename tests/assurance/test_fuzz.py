"""A short run of each fuzzer, from a fixed seed. fuzz/__main__.py makes the long one."""

import importlib.util
import subprocess
from pathlib import Path

import pytest

from ..support import output, program, require
from .fuzz import targets

pytestmark = pytest.mark.long


def fuzz(name, runs, library=None):
    command = targets.prepare(name, Path.cwd(), library)
    options = ["-seed=1", f"-runs={runs}", "-entropic_scale_per_exec_time=0"]
    done = subprocess.run([*command, *options, "corpus"], capture_output=True, errors="replace")
    assert done.returncode == 0 and f"Done {runs} runs" in done.stderr, done.stderr[-4000:]


def test_the_verifier_and_the_c_readers_withstand_fuzzing():
    runtime = output(program("clang"), "-print-runtime-dir").strip()
    require(any(Path(runtime).glob("*fuzzer*")), "clang's libFuzzer is not installed")
    library = targets.compile_library(Path("library").absolute())
    fuzz("verifier", 2000, library)
    fuzz("traversal", 5000, library)
    fuzz("key_files", 20000, library)
    fuzz("replies", 20000, library)


@pytest.mark.skipif(not importlib.util.find_spec("atheris"), reason="atheris needs x86-64 Linux")
def test_the_file_readers_withstand_fuzzing():
    fuzz("readers", 500)
