"""Leaves, the choice between them and a tree, and what runs that are kept share."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from life import ConwayCell, FredkinCell, Life, SeedsCell
from life.engine.native import leaves
from life.engine.plane import tree
from life.engine.timeline import Timeline
from life.kinds.names import kind_named
from life.space import sketch
from life.space.box import Box
from life.space.tree import MAX_TILES
from tests import oracle
from tests.engine.planes import EACH_SHAPE, SHAPES, plane_history, symbols_of
from tests.support import (
    ENVIRONMENT,
    FAST_ENGINES,
    NEEDS_COMPILER,
    random_rows,
)


def soup(side, engine="auto", seed=0):
    rows = random_rows(".*", side, side, seed)
    return Life.parse(ConwayCell, "\n".join(rows), edges="open", engine=engine)


@NEEDS_COMPILER
def test_a_soup_takes_leaves_even_if_it_starts_as_a_tree(monkeypatch):
    monkeypatch.setattr("life.engine.race.LONG", 0)
    monkeypatch.setattr("life.engine.race.CONVERTING", 100)  # so that a small soup will do
    life, shapes = soup(300, "native"), []
    life._timeline.advance(500, lambda _: shapes.append(life._timeline.board.is_tree))
    assert shapes[0]
    assert not all(shapes)


@NEEDS_COMPILER
@pytest.mark.parametrize("steps", [1000, 90_000])
def test_a_gun_becomes_a_tree_even_if_it_starts_as_leaves(steps):
    gun = Life.load("gosper-gun", engine="native")
    gun.advance(30)
    assert not gun._timeline.board.is_tree
    for _ in range(90_000 // steps):
        gun.advance(steps)
    assert gun._timeline.board.is_tree
    assert gun.snapshot().population == 36 + 5 * 3001


@NEEDS_COMPILER
def test_leaves_step_only_what_moves(force_shape):
    """Blocks and blinkers add nothing to the work of a glider that is leaving them."""
    force_shape("leaves")
    glider = ".*.\n..*\n***".replace("\n", "." * 597 + "\n") + "." * 597
    ash = "\n".join(["**...***.." * 60, "**........" * 60, *["." * 600] * 3] * 60)
    costs = []
    for rows in (ash, "\n".join(["." * 600] * 300)):
        text = "\n".join([rows, *["." * 600] * 84, glider])
        life = Life.parse(ConwayCell, text, edges="open", engine="native")
        life.advance(48)
        life.advance(48)
        costs.append(life._timeline.board.cost)
    assert costs[0] == costs[1]


@NEEDS_COMPILER
def test_leaves_drop_the_blank_space_behind_a_glider(force_shape):
    force_shape("leaves")
    life = Life.load("glider", engine="native")
    life.advance(40_000)
    assert life.snapshot().position == (10_000, 10_000)
    assert life._timeline.board.size(10**6) < 200  # of the 1,250 that it has crossed


@NEEDS_COMPILER
@pytest.mark.parametrize("replay", [0, 3000, 10**9])
@pytest.mark.parametrize("kind", ["ConwayCell", "Cell"])
def test_native_leaves_give_old_generations_again(force_shape, monkeypatch, kind, replay):
    force_shape("leaves")
    monkeypatch.setattr(leaves, "REPLAY", replay)
    monkeypatch.setattr(leaves, "LONG_TURN", 0)  # so that the cores share every turn
    rows = random_rows(oracle.SYMBOLS[kind], 9, 9)
    expected = plane_history(kind, rows, 24)
    life = Life.parse(kind_named(kind), "\n".join(rows), edges="open", engine="native")
    copies = []
    for steps in [1] * 6 + [3] * 6:
        life.advance(steps)
        copies.append(life.copy())
    for each in reversed(copies[:-1]):
        assert symbols_of(each) == expected[each.snapshot().number]
        each.advance(2)
        assert symbols_of(each) == expected[each.snapshot().number]


@NEEDS_COMPILER
def test_reading_kept_generations_in_order_steps_each_once(force_shape, monkeypatch):
    force_shape("leaves")
    rows = random_rows(".*", 40, 40, 0)
    life = Life.parse(ConwayCell, "\n".join(rows), edges="open", engine="native")
    kept = list(life.generations(30))
    turned, counts = leaves.NativeLeaves._turned, []

    def counted(board, table, turn, turns):
        counts.append(turns)
        return turned(board, table, turn, turns)

    monkeypatch.setattr(leaves.NativeLeaves, "_turned", counted)
    populations = ["".join(each.rows).count("*") for each in kept]
    assert populations == [len(cells) for cells in plane_history("ConwayCell", rows, 30)]
    assert sum(counts) == 30


@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_a_dense_pattern_outgrows_the_budget_while_it_can_still_be_read(monkeypatch, engine):
    # The real limits, in proportion.
    monkeypatch.setattr(leaves, "MOST_TILES", leaves.MOST_TILES // 200)
    monkeypatch.setattr(tree, "BUDGET", tree.BUDGET // 200)
    monkeypatch.setattr("life.space.tree.MAX_TILES", MAX_TILES // 200)
    monkeypatch.setattr(sketch, "MAX_CELLS", sketch.MAX_CELLS // 200)
    life = Life.random(SeedsCell, rows=300, columns=300, seed=1, edges="open", engine=engine)
    with pytest.raises(ValueError, match=r"generation \d+: the pattern has outgrown"):
        life.advance(2000)
    assert life.snapshot().population == "".join(life.snapshot().rows).count("*") > 0


@NEEDS_COMPILER
def test_leaves_that_outgrow_the_budget_go_on_as_a_tree(monkeypatch):
    monkeypatch.setattr(leaves, "MOST_TILES", 20)
    monkeypatch.setattr("life.engine.race.CONVERTING", 10**20)  # so that no trial is made
    life, same = (
        Life.load("seeds-burst", engine="native"),
        Life.load("seeds-burst", rows=500, columns=500),
    )
    life.advance(200)
    same.advance(200)
    assert life._timeline.board.is_tree
    assert life.snapshot().population == same.snapshot().population


@pytest.mark.parametrize("engine", FAST_ENGINES)
@pytest.mark.parametrize("far", [2**60 - 3, 2**63, -(2**64)])
def test_a_glider_steps_wherever_it_is(engine, far):
    glider = Life.load("glider")._timeline.board
    run = Timeline(glider.alphabet, glider.region().moved(far, far), "open", engine)
    run.advance(400)
    assert run.board.bounds() == Box(far + 100, far + 100, 3, 3)


@EACH_SHAPE
def test_threads_may_step_copies_of_one_run(force_shape, engine, shape):
    force_shape(shape)
    life = Life.load("r-pentomino", engine=engine)
    life.advance(821)

    def population_at_the_end(twin):
        twin.advance(1103 - 821)
        return twin.snapshot().population

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(population_at_the_end, [life.copy() for _ in range(8)])) == {116}
    assert life.snapshot().population == 319


@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_a_kept_pattern_that_is_too_large_harms_no_other(always_a_tree, monkeypatch, engine):
    large, glider = soup(300, engine), Life.load("glider", engine=engine)
    large.advance(8)
    monkeypatch.setattr(tree, "BYTES_A_TREE_NODE", tree.BUDGET // 600)  # room for 200 nodes
    monkeypatch.setattr(tree, "MANY_JUMPS", 0)
    monkeypatch.setattr(tree, "GARBAGE", 0)
    glider.advance(4000)
    assert glider.snapshot().position == (1000, 1000)
    with pytest.raises(ValueError, match="generation 8: the pattern has outgrown"):
        large.advance(8)
    assert large.snapshot().population == "".join(large.snapshot().rows).count("*") > 0


KEEPING = """
import resource
from life import Life
resource.setrlimit(resource.RLIMIT_AS, (4_000_000_000, 4_000_000_000))
kept = []
for seed in range(300):
    life = Life.load("glider", engine="native")
    life.advance(4 * seed * 10 ** (seed % 7))
    kept.append((life, life.snapshot()))
print(sum(snapshot.population for _, snapshot in kept))
"""


@NEEDS_COMPILER
@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on the address space")
def test_kept_runs_do_not_use_up_the_address_space():
    if "LD_PRELOAD" in ENVIRONMENT:
        pytest.skip("the address sanitizer reserves more than the limit")
    command = [sys.executable, "-c", KEEPING]
    result = subprocess.run(command, env=ENVIRONMENT, capture_output=True, text=True)
    assert (result.stdout, result.stderr) == ("1500\n", "")


@NEEDS_COMPILER
def test_changing_shape_in_mid_run_keeps_hidden_ages(force_shape):
    expected = plane_history("FredkinCell", ["3-0", "-1-"], 12)
    life = Life.parse(FredkinCell, "3-0\n-1-", edges="open", engine="native")
    for shape in SHAPES * 2:
        force_shape(shape)
        life.advance(3)
        assert life._timeline.board.is_tree == (shape == "tree")
        assert symbols_of(life) == expected[life.snapshot().number]
