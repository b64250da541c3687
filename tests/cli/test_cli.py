"""The command, as a user runs it."""

import hashlib
import json
import os
import resource
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from winterleaf import Engine, EngineError, read_info
from winterleaf.cli import winterleaf

from ..support import COMMAND, ENGINES, SMALL, model_for, run, seeds_for, snapshot

NEW = "keygen --key new --pub new.pub"


@pytest.fixture
def signed(key):
    Path("file").write_bytes(b"message")
    key.sign_files(["file"])
    return key


def test_a_key_signs_and_a_tampered_copy_is_rejected():
    Path("seeds").write_bytes(seeds_for(SMALL))
    Path("file").write_bytes(b"message")
    done = run(
        f"keygen --key key --pub pub --params {SMALL.lower()} --no-passphrase --seed-file seeds "
        "--unused 0:64"
    )
    assert "non-standard" in done.err
    run("sign --key key file")
    assert Path("file.sig").read_bytes() == model_for(SMALL).sign(0, b"message")
    assert "valid" in run("verify --pub pub file").out
    Path("file").write_bytes(b"massage")
    assert "invalid signature on file" in run("verify --pub pub file", 1).err

    info = json.loads(run("info key --json").out)
    assert (info["params"], info["next_index"], info["remaining"]) == (SMALL, 1, 63)
    assert info["public_key"] == json.loads(run("info pub --json").out)["public_key"]
    assert info["public_key"][8:72] == model_for(SMALL).root.hex()


def test_a_dash_is_standard_input_or_output(key):
    signature = run("sign --key key -", stdin=b"message").stdout
    assert signature == model_for(SMALL).sign(0, b"message")
    Path("file").write_bytes(b"message")
    run("verify --pub pub file --sig -", stdin=signature)
    run("sign --key key - -o out", stdin=b"message")
    run("verify --pub pub - --sig out", stdin=b"message")
    assert run("export key --format raw -o -").stdout == key.public_key.raw


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("sign --key key file missing", "missing: No such file"),
        ("sign --key key .", "key is a private key"),
        ("sign --key missing file", "missing: No such file"),
        ("sign --key pub file", "not a Winterleaf private key"),
        ("sign --key key file -o key", "never overwritten"),
        ("sign --key key file -o file", "named twice"),
        ("sign --key key file file", "named twice"),
        ("sign --key key file -o missing/sig", "No such file"),
        ("sign --key key file pub -o sig", "one FILE only"),
        ("sign --key key file --engine abacus", "no engine 'abacus'"),
        ("sign --key key file --threads 0", "threads"),
        ("sign --key key file --record fresh", "adopt"),
        ("sign file", "--key"),
        ("verify --pub short file", "67 bytes"),
        ("verify --pub key file", "is a private key"),
        ("verify --pub pub file --sig key", "is a private key"),
        ("verify --pub pub file --sig pub", "is a public key"),
        ("verify --pub pub file.sig --sig file", "swapped"),
        ("verify --pub pub file.sig", "swapped"),
        ("verify --pub pub orphan.sig", "orphan does not exist"),
        ("verify --pub pub -h file", "both an option and a file"),
        ("info key.partial", "Run the same `keygen` again"),
        ("verify --pub pub pub", "pub.sig: No such file"),
        ("verify --pub pub -", "name the signature's file"),
        ("verify --pub - -", "Only one input"),
        ("keygen --key key --pub new.pub --no-passphrase", "never overwritten"),
        ("keygen --key new --pub pub --no-passphrase", "never overwritten"),
        ("keygen --key new --pub ./new --no-passphrase", "of its own"),
        (f"{NEW} --no-passphrase --params XMSS-SHA2_12_256", "not a parameter set"),
        (f"{NEW} --no-passphrase --seed-file short", "96 raw bytes"),
        (f"{NEW} --no-passphrase --record file/record", "--record"),
        (f"{NEW} --passphrase-file /dev/null", "empty"),
        (NEW, "--no-passphrase"),
        ("split --key key --count 64 --out new", "63 signatures left"),
        ("split --key key --count 1 --out -", "of its own"),
        ("import short --format botan --key - --no-passphrase", "of its own"),
        ("export pub --format pem -o key", "never overwritten"),
        ("import key --format botan --key new --no-passphrase", "Winterleaf key already"),
        ("info file", "cannot read file"),
        ("fly", "No such command"),
        ("sign --key key --key other file", "--key is given twice"),
        ("hw image file --key key --version 1 --version 2", "--version is given twice"),
        ("sign --key key --record= file", "--record is given an empty name"),
        ("sign --key - file", "through a pipe"),
        ("sign --key /dev/stdin file", "is a pipe"),
        ("sign --key key file -o - --json", "cannot both go"),
        ("split --key key --count 1 --out new --to=", "32 hex digits"),
        (f"split --key key --count 1 --out new --to {'5' * 32}", "checksum fails"),
        ("split --key key --count some --out new", "nor `all`"),
        (f"split --key key --count 1 --out {'n' * 256}", "too long"),
        ("adopt --key key --unused 5", "is not NEXT:END"),
        ("adopt --key key --unused 9:5", "holds no index"),
        ("adopt --key key --unused 0:64", "claims too much"),
        (f"{NEW} --no-passphrase --unused 0:8", "goes with --seed-file"),
        ("log --key key --record fresh", "holds the log"),
        ("log --key key --head abc", "64 hex digits"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(signed, line, cause):
    Path("short").write_bytes(signed.public_key.raw[:-1])
    Path("-h").touch()
    Path("orphan.sig").write_bytes(Path("file.sig").read_bytes())
    Path("key.partial").write_bytes(b"WLF checkpoint 1\n{}")
    before = snapshot()
    assert cause in run(line, 2).err
    assert snapshot() == before


def test_an_engine_that_the_cpu_lacks_is_refused(monkeypatch):
    monkeypatch.setattr(Engine, "all", staticmethod(lambda: {"portable": False}))
    with pytest.raises(EngineError, match="this CPU cannot run the engine 'portable'"):
        Engine("portable")


@pytest.mark.parametrize("content", [b"", b"\0" * 100, b"not a signature!"])
def test_a_malformed_signature_is_an_invalid_one(signed, content):
    Path("file.sig").write_bytes(content)
    run("verify --pub pub file", 1)


def test_a_closed_output_is_not_taken_for_a_verdict(signed):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "params"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr.count(b"\n")) == (2, 1)


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("verify --pub pub file >&-", 2),
        ("verify --pub pub file 2>&-", 0),
        ("verify --pub missing file 2>/dev/full", 2),
        ("sign --key key - <&-", 2),
    ],
)
def test_a_broken_standard_stream_is_not_taken_for_a_verdict(signed, line, status):
    done = subprocess.run(["sh", "-c", f'"$@" {line}', "sh", *COMMAND], capture_output=True)
    assert done.returncode == status
    assert not done.stderr.startswith((b"Traceback", b"error: internal"))


def test_a_name_that_the_locale_lacks_is_escaped(key):
    Path("\u5cf0").touch()
    done = run("sign --key key \u5cf0", env=os.environ | {"PYTHONIOENCODING": "latin-1"})
    assert done.out == "\\u5cf0.sig: index 0\n"


def test_a_boot_image_is_signed_in_a_pipe(key):
    image = run("hw image - --key key --version 1", stdin=b"payload").stdout
    size = key.params.signature_bytes
    assert image[:-size].endswith(b"payload")
    key.public_key.verify(image[:-size], image[-size:])


def test_a_passphrase_comes_from_a_file_or_the_environment():
    Path("old").write_bytes("old one\r\n".encode("utf-16"))
    Path("next").write_bytes(b"\xef\xbb\xbfnew one\n")
    run(f"{NEW} --params {SMALL} --passphrase-file old")
    assert "is encrypted" in run("sign --key new old", 2).err
    run("sign --key new old", env={**os.environ, "WINTERLEAF_PASSPHRASE": "old one"})
    run("passphrase --key new --passphrase-file old --new-passphrase-file next")
    assert "wrong passphrase" in run("sign --key new old --passphrase-file old", 2).err
    run("sign --key new old --passphrase-file -", stdin=b"new one")
    assert read_info("new").next_index == 2


def test_a_backup_is_recovered_and_a_split_is_adopted(signed):
    shutil.copy("key", "backup")
    run("sign --key key file")
    run(f"split --key key --count 2 --out runner --to {run('record --record fresh').out}")
    assert "winterleaf recover --key backup" in run("sign --key backup file", 2).err
    assert "skipped 3" in run("recover --key backup").out
    run("adopt --key runner --record fresh")
    assert "index 62" in run("sign --key runner --record fresh file").out
    assert "running low" in run("sign --key runner --record fresh file").err


def test_the_log_keeps_a_hostile_name_as_text(key):
    name = "two\nlines\x1b[2J"
    Path(name).write_bytes(b"message")
    run(["sign", "--key", "key", name])
    [entry] = json.loads(run("log --key key --json").out)["entries"]
    assert (entry["index"], entry["name"]) == (0, name)
    assert entry["digest"] == hashlib.sha256(b"message").hexdigest()
    assert run("log --key key").out.splitlines()[1].endswith(r"two\nlines\x1b[2J")


def test_the_listings_and_the_benchmark():
    assert len(run("params").out.splitlines()) == 1 + 77 + 80 + 12
    assert all(name in run("engines").out for name in ENGINES)
    chosen = json.loads(run("engines --json").out)["auto_by_family"]
    assert len(chosen) == 7 + 4 + 6  # the families of XMSS, LMS and SLH-DSA
    assert chosen["SHAKE_256"] != "shani" and set(chosen.values()) <= {*ENGINES}
    timings = json.loads(run(f"bench --params {SMALL} --engine portable --threads 1 --json").out)
    assert [timings.pop(name) for name in ("params", "engine", "threads")] == [SMALL, "portable", 1]
    assert sorted(timings) == ["keygen_ms", "sign_us", "verify_us"] and min(timings.values()) > 0


def test_every_command_has_an_example_in_its_help():
    names = winterleaf.list_commands(None)
    assert {"keygen", "verify", "hw"} < set(names)
    for name in names:
        assert f"  winterleaf {name}" in run([name, "--help"]).out


@pytest.mark.long
def test_memory_does_not_grow_with_the_message(key):
    with Path("big").open("wb") as file:
        file.truncate(600 << 20)

    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (200 << 20, 200 << 20))

    run("sign --key key big", preexec_fn=limit)
    run("verify --pub pub big", preexec_fn=limit)


def test_verifying_loads_nothing_that_it_can_do_without(signed):
    code = "from winterleaf.cli import _run; import sys; _run(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", code, "verify", "--pub=pub", "file"]
    slow = {b"sqlite3", b"cryptography", b"asn1crypto", b"winterleaf.cli.keys"}
    slow |= {b"winterleaf.formats.c_header", b"rich", b"yaml"}
    assert not slow & set(subprocess.check_output(command).split())
