"""An interrupted `keygen` resumes, and its checkpoint never yields a second signer."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from winterleaf import (
    ClaimRefused,
    FormatError,
    Params,
    PassphraseError,
    SigningKey,
    StorageError,
    read_info,
)
from winterleaf.keystore import checkpoint

from ..support import FIXTURES, run, seeds_for, sign, signer_for, snapshot

TALL = "XMSS-SHA2_14_256_w4"  # four runs of leaves
QUICK = "XMSSMT-SHA2_12/3_256_w4"

# The command, which sends itself a signal once most of the work is done.
STOPPED = """
import os, sys
from winterleaf import cli
from winterleaf.keystore import checkpoint, creation
checkpoint.SECONDS, stop = 0, int(sys.argv.pop(1))
def stopping(done, total):
    if done > 0.8 * total:
        os.kill(os.getpid(), stop)
counter = creation.counter
creation.counter = lambda _, total: counter(stopping, total)
cli.main()
"""


@pytest.fixture(autouse=True)
def write_at_once(monkeypatch):
    monkeypatch.setattr(checkpoint, "SECONDS", 0)


def generate(path="key", name=QUICK, passphrase=None, **options):
    with SigningKey.generate(path, name, passphrase=passphrase, **options) as key:
        return key.public_key


def interrupt(name=QUICK, **options):
    def progress(done, total):
        if done > 0.8 * total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt, match=r"resume from key\.partial"):
        generate(name=name, progress=progress, **options)
    assert not Path("key").exists()


@pytest.fixture
def leaves(monkeypatch):
    """The counts of the leaves that are really built."""
    built = []
    counting = checkpoint.Checkpoint.counting

    def noting(self, count_leaves):
        count = counting(self, count_leaves)
        return lambda more: (built.append(more), count(more))

    monkeypatch.setattr(checkpoint.Checkpoint, "counting", noting)
    return built


def left_over():
    return [*Path().glob("*.partial"), *Path("..").rglob("record.keygen-*")]


@pytest.mark.parametrize("name", [TALL, QUICK])
@pytest.mark.parametrize("stop", [signal.SIGKILL, signal.SIGINT])
def test_a_stopped_keygen_resumes_to_the_key_of_an_unbroken_run(name, stop, request):
    expected, params = signer_for(name)[1], Params.named(name)
    Path("seeds").write_bytes(seeds_for(name))
    line = f"keygen --key key --pub pub --no-passphrase --params {name} --seed-file seeds"
    command = [sys.executable, "-c", STOPPED, str(int(stop)), *line.split()]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == (2 if stop == signal.SIGINT else -stop)
    assert ("resume from key.partial" in done.stderr) == (stop == signal.SIGINT)
    assert seeds_for(name)[:32].hex().encode() not in Path("key.partial").read_bytes()

    leaves, seen = request.getfixturevalue("leaves"), []
    options = {"seeds": seeds_for(name), "progress": lambda *both: seen.append(both)}
    assert generate(name=name, **options).raw == expected
    total = params.tree_leaves + params.lower_leaves
    assert sum(leaves) <= total / 2 and seen[0][0] >= total / 2
    assert not left_over()
    assert "must be told" in run("sign --key key seeds", 2).err  # given seeds still have a past


def test_a_checkpoint_of_format_1_resumes(leaves):
    shutil.copy(FIXTURES / "checkpoint-1/key.partial", ".")
    assert generate(seeds=seeds_for(QUICK)).raw == signer_for(QUICK)[1]
    assert sum(leaves) <= 40  # of 80


def test_the_work_on_a_tall_lower_tree_is_kept_too(leaves):
    name = "XMSSMT-SHA2_28/2_192_w4"  # the lower tree is built twice, and is two thirds of the work
    interrupt(name, seeds=seeds_for(name))
    before = sum(leaves)
    generate(name=name, seeds=seeds_for(name), unused=range(1 << 28))
    assert sum(leaves) - before < 20_000  # of 49,152
    with SigningKey.open("key") as key:
        key.public_key.verify(b"m", key.sign(b"m"))


@pytest.mark.parametrize("passphrase", [None, "open sesame"])
def test_new_seeds_resume_and_neither_file_holds_them(passphrase, leaves):
    interrupt(passphrase=passphrase)
    stored = b"".join(snapshot().values())
    assert {path.stat().st_mode & 0o777 for path in left_over()} == {0o600}
    leaves.clear()
    key = generate(passphrase=passphrase)
    assert sum(leaves) < Params.named(QUICK).lower_leaves and not left_over()
    with SigningKey.open("key", passphrase=passphrase) as opened:
        seeds = opened._seeds
        assert opened.info().encrypted == bool(passphrase)
    assert generate("again", seeds=seeds, record="../other") == key
    assert sign("key", passphrase=passphrase) == 0
    for seed in Params.named(QUICK).split_seeds(seeds)[:2]:
        assert seed not in stored and seed.hex().encode() not in stored


def test_a_key_file_keeps_none_of_the_checkpoint_s_chunks():
    generate(name=TALL)
    assert Path("key").stat().st_size < 1.02 * 2 * 32 * 2**14 and not left_over()


def test_a_small_key_has_no_checkpoint(monkeypatch):
    monkeypatch.setattr(checkpoint, "SECONDS", 3600)
    generate(progress=lambda *_: left_over() and pytest.fail("a checkpoint"))


@pytest.mark.parametrize("share_is_restored", [False, True])
def test_a_copy_is_void_once_the_key_is_finished(share_is_restored):
    interrupt()
    saved = {path: path.read_bytes() for path in left_over()}
    shutil.copy("key.partial", "copy.partial")
    generate()
    for path in saved if share_is_restored else [Path("key.partial")]:
        path.write_bytes(saved[path])
    Path("key").rename("moved")
    for path in "copy", "key":
        with pytest.raises(ClaimRefused, match="finished already"):
            generate(path)
        assert not Path(path).exists()


def test_of_two_copies_at_work_only_the_first_to_finish_gives_a_key():
    interrupt()
    shutil.copy("key.partial", "copy.partial")
    saved = {path: path.read_bytes() for path in Path("../record").glob("*keygen*")}

    def finish_the_other(*_):
        if not Path("copy").exists():
            generate("copy")
            for path, data in saved.items():
                path.write_bytes(data)

    with pytest.raises(ClaimRefused, match="finished already"):
        generate(progress=finish_the_other)
    assert sign("copy") == 0 and not Path("key").exists()


def test_a_checkpoint_resumes_under_no_other_record_nor_a_copy_of_its_own():
    interrupt()
    shutil.copytree("../record", "../copied", symlinks=True)
    for record in "../copied", "../new":
        with pytest.raises(ClaimRefused, match="was begun under the record"):
            generate(record=record)
    generate()
    assert sign("key") == 0


def test_restoring_the_record_with_the_checkpoint_gives_no_second_key():
    interrupt()
    shutil.copytree("../record", "../backup", symlinks=True)
    shutil.copy("key.partial", "copy.partial")
    generate()
    shutil.copytree("../backup", "../record", symlinks=True, dirs_exist_ok=True)
    with pytest.raises(ClaimRefused, match="copied or restored"):
        generate("copy")


def test_a_record_that_is_restored_during_the_work_gives_no_key():
    def restore(*_):
        if Path("key.partial").exists() and not Path("../old").exists():
            Path("../record").rename("../old")
            shutil.copytree("../old", "../record", symlinks=True)

    with pytest.raises(ClaimRefused, match="copied or restored"):
        generate(progress=restore)


@pytest.mark.parametrize(
    ("first", "second", "error", "cause"),
    [
        ({"passphrase": "one"}, {"passphrase": "two"}, PassphraseError, "another passphrase"),
        ({"passphrase": "one"}, {}, PassphraseError, "has a passphrase"),
        ({}, {"passphrase": "two"}, PassphraseError, "has no passphrase"),
        ({}, {"name": TALL}, FormatError, f"--params {QUICK}"),
        ({}, {"seeds": seeds_for(QUICK)}, FormatError, "Leave out --seed-file"),
        ({"seeds": seeds_for(QUICK)}, {}, FormatError, "Give that --seed-file"),
        ({"seeds": seeds_for(QUICK)}, {"seeds": os.urandom(96)}, FormatError, "other seeds"),
    ],
    ids=range(7),
)
def test_another_command_is_refused_and_loses_nothing(first, second, error, cause):
    interrupt(**first)
    before = snapshot()
    with pytest.raises(error, match=cause):
        generate(**second)
    assert snapshot() == before
    generate(**first)


def test_a_cut_or_changed_checkpoint_gives_the_right_key_or_none():
    expected, seeds = signer_for(QUICK)[1], seeds_for(QUICK)
    interrupt(seeds=seeds)
    whole = Path("key.partial").read_bytes()
    header = whole.index(b"}\n") + 34
    for at in [*range(0, header, 7), *range(header, len(whole), len(whole) // 23)]:
        for damaged in whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]:
            Path("key.partial").write_bytes(damaged)
            if at < header:
                with pytest.raises(FormatError):
                    generate(seeds=seeds)
            else:
                assert generate(seeds=seeds).raw == expected
                Path("key").unlink()


def test_no_change_to_the_header_of_new_seeds_goes_unnoticed():
    interrupt()
    whole = Path("key.partial").read_bytes()
    for at in range(whole.index(b"}\n") + 34):
        Path("key.partial").write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        with pytest.raises((FormatError, ClaimRefused)):
            generate()


def test_two_runs_never_share_one_checkpoint():
    refused = []

    def run_another(*_):
        if Path("key.partial").exists():
            with pytest.raises(StorageError, match="another `keygen`") as raised:
                generate()
            refused.append(raised)

    assert generate(progress=run_another) == read_info("key").public_key and refused
