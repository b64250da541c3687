"""The record at rest: it notices copies and restores, and no ordinary event looks like one."""

import fcntl
import json
import os
import shutil
import sys
from pathlib import Path

import pytest

from winterleaf import ClaimRefused, SigningKey, StorageError, UnknownPast, drafts, record_id

from ..support import SMALL, adopt, generate, output, program, recover, run, sign, snapshot, span

RECORD = Path("../record")


def shell(line):
    output("sh", "-c", line)


@pytest.mark.parametrize(
    ("back_up", "restore"),
    [
        ("tar cf home.tar home", "tar xf home.tar"),
        ("tar cf home.tar home", "rm -r home && tar xf home.tar"),
        ("cp -a home saved", "cp -a saved/. home"),
        ("cp -rL home saved", "cp -r saved/. home"),
        ("cp -a home saved", "rm -r home && mv saved home"),
        ("cp -a home saved", "cp -p saved/key saved/record.json home"),
    ],
)
def test_a_key_and_record_that_go_back_together_are_told_their_past(back_up, restore):
    program("tar")
    Path("home").mkdir()
    generate(SMALL, "home/key", record="home").close()
    before = record_id("home")
    shell(back_up)
    assert sign("home/key", record="home") == 0
    shell(restore)
    for command in (sign, adopt, recover):
        with pytest.raises(UnknownPast, match="copied, restored"):
            command("home/key", record="home")
    assert record_id("home") != before
    with pytest.raises(UnknownPast):
        sign("home/key", record="home")
    recover("home/key", range(1, 64), record="home")
    assert sign("home/key", record="home") == 1


@pytest.mark.parametrize("signed", [0, 1])
@pytest.mark.parametrize(
    "restore", ["tar xf home.tar", "cp -a saved/. home", "rm -r home/record.*"]
)
def test_a_reservation_does_not_outlive_a_restore(restore, signed):
    program("tar")
    Path("home").mkdir()
    with generate(SMALL, "home/key", record="home") as key:
        shell("tar cf home.tar home && cp -a home saved")
        batch = key.reserve(10)
        for _ in range(signed):
            batch.sign(b"before")
        shell(f"{restore} && cp saved/key home")
        recover("home/key", range(signed, 64), record="home")
        assert sign("home/key", record="home") == signed
        with pytest.raises(StorageError, match="while it was in use"):
            batch.sign(b"after")


def test_a_copy_of_a_record_owns_nothing_and_the_original_signs_on(key):
    key.split(1, "addressed", to=record_id())
    shutil.copytree(RECORD, "copy", symlinks=True)
    for command, path in [(sign, "key"), (adopt, "addressed")]:
        with pytest.raises(UnknownPast):
            command(path, record="copy")
    assert sign("key") == 0


def test_each_range_of_a_restored_record_needs_its_own_statement(key):
    key.split(10, "child", to=record_id())
    adopt("child")
    SigningKey.generate("other", SMALL, passphrase=None).close()
    shutil.copytree(RECORD, "restored")
    recover("key", range(54), record="restored")
    for path in ("child", "other"):
        with pytest.raises(UnknownPast):
            sign(path, record="restored")


def test_a_log_that_outlived_its_record_still_denies_a_claim(key):
    shutil.copy("key", "backup")
    key.sign(b"message")
    (RECORD / "record.json").unlink()
    with pytest.raises(ClaimRefused, match=r"log of .* shows 0 as spent"):
        adopt("backup", range(64))


def test_a_rename_a_backup_and_a_chmod_are_no_restore(key):
    before = record_id()
    shell("cp -a ../record backup && chmod -R a-w ../record && chmod -R u+w ../record")
    RECORD.rename("renamed")
    assert (sign("key", record="renamed"), record_id("renamed")) == (0, before)


@pytest.mark.parametrize("path", [RECORD, RECORD / "record.json"])
def test_a_read_only_record_spends_nothing(key, path):
    names = [f"file{number}" for number in range(50)]
    for name in names:
        Path(name).touch()
    path.chmod(0o500)
    before = snapshot()
    assert "read-only" in run(["sign", "--key", "key", *names], 2).err
    assert "read-only" in run("split --key key --count 5 --out child", 2).err
    assert snapshot() == before
    path.chmod(0o700)
    assert sign("key") == 0


def test_the_record_is_private_unless_it_was_opened_up(key):
    key.sign(b"message")
    assert RECORD.stat().st_mode & 0o777 == 0o700
    assert {path.stat().st_mode & 0o777 for path in RECORD.iterdir()} == {0o600}
    shell("chmod -R g+rwX ../record")
    SigningKey.generate("other", SMALL, passphrase=None).close()
    assert {path.stat().st_mode & 0o777 for path in RECORD.iterdir()} == {0o660}


def test_a_changed_byte_of_the_record_stops_signing_and_is_named(key):
    whole = (RECORD / "record.json").read_bytes()
    for position in range(len(whole) - 1):
        changed = bytearray(whole)
        changed[position] ^= 1 << position % 8
        (RECORD / "record.json").write_bytes(changed)
        with pytest.raises(StorageError, match=r"the record .* (is damaged|has format version)"):
            key.sign(b"message")
    assert span("key") == (0, 64)


def test_a_later_format_is_refused_by_its_number(key):
    (RECORD / "record.json").write_text(json.dumps({"format": 3}))
    with pytest.raises(StorageError, match="format version 3"):
        key.sign(b"message")


@pytest.mark.parametrize(
    ("platform", "variable", "folder"),
    [
        ("linux", "", "home/.local/state"),
        ("linux", "relative", "home/.local/state"),
        ("linux", "{}/state", "state"),
        ("darwin", "{}/state", "home/Library/Application Support"),
    ],
)
def test_the_default_folder_is_fixed(monkeypatch, tmp_path, platform, variable, folder):
    monkeypatch.delenv("WINTERLEAF_RECORD")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("XDG_STATE_HOME", variable.format(tmp_path))
    monkeypatch.setattr(sys, "platform", platform)
    record_id()
    assert [*tmp_path.rglob("record.json")] == [tmp_path / folder / "winterleaf/record.json"]


def test_every_sync_is_a_full_one_where_the_system_has_that(monkeypatch):
    """As on macOS, whose plain `fsync` does not outlast a power cut."""
    synced, plain = set(), fcntl.fcntl

    def control(descriptor, command, *rest):
        return synced.add(os.fstat(descriptor).st_ino) if command == -51 else plain(*rest)

    monkeypatch.setattr(drafts.fcntl, "F_FULLFSYNC", -51, raising=False)
    monkeypatch.setattr(drafts.fcntl, "fcntl", control)
    monkeypatch.setattr(os, "fsync", lambda _: pytest.fail("a plain fsync"))
    generate(SMALL).close()
    sign("key")
    paths = [Path(), Path("key"), RECORD, RECORD / "record.json", *RECORD.glob("*.log")]
    assert {path.stat().st_ino for path in paths} <= synced
