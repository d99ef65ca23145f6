"""A board being watched: it can step back, and it notices when it has settled."""

from collections import deque

from life.analysis.fate import Fate, FateFinder
from life.engine.board import Board
from life.engine.timeline import Timeline
from life.grid import Generation

CHECKPOINTS, SPACING = 20, 50  # stepping back replays from a checkpoint


class Simulation:
    """Its memory is bounded, however long it runs."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self.populations = deque([self.board.population()], 2 * CHECKPOINTS * SPACING)
        self._checkpoints = deque([timeline.copy()], CHECKPOINTS + 1)
        self._furthest = self.number
        self._finder = FateFinder()
        self._fate = self._finder.see(timeline)

    @property
    def board(self) -> Board:
        return self._timeline.board

    @property
    def number(self) -> int:
        return self._timeline.number

    def generation(self) -> Generation:
        """The current generation."""
        return Generation(self.number, self.board)

    def fate(self) -> Fate | None:
        """How the board has settled by now, if it has."""
        return self._fate if self._fate and self._fate.known_at <= self.number else None

    def forward(self) -> None:
        """Take one step."""
        self._timeline.advance(1)
        self.populations.append(self.board.population())
        if self.number > self._furthest:
            self._furthest = self.number
            if self.number % SPACING == 0:
                self._checkpoints.append(self._timeline.copy())
            self._fate = self._fate or self._finder.see(self._timeline)

    def back(self) -> bool:
        """Take one step back, hidden ages included, unless that is too long ago."""
        wanted = self.number - 1
        for checkpoint in reversed(self._checkpoints):
            if checkpoint.number <= wanted:
                self._timeline = checkpoint.copy()
                self._timeline.advance(wanted - checkpoint.number)
                self.populations.pop()
                return True
        return False
