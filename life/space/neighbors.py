"""Which squares are a cell's neighbors."""

from collections.abc import Callable, Iterable

from life.cells.abstract import Neighbors
from life.space.box import Square

SIDES = (-1, 0), (0, -1), (0, 1), (1, 0)
CORNERS = (-1, -1), (-1, 1), (1, -1), (1, 1)


def neighbors_of(square: Square, count_living: Callable[[Iterable[Square]], int]) -> Neighbors:
    """What the cell on a square sees, given a way to count the living on some squares."""
    row, column = square
    return Neighbors(
        orthogonal=count_living([(row + down, column + right) for down, right in SIDES]),
        diagonal=count_living([(row + down, column + right) for down, right in CORNERS]),
    )
