"""The cost model: the cycles that each thing takes a tile."""

from collections.abc import Set
from dataclasses import dataclass

from ..params import Params
from .array import Costs
from .hashing import ADDRESS_BYTES, blocks, key_blocks


@dataclass(frozen=True, slots=True)
class Prices:
    secret: int
    prf: int
    f: int
    h: int
    first_block: int  # paid once by a kernel that caches it
    transfer: int  # a message through one port: its writer and its reader both pay
    restart: int

    @classmethod
    def of(cls, params: Params, costs: Costs, cached: Set[str], message_bytes: int) -> "Prices":
        """`cached` names the kernels that keep their first block."""
        first_block = key_blocks(params) * costs.compression

        def price(kernel: str, data_bytes: int) -> int:
            return blocks(params, data_bytes) * costs.compression - first_block * (kernel in cached)

        return cls(
            secret=price("seed", params.n + ADDRESS_BYTES),
            prf=price("prf", ADDRESS_BYTES),
            f=price("f", params.n),
            h=price("h", 2 * params.n),
            first_block=first_block,
            transfer=round(message_bytes * costs.byte),
            restart=costs.restart,
        )

    @property
    def step(self) -> int:
        return 2 * self.prf + self.f

    @property
    def parent(self) -> int:
        return 3 * self.prf + self.h
