"""Parameter sets."""

import re
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ._native import ffi, lib
from .errors import FormatError
from .status import error_of, text

DEFAULT_SET = "XMSS-SHA2_16_256"  # of a new key
BENCHMARK_SET = "XMSS-SHA2_10_256"  # of the papers' figures, and of ours

_HASHES = {
    lib.WLF_SHA256: "SHA2-256",
    lib.WLF_SHA512: "SHA2-512",
    lib.WLF_SHAKE128: "SHAKE128",
    lib.WLF_SHAKE256: "SHAKE256",
    lib.WLF_KECCAK400: "KECCAK400",
}


class Seeds(NamedTuple):
    sk_seed: bytes
    sk_prf: bytes
    pub_seed: bytes


@dataclass(frozen=True)
class Params:
    """One parameter set. Get it from `named`, `from_oid` or `all_standard`."""

    name: str
    oid: int
    standard: bool
    hash: str
    n: int
    w: int
    h: int
    d: int
    index_bytes: int
    public_key_bytes: int
    signature_bytes: int
    native: Any = field(compare=False, repr=False)

    @classmethod
    def named(cls, name: "str | Params") -> "Params":
        """Takes any letter case. A non-standard set spells out its w: XMSS-SHA2_4_256_w16."""
        if isinstance(name, Params):
            return name
        native = ffi.new("wlf_params *")
        name = name.strip()
        if not name.isprintable() or lib.wlf_params_from_name(native, name.encode()) != lib.WLF_OK:
            hint = "`winterleaf params` lists them"
            if re.fullmatch(r"XMSS(MT)?-\w+?_[\d/]+_\d+", name, re.IGNORECASE):
                hint += ", and a non-standard set needs its w at the end, as in _w16"
            raise FormatError(f"{name[:60]!r} is not a parameter set; {hint}")
        return cls._wrap(native)

    @classmethod
    def from_oid(cls, oid: int, *, multi_tree: bool) -> "Params":
        native = ffi.new("wlf_params *")
        scheme = lib.WLF_XMSSMT if multi_tree else lib.WLF_XMSS
        if oid >> 32 or lib.wlf_params_from_oid(native, scheme, oid) != lib.WLF_OK:
            raise FormatError(f"no {'XMSS^MT' if multi_tree else 'XMSS'} set has OID {oid:#010x}")
        return cls._wrap(native)

    @classmethod
    def all_standard(cls) -> list["Params"]:
        """The sets of RFC 8391 and SP 800-208."""
        natives = [ffi.new("wlf_params *") for _ in range(lib.WLF_STANDARD_SETS)]
        for position, native in enumerate(natives):
            lib.wlf_params_standard(native, position)
        return [cls._wrap(native) for native in natives]

    @classmethod
    def _wrap(cls, native: Any) -> "Params":
        name = ffi.new("char[]", lib.WLF_NAME_BYTES)
        lib.wlf_params_name(native, name)
        return cls(
            name=text(name),
            oid=native.oid,
            standard=native.standard,
            hash=_HASHES[native.hash],
            n=native.n,
            w=1 << native.log_w,
            h=native.h,
            d=native.d,
            index_bytes=native.index_bytes,
            public_key_bytes=lib.wlf_public_key_bytes(native),
            signature_bytes=lib.wlf_signature_bytes(native),
            native=native,
        )

    @property
    def experimental(self) -> bool:
        """Whether its hash is the mote's, which no standard defines."""
        return self.hash == _HASHES[lib.WLF_KECCAK400]

    def check_standard_hash(self, *, unless: bool) -> None:
        if self.experimental and not unless:
            raise FormatError(
                f"{self} uses a hash that is no standard, and is weaker than those that are. To "
                "make the key all the same, add --experimental, or experimental=True in Python."
            )

    @property
    def multi_tree(self) -> bool:
        return self.d > 1

    @property
    def tree_height(self) -> int:
        return self.h // self.d

    @property
    def capacity(self) -> int:
        """How many signatures a key gives."""
        return 1 << self.h

    @property
    def tree_leaves(self) -> int:
        return 1 << self.tree_height

    @property
    def lower_leaves(self) -> int:
        """The leaves below the top tree that a first signature needs. Each is computed twice."""
        return 2 * (self.d - 1) * self.tree_leaves

    def tree_of(self, index: int, layer: int) -> int:
        """Which tree of a layer the signature with this index passes through."""
        return index >> (layer + 1) * self.tree_height

    @property
    def seed_bytes(self) -> int:
        return int(lib.wlf_seed_bytes(self.native))

    def split_seeds(self, seeds: bytes) -> Seeds:
        return Seeds(seeds[: self.n], seeds[self.n : 2 * self.n], seeds[2 * self.n :])

    def digest(self, data: bytes) -> bytes:
        """This set's hash of any data, as a device's `wlf_digest` gives it."""
        out, engine = ffi.new("uint8_t[]", self.n), lib.wlf_engine_best(self.native)
        status = lib.wlf_digest(engine, self.native, ffi.from_buffer(data), len(data), out)
        if status != lib.WLF_OK:
            raise error_of(status)
        return bytes(ffi.buffer(out))

    def index_of(self, signature: bytes) -> int:
        return int.from_bytes(signature[: self.index_bytes])

    def fits(self, signature: bytes) -> bool:
        """Whether these bytes have the shape of one of this set's signatures."""
        return len(signature) == self.signature_bytes and self.index_of(signature) < self.capacity

    def __str__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Any, ...]:
        return Params.named, (self.name,)
