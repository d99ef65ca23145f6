"""A region as a quadtree. Its costs follow the distinct content, never the bounding box."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property

from .box import Box, Square
from .dense import Dense
from .forest import MAX_LEVEL, NE, NODES, NW, SE, SW, TILE, Node, blank, cut, join, leaf
from .raster import overlay, paste, rows_of
from .region import LEAF, SAME, SIDE, Region, byte_table

MAX_TILES = 1_000_000  # about 500 MB
_AROUND_THE_ORIGIN = (-1, -1), (-1, 0), (0, -1), (0, 0)  # the places of a root's children


class Tree(Region):
    """The root is centered on row 0 and column 0, and as small as it can be.

    So two trees hold the same cells exactly when they have the same root.
    """

    def __init__(self, root: Node) -> None:
        self.root = NODES.trimmed(root, root.level)[0]

    @staticmethod
    def of(region: Region) -> Tree:
        """The same cells as a tree."""
        return region if isinstance(region, Tree) else Tree.of_tiles(region.tiles())

    @staticmethod
    def of_tiles(tiles: Mapping[Square, bytes | bytearray]) -> Tree:
        """The tree of some tiles, which are the states of 16x16 squares, by their top left."""
        check_tiles(len(tiles))
        level = LEAF
        layer = {(y >> LEAF, x >> LEAF): leaf(bytes(tile)) for (y, x), tile in tiles.items()}
        _check_spread(layer)
        while layer.keys() - _AROUND_THE_ORIGIN:
            families: dict[Square, list[Node]] = {}
            for (row, column), node in layer.items():
                family = families.setdefault((row >> 1, column >> 1), [blank(level)] * 4)
                family[2 * (row & 1) + (column & 1)] = node
            level, layer = level + 1, {at: join(*family) for at, family in families.items()}
        return Tree(join(*(layer.get(at, blank(level)) for at in _AROUND_THE_ORIGIN)))

    @cached_property
    def bounds(self) -> Box:  # type: ignore[override]  # as good as a field, but lazy
        return NODES.bounds(self.root, self.root.level)

    def counts(self) -> dict[int, int]:
        counts = self.root.counts()
        background = self.bounds.area - sum(counts.values())
        return {0: background, **counts} if background else dict(counts)

    def cells(self) -> Iterator[tuple[Square, int]]:
        for box, node in self.nodes_in(self.bounds, LEAF):
            yield from Dense(box, node.tile).cells()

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
        return self._rearranged((NW, NE, SW, SE), lambda tile: tile.renumbered(states))

    def moved(self, down: int, right: int) -> Tree:
        if not down and not right:
            return self
        # The new root is cut from off the middle of a node that has twice its side.
        distance = max(abs(down), abs(right))
        root = self.root_of_level(max(self.root.level, distance.bit_length() + 1) + 1)
        middle = 1 << root.level - 1
        return Tree(cut(NODES.expanded(root, root.level), middle - down, middle - right))

    def cropped(self) -> Tree:
        return self

    def flipped(self) -> Tree:
        return self._rearranged((NE, NW, SE, SW), Dense.flipped)

    def transposed(self) -> Tree:
        return self._rearranged((NW, SW, NE, SE), Dense.transposed)

    def overlaid(self, over: Region) -> Tree:
        @cache  # so each distinct pair of nodes is visited once
        def merged(lower: Node, upper: Node) -> Node:
            if lower.is_blank():
                return upper
            if upper.is_blank():
                return lower
            if lower.children:
                return join(*map(merged, lower.children, upper.children))
            return leaf(overlay([upper.tile, lower.tile]))

        upper = Tree.of(over).root_of_level(self.root.level)
        return Tree(merged(self.root_of_level(upper.level), upper))

    def with_state(self, squares: list[Square], state: int) -> Tree:
        def changed(node: Node, row: int, column: int) -> Node:
            """The row and the column count from the node's own top left."""
            if node.level == LEAF:
                return leaf(Dense(TILE, node.tile).with_state([(row, column)], state).states)
            half, children = 1 << node.level - 1, list(node.children)
            quarter = 2 * (row // half) + column // half
            children[quarter] = changed(children[quarter], row % half, column % half)
            return join(*children)

        tree = self
        for row, column in squares:
            root = tree.root_of_level(max(abs(row), abs(column)).bit_length() + 1)
            middle = 1 << root.level - 1
            tree = Tree(changed(root, middle + row, middle + column))
        return tree

    def tiles(self) -> dict[Square, bytes]:
        found = self.nodes_in(self.bounds, LEAF)
        return {box.top_left: node.tile for box, node in found}

    def filled_nodes(self, most: int) -> int:
        """How many nodes aren't blank, a shared one counted each time. It may stop past `most`."""
        return NODES.filled_nodes(self.root, self.root.level, most)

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

    def _rearranged(self, order: Sequence[int], change: Callable[[Dense], Dense]) -> Tree:
        """The tree with every node's children in this order, and every tile changed."""

        @cache  # so each distinct node is visited once
        def changed(node: Node) -> Node:
            if node.children:
                return join(*[changed(node.children[child]) for child in order])
            return leaf(change(Dense(TILE, node.tile)).states)

        return Tree(changed(self.root))

    def _has_the_cells_of(self, other: Region) -> bool:
        return self.root is other.root if isinstance(other, Tree) else other == self


def check_tiles(count: int) -> None:
    """Refuse more tiles than memory should be asked for."""
    if count > MAX_TILES:
        raise ValueError(
            f"the pattern is past the limit of {MAX_TILES:,} occupied blocks of {SIDE}x{SIDE} "
            f"cells; only a macrocell file (.mc) can hold more"
        )


def _check_spread(places: Iterable[Square]) -> None:
    """Tiles far apart each need a node at many levels. Count those before making any."""
    layer, total = set(places), 0
    for _ in range(LEAF, MAX_LEVEL):
        if layer.issubset(_AROUND_THE_ORIGIN):
            return
        layer = {(row >> 1, column >> 1) for row, column in layer}
        total += len(layer)
        if total > 2 * MAX_TILES:
            raise ValueError(
                f"the pattern's scattered cells are past the limit of {2 * MAX_TILES:,} nodes"
            )
    raise ValueError(f"the pattern is past the limit of 2^{MAX_LEVEL} squares a side")
