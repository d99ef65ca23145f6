"""The handle that lets a square change its kind of cell."""

from __future__ import annotations

from .abstract import AbstractCell
from .conway import ConwayCell
from .fredkin import FredkinCell
from .immutable import Immutable
from .neighbors import Neighbors


class Cell(Immutable):
    """Wraps any `AbstractCell` and lets it mutate: Fredkin becomes Conway at age 2."""

    def __init__(self, cell: AbstractCell) -> None:
        if not isinstance(cell, AbstractCell):
            raise TypeError(f"Cell wraps an AbstractCell, not {cell!r}")
        self._cell = cell

    @classmethod
    def alphabet(cls) -> tuple[Cell, ...]:
        """The cells that text can name: Fredkin's, then Conway's."""
        return tuple(cls(cell) for cell in (*FredkinCell.alphabet(), *ConwayCell.alphabet()))

    def evolve(self, neighbors: Neighbors) -> Cell:
        """A handle on the wrapped cell's successor."""
        successor = self._cell.evolve(neighbors)
        return type(self)(self._cell.mutate(successor))

    def tally(self, count: int) -> int:
        """Add the wrapped cell to a count of the living."""
        return self._cell.tally(count)

    def display_color(self) -> str | None:
        """The color of the wrapped cell."""
        return self._cell.display_color()

    def _unwrapped(self) -> AbstractCell:
        return self._cell._unwrapped()

    def _cleared(self) -> Cell:
        """A handle on the background of the wrapped cell's own kind."""
        return type(self)(self._cell.alphabet()[0])

    def __str__(self) -> str:
        return str(self._cell)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._cell!r})"


AnyCell = AbstractCell | Cell
Kind = type[AnyCell]
