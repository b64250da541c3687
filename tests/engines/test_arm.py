"""The Arm engines, built by the project's own CMake and run under qemu."""

import pytest

from ..support import ROOT, cross, output, program

pytestmark = pytest.mark.long

TARGET = "aarch64-linux-musl"


def test_the_arm_engines_give_the_known_answers_and_agree_with_the_portable_one():
    qemu, cc = program("qemu-aarch64"), cross.cc(TARGET)
    cross.build(
        TARGET,
        "winterleaf_static",
        CMAKE_C_FLAGS="-O2 -g0 -c",  # so that CMake's probes never link, which would build musl
        CMAKE_TRY_COMPILE_TARGET_TYPE="STATIC_LIBRARY",
    )
    flags = ["-O2", "-fno-builtin", "-Wall", "-Wextra", "-Werror", f"-I{ROOT}", f"-I{ROOT}/include"]
    cross.call(*cc, *flags, "-c", ROOT / "tests/engines/arm_engines.c", "-o", "test.o")
    cross.call(*cc, "-nostdlib", "-static", "test.o", "libwinterleaf.a", "-o", "test")
    output(qemu, "test")
