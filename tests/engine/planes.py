"""What the tests of the open plane share."""

import pytest

from tests import oracle
from tests.support import NEEDS_COMPILER

SHAPES = "tree", "leaves"
EACH_SHAPE = pytest.mark.parametrize(
    ("engine", "shape"),
    [("bits", "tree"), *(pytest.param("native", shape, marks=NEEDS_COMPILER) for shape in SHAPES)],
)


def plane_history(kind, rows, generations):
    """The oracle's cells on a board too large for them to reach its edges, by square."""
    blank = oracle.SYMBOLS[kind][0]
    wide = [blank * generations + row + blank * generations for row in rows]
    wide = [blank * len(wide[0])] * generations + wide + [blank * len(wide[0])] * generations
    return [
        on_the_plane(board, generations, oracle.read(kind, blank), oracle.show)
        for board in oracle.history(kind, wide, generations)
    ]


def on_the_plane(board, offset, background, show):
    return {
        (y - offset, x - offset): show(cell)
        for y, row in enumerate(board)
        for x, cell in enumerate(row)
        if cell != background
    }


def symbols_of(life):
    board = life._timeline.board
    return {square: board.alphabet.symbols[state] for square, state in board.region().cells()}
