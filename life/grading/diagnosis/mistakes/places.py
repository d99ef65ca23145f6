"""Parts of a board, where a program's bounds checks tend to go wrong."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple


class Place(NamedTuple):
    """`holds` takes a square's distances from the top, left, bottom and right edges."""

    name: str
    holds: Callable[[int, int, int, int], bool]


@lru_cache(maxsize=512)
def mask_of(place: Place, rows: int, columns: int) -> bytes:
    """A byte for each square: 1 in the place, and 0 elsewhere."""
    return bytes(
        place.holds(y, x, rows - 1 - y, columns - 1 - x)
        for y in range(rows)
        for x in range(columns)
    )


def blend(mask: bytes, inside: bytes, outside: bytes) -> bytes:
    """The bytes of `inside` where the mask has 1, and those of `outside` where it has 0."""
    chosen = 255 * int.from_bytes(mask)
    return (int.from_bytes(inside) & chosen | int.from_bytes(outside) & ~chosen).to_bytes(len(mask))


@lru_cache(maxsize=256)
def marking(symbols: str) -> bytes:
    """The table with which `bytes.translate` makes a mask of the squares with these symbols."""
    return bytes(chr(code) in symbols for code in range(256))


SQUARES = [
    Place("row 0, column 0", lambda top, left, bottom, right: top == left == 0),
    Place("the bottom right corner", lambda top, left, bottom, right: bottom == right == 0),
    Place("the top right corner", lambda top, left, bottom, right: top == right == 0),
    Place("the bottom left corner", lambda top, left, bottom, right: bottom == left == 0),
]
BANDS = [
    Place("the first row", lambda top, left, bottom, right: top == 0),
    Place("the last row", lambda top, left, bottom, right: bottom == 0),
    Place("the first column", lambda top, left, bottom, right: left == 0),
    Place("the last column", lambda top, left, bottom, right: right == 0),
    Place("the four corners", lambda top, left, bottom, right: top * bottom == left * right == 0),
    Place("the first row and column", lambda top, left, bottom, right: 0 in (top, left)),
    Place("the last row and column", lambda top, left, bottom, right: 0 in (bottom, right)),
    Place("the first and last rows", lambda top, left, bottom, right: 0 in (top, bottom)),
    Place("the first and last columns", lambda top, left, bottom, right: 0 in (left, right)),
    Place("the outermost rows and columns", lambda *distances: 0 in distances),
    # A program that mixes up the two sizes stops at one of these.
    Place("the columns past the number of rows", lambda top, left, bottom, _: left > top + bottom),
    Place("the rows past the number of columns", lambda top, left, _, right: top > left + right),
]
