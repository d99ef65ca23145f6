"""A board's cells one by one, which is how small things are compared and taken apart."""

from life.cells.handle import AnyCell
from life.engine.board import Board
from life.kinds.alphabet import BACKGROUND
from life.patterns.editing import rebased
from life.patterns.pattern import Pattern
from life.space.box import Square
from life.space.region import Region
from life.space.scatter import Scatter

Cells = dict[Square, AnyCell]  # all that aren't background


def cells_of(board: Board, offset: Square = (0, 0)) -> Cells:
    """A board's cells, moved by an offset."""
    pattern, (top, left) = pattern_of(board), offset
    cells = pattern.alphabet.cells
    return {(top + y, left + x): cells[state] for (y, x), state in pattern.region.cells()}


def pattern_of(board: Board) -> Pattern:
    """A board's cells, with the background as state 0. On the plane it always is."""
    pattern = Pattern(board.alphabet, board.region(), board.edges)
    return pattern if board.edges == "open" else rebased(pattern)


def size_of(region: Region) -> int:
    """How many cells there would be to list: the live ones, and dead ones with hidden state."""
    return sum(count for state, count in region.counts().items() if state != BACKGROUND)


def listed(board: Board) -> Pattern:
    """The plane as a `Scatter`, in an alphabet that suits a new run."""
    return rebased(Pattern(board.alphabet, Scatter(dict(board.region().cells()))))
