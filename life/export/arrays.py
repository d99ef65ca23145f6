"""A board as a NumPy array."""

from collections.abc import Sequence
from typing import Any

import numpy

from life.engine.board import Board
from life.kinds.alphabet import alphabet_of
from life.space.box import Box
from life.space.region import Region


def living(board: Board, dtype: Any, copy: bool | None) -> Any:
    """A new array that is true where a cell lives."""
    if copy is False:
        raise ValueError("a generation cannot be viewed as an array without a copy")
    return _array(board.region(), board.bounds(), board.alphabet.alive).astype(dtype or "bool")


def numbered(board: Board) -> Any:
    """A new array that has the number of each cell's symbol in the kind's alphabet."""
    named, symbols = alphabet_of(board.alphabet.kind), board.alphabet.symbols
    numbers = [named.symbols.find(symbol, 0, 256) for symbol in symbols]
    region = board.region()
    for state in region.counts():
        if numbers[state] < 0:
            raise ValueError(
                f"{symbols[state]!r} has no number: none of the first 256 cells "
                f"in {named.kind.__name__}.alphabet() prints it"
            )
    return _array(region, board.bounds(), [max(0, number) for number in numbers]).copy()


def _array(region: Region, box: Box, table: Sequence[int]) -> Any:
    numbers = region.window(box, table=table)
    return numpy.frombuffer(numbers, "uint8").reshape(box.rows, box.columns)
