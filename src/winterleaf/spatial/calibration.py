"""The rows of the paper's Table 2 as graphs, and the fit of an array's costs to the first three."""

from bisect import bisect_left
from collections.abc import Callable
from dataclasses import replace

from ..errors import FormatError
from ..params import Params
from . import axios
from .array import Array, Costs
from .graph import HOST, Graph
from .hashing import Hasher
from .placement import place
from .simulation import simulate
from .tree import Tree


def _cycles(graph: Graph, last: int, array: Array, chains: int, results: int) -> int:
    """The host gives the starts of so many chains, and waits for the results."""
    graph.connect(last, HOST)
    hasher = Hasher(graph.params, bytes(graph.params.seed_bytes))
    given = [(node, hasher.secret(node)) for node in map(hasher.tree.bottom, range(chains))]
    return simulate(place(graph, array), hasher, given, results).cycles


def thash_f_cycles(params: Params, array: Array) -> int:
    """One step of one chain, on four tiles."""
    graph = axios.empty_graph(params)
    return _cycles(graph, axios.add_thash_f(graph, "step", 0, HOST), array, 1, 1)


def wots_cycles(params: Params, array: Array) -> int:
    """From the secrets of one leaf to its WOTS+ public key."""
    graph, chains = axios.empty_graph(params), Tree(params).len
    return _cycles(graph, axios.add_wots(graph, "wots", HOST), array, chains, chains)


def leaf_cycles(params: Params, array: Array) -> int:
    """From the seeds to one leaf."""
    graph = axios.empty_graph(params)
    return _cycles(graph, axios.add_leaf(graph, "leaf", range(1)), array, 0, 1)


def _solve(cycles: Callable[[int], int], target: int, row: str) -> int:
    """The argument at which a rising function comes nearest to the target."""
    if cycles(0) > target:
        raise FormatError(f"the {row} row is below the {cycles(0):,} cycles that the others imply")
    above = bisect_left(range(target), target, 1, key=cycles)
    return min(above - 1, above, key=lambda argument: abs(cycles(argument) - target))


def fit(params: Params, array: Array, *, prf: int, thash_f: int, wots: int) -> Costs:
    """Each row, in cycles, fixes one cost. The PRF row is taken as one compression. A lone
    thash_f adds only its transfers, and a pipeline of them adds the restarts."""
    message_bytes = axios.empty_graph(params).message_bytes

    def costing(transfer: int, restart: int) -> Array:
        costs = Costs(prf, round(transfer / message_bytes, 3), restart)
        return replace(array, costs={params.hash: costs})

    transfer = _solve(lambda x: thash_f_cycles(params, costing(x, 0)), thash_f, "thash_f")
    restart = _solve(lambda x: wots_cycles(params, costing(transfer, x)), wots, "WOTS+")
    return costing(transfer, restart).costs_for(params)
