"""Every engine gives the same bytes: as the model, and as other implementations."""

import pytest

from winterleaf import Engine, FormatError, InvalidSignature, Params, PublicKey

from . import vectors
from .support import ENGINES, model_for, shared, sign_at, signer_for

FAMILIES = [
    "SHA2_{}_256",
    "SHA2_{}_512",
    "SHA2_{}_192",
    "SHAKE_{}_256",
    "SHAKE_{}_512",
    "SHAKE256_{}_256",
    "SHAKE256_{}_192",
]


@pytest.fixture(params=ENGINES)
def engine(request):
    return Engine(request.param)


def check_against_model(name, engine, indices, derivation="sp800-208"):
    model = model_for(name, derivation)
    signer, raw = signer_for(name, engine, derivation)
    assert raw[4:] == model.root + model.seed
    key = PublicKey(signer.params, raw)
    for index in indices:
        message = b"message %d" % index
        signature = model.sign(index, message)
        assert sign_at(signer, index, message) == signature
        key.verify(message, signature, engine=engine)
        with pytest.raises(InvalidSignature):
            key.verify(message + b"!", signature, engine=engine)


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


@pytest.mark.parametrize("family", FAMILIES)
def test_indices_past_32_bits_match_the_model(engine, family):
    name = f"XMSSMT-{family.format('60/30')}_w4"
    check_against_model(name, engine, [2**40 + 2**32 + 1, 2**60 - 1])


@pytest.mark.parametrize("w", [2, 4, 8, 32, 64, 128, 256])
@pytest.mark.parametrize("family", ["SHA2_4_256", "SHA2_3_512", "SHAKE256_3_192"])
def test_every_w_matches_the_model(engine, family, w):
    check_against_model(f"XMSS-{family}_w{w}", engine, [1, 6])


@pytest.mark.parametrize("family", FAMILIES)
def test_messages_of_every_length_around_the_blocks_match_the_model(engine, family):
    name = f"XMSS-{family.format(1)}_w2"
    key = PublicKey(Params.named(name), signer_for(name, engine)[1])
    for size in [*range(180), 1000]:
        message = bytes(range(250)) * 4
        key.verify(message[:size], model_for(name).sign(1, message[:size]), engine=engine)


def outside(kind):
    shared(f"vectors/{kind}")
    found = [v for v in vectors.load(kind) if kind == "verify" or not vectors.is_tall(v)]
    assert len(found) > 70
    return found


def accepts(vector, engine):
    try:
        key = PublicKey.from_bytes(bytes.fromhex(vector["public_key"]), vector["params"])
        message, signature = bytes.fromhex(vector["message"]), bytes.fromhex(vector["signature"])
        key.verify(message, signature, engine=engine)
    except (InvalidSignature, FormatError):
        return False
    return True


def test_outside_verdicts(engine):
    assert [v["name"] for v in outside("verify") if accepts(v, engine) != v["valid"]] == []


@pytest.mark.parametrize(
    "hash_and_n", sorted({(p.hash, p.n) for p in Params.all_standard()}), ids=str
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
