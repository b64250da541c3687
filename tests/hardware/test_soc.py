"""The firmware on the simulated system: its bytes, its cycles, and its flash."""

import json
import re
import subprocess
from hashlib import sha256
from itertools import pairwise
from pathlib import Path

import pytest

from bench import footprint
from winterleaf import InvalidSignature, Params, WinterleafError
from winterleaf.hw import Design
from winterleaf.hw.designs import write_tree
from winterleaf.hw.soc import Monitor
from winterleaf.hw.soc.firmware import TARGETS, build_rom
from winterleaf.hw.soc.machine import system_rtl
from winterleaf.hw.soc.operations import measure
from winterleaf.hw.soc.stored_tree import OFFSET, stored_tree
from winterleaf.hw.tools import Tool
from winterleaf.shipped import read_sources

from ..support import ROOT, SMALL, model_for, run, seeds_for

TINY = "XMSSMT-SHA2_4/2_256_w4"


@pytest.mark.long
@pytest.mark.parametrize("interrupt", [False, True])
def test_a_device_makes_a_key_and_signs_across_a_border(interrupt):
    model = model_for(TINY)
    with Monitor("leaf", TINY, interrupt=interrupt) as device:
        key = device.keygen(seeds_for(TINY))
        assert key.root == model.root
        for index in range(5):
            assert device.sign(b"message") == model.sign(index, b"message")
        device.verify(key, b"message", model.sign(9, b"message"))
        with pytest.raises(InvalidSignature):
            device.verify(key, b"massage", model.sign(9, b"message"))
        assert (device.interrupts() > 100) == interrupt


@pytest.mark.long
@pytest.mark.parametrize("keeps_nodes", [False, True])
def test_a_device_signs_with_the_key_that_is_addressed_to_it(key, keeps_nodes):
    with Monitor("leaf", SMALL, keeps_nodes=keeps_nodes) as device:
        run(f"split --key key --count all --to {device.id()} --out device.bin --format device")
        file = Path("device.bin").read_bytes()
        assert device.install(file) == key.public_key
        for index in range(3):
            assert device.sign(b"m") == model_for(SMALL).sign(index, b"m")
            device.restart()
            device.open()
        with pytest.raises(WinterleafError, match="out of order"):
            device.install(file)
        device.erase()
        with pytest.raises(WinterleafError, match="another device id"):
            device.install(file)


def test_a_device_signs_the_range_of_a_format_1_file_once():
    file = (ROOT / "tests/fixtures/format-1/device-54-64.bin").read_bytes()
    with Monitor("leaf", "XMSS-SHA2_6_256_w4") as device:
        device.install(file)
        assert device.sign(b"m") == model_for("XMSS-SHA2_6_256_w4").sign(54, b"m")
        device.erase()
        with pytest.raises(WinterleafError, match="may have used these indices"):
            device.install(file)


@pytest.mark.long
def test_a_reset_in_a_write_to_flash_repeats_no_index(key):
    with Monitor("leaf", SMALL) as device:
        key.split_for_device("device.bin", to=device.id())
        device.install(Path("device.bin").read_bytes())
        indices, torn = [], 0
        for letter, flash_cycles in [*(("s", n) for n in (2, 17, 26, 40)), ("p", 900), ("p", 5000)]:
            if letter == "s":
                device.prepare()  # so that the first write is the index
            before = bytes(device.soc.flash)
            device.request(letter)
            assert device.soc.run_into_write(flash_cycles, 3_000_000)
            torn += bytes(device.soc.flash) != before
            device.restart()
            device.open()
            key.public_key.verify(b"m", signature := device.sign(b"m"))
            indices.append(key.params.index_of(signature))
        assert {b - a for a, b in pairwise([-1, *indices])} == {1, 2} and torn >= 5


@pytest.mark.long
def test_a_device_stores_the_host_s_tree_whatever_resets_come_between():
    name, indices = "XMSS-SHA2_3_256_w4", []
    tree = stored_tree(Params.named(name), seeds_for(name))
    with Monitor("leaf", name, keeps_nodes=True) as device:
        key = device.keygen(seeds_for(name))
        assert device.soc.flash[OFFSET : OFFSET + len(tree)] == tree
        device.soc.flash[OFFSET] = 0  # the header: so the next signature builds the tree again
        for flash_cycles in 2000, 4500, 17, 80:  # twice in that, then in the counter and the spare
            device.request("s")
            assert device.soc.run_into_write(flash_cycles, 3_000_000)
            device.restart()
            device.open()
            if flash_cycles != 2000:
                key.verify(b"m", signature := device.sign(b"m"))
                indices.append(key.params.index_of(signature))
        assert indices == [0, 1, 3] and device.soc.flash[OFFSET : OFFSET + len(tree)] == tree


@pytest.mark.long
def test_signing_from_stored_nodes_reaches_its_aim():
    with Monitor("leaf", keeps_nodes=True) as device:
        assert 120_000 < measure(device, ["sign"]).unchecked_sign <= 160_000


@pytest.mark.long
@pytest.mark.parametrize(
    ("design", "papers"),
    [
        ("sha256", {"prf": 253, "f": 576, "h": 700}),
        ("keyed-plain", {"prf": 274, "h": 458}),
        ("keyed", {"prf": 247}),
        ("none", {"f": 10_700, "h": 15_600}),
    ],
)
def test_a_single_hash_is_right_and_beats_the_paper(design, papers):
    seeds = bytes(range(96))
    inputs = {
        "prf": (3).to_bytes(32) + seeds[64:] + bytes(32),
        "f": bytes(96),
        "h": (1).to_bytes(32) + bytes(96),
    }
    with Monitor(design) as device:
        for level, data in inputs.items():
            assert device.level(level, seeds) == sha256(data).digest()
            assert 100 < device.cycles < papers.get(level, 6000), level


@pytest.mark.long
@pytest.mark.parametrize(("design", "most"), [("chain", 225_000), ("leaf", 200_000)])
def test_verifying_reaches_its_aim(design, most, monkeypatch):
    monkeypatch.setenv("WINTERLEAF_MESSAGES", "counters")  # the aims were set on these
    with Monitor(design) as device:
        assert 0.6 * most < measure(device, ["verify"]).cycles["verify"] <= most


@pytest.mark.long
def test_the_command_counts_whole_operations():
    fields = json.loads(run("hw run leaf --soc --ops leaf,sign --json").out)
    assert 277_000 < fields["cycles"]["leaf"] <= 305e6 / 1024 - 2_000
    assert 600_000 < fields["unchecked_sign"] <= 926_000 < fields["slowest_unchecked_sign"]
    # The check is a verification, and a comparison of RAM with flash before and after it.
    assert 160_000 < fields["cycles"]["sign"] - fields["unchecked_sign"] <= 190_000
    assert fields["slowest_sign"] > fields["slowest_unchecked_sign"]
    assert "--soc" in run("hw run none", 2).err


@pytest.mark.long
def test_each_software_optimisation_saves_cycles_and_changes_no_byte():
    cycles = []
    for optimisations in range(4):
        with Monitor("none", optimisations=optimisations) as device:
            cycles.append(measure(device, ["chain"]).cycles["chain"])
    assert cycles == sorted(cycles, reverse=True) and cycles[0] > 1.5 * cycles[2]


@pytest.mark.long
@pytest.mark.parametrize("target", TARGETS)
def test_the_verifier_fits_a_rom(target):
    measured = footprint.verifier(target)
    assert measured.code <= 4096 and 500 < measured.stack <= 1536


@pytest.mark.long
@pytest.mark.parametrize("design", [None, Design.named("leaf")], ids=["none", "leaf"])
def test_a_rom_calls_no_pointer_and_holds_no_other_hash(design):
    rom = build_rom(design, Params.named(SMALL))
    words = [
        int.from_bytes(rom.binary[at : at + 4], "little")
        for span in rom.functions.values()
        for at in span[::4]
    ]
    indirect = [word for word in words if word & 0x7F == 0x67 and word != 0x8067]
    assert len(indirect) == 1  # into the image
    assert not [name for name in rom.functions if re.search("keccak|sha512", name)]


def test_the_system_is_lint_clean():
    texts = read_sources("hardware/sim/soc.vlt") | system_rtl(Design.named("leaf"))
    write_tree(Path(), texts)
    arguments = ["--lint-only", "-Wall", "--top-module", "winterleaf_soc", *texts]
    Tool.find("verilator").run(arguments, Path.cwd(), "lint.log")


@pytest.mark.long
def test_a_fixed_build_refuses_other_sets_under_the_host_s_compiler():
    texts = read_sources("include/*/*", "core/*", "engines/*.h", "engines/portable/*")
    texts["main.c"] = """
        #include "winterleaf/winterleaf.h"
        int main(void) {
          wlf_params p;
          return wlf_params_from_oid(&p, WLF_XMSS, 1) != WLF_OK ||
                 wlf_params_from_oid(&p, WLF_XMSS, 2) != WLF_ERR_PARAMS ||
                 wlf_params_from_oid(&p, WLF_XMSSMT, 1) != WLF_ERR_PARAMS ||
                 wlf_params_from_name(&p, "XMSS-SHAKE_10_256") != WLF_ERR_PARAMS;
        }"""
    write_tree(Path(), texts)
    units = [name for name in texts if re.search(r"(?<!sha512)(?<!keccak)\.c$", name)]
    flags = ["-Os", "-Wall", "-Wextra", "-Werror", "-I.", "-Iinclude"]
    fixed = ["-DWLF_FIXED_FAMILY=WLF_SHA2_256", "-DWLF_FIXED_H=10"]
    subprocess.run(["cc", *flags, *fixed, *units, "-o", "main"], check=True)
    subprocess.run(["./main"], check=True)
