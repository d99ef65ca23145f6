"""The handle that lets a square change its kind of cell."""

from __future__ import annotations

from life.cells.abstract import AbstractCell, Neighbors
from life.cells.conway import ConwayCell
from life.cells.fredkin import FredkinCell


class Cell:
    """Wraps any `AbstractCell` and lets it mutate: Fredkin becomes Conway at age 2."""

    def __init__(self, cell: AbstractCell) -> None:
        if not isinstance(cell, AbstractCell):
            raise TypeError(f"Cell wraps an AbstractCell, not {cell!r}")
        self._cell: AbstractCell
        object.__setattr__(self, "_cell", cell)

    @classmethod
    def alphabet(cls) -> tuple[Cell, ...]:
        """The cells that text can name: Fredkin's, then Conway's."""
        return tuple(map(cls, (*FredkinCell.alphabet(), *ConwayCell.alphabet())))

    def evolve(self, neighbors: Neighbors) -> Cell:
        """A handle on the wrapped cell's successor."""
        return type(self)(self._cell.mutate(self._cell.evolve(neighbors)))

    def tally(self, count: int) -> int:
        """Add the wrapped cell to a count of the living."""
        return self._cell.tally(count)

    def __str__(self) -> str:
        return str(self._cell)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self._cell)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"cells are immutable: {name} cannot be set")

    def __delattr__(self, name: str) -> None:
        raise AttributeError(f"cells are immutable: {name} cannot be deleted")

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self._cell!r})"


AnyCell = AbstractCell | Cell
Kind = type[AnyCell]


def background_of(cell: AnyCell) -> AnyCell:
    """The background of a cell's own kind, in a handle if the cell is in one."""
    return type(cell)(cell._cell.alphabet()[0]) if isinstance(cell, Cell) else cell.alphabet()[0]
