"""examples/release.py"""

import subprocess
import sys
from pathlib import Path

import pytest

from winterleaf import SigningKey

from ..support import ROOT, SMALL, output

SCRIPT = [sys.executable, ROOT / "examples" / "release.py"]
ARTEFACTS = ["dist/boot.bin", "dist/docs/notes.txt"]


@pytest.fixture(autouse=True)
def release(isolated):
    Path("dist/docs").mkdir(parents=True)
    for name in ARTEFACTS:
        Path(name).write_text(name)


def test_the_folder_is_signed_with_one_index(key, monkeypatch):
    key.change_passphrase("open sesame")
    monkeypatch.setenv("WINTERLEAF_PASSPHRASE", "open sesame")
    assert "room for 63 more releases" in output(*SCRIPT, "key", "pub", "dist")
    assert key.public_key.verify_folder("dist") == 0
    assert all(name[5:] in Path("dist/SHA256SUMS").read_text() for name in ARTEFACTS)


def test_a_key_other_than_the_published_one_signs_nothing(key):
    with SigningKey.generate("other", SMALL, passphrase=None) as other:
        done = subprocess.run([*SCRIPT, "other", "pub", "dist"], capture_output=True, text=True)
        assert done.stderr == "error: other is not the key that customers trust\n"
        assert done.returncode != 0 and other.info().next_index == 0
