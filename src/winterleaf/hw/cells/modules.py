"""Says which module each cell of a flat netlist came from.

The mapper works across modules and keeps few names. So both netlists, before and after it, are
evaluated on the same random values, and a net that behaves like one from before inherits its
module. Any other gate counts with the first cell that it feeds.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterable

from .netlist import Cell, Module, Net

Scope = tuple[str, ...]  # instances, from the top down

_TESTS = 2048
_ALL = (1 << _TESTS) - 1
_RAREST = 16  # a net that changes in fewer tests could match another by chance
_IN_MEMORY = re.compile(r"\.g_memory\.|\.g_registers\.g_row\[1\]\.")  # wlf_ram's generate blocks


def _scope(name: str) -> Scope:
    """The instances in a net's name, each a u_NAME. A generate loop's copies count as one."""
    return tuple(re.findall(r"(?:^|(?<=\.))u_(\w+)[\[\]\d]*\.", name))


def memories(unmapped: Module) -> set[Scope]:
    """The instances of wlf_ram that have more than one word, and the instances inside those."""
    return {_scope(name) for name in unmapped.json["netnames"] if _IN_MEMORY.search(name)}


def _driver(names: list[str]) -> Scope:
    """A net has a name in each module that it passes. Its driver is the deepest that it does not
    enter, or if there is none, the parent of the first that it does."""
    entered = {_scope(name) for name in names if name.endswith(("_i", "_ni"))}
    if others := [scope for scope in map(_scope, names) if scope not in entered]:
        return max(others, key=len)
    return min(sorted(entered), key=len)[:-1]


def _named(module: Module) -> dict[Net, Scope]:
    names = defaultdict(list)
    for name, wire in module.json["netnames"].items():
        for net in [] if wire["hide_name"] else wire["bits"]:
            names[net].append(name)
    return {net: _driver(aliases) for net, aliases in names.items()}


def _spread(module: Module, known: dict[Net, Scope]) -> dict[Net, Scope]:
    """Gives each net that has no scope yet the scope of a cell that it feeds."""
    scopes = dict(known)
    for cell in [*module.stores, *reversed(module.gates)]:
        for net in cell.inputs:
            scopes.setdefault(net, _of(cell, scopes))
    return scopes


def _of(cell: Cell, scopes: dict[Net, Scope]) -> Scope:
    return next((scopes[net] for net in cell.outputs if net in scopes), ())


def _behaviours(module: Module) -> Iterable[tuple[Net, int]]:
    """Each net's values in the random tests, sources first, if they vary enough to tell it by.
    A net and its inverse get the same values."""
    groups = [("", module.inputs), *((cell.name, cell.outputs) for cell in module.stores)]
    sources = {
        net: random.Random(f"{name} {index}").getrandbits(_TESTS)
        for name, nets in groups
        for index, net in enumerate(nets)
    }
    for net, value in module.evaluate(sources).items():
        value = min(value & _ALL, ~value & _ALL)
        if _RAREST <= value.bit_count() <= _TESTS - _RAREST:
            yield net, value


def owners(unmapped: Module, mapped: Module) -> dict[str, Scope]:
    """The scope of each mapped cell, by the cell's name."""
    before = _spread(unmapped, _named(unmapped))
    behaving: dict[int, Scope] = {}
    ports = set(unmapped.inputs)
    for net, behaviour in _behaviours(unmapped):
        if net not in ports:
            behaving.setdefault(behaviour, before.get(net, ()))
    matched = {net: behaving[value] for net, value in _behaviours(mapped) if value in behaving}
    outputs = zip(mapped.outputs, unmapped.outputs, strict=True)
    after = _spread(mapped, {new: before.get(old, ()) for new, old in outputs} | matched)
    return {cell.name: _of(cell, after) for cell in mapped.cells}
