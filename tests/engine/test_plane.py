"""The open plane, as a tree and as leaves."""

import pickle
import random
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life import Cell, ConwayCell, FredkinCell, Life, rule
from life.engine.native import leaves as native_leaves
from life.engine.plane import leaves, tree
from life.engine.timeline import Timeline
from life.kinds.names import kind_named
from life.space.box import Box
from tests import oracle
from tests.support import (
    ENGINES,
    ENVIRONMENT,
    FAST_ENGINES,
    NEEDS_COMPILER,
    HighLifeCell,
    boards,
    random_rows,
    table_kind,
)

SHAPES = "tree", "leaves"
EACH_SHAPE = pytest.mark.parametrize("shape", SHAPES)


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


@pytest.mark.parametrize("engine", FAST_ENGINES)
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


def plane_history(kind, rows, generations):
    """The oracle's cells on a board too large for them to reach its edges, by square."""
    blank = oracle.SYMBOLS[kind][0]
    wide = [blank * generations + row + blank * generations for row in rows]
    wide = [blank * len(wide[0])] * generations + wide + [blank * len(wide[0])] * generations
    return [
        on_the_plane(board, generations, oracle.read(kind, blank), oracle.show)
        for board in oracle.history(kind, wide, generations)
    ]


def on_the_plane(board, offset, background, show):
    return {
        (y - offset, x - offset): show(cell)
        for y, row in enumerate(board)
        for x, cell in enumerate(row)
        if cell != background
    }


def symbols_of(life):
    board = life._timeline.board
    return {square: board.alphabet.symbols[state] for square, state in board.region().cells()}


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


@pytest.mark.parametrize("engine", FAST_ENGINES)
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
    monkeypatch.setattr(tree, "LITTER", 0)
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
    monkeypatch.setattr(tree, "LITTER", 100_000)
    life = Life.load("gosper-gun", engine="bits")
    sizes = []
    for _ in range(300):
        life.advance()
        sizes.append(life._timeline.board._root[0].arena.size())
    assert max(sizes[200:]) < 1.5 * max(sizes[100:200])
    assert min(sizes[200:]) < max(sizes[:100]) / 4
    assert life.snapshot().population == 86


def soup(side, engine="auto", seed=0):
    rows = random_rows(".*", side, side, seed)
    return Life.parse(ConwayCell, "\n".join(rows), edges="open", engine=engine)


@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_a_soup_takes_leaves_even_if_it_starts_as_a_tree(monkeypatch, engine):
    monkeypatch.setattr("life.engine.choice.LONG", 0)
    monkeypatch.setattr("life.engine.choice.CONVERTING", 100)  # so that a small soup will do
    life, shapes = soup(300, engine), []
    life._timeline.advance(500, lambda _: shapes.append(life._timeline.board.is_tree))
    assert shapes[0]
    assert not all(shapes)


@pytest.mark.parametrize("engine", FAST_ENGINES)
@pytest.mark.parametrize("steps", [1000, 90_000])
def test_a_gun_becomes_a_tree_even_if_it_starts_as_leaves(engine, steps):
    gun = Life.load("gosper-gun", engine=engine)
    gun.advance(30)
    assert not gun._timeline.board.is_tree
    for _ in range(90_000 // steps):
        gun.advance(steps)
    assert gun._timeline.board.is_tree
    assert gun.snapshot().population == 36 + 5 * 3001


@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_leaves_step_only_what_moves(force_shape, engine):
    """Blocks and blinkers add nothing to the work of a glider that is leaving them."""
    force_shape("leaves")
    glider = ".*.\n..*\n***".replace("\n", "." * 597 + "\n") + "." * 597
    ash = "\n".join(["**...***.." * 60, "**........" * 60, *["." * 600] * 3] * 60)
    paces = []
    for rows in (ash, "\n".join(["." * 600] * 300)):
        text = "\n".join([rows, *["." * 600] * 84, glider])
        life = Life.parse(ConwayCell, text, edges="open", engine=engine)
        life.advance(48)
        life.advance(48)
        paces.append(life._timeline.board.pace)
    assert paces[0] == paces[1]


@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_leaves_drop_the_blank_space_behind_a_glider(force_shape, engine):
    force_shape("leaves")
    life = Life.load("glider", engine=engine)
    life.advance(40_000)
    assert life.snapshot().position == (10_000, 10_000)
    assert life._timeline.board.size(10**6) < 200  # of the 1,250 that it has crossed


@NEEDS_COMPILER
@pytest.mark.parametrize("replay", [0, 3000, 10**9])
@pytest.mark.parametrize("kind", ["ConwayCell", "Cell"])
def test_native_leaves_give_old_generations_again(force_shape, monkeypatch, kind, replay):
    force_shape("leaves")
    monkeypatch.setattr(native_leaves, "REPLAY", replay)
    monkeypatch.setattr(native_leaves, "LONG_TURN", 0)  # so that the cores share every turn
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


@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_leaves_that_outgrow_the_budget_go_on_as_a_tree(monkeypatch, engine):
    for module in (leaves, native_leaves):
        monkeypatch.setattr(module, "MOST_TILES", 20)
    monkeypatch.setattr("life.engine.choice.CONVERTING", 10**20)  # so that no trial is made
    life, same = (
        Life.load("seeds-burst", engine=engine),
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


@pytest.mark.parametrize("engine", FAST_ENGINES)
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
    monkeypatch.setattr(tree, "LITTER", 0)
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


@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_changing_shape_in_mid_run_keeps_hidden_ages(force_shape, engine):
    expected = plane_history("FredkinCell", ["3-0", "-1-"], 12)
    life = Life.parse(FredkinCell, "3-0\n-1-", edges="open", engine=engine)
    for shape in SHAPES * 2:
        force_shape(shape)
        life.advance(3)
        assert life._timeline.board.is_tree == (shape == "tree")
        assert symbols_of(life) == expected[life.snapshot().number]
