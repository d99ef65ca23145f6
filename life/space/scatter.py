"""A region that lists its cells."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import product

from .box import Box, Square
from .region import SAME, SIDE, Region


class Scatter(Region):
    """A state for each of some squares. Those listed as background count for the bounds too."""

    def __init__(self, states: Mapping[Square, int]) -> None:
        self._states = states
        self.bounds = box_around(states)

    def counts(self) -> dict[int, int]:
        return Counter(self._states.values()) + Counter({0: self.bounds.area - len(self._states)})

    def cells(self) -> Iterator[tuple[Square, int]]:
        return ((square, state) for square, state in self._states.items() if state)

    def window(self, box: Box, zoom: int = 0, table: Sequence[int] = SAME) -> bytes:
        dots = bytearray(box.area)
        for (row, column), state in self._states.items():
            y, x = (row >> zoom) - box.top, (column >> zoom) - box.left
            if table[state] and 0 <= y < box.rows and 0 <= x < box.columns:
                dots[y * box.columns + x] = table[state]
        return bytes(dots)

    def renumbered(self, table: Sequence[int]) -> Scatter:
        return Scatter({square: table[state] for square, state in self._states.items()})

    def moved(self, down: int, right: int) -> Scatter:
        return Scatter({(y + down, x + right): state for (y, x), state in self._states.items()})

    def cropped(self) -> Scatter:
        return Scatter(dict(self.cells()))

    def flipped(self) -> Scatter:
        return Scatter({(y, -x): state for (y, x), state in self.cells()})

    def transposed(self) -> Scatter:
        return Scatter({(x, y): state for (y, x), state in self.cells()})

    def overlaid(self, over: Region) -> Scatter:
        states = dict(self.cells()) | dict(over.cells())
        return Scatter({square: states.get(square, 0) for square in squares_of(self.bounds)})

    def with_state(self, squares: list[Square], state: int) -> Scatter:
        return Scatter({**self._states, **dict.fromkeys(squares, state)})

    def tiles(self) -> dict[Square, bytes]:
        tiles: dict[Square, bytearray] = defaultdict(lambda: bytearray(SIDE * SIDE))
        for (row, column), state in self.cells():
            y, x = row % SIDE, column % SIDE
            tiles[row - y, column - x][y * SIDE + x] = state
        return {corner: bytes(tile) for corner, tile in tiles.items()}


def squares_of(box: Box) -> Iterator[Square]:
    """Every square, row after row."""
    return product(range(box.top, box.bottom), range(box.left, box.right))


def box_around(squares: Iterable[Square]) -> Box:
    """The smallest box that holds these squares."""
    if not (listed := list(squares)):
        return Box()
    rows, columns = zip(*listed, strict=True)
    return Box.between(min(rows), min(columns), max(rows) + 1, max(columns) + 1)
