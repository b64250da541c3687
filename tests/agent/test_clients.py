"""The command and the Python client, with agents in processes of their own."""

import grp
import json
import os
import re
import shlex
import signal
import stat
import sys
from pathlib import Path

import pytest

from bench import agent as benchmark
from winterleaf import (
    Agent,
    AgentError,
    Fault,
    LimitReached,
    PublicKey,
    SigningKey,
    check_log,
    read_log,
)

from ..support import COMMAND, LAYERED, ROOT, SMALL, listening, model_for, run, span

AGENT = f"{shlex.join(COMMAND)} agent"
ELSEWHERE = {"WINTERLEAF_RECORD": "/nonexistent/record"}


def client(line, status=0, where="unix:agent.sock", **options):
    """The command, on a machine that has no record."""
    return run(line, status, env=os.environ | ELSEWHERE | {"WINTERLEAF_AGENT": where}, **options)


def test_all_that_signs_with_a_key_signs_through_an_agent(key):
    Path("dist").mkdir()
    Path("dist/a").write_bytes(b"a"), Path("file").write_bytes(bytes(100_000))
    with listening():
        signed = json.loads(client("sign --pub pub --json file dist").out)
        assert (signed["remaining"], [each["index"] for each in signed["files"]]) == (62, [0, 1])
        assert client("sign - -o -", stdin=b"piped").stdout == model_for(SMALL).sign(2, b"piped")
        client("hw image dist/a --version 1 -o image")
        client("sign file")  # it replaces this key's own signature
        Path("other.sig").write_bytes(bytes(key.params.signature_bytes))
        assert "--force" in client("sign file -o other.sig", 2).err
        assert key.public_key.fingerprint in client("info").out
        with SigningKey.generate("next", LAYERED, passphrase=None) as successor:
            successor.public_key.save("next.pub")
        assert (
            f"{successor.public_key.fingerprint} is wanted"
            in client("sign --pub next.pub file", 2).err
        )
    assert (
        json.loads(run("sign --key key --pub next.pub --json file", 2).out)["error"] == "wrong_key"
    )
    run("verify --pub pub file dist image")
    assert span("key")[0] == 5 and "user:" in run("log --key key").out


def test_a_command_that_is_run_again_with_its_id_spends_nothing(key):
    Path("a").write_bytes(b"a"), Path("b").write_bytes(b"b")
    line = ["sign", "--agent", f"{AGENT} --key key --client ci --limit 2", "--request-id", "job"]
    first = run([*line, "--json", "a", "b"]).out
    assert run([*line, "--json", "a", "b"]).out == first
    assert [entry.request for entry in read_log("key")] == ["job", "job/1"]
    assert "another message" in run([*line, "b", "a"], 2).err
    assert "limit of 2" in run([*line[:3], "a"], 2).err


def test_a_list_that_meets_the_limit_keeps_what_was_signed(key):
    Path("a").touch()
    where = f"{AGENT} --key key --limit 1"
    run(["sign", "--agent", where, "--request-id", "job", "a", "pub"], 2)
    key.public_key.verify_file("a")


def test_an_agent_that_stops_leaves_its_successor_s_socket(key):
    with listening() as first:
        Path("agent.sock").unlink()
        with listening():
            first.terminate(), first.wait()
            client("info")


def test_a_relay_names_its_client_and_keeps_it_to_its_keys_and_its_limit(key):
    with SigningKey.generate("second", SMALL, passphrase=None) as second:
        pass
    relay = f"{AGENT} --relay agent.sock --client nightly --limit 2 --pub pub"
    with listening("--key key --key second"), Agent(relay) as agent:
        assert "Choose one with" in client("sign pub", 2).err
        assert [each.public_key for each in agent.list_keys()] == [key.public_key]
        with pytest.raises(LimitReached):
            agent.key().sign_many([b"1", b"2", b"3"])
        assert agent.key().sign(b"m") == model_for(SMALL).sign(0, b"m")
        with Agent("unix:agent.sock") as local:
            second.public_key.verify(b"m", local.key(second.public_key).sign(b"m"))
    assert [entry.client for entry in read_log("key")] == ["nightly"]


def test_only_the_user_or_a_named_group_can_reach_the_socket(key):
    with listening():
        assert stat.S_IMODE(Path("agent.sock").stat().st_mode) == 0o600
        assert "is in use" in run("agent --key key --socket agent.sock", 2).err
    with listening(f"--key key --group {grp.getgrgid(os.getgid()).gr_name}") as agent:
        assert stat.S_IMODE(Path("agent.sock").stat().st_mode) == 0o660
        agent.send_signal(signal.SIGTERM)
        assert agent.wait() == 0 and not Path("agent.sock").exists()
    assert "never overwritten" in run("agent --key key --socket pub", 2).err


def test_a_client_carries_on_after_the_agent_is_killed(key):
    with Agent("unix:agent.sock") as agent:
        with listening():
            remote = agent.key()
            first = remote.sign(b"m", request_id="1")
        with listening():
            assert remote.sign(b"m", request_id="1") == first
            assert remote.sign(b"m") == model_for(SMALL).sign(1, b"m")


# Passes the conversation on, and flips the last bit of a signature.
FAULTY = """
import subprocess, sys
agent = subprocess.Popen(sys.argv[1:], stdout=subprocess.PIPE)
while reply := agent.stdout.read1():
    sys.stdout.buffer.write(reply[:-1] + bytes([reply[-1] ^ (b'"size"' in reply)]))
    sys.stdout.flush()
"""


def test_a_wrong_signature_is_never_written(key):
    where = f"{shlex.join([sys.executable, '-c', FAULTY])} {AGENT} --key key"
    with Agent(where) as agent, pytest.raises(Fault, match="did not verify"):
        agent.key().sign_files(["pub"])
    assert span("key")[0] == 1 and not Path("pub.sig").exists()


@pytest.mark.parametrize(
    ("where", "cause"),
    [
        ("unix:missing", "No such file"),
        ("echo Permission denied >&2", "Permission denied"),
        ("echo Welcome to the host; cat", "Welcome to the host"),
        (f"{AGENT} --key missing", "missing: No such file"),
        ("""echo '{"version": 1, "keys": [{"params": "?"}]}'; cat""", "public_key"),
    ],
    ids=range(5),
)
def test_an_agent_that_cannot_be_reached_is_explained(where, cause):
    with Agent(where) as agent, pytest.raises(AgentError, match=cause):
        agent.key()


def test_a_key_that_cannot_sign_stops_the_agent_at_its_start(key):
    assert "adopt" in run("agent --key key --socket agent.sock --record other", 2).err


def test_the_manual_s_snippet_runs(key):
    Path("dist").mkdir()
    Path("dist/a").touch(), Path("firmware.bin").touch(), Path("pub").rename("release.pub")
    [snippet] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/agent.md").read_text(), re.S)
    with listening():
        exec(snippet, {})
    PublicKey.load("release.pub").verify_folder("dist")
    assert len(check_log("key").entries) == 2


@pytest.mark.long
def test_random_kills_repeat_no_index_and_lose_no_entry():
    counts, faults = benchmark.survive_kills(3000)
    assert counts["kills of the agent"] and counts["kills of a client"]
    assert counts["requests answered"] >= 3000 and not any(faults.values())
