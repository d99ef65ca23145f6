"""The viewer's state, and what each key does to it."""

from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from life.engine.choice import Engine
from life.formats.files import create
from life.grid.loading import DENSITY, Start, arrange, fresh_seed, soup
from life.grid.saving import encode
from life.grid.views import picture
from life.terminal.camera import Camera, Size, cells_in, zoom_to_fit
from life.terminal.simulation import Simulation

BARS = 3  # the header, the status line and the keys
SLOWEST = 60_000  # milliseconds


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
        self, start: Start, settings: Settings, window: Size, seed: int | None = None
    ) -> None:
        self.settings, self.window = settings, window
        self.refresh, self.paused = settings.refresh, not settings.auto
        self.message = ""
        self.wants_keys = self._quit = False
        self._begin(start, seed)

    def over(self) -> bool:
        """Whether the user quit, or the board has come as far as was asked."""
        stable = self.settings.until_stable and bool(self.simulation.fate())
        return (
            self._quit or stable or self.simulation.generation.number == self.settings.generations
        )

    def area(self) -> Size:
        """The part of the window that shows the board."""
        return board_area(self.window, 1 if self.compact else BARS)

    def resize(self, window: Size) -> None:
        """Lay out for a new window. The lower bars give way where that makes the cells larger."""
        self.window, sheet = window, self.picture.sheet
        roomy, tight = (zoom_to_fit(sheet, board_area(window, bars)) for bars in (BARS, 1))
        self.compact = window.rows <= BARS + 1 or (self.start.edges != "open" and tight < roomy)
        self.camera.follow(self.picture, self.area(), resized=True)

    def step(self) -> None:
        """Go on by a generation."""
        try:
            self.simulation.forward()
            self._look()
        except ValueError as error:  # grown past the limit; what is shown can still be saved
            self.paused, self.message = True, str(error)

    def press(self, key: str) -> None:
        """Act on a character, or on `up`, `down`, `left` or `right`."""
        self.message = ""
        if action := _ACTIONS.get(key.lower()):
            action(self)
        elif not self.settings.auto:
            self.step()

    def summary(self) -> str:
        """A line to leave behind, with what it takes to see a random board again."""
        now, fate = self.simulation.generation, self.simulation.fate()
        line = f"generation {now.number}, population {now.population}" + f" ({fate})" * bool(fate)
        if self.seed is None:
            return f"{line}; {self.start}"
        kind, ((rows, columns, _), *_), edges, _ = self.start
        flags = f"--seed {self.seed} --height {rows} --width {columns} --edges {edges}"
        return f"{line}; {flags} --density {self.settings.density} --cell {kind.__name__}"

    def _begin(self, start: Start, seed: int | None) -> None:
        self.start, self.seed = start, seed
        self.simulation = Simulation(start.life(self.settings.engine))
        self.picture = picture(self.simulation.generation)
        self.camera = Camera(bounded=start.edges != "open")
        self.resize(self.window)

    def _look(self) -> None:
        self.picture = picture(self.simulation.generation)
        self.camera.follow(self.picture, self.area(), resized=False)

    def _pause(self) -> None:
        self.paused = not self.paused

    def _next(self) -> None:
        self.paused = True
        self.step()

    def _back(self) -> None:
        self.paused = True
        if not self.simulation.back():
            self.message = "cannot step back any further"
        self._look()

    def _faster(self) -> None:
        self.refresh //= 2

    def _slower(self) -> None:
        self.refresh = max(self.refresh, min(SLOWEST, max(1, 2 * self.refresh)))

    def _randomize(self) -> None:
        kind, layout, edges, _ = self.start
        size = layout.sheet[:2]
        if edges == "open" and self.seed is None:
            size, edges = cells_in(board_area(self.window)), "wrap"
        seed = fresh_seed()
        self._begin(arrange(soup(*size, self.settings.density, seed), kind, edges=edges), seed)

    def _save(self) -> None:
        """As RLE, or as grid text if RLE would lose ages."""
        life = self.simulation.life
        (content, losses), extension = encode(life, "rle"), "rle"
        if losses:
            (content, losses), extension = encode(life, "grid"), "txt"
        for attempt in count(1):
            suffix = f"-{attempt}" * (attempt > 1)
            name = f"life-{self.simulation.generation.number}{suffix}.{extension}"
            try:
                create({name: content})
                self.message = "; ".join([f"saved {name}", *losses])
            except FileExistsError:
                continue
            except OSError as error:
                self.message = f"cannot save {name}: {error.strerror}"
            return

    def _show_keys(self) -> None:
        self.wants_keys = not self.wants_keys

    def _leave(self) -> None:
        self._quit = True


_ACTIONS: dict[str, Callable[[Viewer], None]] = {
    " ": Viewer._pause,
    "n": Viewer._next,
    "b": Viewer._back,
    "+": Viewer._faster,
    "=": Viewer._faster,
    "-": Viewer._slower,
    "up": lambda viewer: viewer.camera.pan(-1, 0, viewer.area()),
    "down": lambda viewer: viewer.camera.pan(1, 0, viewer.area()),
    "left": lambda viewer: viewer.camera.pan(0, -1, viewer.area()),
    "right": lambda viewer: viewer.camera.pan(0, 1, viewer.area()),
    "i": lambda viewer: viewer.camera.zoom_by(-1, viewer.picture, viewer.area()),
    "o": lambda viewer: viewer.camera.zoom_by(1, viewer.picture, viewer.area()),
    "f": lambda viewer: viewer.camera.fit(viewer.picture, viewer.area()),
    "r": Viewer._randomize,
    "s": Viewer._save,
    "?": Viewer._show_keys,
    "q": Viewer._leave,
}
