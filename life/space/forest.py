"""What can be done with a quadtree's nodes, however they are stored, and the store of `Tree`s.

A node of level n is a square 2^n cells across. A leaf has level 4, and holds a *tile*: a byte for
each of its 16x16 squares. Any other node has four children of the level below. A *root* has
children, and is centered on row 0 and column 0.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from functools import cache
from types import MethodType
from typing import Any, Generic, TypeVar
from weakref import ref

from .box import Box
from .raster import filled_part
from .region import LEAF, SIDE

TILE = Box(0, 0, SIDE, SIDE)
MAX_LEVEL = 200  # trees are walked by recursion, which Python limits
NW, NE, SW, SE = range(4)  # the order of a node's children

N = TypeVar("N")
Other = TypeVar("Other")
V = TypeVar("V")


class WeakValues(Generic[V]):
    """Like `weakref.WeakValueDictionary`, but an entry is removed without running Python code.

    Python drops a Ctrl-C that arrives during such code. Trees free nodes so often that with the
    standard class about one Ctrl-C in a hundred is lost.
    """

    def __init__(self) -> None:
        self._references: dict[Hashable, ref[V]] = {}
        self._remove = self._references.pop

    def get(self, key: Hashable) -> V | None:
        """The value, unless it has gone."""
        reference = self._references.get(key)
        return reference() if reference else None

    def __setitem__(self, key: Hashable, value: V) -> None:
        self._references[key] = self._reference(key, value)

    def setdefault(self, key: Hashable, value: V) -> V:
        """In one step, so that threads which both have a value for a key agree on one."""
        return self._references.setdefault(key, self._reference(key, value))() or value

    def values(self) -> list[V]:
        """The values that are still alive."""
        values = [reference() for reference in self._references.copy().values()]
        return [value for value in values if value is not None]

    def _reference(self, key: Hashable, value: V) -> ref[V]:
        # When the value goes, this calls `self._references.pop(key, reference)`.
        return ref(value, MethodType(self._remove, key))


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
        """The four children of a node that is no leaf."""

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
        source: Forest[Other],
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


class Node:
    """Lives for as long as it is used. Made only by `leaf` and `join`, and compared by identity."""

    __slots__ = ("__weakref__", "_counts", "children", "level", "tile")

    def __init__(self, level: int, children: tuple[Node, ...], tile: bytes) -> None:
        self.level, self.children, self.tile = level, children, tile
        self._counts: dict[int, int] | None = None

    def counts(self) -> dict[int, int]:
        """For each state but the background, how many squares have it. Empty for a blank node."""
        if self._counts is None:
            filled = self.tile.translate(None, b"\0")
            counts = {state: filled.count(state) for state in set(filled)}
            for child in self.children:
                for state, count in child.counts().items():
                    counts[state] = counts.get(state, 0) + count
            self._counts = counts
        return self._counts

    def is_blank(self) -> bool:
        """Whether it is all background."""
        return self is blank(self.level)

    def __reduce__(self) -> tuple[Callable[..., Node], tuple[Any, ...]]:
        return _rebuilt, (self.children or self.tile,)


class _Nodes(Forest[Node]):
    def __init__(self) -> None:
        super().__init__()
        self._by_content: WeakValues[Node] = WeakValues()

    def leaf(self, tile: bytes) -> Node:
        known = self._by_content
        return known.get(tile) or known.setdefault(tile, Node(LEAF, (), tile))

    def join(self, nw: Node, ne: Node, sw: Node, se: Node) -> Node:
        known, children = self._by_content, (nw, ne, sw, se)
        return known.get(children) or known.setdefault(children, Node(nw.level + 1, children, b""))

    def tile(self, leaf: Node) -> bytes:
        return leaf.tile

    def children(self, node: Node) -> tuple[Node, ...]:
        return node.children


NODES = _Nodes()
leaf, join, blank = NODES.leaf, NODES.join, NODES.blank


def _rebuilt(content: bytes | tuple[Node, ...]) -> Node:
    return leaf(content) if isinstance(content, bytes) else join(*content)


def cut(block: Node, top: int, left: int) -> Node:
    """The node of half the side that starts at any row and column of the block's first quarter."""

    @cache
    def cut_from(nw: Node, ne: Node, sw: Node, se: Node) -> Node:
        side = 1 << nw.level
        row, column = top % side, left % side
        if not row and not column:
            return nw
        if nw.level == LEAF:
            west, east = nw.tile + sw.tile, ne.tile + se.tile
            starts = range(row * SIDE, (row + SIDE) * SIDE, SIDE)
            rows = [west[at + column : at + SIDE] + east[at : at + column] for at in starts]
            return leaf(b"".join(rows))
        # The 4x4 grandchildren. Each child of the result is cut from 2x2 of them.
        grid = [
            (*west.children[half : half + 2], *east.children[half : half + 2])
            for west, east in ((nw, ne), (sw, se))
            for half in (NW, SW)
        ]
        y, x = 2 * row // side, 2 * column // side
        corners = (y, x), (y, x + 1), (y + 1, x), (y + 1, x + 1)
        return join(*(cut_from(*grid[y][x : x + 2], *grid[y + 1][x : x + 2]) for y, x in corners))

    return cut_from(*block.children)
