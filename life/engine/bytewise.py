"""A bounded board with a byte for each square, stepped by a `Lookup`."""

from typing import Self

from life.kinds import Alphabet
from life.plumbing import copy_with
from life.space import Box, Dense, Edges, Region
from life.space.raster import reframed, rows_of

from .board import Board
from .lookup import Lookup

SQUARES_A_BATCH = 10_000_000  # which take C some hundredths of a second


class BytesBoard(Board):
    """A bounded board that a lookup steps in Python. Its states are the lookup's."""

    def __init__(self, lookup: Lookup, region: Region, edges: Edges) -> None:
        self._lookup, self.edges = lookup, edges
        self._region = Dense(region.bounds, region.window(region.bounds))
        self.stride = min(max(SQUARES_A_BATCH // region.bounds.area, 1), 30)

    @property
    def alphabet(self) -> Alphabet:  # type: ignore[override]  # the lookup's may grow
        return self._lookup.alphabet

    def after(self, steps: int) -> Self:
        board, part = self.bounds(), self._part_that_may_change(steps)
        squares = self._region.window(part)
        for _ in range(steps if part.area else 0):
            if self.edges == "wrap" and part == board:
                framed = _wrapped(squares, part.columns)
            else:
                framed = reframed(squares, part, part.padded(1))
            squares = self._step_inside(framed, part.columns + 2)
        return copy_with(self, _region=Dense(board, reframed(squares, part, board)))

    def region(self) -> Dense:
        return self._region

    def fingerprint(self) -> object:
        return self._region.states

    def _step_inside(self, squares: bytes, columns: int) -> bytes:
        return self._lookup.step_inside(squares, columns)

    def _part_that_may_change(self, steps: int) -> Box:
        """If the background stays as it is, that is only what the other cells can reach."""
        board, filled = self.bounds(), self._region.cropped().bounds
        reach = filled.padded(steps) if filled.area else filled
        is_all = reach.holds(board) or (self.edges == "wrap" and not board.holds(reach))
        if is_all or self._step_inside(bytes(9), 3) != b"\0":
            return board
        return reach & board


def _wrapped(squares: bytes, columns: int) -> bytes:
    """The squares with a border around them, copied from the opposite edges as on a torus."""
    rows = [row[-1:] + row + row[:1] for row in rows_of(squares, columns)]
    return b"".join([rows[-1], *rows, rows[0]])
