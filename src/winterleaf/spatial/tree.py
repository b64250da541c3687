"""The L-trees and the Merkle tree as one binary tree, whose bottom row is every chain of the key.

Nodes are numbered as in a heap: the root is 1, and the children of i are 2i and 2i + 1. Each L-tree
is padded to a power of two with nodes that do not exist, and a node beside such a gap rises as it
is. So one fold serves both kinds of tree.
"""

import struct

from ..params import Params

Node = int
ROOT: Node = 1

_OTS, _LTREE, _TREE = range(3)
_address = struct.Struct(">IQ4I").pack


class Tree:
    """A key's only tree or, in XMSS^MT, its top one. Addresses lack their last word, keyAndMask."""

    def __init__(self, params: Params) -> None:
        self.len = int(params.native.len)
        self.leaves = params.tree_leaves
        self.chains = self.leaves * self.len
        self.ltree_height = (self.len - 1).bit_length()
        self.height = self.ltree_height + params.tree_height
        self._layer = params.d - 1
        self._first = 1 << self.height
        self._within_leaf = (1 << self.ltree_height) - 1

    def bottom(self, chain: int) -> Node:
        """The node of a chain, where chains are counted through the whole key."""
        leaf, index = divmod(chain, self.len)
        return self._first + (leaf << self.ltree_height) + index

    def chain_of(self, bottom: Node) -> tuple[int, int]:
        """Its leaf, and its index there."""
        return (bottom - self._first) >> self.ltree_height, bottom & self._within_leaf

    def level(self, node: Node) -> int:
        return self.height + 1 - node.bit_length()

    def exists(self, node: Node) -> bool:
        return (node << self.level(node)) & self._within_leaf < self.len

    def is_alone(self, node: Node) -> bool:
        return not self.exists(node ^ 1)

    def step_address(self, bottom: Node, step: int) -> bytes:
        leaf, index = self.chain_of(bottom)
        return _address(self._layer, 0, _OTS, leaf, index, step)

    def parent_address(self, child: Node) -> bytes:
        level = self.level(child)
        leaf, index = self.chain_of(child << level)
        if level < self.ltree_height:
            return _address(self._layer, 0, _LTREE, leaf, level, index >> (level + 1))
        level -= self.ltree_height
        return _address(self._layer, 0, _TREE, 0, level, leaf >> (level + 1))

    def remaining(self, chains: range) -> int:
        """How many nodes are left of these chains once all siblings among them are joined."""
        low, high, count = self.bottom(chains.start), self.bottom(chains.stop), 0
        while low < high:
            count += (low & 1 and self.exists(low)) + (high & 1)
            low, high = (low + 1) >> 1, high >> 1
        return count
