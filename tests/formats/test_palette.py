from hypothesis import given
from hypothesis import strategies as st

from life.formats.palette import COLORS, ink, shrunk
from life.sheet import Sheet
from tests.support import random_rows


def test_kinds_and_ages_have_their_own_colors():
    cells = [("Cell", symbol, True) for symbol in "0123456789+*@"]
    cells += [("SeedsCell", "*", True), ("BriansBrainCell", "*", True)]
    cells += [("BriansBrainCell", "o", False), ("Cell", ".", False), ("Mine", "x", False)]
    assert len({COLORS[0], *(COLORS[ink(*cell)] for cell in cells)}) == len(cells) + 1


@given(st.integers(1, 12), st.integers(1, 12), st.integers(1, 14), st.integers(0, 99))
def test_shrinking_loses_no_cell_and_invents_none(height, width, factor, seed):
    rows = random_rows("\0\0\0\0\0\1\5\6", height, width, seed)
    small = shrunk(Sheet(height, width, "".join(rows)), factor)
    assert (small.rows, small.columns) == (len(rows[::factor]), len(rows[0][::factor]))
    for y, line in enumerate(small.lines()):
        for x, square in enumerate(line):
            block = {c for row in rows[y * factor :][:factor] for c in row[x * factor :][:factor]}
            assert square in (block - {"\0", "\1"} or {"\0"})
