"""The nodes of a quadtree. Equal content is always the very same node, so it is stored once.

A node of level n is a square 2^n cells across. A leaf has level 4, and holds a *tile*: a byte for
each of its 16x16 squares. Any other node has four children of the level below.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from threading import RLock
from typing import Any
from weakref import WeakValueDictionary

LEAF = 4  # a leaf's level
SIDE = 1 << LEAF
MAX_LEVEL = 200  # trees are walked by recursion, which Python limits
NW, NE, SW, SE = range(4)  # the order of a node's children


class Node:
    """Made only by `leaf` and `join`, and compared by identity."""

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
        return (join, self.children) if self.children else (leaf, (self.tile,))


_nodes: WeakValueDictionary[object, Node] = WeakValueDictionary()  # by their content
_making = RLock()


def leaf(tile: bytes) -> Node:
    """The node with these 16x16 states."""
    with _making:
        return _nodes.get(tile) or _nodes.setdefault(tile, Node(LEAF, (), tile))


def join(*children: Node) -> Node:
    """The node with these four children."""
    with _making:
        return _nodes.get(children) or _nodes.setdefault(
            children, Node(children[0].level + 1, children, b"")
        )


@cache
def blank(level: int) -> Node:
    """The node that is all background."""
    return leaf(bytes(SIDE * SIDE)) if level == LEAF else join(*[blank(level - 1)] * 4)


def expanded(node: Node) -> Node:
    """A node of twice the side, with this one in its middle."""
    nw, ne, sw, se = node.children
    empty = blank(nw.level)
    return join(
        join(empty, empty, empty, nw),
        join(empty, empty, ne, empty),
        join(empty, sw, empty, empty),
        join(se, empty, empty, empty),
    )


def middle(node: Node) -> Node:
    """The node of half the side in the middle of this one."""
    nw, ne, sw, se = node.children
    return join(nw.children[SE], ne.children[SW], sw.children[NE], se.children[NW])


def with_tiles(root: Node, change: Callable[[bytes], bytes]) -> Node:
    """The same tree with every tile changed. Each distinct node is visited once."""

    @cache
    def changed(node: Node) -> Node:
        return join(*map(changed, node.children)) if node.children else leaf(change(node.tile))

    return changed(root)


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
