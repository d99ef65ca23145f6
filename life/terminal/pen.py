"""Drawing on the board by hand. Boards are immutable, so each change makes a new pattern."""

from life.conversions import pattern_of
from life.engine import Board
from life.kinds import BACKGROUND, NEWBORN
from life.patterns import Pattern
from life.patterns.placing import with_cell
from life.space import Box, Dense, Square

from .camera import BLOCKS, Camera, kept_on, nearest_in


class Pen:
    """Takes the camera to the closest zoom, where each cell can be pointed at."""

    def __init__(self, camera: Camera) -> None:
        self._camera, self._was_following = camera, camera.following
        camera.distance, camera.following = BLOCKS, False
        self.square = camera.middle
        self._gives_life: bool | None = None  # what a drag does: the same as the click before it

    def put_down(self, board: Board) -> None:
        """Let the camera follow the pattern again, if it did before."""
        if self._was_following:
            self._camera.fit(board.bounds())

    def move(self, board: Board, down: int, right: int) -> None:
        """Move the cursor, and the view with it at the window's edge."""
        self.square = kept_on(board, (self.square[0] + down, self.square[1] + right))
        self._camera.reveal(self.square)

    def toggle(self, board: Board) -> Pattern:
        """The pattern with the cell under the cursor killed, or brought to life."""
        self._gives_life = not board.window(Box(*self.square, 1, 1), 0, board.alphabet.alive)[0]
        return self._painted(board, [self.square])

    def point(self, board: Board, row: int, column: int, dragging: bool) -> Pattern | None:
        """What a click or a drag makes of the board. The place is in characters of the view."""
        view = self._camera.view()
        square = view.top + row, view.left + column // 2
        if square != kept_on(board, nearest_in(view, square)):
            self._gives_life = self._gives_life if dragging else None
            return None
        start, self.square = self.square, square
        if not dragging:
            return self.toggle(board)
        if self._gives_life is None or start == square:
            return None
        return self._painted(board, _stroke(start, square))

    def _painted(self, board: Board, squares: list[Square]) -> Pattern:
        cell = board.alphabet.named.cells[NEWBORN if self._gives_life else BACKGROUND]
        return with_cell(pattern_of(board), squares, cell)


def cleared(board: Board) -> Pattern:
    """A pattern of the board's kind and size, with nothing but background."""
    box = Box() if board.edges == "open" else board.bounds()
    return Pattern(board.alphabet.named, Dense(box, bytes(box.area)), board.edges)


def _stroke(start: Square, end: Square) -> list[Square]:
    """The squares on a straight line, since a quick mouse reports only some of those it crosses."""
    down, right = end[0] - start[0], end[1] - start[1]
    steps = max(abs(down), abs(right), 1)
    return [
        (start[0] + round(down * step / steps), start[1] + round(right * step / steps))
        for step in range(steps + 1)
    ]
