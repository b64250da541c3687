"""A key of SLH-DSA: its file may be copied or read-only, and its record only logs."""

import io
import json
import os
import shutil
import subprocess
import tracemalloc
from pathlib import Path

import pytest

from winterleaf import (
    Agent,
    ClaimRefused,
    DamagedKey,
    DamagedLog,
    FormatError,
    InvalidSignature,
    NotAllValid,
    RequestConflict,
    SigningKey,
    WouldOverwrite,
    check_log,
    messages,
    read_info,
)

from ..support import COMMAND, FIXTURES, SMALL, STATELESS, generate, model_for, run, seeds_for
from ..support.images import changed


@pytest.fixture
def key():
    with generate(STATELESS) as key:
        key.public_key.save("pub")
        Path("file").write_bytes(b"message 0")
        yield key


def test_it_is_hedged_unless_asked(key):
    assert key.sign(b"message 0") != key.sign(b"message 0")
    assert key.sign(b"message 0", deterministic=True) == model_for(STATELESS).sign(0, b"message 0")


def test_a_read_only_copy_signs_against_any_record_and_never_changes(key):
    copy = Path(shutil.copy("key", "copy"))
    copy.chmod(0o400)
    before = copy.read_bytes()
    assert run("sign --key copy --record elsewhere file").out == "file.sig: signed\n"
    assert copy.read_bytes() == before
    assert run("verify --pub pub file").out.startswith(f"file: valid ({STATELESS}), key ")
    described = json.loads(run("info copy --json --check").out)
    assert (described["next_index"], described["remaining"]) == (None, None)
    assert described["against_this_record"] == "signs"


def test_signatures_are_logged_in_turn_and_a_cut_log_is_noticed(key):
    key.sign_many([b"a", Path("file")], context="v1", prehash="sha256")
    key.sign(b"c", name="third")
    logged = [(e.index, e.name, e.context, e.prehash) for e in key.log()]
    assert logged == [
        (None, "", "7631", "sha256"),
        (None, "file", "7631", "sha256"),
        (None, "third", None, None),
    ]
    assert len(run("log --key key").out.splitlines()) == 4
    assert "number 3." in run("log --key key --check").out
    [log] = Path("../record").glob("*.log")
    log.write_text(log.read_text().splitlines(keepends=True)[0])
    with pytest.raises(DamagedLog):
        check_log("key")


@pytest.mark.parametrize(
    "line", ["split --key key --count 1 --out new", "adopt --key key", "recover --key key"]
)
def test_what_moves_indices_says_why_it_does_not_apply(key, line):
    assert "no state and no indices" in run(line, 2).err


def test_a_second_set_from_the_same_seeds_is_refused(key):
    with pytest.raises(ClaimRefused, match="same seeds"):
        SigningKey.generate(
            "other", "SLH-DSA-SHA2-128s", passphrase=None, seeds=seeds_for(STATELESS)
        )


def test_a_context_of_256_bytes_or_for_another_scheme_is_an_error_that_spends_nothing(key):
    with pytest.raises(FormatError, match="at most 255 bytes, not 256"):
        key.sign(b"", context="é" * 128)
    with pytest.raises(FormatError, match="at most 255"):
        key.public_key.verify(b"", bytes(key.params.signature_bytes), context=bytes(256))
    with generate(SMALL, "xmss", record="other") as xmss:
        for option in "--context a", "--prehash sha256":
            assert "only SLH-DSA" in run(f"sign --key xmss --record other {option} file", 2).err
        assert xmss.remaining == 64


def test_a_file_that_changes_between_the_readings_gets_no_signature(key, monkeypatch):
    read = messages.chunks

    def then_change(message, *others):
        yield from read(message, *others)
        if message == Path("file"):
            times = os.stat("file")  # noqa: PTH116
            Path("file").write_bytes(changed(Path("file").read_bytes(), 0))
            os.utime("file", ns=(times.st_atime_ns, times.st_mtime_ns))

    monkeypatch.setattr(messages, "chunks", then_change)
    with pytest.raises(FormatError, match="changed between its two readings"):
        key.sign_files(["file"])
    assert not Path("file.sig").exists() and not key.log()


def test_a_pipe_is_signed_in_constant_memory(key):
    size = 40 << 20
    with subprocess.Popen(["head", "-c", str(size), "/dev/zero"], stdout=subprocess.PIPE) as writer:
        tracemalloc.start()
        signature = key.sign(writer.stdout)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak < size // 4
    key.public_key.verify(bytes(size), signature)


def test_the_commands_and_the_calls_for_many_agree_on_the_mode(key):
    Path("dist").mkdir(), Path("dist/a").write_text("a")
    mode = "--context v1 --prehash SHAKE256"
    for _ in range(2):  # the second replaces this key's own outputs
        signed = json.loads(run(f"sign --key key {mode} --json file dist").out)
    assert (signed["remaining"], signed["files"][0]["index"]) == (None, None)
    assert (
        json.loads(run(f"verify --pub pub {mode} --json file dist").out)["files"][0]["index"]
        is None
    )
    run("verify --pub pub --context v1 file", 1)
    assert (
        key.public_key.verify_files(["file"] * 3, context=b"v1", prehash="shake256") == [None] * 3
    )
    pairs = [(b"a", key.sign(b"a")), (b"b", key.sign(b"b", context="v1"))]
    for context, expected in ("", [False, True]), ("v1", [True, False]):
        with pytest.raises(NotAllValid) as raised:
            key.public_key.verify_many(pairs, context=context)
        assert [isinstance(x, InvalidSignature) for x in raised.value.outcomes] == expected


def test_another_keys_signature_is_not_replaced(key):
    with SigningKey.generate("other", STATELESS, passphrase=None) as other:
        other.sign_files(["file"])
    with pytest.raises(WouldOverwrite):
        key.sign_files(["file"])


def test_a_damaged_cache_is_told_by_a_check_and_signs_rightly(key):
    data = Path("key").read_bytes()
    for at in 3 * 4096 + 3, 3 * 4096 + 100, len(data) - 1:
        Path("damaged").write_bytes(changed(data, at))
        with SigningKey.open("damaged") as damaged:
            assert damaged.sign(b"message 0", deterministic=True) == model_for(STATELESS).sign(
                0, b"message 0"
            )
            with pytest.raises(DamagedKey, match="still signs"):
                damaged.check()


def test_an_agent_signs_in_each_mode_and_a_repeat_must_ask_for_the_same(key):
    with Agent(" ".join([*COMMAND, "agent --key key"])) as agent:
        held = agent.key()
        first = held.sign(io.BytesIO(bytes(200_000)), request_id="1", context="v1")
        assert held.sign(bytes(200_000), request_id="1", context="v1") == first
        with pytest.raises(RequestConflict):
            held.sign(bytes(200_000), request_id="1", context="v2")
        exact = held.sign(b"m", prehash="sha512", deterministic=True)
        assert held.remaining is None
    key.public_key.verify(bytes(200_000), first, context="v1")
    assert exact == model_for(STATELESS).sign(0, b"m", prehash="sha512")
    assert [entry.context for entry in key.log()] == ["7631", None]


def test_the_stored_file_of_slh_dsa_still_opens():
    path = shutil.copy(FIXTURES / "slh-dsa" / "key", "key")
    with SigningKey.open(path, passphrase="fixture") as key:
        assert key.sign(b"message 0", deterministic=True) == model_for(STATELESS).sign(
            0, b"message 0"
        )
    assert read_info(path).encrypted
