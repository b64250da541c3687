"""Searches for the fastest plan that an array can hold."""

import heapq
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from ..params import Params
from .array import Array
from .errors import MappingError
from .partition import Partition, Plan
from .placement import Placement, place
from .tree import Tree

_SMALL = 17  # the stages of a chain, when w is 16


def _counts_to_try(most: int) -> set[int]:
    """Every small number, and then `most`, which is cut by a fifth until it is small too."""
    counts = set(range(1, min(most, _SMALL) + 1))
    while most > _SMALL:
        counts.add(most)
        most = most * 4 // 5
    return counts


def _copies(least: int, most: int) -> list[int]:
    """Powers of two are worth trying as well, as they split no subtree."""
    powers = {1 << exponent for exponent in range(most.bit_length())}
    return [count for count in _counts_to_try(most) | powers if count >= least]


def plans(params: Params, array: Array) -> list[Plan]:
    """The plans for which the array has the tiles, ports and memory."""
    found, refusals = [], []
    depths = sorted(_counts_to_try(min(params.w + 1, array.tiles)))
    for depth, cached, inputs in product(depths, (False, True), range(array.streams_in + 1)):
        most = min(array.tiles // depth, Tree(params).chains if inputs else 1)
        if most <= inputs:
            continue
        # More copies than these ask no more of any one tile.
        fewest = Plan(depth, inputs + 1, cached, max(inputs, 1))
        try:
            Partition(fewest, params, array).graph().check(array)
        except MappingError as refusal:
            refusals.append(refusal)
        else:
            found += [replace(fewest, copies=count) for count in _copies(fewest.copies, most)]
    if not found:
        raise MappingError(f"no mapping fits: with every kernel fused, {refusals[0]}")
    return found


def _fastest_first(partitions: list[Partition]) -> Iterator[Partition]:
    """Estimates only those whose lower bound comes to the front. Ties go to the simpler plan."""
    queue = [(each.lower_bound(), each.plan, False, each) for each in partitions]
    heapq.heapify(queue)
    while queue:
        _, plan, estimated, partition = heapq.heappop(queue)
        if estimated:
            yield partition
        else:
            heapq.heappush(queue, (partition.estimate(), plan, True, partition))


def best(params: Params, array: Array) -> tuple[Plan, Placement]:
    """The fastest plan that also routes. A single copy is a line of tiles, which always does."""
    array.costs_for(params)
    most_copies = dict.fromkeys(range(1, array.streams_in + 1), array.tiles)
    for partition in _fastest_first([Partition(p, params, array) for p in plans(params, array)]):
        plan = partition.plan
        if plan.copies <= most_copies[plan.fan_in]:
            try:
                return plan, place(partition.graph(), array)
            except MappingError:
                # Routing is slow to fail, so skip the plans whose trees are no easier.
                for fan_in in range(plan.fan_in, array.streams_in + 1):
                    most_copies[fan_in] = min(most_copies[fan_in], plan.copies // 2)
    raise MappingError(f"no mapping can be routed on {array.name}. Raise its link_streams.")
