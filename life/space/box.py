"""A rectangle of squares, and what may lie beyond it. Rows count down, and columns to the right."""

from __future__ import annotations

from typing import Literal, NamedTuple

Edges = Literal["dead", "wrap", "open"]
Square = tuple[int, int]  # a row and a column

MAX_CELLS = 100_000_000
MAX_SIDE = 1_000_000


class Size(NamedTuple):
    """The size of a board in squares, or of a window in characters."""

    rows: int
    columns: int


class Box(NamedTuple):
    """`bottom` and `right` are the first row and column that lie outside."""

    top: int = 0
    left: int = 0
    rows: int = 0
    columns: int = 0

    @staticmethod
    def between(top: int, left: int, bottom: int, right: int) -> Box:
        """The box with these sides, or the empty `Box()` if they enclose nothing."""
        if top < bottom and left < right:
            return Box(top, left, bottom - top, right - left)
        return Box()

    @property
    def bottom(self) -> int:
        return self.top + self.rows

    @property
    def right(self) -> int:
        return self.left + self.columns

    @property
    def top_left(self) -> Square:
        return self.top, self.left

    @property
    def area(self) -> int:
        return self.rows * self.columns

    @property
    def middle(self) -> Square:
        return self.top + self.rows // 2, self.left + self.columns // 2

    @property
    def longest(self) -> int:
        return max(self.rows, self.columns)

    def holds(self, other: Box) -> bool:
        """Whether no square of the other box lies outside."""
        return not other.area or other & self == other

    def moved(self, down: int, right: int) -> Box:
        """The same size in another place."""
        return Box(self.top + down, self.left + right, self.rows, self.columns)

    def centered_on(self, square: Square) -> Box:
        """The same size, with this square in its middle."""
        row, column = square
        return self._replace(top=row - self.rows // 2, left=column - self.columns // 2)

    def padded(self, margin: int) -> Box:
        """The box with a margin on every side."""
        top, left, rows, columns = self
        return Box(top - margin, left - margin, rows + 2 * margin, columns + 2 * margin)

    def zoomed_in(self, zoom: int) -> Box:
        """The squares of this box of dots, where a dot is 2^zoom squares across."""
        return Box(*(number << zoom for number in self))

    def zoomed_out(self, zoom: int) -> Box:
        """The dots that cover this box, where a dot is 2^zoom squares across."""
        bottom, right = (self.bottom - 1 >> zoom) + 1, (self.right - 1 >> zoom) + 1
        return Box.between(self.top >> zoom, self.left >> zoom, bottom, right)

    def __and__(self, other: Box) -> Box:
        """The squares that are in both."""
        top, left = max(self.top, other.top), max(self.left, other.left)
        return Box.between(top, left, min(self.bottom, other.bottom), min(self.right, other.right))

    def __or__(self, other: Box) -> Box:
        """The smallest box that holds both."""
        if not (self.area and other.area):
            return self if self.area else other
        top, left = min(self.top, other.top), min(self.left, other.left)
        return Box.between(top, left, max(self.bottom, other.bottom), max(self.right, other.right))

    def __str__(self) -> str:
        return f"{self.rows}x{self.columns}"


def check_size(rows: int, columns: int) -> None:
    """Refuse a board past the limit, before any memory is taken. `raster` has stricter checks."""
    if rows * columns > MAX_CELLS:
        raise ValueError(f"a board of {rows}x{columns} is past the limit of {MAX_CELLS:,} cells")
