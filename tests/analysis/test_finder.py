"""Noticing a fate from frames that someone else chooses."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life import ConwayCell, Life
from life.analysis import fate as fate_module
from life.analysis.cycles import Digester
from life.analysis.fate import FateFinder
from life.engine.timeline import Timeline
from life.kinds.alphabet import alphabet_of
from life.space.dense import Dense
from life.space.scatter import Scatter
from life.space.tree import Tree
from tests.analysis.naive import glider, picture, plane


def fate_of(life, step=1, frames=100):
    finder = FateFinder()
    for _ in range(frames):
        if fate := finder.see(life._timeline):
            return fate
        life.advance(step)
    return None


def test_the_r_pentomino_is_seen_to_settle():
    life = Life.load("r-pentomino")
    life.advance(1090)
    fate = fate_of(life)
    assert str(fate) == "settled, ships escaping"
    assert 1103 <= fate.known_at <= 1115


@pytest.mark.parametrize("step", [2**40, 7, 480 * (10**9 + 7)])
@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("block", {}, "still"),
        ("diehard", {}, "died"),
        ("pentadecathlon", {}, "period 15"),
        ("glider", {}, "moving, period 4"),
        ("glider", {"rows": 8, "columns": 8, "edges": "wrap"}, "period 32"),
    ],
)
def test_a_period_seen_across_leaps_is_the_true_one(name, options, words, step):
    assert str(fate_of(Life.load(name, **options), step)) == words


def test_a_huge_sparse_pattern():
    corners = [picture("** **", y, x) for y in (-(10**20), 10**20) for x in (-(10**20), 10**20)]
    fate = fate_of(plane(*corners, picture("***")))
    assert (str(fate), fate.known_at) == ("period 2", 2)


def test_gliders_on_a_collision_course_have_no_fate_yet():
    assert fate_of(plane(glider(0, 0), glider(10**9, 10**9, down=-1, right=-1))) is None


def test_a_large_gun_is_asked_for_nothing_but_its_population(monkeypatch):
    life = Life.load("gosper-gun")
    life.advance(10**9)
    monkeypatch.delattr(Digester, "digest")
    monkeypatch.delattr(fate_module, "lasting_parts")
    assert fate_of(life, frames=40) is None


def test_too_many_ships_are_not_studied_between_frames(monkeypatch):
    ships = glider(0, 0), glider(-99, -99, down=-1, right=-1), glider(-99, 99, down=-1)
    assert fate_of(plane(*ships), frames=9).ships_escape
    monkeypatch.setattr(fate_module, "EFFORT", fate_module.EFFORT._replace(parts=2))
    assert fate_of(plane(*ships), frames=9) is None


def test_a_large_oscillator_is_noticed_all_the_same(monkeypatch):
    monkeypatch.setattr(fate_module, "LARGE", 10)
    assert str(fate_of(Life.load("pulsar"))) == "period 3"


def test_equal_digests_prove_nothing(monkeypatch):
    monkeypatch.setattr(Digester, "digest", lambda self, board: 7)
    assert fate_of(Life.load("r-pentomino"), frames=20) is None


PLACES = st.integers(-40, 40)


@settings(max_examples=20)
@given(st.sets(st.tuples(PLACES, PLACES), min_size=1, max_size=20), PLACES, PLACES)
def test_a_digest_follows_the_cells_and_not_their_place_or_form(squares, down, right):
    def digest(region):
        return digester.digest(Timeline(alphabet_of(ConwayCell), region, "open").board)

    digester, cells = Digester(), Scatter(dict.fromkeys(squares, 1))
    forms = [cells, Tree.of(cells), Dense(cells.bounds, cells.window(cells.bounds))]
    assert {digest(form.moved(down, right)) for form in forms} == {digest(cells)}
    assert digest(Tree.of(Scatter(dict.fromkeys(squares | {(41, 0)}, 1)))) != digest(cells)


class FootprintCell(ConwayCell):
    """Remembers whether it has ever lived, so a glider leaves a trail of dead cells."""

    def __init__(self, alive=False):
        super().__init__(alive)
        self._trodden = False

    def evolve(self, neighbors):
        return super().evolve(neighbors)._with(trodden=self._trodden or self._alive)


def test_a_small_population_with_an_endless_hidden_trail():
    life = plane(glider(0, 0), kind=FootprintCell)
    life.advance(2**30)
    assert fate_of(life, step=2**30, frames=8) is None
    assert life.analyze(100).fate == "unsettled"
