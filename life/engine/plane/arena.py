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

from life.space.forest import MAX_LEVEL, Forest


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
