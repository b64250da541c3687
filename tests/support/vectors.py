"""Other implementations' test vectors, which live outside the project, and how to run them."""

import json
import os
from pathlib import Path
from typing import Any

from winterleaf import Engine, Params
from winterleaf.native.calls import MemoryStore
from winterleaf.native.signer import Signer

SHARED = Path(os.environ.get("WINTERLEAF_SHARED", Path(__file__).parents[3] / "shared"))
VECTORS = SHARED / "vectors"

Vector = dict[str, Any]


def load(kind: str) -> list[Vector]:
    """The vectors for "keygen", "sign" or "verify", each with a `name`."""
    return [
        {**vector, "name": f"{path.stem}-{position}-{vector['params']}"}
        for path in sorted((VECTORS / kind).glob("*.json"))
        for position, vector in enumerate(json.loads(path.read_text()))
    ]


def is_tall(vector: Vector) -> bool:
    return Params.named(vector["params"]).tree_height > 10


class Runner:
    """Runs keygen and sign vectors on one engine.

    Sets with the same seeds, hash and tree height have the same trees, so each is built once.
    """

    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.stores: dict[object, MemoryStore] = {}

    def keygen(self, vector: Vector) -> tuple[Signer, bytes]:
        """Returns the signer and its public key."""
        params = Params.named(vector["params"])
        seeds = bytes.fromhex(vector["sk_seed"] + vector["sk_prf"] + vector["pub_seed"])
        trees = (seeds, vector["derivation"], params.hash, params.tree_height)
        store = self.stores.setdefault(trees, MemoryStore())
        signer = Signer(params, vector["derivation"], seeds, self.engine, store)
        return signer, signer.keygen()

    def sign(self, vector: Vector) -> bytes:
        signer, _ = self.keygen(vector)
        reservation = signer.reserve(vector["index"], signer.params.capacity, 1, lambda _: None)
        return signer.sign(reservation, [bytes.fromhex(vector["message"])])
