"""Every engine gives the same bytes: as the model, and as other implementations."""

import pytest

from winterleaf import Engine, Params, PublicKey

from ..support import ENGINES, model_for, signer_for, vectors
from ..support.conformance import accepts, check_against_model, outside

FAMILIES = [
    "SHA2_{}_256",
    "SHA2_{}_512",
    "SHA2_{}_192",
    "SHAKE_{}_256",
    "SHAKE_{}_512",
    "SHAKE256_{}_256",
    "SHAKE256_{}_192",
]
XMSS_SETS = [params for params in Params.all_standard() if "XMSS" in params.scheme]


@pytest.fixture(params=ENGINES)
def engine(request):
    return Engine(request.param)


def test_the_known_root(engine):
    _, raw = signer_for("XMSS-SHA2_10_256", engine)
    assert raw[4:36].hex() == "9d898033e37af48e6a116f8b15651cc26773467007ad19375d38c23c690c3483"


@pytest.mark.parametrize("derivation", ["sp800-208", "legacy"])
@pytest.mark.parametrize("family", FAMILIES)
def test_one_tree_matches_the_model(engine, family, derivation):
    check_against_model(f"XMSS-{family.format(4)}_w16", engine, [0, 5, 15], derivation)


@pytest.mark.parametrize("derivation", ["sp800-208", "legacy"])
@pytest.mark.parametrize("family", FAMILIES)
def test_layers_match_the_model_across_borders(engine, family, derivation):
    check_against_model(f"XMSSMT-{family.format('6/3')}_w16", engine, [3, 4, 16, 63], derivation)


@pytest.mark.long
@pytest.mark.parametrize("family", FAMILIES)
def test_indices_past_32_bits_match_the_model(engine, family):
    name = f"XMSSMT-{family.format('60/30')}_w4"
    check_against_model(name, engine, [2**40 + 2**32 + 1, 2**60 - 1])


@pytest.mark.parametrize("w", [2, 4, 8, 32, 64, 128, 256])
@pytest.mark.parametrize("family", ["SHA2_4_256", "SHA2_3_512", "SHAKE256_3_192"])
def test_every_w_matches_the_model(engine, family, w):
    check_against_model(f"XMSS-{family}_w{w}", engine, [1, 6])


@pytest.mark.long
@pytest.mark.parametrize("family", FAMILIES)
def test_messages_of_every_length_around_the_blocks_match_the_model(engine, family):
    name = f"XMSS-{family.format(1)}_w2"
    key = PublicKey(Params.named(name), signer_for(name, engine)[1])
    for size in [*range(180), 1000]:
        message = bytes(range(250)) * 4
        key.verify(message[:size], model_for(name).sign(1, message[:size]), engine=engine)


def test_outside_verdicts(engine):
    assert [v["name"] for v in outside("verify") if accepts(v, engine) != v["valid"]] == []


@pytest.mark.long
@pytest.mark.parametrize(
    ("engine", "hash_and_n"),
    [
        (name, family)
        for name in ENGINES
        for family in sorted({(params.hash, params.n) for params in XMSS_SETS})
        if name != "shani" or family == ("SHA2-256", 32)  # its others are the vector engines' code
    ],
    ids=str,
    indirect=["engine"],
)
def test_outside_keys_and_signatures(engine, hash_and_n):
    def of_this_family(kind):
        sets = ((vector, Params.named(vector["params"])) for vector in outside(kind))
        found = [vector for vector, params in sets if (params.hash, params.n) == hash_and_n]
        assert found
        return found

    runner = vectors.Runner(engine)
    for vector in of_this_family("keygen"):
        assert runner.keygen(vector)[1].hex() == vector["public_key"], vector["name"]
    for vector in of_this_family("sign"):
        assert runner.sign(vector).hex() == vector["signature"], vector["name"]
