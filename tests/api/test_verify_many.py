"""Many signatures in one call, in Python and as a command. tests/host has the C call's tests."""

import os
import pickle
import resource
import subprocess
import tracemalloc
from io import BytesIO
from pathlib import Path

import pytest

from winterleaf import Engine, InvalidSignature, NotAllValid, many

from ..support import COMMAND, SMALL, run

LONG = bytes(many.SHORT_BYTES + 1)


def outcomes_of(call, *arguments, **options):
    with pytest.raises(NotAllValid) as raised:
        call(*arguments, **options)
    return [each if isinstance(each, int) else type(each) for each in raised.value.outcomes]


def sign_files(key, names, content=b""):
    for name in names:
        Path(name).write_bytes(content + name.encode())
    key.sign_files(names)


def verify(names, **options):
    line = [*COMMAND, "verify", "--pub=pub", *names]
    done = subprocess.run(line, capture_output=True, text=True, **options)
    return done.returncode, done.stdout.splitlines(), done.stderr.splitlines()


@pytest.mark.parametrize("threads", [1, 3])
def test_every_kind_of_message_gets_its_own_verdict(key, threads, monkeypatch):
    monkeypatch.setattr(many, "GROUP", 17)
    texts = [b"", b"short", LONG[1:], LONG, LONG + b"tail"]
    signatures = key.sign_many(texts)

    def pairs(ending):
        for i, (text, signature) in enumerate(zip(texts, signatures, strict=True)):
            text += ending
            (path := Path(f"{i}-{len(ending)}")).write_bytes(text)
            for message in text, bytearray(text), memoryview(text), path, BytesIO(text):
                yield message, signature

    call, engine = key.public_key.verify_many, Engine(threads=threads)
    indices = [i for i in range(5) for _ in range(5)]
    assert call(pairs(b""), engine=engine) == indices
    mixed = [*pairs(b""), *pairs(b"!"), (Path("missing"), signatures[0]), (b"", b"cut")]
    assert outcomes_of(call, [*mixed, *pairs(b"")], engine=engine) == [
        *indices,
        *[InvalidSignature] * 25,
        *[FileNotFoundError, InvalidSignature],
        *indices,
    ]


def test_a_failure_is_an_invalid_signature_that_says_where(key):
    signature = key.sign(b"one")
    with pytest.raises(InvalidSignature, match=r"1 of 2 signatures .* position 1") as raised:
        key.public_key.verify_many([(b"one", signature), (b"two", signature)])
    assert str(pickle.loads(pickle.dumps(raised.value))) == str(raised.value)
    assert key.public_key.verify_many([]) == []
    with pytest.raises(TypeError):
        key.public_key.verify_many([("one", signature)])
    with pytest.raises(TypeError):
        key.public_key.verify_files("one")


def test_a_buffer_may_be_refilled_between_pairs(key):
    texts = [b"a", b"b", LONG + b"a", LONG + b"b"]
    buffer = bytearray()

    def pairs():
        for text, signature in zip(texts, key.sign_many(texts), strict=True):
            buffer[:] = text
            yield buffer, signature

    assert key.public_key.verify_many(pairs(), engine=Engine(threads=2)) == [0, 1, 2, 3]


def test_progress_counts_pairs_and_its_error_is_no_verdict(key):
    seen = []

    def progress(done, total):
        seen.append((done, total))
        if done == 2:
            raise OSError("stop")

    with pytest.raises(OSError, match="stop"):
        key.public_key.verify_many([(LONG, key.sign(LONG))] * 3, progress=progress)
    assert seen == [(1, 3), (2, 3)]


def test_memory_does_not_grow_with_what_is_read(key, monkeypatch):
    monkeypatch.setattr(many, "GROUP", 8)
    signature, engine = key.sign(b""), Engine(threads=2)
    sizes = [many.SHORT_BYTES, 2 * many.SHORT_BYTES] * 100
    tracemalloc.start()
    try:
        pairs = ((bytes(size), signature) for size in sizes)
        assert len(outcomes_of(key.public_key.verify_many, pairs, engine=engine)) == len(sizes)
        assert tracemalloc.get_traced_memory()[1] < sum(sizes) / 5
    finally:
        tracemalloc.stop()


def test_files_take_every_form_that_one_file_does(key):
    names = ["raw", "hex", "longer", "grown"]
    sign_files(key, names[:3])
    Path("grown").write_bytes(LONG)
    Path("empty").touch()
    key.sign_files(["grown", "empty"])
    Path("hex.sig").write_text(Path("hex.sig").read_bytes().hex() + "\r\n")
    for name in "longer.sig", "grown":
        Path(name).write_bytes(Path(name).read_bytes() + b"\0")
    found = outcomes_of(key.public_key.verify_files, [*names, Path("empty"), "."])
    assert found == [0, 1, InvalidSignature, InvalidSignature, 4, IsADirectoryError]


def test_the_command_checks_more_files_than_it_may_open(key):
    short, long = ([f"{kind}{i}" for i in range(30)] for kind in ("short", "long"))
    sign_files(key, short)
    sign_files(key, long, LONG)
    by = f", key {key.public_key.fingerprint}"
    assert verify(
        ["--threads=4", *short, *long],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (16, 16)),
    ) == (0, [f"{name}: valid ({SMALL}, index {i}){by}" for i, name in enumerate(short + long)], [])


def test_the_command_names_each_bad_file_and_keeps_the_other_verdicts(key):
    sign_files(key, ["good", "changed", "cut", "unsigned", "keyed", "last"])
    Path("changed").write_bytes(b"other")
    os.truncate("cut.sig", 100)
    Path("unsigned.sig").unlink()
    Path("keyed.sig").write_bytes(Path("pub").read_bytes())
    by = f", key {key.public_key.fingerprint}"
    valid = [f"good: valid ({SMALL}, index 0){by}", f"last: valid ({SMALL}, index 5){by}"]
    trouble = {"unsigned": "unsigned.sig: No such", "keyed": "keyed.sig as a", "a\nb": r"a\nb: No"}
    invalid = {"changed": "invalid signature on changed", "cut": "on cut: the signature has 100"}

    for bad, expected in (trouble, 2), (trouble | invalid, 1), (invalid | trouble, 1):
        status, out, err = verify(["good", *bad, "last"])
        assert (status, out) == (expected, valid)
        for line, cause in zip(err, bad.values(), strict=True):
            assert line.startswith("error: ") and cause in line


@pytest.mark.parametrize("line", ["a b --sig c", "a -"])
def test_one_signature_or_standard_input_goes_with_one_file(line):
    assert "one FILE only" in run(f"verify --pub pub {line}", 2).err
