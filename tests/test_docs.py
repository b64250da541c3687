"""The docs' hardware tables are those of the data file, and their links lead somewhere."""

import os
import re
import shutil
import sys
from pathlib import Path

from .support import ROOT, output

PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def test_the_hardware_tables_are_written_from_the_data_file():
    for folder in ("bench", "docs"):
        shutil.copytree(ROOT / folder, folder)
    for bench in re.search(r"^BENCHES := (.*)", (ROOT / "Makefile").read_text(), re.M)[1].split():
        environment = os.environ | {"WINTERLEAF_TABLES_ONLY": "1", "WINTERLEAF_RESULTS": ""}
        output(sys.executable, "-m", f"bench.{bench}", env=environment)
    for page in ROOT.glob("docs/*.md"):
        assert Path("docs", page.name).read_text() == page.read_text(), "run `make tables`"


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_to_a_file_and_a_heading():
    for page in PAGES:
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
            target = page.parent / file if file else page
            assert target.exists(), f"{page.name}: {file}"
            assert not anchor or anchor in anchors_of(target), f"{page.name}: {file}#{anchor}"
