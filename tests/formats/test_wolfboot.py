"""wolfBoot's images and keys, beside those that its own tools made."""

import json
import os
from pathlib import Path

import pytest

from winterleaf import FormatError, InvalidSignature, PublicKey, SigningKey, WolfBoot, describe

from ..support import LAYERED, LAYERED_LMS, STATELESS, generate, run, shared, snapshot, span

SIGN = "sign --key key --format wolfboot --version 7"
IMAGE = Path("app_v7_signed.bin")


def theirs(name):
    return shared(f"vectors/wolfboot/{name}")


@pytest.fixture(autouse=True)
def payload(monkeypatch):
    monkeypatch.delenv("SOURCE_DATE_EPOCH", raising=False)
    monkeypatch.delenv("IMAGE_HEADER_SIZE", raising=False)
    Path("app.bin").write_bytes(bytes(range(200)))


@pytest.mark.parametrize(
    "scheme, images", [("lms", ["lms-v7"]), ("xmss", ["xmss-v7", "xmss-v8-no-time"])]
)
def test_its_key_signs_the_very_images_that_its_tool_does(scheme, images):
    data = theirs(f"{scheme}-private.bin").read_bytes()
    end = 8 if scheme == "lms" else 4
    assert int.from_bytes(data[:end]) == len(images)
    Path("unused").write_bytes(bytes(end) + data[end:])
    pub = theirs(f"{scheme}.pub")
    run(f"import unused --format wolfboot --key key --no-passphrase --unused 0:1024 --pub {pub}")
    for index, name in enumerate(images):
        image = theirs(f"{name}.bin")
        fields = describe(image)
        assert (fields["index"], fields["payload_bytes"], fields["partition"]) == (index, 99, 1)
        options = f"--version {fields['version']} --header-size {fields['header_bytes']}"
        options += f" --time {fields['time']} -o {name} {theirs('payload.bin')}"
        run(f"sign --key key --format wolfboot {options}")
        assert Path(name).read_bytes() == image.read_bytes()
        assert f"index {index}" in run(f"verify --pub {pub} {image}").out
        run(f"verify --pub {pub} --format wolfboot -", stdin=image.read_bytes())
    with SigningKey.open("key") as key:
        assert key.indices_in(image.parent) == [*range(len(images))]


@pytest.mark.parametrize("scheme", ["lms", "xmss"])
def test_an_imported_key_starts_at_its_index_and_a_damaged_one_is_refused(scheme):
    data = bytearray(theirs(f"{scheme}-private.bin").read_bytes())
    Path("sound").write_bytes(data)
    data[20] ^= 1
    Path("damaged").write_bytes(data)
    Path("short").write_bytes(data[:-1])
    for name in "damaged", "short":
        run(f"import {name} --format wolfboot --key key --no-passphrase", 2)
    run("import sound --format wolfboot --key key --no-passphrase")
    assert span("key") == (1 if scheme == "lms" else 2, 1024)
    assert "unused" in run(f"{SIGN} --header-size 8192 app.bin", 2).err


@pytest.mark.parametrize("name", [LAYERED, LAYERED_LMS])
def test_no_byte_of_an_image_can_change(name):
    with generate(name) as key:
        key.write_signatures(["app.bin"], form=WolfBoot(7, 32 << 10))
    image, public = IMAGE.read_bytes(), key.public_key
    assert public.verify_file(IMAGE) == 0
    places = [*range(8, 140), (32 << 10) - 1, 32 << 10, len(image) - 1]
    damaged = [image[:at] + bytes([image[at] ^ 1]) + image[at + 1 :] for at in places]
    for data in (*damaged, image[:-1], image + b"\xff", image[:100], b""):
        IMAGE.write_bytes(data)
        with pytest.raises(InvalidSignature):
            public.verify_file(IMAGE, form="wolfboot")


def test_a_field_between_the_hash_and_the_signature_is_invalid(key):
    key.write_signatures(["app.bin"], form=WolfBoot(7, 4096))
    image = IMAGE.read_bytes()
    at = image.index(b"\x20\x00" + key.params.signature_bytes.to_bytes(2, "little"))
    unsigned = bytes.fromhex("3412 0400 01020304")
    IMAGE.write_bytes(image[:at] + unsigned + image[at : 4096 - len(unsigned)] + image[4096:])
    with pytest.raises(InvalidSignature, match="does not cover"):
        key.public_key.verify_file(IMAGE)


def test_whatever_can_be_refused_is_refused_before_an_index_is_spent(key):
    Path("app.elf").write_bytes(b"\x7fELF" + bytes(60))
    Path("empty").touch()
    Path("folder").mkdir()
    Path("taken").write_text("notes")
    run(f"{SIGN} --header-size 4096 app.bin")
    generate(STATELESS, "slh").close()
    Path("factory").write_bytes(IMAGE.read_bytes() + bytes(300_000))
    before = snapshot()
    for line, cause in {
        f"{SIGN} --header-size 2048 app.bin": "needs 2,500",
        f"{SIGN} app.bin": "IMAGE_HEADER_SIZE",
        f"{SIGN} --header-size 4k --slot-size 4295 app.bin": "4,296 bytes",
        f"{SIGN} --header-size 4k app.bin app.elf -o x": "one FILE",
        f"{SIGN} --header-size 4k pub app.elf": "ELF",
        f"{SIGN} --header-size 4k app.bin -o factory": "--force",
        f"{SIGN} --header-size 4k {theirs('lms-private.bin')} -o x": "private key",
        f"{SIGN} --header-size 4k {theirs('xmss-private.bin')} -o x": "private key",
        f"{SIGN} --header-size 4k empty": "empty",
        f"{SIGN} --header-size 4k folder -o x": "folder",
        f"{SIGN} --header-size 4k {IMAGE}": "signed image already",
        f"{SIGN} --header-size 4k app.bin -o taken": "--force",
        f"{SIGN} --header-size 4k --partition 16 app.bin": "0 to 15",
        f"{SIGN} --header-size 4k --time yesterday app.bin": "--time",
        f"{SIGN.replace('y key', 'y slh')} --header-size 64k app.bin": "only for XMSS",
        "sign --key key --version 7 app.bin": "--format wolfboot",
        f"hw image {IMAGE} --key key --version 1": "signed image already",
    }.items():
        assert cause in run(line, 2).err
    assert snapshot() == before


def test_the_time_and_the_header_size_may_come_from_the_build(key):
    run(f"{SIGN} --header-size 4k app.bin")
    assert describe(IMAGE)["time"] == int(Path("app.bin").stat().st_ctime)
    build = os.environ | {"SOURCE_DATE_EPOCH": "1700000000", "IMAGE_HEADER_SIZE": "8192"}
    signed = json.loads(run(f"{SIGN} --partition 0 --json app.bin", env=build).out)["files"]
    assert signed == [{"file": "app.bin", "signature": str(IMAGE), "index": 1}]
    fields = describe(IMAGE)
    assert (fields["time"], fields["header_bytes"], fields["partition"]) == (1700000000, 8192, 0)


def test_intel_hex_is_signed_as_the_code_that_it_describes(key):
    Path("app.hex").write_text(":0400000001020304F2\r\n:00000001FF\r\n")
    key.write_signatures(["app.hex"], form=WolfBoot(7, 4096))
    assert IMAGE.read_bytes()[4096:] == b"\1\2\3\4"


def test_an_image_is_not_valid_for_another_key_or_with_a_signature_beside_it(key):
    key.write_signatures(["app.bin"], form=WolfBoot(7, 4096))
    with pytest.raises(InvalidSignature, match="another key"):
        PublicKey.load(theirs("xmss.pub")).verify_file(IMAGE)
    with pytest.raises(InvalidSignature, match="algorithm"):
        PublicKey.load(theirs("lms.pub")).verify_file(IMAGE)
    with pytest.raises(FormatError, match="drop --sig"):
        key.public_key.verify_file("app.bin", IMAGE, form="wolfboot")
