"""What other parts of the package may see of a generation, beyond its text."""

from collections.abc import Callable, Hashable
from typing import Any

from life.cells import AnyCell
from life.engine.board import Layout
from life.formats.palette import BACKGROUND, Picture, ink
from life.grid.arguments import blank_of
from life.grid.generation import Generation


def picture(generation: Generation) -> Picture:
    """Each cell's ink."""
    layout, kind = generation._board.layout(), generation._kind
    blank = blank_of(kind)

    def ink_of(cell: AnyCell) -> int:
        alive = bool(cell.tally(0))
        return ink(kind.__name__, str(cell), alive) if alive or str(cell) != blank else BACKGROUND

    return Picture(layout.spelled(lambda cell: chr(ink_of(cell))), layout.top, layout.left)


def state(generation: Generation) -> Hashable:
    """A value that two generations of one run share exactly when their cells are equal.

    On the open plane it leaves out where they are.
    """
    sheet, legend, _, _ = generation._board.layout()
    return sheet, tuple(legend.values())


def cells_of(generation: Generation) -> Callable[[int, int], AnyCell]:
    """Finds the cell at a row and column of a bounded board, to explain its fate."""
    sheet, legend, _, _ = generation._board.layout()
    return lambda row, column: legend[sheet.squares[row * sheet.columns + column]]


def array(layout: Layout, dtype: Any, copy: bool | None) -> Any:
    """A new NumPy array that is true where a cell lives. Only NumPy itself asks for this."""
    import numpy

    if copy is False:
        raise ValueError("a generation cannot be viewed as an array without a copy")
    rows, columns, living = layout.spelled(lambda cell: chr(cell.tally(0)))
    return numpy.frombuffer(living.encode(), "bool").reshape(rows, columns).astype(dtype or "bool")
