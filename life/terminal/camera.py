"""Which part of the plane is in view, and how large."""

from typing import NamedTuple

from life.formats.palette import BACKGROUND, Picture, shrunk
from life.framing import placed
from life.sheet import Sheet

BLOCKS, HALF_BLOCKS, BRAILLE = range(3)  # further zooms put several cells in a braille dot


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


def zoom_to_fit(sheet: Sheet, window: Size) -> int:
    """The closest zoom that shows all of a sheet."""
    zoom = BLOCKS
    while (shown := cells_in(window, zoom)).rows < sheet.rows or shown.columns < sheet.columns:
        zoom += 1
    return zoom


class Camera:
    """Keeps the whole board in view, until the user pans or zooms."""

    def __init__(self, bounded: bool) -> None:
        self.zoom = BLOCKS
        self._bounded, self._following = bounded, True
        self._row = self._column = 0  # in the middle of the view

    def fit(self, picture: Picture, window: Size) -> None:
        """Show everything, and follow it from now on."""
        self.zoom, self._following = zoom_to_fit(picture.sheet, window), True
        self._row = picture.top + picture.sheet.rows // 2
        self._column = picture.left + picture.sheet.columns // 2

    def follow(self, picture: Picture, window: Size, resized: bool) -> None:
        """Catch up with a new window, or with a pattern that has left the view.

        Gliders that fly off for ever are let go, or the rest would shrink to a dot.
        """
        (rows, columns, _), top, left = picture
        shown, (view_top, view_left) = cells_in(window, self.zoom), self._corner(window)
        seen = (
            0 <= top - view_top <= shown.rows - rows
            and 0 <= left - view_left <= shown.columns - columns
        )
        escaped = (
            rows and not seen and zoom_to_fit(picture.sheet, window) <= max(self.zoom, BRAILLE)
        )
        if self._following and resized:
            self.fit(picture, window)
        elif self._following and escaped:
            least = self.zoom
            self.fit(picture, window)
            self.zoom = max(self.zoom, least)

    def pan(self, down: int, right: int, window: Size) -> None:
        """Move by eighths of the view."""
        shown, self._following = cells_in(window, self.zoom), False
        self._row += down * max(1, shown.rows // 8)
        self._column += right * max(1, shown.columns // 8)

    def zoom_by(self, steps: int, picture: Picture, window: Size) -> None:
        """Zoom out, or in if negative."""
        furthest = max(BRAILLE, self.zoom, zoom_to_fit(picture.sheet, window))
        self.zoom, self._following = min(max(BLOCKS, self.zoom + steps), furthest), False

    def dots(self, picture: Picture, window: Size, outside: int) -> Sheet:
        """An ink for each dot of the window, with `outside` beyond a bounded board."""
        (rows, columns, _), top, left = picture
        if self._bounded:
            self._row = min(max(self._row, 0), rows - 1)
            self._column = min(max(self._column, 0), columns - 1)
        factor, sheet = 1 << max(0, self.zoom - BRAILLE), picture.sheet
        if factor > 1 and sheet.squares:
            # A cell must stay in the same dot when the bounding box moves.
            y, x = (at % factor * (size >= factor) for at, size in ((top, rows), (left, columns)))
            sheet = shrunk(placed(sheet, y, x, rows + y, columns + x, chr(BACKGROUND)), factor)
        height, width = (size // factor for size in cells_in(window, self.zoom))
        y, x = self._corner(window)
        fill = chr(outside if self._bounded else BACKGROUND)
        y, x = y // factor - top // factor, x // factor - left // factor
        return _window(sheet, y, x, Size(height, width), fill)

    def _corner(self, window: Size) -> tuple[int, int]:
        shown = cells_in(window, self.zoom)
        return self._row - shown.rows // 2, self._column - shown.columns // 2


def _window(sheet: Sheet, top: int, left: int, size: Size, fill: str) -> Sheet:
    """A rectangle that may reach past the sheet's edges."""
    ys = range(max(top, 0), min(top + size.rows, sheet.rows))
    xs = range(max(left, 0), min(left + size.columns, sheet.columns))
    starts = [y * sheet.columns + xs.start for y in ys]
    part = Sheet(len(ys), len(xs), "".join(sheet.squares[at : at + len(xs)] for at in starts))
    return placed(part, ys.start - top, xs.start - left, *size, fill)
