"""Seeded property tests of the algorithm."""

import io
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from winterleaf import Engine, InvalidSignature, Params, PublicKey
from winterleaf.native.signer import Signer

from ..model.xmss import HASHES, Model
from ..support import ENGINES, LAYERED, SMALL, model_for, sign_at, signer_for


@st.composite
def parameter_sets(draw):
    function, bits = draw(st.sampled_from(list(HASHES)))
    height, d = draw(st.integers(1, 3)), draw(st.integers(1, 3))
    w = draw(st.sampled_from([2, 4, 8, 16, 32]))
    if d == 1:
        return Params.named(f"XMSS-{function}_{height}_{bits}_w{w}")
    return Params.named(f"XMSSMT-{function}_{height * d}/{d}_{bits}_w{w}")


@settings(max_examples=40)
@given(parameter_sets(), st.sampled_from(["sp800-208", "legacy"]), st.binary(), st.data())
def test_any_key_signs_any_message_as_the_model_does(params, derivation, message, data):
    seeds = data.draw(st.binary(min_size=3 * params.n, max_size=3 * params.n))
    index = data.draw(st.integers(0, params.capacity - 1))
    expected = Model(params.name, seeds, derivation).sign(index, message)
    for engine in ENGINES:
        signer = Signer(params, derivation, seeds, Engine(engine))
        signer.keygen()
        assert sign_at(signer, index, message) == expected


@given(st.binary(max_size=700), st.lists(st.integers(0, 700)))
def test_how_a_message_is_cut_changes_nothing(message, cuts):
    name = "XMSS-SHAKE_1_256_w4"
    chunks = [message[a:b] for a, b in pairwise([0, *sorted(cuts), 700])]
    assert sign_at(signer_for(name)[0], 1, *chunks) == model_for(name).sign(1, message)


@pytest.fixture(scope="module", params=[SMALL, LAYERED])
def signed(request):
    signer, raw = signer_for(request.param)
    return PublicKey(signer.params, raw), sign_at(signer, 9, b"message")


@pytest.mark.parametrize("engine", ENGINES)
def test_a_flipped_bit_in_any_value_of_a_signature_is_rejected(signed, engine):
    key, signature = signed
    for position in [*range(8), *range(8, len(signature), 31)]:
        changed = bytearray(signature)
        changed[position] ^= 1 << position % 8
        with pytest.raises(InvalidSignature):
            key.verify(b"message", changed, engine=engine)


def test_a_flipped_bit_in_any_byte_of_the_key_is_rejected(signed):
    key, signature = signed
    for position in range(4, len(key.raw)):
        changed = bytearray(key.raw)
        changed[position] ^= 1 << position % 8
        with pytest.raises(InvalidSignature):
            PublicKey(key.params, bytes(changed)).verify(b"message", signature)


def test_a_signature_with_bytes_missing_or_added_is_rejected(signed):
    key, signature = signed
    for changed in (b"", signature[:-1], signature[1:], signature + b"\0", signature * 2):
        with pytest.raises(InvalidSignature, match=f"has {len(changed)} bytes"):
            key.verify(b"message", changed)


def test_an_index_past_the_tree_is_rejected(signed):
    key, signature = signed
    size = key.params.index_bytes
    with pytest.raises(InvalidSignature, match="outside"):
        key.verify(b"message", (9 + key.params.capacity).to_bytes(size) + signature[size:])


def test_every_kind_of_message_is_the_same_message(signed, tmp_path):
    key, signature = signed
    (tmp_path / "file").write_bytes(b"message")
    strided = memoryview(b"m.e.s.s.a.g.e.")[::2]
    for message in (bytearray(b"message"), strided, io.BytesIO(b"message"), tmp_path / "file"):
        key.verify(message, signature)
    for ambiguous in ("message", io.StringIO("message")):
        with pytest.raises(TypeError):
            key.verify(ambiguous, signature)


@pytest.mark.parametrize("threads", [1, 2, 5, 64])
def test_the_number_of_threads_changes_nothing(threads):
    assert signer_for(SMALL, Engine(threads=threads))[1][4:36] == model_for(SMALL).root
