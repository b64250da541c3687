"""Backups, copies and splits, against the record."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from winterleaf import (
    KeyBehindRecord,
    KeyExhausted,
    KeyNotInRecord,
    SigningKey,
    StorageError,
    WinterleafWarning,
    read_info,
)

from .support import LAYERED, SMALL, model_for, running_low, seeds_for, snapshot

pytestmark = running_low


def sign(path, **options):
    """Returns the index that was used."""
    with SigningKey.open(path, **options) as key:
        return key.params.index_of(key.sign(b"message"))


def call(method, path, **options):
    with SigningKey.open(path, **options) as key:
        return method(key)


def span(path):
    return read_info(path).next_index, read_info(path).end_index


def test_a_restored_backup_refuses_until_it_has_recovered(key):
    shutil.copy("key", "backup")
    key.sign_many([b"a", b"b", b"c"])
    shutil.copy("backup", "key")
    before = snapshot()
    for refuses in (lambda: key.sign(b"d"), lambda: key.split(1, "new"), key.adopt):
        with pytest.raises(KeyBehindRecord, match=r"next index 0, but those below 3.*recover"):
            refuses()
    assert snapshot() == before
    assert key.recover() == 3
    assert sign("key") == 3


def test_of_two_copies_only_the_one_that_is_ahead_signs(key):
    shutil.copy("key", "copy")
    assert sign("copy") == 0
    with pytest.raises(KeyBehindRecord):
        sign("key")


def test_a_backup_from_before_a_split_gives_the_range_up(key):
    shutil.copy("key", "backup")
    key.split(10, "child")
    with pytest.raises(KeyBehindRecord, match="from 54 on belong to another file"):
        sign("backup")
    assert call(SigningKey.recover, "backup") == 10
    assert (span("backup"), span("child")) == ((0, 54), (54, 64))


def test_a_key_that_the_record_does_not_know_refuses_until_adopted(key):
    key.sign(b"message")
    for method in (lambda key: key.sign(b"message"), SigningKey.recover):
        with pytest.raises(KeyNotInRecord, match="adopt"):
            call(method, "key", record="fresh")
    assert not Path("fresh").exists()
    assert call(SigningKey.adopt, "key", record="fresh") == 0
    assert sign("key", record="fresh") == 1


def test_a_record_that_knows_a_relative_still_does_not_know_the_key(key):
    key.split(10, "child")
    call(SigningKey.adopt, "child", record="runner")
    with pytest.raises(KeyNotInRecord):
        sign("key", record="runner")


def test_a_key_that_is_ahead_of_the_record_signs_on(key):
    shutil.copytree("../record", "old-record")
    key.sign(b"message")
    assert sign("key", record="old-record") == 1


def test_adopting_a_stale_parent_leaves_its_child_alone(key):
    shutil.copy("key", "stale")
    key.split(10, "child")
    call(SigningKey.adopt, "child", record="runner")
    assert call(SigningKey.adopt, "stale", record="runner") == 10
    assert span("stale") == (0, 54)


def test_adopting_a_child_exposes_its_stale_parent(key):
    shutil.copy("key", "stale")
    key.split(10, "child")
    call(SigningKey.adopt, "stale", record="runner")
    call(SigningKey.adopt, "child", record="runner")
    with pytest.raises(KeyBehindRecord):
        sign("stale", record="runner")


def test_a_second_original_from_elsewhere_cannot_be_adopted(key):
    SigningKey.generate(
        "twin", SMALL, passphrase=None, seeds=seeds_for(SMALL), record="far"
    ).close()
    with pytest.raises(KeyBehindRecord, match="no index"):
        call(SigningKey.adopt, "twin")
    assert sign("key") == 0


def test_the_same_seeds_again_do_not_start_again(key):
    key.sign(b"message")
    with pytest.warns(WinterleafWarning, match="knows this key already"):
        SigningKey.generate("again", SMALL, passphrase=None, seeds=seeds_for(SMALL)).close()
    with pytest.raises(KeyBehindRecord):
        sign("again")


def test_the_same_seeds_for_another_set_get_a_warning(key):
    with pytest.warns(WinterleafWarning, match="same seeds"):
        SigningKey.generate("other", LAYERED, passphrase=None, seeds=seeds_for(SMALL)).close()


def test_a_split_moves_the_last_indices_under_a_new_id(key):
    key.sign(b"message")
    child = key.split(63, "child")
    assert (span("key"), span("child")) == ((1, 1), (1, 64))
    assert child.id != key.info().id and child.public_key == key.public_key
    assert Path("child").stat().st_mode & 0o777 == 0o600
    assert sign("child") == 1
    with pytest.raises(KeyExhausted):
        sign("key")


def test_a_split_that_cannot_be_done_changes_nothing(key):
    before = snapshot()
    with pytest.raises(KeyExhausted):
        key.split(65, "child")
    with pytest.raises(FileExistsError):
        key.split(1, "pub")
    with pytest.raises(FileNotFoundError):
        key.split(1, "missing/child")
    assert snapshot() == before


def test_a_split_carries_the_stored_links_of_its_range():
    with SigningKey.generate("key", LAYERED, passphrase=None, seeds=seeds_for(LAYERED)) as key:
        key.sign_many([b"message"] * 10)
        key.split(2**9 - 12, "child", progress=lambda *_: pytest.fail("a tree was built again"))
    with closing(sqlite3.connect("child")) as connection:
        links = connection.execute("SELECT layer, tree FROM items WHERE kind = 2").fetchall()
    assert sorted(links) == [(0, 1), (1, 0)]
    assert call(lambda key: key.sign(b"m"), "child") == model_for(LAYERED).sign(12, b"m")


def test_a_damaged_record_stops_signing_and_is_named(key):
    Path("../record/record.sqlite").write_bytes(b"rubbish" * 1000)
    with pytest.raises(StorageError, match=r"the record .* is damaged"):
        key.sign(b"message")
    assert span("key") == (0, 64)


def test_the_record_lives_in_the_state_directory_by_default(monkeypatch, tmp_path):
    monkeypatch.delenv("WINTERLEAF_RECORD")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.delenv("XDG_STATE_HOME", raising=False)
    SigningKey.generate("key", SMALL, passphrase=None).close()
    assert [path.parent.name for path in tmp_path.glob("home/**/record.sqlite")] == ["winterleaf"]
