"""A user's cell gives what calling `evolve` on every square would give, or a clear error."""

import enum
import functools
import itertools
import math
import os
import pickle
import random
import secrets
import sys
import time
import types
from collections import Counter, defaultdict, namedtuple
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction

import numpy
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life import AbstractCell, Cell, ConwayCell, Life, Neighbors
from life.terminal.simulation import Settings, Simulation
from tests.cells.test_directions import PLACES
from tests.pictures.test_pictures import green, read
from tests.support import ENGINES, FAST_ENGINES, random_rows

ALL_ENGINES = ["auto", *ENGINES]


def kind_from(expression, setup=""):
    """Life, except that a cell also lives where the expression holds, in a module of its own."""
    module = types.ModuleType("mine")
    exec(
        f"""
{setup}
from life import ConwayCell
class Mine(ConwayCell):
    birth = {{3}}
    def evolve(self, neighbors):
        lives = neighbors.total in ((2, 3) if self._alive else self.birth)
        return self._with(alive=bool({expression}) or lives)
""",
        vars(module),
    )
    return module


def naive(kind, rows, generations, wrap=False):
    """The plain loop, row by row."""
    board = [[kind(symbol == "*") for symbol in row] for row in rows]
    height, width = len(board), len(board[0])

    def lives(y, x):
        inside = wrap or (0 <= y < height and 0 <= x < width)
        return board[y % height][x % width].tally(0) if inside else 0

    def around(y, x):
        return Neighbors(**{name: lives(y + dy, x + dx) for name, (dy, dx) in PLACES.items()})

    for _ in range(generations):
        board = [[board[y][x].evolve(around(y, x)) for x in range(width)] for y in range(height)]
    return tuple("".join(map(str, row)) for row in board)


SIX = "neighbors.total == 6 and not self._alive and "
# The expression, what it needs, and a statement that turns Life into HighLife.
CHANGES = {
    "class attribute": ("False", "", "Mine.birth = {3, 6}"),
    "set in place": ("False", "", "Mine.birth.add(6)"),
    "global": (SIX + "HIGH", "HIGH = False", "HIGH = True"),
    "key": (SIX + "'high' in OPTIONS", "OPTIONS = {'low': 1}", "OPTIONS = {'high': 1}"),
    "closure": (
        SIX + "read()",
        "def pair(on=False):\n def write():\n  nonlocal on\n  on = True\n"
        " return lambda: on, write\nread, write = pair()",
        "write()",
    ),
    "default": (SIX + "high()", "def high(on=False): return on", "high.__defaults__ = (True,)"),
    "object": (
        SIX + "config.high",
        "class C: pass\nconfig = C()\nconfig.high = 0",
        "config.high = 1",
    ),
    "module": (
        SIX + "config.high",
        "import types\nconfig = types.ModuleType('c')\nconfig.high = 0",
        "config.high = 1",
    ),
    "array": (SIX + "TABLE[0]", "import numpy\nTABLE = numpy.zeros(2)", "TABLE[0] = 1"),
    "computed name": (SIX + "getattr(self, 'h' + str(1), 0)", "", "Mine.h1 = 1"),
    "new attribute": (SIX + "hasattr(self, 'on')", "", "Mine.on = True"),
    "method": (SIX + "self.high()", "", "Mine.high = lambda self: True"),
    "cleared cache": (
        SIX + "high()",
        "import functools\nHIGH = False\nhigh = functools.cache(lambda: HIGH)",
        "HIGH = True\nfrom life import Life\n"
        "Life.load('block', kind=Mine).advance()\nhigh.cache_clear()",
    ),
}


@pytest.mark.parametrize("engine", ALL_ENGINES)
@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_rule_holds_for_new_boards_and_old(change, engine):
    expression, setup, statement = CHANGES[change]
    mine = kind_from(expression, setup)
    mine.Mine.high = lambda self: False
    first, waiting = (Life.load("replicator", kind=mine.Mine, engine=engine) for _ in range(2))
    first.advance(12)
    assert first.snapshot().population == 32
    assert "rule = B3/S23" in first.to_rle()
    exec(statement, vars(mine))
    for life in (waiting, Life.load("replicator", kind=mine.Mine, engine=engine)):
        life.advance(12)
        assert life.snapshot().population == 24
        assert "rule = B36/S23" in life.to_rle()


@pytest.mark.parametrize("engine", ["auto", *FAST_ENGINES])
def test_a_change_ends_a_known_cycle_also_between_two_frames(engine):
    kind = kind_from("False").Mine
    life = Life.parse(kind, "....\n.**.\n.**.\n....", engine=engine)
    life.advance(10**12)
    frames = life.generations(20, every=10)
    assert [next(frames).population for _ in range(2)] == [4, 4]
    kind.birth = {2}
    assert next(frames).rows == naive(kind, life.snapshot().rows, 10) != life.snapshot().rows


def test_a_changed_symbol_shows():
    class Drawn(ConwayCell):
        symbols = ".*"

        def __str__(self):
            return self.symbols[self._alive]

    assert Life.load("blinker", kind=Drawn).snapshot().rows == ("***",)
    Drawn.symbols = "_@"
    assert Life.parse(Drawn, "_@").snapshot().rows == ("_@",)


class Rare(ConwayCell):
    def evolve(self, neighbors):
        return self if self._alive or random.random() >= 0.0001 else self._with(alive=True)


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["auto", "objects"])
def test_a_rare_chance_comes_up_as_often_as_it_should(engine):
    random.seed(1)
    life = Life(Rare, rows=10, columns=10, engine=engine)
    life.advance(10_000)
    assert 48 < life.snapshot().population < 78  # 100 (1 - 1/e), within three deviations


@pytest.mark.parametrize("engine", FAST_ENGINES)
@pytest.mark.parametrize("wrap", [lambda cell: cell, Cell])
def test_a_fast_engine_refuses_it_with_the_cause(engine, wrap):
    with pytest.raises(ValueError, match=r"uses random, so the .* engine .*: use auto or objects"):
        Life.from_cells([[wrap(Rare())]], engine=engine)


COUNTER = "calls = 0\ndef tick():\n global calls\n calls += 1\n return calls\n"
# Each is repeatable, so that a naive loop can tell what is right.
IMPURE = [
    ("not note()", "log = []\ndef note():\n same = log\n same += [1]\n return len(log) % 97"),
    ("flip()", "on = {0: False}\ndef flip():\n on[0] = not on[0]\n return on[0]"),
    ("tick() % 97 == 0", "import numpy\nn = numpy.zeros(1)\ndef tick():\n n[0] += 1\n return n[0]"),
    ("random.random() < 0.02", "import random"),
    ("randint(0, 50) == 0", "from random import randint"),
    ("neighbors.north and rng.random() < 0.1", "import random\nrng = random.Random(5)"),
    ("rng.random() < 0.02", "import numpy\nrng = numpy.random.default_rng(5)"),
    ("np.random.rand() < 0.02", "import numpy as np\nnp.random.seed(5)"),
    ("draw() < 0.02", "import functools, random\ndraw = functools.partial(random.random)"),
    ("draw() < 0.02", "def draw():\n import random\n return random.random()"),
    ("draw(random) < 0.02", "import random\ndef draw(source): return source.uniform(0, 1)"),
    ("tick() % 97 == 0", COUNTER),
    ("next(ticks) % 97 == 0", "import itertools\nticks = itertools.count()"),
    ("script and script.pop()", "script = [n % 31 == 0 for n in range(200)]"),
    ("not note(1) and len(log) % 97 == 0", "log = []\nnote = log.append"),
    ("tick() % 97 == 0", "n = [0]\ndef tick():\n n[0] += 1\n return n[0]"),
    ("tick() % 97 == 0", "def tick():\n Mine.n = getattr(Mine, 'n', 0) + 1\n return Mine.n"),
    (
        "g.next() == 1",
        "class G:\n n = 1\n def next(self):\n  self.n = self.n * 5 % 97\n  return self.n\ng = G()",
    ),
    (
        "tick() % 97 == 0",
        "def make(n=0):\n def tick():\n  nonlocal n\n  n += 1\n  return n\n"
        " return tick\ntick = make()",
    ),
]
PURE = [
    ("False", ""),
    ("neighbors.north > neighbors.south + neighbors.orthogonal - 1 > 0", ""),
    ("neighbors.diagonal in CORNERS", "CORNERS = [0, 4]"),
    ("math.sqrt(neighbors.total) > 2.5", "import math"),
]


@pytest.mark.parametrize(("expression", "setup"), IMPURE + PURE)
@settings(max_examples=6)
@given(st.integers(0, 999), st.booleans(), st.lists(st.integers(0, 25), min_size=1, max_size=3))
def test_auto_does_what_the_naive_loop_does(expression, setup, seed, wrap, strides):
    rows = random_rows(".*", 1 + seed % 5, 1 + seed % 7, seed)
    random.seed(seed)
    expected = naive(kind_from(expression, setup).Mine, rows, sum(strides), wrap)
    random.seed(seed)
    kind = kind_from(expression, setup).Mine
    life = Life.parse(kind, "\n".join(rows), edges="wrap" if wrap else "dead")
    for stride in strides:
        life.advance(stride)
    assert life.snapshot().rows == expected


def asking(question):
    class Asking(ConwayCell):
        def evolve(self, neighbors):
            question(neighbors)
            return super().evolve(neighbors)

    return Asking


@pytest.mark.parametrize(
    "question",
    [
        lambda _: secrets.randbelow(9),
        lambda _: os.urandom(1),
        lambda _: time.time(),
        lambda _: datetime.now(),
        lambda _: id([]),
        lambda _: open(os.devnull).close(),
        lambda _: sys.stdin.isatty(),
        lambda _: numpy.random.default_rng(),
        lambda _: numpy.datetime64("now"),
    ],
)
def test_the_clock_and_the_world_are_in_doubt_too(question):
    with pytest.raises(ValueError, match="use auto or objects"):
        Life.load("blinker", kind=asking(question), rows=3, engine="bits")


class Color(enum.Enum):
    RED, BLUE = range(2)


@dataclass(frozen=True)
class Limits:
    least: int = 2


Point, WEIGHTS, LIMITS = namedtuple("Point", "x y"), numpy.arange(9), Limits()


@functools.lru_cache
def doubled(count):
    return 2 * count


NAMES, DEFAULTS = list(PLACES), defaultdict(bool)


def listed(neighbors):
    found, helper = [], types.SimpleNamespace()
    for name in NAMES:
        helper.latest = getattr(neighbors, name)
        found.append(helper.latest)
    return Counter(found)


@pytest.mark.parametrize(
    "question",
    [
        lambda n: Color(n.total % 2) is Color.RED,
        lambda n: Limits(n.total) == LIMITS,
        lambda n: Point(n.north, n.east).x,
        lambda n: numpy.sum(WEIGHTS[: n.total]),
        lambda n: doubled(n.total),
        lambda n: [Fraction(a, b + 1) for a, b in itertools.pairwise(range(math.isqrt(n.total)))],
        listed,
        lambda n: DEFAULTS[n.total],
    ],
)
def test_ordinary_pure_code_keeps_the_fast_engines(question):
    life = Life.load("glider", kind=asking(question), engine="bits")
    life.advance(4 * 10**12)
    assert life.snapshot().position == (10**12, 10**12)


def test_what_evolve_never_calls_may_use_chance():
    class Tunable(ConwayCell):
        @classmethod
        def shuffle(cls):
            cls.birth = random.sample(range(9), 2)

    assert Life.load("glider", kind=Tunable, engine="bits").analyze().fate == "spaceship"


def test_classes_that_name_no_module_of_their_own_are_inspected_too():
    scope = {"random": random}
    exec("class Dice:\n def roll(self): return random.random() < 0.5", scope)
    dice = scope["Dice"]()
    kind = type("Made", (ConwayCell,), {"evolve": lambda cell, _: cell._with(alive=dice.roll())})
    with pytest.raises(ValueError, match="use auto or objects"):
        Life.parse(kind, "*", engine="bits")


@pytest.mark.parametrize("engine", ["auto", "objects"])
def test_on_the_plane_only_the_background_must_be_sure(engine):
    with pytest.raises(ValueError, match=r"background of Rare uses random.*dead or wrapped"):
        Life.load("glider", kind=Rare, engine=engine)
    kind = kind_from("self._alive and random.random() < 0.5", "import random").Mine
    runs = []
    for seed in (1, 1, 2):
        random.seed(seed)
        life = Life.load("glider", kind=kind, engine=engine)
        life.advance(8)
        runs.append(life.snapshot())
    assert runs[0] == runs[1] != runs[2]


def test_a_background_that_wakes_up_later_is_an_error_then():
    setup = COUNTER + "def late(cell): return tick() < 0 if cell.tally(0) else calls > 12"
    life = Life.load("block", kind=kind_from("late(self)", setup).Mine)
    with pytest.raises(ValueError, match="background that stays dead"):
        life.advance(9)


def test_a_memo_does_not_keep_a_cell_off_the_plane():
    setup = "memo = {}\ndef six(n):\n if n not in memo:\n  memo[n] = n == 6\n return memo[n]"
    kind = kind_from("not self._alive and six(neighbors.total)", setup).Mine
    life = Life.load("replicator", kind=kind)
    life.advance(12)
    assert life.snapshot().population == 24


def test_an_animation_frames_the_run_that_it_shows(tmp_path):
    kind = kind_from("neighbors.total and random.random() < 0.25", "import random").Mine
    life = Life.load("glider", kind=kind)
    random.seed(0)
    life.animate(20, view="all", scale=1).save(tmp_path / "a.gif")
    random.seed(0)
    expected = [generation.population for generation in life.generations(20)]
    assert [green(image).histogram()[255] for image, _ in read(tmp_path / "a.gif")] == expected


def test_a_changed_color_shows(tmp_path):
    class Painted(ConwayCell):
        def display_color(self):
            return self.color if self._alive else None

    for Painted.color in "#ff0000", "#0000ff":
        Life.parse(Painted, "*").save(tmp_path / "a.png")
        ((image, _),) = read(tmp_path / "a.png")
        assert bytes(image.getpixel((20, 20))).hex() == Painted.color[1:]


def test_an_error_in_a_cell_in_doubt_is_one_line(life, tmp_path):
    (tmp_path / "typo.py").write_text(
        "import random\nfrom life import ConwayCell\nclass Typo(ConwayCell):\n"
        "  def evolve(self, neighbors): return random.random() < neighbors.totl"
    )
    result = life("run", "block", "--height", 2, "--generations", 1, "--cell", "typo:Typo")
    assert result.status == 2
    assert result.err.splitlines()[-1].startswith("life: Typo.evolve failed: AttributeError")


def test_nothing_is_concluded_from_a_run_that_chance_may_change(tmp_path):
    life = Life(Rare, rows=2, columns=2)
    with pytest.raises(ValueError, match="Rare uses random, so a run does not tell"):
        life.analyze()
    assert "rule = Rare:" in life.to_rle()  # and not the rule that it mostly follows
    life.animate(500).save(tmp_path / "a.gif")
    watched = Simulation(life._pattern(), None, Settings())
    watched.forward(5)
    assert watched.fate() is None


class Tuned(ConwayCell):
    survival = 2, 3

    def evolve(self, neighbors):
        return self._with(alive=neighbors.total in (self.survival if self._alive else [3]))


def test_a_pickled_board_follows_the_class_as_it_is_now(monkeypatch):
    stored = pickle.dumps(Life.load("block", kind=Tuned))
    monkeypatch.setattr(Tuned, "survival", ())
    life = pickle.loads(stored)
    life.advance()
    assert life.snapshot().population == 0


@pytest.mark.parametrize("engine", ALL_ENGINES)
@pytest.mark.parametrize(
    "attempt",
    [
        "sum(1 for cell in neighbors if cell)",
        "neighbors == 3",
        "neighbors != 3",
        "neighbors in (2, 3)",
        "neighbors < 2",
        "neighbors.count(1)",
        "neighbors.count == 3",
        "len(neighbors)",
        "neighbors[0]",
        "not neighbors",
        "{3: True}.get(neighbors)",
        "functools.cache(lambda around: around.north)(neighbors)",
    ],
)
def test_neighbors_taken_for_something_else_say_what_to_write(attempt, engine):
    kind = kind_from(attempt, "import functools").Mine
    with pytest.raises(TypeError, match=r"write neighbors\.total"):
        Life.parse(kind, "*", engine=engine).advance()


def test_nor_do_they_match_a_pair():
    with pytest.raises(TypeError, match=r"write neighbors\.total"):  # noqa: PT012
        match Neighbors(1, 2):
            case (_, _):
                pass


def test_neighbors_can_be_made_with_directions():
    around = Neighbors(north=1, southwest=True, east=0)
    assert [name for name in PLACES if getattr(around, name)] == ["north", "southwest"]
    assert (around.orthogonal, around.diagonal, around.total, Neighbors().west) == (1, 1, 2, 0)
    for wrong in ({"up": 1}, {"north": 2}, {"north": 1, "diagonal": 1}, {"orthogonal": 5}):
        with pytest.raises((TypeError, ValueError), match=r"direction|from 0 to 4"):
            Neighbors(**wrong)


class SetsItInInit(ConwayCell):
    def __init__(self, alive=False):
        super().__init__()
        self.alive = alive


class SetsItInEvolve(ConwayCell):
    def evolve(self, neighbors):
        successor = ConwayCell()
        successor.alive = neighbors.total == 3
        return successor


class Mistypes(ConwayCell):
    def evolve(self, neighbors):
        successor = Mistypes()
        successor._alvie = neighbors.total == 3
        return successor


class HasItInTheClass(ConwayCell):
    alive = False


class SkipsTheBase(AbstractCell):
    def __init__(self, alive=False):
        self.alive = alive

    alphabet, evolve = classmethod(ConwayCell.alphabet.__func__), ConwayCell.evolve

    def __str__(self):
        return ".*"[self.alive]


@pytest.mark.parametrize("engine", ["auto", "objects"])
@pytest.mark.parametrize(
    "kind", [SetsItInInit, SetsItInEvolve, Mistypes, HasItInTheClass, SkipsTheBase]
)
def test_a_misspelled_alive_is_refused(kind, engine):
    with pytest.raises((AttributeError, TypeError), match="__init__"):
        Life.parse(kind, "*", engine=engine).advance()
