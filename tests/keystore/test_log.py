"""The log, in the record."""

import json
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from winterleaf import DamagedLog, WinterleafWarning, check_log, read_log, record_id

from ..support import recover, run, sign

STOP_IN_A_BATCH = """
import os, sys
from winterleaf import SigningKey
batch = SigningKey.open("key").reserve(5)
batch.sign(b"a", name="a"), batch.sign(b"b", name="b")
if int(sys.argv[1]):
    os.kill(os.getpid(), int(sys.argv[1]))
"""


@pytest.fixture
def log(key):
    """The file, with four signatures from one batch on its last lines."""
    with key.reserve(4) as batch:
        for name in ("one", "two", "three", "four"):
            batch.sign(b"message", name=name)
    [path] = Path("../record").glob("*.log")
    return path


def spans():
    return [(span.first, span.end, span.fate) for span in check_log("key").spans]


def edit(path, change):
    path.write_bytes(b"".join(change(path.read_bytes().splitlines(keepends=True))))


def test_the_log_outlives_a_restored_key(key):
    shutil.copy("key", "backup")
    key.sign(b"message", name="after the backup")
    shutil.copy("backup", "key")
    recover("key")
    assert [entry.name for entry in read_log("key")] == ["after the backup"]


@pytest.mark.parametrize("stop", [0, signal.SIGTERM, signal.SIGKILL])
def test_a_batch_that_is_never_closed_has_its_entries(key, stop):
    subprocess.run([sys.executable, "-c", STOP_IN_A_BATCH, str(int(stop))])
    assert [entry.name for entry in read_log("key")] == ["a", "b"]
    assert spans() == [(0, 2, "signed"), (2, 5, "entries missing"), (5, 64, "unused")]
    assert "lacks entries for indices 2 to 4" in run("log --key key").err


def test_a_check_shows_where_each_range_went(key):
    with key.reserve(3) as batch:
        batch.sign(b"message")
    runner = record_id("runner")
    key.split(4, "reserve"), key.split(10, "child", to=runner)
    report = json.loads(run("log --key key --check --json").out)
    assert [tuple(span.values()) for span in report["ranges"]] == [
        (0, 1, "signed", None),
        (1, 3, "skipped", None),
        (3, 50, "unused", None),
        (50, 60, "split off", runner),
        (60, 64, "split off", None),
    ]
    events = [event["event"] for event in report["events"]]
    assert events == ["stated unused", "skipped", "split", "split"]
    shown = run("log --key key --check").out
    assert f"split off to {runner}" in shown and report["head"] in shown


@pytest.mark.parametrize(
    "change",
    [
        lambda lines: [line.replace(b"two", b"ten") for line in lines],
        lambda lines: [line.replace(b"four", b"five") for line in lines],
        lambda lines: lines[:2] + lines[3:],
        lambda lines: lines[1:],
        lambda lines: [*lines[:-2], lines[-1], lines[-2]],
        lambda lines: [*lines, lines[-1]],
        lambda lines: [*lines[:2], b"\0\xff rubbish\n", *lines[2:]],
        lambda lines: [],
    ],
)
def test_an_edited_removed_or_reordered_entry_is_found_for_good(log, change):
    edit(log, change)
    assert sign("key") == 4
    assert "not sound" in run("log --key key --check", 2).err
    with pytest.warns(WinterleafWarning, match="not sound"):
        read_log("key")


def test_a_cut_is_found_by_an_earlier_head(log):
    head = check_log("key").head
    assert check_log("key", head=head.upper()).head == head
    edit(log, lambda lines: lines[:-1])
    assert (3, 4, "entries missing") in spans()
    with pytest.raises(DamagedLog, match="lacks the head that you gave"):
        check_log("key", head=head)


def test_a_cut_behind_the_last_commit_is_found_without_one(log):
    sign("key")
    edit(log, lambda lines: lines[:-3])
    for _ in range(2):
        with pytest.raises(DamagedLog, match="the record last saw"):
            check_log("key")
        sign("key")


@pytest.mark.parametrize(
    "change",
    [
        lambda lines: [*lines, lines[-1][:100]],
        lambda lines: [*lines[:-1], lines[-1].rstrip()],
        lambda lines: [line.replace(b"\n", b"\r\n") for line in lines],
    ],
)
def test_a_torn_last_line_or_another_line_ending_is_no_fault(log, key, change):
    edit(log, change)
    assert len(check_log("key").entries) == 4
    key.sign(b"message", name="long " * 2000)
    sign("key")
    assert spans()[0] == (0, 6, "signed")
