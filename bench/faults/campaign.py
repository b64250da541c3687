"""One design signing with one toy key, and the flips that are tried on it."""

import random
from collections import Counter
from collections.abc import Iterator
from ctypes import c_bool, c_int, c_uint32, c_uint64
from dataclasses import dataclass

from winterleaf.hw import registers as regs
from winterleaf.hw.simulation import Model, Signatures

from ..variants import TOY, UNCHECKED, Variant
from . import netlist

OUTCOMES = "right", "alert", "wrong", "nothing"  # the last is neither a signature nor an alert

_FUNCTIONS: Signatures = {
    "transfer": (c_uint32, c_bool, c_uint32, c_uint32),
    "rehearse": (c_uint64, c_uint32),
    "right_word": (c_uint32, c_uint32),
    "run": (c_int, c_uint64, c_uint32, c_uint32, c_uint32),
}
_LEN, _LEAF = 6, 2  # a toy one-time key's chains; the leaf that signs, in a tree of height 2
_SEEDS = {regs.REG_PUB_SEED: bytes(range(32)), regs.REG_SK_SEED: bytes(range(32, 64))}
_DIGEST = bytes(range(90, 154))


@dataclass(frozen=True)
class Toy:
    scheme: int
    height: int
    values: int  # that SIGN leaves in the buffer


TOYS = {
    "XMSS": Toy(regs.SCHEME_KIND_XMSS, 2, _LEN + 2),
    "LMS": Toy(regs.SCHEME_KIND_LMS | 2 << regs.SCHEME_WIDTH_SHIFT, 2, _LEN + 2),
    "SLH-DSA": Toy(
        regs.SCHEME_KIND_SLH_DSA
        | regs.SCHEME_SIZE_N16 << regs.SCHEME_SIZE_SHIFT
        | 1 << regs.SCHEME_FAST_SHIFT,
        1,
        2 * 3 + 2 * (_LEN + 1),
    ),
}


@dataclass(frozen=True, order=True)
class Flip:
    cycle: int
    site: int
    bit: int  # counted through the site's rows


class Campaign:
    """It makes the key on the design itself, and stops just after writing SIGN."""

    def __init__(self, design: str, scheme: str, *, checked: bool = True) -> None:
        library, self.sites = netlist.build(
            Variant.of(design, TOY + (() if checked else UNCHECKED))
        )
        self._model, toy = Model(library, "wlf_faults", _FUNCTIONS), TOYS[scheme]
        self._start(toy, regs.SET_HASH_SHAKE256 * ("shake" in design), scheme == "SLH-DSA")
        self.cycles = int(self._model.call("rehearse", toy.values))
        words = [self._model.call("right_word", i) for i in range(8 * toy.values)]
        if not self.cycles or not all(any(words[i : i + 8]) for i in range(0, len(words), 8)):
            raise RuntimeError(f"with no fault, {design} gives no signature of {scheme}")

    def _read(self, offset: int) -> int:
        return int(self._model.call("transfer", False, offset, 0))

    def _write(self, offset: int, *words: int) -> None:
        for i, word in enumerate(words):
            self._model.call("transfer", True, offset + 4 * i * (offset != regs.REG_DATA), word)

    def _run(self, op: int = 0, variant: int = 0) -> None:
        if op:
            self._write(regs.REG_COMMAND, op | variant << regs.COMMAND_VARIANT_SHIFT)
        while self._read(regs.REG_STATUS) & 1 << regs.STATUS_BUSY_SHIFT:
            pass

    def _node(self, slot: int) -> list[int]:
        self._write(regs.REG_ADDRESS, 1 << regs.ADDRESS_NODES_SHIFT | 8 * slot)
        return [self._read(regs.REG_DATA) for _ in range(8)]

    def _start(self, toy: Toy, hash: int, stateless: bool) -> None:
        self._run()
        self._write(regs.REG_SCHEME, toy.scheme)
        self._write(regs.REG_SET, toy.height | hash << regs.SET_HASH_SHIFT)
        for offset, seed in _SEEDS.items():
            self._write(offset, *_words(seed))
        self._write(regs.REG_FIRST, _LEAF, _LEAF + 1)
        self._run(regs.OP_LOAD_SEEDS, 0 if stateless else regs.LOAD_GUARDED)
        self._write(regs.REG_LAYER, int(stateless))
        self._run(regs.OP_KEYGEN)
        root, path = self._node(1), self._node(4 + _LEAF ^ 1) + self._node(2 + _LEAF // 2 ^ 1)
        self._write(regs.REG_ADDRESS, 0)
        self._write(regs.REG_DATA, *root, *_words(_DIGEST))
        if not stateless:
            self._write(regs.REG_ADDRESS, 8 * (regs.BUFFER_WOTS + _LEN))
            self._write(regs.REG_DATA, *path)
            self._write(regs.REG_LEAF, _LEAF)
        variant = 0 if stateless else regs.OPERATION_ONE_LAYER
        self._write(regs.REG_COMMAND, regs.OP_SIGN | variant << regs.COMMAND_VARIANT_SHIFT)

    def _bits(self, *, data: bool) -> Iterator[tuple[int, int]]:
        for number, site in enumerate(self.sites):
            if site.holds_data == data and "u_nodes" not in site.name:  # which SIGN does not read
                yield from ((number, bit) for bit in range(site.bits))

    def control(self, chance: random.Random) -> list[Flip]:
        """Each bit that is not data, on a cycle of its own."""
        return [Flip(chance.randrange(self.cycles), *bit) for bit in self._bits(data=False)]

    def data(self, chance: random.Random, count: int) -> list[Flip]:
        bits = chance.choices(list(self._bits(data=True)), k=count)
        return [Flip(chance.randrange(self.cycles), *bit) for bit in bits]

    def run(self, flips: list[Flip]) -> dict[Flip, str]:
        """It only goes forwards in time, so it takes all flips in one call."""

        def outcome(flip: Flip) -> str:
            row, bit = divmod(flip.bit, self.sites[flip.site].width)
            return OUTCOMES[int(self._model.call("run", flip.cycle, flip.site, row, bit))]

        outcomes = {flip: outcome(flip) for flip in sorted(flips)}
        self._model.close()
        return outcomes

    def failures(self, outcomes: dict[Flip, str]) -> Counter[str]:
        failed = (item for item in outcomes.items() if item[1] not in ("right", "alert"))
        return Counter(f"{outcome}: {self.sites[flip.site].name}" for flip, outcome in failed)


def _words(data: bytes) -> list[int]:
    return [int.from_bytes(data[i : i + 4], "little") for i in range(0, len(data), 4)]
