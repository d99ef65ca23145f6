"""The nodes of `Tree` regions: ordinary objects, which live for as long as they are used."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

from life.plumbing.weak import WeakValues
from life.space.forest import LEAF, NW, SIDE, SW, Forest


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
