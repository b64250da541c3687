"""The manual's snippets, taken from its pages, and the README's default key to run them with."""

import os
import re
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from winterleaf import PublicKey, SigningKey

from . import ROOT, output, run


def snippets(page, heading, language):
    """The code blocks between that heading of docs/`page` and the next."""
    found, current = [], None
    pattern = r"^#+ ([^\n]*)$|^```(\w*)\n(.*?)^```$"
    for title, kind, code in re.findall(pattern, (ROOT / "docs" / page).read_text(), re.M | re.S):
        current = title or current
        found += [code] * (current == heading and kind == language)
    assert found, f"{page} has no {language} under {heading!r}"
    return found


def shell(script, **options):
    """Runs commands as a reader would, with WINTERLEAF naming the checkout. Each must succeed."""
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    environment = os.environ | {"PATH": path, "WINTERLEAF": str(ROOT)} | options.pop("env", {})
    return output("bash", "-ec", script, env=environment, **options)


@dataclass(frozen=True)
class Release:
    """A folder with release.key and release.pub. Tests share it, so leave the key able to sign."""

    folder: Path

    @property
    def pub(self):
        return self.folder / "release.pub"

    @property
    def public_key(self):
        return PublicKey.load(self.pub)

    def open(self):
        key, record = self.folder / "release.key", self.folder / "record"
        return SigningKey.open(key, passphrase=None, record=record)

    def sign(self, message):
        with self.open() as key:
            return key.sign(message)

    def shell(self, script):
        """Runs commands in that folder, with its record."""
        return shell(
            script, cwd=self.folder, env={"WINTERLEAF_RECORD": str(self.folder / "record")}
        )


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    """What `keygen` makes when it is not given a parameter set."""
    folder = tmp_path_factory.mktemp("release")
    run("keygen --key release.key --pub release.pub --no-passphrase --record record", cwd=folder)
    return Release(folder)
