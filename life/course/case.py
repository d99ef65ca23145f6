"""One case, and the line that opens its output."""

from collections.abc import Sequence
from typing import NamedTuple

from life.cells import Kind
from life.space import Square


class Case(NamedTuple):
    """One run: a grid case has `grid`, and a coordinate case has `pairs`, flat and as listed."""

    kind: Kind
    rows: int
    columns: int
    generations: int
    frequency: int
    grid: str = ""
    pairs: Sequence[int] = ()

    @property
    def is_grid(self) -> bool:
        """Whether it is a grid case, and not a coordinate case."""
        return bool(self.grid)

    def live(self) -> list[Square]:
        """The pairs as rows and columns."""
        return list(zip(self.pairs[::2], self.pairs[1::2], strict=True))

    def squares(self) -> int:
        """The size of the board."""
        return self.rows * self.columns

    def updates(self) -> int:
        """The cell updates that the case takes, which is how progress is measured."""
        return self.squares() * self.steps()

    def frames(self) -> int:
        """How many generations are printed."""
        return 1 + self.generations // self.frequency

    def steps(self) -> int:
        """The last generation that is printed."""
        return self.generations - self.generations % self.frequency


def banner(kind: str, rows: int, columns: int) -> bytes:
    """The line that opens a case's output, such as `*** Life<Cell> 3x4 ***`."""
    return f"*** Life<{kind}> {rows}x{columns} ***\n".encode()
