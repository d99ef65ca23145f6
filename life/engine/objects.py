"""One cell object for each square, and the plain double loop: the reference for the others."""

from life.cells import AnyCell, Neighbors
from life.engine.automaton import checked, successor
from life.engine.board import Board, Layout
from life.sheet import Sheet


class ObjectsBoard(Board):
    """Slow, and able to run any cell, also one with endless states."""

    def __init__(self, wrap: bool, layout: Layout) -> None:
        self.rows, self.columns, _ = layout.sheet
        self._wrap = wrap
        self._cells = tuple(
            tuple(layout.legend[square] for square in line) for line in layout.sheet.lines()
        )

    def after(self, steps: int) -> Board:
        board = self
        for _ in range(steps):
            board = board._with(_cells=board._successors())
        return board

    def population(self) -> int:
        count = 0
        for row in self._cells:
            for cell in row:
                count = cell.tally(count)
        return count

    def layout(self) -> Layout:
        keys: dict[AnyCell, str] = {}
        squares = "".join(
            keys.setdefault(cell, chr(len(keys))) for row in self._cells for cell in row
        )
        legend = {key: checked(cell) for cell, key in keys.items()}
        return Layout(Sheet(self.rows, self.columns, squares), legend)

    def fingerprint(self) -> object:
        return self._cells

    def _successors(self) -> tuple[tuple[AnyCell, ...], ...]:
        return tuple(
            tuple(successor(cell, self._neighbors(r, c)) for c, cell in enumerate(row))
            for r, row in enumerate(self._cells)
        )

    def _neighbors(self, r: int, c: int) -> Neighbors:
        return Neighbors(
            orthogonal=self._count((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)),
            diagonal=self._count((r - 1, c - 1), (r - 1, c + 1), (r + 1, c - 1), (r + 1, c + 1)),
        )

    def _count(self, *squares: tuple[int, int]) -> int:
        count = 0
        for r, c in squares:
            if self._wrap or (0 <= r < self.rows and 0 <= c < self.columns):
                count = self._cells[r % self.rows][c % self.columns].tally(count)
        return count
