"""A rectangle of characters: the plain record in which layers hand boards to each other."""

from typing import NamedTuple

MAX_CELLS = 100_000_000


class Sheet(NamedTuple):
    """One character for each square, row after row with nothing between."""

    rows: int
    columns: int
    squares: str

    def lines(self) -> list[str]:
        """The rows, top first."""
        width = self.columns
        return [self.squares[row * width : (row + 1) * width] for row in range(self.rows)]


def check_size(rows: int, columns: int) -> None:
    """Refuse a board past the limit, before any memory is taken for it."""
    if rows * columns > MAX_CELLS:
        raise ValueError(f"a board of {rows}x{columns} is past the limit of {MAX_CELLS:,} cells")
