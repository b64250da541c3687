"""The configurable core: whole operations and the node memory."""

import os
import random
from pathlib import Path

import pytest

from winterleaf import EngineError, InvalidSignature, Params, PublicKey
from winterleaf._native import ffi, lib
from winterleaf.hw import Design, HardwareEngine, synthesise
from winterleaf.hw import run as run_design
from winterleaf.hw.soc import boot, example_image
from winterleaf.native.calls import MemoryStore, check
from winterleaf.native.verifier import Verifier, decode_public_key

from ..support import SMALL, model_for, run, sign_at, signer_for
from .benches import device as d
from .registers import Registers

pytestmark = pytest.mark.long

TINY = "XMSS-SHA2_2_256_w16"


def public_key_of(name):
    return PublicKey(Params.named(name), signer_for(name)[1])


def cached_signer(name, engine):
    """The CPU has built its tree."""
    trees = MemoryStore()
    signer_for(name, store=trees)
    return signer_for(name, engine, store=trees)[0]


def use_node_memory(signer):
    signer.memory, paths = ffi.new("uint64_t[16]"), ffi.new("wlf_paths **")
    check(lib.wlf_mmio_paths_init(paths, signer.memory, lib.WLF_MMIO_PATHS_BYTES, signer.key))
    signer.paths = paths[0]


def test_a_user_s_files_take_one_command_each():
    Path("file").write_bytes(message := random.randbytes(5000))
    Path("seeds").write_bytes(bytes(range(96)))
    on_core = "--engine hw:core-3x2"
    seeded = f"--seed-file seeds --unused 0:{Params.named(TINY).capacity}"
    run(f"keygen --key key --pub pub --params {TINY} {seeded} --no-passphrase {on_core}")
    run(f"sign --key key file {on_core}")
    assert Path("file.sig").read_bytes() == model_for(TINY).sign(0, message)
    run(f"verify --pub pub file {on_core}")

    with HardwareEngine("core-3x2") as engine:
        signer, _ = signer_for(TINY, engine)
        assert engine.commands == 1
        PublicKey.load("pub").verify(message, sign_at(signer, 1, message), engine=engine)
        assert engine.commands == 3


@pytest.mark.parametrize(
    ("design", "name", "lengths"),
    [
        ("core-9x7", TINY, [0, 1, 2, 3, 51, 52, 55, 56, 59, 60, 63, 64, 119, 120, 1000]),
        ("core-shake-3x2", "XMSS-SHAKE_2_256_w16", [0, 3, 35, 36, 39, 40, 41, 207, 208, 1000]),
        ("core-shake-3x2", "XMSS-SHAKE256_2_256_w16", [0, 3, 4, 7, 8, 9, 143, 144, 1000]),
    ],
)
def test_a_message_of_any_length_in_any_parts(design, name, lengths):
    with HardwareEngine(design) as engine:
        signer = cached_signer(name, engine)
        for message in map(random.Random(1).randbytes, lengths):
            check(lib.wlf_mmio_zeroise(engine.device))  # or it would refuse the index
            parts = message[:1], message[1:7], message[7:]
            assert sign_at(signer, 2, *parts) == model_for(name).sign(2, message), len(message)


def test_the_agile_core_changes_its_hash_for_each_operation():
    names = [TINY, "XMSS-SHAKE_2_256_w16", "XMSS-SHAKE256_2_256_w16", TINY]
    with HardwareEngine("core-agile") as engine:
        for name in names:
            public_key_of(name).verify(b"m", model_for(name).sign(1, b"m"), engine=engine)


def test_each_field_of_a_signature_is_checked():
    key, signature = public_key_of(TINY), model_for(TINY).sign(1, b"m")
    with HardwareEngine("core-9x7") as engine:
        for at in [3, *range(4 + 17, len(signature), 32)]:
            corrupted = signature[:at] + bytes([signature[at] ^ 2]) + signature[at + 1 :]
            with pytest.raises(InvalidSignature):
                key.verify(b"m", corrupted, engine=engine)
            assert engine.read(d.VERDICT) != d.VALID
        key.verify(b"m", signature, engine=engine)
        assert engine.read(d.VERDICT) == d.VALID


def swept_designs():
    """The first has more chains than cores, and the second the reverse. WINTERLEAF_SWEEP asks for
    more."""
    dice = random.Random(6)
    for i in range(int(os.environ.get("WINTERLEAF_SWEEP", 3))):
        few, many = dice.randint(1, 2), dice.randint(3, 5)
        cores, chains = (few, 3 * many) if i % 2 == 0 else (many, few)
        yield Design(
            f"swept-{i}",
            "tree",
            cores=cores,
            chains=chains,
            w=[8, 4, 256, 32, 16, 64, 128][i % 7],
            height=1 if i % 7 == 2 else dice.randint(2, 3),
            hash="shake" if i % 3 else "sha256",
            cached=i % 6 == 0,
            memory=["external", "internal"][i % 2],
        )


@pytest.mark.parametrize("design", [*swept_designs()], ids=lambda design: design.name)
def test_any_shape_signs_every_leaf_from_its_own_nodes(design):
    name = f"XMSS-{'SHAKE' if design.hash == 'shake' else 'SHA2'}_{design.height}_256_w{design.w}"
    model = model_for(name)
    with HardwareEngine(design) as engine:
        signer = cached_signer(name, engine)
        use_node_memory(signer)
        key = PublicKey(signer.params, signer.keygen())
        assert key.root == model.root
        for index in range(signer.params.capacity):
            assert sign_at(signer, index, b"m") == model.sign(index, b"m")
            key.verify(b"m", model.sign(index, b"m"), engine=engine)


def test_nodes_can_be_saved_and_reloaded_or_loaded_as_one_path():
    model, saved = model_for(TINY), ffi.new("uint8_t[]", 7 * 32)
    with HardwareEngine("core-9x7") as engine:
        signer_for(TINY, engine)
        check(lib.wlf_mmio_read_nodes(engine.device, 1, 7, saved))
        assert lib.wlf_mmio_read_nodes(engine.device, 2047, 2, saved) == lib.WLF_ERR_LENGTH
    assert bytes(saved) == b"".join(
        model.node(0, 0, 2 - k, i) for k in range(3) for i in range(2**k)
    )
    with HardwareEngine("core-9x7") as engine:
        signer = cached_signer(TINY, engine)
        use_node_memory(signer)
        for slot in (4, 3):
            check(lib.wlf_mmio_write_nodes(engine.device, slot, 1, saved + 32 * (slot - 1)))
        assert sign_at(signer, 1, b"m") == model.sign(1, b"m")
        check(lib.wlf_mmio_write_nodes(engine.device, 1, 7, saved))
        assert sign_at(signer, 3, b"m") == model.sign(3, b"m")


def test_a_tree_taller_than_the_memory_signs_and_verifies():
    name = "XMSS-SHA2_11_256_w16"
    expected = sign_at(signer_for(name)[0], 2047, b"m")
    with HardwareEngine("core-9x7") as engine:
        signer = cached_signer(name, engine)
        before = engine.commands  # those that checked the stored tree
        assert sign_at(signer, 2047, b"m") == expected
        public_key_of(name).verify(b"m", expected, engine=engine)
        assert engine.commands == before + 2


@pytest.fixture
def core():
    with HardwareEngine("core-9x7") as engine:
        yield Registers(engine)


def test_a_set_that_the_design_lacks_is_refused(core):
    core.load(0)
    for value, op in [(11, d.KEYGEN), (21, d.VERIFY), (1 << 8, d.VERIFY), (3 << 8, d.VERIFY)]:
        core.write(d.SET, value)
        assert core.run(op) == d.BAD_COMMAND


def test_an_unfinished_message_gives_way_and_then_fails():
    key, signature = public_key_of(TINY), model_for(TINY).sign(1, b"")
    with HardwareEngine("core-9x7") as engine:
        native = decode_public_key(key.params, key.raw)
        first = Verifier(engine.native(key.params), native, ffi.new("uint8_t[]", list(signature)))
        key.verify(b"", signature, engine=engine)
        with pytest.raises(EngineError):
            first.finish()


def test_isochronous_signing_takes_one_time_for_every_message():
    name, cycles = "XMSS-SHA2_10_256", set()
    with HardwareEngine("core-1x1", isochronous=True) as engine:
        signer = cached_signer(name, engine)
        for index in (0, 77, 600, 1023):
            sign_at(signer, index, random.randbytes(32))  # which also verifies it
            cycles.add(engine.command_cycles)
    assert len(cycles) == 1 and 270_000 < cycles.pop() <= 285_000


@pytest.mark.parametrize(
    ("design", "keygen", "sign", "verify"),
    [
        ("core-3x2", 110e6, 60_000, 65_000),
        ("core-9x7", 38e6, 24_000, 24_000),
        ("core-shake-3x2", 33e6, 20_000, 21_000),
        ("core-shake-6x4", 15.5e6, 8_000, 10_500),
    ],
)
def test_the_cores_are_kept_busy(design, keygen, sign, verify):
    cycles = run_design(design, ["sign", "verify"])
    assert 0.6 * sign < cycles["sign"] <= sign and 0.6 * verify < cycles["verify"] <= verify
    small = f"XMSS-{'SHAKE' if 'shake' in design else 'SHA2'}_3_256_w16"
    assert 0.8 * keygen < 128 * run_design(design, ["keygen"], small)["keygen"] <= keygen


def test_the_tiny_verifier_is_smaller_and_faster_than_the_papers():
    """Thoma and Güneysu's takes 266 k cycles."""
    figures = synthesise("core-verify-tiny")
    assert figures["luts"] <= 3_200 and figures["ffs"] <= 2_000
    assert 170_000 < run_design("core-verify-tiny")["verify"] <= 185_000


def test_the_verifier_alone_signs_nothing(key):
    assert "does only verify" in run("sign --key key pub --engine hw:core-verify", 2).err
    assert key.info().next_index == 0


def test_the_boot_rom_verifies_with_a_core():
    image, key = example_image(SMALL)
    assert "Hello" in boot(image, [key], "core-verify").output
    tampered = image[:50] + bytes([image[50] ^ 1]) + image[51:]
    assert boot(tampered, [key], "core-verify").refusal == "its signature is not valid"
