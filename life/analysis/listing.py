"""A board's cells one by one, which is how small things are compared and taken apart."""

from collections.abc import Iterator

from life.cells.handle import AnyCell
from life.engine.board import Board
from life.kinds.alphabet import BACKGROUND
from life.patterns.editing import rebased
from life.patterns.pattern import Pattern
from life.space.box import Square
from life.space.dense import Dense
from life.space.region import Region
from life.space.scatter import Scatter

Cells = dict[Square, AnyCell]  # all that aren't background

_FILLED = b"\0" + b"\1" * 255


def cells_of(board: Board, offset: Square = (0, 0)) -> Cells:
    """A board's cells, moved by an offset."""
    pattern, (top, left) = pattern_of(board), offset
    cells = pattern.alphabet.cells
    return {(top + y, left + x): cells[state] for (y, x), state in _states_of(pattern.region)}


def pattern_of(board: Board) -> Pattern:
    """A board's cells, with the background as state 0. On the plane it always is."""
    pattern = Pattern(board.alphabet, board.region(), board.edges)
    return pattern if board.edges == "open" else rebased(pattern)


def size_of(region: Region) -> int:
    """How many cells there would be to list: the live ones, and dead ones with hidden state."""
    return sum(count for state, count in region.counts().items() if state != BACKGROUND)


def listed(board: Board) -> Pattern:
    """The plane as a `Scatter`, in an alphabet that suits a new run."""
    return rebased(Pattern(board.alphabet, Scatter(dict(_states_of(board.region())))))


def _states_of(region: Region) -> Iterator[tuple[Square, int]]:
    """As `region.cells()`, but skipping the background at once: ash is nearly all background."""
    if not isinstance(region, Dense):
        yield from region.cells()
        return
    top, left, _, columns = region.bounds
    filled, index = region.states.translate(_FILLED), -1
    while (index := filled.find(1, index + 1)) >= 0:
        yield (top + index // columns, left + index % columns), region.states[index]
