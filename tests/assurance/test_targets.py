"""The C tests on PowerPC, which is both 32-bit and big-endian. Emulating all of them is slow, so
that takes WINTERLEAF_EMULATE=all."""

import os

import pytest

from ..support import cross, output, program

pytestmark = pytest.mark.long

QUICK = ["signing", "signing_narrow", "cache", "mmio", "traversal", "device_formats"]


def test_the_c_tests_pass_on_a_32_bit_big_endian_cpu():
    goals, chosen = QUICK, f"^({'|'.join(QUICK)})$"
    if os.environ.get("WINTERLEAF_EMULATE") == "all":
        goals, chosen = ["tests/all"], "."
    settings = {"WLF_TESTS": "ON", "CMAKE_CROSSCOMPILING_EMULATOR": program("qemu-ppc")}
    cross.build("powerpc-linux-musleabihf", *goals, **settings)
    output("ctest", "--output-on-failure", "--no-tests=error", "--tests-regex", chosen)
