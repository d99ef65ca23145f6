"""Patterns that look settled and aren't, and objects that look separate and aren't."""

import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from life import ConwayCell, Life
from life.analysis.objects import Surface, separate
from life.analysis.parts import cells_of
from life.analysis.tracks import Track, close_times
from life.kinds.alphabet import alphabet_of
from life.space.box import Box
from tests.analysis import naive
from tests.analysis.naive import after, glider, picture, plane

BLOCK = "** **"
WESTWARD = ".*..* *.... *...* ****."  # a lightweight spaceship


def counts(found):
    return {entry.name or entry.code: entry.count for entry in found.census}


def test_gliders_that_collide_much_later_have_not_settled():
    near = [glider(0, 0), glider(20, 21, down=-1, right=-1)]
    far = plane(glider(-(10**4), -(10**4)), naive.moved(near[1], 10**4, 10**4))
    assert far.analyze(1000).fate == "unsettled"
    found = far.analyze()
    assert found.generation == 4 * 10**4 + naive.first_final(near[0] | near[1], 300)
    assert found.population == len(after(near[0] | near[1], found.generation - 4 * 10**4))


def test_a_ship_that_will_overtake_another_has_not_settled():
    # Both go west, the glider at half the speed, and it drifts down into the other's lane.
    slow, fast = glider(-100, -100, right=-1), picture(WESTWARD, 0, 0)
    life = plane(slow, fast)
    assert life.analyze(300).fate == "unsettled"
    assert life.analyze().generation == naive.first_final(slow | fast, 700) > 380


def test_ships_whose_paths_cross_at_different_times_have_settled():
    found = plane(glider(0, 0), glider(-500, 2000, right=-1)).analyze(0)
    assert (found.fate, found.generation, counts(found)) == ("settled", 0, {"glider": 2})


@pytest.mark.parametrize("row", [13, 14, 15, 18, 22, 26, 27, 28])
def test_a_glider_that_hits_grazes_or_misses_a_block(row):
    cells = glider(0, 0) | picture(BLOCK, row, 20)
    found = plane(cells).analyze()
    assert found.generation == naive.first_final(cells, 360)
    assert found.population == len(after(cells, found.generation))


class SparkCell(ConwayCell):
    """As Conway's, but a dead cell with live cells at just two corners sparks for a moment."""

    def __init__(self, alive=False):
        super().__init__(alive)
        self._spark = False

    def evolve(self, neighbors):
        spark = not self._alive and (neighbors.orthogonal, neighbors.diagonal) == (0, 2)
        return super().evolve(neighbors)._with(spark=spark)


def test_a_passing_ship_that_disturbs_only_hidden_state_and_only_briefly():
    def sparking(cells):
        for y, x in {(y + dy, x + dx) for y, x in cells for dy, dx in naive.AROUND} - cells:
            near = [(dy, dx) for dy, dx in naive.AROUND if (y + dy, x + dx) in cells]
            if len(near) == 2 and all(dy and dx for dy, dx in near):
                yield y, x

    ship, block = glider(0, 0), picture(BLOCK, 19, 12)
    sparks = [
        number + 1
        for number in range(80)
        if set(sparking(after(ship | block, number))) != set(sparking(after(ship, number)))
    ]
    assert sparks
    assert plane(ship, block).analyze().generation == 0
    assert plane(ship, block, kind=SparkCell).analyze().generation == sparks[-1] + 1


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("**.** **.**", {"block": 2}),  # a pseudo still life
        ("..***.. ....... *.....* *.....* *.....* ....... ..***..", {"blinker": 4}),
        ("**.. *... ...* ..**", {"beacon": 1}),  # two pieces, in this phase
        ("**.. *..* ..**", {"aircraft carrier": 1}),  # two pieces that need each other
        ("*..* **** .... **** *..*", {"xs12_raar": 1}),  # two tables, neither stable alone
        ("**.... *.*... .**... ...**. ...*.* ....**", {"ship-tie": 1}),
        ("...*.. .*...* *..... *....* *****.", {"middleweight spaceship": 1}),  # has a spark
    ],
)
def test_objects_are_counted_apart_only_if_they_can_be_apart(rows, expected):
    assert counts(plane(picture(rows)).analyze()) == expected


@pytest.mark.parametrize("seed", range(2))
def test_each_object_in_real_ash_evolves_alone_as_it_does_among_the_rest(seed):
    life = Life.random(ConwayCell, rows=24, columns=24, seed=seed, edges="open")
    life.advance(3000)
    start = set(cells_of(life._timeline.board))
    start &= after(start, 60)  # without the ships
    phases = [dict.fromkeys(after(start, n), ConwayCell(True)) for n in range(6)]
    assert after(start, 6) == start
    objects = separate(phases, (0, 0), Surface(alphabet_of(ConwayCell), "open", Box(), False))
    assert sorted(at for history in objects for at in history[0]) == sorted(start)
    for history in objects:
        assert [after(set(cells)) for cells in history] == [*map(set, history[1:] + history[:1])]
    assert len(objects) >= len(list(naive.islands(start, reach=2)))


@pytest.mark.parametrize("seed", range(6))
def test_small_soups_settle_when_the_oracle_says(seed):
    chance = random.Random(seed).random
    cells = {(y, x) for y in range(5) for x in range(5) if chance() < 0.5}
    found = plane(cells).analyze()
    assert found.generation == naive.first_final(cells, found.generation + 100)
    assert found.population == len(after(cells, found.generation))


@st.composite
def movers(draw):
    """A box for each phase, and a displacement."""
    top, left = draw(st.integers(-15, 15)), draw(st.integers(-15, 15))
    near, size = st.integers(0, 2), st.integers(1, 3)
    boxes = [
        Box(top + draw(near), left + draw(near), draw(size), draw(size))
        for _ in range(draw(st.integers(1, 4)))
    ]
    return boxes, (draw(st.integers(-2, 2)), draw(st.integers(-2, 2)))


@given(movers(), movers())
def test_tracks_miss_no_time_at_which_two_things_share_a_neighbor(one, other):
    def surroundings(mover, time):
        boxes, (down, right) = mover
        laps, phase = divmod(time, len(boxes))
        top, left, rows, columns = boxes[phase]
        return Box(top + laps * down, left + laps * right, rows, columns).padded(1)

    first, last = close_times(Track(*one), Track(*other), since=-200) or (1, 0)
    for time in range(-200, 200):
        if (surroundings(one, time) & surroundings(other, time)).area:
            assert first <= time <= last
