"""Counting the neighbors of every square at once, rightly or in the ways that programs do."""

from enum import Enum, auto
from typing import NamedTuple

from life.cells.abstract import Neighbors
from life.grading.diagnosis.mistakes.places import Place, blend, marking, mask_of
from life.space.box import Square
from life.space.neighbors import CORNERS, SIDES

AGES = "0123456789+"
LIVE = AGES + "*"
CONWAY, FREDKIN = ".*", "-" + AGES
CORNER = 16  # a square's count is its live sides, plus this much for each live corner


class Beyond(Enum):
    """What a program finds past one edge of the board."""

    NOTHING = auto()
    LIFE = auto()
    OPPOSITE = auto()  # the other end of the same row or column
    ADJOINING = auto()  # the end of the row before or the start of the next, as in a flat array
    ITSELF = auto()  # the edge again, as when an index is clamped


_NO_EDGE = (Beyond.NOTHING,) * 4


class Counting(NamedTuple):
    """One way to count. The defaults are the right one."""

    sides: tuple[Square, ...] = SIDES
    corners: tuple[Square, ...] = CORNERS
    at_sides: str = LIVE  # the symbols that count there
    at_corners: str = LIVE
    uncounted: Place | None = None
    top: Beyond = Beyond.NOTHING
    left: Beyond = Beyond.NOTHING
    bottom: Beyond = Beyond.NOTHING
    right: Beyond = Beyond.NOTHING
    by: str = ""  # the symbols of the cells that count in this way, if not all do
    others: "Counting | None" = None  # how the rest count, if that is wrong too

    def counts(self, symbols: bytes, columns: int) -> bytes:
        """A count for each square of a board, which is given row after row."""
        pitch = columns + 2
        # With a byte for each square in one long integer, a shift moves the whole board.
        total, live = 0, self._padded(symbols, self.at_sides, columns)
        for down, right in self.sides:
            total += live >> 8 * ((1 + down) * pitch + 1 + right)
        if self.at_corners != self.at_sides:
            live = self._padded(symbols, self.at_corners, columns)
        for down, right in self.corners:
            total += CORNER * (live >> 8 * ((1 + down) * pitch + 1 + right))
        size = len(symbols) // columns * pitch
        padded = total.to_bytes(size + 2 * pitch, "little")
        counts = b"".join([padded[start : start + columns] for start in range(0, size, pitch)])
        if self.by:
            mask = symbols.translate(marking(self.by))
            return blend(mask, counts, (self.others or RIGHT).counts(symbols, columns))
        return counts

    def _padded(self, symbols: bytes, counted: str, columns: int) -> int:
        """1 for each square that counts, with a border of what lies beyond the edges."""
        live = symbols.translate(marking(counted))
        if self.uncounted:
            live = blend(mask_of(self.uncounted, len(live) // columns, columns), b"", live)
        if (self.top, self.left, self.bottom, self.right) == _NO_EDGE:
            rows = [live[start : start + columns] for start in range(0, len(live), columns)]
            return int.from_bytes(b"\0\0".join(rows), "little") << 8 * (columns + 3)
        first, last = live[:columns], live[-columns:]
        live = _past(self.top, first, last) + live + _past(self.bottom, last, first)
        rows = [live[start : start + columns] for start in range(0, len(live), columns)]
        board = bytearray(b"\0" + b"\0\0".join(rows) + b"\0")
        first, last = live[::columns], live[columns - 1 :: columns]
        board[:: columns + 2] = _past(self.left, first, last, b"\0" + last[:-1])
        board[columns + 1 :: columns + 2] = _past(self.right, last, first, first[1:] + b"\0")
        return int.from_bytes(board, "little")


RIGHT = Counting()
WRAPPED = Counting(
    top=Beyond.OPPOSITE, left=Beyond.OPPOSITE, bottom=Beyond.OPPOSITE, right=Beyond.OPPOSITE
)


def neighbors_in(count: int) -> Neighbors:
    """What a square's count tells its cell."""
    return Neighbors(count % CORNER, count // CORNER)


def _past(beyond: Beyond, edge: bytes, opposite: bytes, adjoining: bytes = b"") -> bytes:
    if beyond is Beyond.NOTHING:
        return bytes(len(edge))
    if beyond is Beyond.LIFE:
        return b"\1" * len(edge)
    return {Beyond.OPPOSITE: opposite, Beyond.ADJOINING: adjoining, Beyond.ITSELF: edge}[beyond]
