"""A key file's header: all of it but the node cache. docs/key-formats.md describes the bytes."""

import hashlib
import json
from dataclasses import asdict, dataclass
from typing import Any, NamedTuple

from ..native.signer import DERIVATIONS, Derivation
from ..params import Params
from ..public_key import PublicKey
from .encryption import MacKey, StoredSeeds
from .ownership import FileRange

BLOCK_BYTES = 4096
_TEXT_BYTES = BLOCK_BYTES - 64  # before the tag and the checksum


class Damage(Exception):
    """What is wrong with a file's bytes. The caller knows the file's name, and the remedy."""


@dataclass(frozen=True)
class State:
    public_key: PublicKey
    derivation: Derivation
    seeds: StoredSeeds
    initial_count: int  # how many indices the file started with
    indices: FileRange
    pending: bool = False  # a split whose source has not yet given the range up

    def checked(self) -> "State":
        if not self.seeds.is_plausible():
            raise Damage("its encryption's parameters are impossible")
        indices, capacity = self.indices, self.public_key.params.capacity
        if self.derivation not in DERIVATIONS or not 0 <= indices.next <= indices.end <= capacity:
            raise Damage("its state is impossible")
        return self


class Extent(NamedTuple):
    """Where in the file the node cache lies. `version` is random, and changes with the cache."""

    start: int
    end: int
    version: str


class Header(NamedTuple):
    sequence: int
    state: State
    cache: Extent

    def encode(self, mac_key: MacKey) -> bytes:
        state, key = self.state, self.state.public_key
        fields = {
            "sequence": self.sequence,
            "params": key.params.name,
            "public_key": key.raw,
            "derivation": state.derivation,
            "secret": asdict(state.seeds),
            "granted": state.initial_count,
            "indices": asdict(state.indices),
            "pending": state.pending,
            "cache": self.cache._asdict(),
        }
        fields |= {"prehash": key.prehash} if key.prehash else {}
        text = json.dumps(fields, default=bytes.hex).encode().ljust(_TEXT_BYTES)
        tagged = text + mac_key.tag("header", text)
        return tagged + hashlib.sha256(tagged).digest()


def is_whole(block: bytes) -> bool:
    """The checksum tells a torn or damaged copy of the header, and needs no passphrase."""
    return len(block) == BLOCK_BYTES and hashlib.sha256(block[:-32]).digest() == block[-32:]


def decode(block: bytes, mac_key: MacKey | None) -> Header:
    """The block must pass `is_whole`. Without `mac_key` the result is not authenticated."""
    text, tag = block[:_TEXT_BYTES], block[_TEXT_BYTES:-32]
    if mac_key and not mac_key.accepts(tag, "header", text):
        raise Damage("its state fails authentication")
    try:
        fields: dict[str, Any] = json.loads(text)
        state = State(
            PublicKey(
                Params.named(fields["params"]),
                bytes.fromhex(fields["public_key"]),
                prehash=fields.get("prehash"),
            ),
            fields["derivation"],
            StoredSeeds.from_json(fields["secret"]),
            fields["granted"],
            FileRange(**fields["indices"]),
            fields["pending"],
        )
        return Header(int(fields["sequence"]), state.checked(), Extent(**fields["cache"]))
    except (ValueError, TypeError, KeyError, AttributeError):
        raise Damage("its state is impossible") from None
