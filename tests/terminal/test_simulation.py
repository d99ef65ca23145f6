import pytest

from life import ConwayCell, FredkinCell, Life, rule
from life.analysis import fate as fate_module
from life.conversions import pattern_of
from life.terminal.simulation import Settings, Simulation
from tests import oracle


def watch(life):
    return Simulation(pattern_of(life._timeline.board), None, Settings(engine=life._engine))


def until_settled(life):
    watched = watch(life)
    while not watched.fate():
        watched.forward()
    return watched


@pytest.mark.parametrize(
    ("name", "fate", "number"),
    [
        ("diehard", "died", 130),
        ("block", "still", 1),
        ("pulsar", "period 3", 3),
        ("pentadecathlon", "period 15", 15),
        ("glider", "moving, period 4", 4),
    ],
)
def test_the_fate_is_known_at_the_first_repeat(name, fate, number):
    watched = until_settled(Life.load(name))
    assert (str(watched.fate()), watched.number) == (fate, number)
    watched.back()
    assert watched.fate() is None


def test_a_period_longer_than_the_memory_is_still_the_true_one(monkeypatch):
    monkeypatch.setattr(fate_module, "RECENT", 5)
    watched = until_settled(Life.load("glider", rows=8, columns=8, edges="wrap"))
    assert str(watched.fate()) == "period 32"
    assert len(watched._finder._repeats._fingerprints) == 5


def test_an_empty_board_that_will_fill_has_not_died():
    assert str(until_settled(Life(rule("B0/S"), rows=2, columns=2)).fate()) == "period 2"


def test_equal_hashes_alone_prove_nothing(monkeypatch):
    monkeypatch.setattr(fate_module, "hash", lambda state: 7, raising=False)
    watched = watch(Life.load("r-pentomino"))
    for _ in range(20):
        watched.forward()
    assert watched.fate() is None


@pytest.mark.parametrize("engine", ["objects", "bits"])
def test_stepping_back_restores_hidden_ages_and_invents_no_repeat(engine):
    rows = ["3-0---", "-----1", "--7---", "------"]
    expected = list(map(oracle.rows_of, oracle.history("FredkinCell", rows, 60)))
    watched = watch(Life.parse(FredkinCell, "\n".join(rows), engine=engine))
    for move in "fff" + "bb" + "fff":
        watched.forward() if move == "f" else watched.back()
    assert (watched.generation().rows, watched.fate()) == (expected[4], None)
    for move in "f" * 50 + "b" * 7 + "f":
        watched.forward() if move == "f" else watched.back()
        assert watched.generation().rows == expected[watched.number]


def test_the_way_back_is_long_but_bounded():
    watched = watch(Life.parse(ConwayCell, "**\n**"))
    assert not watched.back()
    for _ in range(3010):
        watched.forward()
    while watched.back():
        assert watched.populations(1) == [4]
    assert watched.number == 2000
