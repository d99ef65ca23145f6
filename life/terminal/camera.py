"""Which part of the plane is in view, and how large."""

from typing import NamedTuple

from life.engine.board import Board
from life.pictures.colors import OUTSIDE, inks_of
from life.space.box import Box
from life.space.raster import overlay, reframed, rows_of

BLOCKS, HALF_BLOCKS, BRAILLE = range(3)  # further zooms put several cells in a braille dot
_OUTSIDE_IF_UNMARKED = bytes([OUTSIDE]) + bytes(255)


class Size(NamedTuple):
    """Of a window in characters, or of a part of the plane in cells."""

    rows: int
    columns: int


def cells_in(window: Size, zoom: int = BLOCKS) -> Size:
    """How much of the plane a window shows. Cells look square at every zoom."""
    if zoom == BLOCKS:
        return Size(window.rows, max(1, window.columns // 2))
    across = 1 << (zoom - 1)
    return Size(window.rows * across * 2, window.columns * across)


def zoom_to_fit(box: Box, window: Size) -> int:
    """The closest zoom that shows all of a box."""
    zoom = BLOCKS
    while (shown := cells_in(window, zoom)).rows < box.rows or shown.columns < box.columns:
        zoom += 1
    return zoom


class Camera:
    """Keeps the whole board in view, until the user pans or zooms."""

    def __init__(self) -> None:
        self.zoom = BLOCKS
        self._following = True
        self._row = self._column = 0  # in the middle of the view

    def fit(self, box: Box, window: Size) -> None:
        """Show all of a box, and follow the pattern from now on."""
        self.zoom, self._following = zoom_to_fit(box, window), True
        self._row, self._column = box.top + box.rows // 2, box.left + box.columns // 2

    def refit(self, box: Box, window: Size) -> None:
        """Catch up with a new window."""
        if self._following:
            self.fit(box, window)

    def follow(self, box: Box, window: Size) -> None:
        """Catch up with a pattern that has left the view.

        Gliders that fly off for ever are let go, or the rest would shrink to a dot.
        """
        in_view = box & self._view(window) == box
        if self._following and not in_view and zoom_to_fit(box, window) <= max(self.zoom, BRAILLE):
            least = self.zoom
            self.fit(box, window)
            self.zoom = max(self.zoom, least)

    def pan(self, down: int, right: int, window: Size) -> None:
        """Move by eighths of the view."""
        shown, self._following = cells_in(window, self.zoom), False
        self._row += down * max(1, shown.rows // 8)
        self._column += right * max(1, shown.columns // 8)

    def zoom_by(self, steps: int, box: Box, window: Size) -> None:
        """Zoom out, or in if negative."""
        furthest = max(BRAILLE, self.zoom, zoom_to_fit(box, window))
        self.zoom, self._following = min(max(BLOCKS, self.zoom + steps), furthest), False

    def dots(self, board: Board, window: Size) -> list[bytes]:
        """An ink for each dot of the window, row by row."""
        bounds, bounded = board.bounds(), board.edges != "open"
        if bounded:
            self._row = min(max(self._row, 0), bounds.rows - 1)
            self._column = min(max(self._column, 0), bounds.columns - 1)
        shrink = max(0, self.zoom - BRAILLE)
        view = Box(*(number >> shrink for number in self._view(window)))
        inks = board.region().window(view, shrink, inks_of(board.alphabet, shrink))
        if bounded:
            inside = bounds.zoomed_out(shrink) & view
            marked = reframed(b"\1" * inside.area, inside, view)
            inks = overlay([inks, marked.translate(_OUTSIDE_IF_UNMARKED)])
        return rows_of(inks, view.columns)

    def _view(self, window: Size) -> Box:
        rows, columns = cells_in(window, self.zoom)
        return Box(self._row - rows // 2, self._column - columns // 2, rows, columns)
