"""The Arm engines, built by the project's own CMake and run under qemu."""

import subprocess
from pathlib import Path

from winterleaf.hw.tools import Tool

from .support import program

ROOT = Path(__file__).parents[1]


def test_the_arm_engines_give_the_known_answers_and_agree_with_the_portable_one():
    qemu, zig = program("qemu-aarch64"), Tool.find("zig")
    cc = [*zig.command, "cc", "--target=aarch64-linux-musl"]

    def call(*command):
        subprocess.run(command, env=zig.environment(), check=True)

    settings = {
        "CMAKE_SYSTEM_NAME": "Linux",
        "CMAKE_C_COMPILER": ";".join(cc),
        "CMAKE_C_COMPILER_LAUNCHER": "",
        "CMAKE_BUILD_TYPE": "None",
        "CMAKE_C_FLAGS": "-O2 -g0 -c",  # so that CMake's probes never link, which would build musl
        "CMAKE_TRY_COMPILE_TARGET_TYPE": "STATIC_LIBRARY",
        "WLF_WERROR": "ON",
    }
    options = (f"-D{name}={value}" for name, value in settings.items())
    call(program("cmake"), "-S", ROOT, "-B", ".", "-G", "Ninja", *options)
    call("cmake", "--build", ".", "--target", "winterleaf_static")
    flags = ["-O2", "-fno-builtin", "-Wall", "-Wextra", "-Werror", f"-I{ROOT}", f"-I{ROOT}/include"]
    call(*cc, *flags, "-c", ROOT / "tests/c/arm_engines.c", "-o", "test.o")
    call(*cc, "-nostdlib", "-static", "test.o", "libwinterleaf.a", "-o", "test")
    call(qemu, "test")
