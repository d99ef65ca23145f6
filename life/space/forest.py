"""What can be done with a quadtree's nodes, however they are stored.

A node of level n is a square 2^n cells across. A leaf has level 4, and holds a *tile*: a byte for
each of its 16x16 squares. Any other node has four children of the level below. A *root* has
children, and is centered on row 0 and column 0.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, TypeVar

from life.plumbing.weak import WeakValues
from life.space.box import Box
from life.space.raster import filled_part

LEAF = 4  # a leaf's level
SIDE = 1 << LEAF
TILE = Box(0, 0, SIDE, SIDE)
MAX_LEVEL = 200  # trees are walked by recursion, which Python limits
NW, NE, SW, SE = range(4)  # the order of a node's children

N = TypeVar("N")
Other = TypeVar("Other")


class Forest(ABC, Generic[N]):
    """A store of nodes of type `N`, in which equal content is always the same node."""

    def __init__(self) -> None:
        self._blanks: dict[int, N] = {}

    @abstractmethod
    def leaf(self, tile: bytes) -> N:
        """The node with these 16x16 states."""

    @abstractmethod
    def join(self, nw: N, ne: N, sw: N, se: N) -> N:
        """The node with these children."""

    @abstractmethod
    def tile(self, leaf: N) -> bytes:
        """A leaf's states."""

    @abstractmethod
    def children(self, node: N) -> Sequence[N]:
        """Any other node's children."""

    def blank(self, level: int) -> N:
        """The node that is all background."""
        if level not in self._blanks:
            if level == LEAF:
                self._blanks[level] = self.leaf(bytes(TILE.area))
            else:
                self._blanks[level] = self.join(*[self.blank(level - 1)] * 4)
        return self._blanks[level]

    def expanded(self, root: N, level: int) -> N:
        """A node of twice the side, with this one in its middle."""
        nw, ne, sw, se = self.children(root)
        empty = self.blank(level - 1)
        return self.join(
            self.join(empty, empty, empty, nw),
            self.join(empty, empty, ne, empty),
            self.join(empty, sw, empty, empty),
            self.join(se, empty, empty, empty),
        )

    def trimmed(self, root: N, level: int) -> tuple[N, int]:
        """The smallest root with the same cells, and its level."""
        while level > LEAF + 1:
            nw, ne, sw, se = map(self.children, self.children(root))
            inner, empty = (nw[SE], ne[SW], sw[NE], se[NW]), self.blank(level - 2)
            if [*nw, *ne, *sw, *se].count(empty) - inner.count(empty) < 12:
                break  # one of the twelve outer grandchildren has cells
            root, level = self.join(*inner), level - 1
        return root, level

    def bounds(self, root: N, level: int) -> Box:
        """The smallest box that holds all but the background."""
        if root == self.blank(level):
            return Box()
        half = 1 << level - 1
        above, top = self._outermost(root, level, (NW, NE))
        before, left = self._outermost(root, level, (NW, SW))
        below, bottom = self._outermost(root, level, (SW, SE))
        after, right = self._outermost(root, level, (NE, SE))
        return Box.between(
            top=-half + above + top.top,
            left=-half + before + left.left,
            bottom=half - below - (SIDE - bottom.bottom),
            right=half - after - (SIDE - right.right),
        )

    def distinct_nodes(self, root: N, level: int) -> int:
        """How many different nodes a tree has, which is what it costs."""
        count, layer = 1, {root}
        for _ in range(level - LEAF):
            layer = {child for node in layer for child in self.children(node)}
            count += len(layer)
        return count

    def filled_nodes(self, root: N, level: int, most: float) -> int:
        """How many nodes aren't blank, with a shared one counted each time. Stops past `most`."""
        count, layer = 1, [root]
        while level > LEAF and count <= most:
            level -= 1
            empty = self.blank(level)
            layer = [child for node in layer for child in self.children(node) if child != empty]
            count += len(layer)
        return count

    def copied(
        self,
        source: "Forest[Other]",
        root: Other,
        level: int,
        known: dict[Other, N] | WeakValues[N],
    ) -> N:
        """A tree of another forest as one of this. `known` keeps the nodes copied so far."""
        result = known.get(root)
        if result is None:
            if level == LEAF:
                result = self.leaf(source.tile(root))
            else:
                children = source.children(root)
                result = self.join(*[self.copied(source, n, level - 1, known) for n in children])
            known[root] = result
        return result

    def _outermost(self, root: N, root_level: int, side: tuple[int, int]) -> tuple[int, Box]:
        """Finds the leaves that reach furthest to the side where these two children lie.

        Gives the gap between them and the root's edge, and the part of a tile that they fill.
        """
        gap, layer = 0, {root}
        for level in reversed(range(LEAF, root_level)):
            families = [self.children(node) for node in layer]
            empty = {self.blank(level)}
            layer = {family[child] for family in families for child in side} - empty
            if not layer:
                gap += 1 << level
                layer = {child for family in families for child in family} - empty
        together = 0
        for leaf in layer:
            together |= int.from_bytes(self.tile(leaf))
        return gap, filled_part(together.to_bytes(TILE.area), TILE)
