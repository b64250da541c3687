"""The distributions, each installed in an environment of its own and used there."""

import ctypes
import json
import os
import sys
import sysconfig
import venv
from pathlib import Path
from zipfile import ZipFile

import pytest

from winterleaf import Engine, PublicKey

from .support import ROOT, SMALL, SMALL_LMS, STATELESS, model_for, output, seeds_for

pytestmark = pytest.mark.long

# With WINTERLEAF_INSTALL=1, pip also takes each route as a user would: with an optimised build, and
# with every dependency from its index. That takes minutes.
ROUTES = ["offline", *(["wheel", "sdist", "git"] if os.environ.get("WINTERLEAF_INSTALL") else [])]


@pytest.fixture(scope="module")
def dist(tmp_path_factory):
    """An sdist, and the wheel built from it."""
    folder = tmp_path_factory.mktemp("dist")
    quickly = ["--no-isolation", "-Ccmake.build-type=None"] if ROUTES == ["offline"] else []
    output(sys.executable, "-m", "build", *quickly, "--outdir", folder, ROOT)
    return {"sdist": next(folder.glob("*.tar.gz")), "wheel": next(folder.glob("*.whl"))}


def install(route, url, folder):
    venv.create(folder, symlinks=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / "bin" / "python", "install"]
    if route == "offline":  # it borrows the dependencies, which lie behind its own packages
        output(*pip, "--no-deps", "--no-index", url)
        own = next(folder.glob("lib/*/site-packages"))
        (own / "borrowed.pth").write_text(sysconfig.get_path("platlib"))
    else:
        output(*pip, f"winterleaf[hw,pkcs11] @ {url}")


def files_in(folder):
    found = (path for path in folder.rglob("*") if "__pycache__" not in path.parts)
    return {path.relative_to(folder).as_posix() for path in found if path.is_file()}


def test_one_wheel_for_every_python_holds_all_the_files(dist):
    assert "-cp311-abi3-" in dist["wheel"].name
    with ZipFile(dist["wheel"]) as wheel:
        packed = {name.removeprefix("winterleaf/") for name in wheel.namelist()}
    assert "_native.abi3.so" in packed
    assert {n for n in files_in(ROOT / "src" / "winterleaf") if "/binding/" not in n} <= packed
    for folder in "hardware", "docs":
        wanted = {name for name in files_in(ROOT / folder) if not name.endswith(".py")}
        assert {f"sources/{folder}/{name}" for name in wanted} <= packed


@pytest.mark.parametrize("route", ROUTES)
def test_an_installation_signs_simulates_and_exports(route, request, tmp_path):
    folder = tmp_path / "environment"
    if route == "git":
        url = f"git+file://localhost{ROOT}"  # older pips want a host
    else:
        url = request.getfixturevalue("dist")["sdist" if route == "sdist" else "wheel"].as_uri()
    install(route, url, folder)

    def winterleaf(line):
        return output(folder / "bin" / "winterleaf", *line.split())

    where = "from winterleaf import _native, cli; print(_native.__file__, cli.__file__, sep='\\n')"
    for file in output(folder / "bin" / "python", "-c", where).splitlines():
        assert Path(file).is_relative_to(folder)
    assert json.loads(winterleaf("engines --json"))["engines"] == Engine.all()

    Path("seeds").write_bytes(seeds_for(SMALL))
    Path("file").write_bytes(b"message")
    seeded = "--seed-file seeds --unused 0:64"
    winterleaf(f"keygen --key key --pub pub --params {SMALL} --no-passphrase {seeded}")
    winterleaf("sign --key key file")
    assert Path("file.sig").read_bytes() == model_for(SMALL).sign(0, b"message")
    assert "file: valid" in winterleaf("verify --pub pub file")

    for name in SMALL_LMS, STATELESS:
        winterleaf(f"keygen --key {name} --pub {name}.pub --params {name} --no-passphrase")
        winterleaf(f"cert --key {name} --subject CN=A -o {name}.crt")
        winterleaf(f"sign --key {name} --format cms --cert {name}.crt --force file")
        assert "file: valid" in winterleaf(f"verify --pub {name}.pub --format cms file")
    module = Path(winterleaf("agent --module").strip())
    assert module.is_relative_to(folder) and ctypes.CDLL(module).C_GetFunctionList(None) == 7

    winterleaf("export pub --format verifier -o verifier")
    from_checkout = PublicKey.load("pub").save_verifier("checkout")
    assert all(Path("verifier", p.name).read_text() == p.read_text() for p in from_checkout)

    assert json.loads(winterleaf("hw run sha256 --ops chain --json"))["cycles"]["chain"] > 0
    winterleaf("hw export sha256 -o ip")
    listed = Path("ip/winterleaf.f").read_text().split()
    assert {*listed, "docs/hardware.md", "driver/core/verify.c"} <= files_in(Path("ip"))
