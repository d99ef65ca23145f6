"""What every engine offers: a board that is an immutable value."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import NamedTuple, Self

from life.cells import AnyCell
from life.sheet import Sheet


class Layout(NamedTuple):
    """A board's full state in no engine's form: the legend has a cell for each character.

    On the open plane, the legend starts with the background and the sheet has a position.
    """

    sheet: Sheet
    legend: Mapping[str, AnyCell]
    top: int = 0
    left: int = 0

    def spelled(self, character: Callable[[AnyCell], str] = str) -> Sheet:
        """The sheet with a character made from each cell: by default, its symbol."""
        table = {ord(key): character(cell) for key, cell in self.legend.items()}
        return self.sheet._replace(squares=self.sheet.squares.translate(table))

    def holds_same_cells(self, other: "Layout") -> bool:
        """Whether both have equal cells in equal places, whatever keys they use."""
        keys = {cell: key for key, cell in self.legend.items()}
        sheet = other.spelled(lambda cell: keys.get(cell, ""))
        return self == other._replace(sheet=sheet, legend=self.legend)


class Board(ABC):
    """The cells of one generation, held in the form that one engine steps best."""

    rows: int
    columns: int
    stride = 1  # the generations worth taking between two looks at the board

    @abstractmethod
    def after(self, steps: int) -> "Board":
        """The board some generations later."""

    @abstractmethod
    def population(self) -> int:
        """The number of live cells."""

    @abstractmethod
    def layout(self) -> Layout:
        """Every cell, hidden state included."""

    @abstractmethod
    def fingerprint(self) -> object:
        """A cheap value that two boards of one run share only if their cells are equal."""

    def text(self) -> bytes | bytearray:
        """The symbols in UTF-8, with a newline after each row."""
        return "".join(f"{line}\n" for line in self.layout().spelled().lines()).encode()

    def surely_clear(self, border: int) -> bool:
        """Whether a quick look finds only the legend's first cell this near to the edges."""
        return False

    def _with(self, **changes: object) -> Self:
        board = object.__new__(type(self))
        vars(board).update(vars(self), **changes)
        return board
