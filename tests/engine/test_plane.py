"""The open plane: its cells in either shape, and its limits."""

import pickle
import random

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life import Cell, Life, rule
from life.engine.plane import tree
from life.kinds.names import kind_named
from life.space.box import Box
from tests import oracle
from tests.engine.planes import EACH_SHAPE, SHAPES, on_the_plane, plane_history, symbols_of
from tests.support import (
    ENGINES,
    FAST_ENGINES,
    HighLifeCell,
    boards,
    random_rows,
    table_kind,
)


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


@EACH_SHAPE
@pytest.mark.parametrize(
    ("ship", "heading"),
    [("o*\no*", (0, 1)), ("*o\n*o", (0, -1)), ("oo\n**", (1, 0)), ("**\noo", (-1, 0))],
)
def test_the_speed_of_light_never_reaches_an_edge(force_shape, engine, shape, ship, heading):
    force_shape(shape)
    life = Life.parse(kind_named("brians-brain"), ship, edges="open", engine=engine)
    life.advance(500)
    assert life.snapshot().rows == tuple(ship.split())
    assert life.snapshot().position == (500 * heading[0], 500 * heading[1])


def test_b0_has_no_open_plane():
    with pytest.raises(ValueError, match="B0"):
        Life.parse(rule("B03/S23"), "*", edges="open")


def test_from_cells_takes_the_background_from_the_kind():
    life = Life.from_cells([[HighLifeCell(True)] * 3], edges="open")
    life.advance()
    assert (life.snapshot().rows, life.snapshot().position) == (("*",) * 3, (-1, 1))
    handles = Life.from_cells([[Cell(HighLifeCell(True))] * 3], edges="open")
    handles.advance()
    assert handles.snapshot().rows == ("*",) * 3


@pytest.fixture(params=[False, True], ids=["roomy", "tiny budget"])
def budget(request, monkeypatch, engine):
    """Room for some hundreds of nodes."""
    if request.param:
        monkeypatch.setattr(tree, "BUDGET", 60_000 if engine == "native" else 375_000)
        monkeypatch.setattr(tree, "BYTES_A_TREE_NODE", 1)


# Each is taken in a shape of its own.
JUMPS = st.lists(st.tuples(st.sampled_from(SHAPES), st.integers(1, 11)), min_size=1, max_size=3)


@pytest.mark.parametrize("engine", FAST_ENGINES)
@settings(max_examples=20)
@given(boards(st.integers(1, 4), st.integers(1, 4)), JUMPS)
def test_all_shapes_agree_with_the_oracle(always_a_tree, force_shape, budget, engine, board, jumps):
    kind, rows = board
    expected = plane_history(kind, rows, sum(steps for _, steps in jumps))
    life = Life.parse(kind_named(kind), "\n".join(rows), edges="open", engine=engine)
    for shape, steps in jumps:
        force_shape(shape)
        life.advance(steps)
        cells = expected[life.snapshot().number]
        assert life.snapshot().population == sum(s not in "-.o" for s in cells.values())
        assert symbols_of(life) == cells


@pytest.mark.parametrize("engine", FAST_ENGINES)
@settings(max_examples=5)
@given(st.integers(2, 7), st.integers(0, 10**6), JUMPS)
def test_all_shapes_run_random_rules(force_shape, engine, states, seed, jumps):
    draw = random.Random(seed)
    living = [False, True] + [draw.random() < 0.5 for _ in range(states - 2)]
    table = [[[draw.randrange(states) for _ in range(5)] for _ in range(5)] for _ in living]
    table[0][0][0] = 0
    margin = sum(steps for _, steps in jumps)
    board = [[0] * (3 + 2 * margin) for _ in range(3 + 2 * margin)]
    rows = random_rows("abcdefg"[:states], 3, 3, seed)
    for y, row in enumerate(rows):
        board[margin + y][margin : margin + 3] = map("abcdefg".index, row)
    kind = table_kind(table, living, "abcdefg")
    life = Life.parse(kind, "\n".join(rows), edges="open", engine=engine)
    for shape, steps in jumps:
        force_shape(shape)
        life.advance(steps)
        for _ in range(steps):
            board = oracle.step(board, lambda n, o, d: table[n][o][d], living.__getitem__)
        assert symbols_of(life) == on_the_plane(board, margin, 0, "abcdefg".__getitem__)


@pytest.mark.parametrize("kind", ["ConwayCell", "FredkinCell", "Cell", "BriansBrainCell"])
@pytest.mark.parametrize("jumps", [[64, 1, 100], [37, 37, 91], [8, 8, 16, 3, 3, 3, 90]])
@EACH_SHAPE
def test_long_uneven_jumps_agree_with_a_large_bounded_board(
    force_shape, engine, kind, jumps, shape
):
    """Bounded boards are held to the oracle elsewhere, and it is too slow for this size."""
    blank, margin = oracle.SYMBOLS[kind][0], sum(jumps)
    rows = random_rows(oracle.SYMBOLS[kind], 7, 7)
    wide = [blank * margin + row + blank * margin for row in rows]
    wide = [blank * len(wide[0])] * margin + wide + [blank * len(wide[0])] * margin
    force_shape(shape)
    life = Life.parse(kind_named(kind), "\n".join(rows), edges="open", engine=engine)
    box = Life.parse(kind_named(kind), "\n".join(wide), engine="bits")
    for steps in jumps:
        life.advance(steps)
        box.advance(steps)
        expected = box._timeline.board.region().cropped().moved(-margin, -margin)
        board = life._timeline.board
        assert (board.region(), board.bounds()) == (expected, expected.bounds)
        for zoom in (0, 1, 5, 70):
            part = Box(-20, -9, 23, 40)
            assert board.window(part, zoom, board.alphabet.alive) == expected.window(
                part, zoom, board.alphabet.alive
            )
        assert life.snapshot().population == box.snapshot().population


@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_populations_and_positions_are_exact_beyond_64_bits(engine):
    gun, glider = (Life.load(name, engine=engine) for name in ("gosper-gun", "glider"))
    gun.advance(10**12)
    assert gun.snapshot().population == 166_666_666_713
    gun.advance(30 * 10**24)  # a glider of 5 cells every 30 generations
    assert gun.snapshot().population == 166_666_666_713 + 5 * 10**24
    glider.advance(4 * 10**30)
    assert glider.snapshot().position == (10**30, 10**30)
    assert glider.snapshot().rows == (".*.", "..*", "***")


def test_what_is_too_large_to_spell_out_is_refused_with_its_true_size():
    gun = Life.load("gosper-gun")
    gun.advance(10**6)
    facts = r"generation 1000000 has population 166,713 and spans 250,0\d\d rows .* \.mc, \.png"
    for spell in (str, bytes, numpy.asarray, lambda generation: generation.rows):
        with pytest.raises(ValueError, match=facts):
            spell(gun.snapshot())


def test_only_a_traveler_meets_the_edge_of_the_plane():
    pulsar, glider = Life.load("pulsar"), Life.load("glider")
    pulsar.advance(3 * 10**100)
    assert pulsar.snapshot().rows == Life.load("pulsar").snapshot().rows
    with pytest.raises(ValueError, match=r"stopped at generation \d+: the pattern has spread past"):
        glider.advance(10**100)


def test_blinkers_far_apart_cost_no_more_than_near_ones(tmp_path):
    (tmp_path / "far.rle").write_text(f"3o{10**15}${10**15}b3o!")
    life = Life.load(tmp_path / "far.rle")
    life.advance(1)
    assert (life.snapshot().population, life.snapshot().position) == (6, (-1, 1))


@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_old_snapshots_and_copies_outlive_a_collection(always_a_tree, monkeypatch, engine):
    monkeypatch.setattr(tree, "MANY_JUMPS", 0)
    monkeypatch.setattr(tree, "GARBAGE", 0)
    life = Life.load("r-pentomino", engine=engine)
    life.advance(821)
    twin, early, board = life.copy(), life.snapshot(), life._timeline.board
    home = board._root[0]
    life.advance(1103 - 821)
    assert life._timeline.board._root[0] is not home
    assert (early.population, life.snapshot().population) == (319, 116)
    twin.advance(1103 - 821)
    assert twin.snapshot() == life.snapshot() == pickle.loads(pickle.dumps(life)).snapshot()


@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_a_pattern_that_outgrows_the_budget_names_its_generation(
    always_a_tree, monkeypatch, engine
):
    monkeypatch.setattr(tree, "BUDGET", 100_000)
    life = Life.load("seeds-burst", engine=engine)
    with pytest.raises(ValueError, match="outgrown the memory budget") as raised:
        life.advance(10**6)
    assert str(raised.value).startswith(f"stopped at generation {life.snapshot().number}:")
    same = Life.load("seeds-burst", rows=999, columns=999)
    same.advance(life.snapshot().number)
    assert life.snapshot().population == same.snapshot().population > 0


def test_the_objects_engine_refuses_what_it_cannot_list(tmp_path):
    gun = Life.load("gosper-gun")
    gun.advance(10**12)
    gun.save(tmp_path / "a.mc")
    with pytest.raises(ValueError, match="objects engine holds at most"):
        Life.load(tmp_path / "a.mc", engine="objects")


def test_many_small_steps_do_not_fill_the_memory(always_a_tree, monkeypatch):
    monkeypatch.setattr(tree, "MANY_JUMPS", 20)
    monkeypatch.setattr(tree, "GARBAGE", 100_000)
    life = Life.load("gosper-gun", engine="bits")
    sizes = []
    for _ in range(300):
        life.advance()
        sizes.append(life._timeline.board._root[0].arena.size())
    assert max(sizes[200:]) < 1.5 * max(sizes[100:200])
    assert min(sizes[200:]) < max(sizes[:100]) / 4
    assert life.snapshot().population == 86
