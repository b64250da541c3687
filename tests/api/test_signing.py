"""Signing with a key file, through the API."""

import copy
import hashlib
import stat
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from winterleaf import (
    Fault,
    FormatError,
    KeyExhausted,
    SigningKey,
    StorageError,
    WinterleafError,
    WinterleafWarning,
    read_info,
    read_log,
    record_id,
)
from winterleaf.keystore import frames
from winterleaf.keystore.keyfile import KeyFile
from winterleaf.native import signer
from winterleaf.native.calls import LINK, TREE

from .. import support
from ..support import LAYERED, adopt, model_for, running_low, snapshot


def generate(name, path="other", **options):
    return support.generate(name, path, **options)


def items(path, kind):
    with KeyFile.at(path).locked() as contents:
        stored, _ = frames.scan(contents.read, *contents.cache[:2])
    return [(item.layer, item.tree) for item in stored if item.kind == kind]


@pytest.fixture
def leaves_built(monkeypatch):
    """The number of leaves in each piece of work that signing does."""
    counts = []
    monkeypatch.setattr(signer, "_ignore", counts.append)
    return counts


@running_low
@pytest.mark.parametrize("name", ["XMSS-SHA2_4_256_w16", "XMSSMT-SHA2_6/3_256_w16"])
def test_a_key_reopened_at_every_step_gives_exactly_its_signatures(name):
    generate(name).close()
    capacity = 2 ** model_for(name).h
    for index in range(capacity):
        with SigningKey.open("other") as key:
            assert key.sign(b"message") == model_for(name).sign(index, b"message")
    with SigningKey.open("other") as key, pytest.raises(KeyExhausted, match="used up"):
        key.sign(b"message")
    assert (read_info("other").next_index, read_info("other").remaining) == (capacity, 0)


def test_a_key_is_one_private_file_at_rest(key):
    key.sign(b"message")
    assert sorted(path.name for path in Path().iterdir()) == ["key", "pub"]
    assert stat.S_IMODE(Path("key").stat().st_mode) == 0o600


def test_the_index_is_stored_before_the_message_is_read(key):
    class Watcher:
        def read(self, size):
            if size:
                seen.append(read_info("key").next_index)
            return b""

    seen = []
    key.sign(Watcher())
    assert seen == [1]


def test_asking_for_too_many_reserves_nothing(key):
    before = snapshot()
    for count in (65, 2**70):
        with pytest.raises(KeyExhausted, match="64 signatures left"):
            key.reserve(count)
    for count in (0, -1, 1.5):
        with pytest.raises(FormatError):
            key.reserve(count)
    assert snapshot() == before


def test_a_reservation_ends_at_its_count_and_skips_what_it_leaves(key):
    with key.reserve(2) as batch:
        batch.sign(b"a"), batch.sign(b"b")
        with pytest.raises(KeyExhausted):
            batch.sign(b"c")
    with key.reserve(5) as batch:
        batch.sign(b"d")
    with pytest.raises(KeyExhausted):
        batch.sign(b"e")
    key.sign(b"f")
    assert [entry.index for entry in key.log()] == [0, 1, 2, 7]


def test_a_reservation_or_key_cannot_be_copied(key):
    with key.reserve(1) as batch:
        for thing in (batch, key):
            with pytest.raises(TypeError):
                copy.copy(thing)


def test_a_closed_key_signs_nothing_and_has_logged_its_open_batch(key):
    batch = key.reserve(2)
    batch.sign(b"message")
    key.close()
    for sign in (key.sign, batch.sign):
        with pytest.raises(WinterleafError, match="closed"):
            sign(b"message")
    assert len(read_log("key")) == 1


def test_an_unreadable_message_spends_no_index(key):
    with pytest.raises(FileNotFoundError):
        key.sign_many([b"fine", Path("missing")])
    assert key.info().next_index == 0


def test_a_read_only_key_signs_nothing(key):
    Path("key").chmod(0o400)
    with pytest.raises(StorageError, match="read-only"):
        key.sign(b"message")
    assert read_info("key").next_index == 0


def test_the_log_has_each_index_time_name_and_digest(key):
    Path("file").write_bytes(b"two")
    hostile = "'); DROP TABLE log; -- \udcff"
    key.sign(b"one", name=hostile)
    key.sign(Path("file"))
    one, two = read_log("key")
    assert (one.index, one.name) == (0, "'); DROP TABLE log; -- \\udcff")
    assert (two.index, two.name, two.digest) == (1, "file", hashlib.sha256(b"two").hexdigest())
    assert abs(two.time - datetime.now(UTC)) < timedelta(minutes=10)


def test_signing_warns_once_under_5_percent_is_left(key):
    key.reserve(59).close()
    key.sign(b"4 of 64 are left")
    with pytest.warns(WinterleafWarning, match="3 of its 64"):
        key.sign(b"3 of 64 are left")


def test_a_signature_that_does_not_verify_is_withheld(key):
    key._session._signer.key.sk_seed[0] ^= 1
    Path("file").write_bytes(b"message")
    with pytest.raises(Fault, match="withheld"):
        key.sign_files(["file"])
    assert not Path("file.sig").exists()
    assert key.info().next_index == 1


@pytest.mark.long
def test_a_tall_tree_is_never_recomputed(leaves_built):
    generate("XMSS-SHA2_17_256_w16").close()
    assert Path("other").stat().st_size < 4.5e6
    with SigningKey.open("other") as key:
        key.reserve(100_001).close()
        key.sign(b"message")
    assert sum(leaves_built) == 2


@running_low
def test_no_signature_waits_for_more_than_one_chunk_of_the_next_tree(leaves_built):
    generate("XMSSMT-SHA2_12/3_256_w16").close()
    for _ in range(45):  # past a border of each lower layer, with chunks from earlier runs
        with SigningKey.open("other") as key, key.reserve(6) as batch:
            while batch.remaining:
                leaves_built.clear()
                batch.sign(b"message")
                assert leaves_built in ([], [4, 4])


def test_a_key_file_drops_the_trees_behind_it_and_keeps_their_links():
    with generate("XMSSMT-SHA2_16/2_256_w4") as key:
        for _ in range(12):
            with key.reserve(256) as batch:
                batch.sign(b"message")
        key.check()
    assert len(items("other", TREE)) < 9 and len(items("other", LINK)) == 12


def test_a_lower_root_is_signed_once_and_stored_before_it_is_used():
    with generate(LAYERED) as key, key.reserve(20) as batch:
        for index in range(20):
            batch.sign(b"message")
            assert (0, index // 8) in items("other", LINK)
    assert sorted(items("other", LINK)) == [(0, 0), (0, 1), (0, 2), (1, 0)]


def test_a_different_link_from_another_signer_withholds_the_signature(monkeypatch):
    with generate(LAYERED) as key:
        key.reserve(8).close()
        store = key._session.items
        save = store.save

        def after_a_faulty_rival(item, data):
            if item.kind == LINK:
                save(item, bytes(len(data)))
            save(item, data)

        monkeypatch.setattr(store, "save", after_a_faulty_rival)
        with pytest.raises(Fault, match="different signatures"):
            key.sign(b"message")


def test_indices_past_32_bits_are_stored_whole():
    name = "XMSSMT-SHA2_60/30_256_w4"
    with generate(name) as key:
        key.split(3, "last", to=record_id())
    adopt("last")
    with SigningKey.open("last") as last:
        assert last.sign(b"message") == model_for(name).sign(2**60 - 3, b"message")
    assert read_info("last").next_index == 2**60 - 2
    assert read_log("last")[0].index == 2**60 - 3


def test_progress_reaches_its_total():
    reports = []
    generate(LAYERED, progress=lambda *report: reports.append(report)).close()
    assert reports == sorted(reports) and reports[-1] == (40, 40)


def test_stopping_key_generation_leaves_no_file():
    def stop(done, total):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        generate("XMSS-SHA2_20_256", progress=stop)
    assert list(Path().iterdir()) == []
