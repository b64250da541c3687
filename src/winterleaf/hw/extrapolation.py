"""Keygen's cycles for a tall tree, modelled as a line through two small trees."""

from collections.abc import Sequence

from ..params import Params


def with_height(params: Params, tree_height: int) -> Params:
    """The set of the same hash, w and layers, whose trees have this height."""
    shape = f"{tree_height * params.d}/{params.d}" if params.multi_tree else tree_height
    return Params.named(f"{params.name.partition('_')[0]}_{shape}_{8 * params.n}_w{params.w}")


def extrapolate(params: Params, heights: Sequence[int], cycles: Sequence[float]) -> float:
    """From the cycles of `with_height` at two heights. They are linear in a tree's leaves."""
    (few, more), (low, high) = (1 << height for height in heights), cycles
    return high + (high - low) / (more - few) * ((1 << params.tree_height) - more)
