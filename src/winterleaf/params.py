"""Parameter sets, and what each says of its keys and signatures."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from ._native import ffi, lib
from .errors import FormatError
from .status import error_of, text

DEFAULT_SET = "XMSS-SHA2_16_256"  # of a new key
BENCHMARK_SET = "XMSS-SHA2_10_256"  # of the papers' figures, and of ours

Scheme = Literal["XMSS", "XMSS^MT", "HSS", "SLH-DSA"]  # LMS is HSS with one level
Index = int | None  # a signature's, which in SLH-DSA has none
SCHEMES: dict[int, Scheme] = {lib.WLF_XMSS: "XMSS", lib.WLF_XMSSMT: "XMSS^MT", lib.WLF_HSS: "HSS"}
SLH_DSA_SCHEMES = range(lib.WLF_SLH_DSA_SHA2_128S, lib.WLF_SLH_DSA_SHAKE_256F + 1)
SCHEMES |= dict.fromkeys(SLH_DSA_SCHEMES, "SLH-DSA")

_MOST_INDICES = 2**64 - 1
_HINTS = {
    r"XMSS(MT)?-\w+?_[\d/]+_\d+": ", and a non-standard set needs its w at the end, as in _w16",
    r"(LMS|HSS).*": ", and each further _H5_W8 adds a level to one of LMS, up to 8",
    r"(SLH|SPHINCS).*": ", from SLH-DSA-SHA2-128s to SLH-DSA-SHAKE-256f",
}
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
    """One parameter set. Get it from `named`, `from_oid` or `all_standard`.

    `w` is the length of a chain, so LMS's W4 has 16. Where layers differ, it is the top one's."""

    name: str
    scheme: Scheme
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
            hint = "".join(_HINTS[like] for like in _HINTS if re.fullmatch(like, name, re.I))
            raise FormatError(
                f"{name[:80]!r} is not a parameter set; `winterleaf params` lists them{hint}"
            )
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
        """The sets of RFC 8391 and SP 800-208, then those of LMS with one level, and SLH-DSA's."""
        lists = (
            (lib.wlf_params_standard, lib.WLF_STANDARD_SETS),
            (lib.wlf_lms_params_standard, lib.WLF_LMS_SETS),
        )
        sets = []
        for fill, count in lists:
            for position in range(count):
                fill(native := ffi.new("wlf_params *"), position)
                sets.append(cls._wrap(native))
        return [*sets, *map(SlhDsaParams.of_scheme, SLH_DSA_SCHEMES)]

    @classmethod
    def fitting(cls, signature: bytes) -> list["Params"]:
        """The standard sets that could have made a signature. One of HSS names its own."""
        if named := HssParams.of_signature(signature):
            return [named]
        return [each for each in cls.all_standard() if each.fits(signature)]

    @staticmethod
    def _wrap(native: Any) -> "Params":
        name = ffi.new("char[]", lib.WLF_NAME_BYTES)
        lib.wlf_params_name(native, name)
        kinds = {"HSS": HssParams, "SLH-DSA": SlhDsaParams}
        return kinds.get(SCHEMES[native.scheme], Params)(
            name=text(name),
            scheme=SCHEMES[native.scheme],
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
    def stateless(self) -> bool:
        """Whether its keys have no indices."""
        return self.scheme == "SLH-DSA"

    @property
    def family(self) -> str:
        """Its scheme as a design lists it, whatever its layers: xmss, lms or slh-dsa."""
        return {"HSS": "lms", "SLH-DSA": "slh-dsa"}.get(self.scheme, "xmss")

    def check_stateful(self, what: str) -> None:
        if self.stateless:
            raise FormatError(
                f"{what} does not apply to {self}, which has no state and no indices. Its key file "
                "signs wherever it is, so to move it or back it up, copy it."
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

    def check_xmss(self, what: str) -> None:
        if self.family != "xmss":
            raise FormatError(f"{what} knows only XMSS and XMSS^MT, not {self}")

    def check_whole(self) -> None:
        """Raises for a set that only a public key can have."""

    @property
    def public(self) -> "Params":
        """The set as far as a public key tells it."""
        return self

    @property
    def multi_tree(self) -> bool:
        return self.d > 1

    @property
    def heights(self) -> tuple[int, ...]:
        """Of each layer's trees, from the bottom."""
        return (self.h // self.d,) * self.d

    @property
    def tree_height(self) -> int:
        """Of the top tree."""
        return self.heights[-1]

    @property
    def capacity(self) -> int:
        """How many signatures a key gives: 2^h, or as many of them as 64 bits can count."""
        return min(1 << self.h, _MOST_INDICES)

    @property
    def tree_leaves(self) -> int:
        return 1 << self.tree_height

    @property
    def lower_leaves(self) -> int:
        """The leaves below the top tree that a first signature needs. Each is computed twice."""
        return sum(2 << height for height in self.heights[:-1])

    def tree_of(self, index: int, layer: int) -> int:
        """Which tree of a layer the signature with this index passes through."""
        return index >> sum(self.heights[: layer + 1])

    @property
    def seed_bytes(self) -> int:
        return int(lib.wlf_seed_bytes(self.native))

    @property
    def seed_names(self) -> str:
        return "SK_SEED, SK_PRF, PUB_SEED"

    def split_seeds(self, seeds: bytes) -> Seeds:
        return Seeds(seeds[: self.n], seeds[self.n : 2 * self.n], seeds[2 * self.n :])

    def root_in(self, public_key: bytes) -> bytes:
        return public_key[4 : 4 + self.n]

    def pub_seed_in(self, public_key: bytes) -> bytes:
        return public_key[4 + self.n :]

    def digest(self, data: bytes) -> bytes:
        """This set's hash of any data, as a device's `wlf_digest` gives it."""
        out, engine = ffi.new("uint8_t[]", self.n), lib.wlf_engine_best(self.native)
        status = lib.wlf_digest(engine, self.native, ffi.from_buffer(data), len(data), out)
        if status != lib.WLF_OK:
            raise error_of(status)
        return bytes(ffi.buffer(out))

    def index_of(self, signature: bytes) -> Index:
        return int.from_bytes(signature[: self.index_bytes])

    def fits(self, signature: bytes) -> bool:
        """Whether these bytes have the shape of one of this set's signatures."""
        index = self.index_of(signature) or 0
        return len(signature) == self.signature_bytes and index < self.capacity

    def __str__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[Any, ...]:
        return Params.named, (self.name,)


class SlhDsaParams(Params):
    """A set of SLH-DSA. Its `oid` is the last number of its OID in RFC 9909."""

    @classmethod
    def of_scheme(cls, scheme: int) -> Params:
        key = ffi.new("wlf_public_key *")
        size = 32 + (scheme - SLH_DSA_SCHEMES.start) // 2 % 3 * 16
        if status := lib.wlf_public_key_decode(key, scheme, bytes(size), size):
            raise error_of(status)
        return cls._wrap(ffi.new("wlf_params *", key.params))

    @property
    def capacity(self) -> int:
        """FIPS 205 makes each set for so many signatures."""
        return 2**64

    @property
    def lower_leaves(self) -> int:
        """Those that the node cache has below the top tree."""
        return sum(2 << h for h in range(2 * self.tree_height, 10, self.tree_height))

    @property
    def seed_names(self) -> str:
        return "SK.seed, SK.prf, PK.seed"

    def root_in(self, public_key: bytes) -> bytes:
        return public_key[self.n :]

    def pub_seed_in(self, public_key: bytes) -> bytes:
        return public_key[: self.n]

    def index_of(self, signature: bytes) -> None:
        return None


class HssParams(Params):
    """A set of LMS or HSS, whose I stands for PUB_SEED.

    A public key does not tell its lower levels, so one of several levels has a partial set, such as
    LMS_SHA256_M32_H10_W4_L2. Its `h` is the top tree's, and its `signature_bytes` is 0."""

    @classmethod
    def of_key(cls, levels: int, lms: int, lmots: int) -> Params | None:
        """The set of a public key that starts with these three numbers, if there is one."""
        key, start = (
            ffi.new("wlf_public_key *"),
            b"".join(x.to_bytes(4) for x in (levels, lms, lmots)),
        )
        for raw in (start + bytes(lib.WLF_LMS_I_BYTES + m) for m in (24, 32)):
            if lib.wlf_public_key_decode(key, lib.WLF_HSS, raw, len(raw)) == lib.WLF_OK:
                return cls._wrap(ffi.new("wlf_params *", key.params))
        return None

    @classmethod
    def of_types(cls, types: list[tuple[int, int]]) -> Params | None:
        """The set whose levels have these typecodes, from the top, if a key can sign with it."""
        native = ffi.new("wlf_params *")
        if any(code >> 8 for level in types for code in level):
            return None
        status = lib.wlf_lms_params_from_types(native, types, len(types))
        return cls._wrap(native) if status == lib.WLF_OK else None

    @classmethod
    def of_signature(cls, signature: bytes) -> Params | None:
        types = [(level.lms, level.lmots) for level in _levels_of(signature)]
        return (cls.of_types(types) or cls.of_key(len(types), *types[0])) if types else None

    def check_whole(self) -> None:
        if not self.signature_bytes:
            raise FormatError(
                f"{self} is the set of a public key, and makes no private one. Name each level, "
                "as in LMS_SHA256_M32_H10_W4_H5_W8"
            )

    @cached_property
    def types(self) -> list[tuple[int, int]]:
        """The typecodes of the tree and of the one-time keys, for each known level from the top."""
        return [(level.lms, level.lmots) for level in self.native.types if level.lms]

    @cached_property
    def public(self) -> Params:
        return self.of_key(self.d, *self.types[0]) or self

    @cached_property
    def heights(self) -> tuple[int, ...]:
        return tuple(5 + lms % 5 * 5 for lms, _ in reversed(self.types))

    @property
    def seed_names(self) -> str:
        return "I, SEED"

    def split_seeds(self, seeds: bytes) -> Seeds:
        return Seeds(seeds[lib.WLF_LMS_I_BYTES :], b"", seeds[: lib.WLF_LMS_I_BYTES])

    def root_in(self, public_key: bytes) -> bytes:
        return public_key[-self.n :]

    def pub_seed_in(self, public_key: bytes) -> bytes:
        return public_key[12 : -self.n]

    def index_of(self, signature: bytes) -> int:
        if self.d == 1:
            return int.from_bytes(signature[4:8])
        index = 0
        for level in _levels_of(signature):
            index = index << level.height | level.q
        return index

    def fits(self, signature: bytes) -> bool:
        types = [(level.lms, level.lmots) for level in _levels_of(signature)]
        return len(types) == self.d and types[: len(self.types)] == self.types

    def last_index_beside(self, index: int) -> int:
        """The last index that the same leaf of the top tree covers."""
        return index | (1 << self.h - self.tree_height) - 1

    def top_level_of(self, signature: bytes) -> bytes:
        """The top tree's LMS signature, in an HSS signature that fits."""
        return signature[4 : _levels_of(signature)[0].end]


class _Level(NamedTuple):
    lms: int
    lmots: int
    height: int
    q: int
    end: int


def _levels_of(signature: bytes) -> list[_Level]:
    """Those of an HSS signature, from the top. Anything else has none."""
    outline = ffi.new("wlf_hss_outline *")
    if lib.wlf_hss_outline_of(outline, ffi.from_buffer(signature), len(signature)) != lib.WLF_OK:
        return []
    levels = outline.level[0 : outline.levels]
    return [_Level(x.types.lms, x.types.lmots, x.height, x.q, x.end) for x in levels]
