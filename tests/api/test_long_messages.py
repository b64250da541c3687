"""Messages of many parts, whose hashes run side by side and on threads."""

import hashlib
import io
import threading
from random import Random

import pytest

from winterleaf import Engine, Fault, InvalidSignature, SigningKey
from winterleaf.messages import CHUNK_BYTES
from winterleaf.native import signer

from ..support import ENGINES, generate, model_for, sign_at, signer_for

MESSAGE = Random(0).randbytes(2 * CHUNK_BYTES + 77)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("family", ["SHA2_256", "SHA2_192", "SHA2_512", "SHAKE_256", "SHAKE_512"])
def test_parts_of_any_size_give_the_model_s_signature(family, threads):
    name = f"XMSS-{family.replace('_', '_1_')}_w4"
    stream = io.BytesIO(MESSAGE)
    parts = [stream.read(size) for size in (1, 63, 64, 65, 0, 127, 1000, 4096, 9999)]
    expected = model_for(name).sign(1, b"".join(parts))
    for engine in ENGINES:
        assert sign_at(signer_for(name, Engine(engine, threads))[0], 1, *parts) == expected


def test_the_log_and_the_verifier_see_every_part():
    name, engine = "XMSS-SHA2_1_256_w4", Engine(threads=2)
    with generate(name, engine=engine) as key:
        signature = key.sign(MESSAGE)
        assert key.log()[0].digest == hashlib.sha256(MESSAGE).hexdigest()
    assert signature == model_for(name).sign(0, MESSAGE)
    key.public_key.verify(MESSAGE, signature, engine=engine)
    with pytest.raises(InvalidSignature):
        key.public_key.verify(MESSAGE[:-1] + b"?", signature, engine=engine)


def test_a_fault_in_the_signer_s_hash_of_the_message_is_caught(key, monkeypatch):
    sound = signer._updates

    def faulty(state, verifier):
        first, *others = sound(state, verifier)

        def update(part):
            first(part)
            state.message.state.sha256[0] ^= len(part) == CHUNK_BYTES

        return [update, *others]

    monkeypatch.setattr(signer, "_updates", faulty)
    key.sign(b"too short for the fault")
    with pytest.raises(Fault, match="withheld"):
        key.sign(MESSAGE)


def test_a_read_that_fails_leaves_no_thread_and_a_key_that_signs(key):
    class Failing(io.BytesIO):
        def read(self, size):
            if self.tell() > CHUNK_BYTES:
                raise OSError("the disk is gone")
            return super().read(size)

    threads = threading.active_count()
    with SigningKey.open("key", engine=Engine(threads=2)) as opened:
        with pytest.raises(OSError, match="the disk is gone"):
            opened.sign(Failing(MESSAGE))
        assert threading.active_count() == threads
        assert opened.params.index_of(opened.sign(MESSAGE)) == 1


def test_a_process_that_may_start_no_thread_still_signs(key, monkeypatch):
    def refuse(_thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    with SigningKey.open("key", engine=Engine(threads=2)) as opened:
        key.public_key.verify(MESSAGE, opened.sign(MESSAGE))
