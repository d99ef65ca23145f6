"""Boards from arrays, chance, open files and other patterns."""

import io
import subprocess
import sys

import numpy
import pytest

from life import BriansBrainCell, Cell, ConwayCell, FredkinCell, Life, rule
from tests.support import ENGINES, ENVIRONMENT, CountingCell, table_kind

HOOK = [[1, 1, 1], [1, 0, 0]]


def empty(rows=4, columns=5, kind=ConwayCell, **options):
    return Life(kind, rows=rows, columns=columns, **options)


@pytest.mark.parametrize(
    "array",
    [
        HOOK,
        ((True, True, True), (True, False, False)),
        [[1.0, 1, True], [1, 0.0, 0]],
        list(numpy.array(HOOK)),
        list(numpy.array(HOOK, bool)),
        *(numpy.array(HOOK, dtype) for dtype in (bool, "int8", "int64", "float32", object)),
        numpy.array([[1, 1], [1, 0], [1, 0]]).T,
        Life.parse(ConwayCell, "***\n*.."),
    ],
)
def test_from_any_array(array):
    life = Life.from_array(ConwayCell, array)
    assert life.snapshot().rows == ("***", "*..")
    assert numpy.asarray(life, dtype=int).tolist() == HOOK


def test_higher_numbers_are_the_other_cells_of_the_alphabet():
    assert Life.from_array(BriansBrainCell, [[0, 1, 2]]).snapshot().rows == (".*o",)


def test_nested_lists_need_no_numpy():
    program = "import sys, life; life.Life.from_array(life.Cell, [[1]]); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], env=ENVIRONMENT, text=True)
    assert "life.patterns.arrays" in loaded.split()
    assert "numpy" not in loaded.split()


@pytest.mark.parametrize(
    ("array", "error", "cause"),
    [
        ([[0, 2]], ValueError, "row 0, column 1 is 2"),
        (numpy.array([[0], [256]]), ValueError, "row 1, column 0 is 256"),
        (numpy.array([[0.5]]), ValueError, "is 0.5"),
        (numpy.array([[numpy.nan]]), ValueError, "is nan"),
        ([[-1]], ValueError, "only the states 0 and 1"),
        ([["1"]], ValueError, "is '1'"),
        ([[[1]]], ValueError, r"is \[1\]"),
        (numpy.ones((2, 2, 3)), ValueError, "2 dimensions"),
        ([1, 0], TypeError, "row 0 is 1"),
        (["10"], TypeError, "rows of numbers"),
        ("10", TypeError, "list of lists"),
        ({(0, 1)}, TypeError, "list of lists"),
        ([[1], [1, 0]], ValueError, "row 1 has 2 cells"),
        (numpy.ones((0, 3)), ValueError, "at least one row"),
    ],
)
def test_an_array_is_never_misread(array, error, cause):
    with pytest.raises(error, match=cause):
        Life.from_array(ConwayCell, array)


def test_a_random_board_is_that_of_the_command_line(life):
    board = Life.random(ConwayCell, rows=20, columns=30, seed=5)
    board.advance(9)
    printed = life("run", "random", "--height=20", "--width=30", "--seed=5", "--generations=9")
    assert printed.out == f"{board}\n"


def test_density_and_fresh_seeds():
    def snapshot(**options):
        return Life.random(Cell, rows=100, columns=100, **options).snapshot()

    assert 7700 < snapshot(density=0.8, seed=1).population < 8300
    assert snapshot() != snapshot()
    for wrong in ({"density": 30}, {"density": "0.3"}, {"seed": -1}, {"seed": 0.5}, {"edges": ""}):
        with pytest.raises((TypeError, ValueError), match=f"{next(iter(wrong))} must be"):
            snapshot(**wrong)


@pytest.mark.parametrize("file", [io.StringIO("bo$2bo$3o!"), io.BytesIO(b"bo$2bo$3o!")])
def test_load_an_open_file(file):
    assert Life.load(file).snapshot().rows == (".*.", "..*", "***")


@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize("turn", [0, 90, 180, 270, -90])
@pytest.mark.parametrize("source", [Life.from_array(ConwayCell, HOOK), "3o$o!"])
def test_turning_and_flipping_agree_with_numpy(source, turn, flip):
    life = empty(edges="open")
    life.place(
        io.StringIO(source) if isinstance(source, str) else source, -7, 20, turn=turn, flip=flip
    )
    expected = numpy.rot90(numpy.fliplr(HOOK) if flip else HOOK, -turn // 90)
    assert numpy.array_equal(life, expected)
    assert life.snapshot().position == (-7, 20)


@pytest.mark.parametrize("engine", ENGINES)
def test_placing_keeps_hidden_ages_the_number_and_earlier_copies(engine):
    life = Life.parse(FredkinCell, "7-------", engine=engine)
    life.advance()  # the 7 is dead now, and comes back next
    before, piece = life.copy(), Life.parse(FredkinCell, "4-")
    piece.advance()
    life.place(piece, 0, 5)
    life.advance()
    assert (life.snapshot().number, life.snapshot().rows) == (2, ("7-0--4-0",))
    assert before.snapshot().rows == ("-0------",)


@pytest.mark.parametrize("engine", ["objects", "bits"])
@pytest.mark.parametrize("edges", ["dead", "wrap", "open"])
def test_what_lies_under_shows_through_the_background(edges, engine):
    rows = [[BriansBrainCell(dying=True)] * 3, [BriansBrainCell(), *[BriansBrainCell(True)] * 2]]
    life = Life.from_cells(rows, edges=edges, engine=engine)
    life.place(Life.parse(BriansBrainCell, "....\n.*..\n.o.o"), 0, 0)
    assert life.snapshot().rows == ("*oo", "o*o")


def test_a_torus_wraps_and_dead_edges_refuse():
    torus, walled = empty(edges="wrap"), empty()
    torus.place("block", -1, 4)
    assert torus.snapshot().rows == ("*...*", ".....", ".....", "*...*")
    for row, column in [(-1, 0), (0, -1), (3, 0), (0, 4), (99, 99)]:
        with pytest.raises(ValueError, match="stick out"):
            walled.place("block", row, column)
    with pytest.raises(ValueError, match="does not fit"):
        torus.place("pulsar", 0, 0)
    walled.place(empty(), 0, 0)
    assert walled.snapshot().population == 0


def test_placing_an_astronomical_pattern():
    gun = Life.load("gosper-gun")
    gun.advance(10**12)
    gun.place(gun, -(10**13), 3, turn=90, flip=True)
    assert gun.snapshot().population == 2 * 166_666_666_713


def test_live_cells_of_another_kind_take_this_kind():
    life = empty(edges="open", kind=rule("B2/S"))
    life.place(Life.load("block"), 0, 0)
    life.advance(10)
    assert life.snapshot().population == 72  # as Seeds, and not as a still life
    with pytest.raises(TypeError, match="cannot hold"):
        life.place(Life.load("brain-ship"), 0, 0)


def test_more_different_cells_than_a_byte_has_values():
    row = [CountingCell(n % 2 == 0)._with(ticks=n + 1) for n in range(300)]
    life = empty(301, 2, CountingCell)
    life.place(Life.from_cells([row]), 1, 1, turn=90)
    column = [[CountingCell(), cell] for cell in [CountingCell(), *row]]
    assert life.snapshot() == Life.from_cells(column).snapshot()


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (("block", 0.5, 0), {}, "row must be an integer"),
        (("block", 0, 10**60), {}, "10\\^50"),
        (("block", 0, 0), {"turn": 1}, "degrees"),
        (("block", 0, 0), {"flip": "vertical"}, "True or False"),
        ((HOOK, 0, 0), {}, "must be"),
    ],
)
def test_wrong_placings_name_their_cause(arguments, options, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        empty(edges="open").place(*arguments, **options)


@pytest.mark.parametrize("engine", ["objects", "bits"])
def test_the_open_plane_needs_no_size(engine):
    life = Life(ConwayCell, edges="open", engine=engine)
    life.advance(2)
    assert (life.snapshot().population, life.snapshot().rows) == (0, ())
    life.place(io.StringIO("3o!"), -7, 10**9)
    life.advance()
    assert (life.snapshot().position, life.snapshot().rows) == ((-8, 10**9 + 1), ("*", "*", "*"))
    life = Life(ConwayCell, live=[(-5, 3), (-5, 5)], edges="open", engine=engine)
    assert (life.snapshot().position, life.snapshot().rows) == ((-5, 3), ("*.*",))


@pytest.mark.parametrize("options", [{}, {"edges": "wrap"}, {"edges": "open", "rows": 3}])
def test_any_other_board_does(options):
    with pytest.raises(TypeError, match="needs rows and columns"):
        Life(ConwayCell, **options)


@pytest.mark.parametrize("symbols", [256, 300])
def test_placing_far_apart_is_cheap_however_many_states_there_are(symbols):
    letters = "".join(map(chr, range(0x4E00, 0x4E00 + symbols)))
    kind = table_kind([[[n] * 5] * 5 for n in range(symbols)], [0] + [1] * symbols, letters)
    life = Life.parse(kind, letters, edges="open")
    life.place(life.copy(), 10**12, 10**12)
    assert life.snapshot().population == 2 * (symbols - 1)
