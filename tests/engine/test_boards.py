"""Every engine against the oracle."""

import random
from dataclasses import dataclass

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life import Cell, ConwayCell, FredkinCell, Life, rule
from life.kinds.names import kind_named
from tests import oracle
from tests.support import (
    ENGINES,
    FAST_ENGINES,
    NEEDS_COMPILER,
    CountingCell,
    HighLifeCell,
    boards,
    random_rows,
    table_kind,
)

EDGES = st.sampled_from(["dead", "wrap"])


def agrees(engine, kind, rows, edges, generations=12):
    life = Life.parse(kind_named(kind), "\n".join(rows), edges=edges, engine=engine)
    expected = oracle.history(kind, rows, generations, edges == "wrap")
    for found, board in zip(life.generations(generations), expected, strict=True):
        assert (found.rows, found.population) == (oracle.rows_of(board), oracle.population(board))
    life.advance(generations)
    assert life.snapshot().rows == oracle.rows_of(expected[-1])


@pytest.mark.parametrize("engine", ENGINES)
@given(boards(), EDGES)
def test_small_boards(engine, board, edges):
    agrees(engine, *board, edges)


@pytest.mark.parametrize("engine", [pytest.param("objects", marks=pytest.mark.slow), *FAST_ENGINES])
@pytest.mark.parametrize("width", [1, 31, 33, 63, 64, 65, 254, 255, 256, 257, 513])
@settings(max_examples=6)
@given(st.data(), EDGES)
def test_widths_around_words_and_vectors(engine, width, data, edges):
    agrees(engine, *data.draw(boards(st.integers(1, 4), st.just(width))), edges, generations=3)


@pytest.mark.parametrize("engine", FAST_ENGINES)
@pytest.mark.parametrize("height", [31, 32, 33, 65])
@pytest.mark.parametrize("edges", ["dead", "wrap"])
def test_heights_around_blocks(engine, height, edges):
    agrees(engine, "Cell", random_rows(oracle.SYMBOLS["Cell"], height, 5), edges)


@pytest.mark.parametrize("engine", ENGINES)
@settings(max_examples=25)
@given(st.integers(2, 9), st.integers(0, 10**6), st.sampled_from(["abcdefghi", " █▓é░▒x+o"]), EDGES)
def test_randomly_made_rules(engine, states, seed, symbols, edges):
    draw = random.Random(seed)
    living = [draw.random() < 0.5 for _ in range(states)]
    # Rules that ignore part of what they see get circuits of other shapes.
    sight = draw.choice([lambda o, d: (o, d), lambda o, d: o + d, lambda o, d: o, lambda o, d: 0])
    table = []
    for _ in range(states):
        fates = {sight(o, d): draw.randrange(states) for o in range(5) for d in range(5)}
        table.append([[fates[sight(o, d)] for d in range(5)] for o in range(5)])
    kind = table_kind(table, living, symbols)
    board = [[draw.randrange(states) for _ in range(7)] for _ in range(6)]
    life = Life.from_cells([map(kind, row) for row in board], edges=edges, engine=engine)
    for found in life.generations(6):
        assert found.rows == tuple("".join(symbols[n] for n in row) for row in board)
        assert found.population == sum(living[n] for row in board for n in row)
        board = oracle.step(
            board, lambda n, o, d: table[n][o][d], living.__getitem__, edges == "wrap"
        )


@pytest.mark.parametrize("engine", FAST_ENGINES)
@pytest.mark.slow
def test_a_kind_with_the_most_states(engine):
    table = [[[(n + 1 + o) % 256] * 5 for o in range(5)] for n in range(256)]
    symbols = [chr(0x100 + n) for n in range(256)]
    kind = table_kind(table, [n % 2 == 1 for n in range(256)], symbols)
    board = [list(range(row, 256, 8)) for row in range(8)]
    life = Life.from_cells([map(kind, row) for row in board], engine=engine)
    life.advance()
    board = oracle.step(board, lambda n, o, d: table[n][o][d], lambda n: n % 2)
    assert life.snapshot().rows == tuple("".join(symbols[n] for n in row) for row in board)


# Each new rule is a run of the compiler, and the test above shows the same more widely.
@pytest.mark.parametrize(
    "engine", ["objects", "bits", pytest.param("native", marks=[NEEDS_COMPILER, pytest.mark.slow])]
)
@settings(max_examples=20)
@given(st.sets(st.integers(0, 8)), st.sets(st.integers(0, 8)), EDGES)
def test_random_rule_strings(engine, born, survives, edges):
    kind = rule(f"B{''.join(map(str, born))}/S{''.join(map(str, survives))}")
    rows = random_rows(".*", 6, 7)
    board = [[symbol == "*" for symbol in row] for row in rows]
    for found in Life.parse(kind, "\n".join(rows), edges=edges, engine=engine).generations(4):
        assert found.rows == tuple("".join(".*"[alive] for alive in row) for row in board)
        board = oracle.step(
            board, lambda alive, o, d: o + d in (survives if alive else born), int, edges == "wrap"
        )


@pytest.mark.parametrize("engine", ENGINES)
def test_a_users_cell_in_a_handle_beside_another_kind(engine):
    live, dead, fredkin = Cell(HighLifeCell(True)), Cell(HighLifeCell()), Cell(FredkinCell())
    life = Life.from_cells([[live] * 3, [fredkin, dead, dead], [live] * 3], engine=engine)
    life.advance()
    assert life.snapshot().rows == (".*.", "-*.", ".*.")  # the middle is born with 6


@dataclass(unsafe_hash=True)
class Colored(ConwayCell):
    color: int

    def __init__(self, alive=False, color=0):
        super().__init__(alive)
        self.color = color


class Numeric(ConwayCell):
    def evolve(self, neighbors):
        return self._with(alive=numpy.int64(super().evolve(neighbors).tally(0)))


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("kind", [Colored, Numeric])
def test_cells_written_in_other_styles(engine, kind):
    found = Life.parse(kind, "***", edges="open", engine=engine).generations(2)
    assert [generation.rows for generation in found] == [("***",), ("*",) * 3, ("***",)]


def test_endless_states_run_on_objects():
    life = Life.parse(CountingCell, "...\n***\n...")
    life.advance(301)
    assert life.snapshot().rows == (".*.",) * 3
    with pytest.raises(ValueError, match="over 256 states, so the bits engine"):
        Life.parse(CountingCell, "***", engine="bits")


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize(
    ("members", "error", "cause"),
    [
        ({"evolve": lambda self, neighbors: True}, TypeError, "must return a cell"),
        ({"__str__": lambda self: "ab"}, ValueError, "one character"),
        ({"__str__": lambda self: "x"}, ValueError, "its own symbol"),
        ({"tally": lambda self, count: count + 2}, ValueError, "0 or 1"),
    ],
)
def test_a_broken_cell_is_named(engine, members, error, cause):
    with pytest.raises(error, match=cause):
        Life(type("Broken", (ConwayCell,), members), rows=1, columns=1, engine=engine).advance()
