"""The mapping of Wu and Arafin: a kernel to a tile, and four leaves at a time."""

from ..params import Params
from . import kernels
from .graph import HOST, Graph
from .hashing import ADDRESS_BYTES
from .tree import Tree

COPIES = 4


def empty_graph(params: Params) -> Graph:
    """PUB_SEED travels with each address and value. The paper counts two compressions for a
    secret, which SP 800-208's derivation takes only from a cached first block."""
    return Graph(params, ADDRESS_BYTES + 2 * params.n, frozenset({"seed"}))


def add_thash_f(graph: Graph, name: str, step: int, writer: int) -> int:
    spill = graph.add(f"{name}.spill", kernels.SpillF(), writer)
    key = graph.add(f"{name}.key", kernels.PrfF(step, 0), spill)
    mask = graph.add(f"{name}.mask", kernels.PrfF(step, 1), spill)
    return graph.add(f"{name}.f", kernels.F(), key, mask)


def add_thash_h(graph: Graph, name: str, *writers: int) -> int:
    spill = graph.add(f"{name}.spill", kernels.SpillH(), *writers)
    left = graph.add(f"{name}.left", kernels.RelayingPrf(), spill)
    graph.connect(graph.add(f"{name}.key", kernels.PrfH(0), left), left)
    right = graph.add(f"{name}.right", kernels.PrfH(2), spill)
    return graph.add(f"{name}.h", kernels.H(), left, right)


def add_wots(graph: Graph, name: str, writer: int) -> int:
    for step in range(graph.params.w - 1):
        writer = add_thash_f(graph, f"{name}.step{step}", step, writer)
    return writer


def add_leaf(graph: Graph, name: str, leaves: range) -> int:
    last = add_wots(graph, name, graph.add(f"{name}.seed", kernels.Seed(leaves)))
    for level in range(Tree(graph.params).ltree_height):
        last = add_thash_h(graph, f"{name}.ltree{level}", last)
    return last


def build(params: Params) -> Graph:
    """The copies take leaves in turn. A thash_h joins each pair, and one tile folds the rest."""
    graph, leaves = empty_graph(params), range(Tree(params).leaves)
    pairs = []
    for pair in range(min(COPIES, len(leaves)) // 2):
        copies = [add_leaf(graph, f"copy{i}", leaves[i::COPIES]) for i in (2 * pair, 2 * pair + 1)]
        pairs.append(add_thash_h(graph, f"merkle.pair{pair}", *copies))
    graph.connect(graph.add("merkle.fold", kernels.Merkle(), *pairs), HOST)
    return graph
