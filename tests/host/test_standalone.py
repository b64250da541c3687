"""winterleaf-verify under the sanitizers, beside the command and the package's readers."""

import json
import os
import re
from base64 import b64encode, urlsafe_b64encode
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from winterleaf import FormatError, InvalidSignature, PublicKey, sign_image

from ..support import COMMAND, ROOT, SMALL_LMS, STATELESS, long_except, model_for, output, program
from ..support.exported import FAMILIES
from ..support.recipes import shell, snippets
from ..support.standalone import (
    ONE,
    TWO,
    WIDE,
    fingerprint,
    key_of,
    pem,
    runner,
    signature_of,
    valid_line,
    write_files,
    write_signed,
)

pytestmark = pytest.mark.usefixtures("files")
command = runner(*COMMAND, "verify")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("standalone")
    options = ["-DCMAKE_BUILD_TYPE=None", "-DWLF_SANITIZE=ON", "-DWLF_WERROR=ON"]
    output(program("cmake"), "-S", ROOT, "-B", folder, "-G", "Ninja", *options)
    output("cmake", "--build", folder, "--target", "winterleaf-verify")
    return folder


@pytest.fixture(scope="module")
def verify(folder):
    return runner(folder / "winterleaf-verify")


@pytest.fixture
def files():
    write_files()
    Path("both").write_bytes(key_of(ONE).export() + b"\xef\xbb\xbf" + key_of(TWO).export("botan"))


@pytest.mark.parametrize("name", long_except(FAMILIES, FAMILIES[0]))
def test_it_takes_the_model_s_signature_in_each_family(verify, name):
    repeats = 300 if name == FAMILIES[0] else 1  # more than it reads at once
    write_signed("file", name, bytes(range(251)) * repeats)
    key_of(name).save("pub")
    assert verify("--pub pub file", 0).out == valid_line("file", name)


LINES = {
    "--pub one.pub one": 0,
    "one --pub=one.pub -- one.sig": 0,
    "--pub one.pub --pub two.pub two one": 0,
    "--pub two.pub --pub one.pub --sig one.sig -": 0,
    "--pub both one forged two": 1,
    "--pub one.pub --sig - one": 1,
    "--pub one.pub bare one forged two": 1,
    "--pub one.pub --pub two.pub forged": 1,
    "--pub one.pub one bare absent": 2,
    "--pub one.pub one.sig": 2,
    "--pub one.pub --sig one one.sig": 2,
    "--pub one.pub --sig one.pub one": 2,
    "--pub one.pub --sig one.sig one bare": 2,
    "--pub one.pub --sig forged.sig --sig one.sig one": 2,
    "--pub one.pub --sig= one": 2,
    "--pub one.pub --pub one.sig one": 2,
    "--pub one.pub --pub absent one": 2,
    "--pub one.pub --params XMSS-SHA2_10_256 one": 2,
    "--pub one.pub --params nonsense one": 2,
    "--pub one.pub --sig /dev/stdin -": 2,
    "--pub one.pub -": 2,
    "--pub one.pub --force one": 2,
    "--pub one.pub": 2,
    "one": 2,
    "one --pub": 2,
}


def comparable(text):
    """Messages may be worded apart."""
    return re.sub(r'"message": .*"', "", text)


@pytest.mark.parametrize("line", long_except(LINES, "--pub one.pub bare one forged two"))
def test_it_prints_and_exits_as_the_command_does(verify, line):
    for form in ["--json "] + [""] * (LINES[line] < 2):
        ours, theirs = (each(form + line, LINES[line], b"message") for each in (verify, command))
        assert comparable(ours.out) == comparable(theirs.out)
        assert ours.err.count("\n") == theirs.err.count("\n")


@pytest.mark.parametrize("ending", [b"\n", b"\r"])
def test_a_key_that_is_commented_out_is_trusted_by_neither(verify, ending):
    old, new = key_of(ONE).export(), key_of(TWO).export()
    cases = {
        new + re.sub(rb"(?m)^", b"# ", old): 1,
        new + b"\xef\xbb\xbf# " + old.replace(b"\n", b" "): 1,
        b"#" + old + new: 2,
        b"#" + old.replace(b"\n", b" "): 2,
        b"# " + new.replace(b"\n", b"\n# ") + b"\n" + old: 0,
    }
    for text, status in cases.items():
        Path("keys").write_bytes(text.replace(b"\n", ending))
        verify("--pub keys one", status), command("--pub keys one", status)


def test_neither_a_key_in_hex_nor_a_file_that_looks_like_an_option_is_passed_over(verify):
    Path("keys").write_bytes(key_of(TWO).export() + key_of(ONE).raw.hex().encode())
    assert "hex beside PEM" in verify("--pub keys one", 2).err
    Path("--pub=two.pub").touch()
    assert "both an option and a file" in verify("--pub one.pub --pub=two.pub two", 2).err


def test_odd_names_stay_on_their_line_and_survive_json(verify):
    shown = {
        "a\nb: valid\x1b[2K": r"a\nb: valid\x1b[2K",
        'é 漢\\"🌿\u202e\x85': 'é 漢\\"🌿\\u202e\\x85',
        os.fsdecode(b"\xff\xc0\xaf\xed\xa0\x80\xe2\x82"): (
            r"\udcff\udcc0\udcaf\udced\udca0\udc80\udce2\udc82"
        ),
    }
    for name in shown:
        write_signed(name)
    lines = "".join(valid_line(each, ONE) for each in shown.values())
    assert verify(["--pub", "one.pub", *shown], 0).out == lines
    listed = json.loads(verify(["--json", "--pub", "one.pub", *shown], 0).out)["files"]
    assert [each["file"] for each in listed] == [*shown]
    assert listed[0]["fingerprint"] == fingerprint(key_of(ONE))


def saved_forms(key):
    text = key.export().decode()
    mailed = f"Our kéy 🌿 - keep it\n\n{text}\nRegards".replace("\n", "\r\n")
    return [
        *map(key.export, ["pem", "der", "botan", "botan-der", "raw"]),
        *(f"\ufeff{mailed}".encode(each) for each in ("utf-8", "utf-16-le", "utf-16-be")),
        text.replace("\n", " ").encode(),
        text.replace("\n", "\r\t").replace("PUBLIC KEY", "public key").encode(),
        pem(b"other", "DH PARAMETERS") + text.encode(),
        b"0x" + key.raw.hex(":").upper().encode() + b"\n",
        urlsafe_b64encode(key.export("der")).rstrip(b"="),
    ]


def saved_signatures(raw):
    halves = pem(raw[:100], "SIGNATURE") + pem(raw[100:], "SIGNATURE")
    return [raw, raw.hex().encode(), b64encode(raw).decode().encode("utf-16"), halves]


@pytest.mark.parametrize("name", long_except([TWO, WIDE], TWO))
def test_it_reads_files_as_users_save_them(verify, name):
    write_signed("file", name)
    for content in saved_forms(key_of(name)):
        assert verify(f"--pub - --params {name} file", 0, content).out == valid_line("file", name)
    key_of(name).save("pub")
    for content in saved_signatures(signature_of(name)):
        verify("--pub pub --sig - file", 0, content)


def test_any_key_of_a_pem_file_may_have_signed(verify):
    done = verify("--pub both one forged two", 1)
    assert done.out == valid_line("one", ONE) + valid_line("two", TWO)


@st.composite
def damaged(draw, forms):
    data = bytearray(draw(st.sampled_from(forms)))
    pieces = st.binary(max_size=2) | st.sampled_from([b"=", b"-", b" ", b"A", b"0", b":", b"\x1a"])
    for _ in range(draw(st.integers(1, 2))):
        at = draw(st.integers(0, 40) | st.integers(0, len(data)))
        data[at : at + draw(st.sampled_from([0, 1, 1, 2, 9999]))] = draw(pieces)
    return bytes(data)


def status_in_python(pub, signature):
    Path("pub").write_bytes(pub)
    Path("sig").write_bytes(signature)
    try:
        PublicKey.load("pub").verify_file("one", "sig")
    except (InvalidSignature, FormatError) as error:
        return 1 if isinstance(error, InvalidSignature) else 2
    return 0


@pytest.mark.long
@settings(max_examples=int(os.environ.get("WINTERLEAF_EXAMPLES", 150)))
@given(data=st.data())
def test_a_damaged_key_or_signature_gets_the_package_s_status(verify, data):
    pub, signature = key_of(ONE).export(), signature_of(ONE)
    if data.draw(st.integers(0, 2)):
        pub = data.draw(damaged(saved_forms(key_of(ONE))))
    else:
        signature = data.draw(damaged(saved_signatures(signature)))
    verify("--pub pub --sig sig one", status_in_python(pub, signature))


def test_what_it_does_not_read_is_named_and_never_valid(verify, key):
    der = key_of(ONE).export("der")
    refused = {
        key_of(ONE).export() + pem(der, "CERTIFICATE"): "has a certificate",
        bytes.fromhex("3007 3005 a003020102"): "has a certificate",
        pem(der, "PRIVATE KEY"): "is a private key",
        Path("key").read_bytes(): "private key of Winterleaf's",
        der.replace(b"\x07\x06\x22", b"\x07\x06\x21"): "not XMSS",
        der + b"\0": "DER is damaged",
        der[:-1]: "DER is damaged",
        b64encode(key_of(ONE).export("der") * 3) + b"A": "base64, or is damaged",
        key_of(ONE).export() + key_of(TWO).export()[:-20]: "cut short",
        key_of(TWO).raw: "--params",
        key_of(ONE).export() + b" " * (4 << 20): "more than 4 MiB",
    }
    for content, cause in refused.items():
        done = verify("--pub - one", 2, content)
        assert cause in done.err and not done.out
    Path("image").write_bytes(sign_image(key, b"\1firmware", 1))
    assert "is a boot image" in verify("--pub pub image", 2).err
    assert "SHA256SUMS && sha256sum -c SHA256SUMS" in verify("--pub pub .", 2).err


def test_an_envelope_is_named_and_never_called_a_forgery(verify):
    signed_data = bytes.fromhex("06092a864886f70d010702") + bytes(40)
    for header in ("3033", "3080", "308133", "30820033", "308400000033"):
        der = bytes.fromhex(header) + signed_data
        for content in (der, pem(der, "CMS")):
            assert "CMS or COSE" in verify("--pub both --sig - one", 2, content).err
    assert "CMS or COSE" in verify("--pub both --sig - one", 2, bytes.fromhex("d28444a101382d")).err
    Path("image").write_bytes(b"WOLF" + bytes(60))
    assert "is a boot image" in verify("--pub both image", 2).err


def test_a_raw_key_that_fits_both_schemes_gets_advice(verify):
    Path("raw").write_bytes((1).to_bytes(4) + bytes(64))
    assert "--params XMSSMT-SHA2_20/2_256" in verify("--pub raw --sig - one", 1, bytes(4963)).err


def test_a_used_up_stream_is_not_taken_for_an_empty_file(verify):
    write_signed("empty", message=b"")
    verify("--pub one.pub --sig empty.sig -", 0)
    for pub in "-", "/dev/stdin":
        assert "one stream" in verify(f"--pub {pub} --sig empty.sig -", 2, key_of(ONE).raw).err


def test_a_file_that_cannot_be_read_is_not_taken_for_an_empty_one(folder):
    write_signed("empty", message=b"")
    closed = runner("sh", "-c", '"$@" <&-', "sh", folder / "winterleaf-verify")
    closed("--pub one.pub --sig empty.sig -", 2)


def test_a_verdict_that_cannot_be_written_is_a_failure(verify):
    reader, writer = os.pipe()
    os.close(reader)
    verify("--pub one.pub one", 2, stdout=writer)
    os.close(writer)


def test_help_succeeds_only_alone(verify):
    assert "--pub PUB" in verify("--help", 0).out
    assert verify("--version", 0).out.split()[-1] == version("winterleaf")
    verify("--pub one.pub forged -h", 2)


def test_the_manual_s_commands_check_a_release(folder):
    key_of(ONE).save("release.pub")
    write_signed("firmware.bin")
    write_signed("SHA256SUMS", message=output(program("sha256sum"), "one", "two").encode())
    Path("dist").mkdir()
    for name in "SHA256SUMS", "SHA256SUMS.sig", "one", "two":
        Path(name).rename(f"dist/{name}")
    (commands,) = snippets("verifying.md", "Checking a release", "sh")
    path = {"PATH": f"{folder}{os.pathsep}{os.environ['PATH']}"}
    assert shell(commands, env=path).endswith(f"{valid_line('SHA256SUMS', ONE)}one: OK\ntwo: OK\n")
    Path("dist/two").write_bytes(b"changed")
    with pytest.raises(AssertionError, match="two: FAILED"):
        shell(commands, env=path)


def test_it_reads_lms_in_each_form_as_the_command_does(verify):
    key = key_of(SMALL_LMS)
    write_signed("file", SMALL_LMS)
    Path("bare.sig").write_bytes(signature_of(SMALL_LMS)[4:])
    Path("padded").write_bytes(key_of("LMS_SHA256_M32_H5_W2").raw + bytes(8))
    for form in "der", "raw", "lms":
        key.save(form, form)
    lines = {
        "--pub der file": 0,
        "--pub raw --pub one.pub file one": 0,
        f"--pub lms --params {SMALL_LMS} file": 0,
        "--pub lms --format LMS --sig bare.sig file": 0,
        "--pub lms --sig bare.sig file": 1,
        "--pub lms --format lms file": 1,
        "--pub one.pub --format lms one": 2,
        "--pub raw --format cms file": 2,
        "--pub raw --params LMS_SHA256_M24_H5_W4 file": 2,
        "--pub raw --params XMSS-SHA2_10_192 file": 2,
        "--pub padded file": 2,
        "--pub lms bare.sig --sig file": 2,
    }
    for line, status in lines.items():
        assert verify(line, status).out == command(line, status).out


def test_it_reads_slh_dsa_in_each_mode_as_the_command_does(verify):
    key, model = key_of(STATELESS), model_for(STATELESS)
    write_signed("file", STATELESS)
    Path("other.sig").write_bytes(model.sign(0, b"message", b"v1", "sha256"))
    Path("text").write_bytes(b"0" * 32)
    key.save("pem"), key.save("raw", "raw"), replace(key, prehash="sha256").save("bound")
    lines = {
        "--pub pem --json file": 0,
        f"--pub raw --params {STATELESS} file": 0,
        f"--pub text --params {STATELESS} file": 1,
        "--pub raw file": 2,
        "--pub raw --params SLH-DSA-SHAKE-128f file": 1,
        "--pub pem --sig other.sig --context v1 --prehash SHA256 file": 0,
        "--pub pem --sig other.sig --context v1 file": 1,
        "--pub bound --sig other.sig --context v1 file": 0,
        "--pub bound --sig other.sig --context v1 --prehash sha512 file": 2,
        "--pub bound file": 1,
        f"--pub pem --context {'x' * 256} file": 2,
        "--pub pem --prehash md5 file": 2,
        "--pub one.pub --context v1 one": 2,
    }
    for line, status in lines.items():
        assert verify(line, status).out == command(line, status).out


def test_named_levels_of_hss_must_be_the_signatures(verify):
    name, swapped = "LMS_SHAKE_M24_H5_W2_H5_W4_H5_W1", "LMS_SHAKE_M24_H5_W2_H5_W1_H5_W4"
    write_signed("file", name), key_of(name).save("pub")
    for each, status in (name, 0), (swapped, 1):
        for files in "file", "file file":
            line = f"--pub pub --params {each} {files}"
            assert verify(line, status).out == command(line, status).out
