"""Cells that see where their neighbors are: a user's own, and those of rule strings."""

import base64
import copy
import io
import random
import re
from functools import cache
from itertools import product

import pytest

from life import Cell, ConwayCell, Life, Neighbors, rule
from life.engine.native import memory
from tests.patterns.golly import bgolly, needs_bgolly
from tests.support import ENGINES, FAST_ENGINES, NEEDS_COMPILER, random_rows

PLACES = {
    "northwest": (-1, -1),
    "north": (-1, 0),
    "northeast": (-1, 1),
    "west": (0, -1),
    "east": (0, 1),
    "southwest": (1, -1),
    "south": (1, 0),
    "southeast": (1, 1),
}
# From the table in Golly's help.
LETTERS = ["", "ce", "cekain", "cekainyqjr", "cekainyqjrtwz", "cekainyqjr", "cekain", "ce", ""]


@cache
def copier(direction):
    class Copier(ConwayCell):
        def evolve(self, neighbors):
            return self._with(alive=getattr(copy.copy(neighbors), direction))

    return Copier


def living(life):
    now = life.snapshot()
    top, left = now.position
    rows = enumerate(now.rows)
    return {(top + y, left + x) for y, row in rows for x, mark in enumerate(row) if mark == "*"}


@pytest.mark.parametrize("engine", ["objects", "bits"])
@pytest.mark.parametrize("edges", ["dead", "wrap", "open"])
@pytest.mark.parametrize("direction", PLACES)
def test_copying_a_neighbor_moves_everything_the_other_way(direction, edges, engine):
    life = Life.parse(
        copier(direction), "\n".join(random_rows(".*", 6, 7)), edges=edges, engine=engine
    )
    (down, right), start = PLACES[direction], living(life)
    life.advance(3)
    moved = {(y - 3 * down, x - 3 * right) for y, x in start}
    if edges == "wrap":
        moved = {(y % 6, x % 7) for y, x in moved}
    elif edges == "dead":
        moved &= set(product(range(6), range(7)))
    assert living(life) == moved


@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_hashlife_takes_a_direction_far(engine):
    life = Life(copier("northeast"), live=[(0, 0), (0, 1), (3, 0)], edges="open", engine=engine)
    life.advance(10**15)
    assert living(life) == {(y + 10**15, x - 10**15) for y, x in [(0, 0), (0, 1), (3, 0)]}


@NEEDS_COMPILER
@pytest.mark.parametrize("steps", [1, 2, 7, 130])
def test_a_board_in_bands_is_never_swept_upside_down(steps, monkeypatch):
    monkeypatch.setattr(memory, "ONE_CORE", 0)
    text = "\n".join(random_rows(".*", 500, 300))
    life = Life.parse(copier("northeast"), text, edges="wrap", engine="native")
    start = living(life)
    life.advance(steps)
    assert living(life) == {((y + steps) % 500, (x - steps) % 300) for y, x in start}


@pytest.mark.parametrize("engine", ENGINES)
def test_a_handle_passes_directions_on(engine):
    cells = [[Cell(copier("west")(mark == "*")) for mark in "*.**."]]
    life = Life.from_cells(cells, engine=engine)
    life.advance()
    assert life.snapshot().rows == (".*.**",)


def test_neighbors_have_both_directions_and_counts():
    told = []

    class Spy(ConwayCell):
        def evolve(self, neighbors):
            told.append(neighbors)
            return self

    Life.parse(Spy, "**.\n...\n..*", engine="objects").advance()
    middle = told[4]
    for each in (middle, copy.copy(middle)):
        assert [getattr(each, name) for name in PLACES] == [1, 1, 0, 0, 0, 0, 0, 1]
    assert repr(middle) == "Neighbors(north=1, northwest=1, southeast=1)"
    with pytest.raises(AttributeError, match="from counts lack directions"):
        _ = Neighbors(1, 2).north


@pytest.mark.parametrize("engine", ENGINES)
def test_a_cache_that_would_confuse_directions_is_refused(engine):
    class Cached(ConwayCell):
        @cache  # noqa: B019
        def evolve(self, neighbors):
            return self._with(alive=neighbors.north)

    with pytest.raises(TypeError, match="no number, collection or key"):
        Life.parse(Cached, "*", engine=engine).advance()


def test_a_rule_without_symmetry_gives_no_apgcodes():
    (entry,) = Life.parse(copier("north"), "**", edges="open").analyze().census
    assert (entry.code, entry.name) == (None, "period 1 spaceship")
    (entry,) = Life.parse(rule("B/S1H"), "**", edges="open").analyze().census
    assert (entry.code, entry.name) == (None, "2-cell still life")
    (entry,) = Life.load("glider", kind=rule("B3/S2-i34q")).analyze().census
    assert entry.code == "xq4_153"


def test_an_output_with_such_a_rule_is_checked(life, tmp_path):
    (tmp_path / "a.in").write_text("B2-a/S12\n3 3 1 1\n*.*\n...\n...\n")
    right = life("a.in").out
    assert right.endswith("Population = 2.\n.*.\n.*.\n...\n")
    (tmp_path / "a.out").write_text(right.replace(".*.\n...", "...\n.*."))
    report = life("check", "a.out").out
    assert "with 2 live neighbors (of 8) becomes '*'" in report


def random_rule(family, states, draw):
    """Never with B0, which Golly shows inverted."""
    if family.startswith("MAP"):
        table = bytearray(draw.randbytes(2 ** int(family[3:]) // 8))
        table[0] &= 127
        text = "MAP" + base64.b64encode(table).decode().rstrip(draw.choice(["=", ""]))
        return text if states == 2 else f"{text}/{states}"
    halves = []
    for least in (1, 0):
        counts = [n for n in range(least, 7 if family == "H" else 9) if draw.random() < 0.6]
        half = ""
        for count in counts:
            letters = "".join(each for each in LETTERS[count] if draw.random() < 0.4)
            half += str(count)
            if family != "H" and letters:
                half += draw.choice(["-", ""]) + letters
        halves.append(half)
    born, survives = halves
    ending = "H" if family == "H" else ""
    return f"B{born}/S{survives}{ending}" if states == 2 else f"{survives}/{born}/{states}{ending}"


def rle(rows):
    return "$".join(rows).translate(str.maketrans("*opq", "ABCD")) + "!"


def by_bgolly(text, states, generations, folder):
    """The rule as bgolly spells it, and its cells, which are read as those of a plainer rule."""
    (folder / "in.rle").write_text(text + "\n")
    algorithm = "HashLife" if states == 2 else "Generations"
    bgolly("-a", algorithm, "-m", generations, "-o", folder / "out.rle", folder / "in.rle")
    header, body = (folder / "out.rle").read_text().split("\n", 1)
    return header.split()[-1].split(":")[0], Life.load(io.StringIO(body), kind=rule("//5"))


def trimmed(life):
    text = "\n".join(life.snapshot().rows)
    rows = re.sub(r"\A(\.*\n)+|(\n\.*)+\Z", "", text).split("\n")
    left = min(len(row) - len(row.lstrip(".")) for row in rows)
    return [row[left:].rstrip(".") for row in rows]


@needs_bgolly
@pytest.mark.parametrize("engine", FAST_ENGINES)
@pytest.mark.parametrize("board", ["", ":T41,23", ":P41,23"])
@pytest.mark.parametrize("states", [2, 5])
@pytest.mark.parametrize("family", ["isotropic", "H", "MAP9", "MAP7", "MAP5"])
def test_random_rules_run_as_in_bgolly(family, states, board, engine, tmp_path, force_shape):
    name = random_rule(family, states, random.Random(f"{family} {states} {board}"))
    body = rle(random_rows(".*" if states == 2 else ".***opq", 23, 41))
    text = f"x = 41, y = 23, rule = {name}{board}\n{body}"
    for generations, shape in product((17, 24), ["leaves"] if board else ["leaves", "tree"]):
        force_shape(shape)
        life = Life.load(io.StringIO(text), engine=engine)
        life.advance(generations)
        spelled, theirs = by_bgolly(text, states, generations, tmp_path)
        assert trimmed(life) == trimmed(theirs)
    life.save(tmp_path / "saved.rle")
    saved = (tmp_path / "saved.rle").read_text()
    assert spelled.replace("=", "") in saved
    life.advance(3)
    assert trimmed(life) == trimmed(by_bgolly(saved, states, generations + 3, tmp_path)[1])


@needs_bgolly
@pytest.mark.parametrize(
    "shape", [f"{count}{letter}" for count in range(9) for letter in LETTERS[count] or [""]]
)
def test_each_of_the_51_shapes_is_bgollys(shape, tmp_path):
    """On a live cell with each of the 256 arrangements around it."""
    rings = [f"{n:08b}".translate(str.maketrans("01", ".*")) for n in range(256)]
    rows = [row for r in rings for row in (r[:3], f"{r[3]}*{r[4]}", r[5:], "...")]
    text = f"x = 3, y = 1024, rule = B/S{shape}\n{rle(rows)}"
    life = Life.load(io.StringIO(text), engine="bits")
    life.advance()
    assert life.snapshot().population
    assert trimmed(life) == trimmed(by_bgolly(text, 2, 1, tmp_path)[1])


@needs_bgolly
def test_a_users_own_cell_is_saved_under_a_rule_that_bgolly_runs(tmp_path):
    class Leaning(ConwayCell):
        def evolve(self, neighbors):
            return self._with(alive=neighbors.total + neighbors.north in (3, 4))

    life = Life.parse(Leaning, "\n".join(random_rows(".*", 9, 9)), edges="open")
    life.save(tmp_path / "mine.rle")
    life.advance(5)
    spelled, theirs = by_bgolly((tmp_path / "mine.rle").read_text(), 2, 5, tmp_path)
    assert spelled.startswith("MAP")
    assert trimmed(life) == trimmed(theirs)


def test_a_cell_that_only_counts_is_saved_under_a_rule_with_letters_if_one_fits(tmp_path):
    class Spotted(ConwayCell):
        def evolve(self, neighbors):
            return self._with(alive=neighbors.orthogonal == neighbors.diagonal == 1)

    Life.parse(Spotted, "*", edges="open").save(tmp_path / "a.rle")
    # Two neighbors, one at a side and one at a corner, lie in Hensel's shapes a and k.
    assert "rule = B2ak/S2ak\n" in (tmp_path / "a.rle").read_text()
    earlier = Life.from_rle("x = 2, y = 1, rule = Spotted\n2o!", kind=Spotted)  # as 1.2 saved it
    assert earlier.snapshot().rows == ("**",)


@pytest.mark.parametrize("rest", ["H", "-a", "34q"])
def test_what_may_be_the_rest_of_a_rule_is_refused(rest):
    with pytest.raises(ValueError, match="ambiguous"):
        Life.load(io.StringIO(f"x = 1, y = 1, rule = B2/S2 {rest}\no!"))
