"""A user's multi-state cell keeps its states in files and arrays, and its colors in pictures."""

import io

import numpy
import pytest
from PIL import Image, ImageSequence

from life import Cell, ConwayCell, FredkinCell, Life
from tests.grading.marks import slow
from tests.support import ENGINES, CountingCell, WireWorld, random_rows, table_kind

CLOCK = "x = 6, y = 3, rule = WireWorld\n.3CBA$C5.C$.5C!\n"
CLOCK_STATES = [[0, 3, 3, 3, 2, 1, 0], [3, 0, 0, 0, 0, 0, 3], [0, 3, 3, 3, 3, 3, 0]]


def clock(**options):
    return Life.load(io.StringIO(CLOCK), kind=WireWorld, **options)


def test_rle_keeps_every_state():
    assert clock().to_rle() == CLOCK.replace("x = 6", "x = 7").replace("Wire", "OwnWire")


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.txt"])
@pytest.mark.parametrize("title", ["Mine", "Seeds", "LifeHistory", "WireWorld"])
@pytest.mark.parametrize("living", ["10", "001", slow("0110" * 25)])
def test_any_kind_comes_back_whole_whatever_its_name(tmp_path, living, title, name):
    symbols = "".join(map(chr, range(0x100, 0x100 + len(living))))
    stay = [[[state] * 5] * 5 for state in range(len(living))]
    kind = table_kind(stay, [flag == "1" for flag in living], symbols)
    kind.__name__ = title
    life = Life.parse(kind, "\n".join(random_rows(symbols, 20, 30)))
    life.save(tmp_path / name, lossy=name == "a.txt")
    assert Life.load(tmp_path / name, kind=kind).snapshot() == life.snapshot()
    with pytest.raises(ValueError, match="--cell" if name != "a.txt" else "a.txt"):
        Life.load(tmp_path / name)  # and is not taken for the built-in rule of that name


def test_hidden_states_are_numbered_after_the_alphabet():
    class Mine(FredkinCell):
        pass

    life = Life.from_cells([[Mine(True, 2), Mine(False, 5), Mine(True, 0)]])
    assert life.to_rle().endswith("\nCPA!\n")  # 12 named states, then the dead of ages 1 to 10
    assert Life.from_rle(life.to_rle(), kind=Mine).snapshot() == life.snapshot()


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("edges", ["dead", "open"])
def test_to_array_is_the_inverse_of_from_array(edges, engine):
    life = Life.from_array(WireWorld, CLOCK_STATES, edges=edges, engine=engine)
    assert life.to_array().tolist() == CLOCK_STATES
    life.advance()
    later = life.snapshot().to_array()
    assert later.tolist() == [[0, 3, 3, 3, 3, 2, 0], [3, 0, 0, 0, 0, 0, 1], CLOCK_STATES[2]]
    assert (later.dtype, later.flags.writeable) == ("uint8", True)
    assert numpy.asarray(life).dtype == bool
    assert (numpy.asarray(life) == (later == 1)).all()


def test_an_array_numbers_cells_by_their_symbols():
    ages = Life.from_cells([[FredkinCell(True, 4), FredkinCell(False, 4), FredkinCell(True, 10)]])
    assert ages.to_array().tolist() == [[5, 0, 11]]
    assert Life(ConwayCell, edges="open").to_array().shape == (0, 0)
    with pytest.raises(ValueError, match="'4' has no number"):
        Life.from_cells([[ConwayCell(), FredkinCell(True, 4)]]).to_array()


def colors_in(picture, columns):
    """Of the cells of one row."""
    picture = picture.convert("RGB")
    places = [
        (picture.width * (2 * x + 1) // (2 * columns), picture.height // 2) for x in range(columns)
    ]
    return ["#" + bytes(picture.getpixel(place)).hex() for place in places]


@pytest.mark.parametrize("wrap", [lambda cell: cell, Cell])
def test_a_picture_has_the_cells_own_colors(tmp_path, wrap):
    Life.from_cells([[wrap(cell) for cell in WireWorld.alphabet()]]).save(tmp_path / "a.png")
    assert colors_in(Image.open(tmp_path / "a.png"), 4) == WireWorld.COLORS


@pytest.mark.parametrize("engine", ["objects", "bits"])
def test_a_gif_has_the_colors_of_hidden_states_that_turn_up_late(tmp_path, engine):
    class Ripening(CountingCell):
        def evolve(self, neighbors):
            return self._with(ticks=min(self._ticks + self._alive, 3))

        def display_color(self):
            return f"#{self._ticks}0ff00" if self._alive else None

    Life.parse(Ripening, "*.", engine=engine).animate(3).save(tmp_path / "a.gif")
    pictures = ImageSequence.Iterator(Image.open(io.BytesIO((tmp_path / "a.gif").read_bytes())))
    assert [colors_in(each, 2) for each in pictures] == [
        [f"#{n}0ff00", "#10141c"] for n in range(4)
    ]


@pytest.mark.parametrize("color", ["red", "#f00", (255, 0, 0)])
def test_a_color_in_another_form_is_refused(tmp_path, color):
    kind = type("Painted", (ConwayCell,), {"display_color": lambda _: color})
    with pytest.raises(ValueError, match="a color such as '#ff8800'"):
        Life.parse(kind, "*").save(tmp_path / "a.png")
    assert not list(tmp_path.iterdir())


def test_the_command_line_runs_a_cell_that_uses_chance(life, tmp_path):
    (tmp_path / "dice.py").write_text("from tests.cells.test_own_cells import Rare")
    command = "run", "block", "--generations", 1, "--height", 2, "--width", 2, "--cell", "dice:Rare"
    assert life(*command).out.endswith("Population = 4.\n**\n**\n")
    life(*command, "--engine", "bits").refused("Rare uses random")
