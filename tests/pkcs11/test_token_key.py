"""A token's key as `--key`, through python-pkcs11 and Winterleaf's own module."""

import io
import json
import multiprocessing
from pathlib import Path

import pytest

from winterleaf import FormatError, KeyExhausted, PublicKey, TokenError, TokenKey, WrongKey
from winterleaf.pkcs11.uri import Uri

from ..support import SMALL, STATELESS, model_for, run, snapshot, span
from .conftest import MODULE, SETS, spent, uri

ANY = f"pkcs11:?module-path={MODULE}"


def test_each_scheme_signs_a_short_message_and_a_long_one(serve):
    for name, public in serve(**SETS).items():
        with TokenKey(ANY, public_key=public) as key:
            assert key.params.name == SETS[name]
            for message in b"", bytes(1_500_000):
                public.verify(message, key.sign(io.BytesIO(message)))
            assert key.remaining == (None if name == "slh" else public.params.capacity - 2)
    with pytest.raises(WrongKey, match="Choose one"):
        TokenKey(ANY)


def test_slh_dsa_gets_its_context_and_pre_hash(serve):
    public = serve(key=STATELESS)["key"]
    with TokenKey(uri(public)) as key:
        for prehash in None, "sha256", "sha512", "shake128", "shake256":
            mode = {"context": bytes(range(255)), "prehash": prehash}
            public.verify(b"message", key.sign(b"message", **mode), **mode)
        assert key.sign(b"") != key.sign(b"")
        assert key.sign(b"", deterministic=True) == key.sign(b"", deterministic=True)


@pytest.mark.parametrize("way", ["file", "agent", "token"])
def test_every_format_spends_one_index_whoever_holds_the_key(serve, way):
    public = serve(key="LMS_SHA256_M32_H5_W8")["key"]
    key = {"file": "--key key", "agent": "", "token": f"--key {uri(public)}"}[way]
    Path("app").write_bytes(b"firmware")
    image = "--format wolfboot --version 1 --header-size 4k -o image"
    steps = [
        ("cert --subject CN=A -o crt", "crt"),
        ("cert --subject CN=A --request -o csr", "csr"),
        ("sign app", "app"),
        ("sign app --format lms -o bare", "app --format lms --sig bare"),
        ("sign app --format cms --cert crt", "app --format cms"),
        ("sign app --format cose", "app --format cose"),
        (f"sign app {image}", "image"),
        ("hw image app --version 1", "app.img"),
        ("sign app", "app"),  # each replaces its earlier output
        (f"sign app {image}", "image"),
    ]
    for index, (making, checking) in enumerate(steps):
        run(f"{making} {key} --pub key.pub")
        assert f"index {index})" in run(f"verify --pub key.pub {checking}").out
    assert spent("key") == [*range(len(steps))]


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_signs_with_its_parents_key(serve):
    with TokenKey(uri(public := serve(key=SMALL)["key"])) as key:
        child = multiprocessing.get_context("fork").Process(target=key.sign, args=[b"child"])
        child.start(), child.join()
        assert (child.exitcode, public.params.index_of(key.sign(b"parent"))) == (0, 1)
    with pytest.raises(TokenError, match="closed"):
        key.sign(b"")


def test_too_few_indices_sign_nothing_and_a_used_up_key_says_so(serve):
    with TokenKey(uri(serve(key="XMSS-SHA2_2_256_w16")["key"])) as key:
        with pytest.raises(KeyExhausted, match="4 signatures left"):
            key.sign_many([b""] * 5)
        assert len(key.sign_many([b""] * 4)) == 4
        with pytest.raises(KeyExhausted):
            key.sign(b"")


def test_a_message_that_fails_halfway_is_not_signed(serve):
    def fail(done, _total):
        if done > 1 << 20:
            raise KeyboardInterrupt

    Path("long").write_bytes(bytes(4 << 20))
    with TokenKey(uri(serve(key=SMALL)["key"])) as key:
        with pytest.raises(KeyboardInterrupt):
            key.sign_many([Path("long")], fail)
        assert span("key") == (0, 64)
        assert key.params.index_of(key.sign(b"")) == 0


def test_a_tokens_wrong_signature_is_withheld(serve, monkeypatch):
    from winterleaf import Fault
    from winterleaf.pkcs11 import token

    monkeypatch.setattr(token, "sign", lambda *_: model_for(SMALL).sign(0, b""))
    with TokenKey(uri(serve(key=SMALL)["key"])) as key, pytest.raises(Fault, match="withheld"):
        key.sign(b"")


def test_the_commands_read_a_tokens_public_key_and_refuse_to_manage_it(serve):
    public = serve(key=SMALL)["key"]
    assert json.loads(run(f"info {uri(public)} --json").out)["remaining"] == 64
    assert PublicKey.from_bytes(run(f"export {uri(public)} --format pem -o -").stdout) == public
    before = snapshot()
    secret = f"{uri(public)}&pin-value=secret"
    for line in "keygen --pub p --no-passphrase", "log", "adopt", "split --count 1 --out x":
        assert "needs a key file" in run(f"{line} --key {secret}", 2).err
    for wrong, cause in {
        secret.replace("token=winterleaf", "token=other"): "no token",
        secret.replace("object=", "object=x"): "no hash-based key",
        secret.replace(MODULE, "missing.so"): "missing.so",
    }.items():
        error = run(f"sign --key {wrong} key.pub", 2).err
        assert "secret" not in error and cause in error
    for line in "verify key.pub --pub", "sign key.pub --agent", "record", "log --key key":
        assert "secret" not in run(f"{line} {secret}", 2).err
    assert snapshot() == before


def test_a_uri_is_read_as_rfc_7512_has_it():
    Path("pin").write_bytes(b"\xef\xbb\xbf1234\r\n")
    parsed = Uri.parse("PKCS11:Token=My%20HSM;id=%00%ff;?module-path=/m.so&pin-source=file:pin")
    assert (parsed.text("token"), parsed.attributes["id"]) == ("My HSM", b"\0\xff")
    assert parsed.pin() == "1234" and "1234" not in repr(parsed)
    for text in (
        "pkcs11:token=a",
        "pkcs11:token=a;token=b?module-path=m",
        "pkcs11:label=a?module-path=m",
        "pkcs11:pin-value=secret?module-path=m",
        "pkcs11:secret?module-path=m",
        "pkcs11:id=%g0?module-path=m",
        "pkcs11:type=cert?module-path=m",
        "pkcs11:?module-path=m&pin-value=secret&pin-source=p",
        "pkcs11:?module-path=m?pin-value=secret",
        "pkcs11:?module-path=m%00",
        "pkcs11:?module-path=m;pin-value=secret",
        "pkcs11:?module-path=" + "m" * 9000,
    ):
        with pytest.raises(FormatError) as refusal:
            Uri.parse(text)
        assert "secret" not in str(refusal.value)
