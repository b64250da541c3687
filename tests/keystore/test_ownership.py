"""Who owns an index: backups, copies, splits and seeds, against one record or several."""

import re
import shutil
from pathlib import Path

import pytest

from winterleaf import (
    ClaimRefused,
    FormatError,
    KeyBehindRecord,
    KeyExhausted,
    KeyNotInRecord,
    PassphraseError,
    SigningKey,
    Standing,
    UnknownPast,
    record_id,
    sign_image,
)

from ..support import (
    LAYERED,
    SMALL,
    adopt,
    call,
    generate,
    model_for,
    recover,
    run,
    running_low,
    seeds_for,
    sign,
    snapshot,
    span,
)

pytestmark = running_low


def refuses_without_a_statement(path, **options):
    before = snapshot()
    for command in (sign, adopt, recover):
        with pytest.raises(UnknownPast) as refusal:
            command(path, **options)
        assert not re.search(r"\d:\d", str(refusal.value))
    assert snapshot() == before


def test_a_restored_backup_refuses_until_it_has_recovered(key):
    shutil.copy("key", "backup")
    key.sign_many([b"a", b"b", b"c"])
    shutil.copy("backup", "key")
    before = snapshot()
    for refuses in (lambda: key.sign(b"d"), lambda: key.split(1, "new"), key.adopt):
        with pytest.raises(KeyBehindRecord, match=r"indices 0 to 2 used.*recover"):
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
    with pytest.raises(KeyBehindRecord, match="54 to 63 split off"):
        sign("backup")
    with pytest.raises(ClaimRefused, match="54 to 63 split off"):
        recover("backup", range(64))
    assert recover("backup") == 10
    assert (span("backup"), span("child")) == ((0, 54), (54, 64))


def test_a_split_signs_only_in_the_record_that_it_names(key):
    key.split(10, "child", to=record_id("runner").upper())
    shutil.copy("child", "left-behind")
    with pytest.raises(KeyNotInRecord, match="Run `winterleaf adopt --key child`"):
        sign("child", record="runner")
    assert adopt("child", record="runner") == 0
    assert sign("child", record="runner") == 54

    record_id("second")
    refuses_without_a_statement("left-behind", record="second")
    for path in ("left-behind", "child"):
        for command in (sign, adopt, recover):
            with pytest.raises(KeyNotInRecord, match="given away"):
                command(path)
    with pytest.raises(ClaimRefused, match="split off to"):
        adopt("left-behind", range(54, 64))


def test_a_second_copy_of_a_split_does_not_start_again(key):
    key.split(10, "child", to=record_id("runner"))
    shutil.copy("child", "again")
    adopt("child", record="runner")
    sign("child", record="runner")
    with pytest.raises(KeyBehindRecord):
        adopt("again", record="runner")
    recover("again", record="runner")
    assert sign("again", record="runner") == 55


@pytest.mark.parametrize("record", [None, "disaster"])
def test_a_reserve_is_told_its_past_in_each_disaster(key, record):
    key.split(10, "reserve")
    shutil.copy("reserve", "from-the-safe")
    refuses_without_a_statement("reserve", record=record)
    adopt("reserve", range(54, 64), record=record)
    assert sign("reserve", record=record) == 54
    refuses_without_a_statement("from-the-safe", record="next-disaster")
    assert adopt("from-the-safe", range(55, 64), record="next-disaster") == 1
    assert sign("from-the-safe", record="next-disaster") == 55


def test_a_restore_drill_checks_a_backup_and_signs_nothing(key):
    key.change_passphrase("open sesame")
    shutil.copy("key", "backup")
    Path("backup").chmod(0o400)
    Path("right").write_text("open sesame")
    before = snapshot()
    drill = "info backup --check --record empty --passphrase-file"
    assert re.search(r"check +passed", run(f"{drill} right").out)
    assert "wrong passphrase" in run(f"{drill} pub", 2).err
    assert snapshot() == before and not Path("empty").exists()
    Path("backup").chmod(0o600)
    refuses_without_a_statement("backup", record="empty", passphrase="open sesame")


def test_a_check_says_what_a_file_needs(key):
    shutil.copy("key", "backup")
    key.split(1, "child", to=record_id("runner"))
    standings = [
        call(SigningKey.check, path, record=record)
        for record in (None, "runner")
        for path in ("key", "backup", "child")
    ]
    unknown = Standing.UNKNOWN
    assert standings == [Standing.READY, Standing.BEHIND, *[unknown] * 3, Standing.ADDRESSED]


def test_the_old_record_knows_for_good_that_a_moved_key_has_gone(key):
    key.sign(b"message")
    shutil.copy("key", "backup")
    key.split("all", "moved", to=record_id("second"))
    adopt("moved", record="second")
    assert sign("moved", record="second") == 1
    with pytest.raises(ClaimRefused, match="split off to"):
        recover("backup", range(2, 64))
    assert recover("backup") == 63
    for path in ("key", "backup"):
        with pytest.raises(KeyExhausted, match="used up"):
            sign(path)


def test_a_key_moves_back_but_its_old_ticket_is_not_taken_twice(key):
    key.split("all", "there", to=record_id("second"))
    adopt("there", record="second")
    sign("there", record="second")
    call(lambda key: key.split("all", "back", to=record_id()), "there", record="second")
    shutil.copy("back", "back-again")
    adopt("back")
    assert sign("back") == 1
    call(lambda key: key.split("all", "away", to=record_id("second")), "back")
    with pytest.raises(KeyBehindRecord):
        adopt("back-again")
    recover("back-again")
    assert span("back-again") == (64, 64)


def test_a_file_that_another_record_took_over_does_not_sign_at_home(key):
    adopt("key", range(64), record="second")
    refuses_without_a_statement("key")


@pytest.mark.parametrize(
    ("unused", "cause"),
    [(range(0, 54), "below 1 as spent"), (range(3, 65), "from 64 on"), (range(2, 54), "2 used")],
)
def test_a_claim_to_more_than_the_file_or_the_record_allows_is_refused(key, unused, cause):
    key.sign(b"message")
    shutil.copy("key", "backup")
    key.sign_many([b"a", b"b"])
    before = snapshot()
    with pytest.raises(ClaimRefused, match=cause):
        recover("backup", unused)
    assert snapshot() == before


def test_a_statement_gives_only_its_range_and_a_backup_can_claim_the_rest(key):
    shutil.copy("key", "backup")
    assert adopt("key", range(10, 12), record="new") == 62
    assert [sign("key", record="new") for _ in range(2)] == [10, 11]
    with pytest.raises(KeyExhausted):
        sign("key", record="new")
    recover("backup", range(20, 64), record="new")
    assert sign("backup", record="new") == 20


def test_a_folder_of_releases_shows_this_keys_indices_and_no_others(key):
    Path("releases/old").mkdir(parents=True)
    Path("releases/notes.txt").write_text("x" * key.params.signature_bytes)
    with SigningKey.generate("predecessor", SMALL, passphrase=None) as other:
        Path("releases/theirs.sig").write_bytes(other.sign_many([b"old"] * 20)[-1])
    assert key.indices_in("releases") == []
    Path("releases/a.sig").write_bytes(key.sign(b"a"))
    Path("releases/old/b.hex").write_text(key.sign(b"b").hex())
    Path("releases/c.img").write_bytes(sign_image(key, b"code", 1))
    Path("releases/padded.img").write_bytes(sign_image(key, b"code", 2).ljust(99_000, b"\xff"))
    signature = key.sign(b"as from a tool with another randomiser")
    Path("releases/e.sig").write_bytes(signature[:4] + bytes(32) + signature[36:])
    assert key.indices_in("releases") == [0, 1, 2, 3, 4]


@pytest.mark.parametrize("record", ["first-job", "second-job"])
def test_a_key_from_given_seeds_is_told_its_past(record):
    generate(SMALL, "first", record="first-job").close()
    sign("first", record="first-job")
    generate(SMALL, "again", unused=None, record=record).close()
    refuses_without_a_statement("again", record=record)


def test_the_same_seeds_again_cannot_claim_a_used_index(key):
    key.sign(b"message")
    with pytest.raises(ClaimRefused, match="index 0 used"):
        generate(SMALL, "again")
    assert not Path("again").exists()
    generate(SMALL, "again", unused=range(1, 64)).close()
    assert sign("again") == 1
    with pytest.raises(KeyBehindRecord):
        sign("key")
    assert (recover("key"), sign("key")) == (1, 2)


def test_a_relative_that_never_had_an_index_keeps_no_backup_out():
    generate(LAYERED, "mistake", unused=None).close()
    generate(SMALL, "backup", record="lost").close()
    adopt("backup", range(64))
    with pytest.raises(ClaimRefused, match="same seeds"):
        adopt("mistake", range(512))


def test_a_relative_that_the_record_knows_is_refused(key):
    with pytest.raises(ClaimRefused, match="same seeds"):
        generate(LAYERED, "other", progress=lambda *_: pytest.fail("work began"))
    generate(LAYERED, "other", record="far").close()
    with pytest.raises(ClaimRefused, match="same seeds"):
        adopt("other", range(512))


@pytest.mark.parametrize("position", [0, 32])
def test_a_secret_seed_that_would_be_published_is_refused(position):
    seeds = seeds_for(SMALL)
    with pytest.raises(FormatError, match="anyone could sign"):
        generate(SMALL, seeds=seeds[:64] + seeds[position : position + 32])
    assert not Path("key").exists()


def test_a_split_moves_the_last_indices_under_a_new_id(key):
    key.sign(b"message")
    child = key.split(63, "child", to=record_id())
    assert (span("key"), span("child")) == ((1, 1), (1, 64))
    assert child.id != key.info().id and child.public_key == key.public_key
    assert Path("child").stat().st_mode & 0o777 == 0o600
    adopt("child")
    assert sign("child") == 1
    with pytest.raises(KeyExhausted):
        sign("key")


def test_a_split_can_have_a_passphrase_of_its_own(key, monkeypatch):
    key.change_passphrase("parent")
    Path("own").write_text("child")
    monkeypatch.setenv("WINTERLEAF_PASSPHRASE", "parent")
    run("split --key key --count 1 --out child --new-passphrase-file own")
    run("split --key key --count 1 --out plain --no-passphrase")
    with pytest.raises(PassphraseError):
        SigningKey.open("child", passphrase="parent")
    assert call(SigningKey.info, "child", passphrase="child").encrypted
    assert not call(SigningKey.info, "plain").encrypted


def test_a_split_that_cannot_be_done_changes_nothing():
    def stop(*_):
        raise KeyboardInterrupt

    with generate(LAYERED) as key:
        before = snapshot()
        for error, arguments in [
            (KeyExhausted, (513, "child")),
            (FileExistsError, (1, "key")),
            (FileNotFoundError, (1, "missing/child")),
            (OSError, (1, "n" * 256)),
            (KeyboardInterrupt, (1, "child", stop)),
        ]:
            with pytest.raises(error):
                key.split(*arguments)
        assert snapshot() == before


def test_a_split_carries_the_stored_links_of_its_range():
    with generate(LAYERED) as key:
        key.sign_many([b"message"] * 10)
        key.split(2**9 - 12, "child", lambda *_: pytest.fail("a tree was built again"))
    adopt("child", range(12, 512))
    assert call(lambda key: key.sign(b"m"), "child") == model_for(LAYERED).sign(12, b"m")
