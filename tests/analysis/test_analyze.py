"""`Life.analyze` and `life analyze`, against published values."""

import json
import re
from pathlib import Path

import pytest

from life import Cell, ConwayCell, FredkinCell, Life, rule
from life.analysis import census, search
from life.analysis.finding import speed
from life.patterns.apgcodes import apgcode
from tests import oracle
from tests.analysis.naive import glider, picture, plane
from tests.support import CountingCell, random_rows

GOLLY = Path("/usr/share/golly/Patterns/Life")
needs_golly = pytest.mark.skipif(not GOLLY.exists(), reason="needs golly")


def counts(found):
    return {entry.name or entry.code: entry.count for entry in found.census}


def summary(found):
    return found.fate, found.generation, found.population, found.period, found.displacement


@pytest.mark.parametrize(
    ("name", "expected", "codes"),
    [
        ("diehard", ("died", 130, 0, 1, (0, 0)), []),
        ("block", ("still", 0, 4, 1, (0, 0)), ["xs4_33"]),
        ("beehive", ("still", 0, 6, 1, (0, 0)), ["xs6_696"]),
        ("blinker", ("oscillator", 0, 3, 2, (0, 0)), ["xp2_7"]),
        ("pentadecathlon", ("oscillator", 0, 12, 15, (0, 0)), ["xp15_4r4z4r4"]),
        ("glider", ("spaceship", 0, 5, 4, (1, 1)), ["xq4_153"]),
        ("lightweight-spaceship", ("spaceship", 0, 9, 4, (0, 2)), ["xq4_6frc"]),
        (
            "pulsar",
            ("oscillator", 0, 48, 3, (0, 0)),
            ["xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"],
        ),
    ],
)
def test_the_library(name, expected, codes):
    found = Life.load(name).analyze()
    assert (summary(found), [entry.code for entry in found.census]) == (expected, codes)


def test_the_r_pentomino():
    life = Life.load("r-pentomino")
    found = life.analyze()
    assert summary(found) == ("settled", 1103, 116, 2, (0, 0))
    assert counts(found) == {
        "block": 8,
        "glider": 6,
        "beehive": 4,
        "blinker": 4,
        "boat": 1,
        "loaf": 1,
        "ship": 1,
    }
    assert life.snapshot().number == 0
    life.advance(1000)
    assert life.analyze(103) == found
    assert summary(life.analyze(100))[:2] == ("unsettled", 1100)


def test_the_acorn():
    found = Life.load("acorn").analyze()
    assert summary(found)[:3] == ("settled", 5206, 633)
    assert counts(found) == {
        "blinker": 41,
        "block": 34,
        "beehive": 30,
        "glider": 13,
        "boat": 8,
        "loaf": 5,
        "ship": 3,
        "barge": 2,
        "pond": 2,
        "mango": 1,
    }


@needs_golly
def test_a_methuselah_gives_the_figures_in_its_comments():
    path = GOLLY / "Methuselahs" / "lidka-predecessor.rle"
    lifespan, gliders = re.search(r"(?s)for (\d+) gens.*Gliders = (\d+)", path.read_text()).groups()
    found = Life.load(path).analyze()
    assert (found.generation, counts(found)["glider"]) == (int(lifespan), int(gliders))


def test_a_gun_is_not_settled_but_growing():
    found = Life.load("gosper-gun").analyze(300)
    assert summary(found) == ("unsettled", 300, 86, None, None)
    assert (found.trend[0], found.trend[-1], found.census) == ((0, 36), (300, 86), ())
    assert "growing" in str(found)
    assert Life.load("gosper-gun").analyze(10**12).population == 166_666_666_713


def test_without_a_limit_the_search_gives_up_on_an_explosion(monkeypatch):
    monkeypatch.setattr(search, "EXPLODED", 1000)
    seeds = plane(picture("** **"), kind=rule("B2/S"))
    assert summary(seeds.analyze())[:2] == ("unsettled", 64)
    assert summary(seeds.analyze(100))[:2] == ("unsettled", 100)


def test_oscillators_far_apart_have_the_least_common_period():
    life = plane(picture("***"))
    life.place("pulsar", -(10**15), 0)
    life.place("pentadecathlon", 7, 10**12)
    found = life.analyze()
    assert (found.fate, found.period, len(found.census)) == ("oscillator", 30, 3)


def test_a_late_start_makes_no_difference():
    life = Life.load("block")
    life.advance(10**15)
    life.place("glider", 5, 5)
    assert summary(life.analyze(1000))[:2] == ("settled", 10**15)


def test_ships_abreast_are_one_spaceship_of_two_objects():
    found = plane(glider(0, 0, down=-1), glider(0, 10**9, down=-1)).analyze()
    assert (summary(found), counts(found)) == (("spaceship", 0, 10, 4, (-1, 1)), {"glider": 2})
    assert "1 up and 1 right" in str(found)


@pytest.mark.parametrize(("rows", "columns", "period"), [(8, 8, 32), (6, 9, 72)])
def test_a_glider_on_a_torus_comes_home(rows, columns, period):
    life = Life(ConwayCell, rows=rows, columns=columns, edges="wrap")
    life.place("glider", -1, -1)
    found = life.analyze()
    assert (found.fate, found.period, counts(found)) == ("oscillator", period, {"glider": 1})


def test_a_glider_does_not_escape_from_dead_edges():
    found = Life(ConwayCell, rows=30, columns=30, live=glider(0, 0)).analyze()
    assert (found.fate, counts(found)) == ("still", {"block": 1})


@pytest.mark.parametrize(
    ("text", "edges"),
    [("**** *..* ....", "dead"), (".... **** .... ****", "wrap"), ("*** ...", "wrap")],
)
def test_what_only_the_edges_keep_alive_gets_no_code(text, edges):
    found = Life.parse(ConwayCell, text.replace(" ", "\n"), edges=edges).analyze()
    assert {(entry.code, entry.name) for entry in found.census} >= {
        (None, "object that depends on the edges")
    }


@pytest.mark.parametrize("engine", ["objects", "bits"])
@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize("kind", [FredkinCell, Cell])
@pytest.mark.parametrize("seed", range(2))
def test_hidden_ages_count_on_bounded_boards(seed, kind, edges, engine):
    rows = random_rows("-013", 2, 4, seed)
    history = [
        tuple((species, alive, min(age, 10)) for row in board for species, alive, age in row)
        for board in oracle.history(kind.__name__, rows, 300, edges == "wrap")
    ]
    again = next(number for number, board in enumerate(history) if board in history[:number])
    first = history.index(history[again])
    found = Life.parse(kind, "\n".join(rows), edges=edges, engine=engine).analyze()
    assert (found.generation, found.period) == (first, again - first)
    assert all(entry.code is None for entry in found.census)


def test_a_board_that_only_looks_still():
    found = Life.parse(CountingCell, "**\n**").analyze(10)
    assert found.fate == "unsettled"
    assert "about level" in str(found)


def test_other_rules():
    ship = Life.load("brain-ship").analyze()
    assert (ship.fate, ship.period, ship.census[0].code) == ("spaceship", 1, None)
    flashing = Life(rule("B0/S"), rows=2, columns=2).analyze()
    assert (flashing.fate, flashing.period, flashing.census) == ("oscillator", 2, ())
    assert plane(glider(0, 0), kind=rule("B36/S23")).analyze().census[0].code == "xq4_153"


@pytest.mark.parametrize("engine", ["objects", "bits"])
def test_the_first_cell_of_a_board_need_not_be_background(engine):
    rows = [[ConwayCell(mark == "*") for mark in row] for row in ("**..", "**..", "....")]
    assert counts(Life.from_cells(rows, engine=engine).analyze()) == {"block": 1}


def test_the_objects_engine_on_the_plane():
    found = plane(glider(9, 9), picture("**. *.. ..."), engine="objects").analyze()
    assert (found.fate, found.generation) == ("settled", 1)
    assert counts(found) == {"block": 1, "glider": 1}


def test_a_census_says_what_it_left_undone(monkeypatch):
    monkeypatch.setattr(census, "MAX_WORK", 50)
    life = plane(glider(50, 50))
    life.place("pulsar", 0, 0)
    assert counts(life.analyze()) == {"glider": 1, "group too large to separate": 1}


@pytest.mark.parametrize(
    ("gap", "zeros"), [(1, "0"), (2, "w"), (3, "x"), (10, "y6"), (39, "yz"), (41, "yzw")]
)
def test_runs_of_zeros_in_a_code(gap, zeros):
    blocks = picture("** **") | picture("** **", 0, 2 + gap)
    code = apgcode([blocks], moves=False)
    assert code == (f"xs8_33{zeros}33" if gap > 1 else "xs8_rr")


@pytest.mark.parametrize(
    ("period", "displacement", "text"),
    [
        (4, (1, -1), "c/4 diagonal"),
        (4, (0, -2), "c/2 orthogonal"),
        (5, (2, 0), "2c/5 orthogonal"),
        (1, (0, 1), "c orthogonal"),
        (6, (-1, 2), "(2,1)c/6"),
    ],
)
def test_speeds(period, displacement, text):
    assert speed(period, displacement) == text


def test_the_command_prints_json(life):
    result = life("analyze", "-", "--json", stdin="bo$2bo$3o!")
    assert (result.status, json.loads(result.out)) == (
        0,
        {
            "fate": "spaceship",
            "generation": 0,
            "population": 5,
            "period": 4,
            "displacement": [1, 1],
            "census": [{"code": "xq4_153", "name": "glider", "count": 1}],
            "trend": [],
            "growth": None,
        },
    )


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["diehard"], "Dies at generation 130."),
        (["block"], "Still from generation 0"),
        (["glider", "--edges", "wrap", "--height", 8, "--width", 8], "period 32"),
        (["diehard", "--generations", 129], "Not settled by generation 129, with population 2."),
        (["diehard", "--generations", 129], "shrinking: it was 7 at generation 0."),
        (["r-pentomino", "--generations", 0], "Not settled by generation 0"),
    ],
)
def test_the_command_in_words(life, arguments, words):
    result = life("analyze", *arguments)
    assert result.status == 0
    assert words in result.out


def test_bad_limits_are_refused(life):
    life("analyze", "glider", "--generations", "-1").refused("--generations")
    with pytest.raises(ValueError, match="generations must be at least 0"):
        Life.load("glider").analyze(-1)
