"""How a board ends up: it dies, goes still, oscillates or travels."""

from typing import NamedTuple

from life.engine.board import Board
from life.engine.repeats import Repeats
from life.engine.timeline import Timeline

RECENT = 5000  # periods up to this are noticed on their first repeat


class Fate(NamedTuple):
    """A repeat that has been shown, and the generation at which it became known."""

    known_at: int
    population: int
    period: int
    displacement: tuple[int, int]  # the rows and columns moved in one period

    def __str__(self) -> str:
        if self.displacement != (0, 0):
            return f"moving, period {self.period}"
        if self.period > 1:
            return f"period {self.period}"
        return "still" if self.population else "died"


class FateFinder:
    """Is shown each generation of a run in turn."""

    def __init__(self) -> None:
        self._repeats = Repeats(RECENT)

    def see(self, timeline: Timeline) -> Fate | None:
        """The run's fate, if this generation shows it."""
        period = self._repeats.see(timeline.number, _digest(timeline.board))
        fate = None if timeline.board.population() else _confirmed(timeline, 1)
        if period and not fate:
            fate = _confirmed(timeline, period)
        return fate


def _digest(board: Board) -> int:
    """A number that equal boards share, wherever they lie on the plane."""
    box, cells = board.bounds(), board.alphabet.cells
    table = [hash(cell) % 256 for cell in cells]  # since a board may renumber its states
    return hash((box.rows, board.region().window(box, table=table)))


def _confirmed(timeline: Timeline, period: int) -> Fate | None:
    """Equal digests are only a hint, so run a copy for one period and compare every cell."""
    later = timeline.copy()
    later.advance(period)
    start, end = timeline.board.bounds(), later.board.bounds()
    down, right = end.top - start.top, end.left - start.left
    if not later.board.has_the_cells_of(timeline.board, down, right):
        return None
    return Fate(timeline.number, timeline.board.population(), period, (down, right))
