"""The library's patterns by their known behavior, and published values of Life."""

import pytest

from life import ConwayCell, Life, rule
from life.patterns.library import library
from tests import oracle
from tests.support import ENGINES, FAST_ENGINES

# name: period, and how far it has moved by then
CYCLES = {
    "block": (1, (0, 0)),
    "beehive": (1, (0, 0)),
    "blinker": (2, (0, 0)),
    "toad": (2, (0, 0)),
    "beacon": (2, (0, 0)),
    "cross": (3, (0, 0)),
    "pulsar": (3, (0, 0)),
    "pentadecathlon": (15, (0, 0)),
    "glider": (4, (1, 1)),
    "lightweight-spaceship": (4, (0, 2)),
    "seeds-duoplet": (2, (0, 0)),
    "brain-ship": (1, (0, 1)),
}
POPULATIONS = {
    "r-pentomino": {821: 319, 1103: 116},
    "acorn": {5205: 635, 5206: 633},
    "diehard": {129: 2, 130: 0},
    "gosper-gun": {0: 36, 30: 41, 300: 86},
    "replicator": {12: 24, 24: 24, 36: 48},
    "seeds-burst": {10: 72, 50: 1436},
}
BY_ORACLE = {"fredkin-mutant": "ModifiedFredkinCell", "brain-diamond": "BriansBrainCell"}
FAST = pytest.mark.parametrize("engine", FAST_ENGINES)


def populations(life, numbers):
    found = {}
    for number in numbers:
        life.advance(number - life.snapshot().number)
        found[number] = life.snapshot().population
    return found


def test_every_pattern_is_tested_here():
    assert set(library()) == {*CYCLES, *POPULATIONS, *BY_ORACLE, "bar", "fredkin-copier"}


@pytest.mark.parametrize("name", CYCLES)
def test_periods_and_speeds(name):
    period, moved = CYCLES[name]
    first, *between, last = Life.load(name).generations(period)
    assert (last.rows, last.position) == (first.rows, moved)
    assert first.rows not in [generation.rows for generation in between]


@pytest.mark.parametrize("name", POPULATIONS)
def test_published_populations(name):
    assert populations(Life.load(name), POPULATIONS[name]) == POPULATIONS[name]


@pytest.mark.parametrize("name", BY_ORACLE)
def test_the_other_kinds_follow_their_rules(name):
    found = [generation.rows for generation in Life.load(name, rows=21, columns=21).generations(9)]
    assert found == list(map(oracle.rows_of, oracle.history(BY_ORACLE[name], found[0], 9)))
    assert "*" in "".join(found[-1])


def test_the_bar_becomes_a_pentadecathlon():
    phases = {generation.rows for generation in Life.load("pentadecathlon").generations(14)}
    assert list(Life.load("bar").generations(20))[-1].rows in phases


def test_the_copier_makes_four_copies():
    def live(generation):
        top, left = generation.position
        rows = enumerate(generation.rows, top)
        return {(y, x) for y, row in rows for x, symbol in enumerate(row, left) if symbol != "-"}

    first, last = Life.load("fredkin-copier").generations(8, every=8)
    shifts = [(8, 0), (-8, 0), (0, 8), (0, -8)]
    assert live(last) == {(y + dy, x + dx) for y, x in live(first) for dy, dx in shifts}


@FAST
def test_the_r_pentominos_box(engine):
    life = Life.load("r-pentomino", engine=engine)
    life.advance(1103)
    assert (len(life.snapshot().rows), len(life.snapshot().rows[0])) == (525, 501)


@FAST
@pytest.mark.parametrize(("edges", "population"), [("wrap", 210), ("dead", 85)])
def test_the_r_pentomino_on_the_classroom_board(engine, edges, population):
    life = Life.load("r-pentomino", rows=45, columns=78, edges=edges, engine=engine)
    assert life.snapshot().rows[21][38:41] == ".**"
    assert populations(life, [1000]) == {1000: population}


@FAST
@pytest.mark.parametrize(("rows", "columns", "home"), [(8, 8, 32), (45, 78, 4680)])
def test_a_glider_comes_home_on_a_torus(engine, rows, columns, home):
    life = Life.load("glider", rows=rows, columns=columns, edges="wrap", engine=engine)
    texts = [generation.rows for generation in life.generations(home, every=4)]
    assert texts.index(texts[0], 1) == home // 4


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("kind", "text", "edges", "known"),
    [
        (rule("B13/S13V"), "*", "open", {1: 4, 3: 16, 4: 4, 7: 64, 15: 256}),
        (ConwayCell, "...\n***\n...", "wrap", {1: 9, 2: 0}),
        (ConwayCell, "**\n**", "wrap", {1: 0}),
        (ConwayCell, "**.\n*..\n...", "dead", {1: 4, 2: 4}),
    ],
)
def test_small_known_values(engine, kind, text, edges, known):
    assert populations(Life.parse(kind, text, edges=edges, engine=engine), known) == known


@pytest.mark.parametrize(
    ("code", "rows"),
    [
        ("xq4_153", ["***", "..*", ".*."]),
        ("XS4_33", ["**", "**"]),
        ("xp2_1w1x1y01z01", ["*..*...*....*", *["." * 13] * 4, ".*" + "." * 11]),
        ("xs2_1yz1", ["*" + "." * 39 + "*"]),
        ("xs1_zz0g", ["*"]),
        ("xs0_0", []),
    ],
)
def test_an_apgcode_is_a_pattern(code, rows):
    assert list(Life.load(code).snapshot().rows) == rows


def test_an_apgcode_on_the_command_line(life, tmp_path):
    code = "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"
    assert f"1  pulsar  {code}" in life("analyze", code).out
    assert "Population = 5." in life("run", "xq4_153", "--generations", 9, "--height", 20).out
    life("run", "xs6_69", "--generations", 0).refused("promises 6 cells, but spells 4")
    life("run", "xq4_15y", "--generations", 0).refused("no such file or pattern")
    (tmp_path / "xq4_153").write_text("3o!")
    assert life("run", "xq4_153", "--generations", 0).out.endswith("\n***\n")
