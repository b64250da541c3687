"""Every recipe in docs/keys.md runs as it is written, and so does the upgrade in the changelog."""

import os
import re
import shlex
import shutil
from pathlib import Path

import pytest

from winterleaf import SigningKey, read_log

from ..support import COMMAND, FIXTURES, ROOT, output, sign

RECIPES = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/keys.md").read_text(), re.S)


def follow(recipe):
    """A comment such as `# On the runner:` changes the machine, which is to say the record."""
    script = re.sub(r"^# On (?:a|the) (\w+).*", r"export WINTERLEAF_RECORD=\1", recipe, flags=re.M)
    command = f'winterleaf() {{ {shlex.join(COMMAND)} "$@"; }}\n'
    output("bash", "-euo", "pipefail", "-c", command + script)


@pytest.mark.parametrize("recipe", RECIPES, ids=range(len(RECIPES)))
def test_a_recipe_runs_and_repeats_no_index(recipe, monkeypatch):
    monkeypatch.setenv("WINTERLEAF_RECORD", "old")
    monkeypatch.setenv("WINTERLEAF_PASSPHRASE", "open sesame")
    Path("firmware.bin").write_bytes(b"firmware")
    Path("safe.txt").write_text("another passphrase\n")
    with SigningKey.generate("release.key", "XMSS-SHA2_10_256", passphrase="open sesame") as key:
        key.public_key.save("release.pub")
        key.sign_files(["firmware.bin"])
    follow(recipe)
    key.public_key.verify_file("firmware.bin")
    records = [path.parent for path in Path().glob("*/record.json")]
    indices = [
        entry.index for record in records for entry in read_log("release.key", record=record)
    ]
    assert len(set(indices)) == len(indices) == 1 + recipe.count("winterleaf sign")


def test_the_changelogs_upgrade_of_a_key_works():
    shutil.copytree(FIXTURES / "format-1/copies", os.environ["WINTERLEAF_RECORD"])
    shutil.copy(FIXTURES / "format-1/copies/copy", "release.key")
    recipe = re.search(r"```sh\n(.*?)```", (ROOT / "CHANGELOG.md").read_text(), re.S)[1]
    follow(recipe.replace("# asks for NEXT:END", "--unused 5:54 #"))
    assert sign("release.key") == 5
