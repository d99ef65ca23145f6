"""HashLife: a quadtree in which each node remembers its own future.

Nothing spreads faster than a square a generation. So a node of side 4n decides its *middle*, the
square of side 2n at its center, for n generations. That is the node's *successor*, and it is found
from the successors of smaller nodes:

1. Nine overlapping nodes of side 2n cover the node, three by three. Their successors, n / 2
   generations on, tile a square of side 3n.
2. Four overlapping nodes of side 2n cover that square. Their successors, another n / 2
   generations on, are the four quarters of the answer.

A shorter jump takes the plain middles in step 1 if it is under n / 2, and gives the rest of its
generations to step 2. The recursion ends at 32x32 squares, which the rule's circuit steps directly.
Equal content is one node, and each successor is found only once: whatever repeats in space or
in time costs nothing more.
"""

from abc import abstractmethod
from typing import Any

from life.space.forest import LEAF, MAX_LEVEL, SIDE, Forest

from ..automaton import Automaton
from .blocks import Blocks


class ArenaFullError(Exception):
    """An arena has used its share of the memory. Its nodes stay valid."""


class Arena(Forest[int]):
    """A forest of numbered nodes that can find successors. One is in Python, and its twin in C."""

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
    def _count(self, node: int) -> int:
        """The live cells of a node that is at most of `countable_level`."""


class BitsArena(Arena):
    """The twin of `native/c/arena.c` and `hashlife.c`.

    A node's *content* is its four children, or for a leaf its integer.
    """

    work_a_byte = 90

    def __init__(self, automaton: Automaton, budget: int) -> None:
        super().__init__()
        self._blocks = Blocks(automaton)
        self._bytes_a_node = 200 + 30 * automaton.planes
        self._room = budget // self._bytes_a_node
        self._numbers: dict[object, int] = {}  # each node by its content
        self._contents: list[Any] = [None]  # no node is 0, so that 0 can mean "not yet known"
        self._full = [0]  # each node's successor after the longest jump that its level allows
        self._partial: dict[tuple[int, int], int] = {}  # and after shorter jumps
        self._counts: dict[int, int] = {}

    def size(self) -> int:
        return (len(self._contents) + len(self._partial) + len(self._counts)) * self._bytes_a_node

    def leaf(self, tile: bytes) -> int:
        content = self._blocks.leaf(tile)
        return self._numbers.get(content) or self._added(content)

    def tile(self, leaf: int) -> bytes:
        return self._blocks.tile(self._contents[leaf])

    def join(self, nw: int, ne: int, sw: int, se: int) -> int:
        content = nw, ne, sw, se
        return self._numbers.get(content) or self._added(content)

    def children(self, node: int) -> tuple[int, ...]:
        children: tuple[int, ...] = self._contents[node]
        return children

    def successor(self, node: int, level: int, steps: int) -> int:
        if result := self._partial.get((node, steps)):
            return result
        if level == LEAF + 1:
            result = self._middle_leaf(node, steps)
        elif not steps:
            nw, ne, sw, se = map(self.children, self.children(node))
            result = self.join(nw[3], ne[2], sw[1], se[0])
        else:
            first_half, rest = divmod(steps, 1 << level - 3)
            nine = [
                self._longest(part, level - 1) if first_half else self.successor(part, level - 1, 0)
                for part in self._nine(node)
            ]
            result = self.join(
                *[self.successor(part, level - 1, rest) for part in self._four(*nine)]
            )
        self._partial[node, steps] = result
        return result

    def _longest(self, node: int, level: int) -> int:
        """The successor after 2^(level - 2) generations. Most of the time is spent here."""
        full = self._full
        if full[node]:
            return full[node]
        if level == LEAF + 1:
            result = self._middle_leaf(node, SIDE // 2)
        else:
            nine = [full[part] or self._longest(part, level - 1) for part in self._nine(node)]
            four = [full[part] or self._longest(part, level - 1) for part in self._four(*nine)]
            result = self.join(*four)
        full[node] = result
        return result

    def _nine(self, node: int) -> list[int]:
        """The nine overlapping nodes that cover a node, row by row."""
        contents, known, added = self._contents, self._numbers.get, self._added
        nw, ne, sw, se = contents[node]
        # Its 4x4 grandchildren, named by their rows a to d and their columns 1 to 4.
        _, a2, b1, b2 = contents[nw]
        a3, _, b3, b4 = contents[ne]
        c1, c2, _, d2 = contents[sw]
        c3, c4, d3, _ = contents[se]
        north, west, middle = (a2, a3, b2, b3), (b1, b2, c1, c2), (b2, b3, c2, c3)
        east, south = (b3, b4, c3, c4), (c2, c3, d2, d3)
        return [
            nw,
            known(north) or added(north),
            ne,
            known(west) or added(west),
            known(middle) or added(middle),
            known(east) or added(east),
            sw,
            known(south) or added(south),
            se,
        ]

    def _four(self, *nine: int) -> list[int]:
        """The four overlapping nodes that cover three by three nodes."""
        a1, a2, a3, b1, b2, b3, c1, c2, c3 = nine
        known, added = self._numbers.get, self._added
        nw, ne, sw, se = (a1, a2, b1, b2), (a2, a3, b2, b3), (b1, b2, c1, c2), (b2, b3, c2, c3)
        return [
            known(nw) or added(nw),
            known(ne) or added(ne),
            known(sw) or added(sw),
            known(se) or added(se),
        ]

    def _middle_leaf(self, node: int, steps: int) -> int:
        contents = self._contents
        nw, ne, sw, se = contents[node]
        content = self._blocks.middle(contents[nw], contents[ne], contents[sw], contents[se], steps)
        return self._numbers.get(content) or self._added(content)

    def _added(self, content: object) -> int:
        node = len(self._contents)
        if node + len(self._partial) > self._room:
            raise ArenaFullError
        # In this order, Ctrl-C at any point leaves the arena sound.
        self._full.append(0)
        self._contents.append(content)
        self._numbers[content] = node
        return node

    def _count(self, node: int) -> int:
        content = self._contents[node]
        if isinstance(content, int):
            return self._blocks.living(content)
        if node not in self._counts:
            self._counts[node] = sum(map(self._count, content))
        return self._counts[node]
