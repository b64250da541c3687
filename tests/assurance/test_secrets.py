"""Secrets steer nothing and are left nowhere, in the library as it ships and as a device builds it.
The programs in secrets/ say how they find out."""

import platform
import subprocess
import sys
from pathlib import Path

import pytest

from ..support import ENGINES, ROOT, output, program, require
from .building import FLAGS, HERE, sources

pytestmark = pytest.mark.long

PUBLISHERS = [
    "wlf_leaves",
    "wlf_ots_sign",
    "wlf_paths_finish_signature",
    "wlf_lms_hash",
    "wlf_lms_identifier",
    "wlf_treehash",
    "wlf_fors_key_from_signature",
    "wlf_hash_finish",
    "wlf_mac_append",
    "wlf_mac_matches",
]
WRAPS = [f"-Wl,--wrap={name}" for name in PUBLISHERS]
STREAM_KERNELS = {
    "sha2_192": (24, "streams/xmss_sha2"),
    "sha2_256": (32, "streams/xmss_sha2"),
    "lms_sha256_m24": (24, "lanes/lms"),
    "lms_sha256_m32": (32, "lanes/lms"),
    **{f"slh_dsa_sha2_{8 * n}": (n, "lanes/slh_dsa") for n in (16, 24, 32)},
}
DEVICE = ["-ffreestanding", "-DWLF_BATCH=1", "-DWLF_SMALL_CPU=1"]


@pytest.fixture(params=["shipped", "device"])
def build(request):
    require(sys.platform == "linux", "the tests need GNU ld and valgrind")
    if request.param == "shipped":
        library = [ROOT / "build/python/libwinterleaf.a"]  # what the Python package is made of
        require(library[0].exists(), "`make install` has not been run here")
    else:
        library = [*DEVICE, *sources("core/*.c", "engines/portable/*.c")]

    def link(name, *options):
        files = [HERE / "secrets" / f"{name}.c", ROOT / "tests/support/fixture.c"]
        output("cc", *FLAGS, "-O2", "-pthread", *options, *files, *library, "-o", name)
        return f"./{name}"

    link.engines = set(ENGINES) if request.param == "shipped" else {"portable"}
    return link


def test_no_secret_steers_a_branch_or_an_address(build):
    valgrind = [program("valgrind"), "--quiet", "--error-exitcode=9"]
    timing = build("timing", *WRAPS)
    checked = set(output(*valgrind, timing).split())
    assert checked >= build.engines & {"portable", "avx2", "neon"}

    leaky = subprocess.run([*valgrind, timing, "leaky"], capture_output=True, text=True)
    assert leaky.returncode == 9
    assert "Conditional jump" in leaky.stderr and "Use of uninitialised value" in leaky.stderr


@pytest.mark.parametrize("build", ["shipped"], indirect=True)
def test_no_secret_steers_the_kernels_for_the_sha_instructions(build):
    require(platform.machine() == "x86_64", "the model of the instructions is for x86")
    flags = [*FLAGS, "-O2", "-mssse3", '-DWLF_PRIMITIVES="tests/engines/shani_model.h"', "-c"]
    names = ["-DWLF_ABSORB=wlf_modelled_absorb", "-DWLF_ABSORB_PAIR=wlf_modelled_absorb_pair"]
    output("cc", *flags, *names, ROOT / "engines/streams/absorb.c")
    for family, (n, kernel) in STREAM_KERNELS.items():
        names = [f"-DWLF_LANES=wlf_modelled_{family}", f"-DWLF_N={n}", "-DWLF_SHA2_BITS=256"]
        names += [
            f'-DWLF_KERNEL="engines/{kernel}.h"',
            '-DWLF_INPUT="engines/streams/input_sha2.h"',
        ]
        output("cc", *flags, *names, ROOT / "engines/lanes/lanes.c", "-o", f"{family}.o")
    timing = build("timing", *WRAPS, "-DMODELLED", *Path().glob("*.o"))
    assert output(program("valgrind"), "--quiet", "--error-exitcode=9", timing) == "modelled\n"


def test_no_operation_leaves_a_secret_behind(build):
    assert set(output(build("wiping")).split()) == build.engines
