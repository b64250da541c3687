"""The configurable cores: their designs, their names, and their entries in a designs file."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from itertools import product

import tomli_w

from ...errors import FormatError
from ...params import Params
from ..designs import OPERATIONS, Design
from ..operations import set_for

HASHES = {"sha256": "SHA-256", "shake": "SHAKE128"}
NAMED = Design.built_in()
SIX = range(1, 7)
HEIGHT = 10  # of the tree that every figure is for


def _shape(design: Design) -> Design:
    return replace(design, name="any", summary="")


def family(design: Design) -> Design:
    """A key that is equal for designs which differ only in their hash cores and chains."""
    return replace(_shape(design), cores=1, chains=1)


def _core(hash: str, w: int, cores: int, chains: int, operations: tuple[str, ...]) -> Design:
    if hash not in HASHES:
        raise FormatError(f"{hash[:60]!r} is not a hash to sweep; choose from {', '.join(HASHES)}")
    name = ["core", *([hash] if hash == "shake" else [])]
    name += [*(() if operations == OPERATIONS else operations), f"{cores}x{chains}"]
    return Design(
        "-".join(name + ([f"w{w}"] if w != 16 else [])),
        "tree",
        summary=f"{', '.join(operations)} on {HASHES[hash]}; hash cores: {cores}, chains: {chains}",
        cached=hash == "sha256",
        cores=cores,
        chains=chains,
        hash=hash,
        w=w,
        operations=operations,
        kept_levels=0 if operations == ("verify",) else NAMED["core-1x1"].kept_levels,
    )


def grid(
    cores: Iterable[int] = SIX,
    chains: Iterable[int] = SIX,
    hashes: Iterable[str] = tuple(HASHES),
    ws: Iterable[int] = (16,),
    operations: Iterable[str] = OPERATIONS,
) -> list[Design]:
    """Every combination. One that is a named design has that name, and so shares its builds."""
    wanted = set(operations)
    if not wanted or not wanted <= set(OPERATIONS):
        raise FormatError(f"a core's operations are some of {', '.join(OPERATIONS)}")
    ordered = tuple(name for name in OPERATIONS if name in wanted)
    named = {_shape(design): design for design in NAMED.values()}
    designs = (_core(*values, ordered) for values in product(hashes, ws, cores, chains))
    return list(dict.fromkeys(named.get(_shape(design), design) for design in designs))


def shipped_grid() -> list[Design]:
    """The 6 by 6 sweep of each hash, and the small SHA-256 cores that only verify."""
    return grid() + grid(range(1, 5), range(1, 4), ["sha256"], operations=["verify"])


def params_of(design: Design, height: int = HEIGHT) -> Params:
    """The set that a design's figures are for."""
    return set_for(design.hash, design.w, height)


def lanes_of(design: Design) -> int:
    """The words that it moves in a cycle, as the RTL's function of this name chooses them."""
    if design.serial:
        return 1
    most_for_two, most_for_four = (4, 10) if design.hash == "sha256" else (1, 3)
    return 2 if design.cores <= most_for_two else 4 if design.cores <= most_for_four else 8


def entry(design: Design) -> str:
    """Its table for a designs file, without the fields that have their defaults."""
    fields = asdict(design).items()
    table = {k: value for k, value in fields if k != "name" and value != getattr(Design, k, None)}
    return tomli_w.dumps({design.name: table})
