"""A region as a quadtree. Its costs follow the distinct content, never the bounding box."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property

from life.space import nodes
from life.space.box import Box, Square
from life.space.dense import Dense, byte_table
from life.space.forest import LEAF, NE, NW, SE, SW, TILE
from life.space.nodes import NODES, Node
from life.space.raster import paste, rows_of
from life.space.region import SAME, Region


class Tree(Region):
    """The root is centered on row 0 and column 0, and as small as it can be.

    So two trees hold the same cells exactly when they have the same root.
    """

    def __init__(self, root: Node) -> None:
        self.root = NODES.trimmed(root, root.level)[0]

    @staticmethod
    def of_leaves(leaves: Mapping[Square, Node]) -> Tree:
        """From leaves at their places, which are counted in leaves and not in squares."""
        level, layer = LEAF, dict(leaves)
        while not layer.keys() <= _AROUND_THE_ORIGIN.keys():
            families: dict[Square, list[Node]] = {}
            for (row, column), node in layer.items():
                family = families.setdefault((row >> 1, column >> 1), [nodes.blank(level)] * 4)
                family[2 * (row & 1) + (column & 1)] = node
            level, layer = level + 1, {at: nodes.join(*family) for at, family in families.items()}
        return Tree(nodes.join(*(layer.get(at, nodes.blank(level)) for at in _AROUND_THE_ORIGIN)))

    @cached_property
    def bounds(self) -> Box:  # type: ignore[override]  # as good as a field, but lazy
        return NODES.bounds(self.root, self.root.level)

    def counts(self) -> dict[int, int]:
        counts = self.root.counts()
        background = self.bounds.area - sum(counts.values())
        return {0: background, **counts} if background else dict(counts)

    def cells(self) -> Iterator[tuple[Square, int]]:
        for box, leaf in self.nodes_in(self.bounds, LEAF):
            yield from Dense(box, leaf.tile).cells()

    def window(self, box: Box, zoom: int = 0, table: Sequence[int] = SAME) -> bytes:
        shades = byte_table(table)

        @cache
        def drawn(node: Node) -> bytes:
            """A node as dots, up to 16x16 of them."""
            if node.level <= zoom:
                return bytes([max((shades[state] for state in node.counts()), default=0)])
            if node.level == LEAF:
                return Dense(TILE, node.tile).window(TILE.zoomed_out(zoom), zoom, shades)
            half = 1 << node.level - 1 - zoom
            nw, ne, sw, se = map(drawn, node.children)
            west, east = rows_of(nw + sw, half), rows_of(ne + se, half)
            return b"".join(map(bytes.__add__, west, east))

        dots = bytearray(box.area)
        for place, node in self.nodes_in(box.zoomed_in(zoom), zoom + LEAF):
            paste(drawn(node), place.zoomed_out(zoom), dots, box)
        return bytes(dots)

    def renumbered(self, table: Sequence[int]) -> Tree:
        states = byte_table(table)
        if all(states[state] == state for state in (0, *self.root.counts())):
            return self
        return Tree(nodes.with_tiles(self.root, lambda tile: tile.translate(states)))

    def moved(self, down: int, right: int) -> Tree:
        if not down and not right:
            return self
        # The new root is cut from off the middle of a node that has twice its side.
        root = self.root_of_level(
            max(self.root.level, max(abs(down), abs(right)).bit_length() + 1) + 1
        )
        middle = 1 << root.level - 1
        return Tree(nodes.cut(NODES.expanded(root, root.level), middle - down, middle - right))

    def cropped(self) -> Tree:
        return self

    def tiles(self, side: int) -> dict[Square, bytes]:
        found = self.nodes_in(self.bounds, side.bit_length() - 1)
        return {box.top_left: node.tile or self.window(box) for box, node in found}

    def root_of_level(self, level: int) -> Node:
        """The root, with blank space around it if it is below this level."""
        root = self.root
        while root.level < level:
            root = NODES.expanded(root, root.level)
        return root

    def nodes_in(self, box: Box, level: int) -> Iterator[tuple[Box, Node]]:
        """The nodes of a level that touch a box and aren't blank, each with its own box."""
        root = self.root_of_level(level + 1)
        corner = -1 << root.level - 1
        top, left, bottom, right = box.top, box.left, box.bottom, box.right
        waiting = [(corner, corner, root)]
        while waiting:
            y, x, node = waiting.pop()
            side = 1 << node.level
            if not (top - side < y < bottom and left - side < x < right) or node.is_blank():
                continue
            if node.level == level:
                yield Box(y, x, side, side), node
            else:
                nw, ne, sw, se = node.children
                down, across = y + side // 2, x + side // 2
                waiting += (down, across, se), (down, x, sw), (y, across, ne), (y, x, nw)

    def _has_the_cells_of(self, other: Region) -> bool:
        return self.root is other.root if isinstance(other, Tree) else other == self


_AROUND_THE_ORIGIN = {(-1, -1): NW, (-1, 0): NE, (0, -1): SW, (0, 0): SE}
