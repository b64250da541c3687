"""Real threads, forks and processes on one key."""

import fcntl
import os
import random
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, wait
from pathlib import Path

import pytest

from winterleaf import SigningKey, WinterleafError
from winterleaf.keystore.keyfile import KeyFile

from ..support import COMMAND, LAYERED, LAYERED_LMS, SMALL, generate, long_except, snapshot

SIGN_FOR_EVER = """
import os, sys
from winterleaf import SigningKey
key = SigningKey.open("key")
while True:
    for signature in key.sign_many([b"message"] * 3):
        os.write(1, b"%d\\n" % key.params.index_of(signature))
"""

SIGN_BESIDE_A_READER = """
import sys, threading
from pathlib import Path
from winterleaf import KeyBehindRecord, SigningKey
def back_up():
    while True:
        for path in (sys.argv[1], "../record/record.json", "../record/record.lock"):
            Path(path).read_bytes()
sys.setswitchinterval(1e-4)
threading.Thread(target=back_up, daemon=True).start()
key, left = SigningKey.open(sys.argv[1]), 20
while left:
    try:
        print(key.params.index_of(key.sign(b"message")))
        left -= 1
    except KeyBehindRecord:
        key.recover()
"""

DIE_WITH_THE_LOCK = """
import os, sys
from winterleaf.keystore.keyfile import KeyFile
reader, writer = os.pipe()
with KeyFile.at("key").locked(write=True):
    if os.fork():
        os.read(reader, 1)
        os.kill(os.getpid(), 9)
    os.write(writer, b".")
    sys.stdin.read()
    os._exit(0)
"""


@pytest.fixture(params=long_except([LAYERED, LAYERED_LMS], LAYERED))
def layered(request):
    with SigningKey.generate("key", request.param, passphrase=None) as key:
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


def test_reading_a_key_and_its_record_drops_no_lock(layered):
    rival = "import fcntl, sys; fcntl.flock(open(sys.argv[1]), fcntl.LOCK_SH | fcntl.LOCK_NB)"
    with layered._store.transaction():
        snapshot()
        for path in ("key", "../record/record.lock"):
            done = subprocess.run([sys.executable, "-c", rival, path], capture_output=True)
            assert b"BlockingIOError" in done.stderr


def test_signers_beside_a_thread_that_backs_up_never_repeat_an_index(layered):
    shutil.copy("key", "copy")
    signers = [
        subprocess.Popen([sys.executable, "-c", SIGN_BESIDE_A_READER, name], stdout=subprocess.PIPE)
        for name in ("key", "key", "copy")
    ]
    indices = [index for signer in signers for index in signer.communicate()[0].split()]
    assert len(set(indices)) == len(indices) == 60


def test_a_key_that_waits_for_its_lock_holds_up_no_other(layered):
    with generate(SMALL, "other") as other, ThreadPoolExecutor(1) as pool:
        with KeyFile.at("key").locked(write=True):
            waiting = pool.submit(layered.sign, b"message")
            assert not wait([waiting], timeout=0.1).done
            other.sign(b"message")
            assert not waiting.done()
        waiting.result()


def test_a_forked_child_does_not_keep_the_lock_of_a_killed_parent(layered):
    parent = subprocess.Popen([sys.executable, "-c", DIE_WITH_THE_LOCK], stdin=subprocess.PIPE)
    with parent.stdin, Path("key").open() as file:
        assert parent.wait() == -signal.SIGKILL
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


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


@pytest.mark.parametrize("name", ["XMSSMT-SHA2_20/4_256", f"{LAYERED_LMS}_H5_W4"])
def test_signers_killed_at_random_never_repeat_an_index(name):
    SigningKey.generate("key", name, passphrase=None).close()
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
