"""The key file at rest: encryption, damage, and its format."""

import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from winterleaf import (
    DamagedKey,
    PassphraseError,
    SigningKey,
    StorageError,
    WinterleafError,
    read_info,
    read_log,
)

from .support import LAYERED, SMALL, model_for, seeds_for

FIXTURES = Path(__file__).parent / "fixtures"


def sql(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def test_a_passphrase_keeps_the_secrets_out_of_the_file():
    seeds = seeds_for(SMALL)
    SigningKey.generate("key", SMALL, passphrase="café", seeds=seeds).close()
    assert seeds[:32] not in Path("key").read_bytes()
    assert seeds[32:64] not in Path("key").read_bytes()
    for wrong in (None, "cafe", ""):
        with pytest.raises(PassphraseError):
            SigningKey.open("key", passphrase=wrong)
    with SigningKey.open("key", passphrase="cafe\N{COMBINING ACUTE ACCENT}") as key:
        assert key.sign(b"message") == model_for(SMALL).sign(0, b"message")
        assert key.split(1, "child").encrypted


def test_changing_the_passphrase_leaves_no_old_secret(key):
    for passphrase in ("first", "second", None):
        [(old,)] = sql("key", "SELECT seeds FROM secret")
        key.change_passphrase(passphrase)
        assert all(old[:32] not in path.read_bytes() for path in Path().iterdir())
        assert read_info("key").encrypted == (passphrase is not None)
        with SigningKey.open("key", passphrase=passphrase) as reopened:
            reopened.sign(b"message")


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE state SET next_index = 0",
        "UPDATE state SET end_index = 64",
        "UPDATE state SET id = randomblob(16)",
        "UPDATE state SET derivation = 'legacy'",
        "UPDATE state SET next_index = 'one'",
        "INSERT INTO state SELECT * FROM state",
        "UPDATE secret SET kdf = 'argon2id', memory_kib = 1 << 40",
        "DROP TABLE secret",
    ],
)
def test_an_edited_state_is_refused(key, change):
    key.sign(b"message")
    key.split(1, "child")
    sql("key", change)
    with pytest.raises(DamagedKey):
        SigningKey.open("key", passphrase="any")


def test_a_forged_tree_is_never_signed_and_recover_rebuilds_it():
    SigningKey.generate("key", LAYERED, passphrase=None, seeds=seeds_for(LAYERED)).close()
    sql("key", "UPDATE items SET data = zeroblob(length(data)) WHERE layer = 0")
    with SigningKey.open("key") as key:
        with pytest.raises(DamagedKey, match="recover"):
            key.sign(b"message")
        key.recover()
        assert key.sign(b"message") == model_for(LAYERED).sign(1, b"message")


def test_a_changed_byte_gives_an_error_or_the_right_signature():
    """Each try has a record of its own that lags, so that only the file protects the index."""
    name = "XMSSMT-SHA2_6/2_256_w16"
    with SigningKey.generate("whole", name, passphrase=None, seeds=seeds_for(name)) as key:
        lagging = Path("../record/record.sqlite").read_bytes()
        key.sign_many([b"message"] * 3)
    whole, expected = Path("whole").read_bytes(), model_for(name).sign(3, b"message")
    state = whole.index(name.encode())
    positions = {*range(130), *range(state - 20, state + 200), *range(0, len(whole), 101)}
    signed = 0
    for position in sorted(positions & set(range(len(whole)))):
        changed = bytearray(whole)
        changed[position] ^= 1 << position % 8
        Path("key").write_bytes(changed)
        Path("../record/record.sqlite").write_bytes(lagging)
        with suppress(WinterleafError), SigningKey.open("key") as key:
            assert key.sign(b"message") == expected
            signed += 1
        with suppress(WinterleafError):
            read_info("key"), read_log("key")
    assert 0 < signed < len(positions)


def test_a_file_cut_short_is_an_error(key):
    whole = Path("key").read_bytes()
    for size in (0, 10, 100, 4096, len(whole) - 4096):
        Path("key").write_bytes(whole[:size])
        with pytest.raises(WinterleafError), SigningKey.open("key") as cut:
            cut.sign(b"message")


def test_a_later_format_is_refused_by_its_number(key):
    sql("key", "PRAGMA user_version = 2")
    with pytest.raises(StorageError, match="format version 2"):
        SigningKey.open("key")


def test_any_file_name_will_do():
    name = "a key?mode=ro#%41 é"
    SigningKey.generate(name, SMALL, passphrase=None).close()
    with SigningKey.open(name) as key:
        key.sign(b"message")
    assert [path.name for path in Path().iterdir()] == [name]


def test_a_key_and_record_of_format_1_go_on_signing_from_their_cache():
    """The fixture has signed 9 messages, and split off 100 indices."""
    shutil.copytree(FIXTURES / "format-1", "old")
    stored = sql("old/key", "SELECT * FROM items WHERE kind = 2")
    with SigningKey.open("old/key", passphrase="format one", record="old") as key:
        assert (key.info().next_index, key.info().remaining) == (9, 403)
        assert [entry.name for entry in key.log()] == [f"image-{i}" for i in range(9)]
        assert key.recover(lambda *_: pytest.fail("a tree was built again")) == 0
        for index in range(9, 18):
            assert key.sign(b"message") == model_for(LAYERED).sign(index, b"message")
    assert set(stored) < set(sql("old/key", "SELECT * FROM items WHERE kind = 2"))
