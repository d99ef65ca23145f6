"""The cursor with which the user draws on the board."""

from life.engine.board import Board
from life.patterns.pattern import Pattern
from life.terminal import editing
from life.terminal.camera import BLOCKS, Camera, kept_on, nearest_in


class Pen:
    """Takes the camera to the closest zoom, where each cell can be pointed at."""

    def __init__(self, camera: Camera) -> None:
        self._camera, self._was_following = camera, camera.following
        camera.zoom, camera.following = BLOCKS, False
        self.square = camera.middle
        self._gives_life: bool | None = None  # what a drag does: the same as the click before it

    def put_down(self, board: Board) -> None:
        """Hand the camera back."""
        if self._was_following:
            self._camera.fit(board.bounds())

    def move(self, board: Board, down: int, right: int) -> None:
        """Move the cursor, and the view with it at the window's edge."""
        self.square = kept_on(board, (self.square[0] + down, self.square[1] + right))
        self._camera.reveal(self.square)

    def toggle(self, board: Board) -> Pattern:
        """With the cell under the cursor killed, or brought to life."""
        self._gives_life = not editing.lives(board, self.square)
        return editing.painted(board, [self.square], self._gives_life)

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
        return editing.painted(board, editing.stroke(start, square), self._gives_life)
