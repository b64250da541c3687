"""CMS with HSS and SLH-DSA."""

import hashlib
import io
from pathlib import Path

import pytest
from asn1crypto import cms, pem

from winterleaf import (
    Cms,
    FormatError,
    InvalidSignature,
    PublicKey,
    WouldOverwrite,
    certificates,
    describe,
)

from ..support import SMALL_LMS, STATELESS, generate, openssl, run, shared, snapshot


@pytest.fixture(params=[SMALL_LMS, STATELESS])
def signer(request):
    with generate(request.param) as key:
        certificates.self_signed(key, "CN=Signer").save("crt")
        Path("file").write_bytes(b"content\n")
        yield key


def edited(edit, key=None):
    """file.p7s after an edit, and with `key` signed again."""
    whole = cms.ContentInfo.load(Path("file.p7s").read_bytes())
    edit(whole["content"], signer := whole["content"]["signer_infos"][0])
    if key:
        signer["signature"] = key.sign(b"\x31" + signer["signed_attrs"].dump()[1:])
    return io.BytesIO(whole.dump())


@pytest.mark.parametrize("name", ["bouncycastle", "openssl"])
def test_the_attached_signatures_of_other_tools_are_valid(name):
    data = shared(f"vectors/cms/{name}-slh-dsa.der").read_bytes()
    signed = cms.ContentInfo.load(data)["content"]
    Path("crt").write_bytes(signed["certificates"][0].chosen.dump())
    key = PublicKey.load("crt", check_certificate=False)
    content = bytes(signed["encap_content_info"]["content"])
    text = b"\xef\xbb\xbfSigned:\r\n" + pem.armor("CMS", data).replace(b"\n", b"\r\n")
    for form in data, text:
        Path("attached").write_bytes(form)
        key.verify_file("attached", form="cms")
        key.verify_file(io.BytesIO(content), "attached", form="cms")
        assert describe("attached")["detached"] is False
    with pytest.raises(InvalidSignature, match="other content"):
        key.verify_file(io.BytesIO(content + b"."), "attached", form="cms")
    with pytest.raises(InvalidSignature, match="digest"):
        key.verify_file(io.BytesIO(data.replace(content, content.swapcase())), form="cms")


def test_a_signature_is_of_its_file_alone_and_replaces_only_its_own_kind(signer):
    for line in "", "--cert crt":
        run(f"sign --key key --format cms {line} file")
        run("verify --pub crt --format cms file file.p7s")
    assert describe("file.p7s").items() >= {"certificates": 1, "detached": True}.items()
    assert "--format cms" in run("verify --pub crt file", 2).err
    assert "--format cms" in run("verify --pub crt file --sig file.p7s", 1).err
    assert "detached" in run("verify --pub crt --format cms file.p7s", 2).err
    run("verify --pub crt --format cms crt --sig file.p7s", 1)
    assert "--force" in run("sign --key key file -o file.p7s", 2).err
    assert signer.indices_in(".") == ([] if signer.params.stateless else [0, 2])


def test_a_file_that_holds_more_than_such_a_signature_is_kept(signer):
    signer.sign_files(["file"], form="cms")

    def attach(signed, _):
        signed["encap_content_info"] = {"content_type": "data", "content": b"content\n"}

    Path("attached").write_bytes(edited(attach).read())
    for output in "crt", "attached":
        with pytest.raises(WouldOverwrite, match="--force"):
            signer.sign_files(["file"], [output], form="cms")
    private = pem.armor("PRIVATE KEY", der := bytes.fromhex("3009 020100 3000 04020000"))
    for data in der, Path("crt").read_bytes() + private, private.decode().encode("utf-16"):
        Path("bundle").write_bytes(data)
        with pytest.raises(WouldOverwrite, match="private key"):
            signer.sign_files(["file"], ["bundle"], form="cms", force=True)
        with pytest.raises(WouldOverwrite, match="private key"):
            certificates.self_signed(signer, "CN=Signer").save("bundle")
    assert "swapped" in run("verify --pub crt --format cms file.p7s --sig file", 2).err


def test_a_folder_is_signed_as_its_manifest(signer):
    Path("dist").mkdir()
    for text in "one", "two":
        Path("dist/a").write_text(text)
        run("sign --key key --format cms dist")
        run("verify --pub crt --format cms dist")
    assert {p.name for p in Path("dist").iterdir()} == {"a", "SHA256SUMS", "SHA256SUMS.p7s"}
    assert "only one" in run("sign --key key --force dist", 2).err
    Path("dist/a").write_text("three")
    with pytest.raises(InvalidSignature, match="1 changed"):
        signer.public_key.verify_folder("dist", form="cms")


def test_a_wrong_certificate_or_option_spends_nothing(signer):
    with generate("LMS_SHA256_M32_H5_W1", "other", record="other-record") as other:
        certificates.self_signed(other, "CN=Other").save("other.crt")
    certificates.request(signer, "CN=Signer").save("csr")
    before = snapshot()
    for options, cause in {
        "--cert other.crt": "no certificate",
        "--cert csr": "request",
        "--cert key": "private key",
        "--cert file": "cannot read file",
        "--cert crt -o crt --force": "also an input",
        "--context x": "context",
    }.items():
        assert cause in run(f"sign --key key --format cms {options} file", 2).err
    assert snapshot() == before


def test_signed_attributes_cannot_be_passed_off_as_content(signer):
    signer.sign_files(["file"], form="cms")
    whole = cms.ContentInfo.load(Path("file.p7s").read_bytes())
    attributes = b"\x31" + whole["content"]["signer_infos"][0]["signed_attrs"].dump()[1:]

    def strip(_, info):
        info["signed_attrs"] = None

    def sign_content(_, info):
        info["signed_attrs"], info["signature"] = None, signer.sign(Path("file"))

    signer.public_key.verify_file("file", edited(sign_content), form="cms")
    with pytest.raises(InvalidSignature, match="attributes of another"):
        signer.public_key.verify_file(io.BytesIO(attributes), edited(strip), form="cms")


def test_a_sound_signature_in_an_unsound_envelope_is_invalid(signer):
    signer.sign_files(["file"], form="cms")

    def attributes(*pairs):
        listed = [{"type": kind, "values": values} for kind, values in pairs]
        return lambda _, info: info.__setitem__("signed_attrs", listed)

    def weak(_, info):
        attributes(data, ("message_digest", [hashlib.sha1(b"content\n").digest()]))(_, info)
        digest_of("sha1")(_, info)

    def setting(name, value):
        return lambda _, info: info.__setitem__(name, value)

    def digest_of(name):
        def edit(signed, info):
            info["digest_algorithm"] = {"algorithm": name}
            signed["digest_algorithms"] = [{"algorithm": name}]

        return edit

    def retype(signed, _):
        signed["encap_content_info"] = {"content_type": "1.2.3"}

    data = "content_type", ["data"]
    digest = "message_digest", [hashlib.sha256(b"content\n").digest()]
    signer.public_key.verify_file("file", edited(attributes(data, digest), signer), form="cms")
    for cause, edit in (
        ("one value", attributes(data, digest, ("message_digest", [bytes(32)]))),
        ("one value", attributes(data, ("message_digest", [*digest[1], bytes(32)]))),
        ("damaged", attributes(digest)),
        ("weak", weak),
        ("type is not", retype),
        ("algorithms are not", digest_of("sha384")),
        ("not among", setting("digest_algorithm", {"algorithm": "sha384"})),
        ("damaged", setting("version", "v1")),
        ("no signer's algorithm", setting("signature_algorithm", {"algorithm": "ed25519"})),
    ):
        with pytest.raises(InvalidSignature, match=cause):
            signer.public_key.verify_file("file", edited(edit, signer), form="cms")
    signer.sign_files(["file"], form=Cms("crt"))
    whole = Path("file.p7s").read_bytes()
    other_key = whole.replace(signer.public_key.root, bytes(signer.params.n), 1)
    for damaged in whole + b"\0", whole[:-1], b"", other_key:
        with pytest.raises(InvalidSignature):
            signer.public_key.verify_file("file", io.BytesIO(damaged), form="cms")


def test_xmss_has_no_such_standard_and_a_huge_envelope_is_not_read(key):
    with pytest.raises(FormatError, match="only for HSS and SLH-DSA"):
        key.sign_files(["pub"], form="cms")
    with Path("huge").open("wb") as file:
        file.truncate(1 << 40)
    with pytest.raises(FormatError, match="64 MiB"):
        PublicKey.from_bytes(bytes(32), STATELESS).verify_file("pub", "huge", form="cms")


@pytest.mark.long
@pytest.mark.parametrize("name", ["SHA2-128f", "SHA2-192f", "SHAKE-128f", "SHAKE-256f"])
def test_signatures_go_both_ways_with_openssl(name):
    with generate(f"SLH-DSA-{name}") as key:
        key.save_private("p8", passphrase=None)
        certificates.self_signed(key, "CN=Signer").save("crt")
        Path("file").write_bytes(b"content\n")
        for form, more in (Cms("crt"), ""), (Cms(), "-certfile crt"):
            key.sign_files(["file"], form=form)
            check = f"cms -verify -binary -inform DER -in file.p7s -content file -CAfile crt {more}"
            assert openssl(check) == "content\n"
    for options in "-outform DER", "-noattr", "-nodetach -noattr -outform DER", "-nodetach -keyid":
        options = f"-outform PEM {options}" if "DER" not in options else options
        openssl(f"cms -sign -binary -in file -signer crt -inkey p8 -out theirs {options}")
        key.public_key.verify_file("file", "theirs", form="cms")
        if "nodetach" in options:
            run("verify --pub crt --format cms theirs")
        with pytest.raises(InvalidSignature):
            key.public_key.verify_file("crt", "theirs", form="cms")
