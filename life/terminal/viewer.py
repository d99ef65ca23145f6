"""The viewer's state, and what each key does to it."""

from itertools import count
from typing import NamedTuple

from life.engine.choice import Engine
from life.export.saving import encode, pattern_of
from life.grid import timeline_of
from life.patterns.pattern import Pattern
from life.patterns.soup import DENSITY, soup
from life.plumbing.files import create
from life.plumbing.seeds import fresh_seed
from life.space.box import Box
from life.terminal.camera import Camera, Size, cells_in, zoom_to_fit
from life.terminal.simulation import Simulation

BARS = 3  # the header, the status line and the keys
SLOWEST = 60_000  # milliseconds
_DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class Settings(NamedTuple):
    """How to run a board, whichever one it is."""

    refresh: int = 100
    auto: bool = True
    generations: int | None = None
    until_stable: bool = False
    density: float = DENSITY
    engine: Engine = "auto"


def board_area(window: Size, bars: int = BARS) -> Size:
    """What the bars leave for the board."""
    return Size(max(1, window.rows - bars), max(1, window.columns))


class Viewer:
    """Knows nothing of terminals: it is given keys, ticks and the window's size."""

    def __init__(
        self, pattern: Pattern, settings: Settings, window: Size, seed: int | None = None
    ) -> None:
        self.settings, self.window = settings, window
        self.refresh, self.paused = settings.refresh, not settings.auto
        self.message = ""
        self.wants_keys = self._quit = False
        self._begin(pattern, seed)

    def over(self) -> bool:
        """Whether the user quit, or the board has come as far as was asked."""
        stable = self.settings.until_stable and bool(self.simulation.fate())
        return self._quit or stable or self.simulation.number == self.settings.generations

    def area(self) -> Size:
        """The part of the window that shows the board."""
        return board_area(self.window, 1 if self.compact else BARS)

    def resize(self, window: Size) -> None:
        """Lay out for a new window. The lower bars give way where that makes the cells larger."""
        self.window = window
        roomy, tight = (zoom_to_fit(self._box(), board_area(window, bars)) for bars in (BARS, 1))
        self.compact = window.rows <= BARS + 1 or (self.pattern.edges != "open" and tight < roomy)
        self.camera.refit(self._box(), self.area())

    def step(self) -> None:
        """Go on by a generation."""
        try:
            self.simulation.forward()
            self.camera.follow(self._box(), self.area())
        except ValueError as error:  # grown past the limit; what is shown can still be saved
            self.paused, self.message = True, str(error)

    def press(self, key: str) -> None:
        """Act on a character, or on `up`, `down`, `left` or `right`."""
        self.message = ""
        match key := key.lower():
            case " ":
                self.paused = not self.paused
            case "n":
                self.paused = True
                self.step()
            case "b":
                self._back()
            case "+" | "=":
                self.refresh //= 2
            case "-":
                self.refresh = max(self.refresh, min(SLOWEST, max(1, 2 * self.refresh)))
            case "up" | "down" | "left" | "right":
                self.camera.pan(*_DIRECTIONS[key], self.area())
            case "i" | "o":
                self.camera.zoom_by(-1 if key == "i" else 1, self._box(), self.area())
            case "f":
                self.camera.fit(self._box(), self.area())
            case "r":
                self._randomize()
            case "s":
                self._save()
            case "?":
                self.wants_keys = not self.wants_keys
            case "q":
                self._quit = True
            case _ if not self.settings.auto:
                self.step()

    def summary(self) -> str:
        """A line to leave behind, with what it takes to see a random board again."""
        line = f"generation {self.simulation.number}, population {self.simulation.populations[-1]}"
        if fate := self.simulation.fate():
            line += f" ({fate})"
        if self.seed is None:
            return f"{line}; {self.pattern}"
        box, kind = self.pattern.region.bounds, self.pattern.alphabet.kind
        return (
            f"{line}; --seed {self.seed} --height {box.rows} --width {box.columns} "
            f"--edges {self.pattern.edges} --density {self.settings.density} --cell {kind.__name__}"
        )

    def _begin(self, pattern: Pattern, seed: int | None) -> None:
        self.pattern, self.seed = pattern, seed
        self.simulation = Simulation(timeline_of(pattern, self.settings.engine))
        self.camera = Camera()
        self.resize(self.window)

    def _box(self) -> Box:
        return self.simulation.board.bounds()

    def _back(self) -> None:
        self.paused = True
        if not self.simulation.back():
            self.message = "cannot step back any further"
        self.camera.follow(self._box(), self.area())

    def _randomize(self) -> None:
        box, edges = self.pattern.region.bounds, self.pattern.edges
        size = Size(box.rows, box.columns)
        if edges == "open" and self.seed is None:
            size, edges = cells_in(board_area(self.window)), "wrap"
        seed = fresh_seed()
        pattern = soup(self.pattern.alphabet.kind, *size, self.settings.density, seed)
        self._begin(pattern._replace(edges=edges), seed)

    def _save(self) -> None:
        """As RLE, or as grid text if RLE would lose ages."""
        pattern, extension = pattern_of(self.simulation.board), "rle"
        content, losses = encode(pattern, "rle")
        if losses:
            (content, losses), extension = encode(pattern, "grid"), "txt"
        stem = f"life-{self.simulation.number}"
        for attempt in count(1):
            name = f"{stem}.{extension}" if attempt == 1 else f"{stem}-{attempt}.{extension}"
            try:
                create({name: content})
                self.message = "; ".join([f"saved {name}", *losses])
            except FileExistsError:
                continue
            except OSError as error:
                self.message = f"cannot save {name}: {error.strerror}"
            return
