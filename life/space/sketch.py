"""From stretches to a region, and back. A *stretch* is some states side by side in a row."""

from collections.abc import Iterator, Mapping
from struct import Struct

from .box import MAX_CELLS, MAX_SIDE, Box, Square
from .dense import Dense
from .forest import NW, SW, Node, blank
from .raster import rows_of
from .region import LEAF, SIDE, Region
from .scatter import box_around
from .tree import Tree, check_tiles

Stretch = tuple[int, int, bytes]  # its row, its first column, and its states
NodeRow = list[tuple[int, Node]]  # nodes side by side, each with its first column

_MAX_WAITING = 100_000  # stretches
_CUTTER = Struct(f"{SIDE}s" * SIDE)  # cuts a tile into its rows in one call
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
        column, states = _trimmed(column, states)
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
            check_tiles(length // SIDE)
            self.draw(row, column, bytes([state]) * length)

    def region(self) -> Region:
        """What has been drawn: a dense box if the stretches cover a quarter of it, else a tree."""
        starts = [(row, column) for row, column, _ in self._waiting]
        ends = [(row, column + len(states) - 1) for row, column, states in self._waiting]
        box = box_around(starts + ends)
        is_compact = box.area <= min(4 * self._waiting_squares, MAX_CELLS)
        if self._tiles or not is_compact or box.columns > MAX_SIDE:
            self._cut_into_tiles()
            return Tree.of_tiles(self._tiles)
        squares = bytearray(box.area)
        for row, column, states in self._waiting:
            start = (row - box.top) * box.columns + column - box.left
            squares[start : start + len(states)] = states
        return Dense(box, bytes(squares))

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
            check_tiles(len(tiles))
        self._waiting, self._waiting_squares = [], 0


def region_of(tiles: Mapping[Square, bytes]) -> Region:
    """The inverse of `Region.tiles`: a dense box if the tiles fill much of it, else a tree."""
    top, left, rows, columns = box_around(tiles)
    box = Box(top, left, rows + SIDE - 1, columns + SIDE - 1)
    if box.area <= min(4 * len(tiles) * SIDE * SIDE, MAX_CELLS):
        empty = bytes(SIDE * SIDE)
        lines: list[bytes] = []
        for y in range(top, box.bottom, SIDE):
            shelf = [_CUTTER.unpack(tiles.get((y, x), empty)) for x in range(left, box.right, SIDE)]
            lines += map(b"".join, zip(*shelf, strict=True))
        return Dense(box, b"".join(lines)).cropped()
    return Tree.of_tiles(tiles)


def stretches_of(region: Region) -> Iterator[Stretch]:
    """All that isn't background, in reading order. There is background between any two in a row."""
    for top, pieces in _shelves(region):
        for y, rows in enumerate(zip(*pieces.values(), strict=True), top):
            for left, row in zip(pieces, rows, strict=True):
                column, states = _trimmed(left, row)
                if states:
                    yield y, column, states


def _shelves(region: Region) -> Iterator[tuple[int, dict[int, list[bytes]]]]:
    """From the top down: a first row, and the rows of the pieces there, by their first column.

    Tiles that are near each other make one piece, since a stretch costs more than a gap.
    """
    box = region.bounds
    if region.is_compact:
        yield box.top, {box.left: rows_of(region.window(box), box.columns)}
        return
    root = Tree.of(region).root
    corner = -1 << root.level - 1
    for top, leaves in _rows_of_leaves([(corner, root)], corner, root.level):
        pieces: dict[int, list[tuple[bytes, ...]]] = {}
        first = right = 0
        for left, node in leaves:
            if pieces and left - right < _WIDE_GAP:
                pieces[first].append((bytes(left - right),) * SIDE)
            else:
                first = left
            pieces.setdefault(first, []).append(_CUTTER.unpack(node.tile))
            right = left + SIDE
        yield top, {left: list(map(b"".join, zip(*pieces[left], strict=True))) for left in pieces}


def _rows_of_leaves(row: NodeRow, top: int, level: int) -> Iterator[tuple[int, NodeRow]]:
    """Halves a row of nodes, the upper half first, until it is one leaf high. Drops the blanks."""
    if level == LEAF:
        yield top, row
        return
    half, empty = 1 << level - 1, blank(level - 1)
    for down, west in (0, NW), (half, SW):
        children: NodeRow = []
        for left, node in row:
            children += (left, node.children[west]), (left + half, node.children[west + 1])
        if filled := [child for child in children if child[1] is not empty]:
            yield from _rows_of_leaves(filled, top + down, level - 1)


def _trimmed(column: int, states: bytes) -> tuple[int, bytes]:
    """The first column and the states of a row, without the background at either end."""
    rest = states.lstrip(b"\0")
    return column + len(states) - len(rest), rest.rstrip(b"\0")
