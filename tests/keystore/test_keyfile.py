"""The key file at rest: encryption, damage, and its format."""

import hashlib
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
    check_log,
    read_info,
)

from ..support import (
    FIXTURES,
    LAYERED,
    SMALL,
    adopt,
    call,
    generate,
    model_for,
    recover,
    run,
    seeds_for,
    sign,
    span,
)

BLOCK = 4096
HEADERS, CACHE = (BLOCK, 2 * BLOCK), 3 * BLOCK


def flip(path, *positions):
    data = bytearray(Path(path).read_bytes())
    for position in positions:
        data[position] ^= 1
    Path(path).write_bytes(data)


def test_a_passphrase_keeps_the_secrets_out_of_the_file():
    seeds = seeds_for(SMALL)
    generate(SMALL, passphrase="café").close()
    for secret in (seeds[:32], seeds[32:64]):
        assert secret not in Path("key").read_bytes()
        assert secret.hex().encode() not in Path("key").read_bytes()
    for wrong in (None, "cafe", ""):
        with pytest.raises(PassphraseError):
            SigningKey.open("key", passphrase=wrong)
    with SigningKey.open("key", passphrase="cafe\N{COMBINING ACUTE ACCENT}") as key:
        assert key.sign(b"message") == model_for(SMALL).sign(0, b"message")
        assert key.split(1, "child").encrypted


def test_changing_the_passphrase_leaves_no_old_secret(key):
    for passphrase in ("first", "second", None):
        old = Path("key").read_bytes().partition(b'"seeds": "')[2][:64]
        key.change_passphrase(passphrase)
        assert len(old) == 64 and all(old not in path.read_bytes() for path in Path().iterdir())
        assert read_info("key").encrypted == (passphrase is not None)
        sign("key", passphrase=passphrase)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"next": 1', b'"next": 0'),
        (b'"end": 63', b'"end": 64'),
        (b'"generation": 0', b'"generation": 5'),
        (b'"sp800-208"', b'"legacy"   '),
        (b'"next": 1', b'"next":""'),
        (b'"kdf": "none"', b'"kdf": "fast"'),
        (b'"secret"', b'"secrex"'),
    ],
)
def test_an_edited_state_is_refused_even_with_its_checksum(key, old, new):
    key.sign(b"message")
    key.split(1, "child")
    data = Path("key").read_bytes()
    edited = data[BLOCK : 2 * BLOCK - 32].replace(old, new)
    Path("key").write_bytes(
        data[:BLOCK] + 2 * (edited + hashlib.sha256(edited).digest()) + data[CACHE:]
    )
    with pytest.raises(DamagedKey):
        SigningKey.open("key", passphrase="any")


def test_a_flipped_bit_of_the_root_is_never_exported(key):
    root = Path("key").read_bytes().index(key.public_key.root.hex().encode())
    flip("key", root)
    assert run("export key --format raw -o -").stdout == key.public_key.raw
    flip("key", root + BLOCK)
    assert "damaged" in run("export key --format raw -o -", 2).err


@pytest.mark.parametrize("position", [CACHE + 41, CACHE + 200, -1])
def test_a_damaged_node_cache_spends_no_index_and_recover_rebuilds_it(position):
    generate(LAYERED).close()
    flip("key", position)
    for method in (SigningKey.check, lambda key: key.sign(b"message")):
        with pytest.raises(DamagedKey, match="recover"):
            call(method, "key")
    assert recover("key") == 0
    with SigningKey.open("key") as key:
        key.check()
        assert key.sign(b"message") == model_for(LAYERED).sign(0, b"message")


def test_a_changed_byte_gives_an_error_or_the_right_signature():
    """Each try has a record of its own, so that only the file protects the index."""
    name = "XMSSMT-SHA2_6/2_256_w16"
    with generate(name, "whole") as key:
        key.sign_many([b"message"] * 3)
    size, expected = Path("whole").stat().st_size, model_for(name).sign(3, b"message")
    positions = {*range(24), *range(BLOCK, BLOCK + 900, 29), *range(0, size, 401)}
    signed = 0
    for position in positions:
        shutil.copy("whole", "key")
        flip("key", position)
        with suppress(WinterleafError), SigningKey.open("key", record=str(position)) as key:
            key.adopt(unused=range(*span("key")))
            assert key.sign(b"message") == expected
            signed += 1
    assert 0 < signed < len(positions)


def test_a_file_cut_short_is_an_error(key):
    whole = Path("key").read_bytes()
    for size in (0, 10, 100, BLOCK, 2 * BLOCK, CACHE, len(whole) - 1):
        Path("key").write_bytes(whole[:size])
        with pytest.raises(WinterleafError):
            sign("key")
    recover("key")
    assert sign("key") == 0


def test_a_later_format_is_refused_by_its_number(key):
    flip("key", 19)
    with pytest.raises(StorageError, match="format version 3"):
        SigningKey.open("key")


@pytest.mark.parametrize("name", ["a key?mode=ro#%41 é", "k" * 255])
def test_any_file_name_will_do(name):
    SigningKey.generate(name, SMALL, passphrase=None).close()
    assert sign(name) == 0
    assert [path.name for path in Path().iterdir()] == [name]


def test_files_named_like_a_journal_are_neither_read_nor_removed(key):
    shutil.copy(FIXTURES / "format-1/copies/stale", "old")
    with closing(sqlite3.connect("old")) as database:
        database.executescript("PRAGMA synchronous = OFF; BEGIN; DELETE FROM state")
        shutil.copy("old-journal", "key-journal")
    key.split(10, "key-wal")
    strays = {path: path.read_bytes() for path in Path().glob("key-*")}
    assert [sign("key"), sign("key")] == [0, 1]
    assert len(strays) == 2 and all(path.read_bytes() == data for path, data in strays.items())


def test_a_key_and_record_of_format_2_go_on_signing_from_their_cache():
    """The fixture has signed 9 messages, and split off 100 indices. Its record is a copy."""
    shutil.copytree(FIXTURES / "format-2", "old")
    with SigningKey.open("old/key", passphrase="format two", record="old") as key:
        assert (key.info().next_index, key.info().remaining) == (9, 403)
        key.recover(lambda *_: pytest.fail("a tree was built again"), unused=range(9, 412))
        assert key.sign(b"message") == model_for(LAYERED).sign(9, b"message")
    report = check_log("old/key", record="old")
    assert [entry.name for entry in report.entries] == [*(f"image-{i}" for i in range(9)), ""]
    assert [span.fate for span in report.spans] == ["signed", "unused", "split off"]
    assert adopt("old/reserve", range(412, 512), record="old", passphrase="format two") == 0
