"""Cells that see cells, on every engine, against a naive loop."""

import copy
import pickle
import random
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life import Cell, ConwayCell, Life, Neighbors, SymbolCell, rule
from life.engine import lookup
from life.engine.native import lookup as native_lookup
from life.engine.plane import tree
from tests.support import ENGINES, FAST_ENGINES, NEEDS_COMPILER, random_rows

CLOCKWISE = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
EACH_EDGE = pytest.mark.parametrize("edges", ["dead", "wrap", "open"])


def naive(rows, fate, edges, generations):
    """The symbols that aren't `.`, by square. `fate` takes a symbol and the eight around it."""
    height, width = len(rows), len(rows[0])
    cells = {(y, x): symbol for y, row in enumerate(rows) for x, symbol in enumerate(row)}

    def at(y, x):
        return cells.get((y % height, x % width) if edges == "wrap" else (y, x), ".")

    for _ in range(generations):
        squares = set(cells)
        if edges == "open":
            squares |= {(y + dy, x + dx) for y, x in cells for dy, dx in CLOCKWISE}
        cells = {
            (y, x): fate(at(y, x), "".join(at(y + dy, x + dx) for dy, dx in CLOCKWISE))
            for y, x in squares
        }
    return {square: symbol for square, symbol in cells.items() if symbol != "."}


def shown(life):
    (top, left), rows = life.snapshot().position, life.snapshot().rows
    squares = ((top + y, left + x, s) for y, row in enumerate(rows) for x, s in enumerate(row))
    return {(y, x): symbol for y, x, symbol in squares if symbol != "."}


def scrambled(symbols, seed):
    """A rule with no order in it, in which some states look at only a few of the neighbors."""

    def fate(symbol, around):
        seen = around[: 8 - symbols.index(symbol) % 3 * 4]
        if set(symbol + seen) == {"."}:
            return "."
        return symbols[int.from_bytes((symbol + seen).encode()) % (1009 + seed) % len(symbols)]

    return fate


def kind_with(symbols, fate, dead=""):
    def evolve(self, neighbors):
        is_blind = symbols.index(str(self)) % 3 == 2
        around = "." * 8 if is_blind else "".join(map(str, neighbors.cells))
        return type(self)(fate(str(self), around))

    return type("Scrambled", (SymbolCell,), {"symbols": symbols, "dead": dead, "evolve": evolve})


class Falling(SymbolCell):
    """Each symbol moves down a row."""

    symbols, dead = ".ab", "b"

    def evolve(self, neighbors):
        return neighbors.cells.north


@EACH_EDGE
@pytest.mark.parametrize("engine", ENGINES)
@settings(max_examples=12)
@given(
    st.integers(2, 5), st.integers(1, 6), st.integers(1, 9), st.integers(0, 11), st.integers(0, 99)
)
def test_any_rule_agrees_with_the_naive_loop(engine, edges, states, height, width, steps, seed):
    symbols = ".abcd"[:states]
    fate, rows = scrambled(symbols, seed), random_rows(symbols, height, width, seed)
    kind = kind_with(symbols, fate, dead=symbols[3:4])
    life = Life.parse(kind, "\n".join(rows), edges=edges, engine=engine)
    life.advance(steps // 3)
    life.advance(steps - steps // 3)
    expected = naive(rows, fate, edges, steps)
    assert shown(life) == expected
    assert life.snapshot().population == sum(symbol != "c" for symbol in expected.values())


@EACH_EDGE
@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_256_states_and_a_table_that_is_forgotten_when_full(monkeypatch, engine, edges):
    monkeypatch.setattr(lookup, "MOST_KNOWN", 100)
    monkeypatch.setattr(native_lookup, "MOST_ENTRIES", 2048)
    symbols = "." + "".join(map(chr, range(0x100, 0x1FF)))
    fate, rows = scrambled(symbols, 0), random_rows(symbols, 24, 24)
    life = Life.parse(kind_with(symbols, fate), "\n".join(rows), edges=edges, engine=engine)
    life.advance(6)
    assert shown(life) == naive(rows, fate, edges, 6)


def test_the_tuple_is_clockwise_and_named():
    told = []

    class Spy(SymbolCell):
        symbols = ".abcdefghi"

        def evolve(self, neighbors):
            told.append(neighbors.cells)
            return self

    Life.parse(Spy, "abc\ndef\nghi", engine="objects").advance()
    corner, middle = told[0], told[4]
    assert "".join(map(str, middle)) == "bcfihgda"
    assert middle._fields[:4] == ("north", "northeast", "east", "southeast")
    assert (middle.south, middle.southwest, middle.west, middle.northwest) == tuple(
        map(Spy, "hgda")
    )
    assert "".join(map(str, corner)) == "..bed..."


def test_neighbors_for_testing_a_cell():
    around = Neighbors(north=Falling("a"), west=Falling("b"))
    assert "".join(map(str, around.cells)) == "a.....b."
    assert (around.total, around.north, around.west) == (1, 1, 0)
    with pytest.raises(AttributeError, match="lack cells"):
        _ = Neighbors(north=1).cells
    with pytest.raises(ValueError, match=r"Falling has only '\.ab', not 'ab'"):
        Falling("ab")


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("wrapped", [lambda cell: cell, Cell], ids=["plain", "handles"])
def test_the_background_lies_beyond_a_dead_edge_whatever_cell_comes_first(engine, wrapped):
    life = Life.from_cells([[wrapped(Falling(symbol))] for symbol in "ab."], engine=engine)
    life.advance()
    assert life.snapshot().rows == (".", "a", "b")


def test_a_background_that_lives_is_seen_but_not_counted_beyond_the_edge():
    class Inverted(ConwayCell):
        @classmethod
        def alphabet(cls):
            return cls(True), cls(False)

        def evolve(self, neighbors):
            return self._with(alive=neighbors.cells.north == Inverted(True) and not neighbors.north)

    life = Life.parse(Inverted, ".\n.")
    life.advance()
    assert life.snapshot().rows == ("*", ".")


@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_a_long_run_leaps(engine):
    life = Life.parse(Falling, "ab", edges="open", engine=engine)
    life.advance(10**15)
    assert shown(life) == {(10**15, 0): "a", (10**15, 1): "b"}
    torus = Life.parse(Falling, "ab\n..\n..", edges="wrap", engine=engine)
    torus.advance(10**15)
    assert torus.snapshot().rows == ("..", "ab", "..")


@pytest.mark.parametrize("edges", ["dead", "wrap"])
@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_a_small_pattern_crosses_a_large_board(engine, edges):
    life = Life(Falling, rows=150, columns=200, live=[(70, 100)], edges=edges, engine=engine)
    life.advance(79)
    assert shown(life) == {(149, 100): "a"}
    life.advance(41)
    assert shown(life) == ({(40, 100): "a"} if edges == "wrap" else {})


@pytest.mark.parametrize("engine", ENGINES)
def test_a_background_that_changes_by_itself_needs_edges(engine):
    kind = kind_with(".a", lambda symbol, around: "a" if around[0] == "." else ".")
    life = Life(kind, rows=40, columns=40, engine=engine)
    life.advance()
    assert life.snapshot().population == 1600
    with pytest.raises(ValueError, match="background that stays dead"):
        Life(kind, edges="open", engine=engine)


@EACH_EDGE
@pytest.mark.parametrize("engine", ENGINES)
def test_only_neighborhoods_that_occur_are_asked_about(engine, edges):
    class Lonely(Falling):
        def evolve(self, neighbors):
            if sum(str(cell) != "." for cell in (self, *neighbors.cells)) > 1:
                raise ValueError("two cells are never this close")
            return neighbors.cells.north

    life = Life.parse(Lonely, "a...\n....\n....\n...a\n....\n....", edges=edges, engine=engine)
    life.advance(2)
    assert shown(life) == {(2, 0): "a", (5, 3): "a"}


@pytest.mark.parametrize("engine", ENGINES)
def test_a_cell_that_catches_every_error_is_still_seen_to_want_cells(engine):
    class Careful(Falling):
        def evolve(self, neighbors):
            try:
                return neighbors.cells.north
            except Exception:
                return self

    life = Life.parse(Careful, "a\n.", engine=engine)
    life.advance()
    assert life.snapshot().rows == (".", "a")


class Odometer(ConwayCell):
    """Falls, and counts the rows up to a limit. It shows its count's last digit."""

    def __init__(self, alive=False, rows=0, limit=0):
        super().__init__(alive)
        self._rows, self._limit = rows, limit

    def evolve(self, neighbors):
        above = neighbors.cells.north
        return above._with(rows=min(above._rows + 1, above._limit))

    def __str__(self):
        return str(self._rows % 10) if self._alive else "."


@pytest.mark.parametrize("edges", ["wrap", "open"])
@pytest.mark.parametrize("engine", ["auto", *FAST_ENGINES])
def test_hidden_states_turn_up_during_the_run(engine, edges):
    def start(limit):
        cells = [[Odometer(True, 0, limit)], [Odometer()], [Odometer()]]
        return Life.from_cells(cells, edges=edges, engine=engine)

    life = start(254)  # 256 states with the background
    first = life.snapshot()
    life.advance(3 * 10**9)
    assert (list(shown(life).values()), first.rows[0]) == (["4"], "0")
    life = start(1000)
    if engine == "auto":
        life.advance(303)
        assert shown(life) == {(303 if edges == "open" else 0, 0): "3"}
    else:
        with pytest.raises(ValueError, match=f"has over 256 states, so the {engine} engine"):
            life.advance(303)
        number = life.snapshot().number
        assert list(shown(life).values()) == [str(number % 10)]


@pytest.mark.parametrize("edges", ["dead", "open"])
def test_doubt_that_shows_late_is_met_from_the_last_sure_generation(edges):
    meetings = []

    class Counting(SymbolCell):
        """`a` falls onto `b`, which changes on the third look at it."""

        symbols = ".abc"

        def evolve(self, neighbors):
            near = neighbors.cells
            if str(self) == "b" and str(near.north) == "a":
                meetings.append(1)
                return Counting("c") if len(meetings) == 3 else self
            if str(self) in "bc" or str(self) + str(near.south) == "ab":
                return self
            return near.north if str(near.north) == "a" else Counting(".")

    rows = "\n".join("a" + "." * 50 + "b")
    life = Life.parse(Counting, rows, edges=edges)
    life.advance(52)
    assert (life.snapshot().rows[-1], len(meetings)) == ("b", 2)
    life.advance()
    assert life.snapshot().rows[-1] == "c"
    cells = [[Counting(symbol)] for symbol in "ab"]
    for engine in "auto", "objects":
        with pytest.raises(ValueError, match="changes meetings, so a run does not tell"):
            Life.from_cells(cells, edges=edges, engine=engine).analyze()
    assert Life.from_cells(cells, edges=edges).animate(500)


def test_chance_gets_no_table():
    class Wandering(Falling):
        def evolve(self, neighbors):
            return random.choice(neighbors.cells)

    with pytest.raises(ValueError, match="uses random"):
        Life.parse(Wandering, "ab", engine="bits")
    kind = kind_with(".ab", lambda symbol, around: symbol)
    life = Life.parse(kind, "ab", engine="bits")
    life.advance(2)
    kind.evolve = Wandering.evolve
    with pytest.raises(ValueError, match="cannot make a table"):
        life.advance()


SIDE = 0


@pytest.mark.parametrize("engine", FAST_ENGINES)
@pytest.mark.parametrize("edges", ["wrap", "open"])
@pytest.mark.parametrize(
    "place",
    ["class", "global", "closure", "list", "key", "object", "default", "method", "match", "array"],
)
def test_a_change_of_the_rule_takes_effect(monkeypatch, engine, edges, place):
    closed, listed, keyed = 0, [0], defaultdict(int, {"": 1})
    held, array = SimpleNamespace(side=0), numpy.array([[0], None], object)

    class Turning(Falling):
        side = 0

        def evolve(self, neighbors, default=0):
            parts = self.side, SIDE, closed, listed[0], len(min(keyed)), held.side, default
            return neighbors.cells[sum(parts) + self.more()]

        def more(self):
            match self:
                case Turning(matched=[side]):
                    return side + array[0][0]

    Turning.matched = [0]

    life = Life(Turning, rows=9, columns=9, live=[(0, 5)], edges=edges, engine=engine)
    life.advance(3)
    match place:
        case "class":
            Turning.side = 2
        case "global":
            monkeypatch.setitem(globals(), "SIDE", 2)
        case "closure":
            closed = 2
        case "list":
            listed[0] = 2
        case "key":
            keyed["ab"] = keyed.pop("")
        case "object":
            held.side = 2
        case "default":
            Turning.evolve.__defaults__ = (2,)
        case "match":
            Turning.matched[0] = 2
        case "array":
            array[0][0] = 2
        case "method":
            Turning.more = lambda self: 2
    life.advance(4)
    assert shown(life) == {(3, 1): "a"}


@pytest.mark.parametrize("edges", ["dead", "open"])
def test_a_deep_copy_takes_up_a_change_too(edges):
    class Waiting(Falling):
        falls = False

        def evolve(self, neighbors):
            return (self, neighbors.cells.north)[self.falls]

    life = Life.parse(Waiting, "a\n.", edges=edges)
    life.advance(1000)
    Waiting.falls = True
    twin = copy.deepcopy(life)
    twin.advance()
    assert shown(twin) == {(1, 0): "a"}


def test_a_change_of_the_dead_symbols_takes_effect():
    kind = kind_with(".ab", lambda symbol, around: symbol)
    life = Life.parse(kind, "ab")
    life.advance(2)
    kind.dead = "a"
    life.advance()
    assert life.snapshot().population == 1


def test_a_change_made_on_hearing_of_progress_is_neither_undone_nor_missed():
    sides = [0]

    class Turning(Falling):
        def evolve(self, neighbors):
            return neighbors.cells[sides[-1]]

    life = Life(Turning, rows=99, columns=99, live=[(0, 98)], engine="bits")
    batches = []
    *_, last = life.generations(
        90, every=90, progress=lambda n: (batches.append(n), sides.append(2))
    )
    assert last.rows[batches[0]].index("a") == 98 - (90 - batches[0])
    assert len(sides) == 1 + len(batches) > 2


def test_a_symbol_cell_acts_as_a_beginner_expects():
    a, b = Falling("a"), Falling("b")
    assert (a == "a", a != "b", a in {"a", "x"}, bool(a), bool(b)) == (
        True,
        True,
        True,
        True,
        False,
    )
    assert (repr(a), a._with(symbol="b") == b) == ("Falling('a')", True)
    for mistake in lambda: a == 1, lambda: a._with(alive=False), lambda: Neighbors(north=a, east=0):
        with pytest.raises(TypeError):
            mistake()
    for wrong in {"symbols": ".aa"}, {"symbols": (".", "a")}, {"dead": "z"}, {"colors": {"z": ""}}:
        with pytest.raises(ValueError, match=r"Wrong(\.symbols must be| has only)"):
            Life.parse(type("Wrong", (Falling,), wrong), ".")


def test_a_rule_that_has_not_changed_keeps_its_table():
    life = Life.parse(Falling, "a\n.", edges="wrap", engine="bits")
    table = life._timeline.board._lookup
    life.advance(5)
    life.advance(5)
    assert life._timeline.board._lookup is table


@EACH_EDGE
@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_a_pickled_run_goes_on(engine, edges):
    life = Life.from_cells(
        [[Odometer(True, 0, 9)], *[[Odometer()]] * 9], edges=edges, engine=engine
    )
    life.advance(3)
    twin = pickle.loads(pickle.dumps(life))
    twin.advance(4)
    assert shown(twin) == {(7, 0): "7"}
    assert bool(twin._timeline.board.kernels) == (engine == "native")


@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_a_full_arena_gives_way_to_a_fresh_one(monkeypatch, engine):
    monkeypatch.setattr(tree, "BUDGET", 900_000)
    fate, rows = scrambled(".ab", 3), random_rows(".ab", 8, 8)
    life = Life.parse(kind_with(".ab", fate), "\n".join(rows), edges="open", engine=engine)
    life.advance(30)
    assert shown(life) == naive(rows, fate, "open", 30)


@NEEDS_COMPILER
def test_threads_share_a_native_lookup():
    def fallen(limit):
        life = Life.from_cells([[Odometer(True, 0, 200)]], edges="open")
        life.advance(limit)
        return shown(life)

    with ThreadPoolExecutor(4) as threads:
        found = list(threads.map(fallen, range(190, 198)))
    assert found == [{(n, 0): str(n % 10)} for n in range(190, 198)]


@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_a_generations_rule_with_too_many_states_for_a_circuit(engine):
    life = Life.parse(rule("/2/256"), "*.*", engine=engine)
    life.advance(255)  # the outer two were born a generation earlier, and are dead again
    assert life.snapshot().rows == (f".{rule('/2/256')(dying=254)}.",)


def test_dead_cells_that_others_see_belong_to_their_object():
    class Leaning(SymbolCell):
        """A live `a` lasts only with a dead `b` to its west."""

        symbols, dead = ".ab", "b"

        def evolve(self, neighbors):
            is_falling = str(self) == "a" and str(neighbors.cells.west) != "b"
            return Leaning(".") if is_falling else self

    found = Life.parse(Leaning, "ba...ba..a", edges="open").analyze()
    assert (found.fate, found.generation) == ("still", 1)
    assert [(entry.name, entry.count) for entry in found.census] == [("1-cell still life", 2)]


def test_the_solver_and_the_checker_take_such_a_cell(life, tmp_path):
    (tmp_path / "drops.py").write_text(
        "from life import SymbolCell\n"
        "class Drop(SymbolCell):\n"
        "    symbols = '.ab'\n"
        "    def evolve(self, neighbors):\n"
        "        return neighbors.cells.north\n"
    )
    (tmp_path / "a.in").write_text("Drop\n2 2\n1 1\nab\n..\n")
    solved = life("--cell", "drops:Drop", "a.in")
    assert solved.out.endswith("Generation = 1, Population = 2.\n..\nab\n")
    (tmp_path / "a.out").write_text(solved.out.removesuffix("ab\n") + "bb\n")
    checked = life("check", "--cell", "drops:Drop", "a.in")
    assert checked.status == 1
    assert "becomes 'a'" in checked.out
