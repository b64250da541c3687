"""Every design, through the C driver: its bytes and its cycles."""

import pytest

from winterleaf import Engine, EngineError, Fault, Params, SigningKey
from winterleaf.hw import Design, HardwareEngine, operations, run
from winterleaf.hw.designs import LEVELS
from winterleaf.native.calls import MemoryStore

from ..support import long_except, model_for, sign_at, signer_for
from ..support.conformance import accepts, check_against_model, outside
from ..support.vectors import Runner

ON_THE_CPU = Runner(Engine())
LADDER = [
    name
    for name, each in Design.all().items()
    if each.hash == "sha256" and each.level in LEVELS[:4]
]
CORES = [name for name, design in Design.all().items() if design.has("tree")]
SIGNERS = [name for name in CORES if Design.named(name).does("sign")]


def families_of(design):
    shakes = ["SHAKE", "SHAKE256"]
    return {"sha256": ["SHA2"], "shake": shakes, "both": ["SHA2", *shakes]}[
        Design.named(design).hash
    ]


@pytest.mark.parametrize("design", long_except([*LADDER, "core-1x1"], "leaf", "core-1x1"))
@pytest.mark.parametrize(
    ("name", "indices", "derivation"),
    [
        ("XMSS-SHA2_2_256_w16", [2], "sp800-208"),
        ("XMSSMT-SHA2_2/2_256_w4", [3], "sp800-208"),
        ("XMSS-SHA2_1_256_w2", [1], "legacy"),
    ],
)
def test_a_design_matches_the_model(design, name, indices, derivation):
    with HardwareEngine(design) as engine:
        check_against_model(name, engine, indices, derivation)
        assert engine.cycles > 100_000


@pytest.mark.long
@pytest.mark.parametrize("design", SIGNERS)
def test_a_core_matches_the_model(design):
    first, *_, last = 2 * families_of(design)
    with HardwareEngine(design) as engine:
        check_against_model(f"XMSS-{first}_1_256_w16", engine, [1])
        check_against_model(f"XMSSMT-{last}_2/2_256_w16", engine, [1])


def one_from_each_source(kind, design):
    """For one tree, and for the fewest layers."""
    shapes = ("XMSS-{}_10_256", "XMSSMT-{}_20/2_256")
    sets = [shape.format(family) for family in families_of(design) for shape in shapes]
    return {
        (vector["name"].split("-")[0], vector["params"], vector.get("valid")): vector
        for vector in outside(kind)
        if vector["params"] in sets
    }.values()


@pytest.mark.long
@pytest.mark.parametrize("design", LADDER + CORES)
def test_outside_verdicts(design):
    chosen = one_from_each_source("verify", design)
    assert len(chosen) > 5
    with HardwareEngine(design) as engine:
        assert [v["name"] for v in chosen if accepts(v, engine) != v["valid"]] == []


@pytest.mark.long
@pytest.mark.parametrize("design", SIGNERS)
def test_outside_signatures(design):
    """The CPU builds the tree, which would take minutes to simulate."""
    chosen = [v for v in one_from_each_source("sign", design) if "MT" not in v["params"]]
    assert chosen
    with HardwareEngine(design) as engine:
        runner = Runner(engine)
        runner.stores = ON_THE_CPU.stores
        for vector in chosen:
            ON_THE_CPU.keygen(vector)
            assert runner.sign(vector).hex() == vector["signature"], vector["name"]


@pytest.mark.long
def test_a_leaf_in_a_far_tree_matches_the_model():
    """The CPU prepares the trees in use, and the hardware builds the next."""
    name, index = "XMSSMT-SHA2_36/18_256_w4", 2**36 - 5
    trees = MemoryStore()
    signer, _ = signer_for(name, store=trees)
    signer.prepare(index)
    with HardwareEngine(Design("small", "leaf", pipelined=True, chains=3, w=4)) as engine:
        signer, _ = signer_for(name, engine, store=trees)
        assert sign_at(signer, index, b"m") == model_for(name).sign(index, b"m")
        assert sign_at(signer, index + 1, b"m") == model_for(name).sign(index + 1, b"m")


@pytest.mark.long
@pytest.mark.parametrize(
    ("design", "operation", "most"),
    [
        ("chain-plain", "chain", 5_960),
        ("chain", "chain", 3_950),
        ("leaf-plain", "leaf", 447_000),
        ("leaf", "leaf", 295_000),
        ("leaf-pipelined", "leaf", 298_000),
    ],
)
def test_a_design_takes_fewer_cycles_than_its_paper(design, operation, most):
    assert 0.9 * most < run(design, [operation])[operation] <= most


def test_a_run_fails_if_the_hardware_differs(monkeypatch):
    monkeypatch.setattr(operations.Reference, "chain", lambda _, engine: engine.name.encode())
    with pytest.raises(Fault, match="differs"):
        run("chain", ["chain"])


def test_a_key_that_a_design_cannot_serve_is_refused_before_any_work():
    for name in ("XMSS-SHAKE_10_256", "XMSS-SHA2_10_512", "XMSS-SHA2_10_192"):
        with pytest.raises(EngineError, match=f"serves only SHA-256 with n = 32.*{name}"):
            HardwareEngine("leaf").native(Params.named(name))


def test_a_key_whose_engine_is_closed_gets_an_error(key):
    engine = HardwareEngine("chain")
    with SigningKey.open("key", engine=engine) as opened:
        engine.close()
        with pytest.raises(EngineError):
            opened.sign(b"message")
