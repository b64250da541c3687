"""COSE_Sign1 with HSS."""

import io
from pathlib import Path

import cbor2
import pyhsslms
import pytest

from winterleaf import FormatError, InvalidSignature, PublicKey, describe

from ..support import SMALL_LMS, generate, run, shared

ALGORITHM = cbor2.dumps({1: -46})


def to_be_signed(protected, payload):
    return cbor2.dumps(["Signature1", protected, b"", payload])


def sign1(key, protected=ALGORITHM, unprotected=None, payload=b"content", tag=18):
    items = [protected, unprotected or {}, payload, key.sign(to_be_signed(protected, b"content"))]
    return cbor2.dumps(cbor2.CBORTag(tag, items) if tag else items)


@pytest.fixture
def lms():
    with generate(SMALL_LMS) as key:
        key.public_key.save("pub")
        Path("file").write_bytes(b"content")
        yield key


def test_the_working_groups_example_is_valid_attached_and_beside_its_content():
    example, pub = shared("vectors/cose/hss-sign1.cbor"), shared("vectors/cose/hss.pub")
    assert "index 0" in run(f"verify --pub {pub} --format cose {example}").out
    assert "--format cose" in run(f"verify --pub {pub} {example}", 2).err
    assert describe(example)["detached"] is False
    key = PublicKey.load(pub)
    assert key.verify_file(io.BytesIO(b"This is the content."), example, form="cose") == 0
    for other in b"This is the content", b"This is the content..":
        with pytest.raises(InvalidSignature, match="other content"):
            key.verify_file(io.BytesIO(other), example, form="cose")


@pytest.mark.parametrize("size", [0, 23, 24, 256, 1 << 20])
def test_another_library_accepts_what_is_written(lms, size):
    Path("file").write_bytes(content := bytes(size))
    run("sign --key key --format cose file")
    piped = run("sign --key key --format cose -", stdin=content).stdout
    for data in Path("file.cose").read_bytes(), piped:
        item = cbor2.loads(data)
        assert (item.tag, [*item.value[:3]]) == (18, [ALGORITHM, {}, None])
        theirs = pyhsslms.HssPublicKey.deserialize(lms.public_key.raw)
        assert theirs.verify(to_be_signed(ALGORITHM, content), item.value[3])
    run("verify --pub pub --format cose file file.cose")
    assert "--format cose" in run("verify --pub pub file", 2).err
    assert "detached" in run("verify --pub pub --format cose file.cose", 2).err
    assert lms.indices_in(".") == [0]


def test_what_the_standard_allows_is_valid(lms):
    for data in (
        sign1(lms, tag=None),
        sign1(lms, payload=None, unprotected={4: b"id", "x": cbor2.CBORTag(35, "(")}),
        sign1(lms, cbor2.dumps({1: -46, 2: [1, 3], 3: 42, 99: 0})),
        sign1(lms).hex().encode() + b"\r\n",
    ):
        lms.public_key.verify_file("file", io.BytesIO(data), form="cose")


def test_a_sound_signature_in_an_unsound_envelope_is_invalid(lms):
    for cause, data in (
        ("algorithm", sign1(lms, cbor2.dumps({1: -7}))),
        ("algorithm", sign1(lms, cbor2.dumps({1: -46.0}))),
        ("unprotected", sign1(lms, b"", {1: -46})),
        ("unprotected", sign1(lms, unprotected={2: [99]})),
        ("both", sign1(lms, cbor2.dumps({1: -46, 4: b"a"}), {4: b"b"})),
        ("critical", sign1(lms, cbor2.dumps({1: -46, 2: [99], 99: 0}))),
        ("critical", sign1(lms, cbor2.dumps({1: -46, 2: [3]}))),
        ("critical", sign1(lms, cbor2.dumps({1: -46, 2: []}))),
        ("repeats", sign1(lms, bytes.fromhex("a2012601382d"))),
        ("labels", sign1(lms, cbor2.dumps({True: -46}))),
        ("after its end", sign1(lms, ALGORITHM + b"\0")),
        ("after its end", sign1(lms) + b"\0"),
        ("cut short", sign1(lms)[:-1]),
        ("not COSE_Sign1", sign1(lms, tag=98)),
        ("other content", sign1(lms, payload=b"another")),
    ):
        with pytest.raises(InvalidSignature, match=cause):
            lms.public_key.verify_file("file", io.BytesIO(data), form="cose")


def test_only_hss_has_it(key):
    with pytest.raises(FormatError, match="only for HSS"):
        key.sign_files(["pub"], form="cose")
