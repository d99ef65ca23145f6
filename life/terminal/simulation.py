"""A board being watched: it can step back, and it notices when it has settled."""

from collections import deque
from math import inf
from time import monotonic

from life.analysis.fate import Fate, FateFinder
from life.engine.board import Board
from life.engine.timeline import Timeline
from life.grid import Generation

# Stepping back replays from a checkpoint. They are at least SPACING generations apart.
CHECKPOINTS, SPACING = 20, 50


class Simulation:
    """Its memory is bounded, however long it runs."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        self._populations = deque([(self.number, self.board.population())], CHECKPOINTS * SPACING)
        self._checkpoints = deque([timeline.copy()], CHECKPOINTS + 1)
        self._batch = 1  # the generations that can be taken between two looks at the clock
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

    def populations(self, count: int) -> list[int]:
        """Those of the latest frames, oldest first."""
        count = min(count, len(self._populations))
        return [self._populations[index][1] for index in range(-count, 0)]

    def fate(self) -> Fate | None:
        """How the board has settled by now, if it has."""
        return self._fate if self._fate and self._fate.known_at <= self.number else None

    def forward(self, steps: int = 1, patience: float = inf) -> None:
        """Go on by some generations, or by fewer if they take over `patience` seconds."""
        try:
            self._advance(steps, patience)
        finally:  # a pattern that outgrows memory may still have come part of the way
            self._note_population()
        if self.number >= self._checkpoints[-1].number + SPACING:
            self._checkpoints.append(self._timeline.copy())
        if self.number > self._furthest:
            self._furthest = self.number
            self._fate = self._fate or self._finder.see(self._timeline)

    def back(self, steps: int = 1) -> bool:
        """Go back, hidden ages included, as far as is remembered. False if that is not at all."""
        wanted = max(self.number - steps, self._checkpoints[0].number)
        if wanted == self.number:
            return False
        while self._checkpoints[-1].number > wanted:
            self._checkpoints.pop()
        self._timeline = self._checkpoints[-1].copy()
        self._timeline.advance(wanted - self.number)
        self._note_population()
        return True

    def _advance(self, steps: int, patience: float) -> None:
        """In batches that grow while they are quick, so that keys never wait for long."""
        if patience == inf:
            self._batch = steps
        deadline = monotonic() + patience
        while steps:
            batch, began = min(steps, self._batch), monotonic()
            self._timeline.advance(batch)
            steps -= batch
            now = monotonic()
            if now - began > patience:
                self._batch = max(1, batch // 2)
            elif now - began < patience / 2 and batch == self._batch:
                self._batch *= 2
            if now > deadline:
                return

    def _note_population(self) -> None:
        while self._populations and self._populations[-1][0] >= self.number:
            self._populations.pop()
        self._populations.append((self.number, self.board.population()))
