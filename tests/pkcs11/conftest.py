import json
from contextlib import ExitStack

import pytest

from winterleaf import SigningKey
from winterleaf.pkcs11 import module_path

from ..support import LAYERED, SMALL, STATELESS, listening, run

SETS = {"xmss": SMALL, "mt": LAYERED, "hss": "LMS_SHA256_M24_H5_W2_H5_W4", "slh": STATELESS}
MODULE = str(module_path())


def uri(key):
    return f"pkcs11:token=winterleaf;object={key.fingerprint}?module-path={MODULE}"


def spent(name):
    return [entry["index"] for entry in json.loads(run(f"log --key {name} --json").out)["entries"]]


@pytest.fixture
def serve(monkeypatch):
    """Starts an agent with new keys of these sets, and returns their public keys by name."""
    monkeypatch.setenv("WINTERLEAF_AGENT", "unix:agent.sock")
    with ExitStack() as stack:

        def serve(options="", **sets):
            keys = {}
            for name, params in sets.items():
                with SigningKey.generate(name, params, passphrase=None) as key:
                    keys[name] = key.public_key
                    key.public_key.save(f"{name}.pub")
            serve.agent = stack.enter_context(
                listening(" ".join(f"--key {name}" for name in sets) + f" {options}")
            )
            return keys

        yield serve
