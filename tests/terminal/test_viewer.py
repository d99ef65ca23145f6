"""The viewer's state and drawing, with no terminal."""

import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from life import Life
from life.engine.plane import tree
from life.patterns.formats import read_pattern
from life.patterns.library import find_pattern
from life.patterns.placing import on_board
from life.pictures.colors import AGES, ALIVE, COLORS
from life.space.box import Size
from life.terminal import simulation
from life.terminal.bars import draw
from life.terminal.painting import Style
from life.terminal.simulation import Settings
from life.terminal.viewer import Viewer

ASCII, UNICODE = Style(), Style(unicode=True)
COLOR = Style(
    True, *([f"{{{side}{ink}}}" for ink in range(len(COLORS))] for side in "fb"), "{h}", "{r}"
)


def viewer(source, window=(24, 80), settings=Settings(), **board):  # noqa: B008
    pattern = find_pattern(source) if source[0].isalpha() else read_pattern(source.encode(), "p")
    return Viewer(on_board(pattern, **board), settings, Size(*window))


def drawing(shown, style=UNICODE):
    """What is drawn between the bars, cropped."""
    lines = [re.sub("·", " ", line) for line in draw(shown, style)[1:-2]]
    lines = [line.rstrip() for line in lines if line.strip()]
    indent = min(len(line) - len(line.lstrip()) for line in lines)
    return [line[indent:] for line in lines]


def press(shown, *keys):
    for key in keys:
        shown.press(key)
    return shown


def test_the_screen():
    assert draw(press(viewer("glider", (7, 64), rows=4, columns=5), "n"), ASCII) == [
        " ConwayCell 4x5           Generation 1                          ",
        "                             . . . . .                          ",
        "                             . . . . .                          ",
        "                             .## .## .                          ",
        "                             . .#### .                          ",
        " Population 4    ^_                                      paused ",
        " space pause  n step  b back  +- speed  d draw  ? keys  q quit  ",
    ]


def test_zooming_out_to_half_blocks_and_braille():
    shown = viewer("4 4\n.*..\n..*.\n***.\n....", (5, 8))
    shown.resize(Size(7, 8))
    assert drawing(shown) == ["  ██", "    ██", "██████"]
    assert drawing(press(shown, "o")) == [" ▀▄", "▀▀▀"]
    assert drawing(shown, ASCII) == [" '.", "'''"]
    shown.resize(Size(6, 8))
    assert drawing(press(shown, "o", "o")) == ["⠬⠆"]
    assert drawing(press(shown, "f", "i", "i"))[0] == "  ██"


def test_ages_and_kinds_are_readable_without_color_and_have_their_inks_with_it():
    shown = viewer("1 3\n7*+")
    assert drawing(shown, ASCII)[0] == "77##++"
    inks = AGES["7"], ALIVE, AGES["+"]
    assert "".join(f"{{f{ink}}}██" for ink in inks) in "".join(draw(shown, COLOR))


@pytest.mark.parametrize("width", [40, 41, 80, 81, 160, 161, 500, 5000])
def test_a_board_too_large_is_zoomed_to_fit(width):
    shown = viewer(f"#C ends\no{width - 2}bo!")
    assert len(re.findall(r"\S+", "".join(drawing(shown)))) == 2


def test_the_classroom_board_gets_the_whole_of_a_small_window():
    shown = viewer("block", rows=45, columns=78)
    lines = draw(shown, UNICODE)
    assert re.match(r" Pop. 4 .* Generation 0 .* \? keys  q quit", lines[0])
    assert "██" in "".join(lines) or "▀▀" in "".join(lines)
    assert "s save" in draw(press(shown, "?"), UNICODE)[-1]


KEYS = st.sampled_from([*" nb+-iofr?xd0c", "up", "down", "left", "right"])
WINDOWS = st.builds(Size, st.integers(1, 30), st.integers(1, 100))


@given(st.sampled_from(["dead", "open"]), st.lists(KEYS | WINDOWS, max_size=15), WINDOWS)
def test_any_keys_and_windows_fill_the_window_exactly(edges, events, window):
    shown = viewer("fredkin-mutant", window, edges=edges)
    for event in [*events, "b"]:
        shown.press(event) if isinstance(event, str) else shown.resize(event)
        for style in (ASCII, UNICODE, COLOR, COLOR._replace(unicode=False)):
            lines = [re.sub(r"\{\w+\}", "", line) for line in draw(shown, style)]
            assert list(map(len, lines)) == [shown.window.columns] * shown.window.rows
            assert style.unicode or "".join(lines).isascii()


def test_without_color_the_dying_are_not_drawn_as_living():
    assert drawing(press(viewer("1 3\n*o*"), "o"), ASCII) in (["' '"], [". ."])


def test_a_resize_loses_no_cells():
    shown = viewer("gosper-gun", rows=20, columns=40)
    before = draw(shown, UNICODE)
    shown.resize(Size(1, 1))
    draw(shown, UNICODE)
    shown.resize(Size(24, 80))
    assert draw(shown, UNICODE) == before


def test_the_view_follows_a_ship_until_the_user_pans():
    shown = viewer("glider")
    first = drawing(shown)
    assert drawing(press(shown, *"n" * 400)) == first
    assert "█" not in "".join(draw(press(shown, "up", *"n" * 400), UNICODE))
    assert drawing(press(shown, "f")) == first


def test_panning_moves_the_view():
    def place():
        return next(
            (y, line.index("█")) for y, line in enumerate(draw(shown, UNICODE)) if "█" in line
        )

    shown = viewer("block")
    y, x = place()
    press(shown, "right", "up")
    assert place() == (y + 2, x - 10)


def test_speed_and_pause():
    shown = viewer("block")
    assert press(shown, "-").speed == (200, 1)
    assert press(shown, *"+" * 4).speed == (12.5, 1)
    assert press(shown, *"+" * 10).speed == (12.5, 1024)
    assert "step 1024, 12 ms" in draw(shown, ASCII)[-2]
    assert press(shown, *"-" * 13).speed == (100, 1)
    assert press(shown, " ").paused
    assert not press(shown, " ", "x").paused
    assert shown.simulation.number == 0
    assert press(shown, "q").over()


def test_in_a_manual_run_other_keys_step():
    shown = viewer("block", settings=Settings(auto=False))
    assert press(shown, "x", "\n", "n", "+", "b").simulation.number == 2
    assert "still" in draw(shown, ASCII)[-2]


def test_a_new_random_board_shows_the_seed_that_replays_it(life):
    shown = press(viewer("replicator", settings=Settings(density=0.6)), "r")
    assert f"seed {shown.simulation.seed}" in draw(shown, ASCII)[0]
    flags = shown.simulation.summary().split("; ")[-1].split()
    assert (
        life("run", "random", "--generations", 0, *flags).out
        == f"{shown.simulation.generation()}\n"
    )


def test_saving_never_overwrites(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("life-0.rle").write_text("mine")
    assert "saved life-0-2.rle" in draw(press(viewer("glider"), "s"), ASCII)[-1]
    assert Path("life-0.rle").read_text() == "mine"
    assert Life.load("life-0-2.rle").snapshot() == Life.load("glider").snapshot()
    press(viewer("1 2\n-7"), "s")
    assert Life.load("life-0-3.rle").snapshot().rows == ("-7",)


def test_a_saved_board_is_resumed_and_runs_for_as_many_generations_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    press(viewer("glider"), *"nnnns")
    assert "#N Glider" in Path("life-4.rle").read_text()
    shown = viewer("life-4.rle", settings=Settings(generations=8))
    while not shown.over():
        shown.step()
    assert (shown.simulation.number, shown.simulation.generation().position) == (12, (3, 3))


def test_a_ship_that_is_too_far_for_rle_is_saved_as_macrocell(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert press(viewer("#CXRLE Pos=0,3000000000\n3o!"), "s").message == "saved life-0.mc"


def test_a_failed_save_is_only_a_message(monkeypatch):
    def refuse(contents):
        raise PermissionError(13, "Permission denied")

    monkeypatch.setattr(simulation, "create", refuse)
    assert press(viewer("glider"), "s").message == "cannot save life-0.rle: Permission denied"


def test_outgrowing_the_limit_pauses_with_a_message(always_a_tree, monkeypatch):
    monkeypatch.setattr(tree, "BUDGET", 30_000)
    shown = viewer("seeds-burst")
    while not shown.paused:
        shown.step()
    assert "memory budget" in " ".join(draw(shown, ASCII))
    assert shown.simulation.generation().rows


def test_a_followed_ship_stays_near_the_middle():
    shown = viewer("lightweight-spaceship")
    for _ in range(100):
        shown.step()
        assert 20 < min(line.index("█") for line in draw(shown, UNICODE) if "█" in line) < 52


def test_the_plane_zooms_out_without_limit_and_shows_the_scale():
    shown = viewer("block")
    assert "scale" not in draw(press(shown, "o", "o"), UNICODE)[0]
    assert "scale 1:8 " in draw(press(shown, *"ooo"), UNICODE)[0]
    assert "scale 1:2^100 " in draw(press(shown, *"o" * 97), UNICODE)[0]
    assert drawing(shown) == ["⠄"]
    assert drawing(press(shown, *"o" * 300, "f")) == ["████", "████"]


def test_long_steps_go_back_and_stop_at_the_last_generation():
    settings = Settings(refresh=0, generations=1000)
    shown = press(viewer("glider", settings=settings), *"+" * 8, "n", "n", "n")
    assert (shown.simulation.number, shown.board.bounds().top_left) == (768, (192, 192))
    assert press(shown, "b").board.bounds().top_left == (128, 128)
    assert press(shown, *"-" * 8, "b").simulation.number == 511
    assert press(shown, *"+" * 12, "b").simulation.number == 0
    assert press(shown, "n").over()
    assert shown.board.bounds().top_left == (250, 250)


def test_a_slow_frame_is_cut_short():
    shown = press(viewer("r-pentomino", settings=Settings(refresh=0)), *"+" * 100)
    shown.step(timeout=-1)
    assert shown.simulation.number == 1


def test_the_last_line_gives_the_final_size():
    assert press(viewer("blinker"), "n").simulation.summary().endswith("3x1 on the open plane")


def test_the_r_pentomino_is_seen_to_settle_with_its_ash_in_view():
    shown = viewer("r-pentomino", settings=Settings(until_stable=True, generations=1300))
    while not shown.over():
        shown.step()
    assert shown.simulation.number >= 1103
    assert "settled" in draw(shown, ASCII)[-2]
    dots = b"".join(shown.camera.dots(shown.board))
    assert dots.count(ALIVE) == 116 - 6 * 5


def test_a_gun_is_watched_into_the_trillions_and_saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shown = viewer("gosper-gun", settings=Settings(refresh=0, generations=10**12))
    press(shown, *"+" * 39, "n", "f", "n")
    header, *board, status, _ = draw(shown, UNICODE)
    assert re.search(r"Generation 1000000000000 +scale 1:2\^32", header)
    assert status.startswith(" Population 166666666713 ")
    assert sum(bool(line.strip()) for line in board) >= 14  # 2.5e11 rows, at 2^34 a line
    assert press(shown, "s").message == "saved life-1000000000000.mc"
    assert Life.load("life-1000000000000.mc").snapshot().population == 166_666_666_713
