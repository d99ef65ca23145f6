"""From stretches to a region, and back. A *stretch* is some states side by side in a row."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from struct import Struct

from life.space import nodes
from life.space.box import MAX_CELLS, MAX_SIDE, Box, Square
from life.space.dense import Dense
from life.space.forest import LEAF, MAX_LEVEL, SIDE
from life.space.nodes import Node
from life.space.region import Region
from life.space.scatter import box_around
from life.space.tree import Tree

Stretch = tuple[int, int, bytes]  # its row, its first column, and its states
Band = list[tuple[int, Node]]  # nodes side by side, each with its first column

MAX_TILES = 1_000_000  # about 500 MB
_MAX_WAITING = 100_000  # stretches
_WIDE_GAP = 256  # squares


class Sketch:
    """A plane to draw on, in any order. Only what is drawn on takes memory.

    Stretches first wait in a list, since most patterns are compact and need no tree.
    """

    def __init__(self) -> None:
        self._waiting: list[Stretch] = []
        self._waiting_squares = 0
        self._filled_squares = 0
        self._tiles: dict[Square, bytearray] = {}

    def draw(self, row: int, column: int, states: bytes) -> None:
        """Set a stretch. It must not cover earlier cells with background."""
        row, column, states = _trimmed(row, column, states)
        if states:
            self._waiting.append((row, column, states))
            self._waiting_squares += len(states)
            if len(self._waiting) > _MAX_WAITING or self._waiting_squares > MAX_CELLS:
                self._cut_into_tiles()

    def fill(self, row: int, column: int, length: int, state: int) -> None:
        """Set a stretch to one state. A few bytes of a file can ask for any length."""
        if state:
            self._filled_squares += length
            if self._filled_squares > MAX_CELLS:
                raise ValueError(f"the pattern is past the limit of {MAX_CELLS:,} cells")
            _check_tiles(length // SIDE)
            self.draw(row, column, bytes([state]) * length)

    def region(self) -> Region:
        """What has been drawn: a dense box if the stretches cover a quarter of it, else a tree."""
        box = _box_around(self._waiting)
        is_compact = box.area <= min(4 * self._waiting_squares, MAX_CELLS)
        if self._tiles or not is_compact or box.columns > MAX_SIDE:
            return self.tree()
        squares = bytearray(box.area)
        for row, column, states in self._waiting:
            start = (row - box.top) * box.columns + column - box.left
            squares[start : start + len(states)] = states
        return Dense(box, bytes(squares))

    def tree(self) -> Tree:
        """What has been drawn."""
        self._cut_into_tiles()
        return _tree_of_tiles(self._tiles)

    def _cut_into_tiles(self) -> None:
        tiles = self._tiles
        for row, column, states in self._waiting:
            done, y, x = 0, row % SIDE, column % SIDE
            while done < len(states):
                piece = states[done : done + SIDE - x]
                if any(piece):
                    place, start = (row - y, column + done - x), y * SIDE + x
                    tile = tiles.get(place) or tiles.setdefault(place, bytearray(SIDE * SIDE))
                    tile[start : start + len(piece)] = piece
                done, x = done + len(piece), 0
            _check_tiles(len(tiles))
        self._waiting, self._waiting_squares = [], 0


def tree_of(region: Region) -> Tree:
    """The same cells as a tree."""
    if isinstance(region, Tree):
        return region
    return _tree_of_tiles(region.tiles(SIDE))


def region_of(tiles: Mapping[Square, bytes], side: int) -> Region:
    """The inverse of `Region.tiles`: a dense box if the tiles fill much of it, else a tree."""
    top, left, rows, columns = box_around(tiles)
    box = Box(top, left, rows + side - 1, columns + side - 1)
    if box.area <= min(4 * len(tiles) * side * side, MAX_CELLS):
        cutter, blank = _cutter(side), bytes(side * side)
        lines: list[bytes] = []
        for y in range(top, box.bottom, side):
            band = [cutter.unpack(tiles.get((y, x), blank)) for x in range(left, box.right, side)]
            lines += map(b"".join, zip(*band, strict=True))
        return Dense(box, b"".join(lines)).cropped()
    if side == SIDE:
        return _tree_of_tiles(tiles)
    small = {}
    for corner, tile in tiles.items():
        small.update(Dense(Box(*corner, side, side), tile).tiles(SIDE))
    return _tree_of_tiles(small)


def stretches_of(region: Region) -> Iterator[Stretch]:
    """All that isn't background, in reading order. There is background between any two in a row."""
    if isinstance(region, Dense):
        top, left, rows, columns = region.bounds
        stretches: Iterable[Stretch] = (
            (top + y, left, region.states[y * columns : (y + 1) * columns]) for y in range(rows)
        )
    else:
        root = tree_of(region).root
        corner = -(1 << root.level - 1)
        stretches = _stretches_in([(corner, root)], corner, root.level)
    for stretch in stretches:
        row, column, states = _trimmed(*stretch)
        if states:
            yield row, column, states


def blocks_in(tree: Tree) -> int:
    """How many nodes aren't blank, where a shared one counts each time: the work of spelling it."""

    @cache
    def count(node: Node) -> int:
        return 0 if node.is_blank() else 1 + sum(map(count, node.children))

    return count(tree.root)


def _tree_of_tiles(tiles: Mapping[Square, bytes | bytearray]) -> Tree:
    _check_tiles(len(tiles))
    leaves = {(y >> LEAF, x >> LEAF): nodes.leaf(bytes(tile)) for (y, x), tile in tiles.items()}
    _check_spread(leaves)
    return Tree.of_leaves(leaves)


def _stretches_in(band: Band, top: int, level: int) -> Iterator[Stretch]:
    """Halves bands, the upper half first, until they are one leaf high."""
    waiting = [(band, top, level)]
    while waiting:
        band, top, level = waiting.pop()
        if level == LEAF:
            yield from _stretches_in_leaves(band, top)
            continue
        half, blank = 1 << level - 1, nodes.blank(level - 1)
        upper: Band = []
        lower: Band = []
        for left, node in band:
            nw, ne, sw, se = node.children
            upper += (left, nw), (left + half, ne)
            lower += (left, sw), (left + half, se)
        for children, row in ((lower, top + half), (upper, top)):
            if filled := [child for child in children if child[1] is not blank]:
                waiting.append((filled, row, level - 1))


def _stretches_in_leaves(band: Band, top: int) -> Iterator[Stretch]:
    """Leaves that are near each other make one group, since a stretch costs more than a gap."""
    groups: dict[int, list[tuple[bytes, ...]]] = {}  # the rows of each piece, by the first column
    first = right = 0
    for left, leaf in band:
        if groups and left - right < _WIDE_GAP:
            groups[first].append((bytes(left - right),) * SIDE)
        else:
            first = left
        groups.setdefault(first, []).append(_cutter(SIDE).unpack(leaf.tile))
        right = left + SIDE
    rows = {left: list(zip(*pieces, strict=True)) for left, pieces in groups.items()}
    for y in range(SIDE):
        for left, pieces_by_row in rows.items():
            yield top + y, left, b"".join(pieces_by_row[y])


@cache
def _cutter(side: int) -> Struct:
    """Cuts a tile into its rows in one call."""
    return Struct(f"{side}s" * side)


def _trimmed(row: int, column: int, states: bytes) -> Stretch:
    """Without the background at either end."""
    rest = states.lstrip(b"\0")
    return row, column + len(states) - len(rest), rest.rstrip(b"\0")


def _box_around(stretches: list[Stretch]) -> Box:
    if not stretches:
        return Box()
    rows = [row for row, _, _ in stretches]
    left = min(column for _, column, _ in stretches)
    right = max(column + len(states) for _, column, states in stretches)
    return Box.between(min(rows), left, max(rows) + 1, right)


def _check_tiles(count: int) -> None:
    if count > MAX_TILES:
        raise ValueError(
            f"the pattern is past the limit of {MAX_TILES:,} occupied blocks of {SIDE}x{SIDE} "
            f"cells; only a macrocell file (.mc) can hold more"
        )


def _check_spread(places: Iterable[Square]) -> None:
    """Tiles far apart each need a node at many levels. Count those before making any."""
    layer, total = set(places), 0
    for _ in range(LEAF, MAX_LEVEL):
        if all(row in (-1, 0) and column in (-1, 0) for row, column in layer):
            return
        layer = {(row >> 1, column >> 1) for row, column in layer}
        total += len(layer)
        if total > 2 * MAX_TILES:
            raise ValueError(
                f"the pattern's scattered cells are past the limit of {2 * MAX_TILES:,} nodes"
            )
    raise ValueError(f"the pattern is past the limit of 2^{MAX_LEVEL} squares a side")
