"""Secure boot, on the simulated system."""

import json
import struct
from pathlib import Path

import pytest

from winterleaf import FormatError, Params, PublicKey, SigningKey, sign_image
from winterleaf.hw.designs import Design
from winterleaf.hw.soc import Soc, boot, build_firmware
from winterleaf.hw.soc.booting import IMAGE_AT, provision, rom_contents, run_rom, write_image
from winterleaf.hw.soc.firmware import build_rom, rom_bytes_for
from winterleaf.hw.soc.machine import FLASH_BYTES
from winterleaf.shipped import SOURCES

from ..support import ROOT, SMALL, SMALL_LMS, STATELESS, run
from ..support.images import HALT_42, HEADER, changed


@pytest.fixture
def keys():
    made = [SigningKey.generate(f"key{i}", SMALL, passphrase=None) for i in range(5)]
    yield made
    for key in made:
        key.close()


@pytest.fixture
def device(keys):
    with Soc("leaf") as soc:
        provision(soc, [key.public_key for key in keys[:4]])
        yield soc


def attempt(soc, image):
    """The ROM's line. The payload must have run just if that says so."""
    write_image(soc, image)
    line = run_rom(soc).strip()
    soc.run(1000)
    assert (soc.exit_code == 42) == line.startswith("ROM: booting")
    return line.removeprefix("ROM: ").removeprefix("refused: ")


def test_each_key_boots_and_no_other(device, keys):
    lines = [attempt(device, sign_image(key, HALT_42, 3)) for key in keys]
    assert lines[:4] == [f"booting version 3, signed by key {i}" for i in range(4)]
    assert lines[4] == "its key is not in the ROM"
    foreign = changed(sign_image(keys[4], HALT_42, 3), 24, keys[0].public_key.root[:8])
    assert attempt(device, foreign) == "its signature is not valid"


def test_a_changed_byte_stops_the_boot_and_stores_nothing(device, keys):
    image = sign_image(keys[0], HALT_42, 9)
    end = HEADER + len(HALT_42)
    in_header, in_signature = [0, 8, 9, 10, 15, 19, 20, 31], [end, end + 3, end + 4, end + 40]
    for at in [*in_header, HEADER, end - 1, *in_signature, len(image) - 1]:
        assert not attempt(device, changed(image, at)).startswith("booting"), at
    assert attempt(device, image[:-1] + bytes([~image[-1] & 255])) == "its signature is not valid"
    assert attempt(device, b"") == "there is no image"
    assert set(device.flash[:IMAGE_AT]) == {0xFF}


def test_a_bad_length_stops_the_boot(device, keys):
    image = sign_image(keys[0], HALT_42, 1)
    for length in (0, 120 * 1024 - 2000, 120 * 1024 + 1, 2**31, 2**32 - 1, 2**32 - HEADER):
        assert attempt(device, changed(image, 16, struct.pack(">I", length))) == (
            "its length does not fit"
        )


@pytest.mark.long
def test_the_version_only_rises(device, keys):
    versions = [5, 5, 4, 2**32 - 1, 6]
    booted = [attempt(device, sign_image(keys[0], HALT_42, v))[:7] for v in versions]
    assert booted == ["booting", "booting", "its ver", "booting", "its ver"]


@pytest.mark.long
def test_an_image_revokes_other_keys_for_good(device, keys):
    assert attempt(device, sign_image(keys[1], HALT_42, 1, revokes=[1])) == "it revokes its own key"
    assert attempt(device, sign_image(keys[1], HALT_42, 1, revokes=[0, 3])).startswith("booting")
    lines = [attempt(device, sign_image(key, HALT_42, 2)) for key in keys[:4]]
    assert [line == "its key is revoked" for line in lines] == [True, False, False, True]


@pytest.mark.long
def test_what_runs_is_what_was_verified(device, keys):
    image = sign_image(keys[0], HALT_42, 1)
    outcomes = set()
    for moment in range(0, 600_000, 20_000):
        write_image(device, image)
        device.reset()
        device.run(moment)
        device.flash[IMAGE_AT + HEADER + 6] ^= 0x10  # another exit code
        device.run()
        outcomes.add(device.exit_code)
        if device.exit_code == 42:
            break
    assert outcomes == {6, 42}


@pytest.mark.long
def test_a_cut_while_storing_the_version_loses_no_version(device, keys):
    old, new, older = (sign_image(keys[0], HALT_42, version) for version in (5, 6, 4))
    attempt(device, old)
    write_image(device, new)
    cuts = 0
    for flash_cycles in (0, 3, 20, 30, 52):
        device.reset()
        if device.run_into_write(flash_cycles, 1_000_000):
            cuts += 1
            assert attempt(device, older) == "its version is too old"
        write_image(device, new)
    assert cuts >= 3 and attempt(device, new).startswith("booting")


@pytest.mark.long
def test_firmware_cannot_erase_the_boot_state(keys):
    Path("erase.c").write_text(
        '#include "hardware/soc/runtime/soc.h"\n'
        "int main(void) {\n"
        "  SOC->flash_lock = 4;\n"
        "  for (int i = 0; i < 5; i++) wlf_flash_erase(SOC_FLASH + i * SOC_PAGE_BYTES);\n"
        "  return SOC_FLASH[SOC_IMAGE_AT];\n"
        "}\n"
    )
    public = [keys[0].public_key]
    image = sign_image(keys[0], build_firmware(["erase.c"]).binary, 5)
    assert boot(image, public, flash="flash").exit_code == 0xFF
    assert boot(sign_image(keys[0], HALT_42, 4), public, flash="flash").refusal == (
        "its version is too old"
    )


def test_an_image_and_a_boot_state_of_format_1_keep_their_meaning(key, keys):
    """The first release made both: the image revokes key 1, and has booted once."""
    stored = ROOT / "tests" / "fixtures" / "format-1"
    image, state = ((stored / n).read_bytes() for n in ("hello-version-5.img", "boot-state.bin"))
    public = [key.public_key, keys[1].public_key]
    outcome = boot(image, public, flash="new")
    assert outcome.output.startswith("ROM: booting version 5, signed by key 0\nHello from signed")
    assert outcome.exit_code == 0 and Path("new").read_bytes().startswith(state)

    Path("old").write_bytes(state.ljust(FLASH_BYTES, b"\xff"))
    later = sign_image(key, HALT_42, 4), sign_image(keys[1], HALT_42, 5)
    refusals = [boot(each, public, flash="old").refusal for each in later]
    assert refusals == ["its version is too old", "its key is revoked"]


@pytest.mark.long
def test_the_command_signs_and_boots_with_software_alone(key):
    Path("hello.bin").write_bytes(build_firmware([SOURCES / "examples/firmware/hello.c"]).binary)
    run("hw image hello.bin --key key --version 2")
    done = run("hw boot hello.bin.img --pub pub --design none")
    assert done.out.startswith("ROM: booting version 2, signed by key 0\nHello from signed")
    refused = run("hw boot hello.bin.img --pub pub --stored-version 3 --json", 1)
    assert json.loads(refused.out)["refusal"] == "its version is too old"
    assert "its key is revoked" in run("hw boot hello.bin.img --pub pub --revoked 0", 1).err


def test_the_example_boots():
    assert "Hello from signed firmware" in run(f"hw boot --params {SMALL}").out


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hw boot pub", "go together"),
        ("hw boot pub" + " --pub pub" * 5, "from 1 to 4"),
        ("hw boot pub --pub pub --revoked 4", "numbered 0 to 3"),
        ("hw boot pub --pub pub --flash key", "not a device's flash"),
        ("hw boot big --pub pub", "the flash holds"),
        ("hw image pub --key key --version -1", "a version is from 0"),
        ("hw image pub --key key --version 1 -o key", "private key"),
        ("hw image elf --key key --version 1", "objcopy"),
    ],
)
def test_bad_input_is_named_and_spends_no_index(key, line, cause):
    Path("big").write_bytes(bytes(200_000))
    Path("elf").write_bytes(b"\x7fELF")
    assert cause in run(line, 2).err
    assert key.info().next_index == 0


@pytest.mark.long
def test_a_rom_with_shake_in_software_and_a_driver_fits():
    assert build_rom(Design.named("core-agile"), Params.named("XMSSMT-SHAKE_20/2_256")).binary


def test_the_smallest_rom_serves_one_set(key):
    with (
        SigningKey.generate("other", "XMSS-SHA2_2_256_w16", passphrase=None) as other,
        pytest.raises(FormatError, match="one parameter set"),
    ):
        rom_contents(build_rom(None, key.params), [key.public_key, other.public_key])


@pytest.mark.long
@pytest.mark.parametrize(
    ("design", "sets"),
    [
        ("leaf", [SMALL_LMS]),
        ("none", ["LMS_SHAKE_M24_H5_W2_H5_W1"]),
        ("leaf", [SMALL, "LMS_SHA256_M32_H5_W4_H5_W2", SMALL_LMS]),
        ("leaf", ["LMS_SHA256_M32_H5_W4_H5_W2"]),
        ("leaf", ["SLH-DSA-SHA2-128s"]),
        ("none", ["SLH-DSA-SHA2-192s"]),
        ("core-multi-verify", [SMALL_LMS]),
        ("core-multi-verify", ["SLH-DSA-SHA2-128s"]),
        ("leaf", [STATELESS, SMALL]),
    ],
)
def test_keys_of_any_scheme_boot_from_their_own_slots(design, sets):
    made = [SigningKey.generate(f"key{i}", name, passphrase=None) for i, name in enumerate(sets)]
    with Soc(design, rom_bytes=rom_bytes_for(*(key.params for key in made))) as soc:
        provision(soc, [PublicKey.from_bytes(key.public_key.export()) for key in made])
        for slot, key in enumerate(made):
            with key:
                image = sign_image(key, HALT_42, 3)
            assert attempt(soc, changed(image, len(image) - 1)) == "its signature is not valid"
            assert attempt(soc, image) == f"booting version 3, signed by key {slot}"
