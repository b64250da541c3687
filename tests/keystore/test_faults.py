"""Each write and sync of each command is made to fail, or to stop its process, in turn."""

import os
import shutil
from functools import partial
from pathlib import Path

import pytest

from winterleaf import (
    ClaimRefused,
    KeyBehindRecord,
    KeyNotInRecord,
    SigningKey,
    check_log,
    drafts,
    read_info,
    record_id,
)

from ..support import LAYERED_LMS, SMALL, adopt, call, generate, recover, running_low, sign, span
from ..support.faults.driver import MODES
from ..support.faults.sweep import each_fault

pytestmark = running_low
every_mode = pytest.mark.parametrize("mode", MODES)
SETS = ["XMSSMT-SHA2_15/3_256_w4", LAYERED_LMS]  # three layers of 32 leaves


@pytest.fixture(params=SETS)
def name(request):
    return request.param


@pytest.fixture
def near_a_border(name):
    return partial(lay_out_near_a_border, name)


def lay_out_near_a_border(name):
    """A key whose next signatures need a new tree, and so a new link."""
    with generate(name) as key:
        key.reserve(31).close()
    shutil.copy("key", "backup")
    for file in "ab":
        Path(file).write_bytes(b"message")


def names():
    return {path.name for path in Path().iterdir()}


@every_mode
def test_signing_never_gives_an_index_twice_nor_an_unlogged_signature(faulty, near_a_border, mode):
    for status in each_fault(faulty, near_a_border, "sign --key key a b", mode):
        public_key = read_info("key").public_key
        released = {public_key.verify_file("a", path) for path in Path().glob("*.sig")}
        assert status != 0 or released == {31, 32}
        assert released <= {entry.index for entry in check_log("key").entries}
        assert names() <= {"key", "backup", "a", "b", "a.sig", "b.sig"}
        if released:
            with pytest.raises(KeyBehindRecord):
                sign("backup")
        assert sign("key") > max(released, default=30)
        check_log("key")


@pytest.mark.parametrize("mode", ["fail once", "fail for good"])
def test_a_record_that_cannot_be_written_spends_no_index(faulty, near_a_border, mode):
    for _ in each_fault(faulty, near_a_border, "sign --key key a b", mode):
        trace = Path("../trace").read_text()
        if f"{Path('key').resolve()}\n" in trace:
            break
        assert span("key") == (31, 32768)
    assert "record.draft" in trace


@pytest.mark.long
@every_mode
def test_a_split_neither_loses_its_range_nor_doubles_it(faulty, near_a_border, mode):
    for status in each_fault(faulty, near_a_border, "split --key key --count 2 --out child", mode):
        assert names() <= {"key", "backup", "a", "b", "child"}
        is_whole = Path("child").exists() and span("child") == (32766, 32768)
        assert is_whole or status != 0
        assert not is_whole or span("key") == (31, 32766)
        if Path("child").exists() and not is_whole:
            assert mode != "interrupt"
            with pytest.raises(KeyNotInRecord, match="cut short"):
                adopt("child", range(32766, 32768), record="../elsewhere")
            try:
                recover("child")
            except KeyNotInRecord as error:
                assert "remove this file" in str(error)
                Path("child").unlink()
        recover("key")
        assert span("key") == (31, 32766 if Path("child").exists() else 32768)
        assert not Path("child").exists() or span("child") == (32766, 32768)
        assert sign("key") == 31


@every_mode
def test_keygen_leaves_a_whole_key_or_none(faulty, name, mode):
    line = f"keygen --key key --pub pub --no-passphrase --params {name}"
    resumed = 0
    for status in each_fault(faulty, lambda: None, line, mode):
        assert names() <= {"key", "pub"} or names() == {"key.partial"}
        assert status != 0 or Path("pub").exists()
        if Path("pub").exists():
            assert Path("pub").read_bytes() == read_info("key").public_key.export()
        if Path("key.partial").exists():
            resumed += 1
            shutil.copy("key.partial", "copy.partial")
            SigningKey.generate("key", name, passphrase=None).close()
            with pytest.raises(ClaimRefused):
                SigningKey.generate("copy", name, passphrase=None)
        if Path("key").exists():
            assert sign("key") == 0
    assert resumed


@pytest.mark.long
@every_mode
def test_recover_never_lets_a_backup_repeat_an_index(faulty, near_a_border, mode):
    def lay_out():
        near_a_border()
        assert sign("key") == 31

    for _ in each_fault(faulty, lay_out, "recover --key backup", mode):
        recover("backup")
        assert sign("backup") == 32


@pytest.mark.parametrize("mode", ["tear and kill", "fail once"])
def test_an_adoption_that_is_cut_short_can_be_repeated(faulty, name, mode):
    def lay_out():
        with SigningKey.generate("far", name, passphrase=None, record="../far") as key:
            key.split(2, "key", to=record_id())

    for _ in each_fault(faulty, lay_out, "adopt --key key", mode):
        adopt("key")
        assert sign("key") == 32766


@pytest.mark.long
@pytest.mark.parametrize("mode", ["tear and kill", "fail for good"])
def test_a_change_of_passphrase_happens_whole_or_not_at_all(faulty, name, mode):
    def lay_out():
        generate(name).close()
        Path("new").write_text("new")

    for status in each_fault(
        faulty, lay_out, "passphrase --key key --new-passphrase-file new", mode
    ):
        assert status != 0 or read_info("key").encrypted
        assert sign("key", passphrase="new") == 0


def test_a_crash_while_the_node_cache_shrinks_leaves_it_whole(faulty, name):
    def lay_out():
        generate(name).close()
        with Path("key").open("r+b") as file:
            file.seek(-1, os.SEEK_END)
            last = file.read(1)
            file.seek(-1, os.SEEK_END)
            file.write(bytes([last[0] ^ 1]))

    def only_lower_trees(_done, total):
        assert _done < total

    for _ in each_fault(faulty, lay_out, "recover --key key", "tear and kill"):
        call(lambda key: key.recover(only_lower_trees), "key")
        assert sign("key") == 0


def test_the_key_the_record_and_the_log_are_durable_before_a_signature_is_written(faulty, key):
    """Killing a process loses nothing that it wrote, so a power cut is covered by this order."""
    Path("file").write_bytes(b"message")
    _, calls = faulty("sign --key key file")
    steps = iter((call, Path(path).name.split(".")[-1].split("-")[0]) for call, path in calls)
    for step in [
        ("symlink", "marker"),
        ("fsync", "draft"),
        ("fsync", "record"),
        ("fsync", "key"),
        ("fsync", "key"),
        ("rename", "json"),
        ("fsync", "record"),
        ("unlink", "marker"),
        ("fsync", "record"),
        ("pwrite64", "log"),
        ("fsync", "log"),
        ("linkat", "sig"),
    ]:
        assert step in steps
    assert [call for call, _ in calls[-3:]] == ["pwrite64", "fsync", "linkat"]


def test_many_files_need_no_more_syncs_than_one(faulty, key):
    many = [f"file{i}" for i in range(41)]
    for name in many:
        Path(name).write_bytes(b"message")

    def syncs(files):
        status, calls = faulty(f"sign --key key {' '.join(files)}")
        assert status == 0
        return sum("sync" in call for call, _ in calls)

    assert syncs(many[:1]) == syncs(many[1:]) > 0


def test_where_drafts_need_names_the_next_write_sweeps_up_after_a_kill(monkeypatch):
    monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    os.close(drafts.Draft(Path("killed"), b"secret").descriptor)
    with drafts.Draft(Path("at-work"), b"data") as live:
        assert len(names()) == 2
        generate(SMALL).close()
        live.publish()
    assert names() == {"key", "at-work"} and sign("key") == 0
