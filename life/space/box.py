"""A rectangle of squares, and what may lie beyond it. Rows count down, and columns to the right."""

from __future__ import annotations

from typing import Literal, NamedTuple

from life.plumbing.arguments import at_least

Edges = Literal["dead", "wrap", "open"]
Square = tuple[int, int]  # a row and a column

MAX_CELLS = 100_000_000
MAX_SIDE = 1_000_000
FURTHEST = 10**50  # from the origin, since a quadtree can be only so deep


class Box(NamedTuple):
    """`bottom` and `right` are the first row and column that lie outside."""

    top: int = 0
    left: int = 0
    rows: int = 0
    columns: int = 0

    @staticmethod
    def between(top: int, left: int, bottom: int, right: int) -> Box:
        """The box with these sides, or the empty `Box()` if they enclose nothing."""
        return (
            Box(top, left, bottom - top, right - left) if top < bottom and left < right else Box()
        )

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

    def padded(self, margin: int) -> Box:
        """With a margin on every side."""
        return Box(
            self.top - margin, self.left - margin, self.rows + 2 * margin, self.columns + 2 * margin
        )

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


def check_place(row: int, column: int) -> Square:
    """A square of the plane that a user names."""
    row, column = at_least(-FURTHEST, row, "row"), at_least(-FURTHEST, column, "column")
    if max(row, column) > FURTHEST:
        raise ValueError("row and column must be at most 10^50")
    return row, column


def check_size(rows: int, columns: int) -> None:
    """Refuse a board past the limit, before any memory is taken for it."""
    if rows * columns > MAX_CELLS:
        raise ValueError(f"a board of {rows}x{columns} is past the limit of {MAX_CELLS:,} cells")


def check_extent(rows: int, columns: int) -> None:
    """Also refuse a pattern that is too long, since each of its rows takes time and memory."""
    check_size(rows, columns)
    if max(rows, columns) > MAX_SIDE:
        raise ValueError(f"a pattern of {rows}x{columns} is past the limit of {MAX_SIDE:,} a side")


def check_spellable(box: Box, generation: int, population: int) -> None:
    """Refuse to spell out a pattern on the plane square by square, and say what can hold it."""
    if box.area > MAX_CELLS or max(box.rows, box.columns) > MAX_SIDE:
        raise ValueError(
            f"generation {generation} has population {population:,} and spans {box.rows:,} rows "
            f"by {box.columns:,} columns, past the limit of {MAX_CELLS:,} cells or {MAX_SIDE:,} a "
            f"side for text and arrays; save it as .mc, .png, .gif or .csv, or if sparse as .rle"
        )
