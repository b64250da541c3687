"""The agent's end, spoken to as docs/agent.md describes."""

import hashlib
import io
import json
import os
import shutil
import sqlite3
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from winterleaf import SigningKey, WinterleafWarning, check_log, read_log
from winterleaf.agent import server, service
from winterleaf.agent.protocol import Channel, Lost
from winterleaf.agent.server import AgentServer, Client
from winterleaf.keystore.log import Appender
from winterleaf.keystore.requests import Requests

from ..support import FIXTURES, SMALL, model_for, running_low, span
from .conftest import conversation


def request(key, request_id="id", size=1, **more):
    return {"op": "sign", "key": key.public_key.fingerprint, "id": request_id, "size": size} | more


def answer(channel):
    """The signature, or the code of the refusal."""
    reply = channel.receive()
    return reply.get("error") or b"".join(channel.body(reply["size"]))


def sign(channel, key, request_id="id", message=b"m", **more):
    channel.send(request(key, request_id, len(message), **more), message)
    return answer(channel)


@pytest.mark.parametrize("size", [0, 32, (1 << 16) + 1, service.LONG_BYTES + 1])
def test_a_signature_is_the_model_s_and_is_logged_under_its_client(key, connect, size):
    message, name = bytes(size), 'a "name"\n\x1b[2J'
    assert sign(connect("nightly"), key, "7", message, name=name) == model_for(SMALL).sign(
        0, message
    )
    [entry] = check_log("key").entries
    assert (entry.client, entry.request, entry.name) == ("nightly", "7", name)
    assert entry.digest == hashlib.sha256(message).hexdigest()


def test_an_id_belongs_to_its_client_and_to_one_message(key, connect):
    first = sign(connect(), key)
    assert sign(connect(), key) == first
    assert sign(connect(), key, message=b"another") == "request_conflict"
    assert span("key")[0] == 1
    assert sign(connect("other"), key) == model_for(SMALL).sign(1, b"m")


def test_a_repeat_that_overtakes_its_original_spends_nothing(key, connect):
    channels = [connect() for _ in range(8)]
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(lambda channel: sign(channel, key), channels))) == 1
    assert span("key")[0] == 1


def test_ids_and_limits_outlast_a_restart(key):
    def after_a_restart(request_id, name="ci"):
        with AgentServer([key]) as agent, conversation(agent, Client(name, 2)) as channel:
            return sign(channel, key, request_id)

    first, second = after_a_restart("1"), after_a_restart("2")
    assert first != second and after_a_restart("3") == "limit_reached"
    assert after_a_restart("1") == first and span("key")[0] == 2
    assert after_a_restart("3", "other") == model_for(SMALL).sign(2, b"m")


def test_requests_that_were_stored_in_format_1_are_answered_and_counted(key):
    name = f"record.{key.public_key.fingerprint}.requests"
    shutil.copy(FIXTURES / "requests-1" / name, os.environ["WINTERLEAF_RECORD"])
    with AgentServer([key]) as agent, conversation(agent, Client("ci", 2)) as channel:
        assert sign(channel, key, "second") == model_for(SMALL).sign(1, b"m")
        assert sign(channel, key, "third") == "limit_reached"
    assert span("key")[0] == 0


@pytest.mark.filterwarnings("ignore:a request failed")
def test_a_signature_that_is_not_stored_is_not_released(key, connect, monkeypatch):
    def fail(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(Requests, "finish", fail)
        assert sign(connect(limit=1), key) == "storage"
    assert sign(connect(limit=1), key) == model_for(SMALL).sign(1, b"m")


@pytest.mark.parametrize("ahead", [0, 5])
def test_the_log_is_synced_before_a_signature_is_stored(key, connect, monkeypatch, ahead):
    calls = []

    def note(owner, name):
        real = getattr(owner, name)
        monkeypatch.setattr(owner, name, lambda *given: (calls.append(name), real(*given))[1])

    note(Appender, "signed"), note(Appender, "sync"), note(Requests, "finish")
    monkeypatch.setattr(service._Indices, "_ahead", lambda *_: ahead)
    assert sign(connect(), key) == model_for(SMALL).sign(0, b"m")
    assert calls[-3:] == ["signed", "sync", "finish"]


@running_low
def test_clients_at_once_get_each_index_once_and_then_a_refusal(key, connect):
    def until_refused(number):
        channel, signatures = connect(f"client {number}"), []
        while isinstance(reply := sign(channel, key, str(len(signatures))), bytes):
            signatures.append(reply)
        assert reply == "key_exhausted"
        return signatures

    with ThreadPoolExecutor(7) as pool:
        signatures = [each for part in pool.map(until_refused, range(7)) for each in part]
    assert sorted(map(key.params.index_of, signatures)) == [*range(64)]
    assert len(check_log("key").entries) == 64


@pytest.mark.parametrize("size", [100, 1 << 20])
def test_a_slow_client_holds_up_nobody_and_a_dead_one_spends_nothing(key, connect, size):
    slow = connect("slow")
    slow.send(request(key, size=size), bytes(size // 2))
    assert sign(connect(), key) == model_for(SMALL).sign(0, b"m")
    slow.hang_up()
    assert span("key")[0] == 1


def test_a_long_message_that_is_being_hashed_holds_up_nobody(key, connect, monkeypatch):
    hashing, carry_on = threading.Event(), threading.Event()
    sign_for_real = service.Batch.sign

    def slowly(batch, message, **options):
        if not isinstance(message, bytes):
            hashing.set()
            assert carry_on.wait(30)
        return sign_for_real(batch, message, **options)

    monkeypatch.setattr(service.Batch, "sign", slowly)
    (long := connect("long")).send(request(key, size=5 << 20), bytes(5 << 20))
    assert hashing.wait(60) and key.params.index_of(sign(connect(), key)) == 1
    carry_on.set()
    assert key.params.index_of(answer(long)) == 0


def test_a_long_message_takes_little_memory(key, connect):
    channel, part = connect(), bytes(1 << 20)
    tracemalloc.start()
    channel.send(request(key, size=64 << 20))
    for _ in range(64):
        channel.write(part)
    signature, peak = answer(channel), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    key.public_key.verify(part * 64, signature)
    assert peak < 16 << 20


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        *(({"op": op}, "list keys and sign") for op in ("adopt", "recover", "split", "export")),
        ({"client": "somebody else"}, "does not know the field 'client'"),
        ({"colour": "a later release's"}, "does not know the field 'colour'"),
        ({"context": "text"}, "is not hex"),
        ({"context": "00"}, "only SLH-DSA has a context"),
        ({"version": 2}, "version 1"),
        ({"key": "0" * 32}, "has no key"),
        ({"id": "x" * 129}, "1 to 128"),
        ({"id": "two\nlines"}, "printable"),
        ({"name": "x" * 4097}, "4,096"),
        ({"name": "x" * (1 << 16)}, "65,536 bytes"),
        ({"size": (1 << 36) + 1}, "limit"),
        *(({"size": size}, "`size`") for size in (-1, True, 1.0, "1", None)),
    ],
    ids=lambda value: str(value)[:24],
)
def test_a_bad_request_is_refused_before_its_message_is_sent(key, connect, change, cause):
    (channel := connect()).send(request(key) | change)
    assert cause in channel.receive()["message"]
    with pytest.raises(Lost):
        channel.receive()
    assert span("key")[0] == 0


def relayed(channel, **fields):
    channel.send({"op": "relay", "client": "relayed"} | fields)
    return channel.receive()


def offered(channel):
    channel.send({"op": "keys"})
    return channel.receive()["keys"]


def test_only_a_relay_names_a_client_and_it_can_only_narrow_its_rights(key, connect):
    assert "error" in relayed(connect())
    assert relayed(channel := connect(limit=3, may_relay=True), limit=9) == {}
    assert sign(channel, key) and read_log("key")[0].client == "relayed"
    assert [(each["remaining"], each["allowed"]) for each in offered(channel)] == [(63, 2)]
    assert "error" in relayed(channel, client="once more")

    own = [key.public_key.fingerprint]
    for allowed, named in (None, []), (frozenset(), own), (frozenset(), None):
        relayed(channel := connect(keys=allowed, may_relay=True), keys=named)
        assert offered(channel) == [] and sign(channel, key, "other") == "wrong_key"


@pytest.mark.filterwarnings("ignore:a request failed")
def test_a_key_that_has_gone_stops_no_other(key):
    second = SigningKey.generate("second", SMALL, passphrase=None)
    with second, AgentServer([key, second]) as agent, conversation(agent, Client("ci")) as channel:
        Path("second").unlink()
        assert [each["remaining"] for each in offered(channel)] == [64, None]
        assert sign(channel, key) == model_for(SMALL).sign(0, b"m")
        assert sign(channel, second) == "storage"


@pytest.mark.parametrize("message", [b"m", bytes(100_000)], ids=len)
def test_a_damaged_reply_is_signed_anew_and_a_lost_database_is_noticed(key, connect, message):
    sign(connect(), key, message=message)
    [path] = Path(os.environ["WINTERLEAF_RECORD"]).glob("*.requests")
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute("UPDATE requests SET signature = zeroblob(length(signature))")
    with pytest.warns(WinterleafWarning, match="is damaged"):
        assert sign(connect(), key, message=message) == model_for(SMALL).sign(1, message)
    path.unlink()
    with pytest.warns(WinterleafWarning, match="Restart the agent"):
        assert sign(connect(), key, "next") == "storage"


def test_one_client_s_connections_are_limited(connect, monkeypatch):
    monkeypatch.setattr(server, "MAX_CONNECTIONS", 1)
    assert offered(connect())
    assert "connections already" in connect().receive()["message"]
    assert offered(connect("other"))
    assert relayed(relay := connect(may_relay=True)) == {} and offered(relay)


ANY = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters(categories=None)),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=3,
)
NAMES = st.sampled_from(["version", "op", "key", "id", "name", "size", "client", "limit", "keys"])


@running_low
def test_no_field_of_any_type_causes_an_internal_error(key):
    sound = [request(key), {"op": "keys"}, {"op": "relay", "client": "a"}]
    sound.append({"op": "recognise", "key": key.public_key.fingerprint, "size": 1})

    @settings(max_examples=200)
    @given(st.sampled_from(sound), st.dictionaries(NAMES, ANY, min_size=1, max_size=2))
    def check(fields, change):
        sent, replies = json.dumps({"version": 1} | fields | change).encode() + b"\nm", []
        agent.serve(Channel(io.BytesIO(sent), replies.append), Client("ci"), may_relay=True)
        assert not any(b"internal error" in reply for reply in replies)

    with AgentServer([key]) as agent:
        check()
    check_log("key")
