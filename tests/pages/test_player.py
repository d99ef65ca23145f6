"""What the player's page holds. `test_playing` tries it in a browser."""

import base64
import html
import json
import random
import re
import shutil
import subprocess
import sys
import zlib
from pathlib import Path

import pytest

from life import ConwayCell, Life
from tests import oracle
from tests.support import ROOT, CountingCell, WireWorld, random_rows


def frames(path="a.html"):
    """By generation: the population and the drawing."""
    (text,) = re.findall('<script id="run".*?>(.*?)</script>', Path(path).read_text("utf-8"))
    return {
        int(frame["generation"].replace(",", "")): (
            int(frame["population"].replace(",", "")),
            json.loads(zlib.decompress(base64.b64decode(frame["packed"]))),
        )
        for frame in json.loads(text)["frames"]
    }


def looks(drawing):
    """The color and the words of each square that isn't background."""
    found, row, column = {}, int(drawing["top"]), int(drawing["left"])
    for down, right, characters in drawing["strips"]:
        row, column = row + down, column + right
        for at, character in enumerate(characters, column):
            if character != "0":
                found[row, at] = drawing["legend"][ord(character) - ord("0")][:2]
    return found


def squares_with(symbols, rows):
    return {(y, x) for y, row in enumerate(rows) for x, each in enumerate(row) if each in symbols}


@pytest.mark.parametrize("engine", ["objects", "bits"])
def test_each_frame_has_the_cells_and_their_hidden_ages(life, engine):
    rows = random_rows("-0123456789+", 5, 7)
    Path("a.txt").write_text("\n".join(["5", "7", *rows]))
    life(
        "run", "a.txt", "--cell", "fredkin", "--generations", 6, "--engine", engine, "-o", "a.html"
    )
    found = frames()
    assert list(found) == list(range(7))
    for number, board in enumerate(oracle.history("FredkinCell", rows, 6)):
        population, drawing = found[number]
        assert population == oracle.population(board)
        assert {square: words for square, (_, words) in looks(drawing).items()} == {
            (y, x): f"FredkinCell(alive={alive}, age={min(age, 10)})"
            for y, row in enumerate(board)
            for x, (_, alive, age) in enumerate(row)
            if alive or age
        }
        assert Life.from_rle(drawing["rle"]).snapshot().rows == oracle.rows_of(board)


def test_a_gun_over_a_thousand_generations_is_whole_and_under_a_megabyte(life):
    result = life("run", "gosper-gun", "--generations", 1000, "-o", "a.html")
    assert result.err.count("\n") == 1
    assert Path("a.html").stat().st_size < 10**6
    found = frames()
    assert len(found) == 1001
    assert [len(looks(found[30 * n][1])) for n in range(34)] == [36 + 5 * n for n in range(34)]


def test_a_long_run_is_thinned_and_a_far_ship_keeps_its_exact_place(life, monkeypatch):
    monkeypatch.setattr("life.export.player.USUAL_STEPS", 10)
    result = life("run", "glider", "--generations", "4e30", "-o", "a.html")
    assert "sampled every" in result.err
    page = Path("a.html").read_text("utf-8")
    assert "sampled every" in page
    assert "Highest sampled population 5" in page
    found = frames()
    assert len(found) <= 11
    glider = squares_with("*", [".*.", "..*", "***"])
    assert set(looks(found[4 * 10**30][1])) == {(y + 10**30, x + 10**30) for y, x in glider}
    assert "Golly misreads" in found[4 * 10**30][1]["refusal"]


def test_cells_that_are_far_apart_are_not_shrunk(life):
    Path("a.rle").write_text("2o$2o999999$999999b2o$999999b2o!")
    assert "shrunk" not in life("run", "a.rle", "--generations", 0, "-o", "a.html").err
    assert max(looks(frames()[0][1])) == (1_000_001, 1_000_000)


def test_a_large_generation_is_shrunk_or_cropped_and_the_page_says_so(life):
    flags = "run", "gosper-gun", "--generations", "3e9", "--every", "3e9", "-o", "a.html"
    life(*flags)
    assert "shrunk to 1,000 dots" in Path("a.html").read_text("utf-8")
    first, last = (drawing for _, drawing in frames().values())
    assert (first["dot"], last["dot"], "rle" in last) == (1, 2**20, False)
    life(*flags, "--view", "9x36@0,0")
    assert "cropped to 9x36 from row 0, column 0" in Path("a.html").read_text("utf-8")
    first, last = (drawing for _, drawing in frames().values())
    assert looks(first) == looks(last)  # the gun's period is 30


def test_frames_are_left_out_to_keep_to_the_size_but_not_from_the_table(life, monkeypatch):
    monkeypatch.setattr("life.export.player.MEGABYTES", 0.05)
    result = life("run", "random", "--seed", 1, "--generations", 300, "-o", "a.html")
    found, page = list(frames()), Path("a.html").read_text("utf-8")
    assert f"only {len(found)} of the 301 frames" in result.err
    assert found[:5] == [0, 1, 2, 3, 4]
    assert found[-1] == 300
    assert any(150 < number < 200 for number in found)
    assert len(re.search('<script id="run".*', page)[0]) < 60_000
    life("run", "random", "--seed", 1, "--generations", 300, "-o", "a.csv")
    assert base64.b64encode(Path("a.csv").read_bytes()).decode() in page


def test_a_small_view_of_a_large_board_makes_a_small_page(life):
    board = "random", "--height", 300, "--width", 300
    life("run", *board, "--generations", 20, "--view", "10x10", "-o", "a.html")
    assert Path("a.html").stat().st_size < 50_000


def test_the_camera_lets_escaping_gliders_go_unless_it_is_to_follow_all(life):
    flags = "run", "r-pentomino", "--generations", 2000, "--every", 2000, "-o", "a.html"
    life(*flags)
    assert frames()[2000][1]["focus"][2:] == [51, 109]  # the published size of its ash
    life(*flags, "--view", "all")
    assert min(frames()[2000][1]["focus"][2:]) > 900


def test_a_pattern_that_dies_has_empty_frames(life):
    life("run", "diehard", "--generations", 131, "-o", "a.html")
    assert [(count, looks(drawing)) for count, drawing in frames().values()][130:] == [(0, {})] * 2


def test_a_cell_of_ones_own_has_its_colors(life):
    Life.parse(WireWorld, "tH=").player(1).save("a.html")
    assert [color for color, _ in looks(frames()[1][1]).values()] == [
        WireWorld.COLORS[state] for state in (3, 2, 1)
    ]


def test_a_cell_with_more_states_than_a_byte_or_a_file_holds_plays(life):
    cells = [CountingCell(True)._with(ticks=n) for n in range(300)]
    Life.from_cells([cells]).player(1).save("a.html")
    first, second = (drawing for _, drawing in frames().values())
    assert [words.split()[0] for _, words in looks(first).values()] == ["alive"] * 300
    assert set(looks(second)) == {(0, column) for column in range(1, 299)}
    assert "RLE cannot hold the age" in second["refusal"]


def test_a_run_with_chance_is_made_once_so_that_frames_and_populations_agree(life):
    class Coin(ConwayCell):
        def evolve(self, neighbors):
            return self._with(alive=random.random() < 0.5)

    Life(Coin, rows=6, columns=6).player(9).save("a.html")
    assert all(count == len(looks(drawing)) for count, drawing in frames().values())


def test_a_rule_file_is_held_once(life):
    for name in "forest.rle", "Spread.rule":
        shutil.copy(ROOT / "examples" / name, ".")
    life("run", "forest.rle", "--generations", 3, "-o", "a.html")
    assert Path("a.html").read_text("utf-8").count("@RULE") == 1
    assert not any("@RULE" in drawing["rle"] for _, drawing in frames().values())


def test_a_notebook_gets_the_commands_page_in_a_frame(life):
    glider = Life.load("glider")
    player = glider.player(9, every=2, view="8x9")
    life("run", "glider", "--generations", 9, "--every", 2, "--view", "8x9", "-o", "a.html")
    (shown,) = re.findall('srcdoc="([^"]*)"', player._repr_html_())
    assert html.unescape(shown) == Path("a.html").read_text("utf-8")
    assert glider.snapshot().number == 0
    assert len(repr(player)) < 80
    with pytest.raises(ValueError, match=r"\.html"):
        player.save("b.gif")


@pytest.mark.parametrize(
    ("flags", "phrase"),
    [(["--scale", 3], "--scale needs"), (["--fps", 3], "--fps needs")],
)
def test_a_flag_that_would_do_nothing_is_refused(life, flags, phrase):
    life("run", "glider", "--generations", 5, "-o", "a.html", *flags).refused(phrase)


def test_too_many_frames_are_refused_and_the_file_is_kept(life):
    Path("a.html").write_text("mine")
    result = life("run", "glider", "--generations", 60_000, "--every", 2, "-o", "a.html")
    assert (result.status, Path("a.html").read_text()) == (2, "mine")
    assert "--every 11 or more" in result.err


@pytest.mark.parametrize(
    "command", ["run glider --generations 1 -o", "check examples/wrong.out --html"]
)
def test_without_jinja2_a_page_is_refused_before_the_work(command, tmp_path):
    words = [sys.executable, "-S", "-E", "-m", "life", *command.split(), tmp_path / "a.html"]
    done = subprocess.run(words, cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (2, "")
    assert "needs the library jinja2" in done.stderr


def test_check_needs_nothing_installed_without_a_page():
    words = [sys.executable, "-S", "-E", "-m", "life", "check", "examples/wrong.out"]
    assert subprocess.run(words, cwd=ROOT, capture_output=True).returncode == 1
