import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import winterleaf
from winterleaf import _native

from .support import ROOT, SMALL, generate, output, require
from .support.faults import driver
from .support.recipes import release as release

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")

# A job in the background ignores Ctrl-C, and the programs that tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_sessionstart(session):
    """Refuses to test anything but the checkout as it stands."""
    if hasattr(session.config, "workerinput"):  # xdist's controller has looked already
        return
    if not Path(winterleaf.__file__).resolve().is_relative_to(ROOT.resolve() / "src"):
        raise pytest.UsageError(
            f"This Python imports {winterleaf.__file__}, which is not the checkout's. "
            "Run `make install`, and then .venv/bin/pytest."
        )
    built = Path(_native.__file__).stat().st_mtime
    for name in output("make", "--silent", "--no-print-directory", "compiled", cwd=ROOT).split():
        if (ROOT / name).stat().st_mtime > built:
            raise pytest.UsageError(f"{name} is newer than the extension. Run `make install`.")


@pytest.fixture(autouse=True)
def isolated(tmp_path, monkeypatch):
    """Each test works in an empty folder, with a record of its own."""
    (tmp_path / "work").mkdir()
    monkeypatch.chdir(tmp_path / "work")
    monkeypatch.setenv("WINTERLEAF_RECORD", str(tmp_path / "record"))
    monkeypatch.delenv("WINTERLEAF_PASSPHRASE", raising=False)
    monkeypatch.delenv("WINTERLEAF_NEW_PASSPHRASE", raising=False)


@pytest.fixture
def key():
    """An open key in `key`, with 64 signatures, and its public key in `pub`."""
    with generate(SMALL) as key:
        key.public_key.save("pub")
        yield key


@pytest.fixture(scope="session")
def faulty(tmp_path_factory):
    """Runs a command in a real process, in which the write or sync at `position` goes wrong.
    Returns its exit status, and the calls that it made."""
    require(sys.platform == "linux", "faults are injected with LD_PRELOAD and /proc")
    library = tmp_path_factory.mktemp("faults") / "inject.so"
    source = Path(driver.__file__).with_name("inject.c")
    flags = ["-Wall", "-Wextra", "-Werror", "-shared", "-fPIC"]
    subprocess.run(["cc", *flags, source, "-o", library, "-ldl"], check=True)
    with subprocess.Popen(
        [sys.executable, "-P", driver.__file__],
        env={**os.environ, "LD_PRELOAD": str(library), "PYTHONDONTWRITEBYTECODE": "1"},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    ) as server:

        def run(line, position=-1, mode="kill"):
            request = [str(Path.cwd()), line.split(), position, mode]
            print(json.dumps(request), file=server.stdin, flush=True)
            status = int(server.stdout.readline())
            return status, [
                call.split(" ", 1) for call in Path("../trace").read_text().splitlines()
            ]

        yield run
