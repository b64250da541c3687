"""Key files, records and logs of format 1.

In `copies`, `key` signed a and b, and was then copied to `copy` and `stale`. It signed c, and split
its last ten indices off to `split`. `copy` recovered and signed d and e, and `split` signed f.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from winterleaf import (
    ClaimRefused,
    DamagedKey,
    KeyBehindRecord,
    SigningKey,
    UnknownPast,
    check_log,
    read_info,
    read_log,
    record_id,
)

from ..support import FIXTURES, LAYERED, adopt, call, model_for, recover, sign, snapshot, span
from ..support.faults.driver import MODES
from ..support.faults.sweep import each_fault

LOG = dict(zip([0, 1, 2, 3, 4, 54], "abcdef", strict=True))


def lay_out():
    shutil.copytree(FIXTURES / "format-1/copies", ".", dirs_exist_ok=True)
    Path("../record").mkdir()
    Path("record.sqlite").rename("../record/record.sqlite")


@pytest.fixture
def copies():
    lay_out()


def logged(path):
    return {entry.index: entry.name for entry in read_log(path)}


def test_a_key_and_record_of_format_1_go_on_signing_from_their_cache():
    """The fixture has signed 9 messages, and split off 100 indices."""
    shutil.copytree(FIXTURES / "format-1", "old")
    with SigningKey.open("old/key", passphrase="format one", record="old") as key:
        assert (key.info().next_index, key.info().remaining) == (9, 403)
        before = key.log()
        assert [entry.name for entry in before] == [f"image-{i}" for i in range(9)]
        key.recover(lambda *_: pytest.fail("a tree was built again"), unused=range(9, 412))
        assert key.log() == before and key.info().format == 2
        for index in range(9, 18):
            assert key.sign(b"message") == model_for(LAYERED).sign(index, b"message")
    assert sign("old/key", passphrase="format one", record="old") == 18


def test_nothing_changes_before_the_past_is_told(copies):
    Path("../record/record.lock").touch()
    before = snapshot()
    for path in ("copy", "stale", "split"):
        for command in (sign, adopt, recover):
            with pytest.raises(UnknownPast, match="earlier release"):
                command(path)
        call(SigningKey.check, path)
    assert logged("key") == {0: "a", 1: "b", 2: "c"}
    assert snapshot() == before


@pytest.mark.parametrize(("unused", "cause"), [(range(4, 54), "used"), (range(5, 64), "54")])
def test_what_the_old_record_knew_still_denies_a_claim(copies, unused, cause):
    with pytest.raises(ClaimRefused, match=cause):
        recover("stale", unused)


def test_the_logs_of_a_keys_copies_merge_by_index(copies):
    Path("copy").chmod(0o640)
    recover("copy", range(5, 54))
    with pytest.raises(UnknownPast):
        sign("split")
    recover("split", range(55, 64))
    with pytest.raises(KeyBehindRecord):
        sign("key")
    recover("key"), recover("stale")
    assert {read_info(path).format for path in Path().iterdir()} == {2}
    assert logged("stale") == LOG and len(check_log("stale").entries) == len(LOG)
    assert (sign("stale"), sign("split")) == (5, 55)
    assert Path("copy").stat().st_mode & 0o777 == 0o640
    assert {path.stat().st_mode & 0o777 for path in Path("../record").iterdir()} == {0o600}


def test_a_change_of_passphrase_keeps_the_log_and_grants_nothing(copies):
    call(lambda key: key.change_passphrase("new"), "copy")
    assert logged("copy") == {0: "a", 1: "b", 3: "d", 4: "e"}
    with pytest.raises(UnknownPast):
        sign("copy", passphrase="new")


def test_the_earlier_release_is_left_a_record_that_it_refuses(copies):
    record_id()
    with closing(sqlite3.connect("../record/record.sqlite")) as database:
        assert database.execute("PRAGMA user_version").fetchone() == (2,)
        assert database.execute("SELECT 1 FROM sqlite_master").fetchall()


def test_an_old_record_that_comes_back_puts_all_in_doubt_again(copies):
    recover("copy", range(5, 54))
    sign("copy")
    shutil.copy(FIXTURES / "format-1/copies/record.sqlite", "../record")
    with pytest.raises(UnknownPast):
        sign("copy")
    with pytest.raises(ClaimRefused):
        recover("stale", range(5, 54))


@pytest.mark.parametrize("mode", MODES)
def test_a_migration_that_is_cut_short_loses_nothing(faulty, mode):
    for _ in each_fault(faulty, lay_out, "recover --key copy --unused 5:54", mode):
        assert logged("copy") == {0: "a", 1: "b", 3: "d", 4: "e"}
        with pytest.raises(ClaimRefused):
            recover("stale", range(4, 54))
        recover("copy", range(5, 54))
        assert sign("copy") == 5 and len(check_log("copy").entries) == 5


def crash_in(path, statement):
    """Leaves `path` with a journal, as a kill does just before the commit. Returns the file as that
    transaction would have left it."""
    before = Path(path).read_bytes()
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.executescript(f"PRAGMA cache_size = 0; BEGIN; {statement}")
        journal, during = Path(f"{path}-journal").read_bytes(), Path(path).read_bytes()
    assert during != before
    Path(f"{path}-journal").write_bytes(journal)
    return during


FILL = (
    "DELETE FROM state; DELETE FROM items; WITH n(i) AS (SELECT 100 UNION ALL SELECT i + 1 FROM n "
    "LIMIT 2000) INSERT INTO log SELECT i, 0, '', zeroblob(99) FROM n"
)


def test_a_key_that_a_crash_left_torn_is_rolled_back(copies):
    Path("copy").write_bytes(crash_in("copy", FILL))
    assert span("copy") == (5, 54)
    recover("copy", range(5, 54))
    assert sign("copy") == 5 and not Path("copy-journal").exists()


def test_another_files_journal_is_not_rolled_back_onto_a_key(copies):
    crash_in("stale", FILL)
    Path("split").rename("stale")
    shutil.copy("key", "stale-wal")
    assert span("stale") == (55, 64)
    recover("stale", range(55, 64))
    assert sign("stale") == 55 and span("stale-wal") == (3, 54)


@pytest.mark.parametrize("part", ["root", "pub_seed"])
@pytest.mark.parametrize("fixture", ["key", "copies/key"])
def test_a_flipped_bit_of_the_public_key_is_noticed_without_the_passphrase(fixture, part):
    shutil.copy(FIXTURES / "format-1" / fixture, "key")
    key = read_info("key").public_key
    right = getattr(key, part)
    wrong = key.raw.replace(right, bytes([right[0] ^ 1]) + right[1:])
    Path("key").write_bytes(Path("key").read_bytes().replace(key.raw, wrong))
    with pytest.raises(DamagedKey, match="public key"):
        read_info("key")
