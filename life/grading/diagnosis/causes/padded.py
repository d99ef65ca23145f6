"""Boards as bytes, a byte for each square, with a border of one square all round.

So every neighbor is a fixed distance away, and one operation on bytes serves a whole board.
A *mask* is such a board with 1 on some squares and 0 on the rest.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache

Size = tuple[int, int]  # rows and columns
Place = Callable[[int, int, int, int], bool]  # of a square's distances from the four edges

_TOP, _LEFT, _BOTTOM, _RIGHT = range(4)  # the order of those distances
_NONZERO = b"\0" + 255 * b"\1"


def padded(rows: Sequence[str]) -> bytes:
    """The board of these rows, which are equally long, with spaces for its border."""
    end = " " * (len(rows[0]) + 3)
    return (end + "  ".join(rows) + end).encode("ascii", "replace")


def differing(one: bytes, other: bytes) -> bytes:
    """The mask of the squares on which two boards differ."""
    return (int.from_bytes(one) ^ int.from_bytes(other)).to_bytes(len(one)).translate(_NONZERO)


def blend(mask: bytes, inside: bytes, outside: bytes) -> bytes:
    """The bytes of `inside` where the mask has 1, and those of `outside` where it has 0."""
    chosen = 255 * int.from_bytes(mask)
    return (int.from_bytes(inside) & chosen | int.from_bytes(outside) & ~chosen).to_bytes(len(mask))


def everywhere(*_distances: int) -> bool:
    """The place that is the whole board."""
    return True


@lru_cache(maxsize=128)
def mask_of(place: Place, size: Size) -> bytes:
    """The mask of a place on a board of this size."""
    rows, columns = size
    mask = bytearray(columns + 2)
    for y in range(rows):
        mask += bytes([0, *(place(y, x, rows - 1 - y, columns - 1 - x) for x in range(columns)), 0])
    return bytes(mask) + bytes(columns + 2)


def _along(*edges: int) -> Place:
    return lambda *distances: any(distances[edge] == 0 for edge in edges)


# Where a program's checks of bounds tend to go wrong.
PLACES: dict[str, Place] = {
    "row 0, column 0": lambda top, left, bottom, right: top == left == 0,
    "the bottom right corner": lambda top, left, bottom, right: bottom == right == 0,
    "the four corners": lambda top, left, bottom, right: top * bottom == left * right == 0,
    "the first row": _along(_TOP),
    "the last row": _along(_BOTTOM),
    "the first column": _along(_LEFT),
    "the last column": _along(_RIGHT),
    "the first row and column": _along(_TOP, _LEFT),
    "the last row and column": _along(_BOTTOM, _RIGHT),
    "the first and last rows": _along(_TOP, _BOTTOM),
    "the first and last columns": _along(_LEFT, _RIGHT),
    "the outermost rows and columns": _along(_TOP, _LEFT, _BOTTOM, _RIGHT),
    # A program that mixes up the two sizes stops at one of these.
    "the columns past the number of rows": lambda top, left, bottom, right: left > top + bottom,
    "the rows past the number of columns": lambda top, left, bottom, right: top > left + right,
}
