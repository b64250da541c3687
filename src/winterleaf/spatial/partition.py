"""Partitions key generation into fused tiles, and estimates how long they take.

A chain passes w + 1 stages: seed expansion, its steps, and the fold. A plan cuts them into a
pipeline of tiles, and repeats that pipeline. Each copy takes an equal run of the key's chains,
wherever leaves begin and end, and folds them as far as it can. The copies form a tree, up which
they hand the nodes whose siblings lie elsewhere.
"""

from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from ..errors import FormatError
from ..params import Params
from .array import Array
from .fused import Fused, Stages
from .graph import HOST, Graph
from .hashing import ADDRESS_BYTES
from .tree import Tree


@dataclass(frozen=True, order=True)
class Plan:
    depth: int  # tiles in a copy: at 1 a tile fuses every stage, and at w + 1 none
    copies: int
    cached: bool = True  # whether seed expansion and the PRF keep their first block
    fan_in: int = 2  # the most copies that hand their nodes to one


@lru_cache(1024)
def _cut(loads: tuple[int, ...], parts: int) -> list[range]:
    """Cuts loads into so many runs that the heaviest is as light as can be."""

    def starts(limit: int) -> list[int]:
        found, total = [0], loads[0]
        for i, load in enumerate(loads[1:], 1):
            if total + load > limit or len(loads) - i <= parts - len(found):
                found.append(i)
                total = 0
            total += load
        return found

    limits = range(sum(loads) + 1)
    least = bisect_left(limits, True, max(loads), key=lambda limit: len(starts(limit)) <= parts)
    return [range(start, stop) for start, stop in pairwise([*starts(least), len(loads)])]


def _share(items: range, parts: int) -> list[range]:
    """Divides the work into nearly equal runs, and leaves out the empty ones."""
    edges = [len(items) * part // parts for part in range(parts + 1)]
    return [items[start:stop] for start, stop in pairwise(edges) if start < stop]


class Partition:
    """A plan, worked out for one parameter set and one array's costs."""

    def __init__(self, plan: Plan, params: Params, array: Array) -> None:
        self.plan, self._params, self._tree = plan, params, Tree(params)
        limits = {"depth": params.w + 1, "copies": min(self._tree.chains, array.tiles), "fan_in": 8}
        for name, most in limits.items():
            if not 1 <= getattr(plan, name) <= most:
                raise FormatError(f"for {params} on {array.name}, {name} must be from 1 to {most}")
        self._prices = prices = self._empty_graph().prices(array)
        loads = (prices.secret, *[prices.step] * (params.w - 1), prices.parent)
        self._pipeline = [
            Stages(0 in run, range(max(run[0] - 1, 0), min(run[-1], params.w - 1)), params.w in run)
            for run in _cut(loads, plan.depth)
        ]
        # The cycles of each tile for one chain, without the fold's hashes.
        self._periods = [
            (prices.secret if stages.expands else prices.transfer)
            + len(stages.steps) * prices.step
            + (0 if stages.folds else prices.transfer)
            + prices.restart
            for stages in self._pipeline
        ]
        self._pace = self._pace_with(self._empty_graph().slots(array))

    def graph(self) -> Graph:
        graph, last_tile = self._empty_graph(), dict[range, int]()
        for run in self._runs():
            branches = self._branches(run)
            writers = [last_tile[branch] for branch in branches]
            handed = tuple(map(self._remaining, branches))
            for part, stages in enumerate(self._pipeline):
                name = f"copy{run[0]}" + (f".part{part}" if self.plan.depth > 1 else "")
                program = Fused(stages, self._chains(run[:1]), handed)
                last_tile[run] = graph.add(name, program, *writers)
                writers, handed = [last_tile[run]], (sum(handed),)
        graph.connect(len(graph.tiles) - 1, HOST)
        return graph

    def lower_bound(self) -> int:
        """A lower bound on `estimate`, which is quick to compute."""
        chains = self._tree.chains // self.plan.copies
        return self._own_cycles(chains, max(chains - 2 * self._tree.height, 0))

    def estimate(self) -> int:
        """The cycles until the root, without simulating."""
        prices, finish = self._prices, dict[range, int]()
        relay = 2 * prices.transfer * (self.plan.depth - 1)
        for run in self._runs():
            chains, held = len(self._chains(run[:1])), self._remaining(run[:1])
            clock = self._own_cycles(chains, chains - held)
            for branch in self._branches(run):
                handed, left = self._remaining(branch), self._remaining(range(run[0], branch.stop))
                clock = max(clock, finish[branch] + relay)
                clock += handed * (prices.transfer + prices.restart)
                clock += (held + handed - left) * prices.parent
                held = left
            finish[run] = clock + prices.transfer
        return finish[range(self.plan.copies)]

    def _pace_with(self, slots: int) -> int:
        """The cycles from one chain to the next before the fold. One chain in 2^(k + 1) sets off k
        hashes there, which stall the pipeline if its last FIFO cannot cover them."""
        *earlier, last = self._periods
        if not earlier:
            return 0
        covered = (slots + 1) * max(earlier)
        bursts = (last + k * self._prices.parent for k in range(self._tree.height))
        return max(earlier) + sum(max(b - covered, 0) >> (k + 1) for k, b in enumerate(bursts))

    def _own_cycles(self, chains: int, parents: int) -> int:
        """The pipeline fills once, and then its slowest tile sets the pace."""
        paced = (chains - 1) * self._pace
        folding = (chains - 1) * self._periods[-1] + parents * self._prices.parent
        first_blocks = 2 * self._prices.first_block * self.plan.cached
        return first_blocks + sum(self._periods) + max(paced, folding)

    def _empty_graph(self) -> Graph:
        cached = frozenset({"seed", "prf"} if self.plan.cached else ())
        return Graph(self._params, ADDRESS_BYTES + self._params.n, cached)

    def _chains(self, copies: range) -> range:
        start, stop = (self._tree.chains * i // self.plan.copies for i in (copies[0], copies.stop))
        return range(start, stop)

    def _remaining(self, copies: range) -> int:
        return self._tree.remaining(self._chains(copies))

    def _branches(self, run: range) -> list[range]:
        """The first of a run of copies collects from the first of each of these."""
        return _share(run[1:], self.plan.fan_in)

    def _runs(self) -> list[range]:
        """For each copy, itself and those below it. A run comes after its branches."""
        runs, unvisited = [], [range(self.plan.copies)]
        while unvisited:
            runs.append(unvisited.pop())
            unvisited += reversed(self._branches(runs[-1]))
        return runs[::-1]
