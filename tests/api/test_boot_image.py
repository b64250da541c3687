"""What goes into a boot image, and verifying one on the host."""

import io
import random
import subprocess
import tracemalloc
from pathlib import Path

import bincopy
import pytest

from winterleaf import FormatError, InvalidSignature, NotAllValid, PublicKey, boot_image, sign_image
from winterleaf.formats.images import parse
from winterleaf.hw.soc.booting import IMAGE_BYTES

from ..support import program, run

CODE = random.Random(0).randbytes(300)


def converted(*segments):
    file = bincopy.BinFile()
    for address, data in segments:
        file.add_binary(data, address)
    file.execution_start_address = segments[0][0]
    return {"hex": file.as_ihex(), "srec": file.as_srec()}


TEXTS = converted((0x1000FFF0, CODE))
both_formats = pytest.mark.parametrize("form", TEXTS)


def code_of(payload, **options):
    return boot_image.prepare(payload, 1, **options).code


@both_formats
@pytest.mark.parametrize(
    "save",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: ("\n " + text.lower().replace("\n", " \n\n")).encode(),
    ],
)
def test_records_are_signed_as_the_code_that_they_hold(key, form, save):
    assert sign_image(key, save(TEXTS[form]), 1)[32 : -key.params.signature_bytes] == CODE


@pytest.mark.parametrize("form", ["ihex", "srec"])
@pytest.mark.parametrize("address", [0, 0xFFF0, 0xFFFF0, 0x10000000])
def test_what_objcopy_writes_is_read(form, address):
    Path("code").write_bytes(CODE)
    options = ["-I", "binary", "-O", form, f"--change-addresses={address}"]
    subprocess.run([program("objcopy"), *options, "code", "text"], check=True)
    assert code_of(Path("text").read_bytes()) == CODE


@both_formats
def test_a_gap_is_filled_as_erased_flash_unless_it_is_too_wide(form):
    assert code_of(converted((8, b"ab"), (13, b"c"))[form].encode()) == b"ab\xff\xff\xffc"
    with pytest.raises(FormatError, match="0x0 to 0xfffffff0, span 4,294,967,281 bytes"):
        code_of(converted((0, b"ab"), (0xFFFFFFF0, b"c"))[form].encode())


@both_formats
def test_damaged_records_are_an_error_and_never_code(form):
    text = TEXTS[form]
    lines = text.splitlines(keepends=True)
    damaged = [text[:at] + noise + text[at + 1 :] for at in range(40) for noise in "\0\1xü"]
    damaged += [text[:cut] for cut in range(11, len(text) - len(lines[-1]) - len(lines[-2]), 7)]
    damaged += ["".join(lines[:4]), text + text, "".join([*lines[:4], *lines[3:]])]
    damaged += ["A title\n" * 500 + text, text.replace(lines[2], lines[2][:-3] + "00\n")]
    damaged += ["\1" * 50 + text[50:]]
    for data in [*map(str.encode, damaged), text.encode("utf-16le"), text.encode("utf-32")]:
        with pytest.raises(FormatError, match=r"the payload is an (Intel HEX|S-record) file, but"):
            code_of(data)


def test_a_lost_s_record_is_missed_by_the_count():
    lines = TEXTS["srec"].splitlines(keepends=True)
    with pytest.raises(FormatError, match="counts 10 records, not 9"):
        code_of("".join(lines[:2] + lines[3:]).encode())


def test_code_that_holds_records_is_still_code():
    endings = [b"\n" + TEXTS["hex"].encode(), b"\n\0:\0" + b"0123456789abcdef\0"]
    for code in (CODE * 4 + endings[0], CODE + endings[1], b":" + CODE, b"S1" + CODE):
        assert code_of(code) == code


def test_what_is_not_code_spends_no_index(key):
    image = sign_image(key, CODE, 1)
    for payload, cause in [
        (b"", "empty"),
        (b":00000001FF\n", "no data"),
        (b"\x7fELF" + CODE, "ELF"),
        (image, "signed image already"),
        (converted((0, image))["hex"].encode(), "signed image already"),
        (Path("key").read_bytes(), "private key"),
    ]:
        with pytest.raises(FormatError, match=cause):
            sign_image(key, payload, 2)
    assert key.info().next_index == 1


def test_the_whole_image_must_fit_its_slot(key):
    room = IMAGE_BYTES - 32 - key.params.signature_bytes
    for size in (room + 1, 2_000_000):
        with pytest.raises(FormatError, match="slot holds 122,880"):
            sign_image(key, bytes(size), 1)
    assert key.info().next_index == 0
    assert len(sign_image(key, bytes(room), 1)) == IMAGE_BYTES


def test_the_command_checks_before_it_opens_the_key_and_takes_another_slot(key):
    Path("big").write_bytes(bytes(5 << 20))
    assert "slot holds 122,880" in run("hw image big --key absent --version 1", 2).err
    assert "not a size" in run("hw image big --key key --version 1 --slot-size lots", 2).err
    run("hw image big --key key --version 1 --slot-size 6M")
    assert "valid" in run("verify --pub pub big.img").out


def test_an_image_describes_itself(key):
    data = sign_image(key, CODE, 7, revokes=[3, 1])
    image = parse(data)
    assert (image.signed, image.signature) == (data[:332], data[332:])
    assert image.fields() == {
        "kind": "boot image",
        "version": 7,
        "revokes": [1, 3],
        "payload_bytes": 300,
        "root_prefix": key.public_key.root[:8].hex(),
        "signature_bytes": key.params.signature_bytes,
    }


def test_an_image_verifies_alone_and_no_changed_one_does(key):
    key.sign(b"another")
    image = sign_image(key, CODE, 7)
    Path("image").write_bytes(image)
    assert key.public_key.verify_file("image") == key.public_key.verify_file(io.BytesIO(image)) == 1
    places = [*range(8, 33), 331, 332, len(image) - 1]
    changed = [image[:at] + bytes([image[at] ^ 1]) + image[at + 1 :] for at in places]
    for data in [*changed, image[:20], image[:332], image[:-1], image + b"\xff"]:
        Path("bad").write_bytes(data)
        for source in ("bad", io.BytesIO(data)):
            with pytest.raises(InvalidSignature):
                key.public_key.verify_file(source)
    other = PublicKey(key.params, key.public_key.raw[:4] + bytes(64))
    with pytest.raises(InvalidSignature, match="names another key"):
        other.verify_file("image")


def test_a_signature_file_wins_over_the_images_own(key):
    for name in ("alone", "signed", "wrong"):
        Path(name).write_bytes(sign_image(key, CODE, 1))
    Path("signed.sig").write_bytes(key.sign(Path("signed")))
    Path("wrong.sig").write_bytes(key.sign(b"another"))
    Path("plain").write_bytes(CODE)
    with pytest.raises(NotAllValid) as raised:
        key.public_key.verify_files(["alone", "signed", "wrong", "plain"])
    alone, signed, wrong, plain = raised.value.outcomes
    assert (alone, signed, type(wrong), type(plain)) == (0, 3, InvalidSignature, FileNotFoundError)


def test_a_large_image_is_verified_in_little_memory(key):
    Path("image").write_bytes(sign_image(key, bytes(20 << 20), 1, slot_bytes=21 << 20))
    tracemalloc.start()
    try:
        assert key.public_key.verify_file("image") == 0
        assert tracemalloc.get_traced_memory()[1] < 4 << 20
    finally:
        tracemalloc.stop()
