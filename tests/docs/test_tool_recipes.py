"""The commands and programs on the pages about other tools run as they are written."""

import shutil
import sys
from pathlib import Path

import pytest

from bench.software import peers

from ..support import listening, output, shared
from ..support.recipes import shell, snippets

PASSPHRASE = {"WINTERLEAF_PASSPHRASE": "open sesame"}


@pytest.mark.long
def test_certificates_cms_and_cose():
    Path("firmware.bin").write_bytes(b"firmware")
    for heading in "Certificates", "CMS", "COSE":
        assert "valid" in shell("".join(snippets("certificates.md", heading, "sh")), env=PASSPHRASE)
    shell(f"{peers.openssl_4().parent}/{snippets('certificates.md', 'CMS', 'text')[0]}")
    output(sys.executable, "-c", *snippets("certificates.md", "Python", "python"))


@pytest.mark.long
def test_wolfboot():
    shutil.copy(shared("vectors/wolfboot/xmss-private.bin"), "wolfboot_signing_private_key.der")
    Path("app.bin").write_bytes(b"firmware")
    [taking] = snippets("wolfboot.md", "Taking over a key", "sh")
    shell(taking.replace("# asks", "--unused 2:1024 #"), env=PASSPHRASE)
    assert "index 2" in shell(*snippets("wolfboot.md", "Signing", "sh"), env=PASSPHRASE)


def test_python_pkcs11_signs_with_the_module(key, monkeypatch):
    monkeypatch.setenv("WINTERLEAF_AGENT", "unix:agent.sock")
    [program] = snippets("pkcs11.md", "The module", "python")
    with listening():
        signature = output(sys.executable, "-c", f"{program}print(signature.hex())")
    key.public_key.verify(b"message", bytes.fromhex(signature))
