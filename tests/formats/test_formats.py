"""Keys and signatures as people really save them."""

import base64
import io
import subprocess
import textwrap
from contextlib import suppress
from pathlib import Path

import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ed25519
from hypothesis import given
from hypothesis import strategies as st

from winterleaf import FormatError, InvalidSignature, Params, PublicKey, boot_image, describe
from winterleaf.formats.private import read_private_key
from winterleaf.formats.text import decode

from ..support import LAYERED, ROOT, sign_at, signer_for

RAW = (1).to_bytes(4) + bytes(range(64))
KEY = PublicKey(Params.named("XMSS-SHA2_10_256"), RAW)
DER = bytes.fromhex("3053 300a 06082b06010505070622 034500") + RAW
OLDER_DER = bytes.fromhex("3056 300b 060904007f000f01010d00 034700 0444") + RAW


def pem(data, label="PUBLIC KEY"):
    body = "\n".join(textwrap.wrap(base64.b64encode(data).decode(), 64))
    return f"-----BEGIN {label}-----\n{body}\n-----END {label}-----\n"


SAVED = {
    "clean": str.encode,
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 BE": lambda text: ("\ufeff" + text).encode("utf-16be"),
    "blank lines": lambda text: ("\n\n" + text.replace("\n", "\n\n")).encode(),
    "indented": lambda text: textwrap.indent(text, "\t ").encode(),
    "one line": lambda text: text.replace("\n", " ").strip().encode(),
}
every_way = pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)


def test_a_key_is_written_as_rfc_9802_has_it():
    assert [KEY.export(form) for form in ("raw", "der", "pem")] == [RAW, DER, pem(DER).encode()]
    layered = PublicKey(Params.named("XMSSMT-SHA2_20/2_256"), RAW)
    assert layered.export("der") == DER.replace(b"\x06\x22", b"\x06\x23", 1)
    assert PublicKey.from_bytes(layered.export()) == layered


def test_a_key_is_written_in_the_older_form_for_botan():
    assert (KEY.export("botan-der"), KEY.export("botan")) == (OLDER_DER, pem(OLDER_DER).encode())
    layered = PublicKey(Params.named("XMSSMT-SHA2_20/2_256"), RAW)
    assert layered.export("botan-der") == OLDER_DER.replace(b"\x01\x0d", b"\x01\x0e", 1)


def test_the_c_array_compiles_to_the_raw_key():
    KEY.save("key.h", "c")
    Path("main.c").write_text(
        '#include <stdio.h>\n#include "key.h"\n'
        "int main(void) { fwrite(winterleaf_public_key, 1, sizeof winterleaf_public_key, stdout); }"
    )
    subprocess.run(["cc", "-Wall", "-Werror", "main.c"], check=True)
    assert subprocess.check_output("./a.out") == RAW


@pytest.mark.parametrize("data", [RAW, DER, OLDER_DER])
def test_binary_keys_are_read(data):
    assert PublicKey.from_bytes(data) == KEY


@every_way
@pytest.mark.parametrize(
    "text",
    [
        pem(DER),
        pem(OLDER_DER),
        pem(DER, "public key"),
        "0 Release key, für 2031\n--\n" + pem(DER) + "Regards\n",
        pem(b"other", "EC PARAMETERS") + pem(DER) + pem(OLDER_DER),
        RAW.hex() + "\n",
        RAW.hex(":").upper(),
        "0x" + RAW.hex(),
        base64.b64encode(DER).decode(),
        base64.urlsafe_b64encode(DER).decode().rstrip("="),
    ],
)
def test_text_keys_are_read_however_they_were_saved(text, save):
    assert PublicKey.from_bytes(save(text)) == KEY


@every_way
@pytest.mark.parametrize("encode", [bytes.hex, lambda data: base64.encodebytes(data).decode()])
def test_text_signatures_are_read_however_they_were_saved(key, encode, save):
    Path("file").write_bytes(b"message")
    Path("file.sig").write_bytes(save(encode(key.sign(b"message"))))
    assert key.public_key.verify_file("file") == 0
    assert describe("file.sig", key.params)["index"] == 0


ED25519 = ed25519.Ed25519PrivateKey.from_private_bytes(bytes(32))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "0 bytes"),
        (RAW[:-1], "67 bytes"),
        (RAW + b"\0", "69 bytes"),
        (bytes(68), "OID 0x00000000"),
        (DER[:-1], "DER is damaged"),
        (DER + b"\0", "DER is damaged"),
        (pem(DER).encode()[:-30], "cut short"),
        (pem(DER).replace("M", "*", 1).encode(), "damaged"),
        (pem(DER).encode("utf-16le"), "without a byte order mark"),
        (("für\n" + pem(DER)).encode("cp1252"), "not UTF-8"),
        (pem(DER).replace("\n", "\N{NO-BREAK SPACE}\n").encode(), r"character '.xa0'"),
        (RAW.hex()[:-1].encode(), "odd number"),
        (b"Dear Sir, here is the key!", "not PEM, hex or base64"),
        (pem(DER, "PRIVATE KEY").encode(), "is a private key"),
        (pem(DER, "X509 CRL").encode(), "X509 CRL"),
        ((pem(DER) + pem(DER[:-1] + b"!")).encode(), "2 different keys"),
        (bytes(2500), "looks like a signature"),
        ((4).to_bytes(4) + bytes(64), "Add --params XMSSMT-SHA2_40/4_256"),
        (
            ED25519.public_key().public_bytes(
                serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
            ),
            "1.3.101.112, which is not XMSS",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_key_is_refused_with_its_cause(data, cause):
    with pytest.raises(FormatError, match=cause):
        PublicKey.from_bytes(data)


def test_a_raw_key_without_a_control_byte_is_still_binary():
    params = Params.named("XMSSMT-SHAKE_40/10_256_w16")
    raw = params.oid.to_bytes(4) + b"a" * 64
    assert PublicKey.from_bytes(raw, params).raw == raw


@pytest.mark.parametrize("name", ["key", "device.bin"])
@pytest.mark.parametrize(
    "read",
    [
        PublicKey.load,
        describe,
        lambda pipe: KEY.verify_file(io.BytesIO(), pipe),
        lambda pipe: read_private_key(pipe.read(), "botan", None),
        lambda pipe: decode(pipe.read()),
        lambda pipe: boot_image.prepare(pipe.read(), 1),
    ],
)
def test_our_own_private_key_in_a_pipe_is_named_as_the_cause(read, name):
    data = (ROOT / "tests/fixtures/format-1" / name).read_bytes()
    with pytest.raises(FormatError, match="private key of Winterleaf's"):
        read(io.BytesIO(data))


def test_a_named_set_must_be_the_keys():
    for data in (RAW, DER):
        with pytest.raises(FormatError, match="not XMSS-SHA2_16_256"):
            PublicKey.from_bytes(data, "XMSS-SHA2_16_256")


def test_a_raw_key_is_xmss_unless_told_and_the_other_reading_is_pointed_out():
    name = "XMSSMT-SHA2_20/4_256"
    signer, raw = signer_for(name)
    signature = sign_at(signer, 0, b"message")
    with pytest.raises(InvalidSignature, match=f"add --params {name}"):
        PublicKey.from_bytes(raw).verify(b"message", signature)
    PublicKey.from_bytes(raw, name).verify(b"message", signature)


def test_a_file_past_the_limit_is_refused_unread():
    with Path("huge").open("wb") as file:
        file.truncate(1 << 40)
    for source in ("huge", "/dev/zero"):
        for read in (PublicKey.load, describe, lambda path: KEY.verify_file(io.BytesIO(), path)):
            with pytest.raises(FormatError, match="limit is 4 MiB"):
                read(source)


def test_a_signature_that_starts_like_der_is_still_a_signature():
    Path("sig").write_bytes(
        b"\x30" + bytes(Params.named("XMSSMT-SHA2_40/8_256").signature_bytes - 1)
    )
    assert describe("sig")["index"] == 0x30 << 32


def test_a_non_standard_key_is_marked():
    Path("pub").write_bytes(PublicKey(Params.named(LAYERED), signer_for(LAYERED)[1]).export())
    assert (describe("pub")["params"], describe("pub")["standard"]) == (LAYERED, False)


@given(
    st.sampled_from([DER, OLDER_DER, pem(DER).encode()]), st.integers(0, 40), st.binary(max_size=4)
)
def test_a_mangled_key_is_a_key_or_a_format_error(data, position, noise):
    with suppress(FormatError):
        key = PublicKey.from_bytes(data[:position] + noise + data[position + 1 :])
        assert len(key.raw) == key.params.public_key_bytes
