"""SLH-DSA gives the model's bytes on every engine, and NIST's and Botan's."""

import hashlib
import json

import pytest

from winterleaf import Engine, InvalidSignature, Params, PublicKey
from winterleaf._native import ffi, lib
from winterleaf.mode import Mode
from winterleaf.native.signer import Signer
from winterleaf.native.verifier import Verifier, decode_public_key

from ..model.slh_dsa import NAMES, PREHASHES
from ..support import ENGINES, long_except, model_for, modelled_key, shared, sign_at, signer_for
from ..support.conformance import check_against_model


@pytest.fixture(params=ENGINES)
def engine(request):
    return Engine(request.param)


def outside(name):
    texts = "params", "digest", "valid", "note"
    return [
        {name: value if name in texts else bytes.fromhex(value) for name, value in v.items()}
        for v in json.loads(shared(f"vectors/slh-dsa/{name}.json").read_text())
    ]


@pytest.mark.parametrize("name", [name for name in NAMES if name.endswith("f")])
def test_the_fast_sets_match_the_model(engine, name):
    check_against_model(name, engine, [0])


@pytest.mark.parametrize("prehash", [None, *PREHASHES])
@pytest.mark.parametrize("name", ["SLH-DSA-SHA2-128f", "SLH-DSA-SHAKE-128f"])
def test_each_mode_matches_the_model_and_no_other_mode_accepts_it(name, prehash):
    context, message, key = bytes(range(255)), bytes(range(256)) * 3, modelled_key(name)
    signer, _ = signer_for(name)
    signature = signer.sign_stateless(
        Mode(context, prehash, True), lambda: [message[:5], message[5:]]
    )
    assert signature == model_for(name).sign(0, message, context, prehash)
    key.verify(message, signature, context=context, prehash=prehash)
    others = [(context[:-1], prehash), *((context, x) for x in (None, *PREHASHES) if x != prehash)]
    for other_context, other_prehash in others:
        with pytest.raises(InvalidSignature):
            key.verify(message, signature, context=other_context, prehash=other_prehash)


def test_fresh_randomness_goes_where_the_standard_has_it(monkeypatch):
    name = "SLH-DSA-SHA2-192f"
    signer, _ = signer_for(name)
    monkeypatch.setattr("os.urandom", lambda size: b"r" * size)
    expected = model_for(name).sign(0, b"", addrnd=b"r" * 24)
    assert signer.sign_stateless(Mode(), lambda: []) == expected


def test_nists_keys(engine):
    for v in outside("keygen-acvp")[:: 5 if engine.name == "portable" else 1]:
        signer = Signer(Params.named(v["params"]), "sp800-208", v["seeds"], engine)
        assert signer.keygen() == v["public_key"]


@pytest.mark.parametrize("engine", long_except(ENGINES, Engine().chosen(Params.named(NAMES[0]))))
def test_all_12_sets_give_botans_signatures(engine):
    found = outside("sign-botan")
    assert {v["params"] for v in found} == {*NAMES}
    for v in found:
        signer = Signer(Params.named(v["params"]), "sp800-208", v["seeds"], Engine(engine))
        assert signer.keygen() == v["public_key"]
        signature = sign_at(signer, None, v["message"])
        assert hashlib.new(v["digest"], signature).digest() == v["signature_digest"]


def accepts_as_encoded(v, engine):
    """NIST tests the internal function. Beginning has hashed an empty context's two bytes, which
    are still in the buffer, and this takes them out again."""
    params, signature = Params.named(v["params"]), ffi.from_buffer("uint8_t[]", v["signature"])
    try:
        verifier = Verifier(
            engine.native(params), decode_public_key(params, v["public_key"]), signature
        )
        verifier.state.message.buffered -= 2
        verifier.state.message.length -= 2 * params.hash.startswith("SHA2")
        verifier.update(v["encoded_message"])
        verifier.finish()
    except InvalidSignature:
        return False
    return True


def test_nists_verdicts(engine):
    found = outside("verify-acvp")
    assert [accepts_as_encoded(v, engine) for v in found] == [v["valid"] for v in found]
    assert {v["valid"] for v in found} == {True, False}


@pytest.mark.parametrize("threads", [1, 3, 64])
def test_threads_and_the_benchmarks_single_computation_give_the_same_bytes(threads):
    name = "SLH-DSA-SHAKE-128f"
    model, (signer, raw) = model_for(name), signer_for(name, Engine(threads=threads))
    signature = sign_at(signer, None, b"message 0")
    assert signature == model.sign(0, b"message 0")
    digest, once = model.h_msg(signature[:16], b"\0\0message 0"), ffi.new("uint8_t[]", signature)
    ffi.buffer(once)[16:] = bytes(len(once) - 16)
    assert lib.wlf_run_unchecked(signer.thread_pool, signer.key, digest, once) == lib.WLF_OK
    PublicKey(signer.params, raw).verify(b"message 0", bytes(once)[: len(signature)])
