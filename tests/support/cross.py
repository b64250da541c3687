"""The project's own CMake build, for another CPU, by `zig cc`."""

from winterleaf.hw.tools import Tool

from . import ROOT, output, program


def cc(target):
    return [*Tool.find("zig").command, "cc", f"--target={target}"]


def call(*command):
    return output(*command, env=Tool.find("zig").environment())


def build(target, *goals, **settings):
    """Builds in the current folder."""
    settings = {
        "CMAKE_SYSTEM_NAME": "Linux",
        "CMAKE_C_COMPILER": ";".join(cc(target)),
        "CMAKE_C_COMPILER_LAUNCHER": "",
        "CMAKE_BUILD_TYPE": "None",
        "CMAKE_C_FLAGS": "-O2 -g0",
        "WLF_WERROR": "ON",
    } | settings
    options = (f"-D{name}={value}" for name, value in settings.items())
    call(program("cmake"), "-S", ROOT, "-B", ".", "-G", "Ninja", *options)
    call("cmake", "--build", ".", "--target", *goals)
