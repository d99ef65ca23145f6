"""The empty parts of a bounded board are skipped, and that changes no cell."""

import numpy
import pytest

from life import ConwayCell, FredkinCell, Life, rule
from life.engine.native import memory
from tests.support import FAST_ENGINES, NEEDS_COMPILER

ROWS, COLUMNS = 400, 1030  # the last vector of a row has only six columns


def stepped(alive, born, survives, wrap):
    padded = numpy.pad(alive, 1, "wrap" if wrap else "constant")
    total = sum(padded[y : y + ROWS, x : x + COLUMNS] for y in range(3) for x in range(3)) - alive
    fates = [[n in counts for n in range(9)] for counts in (born, survives)]
    return numpy.array(fates, numpy.uint8)[alive, total]


@pytest.mark.parametrize("engine", FAST_ENGINES)
@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize(
    ("born", "squares"),
    [
        ("1", [(200, 511)]),
        ("1", [(0, 0)]),
        ("1", [(399, 1029)]),
        ("1", [(59, 1000), (290, 256)]),
        ("1", [(340, 767)]),
        ("1", []),
        ("01", [(200, 511)]),
    ],
)
@pytest.mark.parametrize("bands", [1, 3])
def test_cells_that_spread_at_the_speed_of_light(monkeypatch, bands, engine, edges, born, squares):
    monkeypatch.setattr(memory, "band_count", lambda *_: bands)
    monkeypatch.setattr(memory, "ONE_CORE", 0)
    kind = rule(f"B{born}/S02")
    life = Life(kind, rows=ROWS, columns=COLUMNS, live=squares, edges=edges, engine=engine)
    alive = life.to_array().astype(numpy.uint8)
    for steps in (1, 60, 14):
        life.advance(steps)
        for _ in range(steps):
            alive = stepped(alive, list(map(int, born)), [0, 2], edges == "wrap")
        assert (life.to_array() == alive).all()


@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_the_age_of_a_dead_cell_is_not_skipped(monkeypatch, engine):
    monkeypatch.setattr(memory, "band_count", lambda *_: 3)
    cells = [[FredkinCell()] * 9 for _ in range(90)]
    cells[45][4] = FredkinCell(False, 7)
    life = Life.from_cells(cells, engine=engine)
    life.advance(5)
    same = Life.from_cells(cells, engine="objects")
    same.advance(5)
    assert life.snapshot() == same.snapshot()


@NEEDS_COMPILER
def test_only_the_box_around_a_glider_is_stepped(monkeypatch):
    bands, workspace = [], memory.workspace
    monkeypatch.setattr(memory, "workspace", lambda *a: bands.append(a[1]) or workspace(*a))
    life = Life(ConwayCell, rows=3000, columns=3000, engine="native")
    life.place("glider", 700, 1100)
    life.advance(60)
    assert life.snapshot().rows[715][1115:1118] == ".*."
    squares = [(band.halo_stop - band.halo_start) * 8 * (band.right - band.left) for band in bands]
    assert 0 < sum(squares) < 3000 * 3000 / 40
