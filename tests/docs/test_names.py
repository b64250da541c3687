"""Every file, identifier, module and make target that the manual names exists."""

import re
from fnmatch import fnmatch

import pytest

from ..support import ROOT

# The changelog also names what is gone.
PAGES = [p for p in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")] if p.name != "CHANGELOG.md"]
FOLDERS = {path.name for path in ROOT.glob("[a-z]*/")} - {"build", "dist", "shared"}
FILES = [
    path
    for folder in FOLDERS
    for path in (ROOT / folder).rglob("*")
    if "__pycache__" not in path.parts
]
# The reader writes these, or a command does.
NOT_SHIPPED = {"board.c", "bootloader.c", "platform.c", "signer.c"}
NOT_SHIPPED |= {"winterleaf_verify.c", "winterleaf_verify.h"}
# The reader's own key, a command of CMake, and variables whose names are put together at run time.
NOT_IN_SOURCE = {"release_key", "add_subdirectory"} | {
    f"WINTERLEAF_{tool}" for tool in ("NEXTPNR", "ECPPACK", "STA", "FUSESOC")
}

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def exists(pattern):
    return any(fnmatch(path.as_posix(), f"*/{pattern.rstrip('/')}") for path in FILES)


def inline_code(page):
    prose = re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.M | re.S)
    return re.findall(r"`([^`]+)`", prose)


@pytest.fixture(scope="module")
def identifiers():
    sources = [path for path in FILES if path.is_file() and path.suffix != ".md"]
    return {
        word for path in sources for word in re.findall(r"\w+", path.read_text(errors="ignore"))
    }


@every_page
def test_each_file_exists(page):
    path = rf"({'|'.join(FOLDERS)})/[\w./*-]+|[\w./-]+\.(c|h|py|sv)"
    named = {span for span in inline_code(page) if re.fullmatch(path, span)}
    assert {name for name in named - NOT_SHIPPED if not exists(name)} == set()


@every_page
def test_each_identifier_is_in_the_source(page, identifiers):
    """A prefix, such as WLF_FIXED_, is passed over."""
    named = {*re.findall(r"\b(?:wlf|WLF|WINTERLEAF)_\w*[^\W_]\b", page.read_text())}
    named |= {span for span in inline_code(page) if re.fullmatch(r"[a-z]+(_[a-z0-9]+)+", span)}
    assert named - identifiers - NOT_IN_SOURCE == set()


@every_page
def test_each_module_and_make_target_exists(page):
    text = page.read_text()
    for module in re.findall(r"python -m ((?:bench|tests)[\w.]*\w)", text):
        path = module.replace(".", "/")
        assert exists(f"{path}.py") or exists(f"{path}/__main__.py"), module
    targets = re.findall(r"^([\w-]+):", (ROOT / "Makefile").read_text(), re.M)
    assert {*re.findall(r"`make ([\w-]+)", text)} <= {*targets}
