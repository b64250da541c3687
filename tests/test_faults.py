"""Each write and sync of each command is made to fail, or to kill its process, in turn."""

import shutil
from itertools import count
from pathlib import Path

import pytest

from winterleaf import SigningKey, WinterleafError, read_info

from .faults.driver import MODES
from .support import LAYERED, running_low, seeds_for, snapshot

pytestmark = running_low
every_mode = pytest.mark.parametrize("mode", MODES)


def each_fault(faulty, line, mode):
    """Yields the exit status after each fault. Every run starts from the files as they are now."""
    before = snapshot()
    for position in count():
        status, calls = faulty(line, position, mode)
        if len(calls) <= position:
            assert status == 0 and position > 10
            return
        error = Path("../stderr").read_text()
        assert status in ((-9,) if "kill" in mode else (0, 2)), error
        assert status != 2 or (error.count("\n") == 1 and "internal" not in error), error
        assert "damaged" not in error
        yield status
        for path in snapshot().keys() - before.keys():
            path.unlink()
        for path, content in before.items():
            path.write_bytes(content)


@pytest.fixture
def near_a_border():
    """A key whose next signatures need a new tree, and so a new link."""
    with SigningKey.generate("key", LAYERED, passphrase=None, seeds=seeds_for(LAYERED)) as key:
        key.reserve(7).close()
    for name in "ab":
        Path(name).write_bytes(b"message")
    return key.public_key


def next_index(path, **options):
    with SigningKey.open(path, **options) as key:
        return key.params.index_of(key.sign(b"message"))


@every_mode
def test_signing_never_gives_an_index_twice_nor_half_a_signature(faulty, near_a_border, mode):
    shutil.copy("key", "backup")
    for status in each_fault(faulty, "sign --key key a b", mode):
        released = [near_a_border.verify_file("a", path) for path in Path().glob("*.sig")]
        assert status != 0 or released in ([7, 8], [8, 7])
        if released:
            with pytest.raises(WinterleafError, match="behind"):
                next_index("backup")
        assert next_index("key") > max(released, default=6)


@every_mode
def test_a_split_may_lose_its_range_and_never_doubles_it(faulty, near_a_border, mode):
    for status in each_fault(faulty, "split --key key --count 2 --out child", mode):
        assert status != 0 or read_info("child").remaining == 2
        for leftover in [*Path().glob("child"), *Path().glob(".*.tmp")]:
            try:
                info = read_info(leftover)
            except WinterleafError:
                assert leftover.name != "child"
            else:
                assert info.remaining == 0 or info.next_index >= read_info("key").end_index
        if Path("child").exists():
            assert next_index("child") == 510
        assert next_index("key") == 7


@every_mode
def test_keygen_leaves_a_whole_key_or_none(faulty, mode):
    line = "keygen --key key --pub pub --no-passphrase --params XMSS-SHA2_2_256_w4"
    for status in each_fault(faulty, line, mode):
        assert status != 0 or Path("pub").exists()
        if Path("pub").exists():
            assert Path("pub").read_bytes() == read_info("key").public_key.export()
        if Path("key").exists():
            assert next_index("key") == 0


@every_mode
def test_recover_never_lets_a_backup_repeat_an_index(faulty, near_a_border, mode):
    shutil.copy("key", "backup")
    assert next_index("key") == 7
    for _ in each_fault(faulty, "recover --key backup", mode):
        with SigningKey.open("backup") as key:
            key.recover()
        assert next_index("backup") == 8


@pytest.mark.parametrize("mode", ["tear and kill", "fail for good"])
def test_a_change_of_passphrase_happens_whole_or_not_at_all(faulty, near_a_border, mode):
    Path("new").write_text("new")
    for status in each_fault(faulty, "passphrase --key key --new-passphrase-file new", mode):
        assert status != 0 or read_info("key").encrypted
        assert next_index("key", passphrase="new") == 7


def test_the_key_and_then_the_record_are_durable_before_a_signature_is_written(faulty, key):
    """Killing a process loses nothing that it wrote, so a power cut is covered by this order."""
    Path("file").write_bytes(b"message")
    _, calls = faulty("sign --key key file")
    steps = iter((call.replace("fdata", "f"), Path(path).name[:12]) for call, path in calls)
    for step in [
        ("fsync", "key"),
        ("unlink", "key-journal"),
        ("fsync", "work"),
        ("fsync", "record.sqlit"),
        ("unlink", "record.sqlit"),
        ("fsync", "record"),
        ("write", ".winterleaf-"),
        ("fsync", ".winterleaf-"),
        ("rename", "file.sig"),
    ]:
        assert step in steps


def test_many_files_need_no_more_syncs_than_one(faulty, key):
    names = [f"file{i}" for i in range(41)]
    for name in names:
        Path(name).write_bytes(b"message")

    def syncs(files):
        status, calls = faulty(f"sign --key key {' '.join(files)}")
        assert status == 0
        return sum("sync" in call for call, _ in calls)

    assert syncs(names[:1]) == syncs(names[1:]) > 0
