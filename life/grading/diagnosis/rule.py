"""What the rule does with one square, in words."""

from collections.abc import Mapping
from functools import cache

from life.cells import AnyCell, Cell
from life.cells.fredkin import OLDEST, ModifiedFredkinCell
from life.cells.neighbors import AROUND
from life.engine import Board
from life.engine.objects import neighbors_of
from life.kinds import BACKGROUND
from life.plumbing import counted
from life.space import Box, Square
from life.space.scatter import squares_of

from .causes.program import COURSE_CELLS, CellModel, neighbors_that_count


class Closeup:
    """The cells in a part of a board, which can be asked what becomes of them."""

    def __init__(self, board: Board, box: Box) -> None:
        self._alphabet = board.alphabet
        self._states = _states_in(board, box.padded(1) & board.bounds())

    def state_at(self, square: Square) -> int:
        """The state of a square. Beyond the edges lies the background."""
        return self._states.get(square, BACKGROUND)

    def cell_at(self, square: Square) -> AnyCell:
        """The cell on a square."""
        return self._alphabet.cells[self.state_at(square)]

    def rule(self, square: Square) -> str:
        """The rule in words, as in "a live Conway cell with 1 live neighbor (of 8) becomes '.'"."""
        (row, column), cell = square, self.cell_at(square)
        offsets = neighbors_that_count(cell) or AROUND
        count = sum(self._lives((row + down, column + right)) for down, right in offsets)
        neighbors = f"{counted(count, 'live neighbor')} (of {len(offsets)})"
        after = str(cell.evolve(neighbors_of(square, self._lives, self.cell_at)))
        verb = "stays" if after == str(cell) else "becomes"
        return f"{self._name(cell)} with {neighbors} {verb} '{after}'"

    def _name(self, cell: AnyCell) -> str:
        name = f"{self._alphabet.kind.__name__.removesuffix('Cell')} cell"
        if model := course_model(cell):
            age = model.age if model.age < OLDEST else "10 or more"
            name = "Conway cell" if model.conway else f"Fredkin cell of age {age}"
        return f"a {'live' if cell.tally(0) else 'dead'} {name}"

    def _lives(self, square: Square) -> int:
        return square in self._states and self._alphabet.alive[self._states[square]]


def course_model(cell: AnyCell) -> CellModel | None:
    """The model of one of the course's cells, or None for any other cell."""
    return _course_models().get(cell)


@cache
def _course_models() -> dict[AnyCell, CellModel]:
    """Cells have no getters, so the course's are found by equality."""
    models: dict[AnyCell, CellModel] = {}
    for model, cell in COURSE_CELLS.items():
        models[cell] = models[Cell(cell)] = model
        if not model.conway:
            models[ModifiedFredkinCell(model.alive, model.age)] = model
    return models


def _states_in(board: Board, box: Box) -> Mapping[Square, int]:
    if len(board.alphabet.cells) > 256:  # too many for a window, which has a byte for each square
        return dict(board.region().cells())
    return dict(zip(squares_of(box), board.window(box), strict=True))
