"""The open plane, as a board with dead edges that the pattern is never allowed to reach.

Nothing spreads faster than a square a generation, so a margin of n blank squares is good for
n generations. When those are spent the pattern is measured again, and moved to a board of a
better size if need be.
"""

from collections.abc import Callable
from functools import lru_cache

from life.cells import Neighbors
from life.engine.board import Board, Layout
from life.framing import MAX_SIDE, check_extent, cropped, placed
from life.sheet import MAX_CELLS, Sheet


class OpenBoard(Board):
    """Shows the bounding box of all that isn't background, and knows where that lies."""

    _inner: Board
    _top: int
    _left: int
    _least_room: int

    def __init__(self, build: Callable[[Layout], Board], layout: Layout) -> None:
        blank, background = next(iter(layout.legend.items()))
        if background.tally(0) or background.evolve(Neighbors(0, 0)) != background:
            raise ValueError(
                f"open edges need a background that stays dead by itself, and that of "
                f"{type(background).__name__} does not (a B0 rule): use dead or wrapped edges"
            )
        self._build = build
        self._settle(_crop(layout, blank))

    def after(self, steps: int) -> Board:
        board = self._with()
        while steps:
            if not board._room:
                board._make_room()
            now = min(steps, board._room)
            board._inner = board._inner.after(now)
            board._room -= now
            steps -= now
        if board.rows * board.columns > MAX_CELLS or max(board.rows, board.columns) > MAX_SIDE:
            board.layout()  # fails now if the pattern is too large, not when it is looked at
        return board

    def population(self) -> int:
        return self._inner.population()

    def layout(self) -> Layout:
        return _content(self._inner, self._top, self._left)

    def fingerprint(self) -> object:
        return self._top, self._left, self.rows, self.columns, self._inner.fingerprint()

    def _make_room(self) -> None:
        if self._inner.surely_clear(self._least_room + 1):
            self._room = self._least_room
            return
        sheet, _, top, left = content = self.layout()
        above, before = top - self._top, left - self._left
        gaps = above, before, self.rows - sheet.rows - above, self.columns - sheet.columns - before
        margin = _margin(sheet)
        # A board that still suits is kept, so that a repeating pattern repeats its fingerprint.
        if margin // 2 < min(gaps) - 1 and max(gaps) <= 4 * margin:
            self._room = min(gaps) - 1
        else:
            self._settle(content)

    def _settle(self, content: Layout) -> None:
        # One more square all round always stays blank, and shows which key is the background's.
        self._room = _margin(content.sheet)
        self._least_room = self._room // 4 + 1
        border = self._room + 1
        self._top, self._left = content.top - border, content.left - border
        self.rows = content.sheet.rows + 2 * border
        self.columns = content.sheet.columns + 2 * border
        blank = next(iter(content.legend))
        sheet = placed(content.sheet, border, border, self.rows, self.columns, blank)
        self._inner = self._build(Layout(sheet, content.legend))
        self.stride = self._inner.stride


@lru_cache(maxsize=1)  # asked for several times in a row, and too large to keep with each board
def _content(inner: Board, top: int, left: int) -> Layout:
    layout = inner.layout()._replace(top=top, left=left)
    return _crop(layout, layout.sheet.squares[0])


def _crop(layout: Layout, blank: str) -> Layout:
    top, left, sheet = cropped(layout.sheet, blank)
    if sheet.rows * sheet.columns > MAX_CELLS:
        raise ValueError(
            f"the pattern has grown to {sheet.rows}x{sheet.columns}, "
            f"past the limit of {MAX_CELLS:,} cells"
        )
    check_extent(sheet.rows, sheet.columns)
    if not sheet.squares:
        return Layout(sheet, layout.legend)
    return Layout(sheet, layout.legend, layout.top + top, layout.left + left)


def _margin(sheet: Sheet) -> int:
    """In proportion to the pattern, so that moves grow rare; thin where it is very long."""
    affordable = MAX_CELLS // 8 // (sheet.rows + sheet.columns + 1)
    return max(1, min(8 + min(sheet.rows, sheet.columns) // 8, affordable))
