"""The docs' figures are those of the data file, stale ones are marked, and links lead somewhere."""

import json
import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from ..support import ROOT, output

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]
DATA = Path("src/winterleaf/hw/results.json")
FOLDERS = [
    "bench",
    "docs",
    "hardware",
    "include",
    "core",
    "device",
    "engines",
    "host",
    "cmake",
    "src",
]

# As if every figure had just been measured, with the value that it has.
CALL_ALL_CURRENT = """
from bench import record, results
results.write_tables()
with record.editing() as data:
    for request in record.requests:
        if entry := data["figures"].get(request.measurement, {}).get(request.key):
            entry["digest"] = request.digest
"""


@pytest.fixture
def python():
    """Runs in a copy of the checkout, where no hardware tool can be found."""
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "README.md", ".")
    no_tools = dict.fromkeys(
        ["WINTERLEAF_VERILATOR", "WINTERLEAF_YOSYS", "WINTERLEAF_ZIG"], "absent"
    )
    environment = os.environ | no_tools | {"WINTERLEAF_RESULTS": str(DATA)}
    return lambda *arguments: output(sys.executable, *arguments, env=environment)


def row(page, *cells):
    """The first line of a table that starts with these cells."""
    lines = Path(page).read_text().splitlines()
    return next(line for line in lines if line.startswith("| " + " | ".join(cells)))


def test_the_tables_and_their_marks_are_written_from_the_data_file(python):
    python("-m", "bench.results", "--tables")
    for written in [Path("README.md"), DATA, *Path("docs").glob("*.md")]:
        assert written.read_text() == (ROOT / written).read_text(), "run `make tables`"


@pytest.mark.long
def test_a_changed_source_marks_the_figures_that_depend_on_it_and_no_other(python):
    python("-c", CALL_ALL_CURRENT)
    for changed in "hardware/rtl/tree/wlf_tree.sv", "hardware/soc/rom/rom.c":
        Path(changed).write_text(Path(changed).read_text() + "\n")
    due = python("-m", "bench.results", "--list").split()

    assert {"synthesised/core-1x1", "rom_bytes/none"} <= {*due}
    assert not {"synthesised/leaf", "verifier_bytes/rv32/XMSS-SHA2_10_256", "system_area/leaf"} & {
        *due
    }
    for what in "sign (in variable time)", "a whole boot ROM", "keygen on `stream`":
        assert "‡" in row("README.md", what)
    for what in "one leaf", "the bare verifier", "verifying on the RISC-V":
        assert "‡" not in row("README.md", what)
    assert "‡ is [stale]" in Path("README.md").read_text()
    assert row("docs/results.md", "`core-1x1`", "verify").count("‡") == 2  # worked out from them
    assert "‡" not in row("docs/results.md", "`leaf`", "leaf")
    for_the_explorer = json.loads(DATA.read_text())["stale"]["named"]
    assert "core-1x1" in for_the_explorer and "leaf" not in for_the_explorer


@pytest.mark.parametrize(
    "theirs",
    [
        "(3,027)",  # Thoma's flip-flops
        "(5,170)",  # Wang's
        "(3.44 s)",  # Wang's time for a key
        "(15,738)",  # the LUTs of AXIOS
    ],
)
def test_the_comparison_has_the_columns_that_do_not_flatter(theirs):
    assert theirs in (ROOT / "docs" / "results.md").read_text()


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {file}"
            assert not anchor or anchor in anchors_of(target), f"{page.name}: {file}#{anchor}"
