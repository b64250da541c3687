"""The checks that every engine must pass, CPU or hardware."""

import pytest

from winterleaf import FormatError, InvalidSignature, PublicKey

from . import model_for, modelled_key, shared, sign_at, signer_for, vectors


def check_against_model(name, engine, indices, derivation="sp800-208"):
    model = model_for(name, derivation)
    signer, raw = signer_for(name, engine, derivation)
    key = modelled_key(name, derivation)
    assert raw == key.raw
    for index in indices:
        message = b"message %d" % index
        signature = model.sign(index, message)
        assert sign_at(signer, index, message) == signature
        key.verify(message, signature, engine=engine)
        with pytest.raises(InvalidSignature):
            key.verify(message + b"!", signature, engine=engine)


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
