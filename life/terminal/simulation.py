"""A board being watched: it can step back, it notices when it has settled, and it can be saved."""

import os
from collections import deque
from contextlib import suppress
from itertools import islice
from math import inf
from time import monotonic
from typing import NamedTuple

from life.analysis.fate import Fate, FateFinder
from life.conversions import pattern_at, pattern_of, timeline_of
from life.engine import Board, Engine
from life.grid import Generation
from life.patterns import Pattern
from life.patterns.formats import write_pattern
from life.patterns.soup import DENSITY, fresh_seed, soup
from life.plumbing.files import create
from life.space import Size

# Stepping back replays from a checkpoint. They are at least SPACING generations apart.
CHECKPOINTS, SPACING = 20, 50

LARGEST_RLE = 100_000  # live cells on the open plane


class Settings(NamedTuple):
    """How to run a board, whichever one it is."""

    refresh: int = 100
    auto: bool = True
    generations: int | None = None
    until_stable: bool = False
    density: float = DENSITY
    engine: Engine = "auto"


class Simulation:
    """One start of a pattern, with the seed that made it if it is random. Its memory is bounded."""

    def __init__(self, pattern: Pattern, seed: int | None, settings: Settings) -> None:
        self.pattern, self.seed, self._density = pattern, seed, settings.density
        self._timeline = timeline = timeline_of(pattern, settings.engine)
        self._populations = deque([(self.number, self.board.population())], CHECKPOINTS * SPACING)
        self._checkpoints = deque([timeline.copy()], CHECKPOINTS + 1)
        self._batch = 1  # the generations that can be taken between two looks at the clock
        self._furthest = self.number
        self._finder = None if timeline.doubt() else FateFinder()
        self._fate = self._finder.see(timeline) if self._finder else None

    @property
    def board(self) -> Board:
        return self._timeline.board

    @property
    def number(self) -> int:
        return self._timeline.number

    @property
    def elapsed(self) -> int:
        return self._timeline.elapsed

    def generation(self) -> Generation:
        """The current generation."""
        return Generation(self.number, self.board)

    def populations(self, count: int) -> list[int]:
        """The populations of the latest frames, oldest first."""
        return [population for _, population in islice(reversed(self._populations), count)][::-1]

    def fate(self) -> Fate | None:
        """How the board has settled by now, if it has."""
        return self._fate if self._fate and self._fate.known_at <= self.number else None

    def forward(self, steps: int = 1, timeout: float = inf) -> None:
        """Go on by some generations, or by fewer if they take over `timeout` seconds."""
        try:
            self._advance(steps, timeout)
        finally:  # a pattern that outgrows memory may still have come part of the way
            self._note_population()
        if self.number >= self._checkpoints[-1].number + SPACING:
            self._checkpoints.append(self._timeline.copy())
        if self._finder and self.number > self._furthest:
            self._furthest = self.number
            self._fate = self._fate or self._finder.see(self._timeline)

    def back(self, steps: int = 1) -> bool:
        """Go back, hidden ages included, as far as is remembered. False if that is not at all."""
        wanted = max(self.number - steps, self._checkpoints[0].number)
        if wanted == self.number:
            return False
        while self._checkpoints[-1].number > wanted:
            self._checkpoints.pop()
        checkpoint = self._checkpoints[-1]
        self._timeline = checkpoint.after(wanted - checkpoint.number)
        self._note_population()
        return True

    def new_random_board(self, room: Size) -> tuple[Pattern, int]:
        """A random board like this one, and its seed. A pattern on the plane has no size to keep,
        so a torus that fills the room takes its place.
        """
        box, edges, seed = self.pattern.region.bounds, self.pattern.edges, fresh_seed()
        size = Size(box.rows, box.columns)
        if edges == "open" and self.seed is None:
            size, edges = room, "wrap"
        pattern = soup(self.pattern.alphabet.kind, *size, self._density, seed)
        return pattern._replace(edges=edges), seed

    def summary(self) -> str:
        """A line to leave behind, with what it takes to see a random board again."""
        board = self.board
        line = f"generation {self.number}, population {board.population()}"
        if fate := self.fate():
            line += f" ({fate})"
        line += f"; {pattern_of(board)}"
        if self.seed is None:
            return line
        box, kind = self.pattern.region.bounds, self.pattern.alphabet.kind
        return (
            f"{line}; --seed {self.seed} --height {box.rows} --width {box.columns} "
            f"--edges {board.edges} --density {self._density} --cell {kind.__name__}"
        )

    def save(self) -> str:
        """Write a file in the current folder, and say how it went."""
        try:
            extension, content = _encoded(pattern_at(self._timeline, self.pattern.credits))
        except ValueError as error:
            cause, _, _advice_on_flags = str(error).partition(";")
            return f"cannot save: {cause}"
        name, attempt = f"life-{self.number}.{extension}", 1
        while os.path.lexists(name):
            attempt += 1
            name = f"life-{self.number}-{attempt}.{extension}"
        try:
            create({name: [content]})
        except OSError as error:
            return f"cannot save {name}: {error.strerror}"
        return f"saved {name}"

    def _advance(self, steps: int, timeout: float) -> None:
        """Advance in batches that grow while they are quick, so that keys never wait for long."""
        if timeout == inf:
            self._batch = steps
        deadline = monotonic() + timeout
        while steps:
            batch, began = min(steps, self._batch), monotonic()
            self._timeline.advance(batch)
            steps -= batch
            now = monotonic()
            if now - began > timeout:
                self._batch = max(1, batch // 2)
            elif now - began < timeout / 2 and batch == self._batch:
                self._batch *= 2
            if now > deadline:
                return

    def _note_population(self) -> None:
        while self._populations and self._populations[-1][0] >= self.number:
            self._populations.pop()
        self._populations.append((self.number, self.board.population()))


def _encoded(pattern: Pattern) -> tuple[str, bytes]:
    """A file's extension and content: RLE, or macrocell if RLE would be huge or is refused."""
    if pattern.edges != "open" or pattern.population() <= LARGEST_RLE:
        with suppress(ValueError):
            return "rle", write_pattern(pattern, "rle")[0]
    return "mc", write_pattern(pattern, "mc")[0]
