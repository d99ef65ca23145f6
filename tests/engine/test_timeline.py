import inspect
import itertools
import sys
from functools import partial

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life import ConwayCell, FredkinCell, Life
from life.engine import choice
from life.kinds.names import kind_named
from tests import oracle
from tests.support import ENGINES, FAST_ENGINES, NEEDS_COMPILER, boards


@pytest.mark.parametrize("engine", ["auto", *FAST_ENGINES])
@pytest.mark.parametrize("edges", ["dead", "open"])
def test_a_blinker_leaps(engine, edges):
    life = Life.parse(ConwayCell, "...\n***\n...", engine=engine, edges=edges)
    life.advance(10**15 + 1)
    assert life.snapshot().number == 10**15 + 1
    assert [row.strip(".") for row in life.snapshot().rows] == ["*"] * 3


@pytest.mark.parametrize("engine", FAST_ENGINES)
@settings(max_examples=25)
@given(boards(st.integers(1, 3), st.integers(1, 4)), st.integers(10**3, 10**17), st.booleans())
def test_leaps_land_where_the_oracles_cycle_does(engine, board, every, wrap):
    kind, rows = board
    # The oracle's ages never stop, but all from 10 on are alike.
    states = [
        [[(*cell[:2], min(cell[2], 10)) for cell in row] for row in cells]
        for cells in oracle.history(kind, rows, 400, wrap)
    ]
    period = states[-2::-1].index(states[-1]) + 1
    life = Life.parse(
        kind_named(kind), "\n".join(rows), engine=engine, edges="wrap" if wrap else "dead"
    )
    for found in list(life.generations(3 * every, every=every))[1:]:
        assert found.rows == oracle.rows_of(states[400 - (400 - found.number) % period])


@pytest.mark.parametrize("engine", ENGINES)
def test_equal_text_with_other_hidden_ages_is_no_repeat(engine):
    rows = ["00--"]
    life = Life.parse(FredkinCell, rows[0], engine=engine)
    found = [generation.rows for generation in life.generations(90)]
    assert found == list(map(oracle.rows_of, oracle.history("FredkinCell", rows, 90)))


class Fuse(ConwayCell):
    """Looks dead for 100 generations, and then lives."""

    def __init__(self, alive=False, timer=100):
        super().__init__(alive)
        self._timer = timer

    def evolve(self, neighbors):
        return self._with(alive=self._timer <= 1, timer=max(1, self._timer - 1))


@pytest.mark.parametrize("engine", ENGINES)
def test_a_hidden_timer_is_not_leapt_over(engine):
    found = Life.parse(Fuse, ".", engine=engine).generations(100)
    assert [generation.population for generation in found] == [0] * 100 + [1]


def test_a_leap_does_not_make_the_known_period_longer():
    life = Life.load("glider", rows=8, columns=8, edges="wrap")
    for _ in range(32):
        life.advance(30 * (10**18 + 3))
    assert life.snapshot().rows == Life.load("glider", rows=8, columns=8).snapshot().rows


def test_progress_adds_up_also_over_leaps():
    batches = []
    life = Life.parse(ConwayCell, "...\n***\n...")
    list(life.generations(10**12 + 5, every=10**11, progress=batches.append))
    assert sum(batches) == 10**12


@NEEDS_COMPILER
def test_auto_moves_to_native_in_mid_run_and_keeps_hidden_ages(fresh_library, monkeypatch):
    rows = ["0-1-", "-3--"]
    life = Life.parse(FredkinCell, "\n".join(rows))
    life.advance(3)
    assert type(life._timeline.board).__name__ == "BitsBoard"
    monkeypatch.setattr(choice, "COMPILING", 0)
    monkeypatch.setattr(choice, "LOADING", 0)
    life.advance(40)
    assert type(life._timeline.board).__name__ == "NativeBoard"
    assert life.snapshot().rows == oracle.rows_of(oracle.history("FredkinCell", rows, 43)[-1])


def interrupted_at(call, action):
    """Run `action`, with Ctrl-C as it enters its so-manieth function. False if it had fewer."""
    calls = itertools.count()

    def interrupt(frame, event, argument):
        is_generator = frame.f_code.co_flags & inspect.CO_GENERATOR  # may be closing for good
        if event == "call" and not is_generator and next(calls) == call:
            raise KeyboardInterrupt

    sys.setprofile(interrupt)
    try:
        action()
    except KeyboardInterrupt:
        return True
    finally:
        sys.setprofile(None)
    return False


@pytest.mark.parametrize(
    ("edges", "shape", "engine", "stride"),
    [
        ("wrap", None, "bits", 1),
        ("open", "tree", "bits", 37),
        pytest.param("open", "leaves", "native", 1, marks=NEEDS_COMPILER),
    ],
)
def test_ctrl_c_at_any_moment_leaves_a_true_generation(
    monkeypatch, force_shape, edges, shape, engine, stride
):
    force_shape(shape)
    monkeypatch.setattr("life.engine.plane.tree.MANY_JUMPS", 0)
    monkeypatch.setattr("life.engine.plane.tree.GARBAGE", 0)
    home = Life.load("glider", rows=8, columns=8, edges=edges, engine="bits").snapshot()
    for call in itertools.count(0, stride):
        life = Life.load("glider", rows=8, columns=8, edges=edges, engine=engine)
        life.advance(8)
        stopped = interrupted_at(call, partial(life.advance, 40))
        life.advance(64 - life.snapshot().number)
        moved = 16 if edges == "open" else 0  # a torus of 8x8 brings it home every 32
        top, left = home.position
        assert (life.snapshot().rows, life.snapshot().position) == (
            home.rows,
            (top + moved, left + moved),
        )
        if not stopped:
            break
    assert call > 10
