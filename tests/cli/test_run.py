import sys
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from life.pictures import images
from life.pictures.colors import COLORS
from tests.support import ENGINES


@pytest.mark.parametrize("engine", ENGINES)
def test_it_prints_the_last_generation(life, engine):
    assert life("run", "blinker", "--generations", 3, "--engine", engine) == (
        0,
        "Generation = 3, Population = 3.\n*\n*\n*\n",
        "life: ConwayCell, 1x3 on the open plane\n",
    )


def test_every_kth_and_the_last(life):
    out = life("run", "blinker", "--generations", 3, "--every", 2).out
    frames = [(0, "***"), (2, "***"), (3, "*\n*\n*")]
    assert out == "\n".join(f"Generation = {n}, Population = 3.\n{rows}\n" for n, rows in frames)


@pytest.mark.parametrize(
    ("text", "flags", "board"),
    [
        ("2 3\n...\n.*.", [], "ConwayCell, 2x3 with dead edges"),
        ("2 3\n...\n.*.", ["--edges", "open"], "ConwayCell, 2x3 on the open plane"),
        ("x=1,y=1,rule=23/36:T7,5\no!", [], "B36/S23, 5x7 with wrapped edges"),
        ("x=1,y=1,rule=23/36:T7,5\no!", ["--rule", "seeds"], "SeedsCell, 5x7 with wrapped"),
        ("o!", ["--height", 4, "--width", 6], "4x6 with dead edges"),
        ("o!", ["--edges", "wrap"], "45x78 with wrapped edges"),
    ],
)
def test_it_says_which_board_it_chose(life, text, flags, board):
    assert board in life("run", "-", "--generations", 0, *flags, stdin=text).err


def test_a_random_board(life):
    def population(*flags):
        return int(life("run", "random", "--generations", 0, *flags).out.split()[5][:-1])

    assert (
        "45x78 with wrapped edges, --seed 7"
        in life("run", "random", "--generations", 0, "--seed", 7).err
    )
    assert population("--density", 1, "--height", 2, "--width", 3) == 6
    assert 0.08 < population("--density", 0.1, "--seed", 1) / (45 * 78) < 0.12


def test_populations_as_csv(life):
    assert life("run", "diehard", "--generations", 130, "-o", "a.csv").out == ""
    lines = Path("a.csv").read_text().splitlines()
    assert (lines[:2], lines[-2:], len(lines)) == (
        ["generation,population", "0,7"],
        ["129,2", "130,0"],
        132,
    )


def test_the_last_generation_as_a_pattern_with_its_losses(life):
    life("run", "blinker", "--generations", 1, "-o", "a.rle")
    assert Path("a.rle").read_text() == "x = 1, y = 3, rule = B3/S23\no$o$o!\n"
    assert "age" in life("run", "fredkin-copier", "--generations", 3, "-o", "a.rle").err


def cells_in(image, scale):
    pixels = image.convert("RGB")
    xs, ys = (range(scale // 2, size - 1, scale) for size in image.size)
    return ["".join(".*"[pixels.getpixel((x, y)) != COLORS[0]] for x in xs) for y in ys]


def test_a_gif_follows_the_pattern_over_the_plane(life):
    life("run", "glider", "--generations", 4, "-o", "a.gif")
    with Image.open("a.gif") as gif:
        frames = [cells_in(frame, 24) for frame in ImageSequence.Iterator(gif)]
        assert gif.info["loop"] == 0
    assert len(frames) == 5
    assert frames[0] == [".*..", "..*.", "***.", "...."]
    assert frames[4] == ["....", "..*.", "...*", ".***"]


def test_a_gif_of_a_large_board_is_shrunk_and_a_dead_one_is_no_error(life):
    life("run", "-", "--generations", 2, "-o", "a.gif", stdin="o1598bo!")
    with Image.open("a.gif") as gif:
        assert gif.size == (800, 1)
        assert gif.convert("RGB").getpixel((799, 0)) != COLORS[0]


def test_the_longest_gif_of_equal_frames_can_be_written(life):
    assert life("run", "block", "--generations", images.MAX_FRAMES - 1, "-o", "a.gif").status == 0


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "--generations"),
        (["--generations", "-1"], "from 0 to 10^18"),
        (["--generations", "1.5"], "whole number"),
        (["--generations", 1, "--density", "nan"], "from 0 to 1"),
        (["--generations", 1, "--cell", "B0/S"], "B0"),
        (["--generations", 1, "--every", 1, "-o", "a.png"], "holds one generation"),
        (["--generations", 10**6, "-o", "a.gif"], "--every 167"),
        (["--generations", 1, "--height", 10**9], "past the limit"),
    ],
)
def test_refusals(life, flags, cause):
    life("run", "glider", *flags).refused(cause)


def test_a_missing_library_gets_one_line(life, monkeypatch):
    monkeypatch.delitem(sys.modules, "life.pictures.images")
    monkeypatch.setitem(sys.modules, "PIL", None)
    life("run", "glider", "--generations", 1, "-o", "a.png").refused("PIL", "pip install")
