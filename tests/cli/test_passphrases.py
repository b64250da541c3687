"""Where passphrases and seeds come from, and where they must not go."""

import os
import resource
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from winterleaf import FormatError, PassphraseError, SigningKey, WinterleafError
from winterleaf.hw.tools import Tool
from winterleaf.keystore import encryption

from ..support import COMMAND, SMALL, generate, output, require, run, sign

NEW = f"keygen --key key --pub pub --params {SMALL}"


def test_a_passphrase_file_of_one_byte_is_that_byte():
    Path("a").write_text("a")
    Path("Z").write_text("Z")
    run(f"{NEW} --passphrase-file a")
    assert "wrong passphrase" in run("info key --check --passphrase-file Z", 2).err
    assert sign("key", passphrase="a") == 0


@pytest.mark.parametrize("data", ["word".encode("utf-16le"), "café".encode("latin-1")])
def test_the_encoding_of_a_passphrase_file_is_not_guessed(data):
    Path("file").write_bytes(data)
    assert "Save it as UTF-8" in run(f"{NEW} --passphrase-file file", 2).err


@pytest.mark.parametrize("passphrase", ["word\n", "two\rlines", b"word\n", "\ufeffword", "\udce9"])
def test_a_passphrase_that_no_file_could_give_is_refused(key, passphrase):
    for encrypt in (
        lambda: SigningKey.generate("new", SMALL, passphrase=passphrase),
        lambda: key.change_passphrase(passphrase),
        lambda: key.split(1, "new", passphrase=passphrase),
    ):
        with pytest.raises(PassphraseError, match="one line"):
            encrypt()
    assert not Path("new").exists()


@pytest.mark.parametrize(
    ("passphrase", "variable"),
    [("\ufffd", b"\xef\xbf\xbd"), ("caf\udce9", b"caf\xe9"), ("a\n", b"a\n")],
)
def test_a_key_that_was_encrypted_that_way_opens_by_the_variable(monkeypatch, passphrase, variable):
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(encryption, "_NOT_IN_A_FILE", {})
        generate(SMALL, passphrase=passphrase).close()
    variables = {b"WINTERLEAF_PASSPHRASE": variable, b"WINTERLEAF_NEW_PASSPHRASE": b"new"}
    run("passphrase --key key", env={**os.environb, **variables})
    assert sign("key", passphrase="new") == 0


def test_a_failed_allocation_names_its_cause(key, monkeypatch):
    monkeypatch.setattr(encryption, "MEMORY_KIB", 1 << 20)
    limits = resource.getrlimit(resource.RLIMIT_DATA)
    resource.setrlimit(resource.RLIMIT_DATA, (900 << 20, limits[1]))
    try:
        with pytest.raises(WinterleafError, match="out of memory: Argon2id needs 1024 MiB"):
            key.change_passphrase("word")
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, limits)


def test_a_signer_that_crashes_dumps_no_core(key):
    def dumps_core(*command):
        limit = resource.getrlimit(resource.RLIMIT_CORE)[1]
        with subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CORE, (limit, limit)),
        ) as process:
            process.stdin.write(bytes(1 << 20))  # which returns once the process is reading
            process.send_signal(signal.SIGABRT)
            return os.WCOREDUMP(os.waitpid(process.pid, 0)[1])

    require(dumps_core("cksum"), "this system dumps no core at all")
    assert not dumps_core(*COMMAND, "sign", "--key", "key", "-", "-o", "sig")
    script = "import sys, winterleaf; winterleaf.SigningKey.open('key').sign(sys.stdin.buffer)"
    assert not dumps_core(sys.executable, "-c", script)


def test_no_child_process_gets_a_passphrase(monkeypatch):
    monkeypatch.setenv("WINTERLEAF_PASSPHRASE", "open sesame")
    monkeypatch.setenv("WINTERLEAF_NEW_PASSPHRASE", "open sesame")
    Tool("env", ("env",), "").run([], Path(), "tool.log")
    script = "import atexit, os, winterleaf.cli as c; atexit.register(os.system, 'env'); c.main()"
    for seen in (Path("tool.log").read_text(), output(sys.executable, "-c", script, "engines")):
        assert "PATH=" in seen and "sesame" not in seen


def test_python_too_is_asked_twice_for_the_experimental_hash():
    with pytest.raises(FormatError, match="experimental=True"):
        SigningKey.generate("key", "XMSS-KECCAK400_10_256", passphrase=None)
    assert not Path("key").exists()
