"""The mote's hash on the host: its known answers, its sets, and every CPU engine."""

import re
import struct
from pathlib import Path

import pytest

from winterleaf import Engine, FormatError, Params, PublicKey

from ..assurance.building import FLAGS, sources
from ..model import sponge
from ..support import ENGINES, model_for, output, run, signer_for
from ..support.conformance import check_against_model

DOCS = (Path(__file__).parents[2] / "docs" / "mote.md").read_text()
SIGN_THE_LAST = """
#include "tests/support/fixture.h"
int main(int count, char **names) {
  fixture f;
  fixture_open(&f, names[count - 1], wlf_engine_portable(), WLF_SP800_208, NULL);
  CHECK(fixture_sign(&f, (UINT64_C(1) << f.key.pub.params.h) - 1) == WLF_OK);
  CHECK(fixture_verify(&f) == WLF_VALID);
  for (size_t i = 0; i < f.size; i++) printf("%02x", f.signature[i]);
}
"""
every_engine = pytest.mark.parametrize("engine", ENGINES)


def test_the_models_permutation_gives_the_keccak_teams_value():
    assert sponge.permute(0).to_bytes(50, "little") == struct.pack("<25H", *sponge.OF_ZEROES)


def test_the_known_answers_in_the_docs_are_the_models():
    rows = re.findall(r"^\| \w+ \| (\d) \| (\d+) \| `(\w{64})` \|$", DOCS, re.MULTILINE)
    assert len(rows) == 7
    for function, size, answer in rows:
        assert sponge.keyed(int(function), bytes(range(int(size)))).hex() == answer


@pytest.mark.long
@every_engine
@pytest.mark.parametrize(
    ("name", "indices", "derivation"),
    [
        ("XMSS-KECCAK400_1_256_w16", [0, 1], "sp800-208"),
        ("XMSSMT-KECCAK400_2/2_256_w4", [3], "legacy"),
    ],
)
def test_an_engine_matches_the_model(engine, name, indices, derivation):
    check_against_model(name, Engine(engine), indices, derivation)


@pytest.mark.long
@pytest.mark.parametrize("batch", [1, 32])
def test_a_small_cpus_interleaved_states_match_the_model(batch):
    """The last signature's addresses have a layer and a tree. A batch of 1 leaves one side idle."""
    name = "XMSSMT-KECCAK400_2/2_256_w4"
    Path("main.c").write_text(SIGN_THE_LAST)
    library = sources("core/*.c", "engines/portable/*.c", "tests/support/fixture.c")
    output("cc", *FLAGS, "-DWLF_SMALL_CPU=1", f"-DWLF_BATCH={batch}", "main.c", *library)
    assert output("./a.out", name) == model_for(name).sign(3, b"message").hex()


@every_engine
def test_a_row_of_leaves_in_a_far_tree_is_the_portable_engines(engine):
    """Those would take the model a minute. The portable engine answers to it above."""
    name = "XMSSMT-KECCAK400_40/10_256_w4"
    assert signer_for(name, engine)[1] == signer_for(name, "portable")[1]


def test_messages_of_every_length_around_the_blocks_match_the_model():
    for size in [*range(50), 1000]:
        message = (bytes(range(250)) * 4)[:size]
        expected = sponge.keyed(sponge.H_MSG, bytes(96) + message)
        assert Params.named("XMSS-KECCAK400_10_256").digest(message) == expected


@pytest.mark.parametrize("name", ["XMSS-SHA2_1_512_w4", "XMSS-SHAKE256_1_192_w4"])
def test_a_standard_hash_gives_a_digest_too(name):
    model = model_for(name)
    assert Params.named(name).digest(b"abc") == model.keyed(2, bytes(3 * model.n), b"abc")


@pytest.mark.parametrize(("h", "oid"), [(10, 0xE074010A), (16, 0xE0740110)])
def test_the_two_sets_have_private_oids(h, oid):
    params = Params.named(f"xmss-keccak400_{h}_256")
    assert (params.name, params.oid, params.w) == (f"XMSS-KECCAK400_{h}_256", oid, 16)
    assert params.experimental and not params.standard and params not in Params.all_standard()
    assert Params.from_oid(oid, multi_tree=False) == params
    with pytest.raises(FormatError):
        Params.named(f"XMSS-KECCAK400_{h + 4}_256")


def test_keygen_wants_experimental_and_then_the_key_is_like_any_other():
    Path("seeds").write_bytes(bytes(range(96)))
    line = "keygen --key key --pub pub --no-passphrase --params XMSS-KECCAK400_10_256"
    assert "--experimental" in run(line, 2).err and not Path("key").exists()
    run(f"{line} --experimental --seed-file seeds --unused 0:1024")
    assert PublicKey.load("pub").root.hex() in DOCS
    run("sign --key key seeds"), run("sign --key key seeds")
    run("verify --pub pub seeds")
    run("verify --pub pub pub --sig seeds.sig", 1)
