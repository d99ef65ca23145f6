"""One cell object for each square, and the plain loop over them: the reference for the others."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from life.cells import AnyCell, Kind
from life.cells.neighbors import AROUND, Neighbors, arranged
from life.kinds.alphabet import BACKGROUND, Alphabet, successor
from life.space import MAX_CELLS, Box, Edges, Region, Square
from life.space.raster import rows_of
from life.space.scatter import Scatter, box_around, squares_of

from .board import Board


class ObjectsBoard(Board):
    """Slow, and able to run any cell, also one that uses chance or has endless states.

    A bounded board lists every square. The open plane lists those that aren't background.
    """

    def __init__(
        self, kind: Kind, background: AnyCell, edges: Edges, cells: Mapping[Square, AnyCell]
    ) -> None:
        self._kind, self._background, self.edges, self._cells = kind, background, edges, cells
        self._box = box_around(cells)

    @staticmethod
    def of(alphabet: Alphabet, region: Region, edges: Edges) -> ObjectsBoard:
        """A board for a region."""
        background = alphabet.cells[BACKGROUND]
        if region.filled() > MAX_CELLS:
            raise ValueError(f"the objects engine holds at most {MAX_CELLS:,} cells")
        cells = {} if edges == "open" else dict.fromkeys(squares_of(region.bounds), background)
        for square, state in region.cells():
            cells[square] = alphabet.cells[state]
        return ObjectsBoard(alphabet.kind, background, edges, cells)

    @cached_property
    def alphabet(self) -> Alphabet:  # type: ignore[override]  # as good as a field, but lazy
        return Alphabet(self._kind, [self._background, *self._cells.values()])

    def after(self, steps: int) -> Board:
        board = self
        for _ in range(steps):
            board = board.following()
        return board

    def following(self) -> ObjectsBoard:
        """The next generation."""
        cells = {}
        for square in self._squares_that_may_change():
            cell = self._cells.get(square, self._background)
            cell = successor(cell, neighbors_of(square, self._lives, self._cell_at))
            if self.edges != "open" or cell != self._background:
                cells[square] = cell
        return ObjectsBoard(self._kind, self._background, self.edges, cells)

    def population(self) -> int:
        return sum(map(self._lives, self._cells))

    def region(self) -> Region:
        return Scatter({square: self.alphabet.states[cell] for square, cell in self._cells.items()})

    def fingerprint(self) -> object:
        """A unique value, so that the run never leaps: a cell that uses chance may not repeat."""
        return object()

    def bounds(self) -> Box:
        return self._box

    def text(self) -> bytes:
        cells = (self._cells.get(square, self._background) for square in squares_of(self._box))
        symbols = "".join(self.alphabet.symbols[self.alphabet.states[cell]] for cell in cells)
        return "".join(f"{row}\n" for row in rows_of(symbols, self._box.columns)).encode()

    def _squares_that_may_change(self) -> Iterable[Square]:
        if self.edges != "open":
            return self._cells
        around = (squares_of(Box(*square, 1, 1).padded(1)) for square in self._cells)
        return sorted(set().union(*around))  # row by row, which matters to a cell that uses chance

    def _lives(self, square: Square) -> int:
        if self.edges == "wrap":
            square = square[0] % self._box.rows, square[1] % self._box.columns
        cell = self._cells.get(square)
        return 0 if cell is None else cell.tally(0)

    def _cell_at(self, square: Square) -> AnyCell:
        if self.edges == "wrap":
            square = square[0] % self._box.rows, square[1] % self._box.columns
        return self._cells.get(square, self._background)


def neighbors_of(
    square: Square, lives: Callable[[Square], int], cell_at: Callable[[Square], AnyCell]
) -> Neighbors:
    """What the cell on a square is told, given ways to see whether a cell lives and which it is."""
    row, column = square
    arrangement = 0
    for bit, (down, right) in enumerate(AROUND):
        arrangement |= lives((row + down, column + right)) << bit
    return arranged(arrangement, lambda offset: cell_at((row + offset[0], column + offset[1])))
