"""LMS, SLH-DSA and XMSS with n = 24 on the designs that list them, through the C driver."""

import json

import pytest

from winterleaf import Engine, EngineError, InvalidSignature, Params, PublicKey
from winterleaf.hw import Design, HardwareEngine, run
from winterleaf.hw.designs import SCHEMES
from winterleaf.hw.operations import Reference
from winterleaf.mode import Mode

from ..model import lms, slh_dsa
from ..support import long_except, model_for, modelled_key, shared, sign_at, signer_for
from ..support.conformance import accepts, check_against_model
from .benches import device as d

RUNGS = {
    level: Design(f"{level}-multi", level, chains=2, schemes=SCHEMES) for level in ("chain", "leaf")
}
MULTI = {"core-multi-verify": "SHA2", "core-multi": "SHA2", "core-multi-shake": "SHAKE"}
QUICKEST = "core-multi-verify", "SLH-DSA-SHA2-128s"
LMS_ALONE = Design("lms-verify", "tree", operations=("verify",), schemes=("lms",), chains=2)


def rejects(key, message, signature, engine, **options):
    with pytest.raises(InvalidSignature):
        key.verify(message, signature, engine=engine, **options)


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@pytest.mark.parametrize(
    ("design", "name", "indices"),
    [
        ("core-multi", "LMS_SHA256_M24_H5_W2", [0, 31]),
        *(
            pytest.param(*case, marks=pytest.mark.long)
            for case in [
                ("core-multi", "LMS_SHA256_M32_H5_W1", [9]),
                ("core-multi", "LMS_SHA256_M24_H5_W2_H5_W1", [31, 32]),
                ("core-multi", "XMSS-SHA2_1_192_w16", [1]),
                ("core-multi", "XMSS-SHA2_1_192_w4", [1]),
                ("core-multi", "XMSS-SHA2_1_256_w16", [1]),
                ("core-multi", "XMSSMT-SHA2_2/2_256_w16", [1, 2]),
                ("core-multi-shake", "XMSS-SHAKE_1_256_w16", [1]),
                ("core-multi-shake", "XMSS-SHAKE256_1_256_w16", [1]),
                ("core-multi-shake", "LMS_SHAKE_M24_H5_W1_H5_W2", [32]),
                ("core-multi-shake", "LMS_SHAKE_M32_H5_W4", [17]),
                ("core-multi-shake", "LMS_SHAKE_M24_H5_W1", [2]),
                ("core-multi-shake", "XMSSMT-SHAKE256_2/2_192_w16", [1, 2]),
                *(
                    (rung, name, [1])
                    for rung in RUNGS.values()
                    for name in (
                        "LMS_SHA256_M24_H5_W1",
                        "XMSS-SHA2_1_192_w16",
                        "XMSS-SHA2_1_256_w16",
                    )
                ),
            ]
        ),
    ],
    ids=lambda value: str(getattr(value, "name", value)),
)
def test_a_design_matches_the_model(design, name, indices):
    with HardwareEngine(design) as engine:
        check_against_model(name, engine, indices)


@pytest.mark.long
@pytest.mark.parametrize("name", ["LMS_SHA256_M32_H5_W8", "SLH-DSA-SHA2-128s", "SLH-DSA-SHA2-256f"])
def test_the_rungs_run_chains_and_leaves_of_each_scheme(name):
    """`run` compares with the software. A chain is one command, and so is a leaf on SHA-256."""
    steps, chains = Params.named(name).w - 1, Params.named(name).native.len
    assert run(RUNGS["chain"], ["chain"], name)["chain"] < 100 * steps
    is_whole = run(RUNGS["leaf"], ["leaf"], name)["leaf"] < 75 * (steps + 1) * chains
    assert is_whole == (name != "SLH-DSA-SHA2-256f")


@pytest.mark.parametrize("w", long_except([1, 2, 4, 8], 4))
@pytest.mark.parametrize("family", ["SHA256_M24", "SHA256_M32"])
def test_a_verifier_takes_the_tallest_tree_at_each_width(family, w):
    tree = lms.Tree(family, 25, w, bytes(range(16)), bytes(int(family[-2:])))
    raw, signature = lms.sparse_signature([tree], [2**25 - 3], b"message")
    key = PublicKey(Params.named(f"LMS_{family}_H25_W{w}"), raw)
    with HardwareEngine("core-multi-verify") as engine:
        key.verify(b"message", signature, engine=engine)
        assert engine.commands == 1
        for at in 7, 20, 100, len(signature) - 1:
            rejects(key, b"message", flipped(signature, at), engine)


@pytest.mark.long
@pytest.mark.parametrize("design", [*MULTI, LMS_ALONE], ids=lambda x: getattr(x, "name", x))
def test_outside_verdicts_of_lms(design):
    chosen = [
        {**vector, "params": PublicKey.from_bytes(bytes.fromhex(vector["public_key"])).params}
        for vector in json.loads(shared("vectors/lms/verify-standards.json").read_text())
    ]
    with HardwareEngine(design) as engine:
        chosen = [vector for vector in chosen if engine.design.has_set(vector["params"])]
        assert chosen and [accepts(v, engine) for v in chosen] == [v["valid"] for v in chosen]


@pytest.mark.parametrize(
    ("design", "name"),
    [
        pytest.param(design, name, marks=[] if (design, name) == QUICKEST else pytest.mark.long)
        for design, hash in MULTI.items()
        for name in slh_dsa.NAMES
        if hash in name
    ],
)
def test_each_set_of_slh_dsa_verifies(design, name):
    reference = Reference.of(Params.named(name))
    key, signature = reference.public_key, reference.signed(0, b"message", Engine())
    with HardwareEngine(design) as engine:
        key.verify(b"message", signature, engine=engine)
        assert (engine.commands == 1) == (key.params.hash != "SHA2-512")
        rejects(key, b"message", flipped(signature, 70), engine)
        assert engine.read(d.VERDICT) == d.INVALID


@pytest.mark.parametrize("prehash", [None, "sha256", "sha512", "shake128"])
def test_slh_dsa_verifies_in_each_mode(prehash):
    signer, raw = signer_for("SLH-DSA-SHA2-128s")
    key, message = PublicKey(signer.params, raw), bytes(range(203))
    signature = signer.sign_stateless(Mode(b"ctx", prehash), lambda: [message])
    with HardwareEngine("core-multi-verify") as engine:
        key.verify(message, signature, engine=engine, context=b"ctx", prehash=prehash)
        rejects(key, message, signature, engine, prehash=prehash)


@pytest.mark.long
@pytest.mark.parametrize(
    ("design", "name"),
    [
        ("core-multi", "SLH-DSA-SHA2-128f"),
        ("core-multi-shake", "SLH-DSA-SHAKE-128f"),
        ("core-multi-shake", "SLH-DSA-SHAKE-256f"),
    ],
)
def test_slh_dsa_signs_as_the_software_does(design, name):
    """The model is held to that software elsewhere. 256f fills the buffer."""
    with HardwareEngine(design) as engine:
        signer, raw = signer_for(name, engine)
        assert raw == modelled_key(name).raw
        assert sign_at(signer, 0, b"m") == sign_at(signer_for(name)[0], 0, b"m")
        assert "SHAKE-128f" not in name or engine.command_cycles < 5_900_000


@pytest.mark.long
@pytest.mark.parametrize(
    ("design", "name", "most"),
    [
        ("core-multi-verify", "LMS_SHA256_M24_H15_W4", 33_000),
        ("core-multi-verify", "SLH-DSA-SHA2-128s", 155_000),
        ("core-multi-shake", "SLH-DSA-SHAKE-128s", 70_000),
    ],
)
def test_verifying_stays_within_its_cycles(design, name, most):
    assert 0.8 * most < run(design, ["verify"], name)["verify"] <= most


def test_one_device_goes_from_scheme_to_scheme():
    names = ["LMS_SHA256_M24_H5_W2", "XMSS-SHA2_1_256_w16", "LMS_SHA256_M32_H5_W1"]
    names += ["XMSS-SHA2_1_192_w16", "LMS_SHA256_M24_H5_W1_H5_W2", "XMSSMT-SHA2_2/2_256_w16"]
    with HardwareEngine("core-multi-verify") as engine:
        for name in 2 * names:
            modelled_key(name).verify(b"m", model_for(name).sign(1, b"m"), engine=engine)


@pytest.mark.parametrize(
    ("design", "name"),
    [
        ("core-multi-verify", "LMS_SHAKE_M32_H5_W2"),
        ("core-multi-shake", "SLH-DSA-SHA2-128s"),
        ("core-multi", "XMSS-SHA2_10_512"),
        ("core-verify", "LMS_SHA256_M32_H5_W2"),
        (LMS_ALONE, "XMSS-SHA2_10_256"),
        (LMS_ALONE, "SLH-DSA-SHA2-128s"),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_a_set_that_a_design_lacks_is_refused_before_any_work(design, name):
    with pytest.raises(EngineError, match=f"serves only .* and this key is {name}"):
        HardwareEngine(design).native(Params.named(name))


@pytest.mark.parametrize(
    ("design", "name", "words"),
    [
        ("core-multi-verify", "SLH-DSA-SHAKE-128f", "on the design core-multi-shake"),
        ("core-verify", "LMS_SHA256_M24_H5_W4", "only XMSS, and this .* design core-multi."),
        ("core-multi", "XMSS-SHA2_10_512", "on no named design"),
        (Design("own", "leaf", schemes=("slh-dsa",)), "XMSS-SHA2_10_256", "LMS with SHA-256 alone"),
    ],
)
def test_that_refusal_says_what_would_serve(design, name, words):
    with pytest.raises(EngineError, match=words):
        HardwareEngine(design).native(Params.named(name))
