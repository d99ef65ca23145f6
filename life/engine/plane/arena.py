"""HashLife: a quadtree in which each node remembers its own future.

Nothing spreads faster than a square a generation. So a node of side 4n decides its *middle*, the
square of side 2n at its center, for n generations. That is the node's *successor*, and it is found
from the successors of smaller nodes:

1. Nine overlapping nodes of side 2n cover the node, three by three. Their successors, n / 2
   generations on, tile a square of side 3n.
2. Four overlapping nodes of side 2n cover that square. Their successors, another n / 2
   generations on, are the four quarters of the answer.

A shorter jump takes the plain middles in step 1 if it is under n / 2, and gives the rest of its
generations to step 2. The recursion ends at four leaves, which are stepped directly: 32x32 squares
by a circuit, or 8x8 by a lookup. Equal content is one node, and each successor is found only once:
whatever repeats in space or in time costs nothing more.
"""

from abc import abstractmethod
from collections import defaultdict
from itertools import pairwise, product
from operator import itemgetter
from typing import Any

from life.space.forest import MAX_LEVEL, NE, NW, SE, SW, TILE, Forest
from life.space.region import LEAF, SIDE

from .blocks import BitBlocks, ByteBlocks

BYTES_A_RESULT = 50  # for each cached successor or population
Grid = list[list[int]]  # rows of nodes

# The squares of a tile in the order of its 16 small leaves: by quarter, and by quarter of that.
_BY_LEAF = [
    (top + down + row) * SIDE + left + right + column
    for top, left in product((0, 8), repeat=2)
    for down, right in product((0, 4), repeat=2)
    for row, column in product(range(4), repeat=2)
]
_in_order_of_leaves = itemgetter(*_BY_LEAF)
_in_order_of_rows = itemgetter(*sorted(range(TILE.area), key=_BY_LEAF.__getitem__))


class ArenaFullError(Exception):
    """An arena has used its share of the memory. Its nodes stay valid."""


class Arena(Forest[int]):
    """A forest of numbered nodes that can find successors. There is one in Python and one in C."""

    leaf_level = LEAF  # a lookup's leaves are smaller, and 16 of them stand for a forest's leaf
    countable_level = MAX_LEVEL  # the highest that `_count` can take
    work_a_byte: int  # what it takes to grow by a byte, in the unit that `choice` explains

    def __init__(self) -> None:
        super().__init__()
        self._large_populations: dict[int, int] = {}

    @abstractmethod
    def successor(self, node: int, level: int, steps: int) -> int:
        """The middle of a node, from 1 to under 2^(level - 2) generations later."""

    @abstractmethod
    def size(self) -> int:
        """Roughly the bytes in use."""

    def leaf(self, tile: bytes) -> int:
        if self.leaf_level == LEAF:
            return self._own_leaf(tile)
        states = bytes(_in_order_of_leaves(tile))
        leaves = [self._own_leaf(states[at : at + 16]) for at in range(0, TILE.area, 16)]
        return self.join(*[self.join(*leaves[at : at + 4]) for at in range(0, 16, 4)])

    def tile(self, leaf: int) -> bytes:
        if self.leaf_level == LEAF:
            return self._own_tile(leaf)
        leaves = [small for quarter in self.children(leaf) for small in self.children(quarter)]
        return bytes(_in_order_of_rows(b"".join(map(self._own_tile, leaves))))

    def after(self, root: int, level: int, steps: int) -> tuple[int, int]:
        """A root and its level some generations later."""
        # The pattern must lie in the middle of the middle, with a gap around it to grow into.
        needed = max(level + 2, (steps - 1).bit_length() + 3)
        for smaller in range(level, needed):
            root = self.expanded(root, smaller)
        self.blank(needed)  # so that measuring the result needs no new node
        return self.trimmed(self.successor(root, needed, steps), needed - 1)

    def population(self, node: int, level: int) -> int:
        """The number of live cells, however large."""
        if level <= self.countable_level:
            return self._count(node)
        if node not in self._large_populations:
            counts = [self.population(child, level - 1) for child in self.children(node)]
            self._large_populations[node] = sum(counts)
        return self._large_populations[node]

    @abstractmethod
    def _own_leaf(self, states: bytes) -> int:
        """The node of `leaf_level` with these states."""

    @abstractmethod
    def _own_tile(self, leaf: int) -> bytes:
        """The states of such a node."""

    @abstractmethod
    def _count(self, node: int) -> int:
        """The live cells of a node that is at most of `countable_level`."""


class PythonArena(Arena):
    """The Python version of `native/c/arena.c` and `hashlife.c`.

    A node's *content* is its four children, or for a leaf what the blocks make of its states.
    """

    work_a_byte = 200

    def __init__(self, blocks: BitBlocks | ByteBlocks, budget: int) -> None:
        super().__init__()
        self._blocks, self.leaf_level = blocks, blocks.level
        self._size, self._budget = 0, budget
        self._contents: list[Any] = []  # by node
        self._nodes: dict[object, int] = {}  # by content
        self._successors: dict[int, dict[int, int]] = defaultdict(dict)  # by steps, then by node
        self._counts: dict[int, int] = {}

    def size(self) -> int:
        return self._size

    def join(self, nw: int, ne: int, sw: int, se: int) -> int:
        return self._node((nw, ne, sw, se))

    def children(self, node: int) -> tuple[int, ...]:
        children: tuple[int, ...] = self._contents[node]
        return children

    def successor(self, node: int, level: int, steps: int) -> int:
        known = self._successors[steps]
        if node in known:
            return known[node]
        nw, ne, sw, se = [self._contents[child] for child in self._contents[node]]
        if level == self.leaf_level + 1:
            result = self._node(self._blocks.middle(nw, ne, sw, se, steps))
        elif steps == 0:
            result = self.join(nw[SE], ne[SW], sw[NE], se[NW])
        else:
            half = 1 << level - 3
            first = half if steps >= half else 0
            rows = [nw[:2] + ne[:2], nw[2:] + ne[2:], sw[:2] + se[:2], sw[2:] + se[2:]]
            nine = self._overlapping_successors(rows, level - 1, first)
            north, south = self._overlapping_successors(nine, level - 1, steps - first)
            result = self.join(*north, *south)
        known[node] = result
        self._size += BYTES_A_RESULT
        return result

    def _overlapping_successors(self, rows: Grid, level: int, steps: int) -> Grid:
        """Join each two by two nodes of a grid into one of this level, and take its successor."""
        return [
            [
                self.successor(self._node((top[n], top[n + 1], low[n], low[n + 1])), level, steps)
                for n in range(len(top) - 1)
            ]
            for top, low in pairwise(rows)
        ]

    def _node(self, content: object) -> int:
        node = self._nodes.get(content)
        if node is None:
            if self._size > self._budget:
                raise ArenaFullError
            node = len(self._contents)
            self._contents.append(content)  # first, so that Ctrl-C leaves the arena sound
            self._nodes[content] = node
            self._size += self._blocks.bytes_a_node
        return node

    def _own_leaf(self, states: bytes) -> int:
        return self._node(self._blocks.leaf(states))

    def _own_tile(self, leaf: int) -> bytes:
        return self._blocks.tile(self._contents[leaf])

    def _count(self, node: int) -> int:
        content = self._contents[node]
        if not isinstance(content, tuple):
            return self._blocks.living(content)
        if node not in self._counts:
            self._counts[node] = sum(map(self._count, content))
            self._size += BYTES_A_RESULT
        return self._counts[node]
