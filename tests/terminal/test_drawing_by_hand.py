"""Making a pattern in the viewer, starting again, and undoing both."""

import pytest

from life import Life
from life.terminal.bars import draw
from life.terminal.simulation import Settings
from life.terminal.viewer import UNDO_FRAMES
from tests.support import ENGINES
from tests.terminal.test_viewer import ASCII, drawing, press, viewer

GLIDER_KEYS = " ", "down", "right", " ", "down", " ", "left", " ", "left", " "


def rows(shown):
    return shown.simulation.generation().rows


def place_of(text, shown):
    lines = draw(shown, ASCII)
    return next((row, line.index(text)) for row, line in enumerate(lines) if text in line)


@pytest.mark.parametrize("engine", ENGINES)
def test_draw_a_glider_run_it_and_save_it(engine, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown = press(viewer("block", settings=Settings(engine=engine)), "d", "c", *GLIDER_KEYS, "d")
    assert rows(shown) == (".*.", "..*", "***")
    assert str(press(shown, *"nnnns").simulation.fate()).endswith("period 4")
    assert Life.load("life-4.rle").snapshot().rows == (".*.", "..*", "***")


@pytest.mark.parametrize("engine", ENGINES)
def test_the_cursor_stays_on_a_bounded_board(engine):
    shown = viewer("2 3\n***\n***", settings=Settings(engine=engine))
    press(shown, "d", *["up", "left"] * 5, " ", *["down", "right"] * 5, "\n")
    assert rows(shown) == (".**", "**.")
    assert rows(press(shown, " ")) == (".**", "***")
    assert rows(press(shown, "c", " ")) == ("...", "..*")


def test_the_view_moves_with_the_cursor():
    shown = press(viewer("block"), "d", *["left", "up"] * 70, " ")
    assert place_of("{}", shown) == (1, 0)
    assert shown.board.bounds() == (-69, -69, 71, 71)


def test_drawing_keeps_the_ages_of_other_cells():
    shown = press(viewer("1 3\n7-+"), "d", " ")
    assert rows(shown) == ("70+",)


@pytest.mark.parametrize("edges", ["dead", "open"])
def test_a_click_toggles_the_cell_that_is_shown_there(edges):
    shown = press(viewer("blinker", edges=edges), "d", "down")
    row, column = place_of("######", shown)
    shown.click(row, column + 3)
    assert "##{}##" not in draw(shown, ASCII)[row]
    assert "##[]##" in draw(shown, ASCII)[row]
    shown.click(row - 1, column)
    assert drawing(press(shown, "d", "i", "i")) == ["██", "██  ██"]


def test_a_drag_paints_a_line_that_is_undone_at_once():
    shown = press(viewer("block"), "d", "c")
    shown.click(5, 10)
    shown.click(5, 18, dragging=True)
    shown.click(7, 18, dragging=True)
    assert rows(shown) == ("*****", "....*", "....*")
    shown.click(5, 12)
    shown.click(5, 16, dragging=True)
    assert rows(shown) == ("*...*", "....*", "....*")
    assert press(shown, "b").board.population() == 7
    assert press(shown, "b").board.population() == 0
    assert rows(press(shown, "b")) == ("**", "**")


@pytest.mark.parametrize(
    ("down", "right"), [(0, -1), (-1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1), (0, 1), (1, 0)]
)
def test_a_drag_paints_every_square_on_its_way_in_any_direction(down, right):
    shown = press(viewer("block"), "d", "c")
    shown.click(10, 20)
    row, column = shown.simulation.generation().position
    shown.click(10 + 4 * down, 20 + 8 * right, dragging=True)  # a square is two characters wide
    painted = {square for square, _ in shown.board.region().cells()}
    assert painted == {(row + n * down, column + n * right) for n in range(5)}


def test_clicks_off_the_board_or_outside_the_mode_do_nothing():
    shown = viewer("2 2\n..\n..")
    shown.click(11, 40)
    press(shown, "d")
    for place in (0, 40), (23, 40), (11, 0):
        shown.click(*place)
        shown.click(11, 40, dragging=True)
    assert shown.board.population() == 0


def test_an_empty_board_does_not_end_the_drawing():
    assert not press(viewer("block", settings=Settings(until_stable=True)), "d", "c").over()


def test_restarting_and_undoing_it():
    shown = press(viewer("r-pentomino"), *"n" * 9)
    ninth = rows(shown)
    assert (press(shown, "0").simulation.number, rows(shown)) == (0, (".**", "**.", ".*."))
    assert (press(shown, "b").simulation.number, rows(shown)) == (9, ninth)


def test_b_undoes_r_while_it_says_so_and_at_generation_0():
    shown = press(viewer("glider"), "n", " ", "r")
    shown.step()
    assert "b brings back" in draw(shown, ASCII)[-1]
    assert (
        press(shown, "b")
        .simulation.summary()
        .startswith("generation 1, population 5; ConwayCell, 3x3")
    )
    press(shown, "r")
    for _ in range(UNDO_FRAMES):
        shown.step()
    assert "b brings back" not in draw(shown, ASCII)[-1]
    assert press(shown, *"b" * UNDO_FRAMES).board.edges == "wrap"
    assert press(shown, "b").board.edges == "open"


def test_a_cleared_board_starts_at_a_step_of_one():
    shown = press(viewer("block"), *"+" * 20, "n")
    assert shown.simulation.number > 1000
    assert press(shown, "d", "c", *GLIDER_KEYS, "n").simulation.number == 1
