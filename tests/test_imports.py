"""Imports and includes point one way. `make lint` checks the layers of the Python package."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp
import pytest

from .support import ROOT

# A C file may include from its own folder, and from the folders of the lines below its own.
C_LAYERS = [
    "examples host/verify host/pkcs11 hardware/soc/monitor hardware/soc/rom",
    "hardware/sim hardware/soc/runtime host device src",
    "engines/x86 engines/arm engines/mmio",
    "engines/streams",
    "engines/lanes engines/portable",
    "engines",
    "core",
    "include",
]
DEPTH = {folder: depth for depth, line in enumerate(C_LAYERS) for folder in line.split()}


def folder_of(path):
    return next(folder for folder in map(str, path.parents) if folder in DEPTH)


@pytest.fixture(scope="module")
def includes():
    """The project's own headers that each of its C files includes."""
    tops = {folder.partition("/")[0] for folder in DEPTH}
    files = {
        path.relative_to(ROOT)
        for top in tops
        for path in (ROOT / top).rglob("*")
        if path.suffix in (".c", ".h", ".cpp")
    }

    def included(file):
        names = re.findall(r'#\s*include "(.+?)"', (ROOT / file).read_text())
        folders = (".", "include", "hardware", file.parent)
        return files & {Path(folder, name) for name in names for folder in folders}

    return {file: included(file) for file in files}


def test_no_module_is_in_a_circle():
    graph = grimp.build_graph("winterleaf", "bench", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert "winterleaf.many" in imports["winterleaf.public_key"]  # from inside a function
    TopologicalSorter(imports).prepare()  # its CycleError names the modules


def test_includes_point_down(includes):
    upward = [
        f"{file} includes {header}"
        for file, headers in includes.items()
        for header in headers
        if folder_of(header) != folder_of(file)
        and DEPTH[folder_of(header)] <= DEPTH[folder_of(file)]
    ]
    assert upward == []


def test_no_c_file_is_in_a_circle(includes):
    """A source file and its header count as one."""
    units = {}
    for file, headers in includes.items():
        unit = file.with_suffix("")
        units.setdefault(unit, set()).update({h.with_suffix("") for h in headers} - {unit})
    assert Path("core/scheme") in units[Path("core/levels")]
    TopologicalSorter(units).prepare()


SCHEMES = "xmss_", "lms_", "slh_dsa_"


def test_only_the_list_of_schemes_includes_a_scheme_in_the_shared_core(includes):
    users = {
        file.name
        for file, headers in includes.items()
        if folder_of(file) == "core" and any(h.name.startswith(SCHEMES) for h in headers)
    }
    assert {name for name in users if not name.startswith(SCHEMES)} == {"schemes.c", "set.h"}
