"""`sign`, `verify` and `log` on many files: their memory, and what streaming must not change."""

import gc
import json
import os
import sys
import tracemalloc
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from winterleaf import WouldOverwrite, base_key, many, read_log
from winterleaf.cli import _run
from winterleaf.files import without_signatures
from winterleaf.sequences import Lookup

from ..support import generate, run, span


def make(names):
    for name in names:
        Path(name).write_text(name)
    return names


def peak(*arguments):
    """The JSON encoder leaves cycles behind, so how much garbage waits depends on the collector's
    phase. Here it runs often, and on this command's objects alone."""
    thresholds = gc.get_threshold()
    with Path(os.devnull).open("w") as nothing, redirect_stdout(nothing):
        gc.freeze()
        gc.collect()
        gc.set_threshold(200, 1, 1)
        tracemalloc.start()
        try:
            _run(list(arguments))
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
            gc.set_threshold(*thresholds)
            gc.unfreeze()


@pytest.mark.long
@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_each_further_file_takes_no_more_memory_than_a_few_pointers(flags, monkeypatch):
    monkeypatch.setattr(base_key, "_GROUP_BYTES", 1 << 16)
    monkeypatch.setattr("winterleaf.cli.signatures._SPOOL_BYTES", 1)
    monkeypatch.setattr("winterleaf.cli.output._json_shown.is_set", lambda: False)
    with generate("XMSS-SHA2_12_256_w4") as key:
        key.public_key.save("pub")
    peaks = []
    for run_number, count in enumerate([2, 600, 1800]):  # the first only loads the modules
        names = make([f"{run_number}-{i}" for i in range(count)])
        signatures = [f"{name}.sig" for name in names]
        for name in names + signatures:  # or the growth of Python's table of them would count
            sys.intern(name)
        peaks.append(
            [
                peak("sign", "--key", "key", *flags, *names),
                peak("verify", "--pub", "pub", *flags, *names),
                peak("log", "--key", "key", *flags),
            ]
        )
    each = [(more - fewer) / 1200 for fewer, more in zip(*peaks[1:], strict=True)]
    assert max(each) < 120, each


@pytest.mark.parametrize("last", ["missing", "foreign", "./0"])
def test_trouble_with_the_last_file_spends_no_index(key, monkeypatch, last):
    monkeypatch.setattr(base_key, "_GROUP_BYTES", 1)
    names = make(["foreign.sig", "foreign", *map(str, range(9))])[2:]
    with pytest.raises((FileNotFoundError, WouldOverwrite)):
        key.write_signatures([*names, last])
    assert span("key") == (0, 64) and [*Path().glob("*.sig")] == [Path("foreign.sig")]


def test_no_signature_is_written_before_its_entry_is_synced(key, monkeypatch):
    monkeypatch.setattr(base_key, "_GROUP_BYTES", 2 * key.params.signature_bytes)
    monkeypatch.setattr("winterleaf.outputs._OPEN_AT_ONCE", 1)
    synced, seen, fsync, link = [], [], os.fsync, os.link

    def noting_sync(descriptor):
        fsync(descriptor)
        for log in Path("../record").glob("*.log"):
            if os.path.samestat(os.fstat(descriptor), log.stat()):
                synced[:] = [log.read_text().count('"signed"')]

    def noting_link(*arguments, **options):
        seen.extend(synced)
        link(*arguments, **options)

    monkeypatch.setattr(os, "fsync", noting_sync)
    monkeypatch.setattr(os, "link", noting_link)
    key.sign(b"first")
    assert key.write_signatures(make([*"abcde"])) == range(1, 6)
    assert seen == [3, 3, 5, 5, 6]


def test_options_may_stand_anywhere_among_many_files(key):
    make([*"abcdefghi", "-j"])
    signed = json.loads(run("sign a b c d --key key e f g --json -- h i -j").out)["files"]
    assert [(each["file"], each["index"]) for each in signed] == [
        (name, index) for index, name in enumerate([*"abcdefghi", "-j"])
    ]
    assert "given twice" in run("sign --key key a b c d --key key", 2).err


@pytest.mark.parametrize("line", ["log --key key", "sign --key key a b", "verify --pub pub a b"])
def test_streamed_json_is_laid_out_as_any_other(key, line):
    key.sign_files(make(["a", "b"]))
    text = run(f"{line} --json").out
    assert text == json.dumps(json.loads(text), indent=2) + "\n"


def test_the_log_lists_interleaved_batches_by_index(key):
    with key.reserve(3) as first, key.reserve(3) as second:
        for name in "dabe":
            (first if name < "d" else second).sign(b"", name=name)
    key.sign(b"", name="g")
    assert [(entry.index, entry.name) for entry in read_log("key")] == [
        *[(0, "a"), (1, "b"), (3, "d"), (4, "e"), (6, "g")]
    ]


def test_small_files_keep_their_own_verdicts_when_they_overflow_the_reader(key):
    names = [str(number) for number in range(50)]
    for name in names:
        Path(name).write_bytes(name.encode().ljust(many.SHORT_BYTES))
    key.sign_files(names)
    Path("45").write_bytes(Path("44").read_bytes())
    with pytest.raises(many.NotAllValid) as raised:
        key.public_key.verify_files(names)
    indices = [each if isinstance(each, int) else None for each in raised.value.outcomes]
    assert indices == [*range(45), None, *range(46, 50)]
    with pytest.raises(ValueError, match="zero byte"):
        key.public_key.verify_files(["1\0002", "45"])


def test_a_signature_is_passed_over_only_if_its_file_is_given():
    names = ["a.sig", "b", "b.sig", "c.sig", "x/../a", "a.sig.sig", "d.sig.sig"]
    assert without_signatures(names) == ["b", "c.sig", "x/../a", "d.sig.sig"]


def test_a_lookup_tells_apart_keys_whose_hashes_agree():
    assert hash(-1) == hash(-2)
    lookup = Lookup([-1, None, 7, None, 7])
    assert [lookup.find(key) for key in (-1, -2, 7, None)] == [0, None, 2, None]
    assert lookup.repeated == [4]
