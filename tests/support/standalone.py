"""winterleaf-verify, and signed files for it and the command to judge."""

import hashlib
import re
import subprocess
from base64 import b64encode
from functools import cache
from pathlib import Path

from . import model_for, modelled_key
from .images import changed

ONE, TWO, WIDE = "XMSS-SHA2_2_256_w4", "XMSSMT-SHAKE_4/2_256_w4", "XMSS-SHA2_2_512_w4"


key_of = cache(modelled_key)


@cache
def signature_of(name, message=b"message"):
    return model_for(name).sign(1, message)


def name_of(key):
    """A public key tells only the top level of HSS."""
    return re.sub(r"(_W\d)(_H.*)", rf"\1_L{key.params.d}", key.params.name)


def fingerprint(key):
    return hashlib.sha256(name_of(key).encode() + b"\0" + key.raw).hexdigest()[:32]


def valid_line(file, name):
    key = key_of(name)
    index = ", index 1" * (not key.params.stateless)
    return f"{file}: valid ({name_of(key)}{index}), key {fingerprint(key)}\n"


def pem(data, label="PUBLIC KEY"):
    return f"-----BEGIN {label}-----\n{b64encode(data).decode()}\n-----END {label}-----\n".encode()


def write_signed(file, name=ONE, message=b"message"):
    Path(file).write_bytes(message)
    Path(f"{file}.sig").write_bytes(signature_of(name, message))


def write_files():
    """`one` and `two` are signed by `one.pub` and `two.pub`, `forged` is not, and `bare` has no
    signature."""
    for file, name in ("one", ONE), ("two", TWO):
        write_signed(file, name)
        key_of(name).save(f"{file}.pub")
    write_signed("forged")
    Path("forged").write_bytes(changed(b"message", 0))
    Path("bare").write_bytes(b"message")


def runner(*command, **defaults):
    """Gives a function that runs the program. Each failure must be told on standard error."""

    def verify(line, status=None, stdin=b"", **options):
        arguments = line.split() if isinstance(line, str) else line
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | defaults | options
        done = subprocess.run([*command, *arguments], input=stdin, timeout=120, **options)
        done.out = (done.stdout or b"").decode().replace("\r\n", "\n")
        done.err = done.stderr.decode().replace("\r\n", "\n")
        assert done.returncode in ((0, 1, 2) if status is None else (status,)), done.err
        assert re.fullmatch("(error: .*\n)+" if done.returncode else "", done.err), done.err
        return done

    return verify
