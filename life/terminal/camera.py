"""Which part of the plane is in view, and how large.

The camera's *distance* picks one of three ways to draw, closest first. A *dot* shows one cell:

    BLOCKS        two characters side by side are a dot
    HALF_BLOCKS   a character has two dots, one above the other
    BRAILLE       a character has eight dots, in four rows of two

Each step past BRAILLE doubles the side of the block of cells that a braille dot stands for.
"""

from statistics import median_low

from life.engine import Board
from life.pictures.colors import OUTSIDE, inks_of
from life.space import Box, Dense, Size, Square
from life.space.raster import overlay, reframed, rows_of

BLOCKS, HALF_BLOCKS, BRAILLE = range(3)
FURTHEST = 180  # one dot then covers more than any pattern can reach
_OUTSIDE_IF_UNMARKED = bytes([OUTSIDE]) + bytes(255)


def cells_in(window: Size, distance: int = BLOCKS) -> Size:
    """How much of the plane a window shows. Cells look square at every distance."""
    if distance == BLOCKS:
        return Size(window.rows, max(1, window.columns // 2))
    across = 1 << (distance - 1)
    return Size(window.rows * across * 2, window.columns * across)


def distance_to_fit(box: Box, window: Size) -> int:
    """The least distance at which a window has room for a box."""
    distance = BLOCKS
    while (shown := cells_in(window, distance)).rows < box.rows or shown.columns < box.columns:
        distance += 1
    return distance


class Camera:
    """Keeps the whole board in view, until the user pans or zooms."""

    def __init__(self, window: Size) -> None:
        self.window, self.distance, self.following = window, BLOCKS, True
        self.middle = 0, 0  # the square in the middle of the view
        self._outgrown = False  # the pattern is too large to follow

    @property
    def shrink(self) -> int:
        """A dot is 2^shrink squares across."""
        return max(0, self.distance - BRAILLE)

    def view(self) -> Box:
        """The squares in view. It starts at the corner of a dot."""
        box = Box(0, 0, *cells_in(self.window, self.distance)).centered_on(self.middle)
        dot = 1 << self.shrink
        return box.moved(-(box.top % dot), -(box.left % dot))

    def fit(self, box: Box, closest: int = BLOCKS) -> None:
        """Show all of a box, and follow the pattern from now on."""
        self.distance, self.following = max(closest, distance_to_fit(box, self.window)), True
        self.middle = box.middle
        # It may straddle one dot more than there is room for.
        if self.shrink and not self.view().holds(box):
            self.distance += 1

    def resize(self, window: Size, box: Box) -> None:
        """Catch up with a new window."""
        self.window = window
        if self.following:
            self.fit(box)

    def follow(self, board: Board) -> None:
        """Catch up with a pattern that has outgrown the view, or strayed from its middle.

        It zooms out only as far as one cell a dot. Gliders that fly off for ever leave the view,
        or the rest would shrink to a speck.
        """
        if not self.following or not (box := board.bounds()).area:
            return
        was_outgrown = self._outgrown
        self._outgrown = not self.shrink and distance_to_fit(box, self.window) > BRAILLE
        if self._outgrown:
            if not was_outgrown:
                self._center_on_the_crowd(board)
            return
        near_the_middle = Box(*self.middle, 1, 1).padded(
            min(cells_in(self.window, self.distance)) // 6
        )
        if not (self.view().holds(box) and (box & near_the_middle).area):
            self.fit(box, closest=self.distance)

    def pan(self, down: int, right: int, board: Board) -> None:
        """Move by eighths of the view, but never off a bounded board."""
        (row, column), shown = self.middle, cells_in(self.window, self.distance)
        row += down * max(1, shown.rows // 8)
        column += right * max(1, shown.columns // 8)
        self.middle, self.following = kept_on(board, (row, column)), False

    def zoom_by(self, steps: int, board: Board) -> None:
        """Zoom out, or in if negative. Beyond a bounded board there is nothing to zoom out to."""
        furthest = FURTHEST
        if board.edges != "open":
            furthest = max(BRAILLE, self.distance, distance_to_fit(board.bounds(), self.window))
        self.distance, self.following = min(max(BLOCKS, self.distance + steps), furthest), False

    def reveal(self, square: Square) -> None:
        """Move just far enough to bring a square into view."""
        (row, column), (seen_row, seen_column) = square, nearest_in(self.view(), square)
        self.middle = self.middle[0] + row - seen_row, self.middle[1] + column - seen_column

    def dots(self, board: Board) -> list[bytes]:
        """An ink for each dot of the window, row by row."""
        view = self.view().zoomed_out(self.shrink)
        inks = board.window(view, self.shrink, inks_of(board.alphabet, self.shrink))
        if board.edges != "open":
            inside = board.bounds().zoomed_out(self.shrink) & view
            marked = reframed(b"\1" * inside.area, inside, view)
            inks = overlay([inks, marked.translate(_OUTSIDE_IF_UNMARKED)])
        return rows_of(inks, view.columns)

    def _center_on_the_crowd(self, board: Board) -> None:
        """Put as many of the cells in view above the middle as below, and left as right."""
        view = self.view()
        alive = board.window(view, 0, board.alphabet.alive)
        if squares := [square for square, _ in Dense(view, alive).cells()]:
            rows, columns = zip(*squares, strict=True)
            self.middle = median_low(rows), median_low(columns)


def kept_on(board: Board, square: Square) -> Square:
    """The square itself, unless it lies beyond the board's edges."""
    return square if board.edges == "open" else nearest_in(board.bounds(), square)


def nearest_in(box: Box, square: Square) -> Square:
    """The square itself if it is in the box, or else the closest one that is."""
    row, column = square
    return min(max(row, box.top), box.bottom - 1), min(max(column, box.left), box.right - 1)
