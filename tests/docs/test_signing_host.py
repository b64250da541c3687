"""docs/signing-host.md from its start to its end, with an sshd of its own on loopback.

Only the paths that need root are replaced. systemd checks the unit, but does not run it."""

import getpass
import os
import re
import shlex
import shutil
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from winterleaf import read_info, read_log

from ..support import ROOT, output, program, require
from ..support.recipes import shell, snippets

pytestmark = pytest.mark.long

UNIT = ROOT / "examples/agent/winterleaf-agent.service"
SSHD = "/usr/sbin/sshd"


def here(text):
    text = text.replace("/usr/local/bin", str(Path(sys.executable).parent))
    return text.replace("/run/winterleaf/", f"{Path.cwd()}/")


def recipe(heading, language="sh"):
    [code] = snippets("signing-host.md", heading, language)
    return here(code)


def on(machine, heading):
    variables = {"WINTERLEAF_RECORD": "record", "WINTERLEAF_PASSPHRASE": "the host's"}
    return shell(recipe(heading), cwd=machine, env=variables)


@contextmanager
def started(command, ready, **options):
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options) as process:
        try:
            assert ready in process.stderr.readline()
            yield
        finally:
            process.terminate()


def agent_on(machine):
    line = re.search(r"^ExecStart=(.*)", here(UNIT.read_text()).replace("\\\n", ""), re.M)[1]
    command = shlex.split(line.replace("${CREDENTIALS_DIRECTORY}", str(Path.cwd())))
    return started(
        command, "Listening", cwd=machine, env=os.environ | {"WINTERLEAF_RECORD": "record"}
    )


@pytest.fixture
def ssh():
    """A folder with an `ssh` for which signer@signing-host is this user, behind the page's line."""
    require(Path(SSHD).exists(), "sshd is not installed")
    for name in "host_key", "job_key":
        output(program("ssh-keygen"), "-q", "-t", "ed25519", "-N", "", "-f", name)
    line = recipe("Let a CI job in", "text").replace("ssh-ed25519 AAAA...", "")
    Path("authorized_keys").write_text(line.rstrip() + " " + Path("job_key.pub").read_text())
    Path("known_hosts").write_text("signing-host " + Path("host_key.pub").read_text())
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port, folder = probe.getsockname()[1], Path.cwd()
    Path("sshd_config").write_text(
        f"ListenAddress 127.0.0.1:{port}\nHostKey {folder}/host_key\nPidFile none\nStrictModes no\n"
        f"AuthorizedKeysFile {folder}/authorized_keys\nAuthenticationMethods publickey\n"
    )
    Path("ssh_config").write_text(
        f"HostName 127.0.0.1\nPort {port}\nHostKeyAlias signing-host\nIdentitiesOnly yes\n"
        f"IdentityFile {folder}/job_key\nUserKnownHostsFile {folder}/known_hosts\n"
    )
    (wrapper := Path("bin/ssh")).parent.mkdir()
    real = f"{shutil.which('ssh')} -F {folder}/ssh_config -l {getpass.getuser()}"
    wrapper.write_text(f'#!/bin/sh\nexec {real} "$@"\n')
    wrapper.chmod(0o755)
    with started([SSHD, "-D", "-e", "-f", "sshd_config"], "listening"):
        yield wrapper.parent.absolute()


def test_a_job_signs_over_ssh_before_and_after_the_host_is_lost(ssh):
    def job(number):
        path = f"{ssh}:{Path(sys.executable).parent}:{os.environ['PATH']}"
        variables = {"PATH": path, "BUILD_NUMBER": str(number), "WINTERLEAF_RECORD": "none"}
        shell(recipe("Sign in the job"), cwd="runner", env=variables)
        return read_info("host/release.key").public_key.params.index_of(
            Path("runner/dist/SHA256SUMS.sig").read_bytes()
        )

    for folder in "host", "new", "runner/dist":
        Path(folder).mkdir(parents=True)
    Path("runner/dist/firmware.bin").write_bytes(os.urandom(200_000))
    Path("runner/firmware.bin").write_bytes(bytes(100))
    Path("passphrase").write_text("the host's\n")
    Path("host/safe.txt").write_text("the safe's\n")
    assert re.search(r"55,?536.*65,?536", on("host", "Make the key and its reserve"), re.S)
    shutil.copy("host/release.pub", "runner")
    shutil.move("host/reserve.key", "new"), shutil.move("host/safe.txt", "new")

    with agent_on("host"):
        assert [job(1), job(1), job(2)] == [0, 0, 2]
        assert on("host", "Look after it").count("nightly") == 4
        asked = output(
            ssh / "ssh", "-T", "signing-host", "cat release.key", input='{"version": 1}\n'
        )
        assert asked.startswith('{"version": 1, "error"')  # it reached the agent, and no shell

    shutil.copy("passphrase", "new/passphrase.txt")
    assert re.search(r"63,?536.*65,?536", on("new", "When the host is lost"), re.S)
    with agent_on("new"):
        assert job(3) == 55536
    assert {entry.client for entry in read_log("new/release.key", record="new/record")} == {
        "nightly"
    }
    assert not Path("runner/none").exists()


def test_systemd_accepts_the_unit():
    Path(UNIT.name).write_text(here(UNIT.read_text()))
    checked = subprocess.run(
        [program("systemd-analyze"), "verify", f"./{UNIT.name}"], capture_output=True, text=True
    )
    assert (checked.returncode, checked.stdout + checked.stderr) == (0, "")
