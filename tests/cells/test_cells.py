from functools import cached_property
from itertools import product

import pytest

import life
from life import AbstractCell, BriansBrainCell, Cell, ConwayCell, FredkinCell, Neighbors
from life.cells import KINDS
from tests import oracle
from tests.support import CountingCell, HighLifeCell


@pytest.mark.parametrize("kind", KINDS)
def test_every_symbol_meets_every_neighborhood_as_the_rules_say(kind):
    name = kind.__name__
    assert "".join(map(str, kind.alphabet())) == oracle.SYMBOLS[name]
    for cell in kind.alphabet():
        for counts in product(range(5), repeat=2):
            around = Neighbors(*counts)
            expected = oracle.fate(name, oracle.read(name, str(cell)), *counts)
            assert str(cell.evolve(around)) == oracle.show(expected)
            assert cell.evolve(around).tally(5) == 5 + expected[1]


def test_a_fredkin_cell_is_reborn_with_its_age_and_does_not_mutate_then():
    dead = Cell(FredkinCell(True, 2)).evolve(Neighbors(0, 0))
    assert str(dead) == "-"
    assert dead.evolve(Neighbors(1, 0)) == Cell(FredkinCell(True, 2))


def test_age_stops_at_ten():
    assert FredkinCell(True, 10).evolve(Neighbors(1, 0)) == FredkinCell(True, 99)


class Heated(ConwayCell):
    def __init__(self, alive=False, heat=0):
        super().__init__(alive)
        self.heat = heat


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (ConwayCell(True), HighLifeCell(True)),
        (FredkinCell(False, 1), FredkinCell(False, 2)),
        (CountingCell(), CountingCell().evolve(Neighbors(0, 0))),
        (Heated(heat=1), Heated(heat=2)),
        (Heated(heat=1), Heated(heat=True)),
        (Cell(ConwayCell()), ConwayCell()),
        (Cell(ConwayCell()), Cell(HighLifeCell())),
    ],
)
def test_equality_never_merges_cells_that_differ(one, other):
    assert one != other
    assert len({one, other}) == 2


def test_with_copies_the_other_fields():
    assert Heated(heat=3)._with(alive=True) == Heated(True, 3)
    assert hash(Heated(heat=3)._with(heat=4)) == hash(Heated(heat=4))
    with pytest.raises(TypeError, match="no attribute _age"):
        ConwayCell()._with(age=1)


@pytest.mark.parametrize("members", [{"__slots__": ("heat",)}, {"heat": cached_property(id)}])
def test_state_that_equality_would_miss_is_refused(members):
    with pytest.raises(TypeError, match=r"Hot\.heat is a slot or a cached_property"):
        type("Hot", (ConwayCell,), members)()
    with pytest.raises(TypeError, match=r"Hot\.heat"):
        type("Hot", (type("Mixin", (), members), ConwayCell), {})()


def test_cells_are_immutable():
    with pytest.raises(AttributeError, match="immutable"):
        ConwayCell()._alive = True
    with pytest.raises(AttributeError, match="immutable"):
        del ConwayCell()._alive
    with pytest.raises(AttributeError, match="immutable"):
        Cell(ConwayCell())._cell = FredkinCell()


@pytest.mark.parametrize(
    ("make", "error", "cause"),
    [
        (lambda: ConwayCell("."), TypeError, "True or False"),
        (lambda: FredkinCell(True, -1), ValueError, "age"),
        (lambda: FredkinCell(True, 1.5), TypeError, "age"),
        (lambda: BriansBrainCell(True, True), ValueError, "both"),
        (lambda: Cell(ConwayCell), TypeError, "wraps an AbstractCell"),
        (AbstractCell, TypeError, "abstract"),
    ],
)
def test_wrong_arguments_name_their_cause(make, error, cause):
    with pytest.raises(error, match=cause):
        make()


@pytest.mark.parametrize("kind", KINDS)
def test_cells_have_no_getters_or_setters(kind):
    public = {name for name in dir(kind.alphabet()[0]) if not name.startswith("_")}
    assert public <= {"alphabet", "evolve", "mutate", "tally", "display_color"}


def test_repr_rebuilds_the_cell():
    cell = Cell(FredkinCell(True, 3))
    assert eval(repr(cell), vars(life).copy()) == cell
