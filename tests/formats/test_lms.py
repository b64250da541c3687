"""LMS and HSS in files: public keys, the bare form, other tools' private keys, and their peers."""

import json
import shutil
import struct
from dataclasses import replace
from pathlib import Path

import pytest
from asn1crypto import core, parser, pem

from bench.software import peers
from winterleaf import (
    ClaimRefused,
    FormatError,
    Params,
    PublicKey,
    SigningKey,
    WinterleafWarning,
    WrongKey,
    describe,
)

from ..support import (
    FIXTURES,
    SMALL,
    SMALL_LMS,
    adopt,
    generate,
    model_for,
    modelled_key,
    program,
    recover,
    run,
    seeds_for,
    shared,
    sign,
    span,
)
from ..support.images import changed

TWO_LEVELS = "LMS_SHA256_M32_H5_W2_H5_W1"


@pytest.mark.parametrize("name", [SMALL_LMS, TWO_LEVELS])
def test_a_public_key_is_itself_in_every_form(name):
    key = modelled_key(name)
    forms = ["pem", "der", "raw", "botan"] + ["lms"] * (name == SMALL_LMS)
    for data in [*map(key.export, forms), key.raw.hex().upper().encode() + b"\r\n"]:
        for read in PublicKey.from_bytes(data), PublicKey.from_bytes(data, name):
            assert (read, read.raw, read.fingerprint) == (key, key.raw, key.fingerprint)
    algorithm, bits = core.Sequence.load(key.export("der"))[0], key.export("der")[-len(key.raw) :]
    assert (algorithm[0].dotted, bits) == ("1.2.840.113549.1.9.16.3.17", key.raw)
    wrapped = parser.emit(0, 0, 3, b"\0" + parser.emit(0, 0, 4, key.raw))
    assert PublicKey.from_bytes(parser.emit(0, 1, 16, algorithm.dump() + wrapped)) == key


def test_the_certificate_of_rfc_9802_verifies_itself():
    assert PublicKey.load(shared("vectors/certificates/rfc9802-hss.pem")).params.scheme == "HSS"


def test_a_key_is_never_read_as_the_other_schemes():
    hss, xmss = modelled_key("LMS_SHA256_M32_H5_W2").raw, modelled_key(SMALL).raw
    bare = modelled_key("LMS_SHAKE_M24_H5_W2").export("lms")
    for padded in hss + bytes(8), bare + bytes(4):  # each now has an OID and a length of XMSS's
        with pytest.raises(FormatError, match="--params"):
            PublicKey.from_bytes(padded)
    with pytest.raises(FormatError, match="a key of LMS_SHA256_M32_H5_W2, not XMSS"):
        PublicKey.from_bytes(hss, "XMSS-SHA2_10_256")
    for data, name in (xmss, SMALL_LMS), (hss[:-1], None), (hss + b"\0", None), (hss, SMALL_LMS):
        with pytest.raises(FormatError):
            PublicKey.from_bytes(data, name)


def test_the_command_signs_from_a_seed_file_as_the_model_does():
    Path("seeds").write_bytes(seeds_for(TWO_LEVELS))
    Path("file").write_bytes(b"message")
    made = f"--params {TWO_LEVELS.lower()} --seed-file seeds --unused 31:1024 --no-passphrase"
    run(f"keygen --key key --pub pub {made}")
    for index in 31, 32:
        run("sign --key key --pub pub file")
        assert Path("file.sig").read_bytes() == model_for(TWO_LEVELS).sign(index, b"message")
    assert "(LMS_SHA256_M32_H5_W2_L2, index 32)" in run("verify --pub pub file").out
    assert describe("pub")["fingerprint"] == describe("key")["fingerprint"]
    assert (describe("pub")["capacity"], describe("key")["capacity"]) == (None, 1024)
    assert (describe("file.sig")["params"], describe("file.sig")["index"]) == (TWO_LEVELS, 32)
    assert "one level" in run("sign --key key --format lms file", 2).err
    assert span("key") == (33, 1024)
    partial = "keygen --key new --pub new.pub --no-passphrase --params LMS_SHA256_M32_H5_W2_L2"
    assert "Name each level" in run(partial, 2).err


def test_the_bare_form_is_written_and_read_only_on_request():
    Path("file").write_bytes(b"message")
    with generate(SMALL_LMS) as key:
        key.sign_files(["file"])
        run("sign --key key --format LMS file")  # which replaces its own signature
        assert Path("file.sig").read_bytes() == model_for(SMALL_LMS).sign(1, b"message")[4:]
        assert key.indices_in(".") == [1]
        run("export key --format lms -o pub")
        assert Path("pub").read_bytes() == key.public_key.raw[4:]
        assert json.loads(run("info file.sig --json").out)["format"] == "lms"
        run("verify --pub pub --format lms file")
        assert "add --format lms" in run("verify --pub pub file", 1).err
        key.sign_files(["file"])
        assert "drop --format" in run("verify --pub pub --format lms file", 1).err


def test_a_key_with_more_leaves_than_can_be_counted_says_so_and_uses_what_it_can():
    name = "LMS_SHA256_M24" + "_H10_W2" * 7
    assert "2^64 - 1" in run(f"keygen --key key --pub pub --no-passphrase --params {name}").err
    with SigningKey.open("key") as key:
        assert key.remaining == 2**64 - 1
        key.split(2**63 + 5, "part")
    with SigningKey.open("part") as part:
        part.adopt(unused=range(2**64 - 2, 2**64 - 1))
        with pytest.warns(match="running low"):
            assert part.params.index_of(part.sign(b"message")) == 2**64 - 2
    assert sign("key") == 0
    run("log --key key --check")


def test_a_seed_that_repeats_the_identifier_is_refused():
    with pytest.raises(FormatError, match="anyone could sign"):
        generate(SMALL_LMS, seeds=bytes(range(16)) * 2 + bytes(8))


def test_a_key_of_hash_sigs_goes_on_where_it_stopped():
    folder = shared("vectors/lms/hash-sigs")
    line = ["import", folder / "key.prv", "--format=hash-sigs", "--key=key", "--no-passphrase"]
    assert "below 41 as spent" in run([*line, "--unused=40:32768"], 2).err
    run([*line, "--unused=41:32768", "--pub", folder / "key.pub"])
    theirs = (folder / "message.txt.sig").read_bytes()
    with SigningKey.open("key") as key:
        ours = key.sign(b"message")
        assert key.indices_in(folder) == [40]
    assert key.public_key.verify_file(folder / "message.txt") == 40
    assert key.params.index_of(ours) == 41 and ours[:2568] == theirs[:2568]  # the same link


def hash_sigs(index=7, levels=b"\x52\x51"):
    seeds = seeds_for(TWO_LEVELS)
    return index.to_bytes(8) + levels.ljust(8, b"\xff") + seeds[16:] + seeds[:16]


def botan(index=7):
    raw = struct.pack(">IQ4I", 2, index, 5, 2, 5, 1) + hash_sigs()[16:]
    algorithm = parser.emit(0, 1, 16, core.ObjectIdentifier("1.3.6.1.4.1.25258.1.13").dump())
    return parser.emit(0, 1, 16, b"\2\1\0" + algorithm + parser.emit(0, 0, 4, raw))


def imported(data, form, **options):
    Path("old").write_bytes(data)
    return SigningKey.import_from("old", form, "key", passphrase=None, **options)


@pytest.mark.parametrize(
    ("data", "form"),
    [
        (hash_sigs(), "hash-sigs"),
        (hash_sigs().hex().encode(), "hash-sigs"),
        (botan(), "botan"),
        (botan()[-76:], "botan"),
        (pem.armor("PRIVATE KEY", botan()), "botan"),
    ],
    ids=range(5),
)
@pytest.mark.filterwarnings("ignore:index 7 lies under")
def test_an_imported_key_signs_as_the_model_does(data, form):
    with imported(data, form, unused=range(7, 1024)) as key:
        assert key.sign(b"message") == model_for(TWO_LEVELS).sign(7, b"message")


@pytest.mark.parametrize(
    ("data", "form", "cause"),
    [
        (b"\xff" * 64, "hash-sigs", "used up"),
        (hash_sigs(1024), "hash-sigs", "used up"),
        (botan(1024), "botan", "used up"),
        (hash_sigs()[:48], "hash-sigs", "older"),
        (hash_sigs()[:-1], "hash-sigs", "64 bytes"),
        (hash_sigs(levels=b"\x52\xff\x51"), "hash-sigs", "not a private key"),
        (botan(), "hash-sigs", "not a private key"),
        (botan(), "bouncycastle", "hash-sigs and Botan"),
    ],
    ids=range(8),
)
def test_a_key_that_does_not_fit_is_not_imported(data, form, cause):
    with pytest.raises(FormatError, match=cause):
        imported(data, form)
    assert not Path("key").exists()


def test_a_damaged_seed_shows_against_the_public_key():
    with pytest.raises(WrongKey):
        imported(
            hash_sigs()[:20] + b"!" + hash_sigs()[21:],
            "hash-sigs",
            public_key=modelled_key(TWO_LEVELS),
        )
    assert not Path("key").exists()


def exchange(peer, name):
    """Each side verifies the other's signature, and the peer's last is past a lower tree's end."""
    signatures = min(33, Params.named(name).capacity)
    assert len(peers.measure(replace(peer, keys=1, signatures=signatures), name, Path())) == 3


@pytest.mark.parametrize(
    "name",
    [
        "LMS_SHA256_M32_H5_W8",
        "LMS_SHA256_M24_H5_W1_H5_W1",
        "LMS_SHAKE_M32_H5_W2_H5_W2",
        "LMS_SHAKE_M24_H5_W4",
    ],
)
def test_signatures_go_both_ways_with_pyhsslms(name):
    exchange(peers.pyhsslms(), name)


@pytest.mark.long
@pytest.mark.parametrize(
    "name",
    [
        "LMS_SHA256_M32_H10_W4_H5_W8",
        "LMS_SHA256_M24_H5_W1",
        "LMS_SHAKE_M32_H5_W2_H5_W4_H5_W1",
        "LMS_SHAKE_M24_H5_W8_H5_W2",
    ],
)
def test_signatures_go_both_ways_with_bouncy_castle(name):
    program("mvn"), program("java")
    exchange(peers.bouncy_castle(), name)


def test_the_stored_files_of_hss_still_open():
    name, folder = "LMS_SHA256_M24_H5_W2_H5_W8", FIXTURES / "hss"
    with SigningKey.open(shutil.copy(folder / "key", "key")) as key:
        key.adopt(unused=range(1, 1024))
        assert key.sign(b"message") == model_for(name).sign(1, b"message")
    assert key.public_key.verify_file(folder / "version-5.img") == 0
    device = describe(folder / "device.bin")
    assert (device["params"], device["public_key"]) == (name, modelled_key(name).raw.hex())


TWINS = "LMS_SHA256_M24_H5_W2_H5_W2", "LMS_SHA256_M24_H5_W2_H5_W1"  # which share a public key


def test_of_two_keys_that_differ_only_below_the_top_just_one_ever_signs():
    for name, record in zip(TWINS, [None, "other"], strict=True):
        generate(name, name, unused=None, record=record).close()
    adopt(TWINS[1], range(1024))
    assert sign(TWINS[1]) == 0
    with pytest.raises(ClaimRefused, match="same seeds"):
        adopt(TWINS[0], range(32, 1024))
    recover(TWINS[1], range(5, 1024))
    assert sign(TWINS[1]) == 5


def test_another_lower_tree_counts_as_using_up_its_top_leaf():
    Path("released").mkdir()
    Path("released/a.sig").write_bytes(model_for(TWINS[1]).sign(33, b"message"))
    with generate(TWINS[0], unused=None) as key:
        assert key.indices_in("released") == [63]
        with pytest.warns(WinterleafWarning, match="NEXT is 64 or more"):
            key.adopt(unused=range(34, 1024))


def test_an_import_that_was_damaged_does_not_keep_the_sound_one_out():
    source = shared("vectors/lms/hash-sigs/key.prv")
    Path("bad").write_bytes(changed(source.read_bytes(), 20))
    assert "once those agree" in run("import bad --format hash-sigs --key a --no-passphrase").out
    run(f"import {source} --format hash-sigs --key b --no-passphrase --unused 64:32768")
    assert "--format hash-sigs" in run(f"info {source}", 2).err
