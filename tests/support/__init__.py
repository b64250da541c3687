"""What several test modules need."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest

from winterleaf import Engine, Params, PublicKey, SigningKey, read_info
from winterleaf.mode import Mode
from winterleaf.native.signer import Signer

from ..model import lms, slh_dsa, xmss
from . import vectors

ROOT = Path(__file__).parents[2]
FIXTURES = ROOT / "tests" / "fixtures"
SMALL = "XMSS-SHA2_6_256_w16"
LAYERED = "XMSSMT-SHA2_9/3_256_w16"
SMALL_LMS = "LMS_SHA256_M24_H5_W2"
LAYERED_LMS = "LMS_SHA256_M32_H5_W2_H5_W1_H5_W4"
STATELESS = "SLH-DSA-SHA2-128f"
ENGINES = [name for name, available in Engine.all().items() if available]
COMMAND = [sys.executable, "-m", "winterleaf"]

# For tests that drive a key to its end.
running_low = pytest.mark.filterwarnings("ignore:.*running low")


def long_except(names, *quick):
    """A test's parameters, of which `make test` runs only those in `quick`."""
    return [name if name in quick else pytest.param(name, marks=pytest.mark.long) for name in names]


def seeds_for(name):
    return bytes(range(Params.named(name).seed_bytes))


@cache
def model_for(name, derivation="sp800-208"):
    if name.startswith("LMS_"):
        return lms.Model(name, seeds_for(name))
    if name.startswith("SLH-"):
        return slh_dsa.Model(name, seeds_for(name))
    return xmss.Model(name, seeds_for(name), derivation)


def modelled_key(name, derivation="sp800-208"):
    model, params = model_for(name, derivation), Params.named(name)
    if params.scheme in ("HSS", "SLH-DSA"):
        return PublicKey(params, model.public_key)
    return PublicKey(params, params.oid.to_bytes(4) + model.root + model.seed)


def generate(name, path="key", passphrase=None, **options):
    """An open key from the seeds that the plain model has too."""
    params = Params.named(name)
    unused = None if params.stateless else range(params.capacity)
    options = {"seeds": seeds_for(name), "unused": unused} | options
    return SigningKey.generate(path, name, passphrase=passphrase, **options)


def call(method, path, **options):
    with SigningKey.open(path, **options) as key:
        return method(key)


def sign(path, **options):
    """Signs with a key file, and returns the index that was used."""
    return call(lambda key: key.params.index_of(key.sign(b"message")), path, **options)


def adopt(path, unused=None, **options):
    return call(lambda key: key.adopt(unused=unused), path, **options)


def recover(path, unused=None, **options):
    return call(lambda key: key.recover(unused=unused), path, **options)


def span(path):
    return read_info(path).next_index, read_info(path).end_index


def signer_for(name, engine="auto", derivation="sp800-208", store=None):
    """A key in memory and its raw public key."""
    signer = Signer(Params.named(name), derivation, seeds_for(name), Engine.of(engine), store)
    return signer, signer.keygen()


def sign_at(signer, index, *chunks):
    if signer.params.stateless:
        return signer.sign_stateless(Mode(deterministic=True), lambda: chunks)
    reservation = signer.reserve(index, signer.params.capacity, 1, lambda _: None)
    return signer.sign(reservation, chunks)


def require(condition, reason):
    """Skips where something from outside is missing, but never in CI."""
    if not condition:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def shared(path):
    found = vectors.SHARED / path
    require(found.exists(), f"the outside test data is not at {found}; set WINTERLEAF_SHARED")
    return found


def program(name):
    require(shutil.which(name), f"{name} is not installed")
    return name


def output(*command, **options):
    """What another program prints. It must succeed."""
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def run(line, status=0, stdin=b"", **options):
    """Runs the command. A failure must be one line on standard error."""
    arguments = line.split() if isinstance(line, str) else [*map(str, line)]
    done = subprocess.run(COMMAND + arguments, input=stdin, capture_output=True, **options)
    done.out, done.err = done.stdout.decode(errors="replace"), done.stderr.decode()
    assert done.returncode == status, done.err
    if status:
        assert done.err.startswith("error: ") and done.err.count("\n") == 1, done.err
        assert "internal error" not in done.err
    return done


def openssl(line, *more):
    """What OpenSSL 4 prints."""
    from bench.software import peers

    return output(peers.openssl_4(), *line.split(), *more)


@contextmanager
def listening(options="--key key"):
    """An agent on agent.sock."""
    command = [*COMMAND, "agent", "--socket", "agent.sock", *options.split()]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as agent:
        try:
            assert b"Listening" in agent.stderr.readline()
            yield agent
        finally:
            agent.kill()


def snapshot():
    """The files of the test's folder and record."""
    return {path: path.read_bytes() for path in Path("..").rglob("*") if path.is_file()}
