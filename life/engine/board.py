"""What every engine offers: a board that is an immutable value."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

from life.kinds import Alphabet
from life.space import SAME, Box, Edges, Region

if TYPE_CHECKING:
    from .kernels import Kernels


class OutgrownError(ValueError):
    """A pattern cannot be taken any further."""


class NoTableError(Exception):
    """Says why no table can stand for a kind's cells. That may show only in mid-run."""


def cost_on_bits(squares: int) -> int:
    """The work of one generation on the `bits` engine: a unit a square, plus a fixed overhead."""
    return squares + 3000


class Board(ABC):
    """The cells of one generation, held in the form that one engine steps best."""

    alphabet: Alphabet  # says which cells the states of `region()` are
    edges: Edges
    kernels: Kernels | None = None  # the machine code that steps it, if any
    is_tree = False  # whether it is stepped by HashLife
    stride = 1  # the generations that are worth taking in one batch
    cost = 0.0  # the work that a generation has lately taken; see `choice`

    @abstractmethod
    def after(self, steps: int) -> Board:
        """The board some generations later."""

    def population(self) -> int:
        """The number of live cells."""
        return self.region().population(self.alphabet.alive)

    @abstractmethod
    def region(self) -> Region:
        """Every cell, hidden state included."""

    @abstractmethod
    def fingerprint(self) -> object:
        """A cheap value that two boards of one run share only if their cells are equal."""

    def size(self, most: float) -> int:
        """A rough count of filled tiles, for the cost of converting. It may stop past `most`."""
        return self.population()

    def bounds(self) -> Box:
        """The whole board, or on the open plane the box around all that isn't background."""
        return self.region().bounds

    def window(self, box: Box, zoom: int = 0, table: Sequence[int] = SAME) -> bytes:
        """A part of the board at any zoom, as `Region.window` gives it."""
        return self.region().window(box, zoom, table)

    def text(self) -> bytes | bytearray:
        """The symbols within the bounds in UTF-8, with a newline after each row."""
        from life.space.raster import rows_of

        box = self.bounds()
        symbols = self.window(box).decode("latin-1").translate(self.alphabet.symbols)
        return "".join(f"{row}\n" for row in rows_of(symbols, box.columns)).encode()

    def has_the_cells_of(self, other: Board, down: int = 0, right: int = 0) -> bool:
        """Whether moving the other's cells so far gives these, however each numbers its states."""
        theirs = other.region().moved(down, right)
        if any(other.alphabet.cells[n] not in self.alphabet.states for n in theirs.counts()):
            return False
        return self.region() == theirs.renumbered(other.alphabet.states_in(self.alphabet))
