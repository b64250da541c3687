"""A folder as one release, several keys in one file, and fingerprints."""

import hashlib
import json
import os
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from winterleaf import FolderChanged, FormatError, InvalidSignature, SigningKey, WouldOverwrite
from winterleaf import folders as folders_module

from ..support import COMMAND, FIXTURES, LAYERED, ROOT, SMALL, output, program, run, snapshot
from ..support.recipes import shell

ODD = ["-", " lead", "trail ", "*star", "#hash", "back\\slash", "new\nline", "end\r", "é", "\udcff"]
EMPTY = hashlib.sha256().hexdigest()


@pytest.fixture(autouse=True)
def dist(isolated):
    Path("dist/bin").mkdir(parents=True)
    for name in "bin/curl", "bin/gzip", ".hidden":
        Path("dist", name).write_text(name)


def another(name, params=SMALL):
    with SigningKey.generate(f"{name}.key", params, passphrase=None) as key:
        key.public_key.save(f"{name}.pub")
        return key.public_key


def test_a_folder_takes_one_index_and_sha256sum_reads_its_manifest_whatever_the_names(key):
    for name in [*ODD, "bin/SHA256SUMS"]:
        Path("dist", name).write_bytes(os.fsencode(name))
    Path("dist/latest").symlink_to("bin/curl")
    assert run("sign --key key dist").out == "dist/SHA256SUMS.sig: index 0\n"
    assert [entry.name for entry in key.log()] == ["dist/SHA256SUMS"]
    checked = output(
        program("sha256sum"), "--strict", "-c", "SHA256SUMS", cwd="dist", errors="replace"
    )
    assert checked.count(": OK\n") == len(ODD) + 5
    assert run("verify --pub pub dist").out.startswith("dist: valid")


def test_verify_names_each_changed_missing_and_added_file(key):
    key.sign_files(["dist"])
    shutil.copy("dist/bin/gzip", "dist/bin/curl")
    Path("dist/.hidden").rename("dist/new\nline")
    lines = shell("winterleaf verify --pub pub dist 2>&1 || echo $?").splitlines()
    assert lines[:3] + lines[-1:] == [
        "error: dist/bin/curl: changed",
        "error: dist/.hidden: missing",
        "error: dist/new\\nline: added",
        "1",
    ]
    key.sign_files(["pub"])
    another("other")
    line = "winterleaf verify --pub other.pub --pub pub --json pub dist || :"
    file, folder = json.loads(shell(line))["files"]
    assert file["valid"] and not folder["valid"]
    found = [folder[how] for how in ("changed", "missing", "added")]
    assert found == [["bin/curl"], [".hidden"], ["new\nline"]]


def test_a_manifest_that_was_edited_to_fit_is_not_valid(key):
    key.sign_files(["dist"])
    Path("dist/extra").touch()
    with Path("dist/SHA256SUMS").open("a") as manifest:
        manifest.write(f"{EMPTY}  extra\n")
    with pytest.raises(InvalidSignature) as raised:
        key.public_key.verify_folder("dist")
    assert not isinstance(raised.value, FolderChanged)


@pytest.mark.parametrize("replaced", ["bin", "bin/curl"])
def test_a_link_to_the_same_content_outside_the_folder_is_a_change(key, replaced):
    key.sign_files(["dist"])
    Path("dist", replaced).rename("outside")
    Path("dist", replaced).symlink_to(Path("outside").absolute())
    with pytest.raises(FolderChanged) as raised:
        key.public_key.verify_folder("dist")
    assert replaced in raised.value.changed + raised.value.added


@pytest.mark.parametrize(
    "lines",
    [f"{EMPTY}  {name}" for name in ("../empty", "/dev/null", "bin/../../empty", "bin//a", "a\0")]
    + [f"{EMPTY}  a\n{EMPTY}  ./a", f"\\{EMPTY}  a\\t", f"{EMPTY[1:]}  a", "# nothing"],
)
def test_a_signed_manifest_that_is_not_sound_is_refused(key, lines):
    Path("empty").touch()
    Path("dist/SHA256SUMS").write_text(lines + "\n")
    key.sign_files(["dist/SHA256SUMS"])
    with pytest.raises(FormatError, match="as a manifest"):
        key.public_key.verify_folder("dist")


def test_a_manifest_from_other_tools_is_read(key):
    listed = shell("find . -type f | xargs sha256sum -b", cwd="dist")
    listed = re.sub("[0-9a-f]{64}", lambda digits: digits[0].upper(), listed)
    Path("dist/SHA256SUMS").write_text(f"# 1.0\n\n{listed}", "utf-8-sig", newline="\r\n")
    key.sign_files(["dist/SHA256SUMS"])
    assert key.public_key.verify_folder("dist") == 0


@pytest.mark.parametrize(
    ("setup", "names", "cause"),
    [
        ("ln -s ../pub dist/link", "dist", "neither a regular file"),
        ("ln -s bin dist/link", "dist", "neither a regular file"),
        ("ln -s link dist/link", "dist", "neither a regular file"),
        ("touch dist/SHA256SUMS; ln -s SHA256SUMS dist/link", "dist", "neither a regular file"),
        ("ln -s $PWD/dist/.hidden dist/link", "dist", "neither a regular file"),
        ("ln -s ../dist/.hidden dist/link", "dist", "neither a regular file"),
        (f"cp {FIXTURES}/checkpoint-1/key.partial dist", "dist", "private key"),
        (f"cp {FIXTURES}/format-1/key dist", "dist", "private key"),
        ("mkfifo dist/pipe", "dist", "neither a regular file"),
        ("cp key dist/backup", "dist", "private key"),
        ("", "../record", "private key, or a part|neither"),
        ("mkdir none", "none", "no file to sign"),
        ("ln -s ../elsewhere dist/SHA256SUMS", "dist", "not a regular file"),
        ("echo notes > dist/SHA256SUMS", "dist", "not a manifest that this key signed"),
        ("", "dist dist/bin", "inside dist"),
        ("", "dist/bin/curl dist", "inside dist"),
        ("", "dist ./dist/", "inside dist"),
    ],
)
def test_a_folder_that_cannot_be_a_release_spends_and_changes_nothing(key, setup, names, cause):
    shell(setup)
    before = snapshot()
    with pytest.raises(FormatError, match=cause):
        key.sign_files(names.split())
    assert snapshot() == before


def test_a_folder_may_hold_a_database_but_not_the_passphrase_or_the_command_s_output(key):
    with closing(sqlite3.connect("dist/app.db")) as database:
        database.execute("CREATE TABLE t (x)")
    key.sign_files(["dist"])
    Path("dist.sig").write_text("a file of its own")
    run("verify --pub pub dist dist.sig", 2)
    Path("dist/secret").write_text("passphrase")
    assert "is the passphrase" in run("sign --key key --passphrase-file dist/secret dist", 2).err
    assert "would change" in shell("! winterleaf sign --key key dist 2>&1 >dist/log")


def test_a_file_that_changes_while_it_is_read_is_not_signed(key):
    def append(*_):
        with Path("growing").open("ab") as file:
            file.write(b"more" * (file.tell() < 100))

    Path("growing").write_bytes(b"start")
    with pytest.raises(FormatError, match="changed while"):
        key.sign_files(["growing"], progress=append)
    assert not Path("growing.sig").exists()


def test_a_key_that_is_commented_out_is_not_trusted_and_none_is_passed_over(key):
    old, new = key.public_key.export(), another("new")
    all_from_bytes = type(new).all_from_bytes
    assert all_from_bytes(re.sub(rb"(?m)^", b"# ", old) + b"\n" + new.export()) == [new]
    for text in b"# " + old + new.export(), old + new.raw.hex().encode():
        with pytest.raises(FormatError):
            all_from_bytes(text)


def test_a_manifest_past_the_limit_is_neither_written_nor_read(key, monkeypatch):
    key.sign_files(["dist"])
    monkeypatch.setattr(folders_module, "MAX_MANIFEST_BYTES", 100)
    for call in lambda: key.sign_files(["dist"]), lambda: key.public_key.verify_folder("dist"):
        with pytest.raises(FormatError, match="passes the limit"):
            call()


def test_only_the_same_key_signs_a_folder_again_and_a_failure_keeps_the_old_manifest(key):
    key.sign_files(["dist"])
    Path("dist/more").touch()
    another("other")
    with SigningKey.open("other.key") as other, pytest.raises(WouldOverwrite):
        other.sign_files(["dist"])
    key.sign_files(["dist"])
    key.split("all", "reserve")
    Path("dist/later").touch()
    assert "no" in run("sign --key key dist", 2).err
    Path("dist/later").unlink()
    assert key.public_key.verify_folder("dist") == 1


def test_any_key_of_a_pem_file_may_sign_and_verify_prints_its_fingerprint(key):
    new = another("new", LAYERED)
    another("stranger")
    shell("cat pub new.pub pub > both.pem")
    fingerprints = [
        hashlib.sha256(f"{each.params}\0".encode() + each.raw).hexdigest()[:32]
        for each in (key.public_key, new)
    ]
    listed = json.loads(run("info both.pem --json").out)["keys"]
    assert [each["fingerprint"] for each in listed] == fingerprints
    assert fingerprints[0] in run("info key").out and fingerprints[1] in run("info both.pem").out
    run("sign --key key --pub both.pem pub")
    run("sign --key new.key --pub both.pem dist")
    run("sign --key stranger.key --pub both.pem new.pub", 2)
    assert re.findall(r"key (\w+)", run("verify --pub both.pem pub dist").out) == fingerprints
    run("sign --key stranger.key new.pub")
    run("verify --pub both.pem new.pub", 1)


@pytest.mark.long
def test_the_recipes_of_the_manual_run(monkeypatch):
    monkeypatch.setenv("WINTERLEAF_PASSPHRASE", "open sesame")
    Path("firmware.bin").write_bytes(b"firmware")
    output(*COMMAND, *f"keygen --key release.key --pub release.pub --params {SMALL}".split())
    for recipe in re.findall(r"```sh\n(.*?)```", (ROOT / "docs/releases.md").read_text(), re.S):
        Path("dist/SHA256SUMS").unlink(missing_ok=True)
        Path("dist/SHA256SUMS.sig").unlink(missing_ok=True)
        assert ": valid" in shell(recipe)
