"""Real threads, forks and processes on one key."""

import os
import random
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest

from winterleaf import SigningKey, WinterleafError, read_info
from winterleaf.keystore.keyfile import KeyFile

from .support import COMMAND, LAYERED

SIGN_FOR_EVER = """
import os, sys
from winterleaf import SigningKey
key = SigningKey.open("key")
while True:
    for signature in key.sign_many([b"message"] * 3):
        os.write(1, b"%d\\n" % key.params.index_of(signature))
"""


@pytest.fixture
def layered():
    with SigningKey.generate("key", LAYERED, passphrase=None) as key:
        yield key


def distinct(key, signatures):
    for signature in signatures:
        key.public_key.verify(b"message", signature)
    return len({key.params.index_of(signature) for signature in signatures})


def test_threads_share_a_key_and_a_batch(layered):
    def own_handle(_):
        with SigningKey.open("key") as key:
            return key.sign(b"message")

    with ThreadPoolExecutor(8) as pool, layered.reserve(60) as batch:
        ways = [own_handle, lambda _: layered.sign(b"message"), lambda _: batch.sign(b"message")]
        signatures = list(pool.map(lambda i: ways[i % 3](i), range(180)))
    assert distinct(layered, signatures) == len(layered.log()) == 180


def test_opening_a_key_does_not_drop_another_threads_lock(layered):
    rival = "import sqlite3; sqlite3.connect('key', timeout=0).execute('BEGIN EXCLUSIVE')"
    with ThreadPoolExecutor(1) as pool, KeyFile("key").transaction(write=True):
        wait([pool.submit(read_info, "key")], timeout=0.2)
        assert (
            b"locked" in subprocess.run([sys.executable, "-c", rival], capture_output=True).stderr
        )


def test_commands_at_once_all_succeed_with_their_own_index(layered):
    Path("file").write_bytes(b"message")
    command = [*COMMAND, "sign", "--key", "key", "file", "-o", "-"]
    signers = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(16)]
    assert distinct(layered, [signer.communicate()[0] for signer in signers]) == 16


@pytest.mark.filterwarnings("ignore:.*multi-threaded:DeprecationWarning")
def test_a_forked_child_cannot_use_the_reservation_but_can_use_the_key(layered):
    def child(name):
        status = 1
        try:
            with pytest.raises(WinterleafError, match="fork"):
                batch.sign(b"message")
            batch.close()
            Path(name).write_bytes(layered.sign(b"message"))
            status = 0
        finally:
            os._exit(status)

    # Another thread is in the middle of signing whenever the fork comes.
    with layered.reserve(2) as batch, ThreadPoolExecutor(1) as pool:
        signatures = [batch.sign(b"message")]
        busy = pool.submit(lambda: [layered.sign(b"message") for _ in range(40)])
        children = [os.fork() or child(f"{i}.sig") for i in range(8)]
        assert [os.waitpid(pid, 0)[1] for pid in children] == [0] * 8
        signatures += [batch.sign(b"message"), *busy.result()]
    signatures += [path.read_bytes() for path in Path().glob("*.sig")]
    assert distinct(layered, signatures) == len(layered.log()) == 50


def test_signers_killed_at_random_never_repeat_an_index():
    SigningKey.generate("key", "XMSSMT-SHA2_20/4_256", passphrase=None).close()
    chance, indices = random.Random(1), []
    for _ in range(8):
        command = [sys.executable, "-c", SIGN_FOR_EVER]
        signers = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
        for signer in signers:
            indices += [int(signer.stdout.readline()) for _ in range(chance.randint(1, 9))]
            with pytest.raises(subprocess.TimeoutExpired):
                signer.wait(chance.random() / 50)
            signer.kill()
            indices += map(int, signer.stdout.read().split())
            signer.stdout.close()
            assert signer.wait() == -signal.SIGKILL
    with SigningKey.open("key") as key:
        indices.append(key.params.index_of(key.sign(b"message")))
    assert len(set(indices)) == len(indices)
