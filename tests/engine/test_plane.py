import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life import Cell, Life, rule
from life.engine import growing
from life.kinds.names import kind_named
from tests import oracle
from tests.support import ENGINES, HighLifeCell, boards


@pytest.mark.parametrize("engine", ENGINES)
@settings(max_examples=8)
@given(boards(st.integers(1, 4), st.integers(1, 4)))
def test_the_open_plane_is_the_bounding_box_of_a_large_board(engine, board):
    (kind, rows), steps = board, 13
    blank = oracle.SYMBOLS[kind][0]
    wide = [blank * steps + row + blank * steps for row in rows]
    wide = [blank * len(wide[0])] * steps + wide + [blank * len(wide[0])] * steps
    life = Life.parse(kind_named(kind), "\n".join(rows), edges="open", engine=engine)
    for found, cells in zip(
        life.generations(steps), oracle.history(kind, wide, steps), strict=True
    ):
        used = [
            (y, x)
            for y, row in enumerate(cells)
            for x, cell in enumerate(row)
            if cell != oracle.read(kind, blank)
        ]
        if not used:
            assert (found.rows, found.position, found.population) == ((), (0, 0), 0)
            continue
        ys, xs = zip(*used, strict=True)
        box = [row[min(xs) : max(xs) + 1] for row in cells[min(ys) : max(ys) + 1]]
        assert found.rows == oracle.rows_of(box)
        assert found.position == (min(ys) - steps, min(xs) - steps)


@pytest.mark.parametrize("engine", ["bits", "native"])
@pytest.mark.parametrize(
    ("ship", "heading"),
    [("o*\no*", (0, 1)), ("*o\n*o", (0, -1)), ("oo\n**", (1, 0)), ("**\noo", (-1, 0))],
)
def test_the_speed_of_light_never_reaches_an_edge(engine, ship, heading):
    life = Life.parse(kind_named("brians-brain"), ship, edges="open", engine=engine)
    life.advance(500)
    assert life.snapshot().rows == tuple(ship.split())
    assert life.snapshot().position == (500 * heading[0], 500 * heading[1])


def test_b0_has_no_open_plane():
    with pytest.raises(ValueError, match="B0"):
        Life.parse(rule("B03/S23"), "*", edges="open")


def test_growing_past_the_limit_is_an_error_that_leaves_the_board_usable(monkeypatch):
    monkeypatch.setattr(growing, "MAX_CELLS", 2000)
    life = Life.parse(rule("B1/S"), "*", edges="open")
    with pytest.raises(ValueError, match=r"grown to \d+x\d+, past the limit"):
        life.advance(100)
    assert life.snapshot().rows == ("*",)


def test_from_cells_takes_the_background_from_the_kind():
    life = Life.from_cells([[HighLifeCell(True)] * 3], edges="open")
    life.advance()
    assert (life.snapshot().rows, life.snapshot().position) == (("*",) * 3, (-1, 1))
    handles = Life.from_cells([[Cell(HighLifeCell(True))] * 3], edges="open")
    handles.advance()
    assert handles.snapshot().rows == ("*",) * 3
