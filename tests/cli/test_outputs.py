"""What `sign`, `export` and `hw image` may replace, and what they read from where."""

import json
import os
import resource
import subprocess
from pathlib import Path
from types import SimpleNamespace

import pytest

from winterleaf import Params, SigningKey, WouldOverwrite, sign_image

from ..support import COMMAND, FIXTURES, SMALL, generate, run, snapshot, span

WRITERS = ["sign --key key fw", "hw image fw --key key --version 1", "export pub --format der"]


def shell(line, status=0):
    """`winterleaf` with the shell's redirections."""
    script = f'winterleaf() {{ "${{command[@]}}" "$@"; }}; command=("$@"); {line}'
    done = subprocess.run(["bash", "-c", script, "bash", *COMMAND], capture_output=True, text=True)
    assert done.returncode == status, done.stderr
    return done


@pytest.fixture(autouse=True)
def firmware(isolated):
    Path("fw").write_bytes(b"firmware")


@pytest.fixture
def other():
    with SigningKey.generate("other", SMALL, passphrase=None) as other:
        other.public_key.save("other.pub")
        yield other


@pytest.mark.parametrize("line", WRITERS)
def test_an_output_replaces_only_its_own_earlier_kind_unless_forced(key, other, line):
    Path("passphrase").write_text("open sesame")
    Path("foreign.prv").write_bytes(os.urandom(136))
    run(f"{line.replace('key key', 'key other').replace(' pub', ' other.pub')} -o theirs")
    before = snapshot()
    for victim in ("passphrase", "foreign.prv", "other.pub", "theirs"):
        assert "--force" in run(f"{line} -o {victim}", 2).err
    assert snapshot() == before
    Path("empty").touch()
    for output in ("own", "own", "empty", "theirs --force"):
        run(f"{line} -o {output}")
    Path("own").chmod(0o444)
    assert "read-only" in run(f"{line} -o own", 2).err


@pytest.mark.parametrize(
    "line",
    [
        "sign --key key - -o fw --force < fw",
        "sign --key key fw -o - >> fw",
        "sign --key key fw -o hard-link --force",
        "sign --key key fw -o soft-link --force",
        "sign --key key fw -o - >> other",
        "sign --key key fw -o other --force",
        "sign --key key fw -o old-key --force",
        "sign --key key fw -o other.pem --force",
        "sign --key key fw -o passphrase --passphrase-file passphrase --force",
        "sign --key key fw -o pub --pub pub --force",
        "sign --key key fw -o ../record/record.json --force",
        "sign --key key fw -o /dev/full",
        "sign --key key fw -o - >&-",
        "sign --key key - -o new <&-",
        f"sign --key key fw -o {'n' * 256}",
        "hw image - --key key --version 1 -o fw --force < fw",
        "export - --format der -o pub --force < pub",
        "hw explore --csv passphrase",
        "hw explore --html passphrase",
    ],
)
def test_no_input_or_key_is_lost_and_no_index_spent(key, other, line):
    os.link("fw", "hard-link")
    Path("soft-link").symlink_to("fw")
    Path("passphrase").write_text("open sesame")
    Path("old-key").write_bytes((FIXTURES / "format-1/key").read_bytes())
    Path("other.pem").write_text(f"{'comment ' * 99}\n-----BEGIN PRIVATE KEY-----\n")
    before = snapshot()
    assert shell(f"winterleaf {line}", 2).stderr.startswith("error: ")
    assert snapshot() == before


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1", "-"])
def test_standard_output_is_appended_to(key, name):
    Path("log").write_bytes(b"earlier")
    shell(f"winterleaf sign --key key fw -o {name} >> log")
    assert Path("log").read_bytes().startswith(b"earlier")
    key.public_key.verify(b"firmware", Path("log").read_bytes()[7:])


@pytest.mark.parametrize(
    "name", ["XMSS-SHA2_2_192_w4", "XMSSMT-SHAKE_4/2_512_w4", "XMSS-SHAKE256_2_256_w4"]
)
def test_each_set_knows_its_own_signature_of_an_older_build(name):
    with generate(name) as key:
        key.sign_files(["fw"])
        Path("fw").write_bytes(b"rebuilt")
        key.sign_files(["fw"])
        Path("fw.sig").write_bytes(bytes(Params.named(name).signature_bytes))
        with pytest.raises(WouldOverwrite):
            key.sign_files(["fw"])
        assert key.info().next_index == 2


def test_a_full_disk_or_a_limit_on_files_spends_nothing(key, monkeypatch):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

    assert "too large" in run("sign --key key fw", 2, preexec_fn=limit).err
    disk = {"f_frsize": 4096, "f_blocks": 99, "f_bfree": 9, "f_bavail": 9, "f_files": 0}
    monkeypatch.setattr(os, "statvfs", lambda _: SimpleNamespace(**disk))
    with pytest.raises(OSError, match="No space"):
        key.sign_files(["fw"] * 10, map(str, range(10)))
    assert span("key") == (0, 64)


def test_another_users_file_in_a_sticky_folder_spends_nothing(key, monkeypatch):
    key.sign_files(["fw"])
    Path().chmod(0o1777)
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    with pytest.raises(PermissionError):
        key.sign_files(["fw"])
    assert span("key") == (1, 64)


def test_more_files_than_can_be_open_at_once_are_signed():
    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, (200, 200))

    generate("XMSS-SHA2_9_256_w4").close()
    names = [str(number) for number in range(300)]
    for name in names:
        Path(name).touch()
    run(["sign", "--key", "key", *names], preexec_fn=limit)
    assert len([*Path().glob("*.sig")]) == 300


@pytest.mark.parametrize(
    "line",
    [
        "printf 'pw\\nfirmware' | winterleaf sign --key key --passphrase-file /dev/stdin - -o s",
        "winterleaf sign --key key --passphrase-file /dev/fd/0 - -o s < both",
        "cat both | winterleaf sign --key key --passphrase-file - /dev/stdin -o s",
        "cat both | winterleaf hw image - --key key --version 1 --passphrase-file /dev/stdin",
        "cat both | winterleaf verify --pub /dev/stdin fw --sig -",
    ],
)
def test_two_inputs_never_share_one_stream(key, line):
    key.change_passphrase("pw")
    Path("both").write_text("pw\nfirmware")
    assert "Only one input" in shell(line, 2).stderr
    assert span("key") == (0, 64)


def test_every_input_can_have_a_pipe_of_its_own(key, other):
    key.change_passphrase("pw")
    shell("winterleaf sign --key key --passphrase-file <(echo pw) --pub <(cat pub) <(cat fw) -o s")
    shell("cat fw | winterleaf verify --pub <(cat other.pub) --pub <(cat pub) - --sig <(cat s)")


@pytest.mark.parametrize("line", ["info -", "verify --pub - fw", "export - --format pem -o out"])
def test_a_private_key_in_a_pipe_is_named_whatever_its_size(key, line):
    assert "private key" in run(line, 2, Path("key").read_bytes() + bytes(5 << 20)).err


def test_a_folder_with_its_signatures_signs_again_and_verifies(key):
    shell("mkdir dist && cp fw dist/a && cp fw dist/b")
    for _ in range(2):
        signed = json.loads(shell("winterleaf sign --key key --json dist/* ./dist/a.sig").stdout)
    assert signed["remaining"] == 60 and signed["files"] == [
        {"file": "dist/a", "signature": "dist/a.sig", "index": 2},
        {"file": "dist/b", "signature": "dist/b.sig", "index": 3},
    ]
    assert shell("winterleaf verify --pub pub dist/*").stdout.count("valid") == 2
    assert "a.sig" in shell("rm dist/a && winterleaf verify --pub pub dist/*", 2).stderr


def test_sign_refuses_any_key_but_the_expected_one(key, other):
    failure = json.loads(run("sign --key other --pub pub fw --json", 2).out)
    assert failure["error"] == "wrong_key" and span("other") == (0, 64)
    run("sign --key key --pub pub fw")


def test_verify_tries_each_key_and_says_which_one_signed(key, other):
    Path("second").touch(), Path("third").touch()
    key.sign_files(["fw"]), other.sign_files(["second"])
    both = "verify --pub pub --pub other.pub"
    assert "signed by pub" in run(f"{both} fw").out
    assert "signed by other.pub" in run(f"{both} second").out
    Path("third.sig").write_bytes(Path("fw.sig").read_bytes())
    result = json.loads(run(f"{both} fw second third --json", 1).out)
    assert (result["valid"], result["error"]) == (False, "invalid_signature")
    outcomes = [(each["valid"], each.get("pub")) for each in result["files"]]
    assert outcomes == [(True, "pub"), (True, "other.pub"), (False, None)]


def test_info_and_verify_read_a_boot_image(key):
    run("hw image fw --key key --version 7 --revoke 2")
    fields = json.loads(run(f"info fw.img --json --params {SMALL}").out)
    assert [fields[name] for name in ("version", "revokes", "index")] == [7, [2], 0]
    assert "valid" in run("verify --pub pub fw.img").out


def test_an_image_of_a_path_holds_the_file_and_not_its_name(key):
    assert sign_image(key, Path("fw"), 1)[32 : -key.params.signature_bytes] == b"firmware"
