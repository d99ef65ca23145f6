"""A board as a NumPy array. Only NumPy itself asks for this, so it is surely installed."""

from typing import Any

import numpy

from life.engine.board import Board


def living(board: Board, dtype: Any, copy: bool | None) -> Any:
    """A new array that is true where a cell lives."""
    if copy is False:
        raise ValueError("a generation cannot be viewed as an array without a copy")
    box = board.bounds()
    flags = board.region().window(box, table=board.alphabet.alive)
    return numpy.frombuffer(flags, "bool").reshape(box.rows, box.columns).astype(dtype or "bool")
