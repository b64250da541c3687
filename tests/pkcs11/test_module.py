"""The module, through clients of others, and call by call."""

import ctypes as c
import os
import re
import shlex
import struct
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pkcs11
import pytest

from ..support import COMMAND, SMALL, STATELESS, listening, output, program, run, span
from .conftest import MODULE, SETS, spent

# The standard's numbers, and each function's place in its list, kept here as a check.
HSS, XMSS, XMSSMT, SLH_DSA = 0x4033, 0x4036, 0x4037, 0x2E
TOO_SMALL, EXHAUSTED, REJECTED, INVALID, NO_OPERATION = 0x150, 0x203, 0x200, 0xC0, 0x91
PLACES = {"Initialize": 0, "Finalize": 1, "GetSlotList": 4, "OpenSession": 12, "CloseSession": 13}
PLACES |= {"GetAttributeValue": 24, "SignInit": 42, "Sign": 43, "SignUpdate": 44, "SignFinal": 45}
PLACES |= {"VerifyInit": 48, "Verify": 49, "VerifyUpdate": 50, "VerifyFinal": 51}
PLACES |= {"GenerateRandom": 64, "SessionCancel": 71, "VerifySignatureInit": 94}
PLACES |= {"VerifySignature": 95, "VerifySignatureUpdate": 96, "VerifySignatureFinal": 97}
PLACES |= {"UnwrapKeyAuthenticated": 103}
PRIVATE, PUBLIC = 1, 2  # the first key's objects


class Calls:
    """The default interface's functions. Each takes the session first, once one is open."""

    def __init__(self):
        interface = c.POINTER(c.POINTER(c.c_void_p) * 2)()
        assert c.CDLL(MODULE).C_GetInterface(None, None, c.byref(interface), c.c_ulong(0)) == 0
        self.list, self.session = interface.contents[1], []
        assert c.string_at(self.list, 2) == b"\3\2"

    def __getattr__(self, name):
        function = c.CFUNCTYPE(c.c_ulong)(self.list[1 + PLACES[name]])

        def call(*arguments):
            every = [*self.session, *arguments]
            return function(*(c.c_ulong(x) if isinstance(x, int) else x for x in every))

        return call

    def open(self):
        self.session, handle = [], c.c_ulong()
        assert self.Initialize(None) == 0
        assert self.OpenSession(1, 4, None, None, c.byref(handle)) == 0
        self.session = [handle.value]
        return self

    def attribute(self, handle, kind):
        room = c.create_string_buffer(256)
        wanted = (c.c_ulong * 3)(kind, c.addressof(room), 256)
        return self.GetAttributeValue(handle, wanted, 1) or room.raw[: wanted[2]]

    def sign(self, mechanism, message=b"message"):
        room, size = c.create_string_buffer(1 << 16), c.c_ulong(1 << 16)
        value = self.SignInit(chosen(mechanism), PRIVATE)
        return value or self.Sign(message, len(message), room, c.byref(size)) or room[: size.value]


def chosen(mechanism, parameter=b""):
    kept = c.create_string_buffer(parameter)
    described = (c.c_ulong * 3)(mechanism, c.addressof(kept), len(parameter))
    described.kept = kept
    return described


@pytest.fixture
def calls():
    pkcs11.unload(MODULE)  # which may have initialised it for another test
    yield (made := Calls())
    made.session = []
    made.Finalize(None)


def numbers(*values):
    return struct.pack(f"{len(values)}L", *values)


def test_each_key_has_the_standards_attributes(serve, calls):
    keys = serve(**SETS)
    calls.open()
    kinds = [0x47, 0x48, 0x46, 0x4B]
    for private, key, kind in zip((1, 3, 5, 7), keys.values(), kinds, strict=True):
        assert calls.attribute(private, 0x100) == numbers(kind)
        assert calls.attribute(private, 0x102).hex() == key.fingerprint
        assert calls.attribute(private + 1, 0x11) == key.raw
        assert calls.attribute(private, 0x11) == 0x11  # sensitive
    hss = [calls.attribute(*each) for each in ((5, 0x617), (5, 0x61A), (5, 0x61B), (6, 0x619))]
    assert hss == [numbers(2), numbers(10, 10), numbers(6, 7), numbers(6)]
    assert calls.attribute(8, 0x61D) == numbers(3)  # CKP_SLH_DSA_SHA2_128F
    run("sign --agent unix:agent.sock --pub hss.pub hss.pub")
    assert [calls.attribute(each, 0x61C) for each in (5, 7)] == [numbers(1023), 0x12]
    assert calls.attribute(9, 0) == calls.attribute(0, 0) == 0x82
    assert calls.GenerateRandom(None, 0) == calls.UnwrapKeyAuthenticated() == 0x54


def test_asking_for_a_length_spends_nothing_and_the_last_index_is_the_last(serve, calls):
    key = serve(key="XMSS-SHA2_2_256_w16")["key"]
    calls.open()
    room, size = c.create_string_buffer(4096), c.c_ulong(100)
    assert calls.SignInit(chosen(XMSS), PRIVATE) == calls.SignUpdate(b"mess", 4) == 0
    assert (calls.SignFinal(room, c.byref(size)), size.value) == (TOO_SMALL, 2244)
    assert calls.SignUpdate(b"age", 3) == calls.SignFinal(None, c.byref(size)) == 0
    assert span("key") == (0, 4)
    assert calls.SignFinal(room, c.byref(size)) == 0
    key.verify(b"message", room[: size.value])
    assert calls.SignFinal(room, c.byref(size)) == NO_OPERATION

    assert calls.SignInit(chosen(XMSS), PRIVATE) == calls.Sign(b"", 0, None, c.byref(size)) == 0
    assert calls.Sign(b"", 0, room, c.byref(c.c_ulong(2243))) == TOO_SMALL
    assert calls.SessionCancel(0x800) == 0
    assert [key.params.index_of(calls.sign(XMSS, b"")) for _ in range(3)] == [1, 2, 3]
    assert (calls.sign(XMSS), calls.attribute(PRIVATE, 0x61C)) == (EXHAUSTED, numbers(0))


def test_a_call_that_is_out_of_order_or_does_not_suit_the_key_spends_nothing(serve, calls):
    serve("--limit 0", key=SMALL, slh=STATELESS)
    calls.open()
    room, size = c.create_string_buffer(4096), c.c_ulong(4096)
    assert [calls.sign(each) for each in (HSS, XMSSMT, SLH_DSA, 1)] == [0x63, 0x63, 0x63, 0x70]
    assert calls.SignInit(chosen(XMSS), PUBLIC) == 0x68
    assert calls.SignInit(chosen(XMSS, numbers(0, 0, 0)), PRIVATE) == 0x71
    assert calls.SignInit(chosen(SLH_DSA, numbers(0, c.addressof(room), 256)), 3) == 0x71
    assert calls.SignInit(chosen(XMSS), PRIVATE) == calls.SignUpdate(b"a", 1) == 0
    assert calls.SignInit(chosen(XMSS), PRIVATE) == 0x90
    assert calls.Sign(b"b", 1, room, c.byref(size)) == 0x90
    assert calls.SignFinal(room, c.byref(size)) == NO_OPERATION
    assert (calls.sign(XMSS), span("key")) == (REJECTED, (0, 64))
    assert (calls.CloseSession(), calls.CloseSession()) == (0, 0xB3)


@pytest.mark.parametrize("name, mechanism", [("mt", XMSSMT), ("hss", HSS), ("slh", SLH_DSA)])
def test_each_way_to_verify_accepts_only_the_right_message(serve, calls, name, mechanism):
    serve(key=SETS[name])
    signature = calls.open().sign(mechanism)
    given, start = (signature, len(signature)), (chosen(mechanism), PUBLIC)
    for end, verdict in (b"age", 0), (b"agE", INVALID):
        assert calls.VerifyInit(*start) == 0 and calls.Verify(b"mess" + end, 7, *given) == verdict
        assert calls.VerifyInit(*start) == calls.VerifyUpdate(b"mess", 4) == 0
        assert (calls.VerifyUpdate(end, 3), calls.VerifyFinal(*given)) == (0, verdict)
        assert calls.VerifySignatureInit(*start, *given) == 0
        assert calls.VerifySignature(b"mess" + end, 7) == verdict
        assert calls.VerifySignatureInit(*start, *given) == 0
        assert calls.VerifySignatureUpdate(b"mess" + end, 7) == 0
        assert calls.VerifySignatureFinal() == verdict
    assert calls.VerifySignatureFinal() == NO_OPERATION
    assert calls.VerifyInit(*start) == 0 and calls.Verify(b"message", 7, signature, 5) == 0xC1


@pytest.mark.filterwarnings("ignore:.*fork")
def test_threads_and_forked_children_each_get_an_index_of_their_own(serve, calls):
    key = serve(key=SETS["mt"])["key"]
    calls.open()

    def work(_):
        own, handle = Calls(), c.c_ulong()
        assert own.OpenSession(1, 4, None, None, c.byref(handle)) == 0
        own.session = [handle.value]
        return [own.sign(XMSSMT) for _ in range(10)]

    with ThreadPoolExecutor(8) as pool:
        results = pool.map(work, range(8))
        for number in range(4):
            if not (child := os.fork()):
                is_fresh = calls.sign(XMSSMT) == 0x190
                Path(f"{number}.sig").write_bytes(calls.open().sign(XMSSMT))
                os._exit(not is_fresh)
            assert os.waitpid(child, 0)[1] == 0
        signatures = [each for some in results for each in some]
    signatures += [path.read_bytes() for path in Path().glob("*.sig")]
    indices = key.verify_many((b"message", each) for each in signatures)
    assert sorted(indices) == spent("key") == [*range(84)]


def test_a_signature_waits_for_an_agent_that_restarts(serve, calls):
    key = serve(key=SMALL)["key"]
    calls.open()
    serve.agent.kill(), serve.agent.wait()
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(calls.sign, XMSS)
        with listening():
            key.verify(b"message", waiting.result())
    assert spent("key") == [0]


def test_without_an_agent_the_slot_is_empty_and_says_why(calls, monkeypatch, capfd):
    count = c.c_ulong()
    assert calls.Initialize(None) == 0
    for where, cause in ("", "not set"), ("unix:none", "no agent"), ("echo hello", "is no agent"):
        monkeypatch.setenv("WINTERLEAF_AGENT", where)
        assert (calls.GetSlotList(1, None, c.byref(count)), count.value) == (0, 0)
        assert cause in capfd.readouterr().err


def test_the_agent_may_be_a_command(key, calls, monkeypatch):
    monkeypatch.setenv("WINTERLEAF_AGENT", f"{shlex.join(COMMAND)} agent --key key")
    key.public_key.verify(b"message", calls.open().sign(XMSS))
    assert run("agent --module").out == f"{MODULE}\n"


@pytest.mark.long
def test_pkcs11_tool_lists_the_keys_and_spends_nothing_on_its_short_buffer(serve):
    keys = serve(**SETS)
    tool = [program("pkcs11-tool"), "--module", MODULE]
    assert "winterleaf" in output(*tool, "--list-token-slots")
    listed = re.findall(r"  ID: +(\w+)", output(*tool, "--list-objects"))
    assert listed == [key.fingerprint for key in keys.values() for _ in range(2)]
    assert output(*tool, "--list-mechanisms").count("sign, verify") == 8
    line = f"--sign --mechanism 0x4033 --id {keys['hss'].fingerprint} -i hss.pub -o hss.pub.sig"
    if subprocess.run([*tool, *line.split()], capture_output=True).returncode:
        assert spent("hss") == []  # before 0.27, it has room for 512 bytes
    else:
        assert [keys["hss"].verify_file("hss.pub")] == spent("hss")


@pytest.mark.long
def test_p11_kit_serves_the_keys_to_another_process(serve, monkeypatch):
    key = serve(key=SETS["hss"])["key"]
    socket = Path("p11").absolute()
    command = [program("p11-kit"), "server", "-f", "-n", socket, "--provider", MODULE, "pkcs11:"]
    client = next(Path("/usr/lib").glob("**/pkcs11/p11-kit-client.so"))
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            while not socket.exists():
                assert server.poll() is None
                time.sleep(0.05)
            monkeypatch.setenv("P11_KIT_SERVER_ADDRESS", f"unix:path={socket}")
            assert key.fingerprint in output(program("pkcs11-tool"), "--module", client, "-O")
        finally:
            server.terminate()
