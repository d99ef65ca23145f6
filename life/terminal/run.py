"""One start of a board in the viewer, and the settings that hold for every start."""

from typing import NamedTuple

from life.engine.choice import Engine
from life.export.saving import pattern_of
from life.grid import timeline_of
from life.patterns.pattern import Pattern
from life.patterns.soup import DENSITY, soup
from life.plumbing.seeds import fresh_seed
from life.terminal.camera import Size
from life.terminal.simulation import Simulation


class Settings(NamedTuple):
    """How to run a board, whichever one it is."""

    refresh: int = 100
    auto: bool = True
    generations: int | None = None
    until_stable: bool = False
    density: float = DENSITY
    engine: Engine = "auto"


class Run:
    """A pattern, the seed that made it if it is random, and how far it has come."""

    def __init__(self, pattern: Pattern, seed: int | None, settings: Settings) -> None:
        self.pattern, self.seed, self._density = pattern, seed, settings.density
        self.simulation = Simulation(timeline_of(pattern, settings.engine))

    def random_successor(self, room: Size) -> tuple[Pattern, int]:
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
        board = self.simulation.board
        line = f"generation {self.simulation.number}, population {board.population()}"
        if fate := self.simulation.fate():
            line += f" ({fate})"
        line += f"; {pattern_of(board)}"
        if self.seed is None:
            return line
        box, kind = self.pattern.region.bounds, self.pattern.alphabet.kind
        return (
            f"{line}; --seed {self.seed} --height {box.rows} --width {box.columns} "
            f"--edges {board.edges} --density {self._density} --cell {kind.__name__}"
        )
