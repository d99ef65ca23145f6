"""One case, and the numbers that both formats give for it."""

from collections.abc import Sequence
from typing import NamedTuple

from life.cells.handle import Kind
from life.course.scanner import Scanner
from life.space.box import check_size


class Case(NamedTuple):
    """One run: a grid case has `grid`, and a coordinate case has `pairs`, flat and as listed."""

    kind: Kind
    rows: int
    columns: int
    generations: int
    frequency: int
    grid: str = ""
    pairs: Sequence[int] = ()

    def live(self) -> list[tuple[int, int]]:
        """The pairs as rows and columns."""
        return list(zip(self.pairs[::2], self.pairs[1::2], strict=True))

    def frames(self) -> int:
        """How many generations are printed."""
        return 1 + self.generations // self.frequency

    def steps(self) -> int:
        """The last generation that is printed."""
        return self.generations - self.generations % self.frequency


def read_size(scanner: Scanner) -> tuple[int, int]:
    """Rows and columns."""
    rows = scanner.number("the number of rows", 1, comma=True)
    columns = scanner.number("the number of columns", 1)
    try:
        check_size(rows, columns)
    except ValueError as error:
        raise scanner.error(str(error)) from None
    return rows, columns


def read_run(scanner: Scanner) -> tuple[int, int]:
    """Generations and print frequency."""
    run = scanner.number("the number of generations"), scanner.number("the print frequency", 1)
    scanner.end_of_line("the print frequency")
    return run
