"""The viewer's state, and what each key does to it."""

from collections import deque
from math import inf
from typing import NamedTuple

from life.engine import Board
from life.patterns import Pattern
from life.space import Size

from .camera import Camera, cells_in, distance_to_fit
from .pen import Pen, cleared
from .simulation import Settings, Simulation

FULL_RATE = 16  # milliseconds between frames; a screen shows no more than this gives
SLOWEST = 60_000
LONGEST_STEP = 1 << 160

BARS = 3  # the header, the status line and the keys
EARLIER_RUNS = 50  # how many new starts and changes by hand can be undone
UNDO_FRAMES = 50  # for so long after a new start, `b` undoes it and doesn't step back
_DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class Speed(NamedTuple):
    """Frames come faster up to the full rate. Past that, each frame takes more generations."""

    refresh: float  # milliseconds between frames
    step: int = 1  # generations a frame

    def faster(self) -> "Speed":
        """Twice as fast."""
        if self.refresh > FULL_RATE:
            return self._replace(refresh=self.refresh / 2)
        return self._replace(step=min(2 * self.step, LONGEST_STEP))

    def slower(self) -> "Speed":
        """Half as fast."""
        if self.step > 1:
            return self._replace(step=self.step // 2)
        if 2 * self.refresh > SLOWEST:
            return self
        return self._replace(refresh=max(1, 2 * self.refresh))


def board_area(window: Size, bars: int = BARS) -> Size:
    """What the bars leave for the board."""
    return Size(max(1, window.rows - bars), max(1, window.columns))


class Viewer:
    """The viewer's state. It uses no terminal: it is given keys, clicks, ticks and the size."""

    def __init__(
        self, pattern: Pattern, settings: Settings, window: Size, seed: int | None = None
    ) -> None:
        self.settings, self.window = settings, window
        self.speed, self.paused = Speed(settings.refresh), not settings.auto
        self.message = ""
        self.wants_keys = self._quit = False
        self.pen: Pen | None = None  # while the user draws
        self.simulation = Simulation(pattern, seed, settings)
        self._earlier: deque[Simulation] = deque(maxlen=EARLIER_RUNS)
        self._undo_frames = 0
        self._show_whole_board()

    @property
    def board(self) -> Board:
        return self.simulation.board

    def over(self) -> bool:
        """Whether the user quit, or the board has come as far as was asked."""
        stable = self.settings.until_stable and not self.pen and bool(self.simulation.fate())
        return self._quit or stable or self.simulation.elapsed == self.settings.generations

    def resize(self, window: Size) -> None:
        """Lay out for a new window. The lower bars give way where that makes the cells larger."""
        self.window, box = window, self.board.bounds()
        larger = distance_to_fit(box, board_area(window, 1)) < distance_to_fit(
            box, board_area(window)
        )
        crowded = larger and self.board.edges != "open" and not self.pen
        self.compact = crowded or window.rows <= BARS + 1
        self.camera.resize(board_area(window, 1 if self.compact else BARS), box)
        if self.pen:
            self.camera.reveal(self.pen.square)

    def step(self, timeout: float = inf) -> None:
        """Go on by a frame, which is cut short if it takes over `timeout` seconds."""
        if self._undo_frames:
            self._undo_frames -= 1
            self.message = self.message if self._undo_frames else ""
        steps = self.speed.step
        if self.settings.generations is not None:
            steps = min(steps, self.settings.generations - self.simulation.elapsed)
        try:
            self.simulation.forward(steps, timeout)
        except ValueError as error:  # grown past the limit; what is shown can still be saved
            self.paused, self.message, self._undo_frames = True, str(error), 0
        self.camera.follow(self.board)

    def press(self, key: str, timeout: float = inf) -> None:
        """Act on a character, or on `up`, `down`, `left` or `right`."""
        key, just_started = key.lower(), bool(self._undo_frames)
        self.message, self._undo_frames = "", 0
        if self.pen and self._draw(self.pen, key):
            return
        match key:
            case " ":
                self.paused = not self.paused
            case "n":
                self.paused = True
                self.step(timeout)
            case "b":
                self._back(just_started)
            case "+" | "=":
                self.speed = self.speed.faster()
            case "-":
                self.speed = self.speed.slower()
            case "up" | "down" | "left" | "right":
                self.camera.pan(*_DIRECTIONS[key], self.board)
            case "i" | "o":
                self.camera.zoom_by(-1 if key == "i" else 1, self.board)
            case "f":
                self.camera.fit(self.board.bounds())
            case "d":
                self.paused, self.pen = True, Pen(self.camera)
                self.resize(self.window)
            case "0":
                self._start_afresh(self.simulation.pattern, self.simulation.seed)
            case "r":
                self._start_afresh(
                    *self.simulation.new_random_board(cells_in(board_area(self.window)))
                )
            case "s":
                self.message = self.simulation.save()
            case "?":
                self.wants_keys = not self.wants_keys
            case "q":
                self._quit = True
            case _ if not (self.settings.auto or self.pen):
                self.step(timeout)

    def click(self, row: int, column: int, dragging: bool = False) -> None:
        """Act on the mouse, at a character of the window."""
        if self.pen and (pattern := self.pen.point(self.board, row - 1, column, dragging)):
            self.message = ""
            self._start(pattern, undoable=not dragging)  # one `b` undoes a whole stroke

    def _draw(self, pen: Pen, key: str) -> bool:
        """Act on a key while drawing. Gives whether that has consumed the key."""
        if key in _DIRECTIONS:
            pen.move(self.board, *_DIRECTIONS[key])
        elif key in (" ", "\n", "\r"):
            self._start(pen.toggle(self.board))
        elif key == "c":
            self._start(cleared(self.board))
            self.speed = self.speed._replace(step=1)
        elif key in ("d", "\x1b"):
            self._stop_drawing(pen)
        else:
            if key in ("n", "i", "o", "f"):
                self._stop_drawing(pen)
            return False
        return True

    def _stop_drawing(self, pen: Pen) -> None:
        self.pen = None
        pen.put_down(self.board)
        self.resize(self.window)

    def _start(self, pattern: Pattern, seed: int | None = None, undoable: bool = True) -> None:
        try:
            simulation = Simulation(pattern, seed, self.settings)
        except ValueError as error:
            self.message = str(error)
            return
        if undoable:
            self._earlier.append(self.simulation)
        self.simulation = simulation

    def _start_afresh(self, pattern: Pattern, seed: int | None) -> None:
        self.message, self._undo_frames = "b brings back the board before", UNDO_FRAMES
        self._start(pattern, seed)
        self._show_whole_board()

    def _show_whole_board(self) -> None:
        self.camera, self.pen = Camera(self.window), None
        self.resize(self.window)

    def _back(self, just_started: bool) -> None:
        self.paused = True
        if self._earlier and (just_started or not self.simulation.elapsed):
            left, self.simulation = self.board, self._earlier.pop()
            if not self.pen or left.edges != self.board.edges:
                self._show_whole_board()
        elif not self.simulation.back(self.speed.step):
            self.message = "cannot step back any further"
        self.camera.follow(self.board)
