"""PNG and GIF files, made by the commands and read back with Pillow."""

from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from life.export.thinning import MAX_FRAMES
from life.pictures.colors import ALIVE, COLORS
from tests import oracle
from tests.support import random_rows

GREEN = COLORS[ALIVE]


def cells_in(image, scale, border=0):
    pixels = image.convert("RGB")
    xs, ys = (range(border + scale // 2, size - border, scale) for size in image.size)
    return ["".join("*" if pixels.getpixel((x, y)) == GREEN else "." for x in xs) for y in ys]


def read(path):
    """Each picture of a file, and how many milliseconds it lasts."""
    with Image.open(path) as file:
        frames = ImageSequence.Iterator(file)
        return [(frame.convert("RGB"), frame.info.get("duration")) for frame in frames]


def green(image):
    """A mask of the live cells."""
    return image.getchannel("G").point(lambda value: 255 * (value == GREEN[1]))


def test_a_gif_holds_the_whole_run_within_a_margin(life):
    life("run", "glider", "--generations", 4, "-o", "a.gif")
    frames = [cells_in(image, 24) for image, _ in read("a.gif")]
    margin = ["........"] * 2
    assert len(frames) == 5
    assert frames[0] == [*margin, "...*....", "....*...", "..***...", "........", *margin]
    assert frames[4] == [*margin, "........", "....*...", ".....*..", "...***..", *margin]
    with Image.open("a.gif") as gif:
        assert gif.info["loop"] == 0


def test_a_loop_shows_its_first_picture_once(life):
    life("run", "pulsar", "--generations", 3, "--scale", 1, "-o", "a.gif")
    assert [green(image).histogram()[255] for image, _ in read("a.gif")] == [48, 56, 72]
    life("run", "blinker", "--generations", 8, "--every", 3, "--scale", 1, "-o", "a.gif")
    assert len(read("a.gif")) == 2  # generations 6 and 8 are both the first again


@pytest.mark.parametrize(
    ("name", "period", "generations"),
    [
        ("pulsar", 3, 1000),
        ("pentadecathlon", 15, 5900),
        ("blinker", 2, 10**6),
        ("pulsar", 3, 13000),
    ],
)
def test_a_thinned_gif_shows_every_phase(life, name, period, generations):
    life("run", name, "--generations", generations, "--scale", 1, "-o", "a.gif")
    pictures = [image.tobytes() for image, _ in read("a.gif")]
    assert len(set(pictures[:period])) == period


def test_every_picture_of_a_gif_is_its_generation(life):
    rows = random_rows(".*", 9, 14)
    text = "\n".join(["9 14", *rows])
    life("run", "-", "--generations", 30, "--scale", 3, "-o", "a.gif", stdin=text)
    expected = [list(oracle.rows_of(board)) for board in oracle.history("ConwayCell", rows, 30)]
    assert [cells_in(image, 3, border=10) for image, _ in read("a.gif")] == expected


@pytest.mark.parametrize("name", ["a.png", "a.gif"])
@pytest.mark.parametrize("gap", [300, 1598, 900_000])
def test_lone_cells_far_apart_are_easy_to_see(life, name, gap):
    life("run", "-", "--generations", 0, "-o", name, stdin=f"o{gap}bo!")
    ((image, _),) = read(name)
    left, top, right, bottom = green(image).getbbox()
    assert image.width <= 1200
    assert 0 < left < image.width / 10
    assert 0.9 * image.width < right < image.width
    assert 0 < top <= bottom - 3 < image.height - 3


def test_a_shrunk_picture_says_so(life):
    err = life("run", "-", "--generations", 0, "-o", "a.png", stdin="o3000bo!").err
    assert "each dot stands for 16 by 16 cells" in err


def test_a_large_dense_board_keeps_its_detail(life):
    life("pattern", "random", "--height", 10, "--width", 1000, "--seed", 1, "-o", "a.png")
    text = life("pattern", "random", "--height", 10, "--width", 1000, "--seed", 1).out
    assert cells_in(read("a.png")[0][0], 1, border=10) == text.splitlines()[1:]


@pytest.mark.parametrize("name", ["a.png", "a.gif"])
def test_an_empty_plane_is_no_error(life, name):
    assert life("run", "-", "--generations", 2, "-o", name, stdin="o!").status == 0
    assert green(read(name)[-1][0]).getbbox() is None


@pytest.mark.parametrize("name", ["a.png", "a.gif"])
def test_a_view_crops_the_picture_and_not_the_board(life, name):
    life("run", "glider", "--generations", 40, "--view", "3x4@10,9", "--scale", 6, "-o", name)
    image, _ = read(name)[-1]
    assert image.size == (24, 18)
    assert cells_in(image, 6) == ["..*.", "...*", ".***"]


def test_a_view_with_no_corner_is_centered_on_the_start(life):
    life("pattern", "blinker", "--view", "3X5", "--scale", 1, "-o", "a.png")
    assert cells_in(read("a.png")[0][0], 1) == [".....", ".***.", "....."]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--height", 5, "--view", "2x2@-9,0"], "outside the board of 5x78"),
        (["--view", "20000x20000", "--scale", 1], "past the limit"),
    ],
)
def test_an_impossible_picture_leaves_the_file_alone(life, flags, cause):
    Path("a.png").write_text("old")
    life("pattern", "glider", *flags, "-o", "a.png").refused(cause)
    assert Path("a.png").read_text() == "old"


def test_the_r_pentomino_is_large_and_brief_and_its_gliders_are_let_go(life):
    result = life("run", "r-pentomino", "--generations", 1103, "--scale", 1, "-o", "a.gif")
    frames = read("a.gif")
    assert 10_000 < sum(duration for _, duration in frames) < 20_000
    last = frames[-1][0]
    assert last.width < 160
    assert green(last).histogram()[255] == 116 - 6 * 5
    assert "--view all" in result.err
    flags = "--every", 100, "--scale", 1, "--view", "all"
    life("run", "r-pentomino", "--generations", 1103, *flags, "-o", "a.gif")
    assert green(read("a.gif")[-1][0]).histogram()[255] == 116


def test_a_lone_ship_is_not_let_go(life):
    life("run", "glider", "--generations", 800, "--every", 40, "--scale", 1, "-o", "a.gif")
    assert {green(image).histogram()[255] for image, _ in read("a.gif")} == {5}


@pytest.mark.parametrize(("fps", "total"), [(30, 1000), (50, 600), (0.5, 60_000)])
def test_the_rate_is_right_on_average(life, fps, total):
    life("run", "blinker", "--generations", 29, "--fps", fps, "--scale", 1, "-o", "a.gif")
    durations = [duration for _, duration in read("a.gif")]
    assert sum(durations) == total
    assert max(durations) - min(durations) <= 10


def test_the_longest_gif_can_be_written(life):
    flags = "--every", 1, "--scale", 1, "--fps", 1, "--height", 3, "--width", 3
    life("run", "blinker", "--generations", MAX_FRAMES - 1, *flags, "-o", "a.gif")
    with Image.open("a.gif") as gif:
        assert gif.n_frames == MAX_FRAMES


@pytest.mark.parametrize(("name", "flags"), [("a.png", []), ("a.gif", ["--every", "2^78"])])
def test_a_pattern_of_astronomical_size(life, name, flags):
    life("run", "gosper-gun", "--generations", "2^80", *flags, "-o", name)
    image, _ = read(name)[-1]
    left, top, right, bottom = green(image).getbbox()
    assert 0.8 * image.width < right - left < image.width
    assert abs((right - left) - (bottom - top)) < 15  # the gliders lie on a diagonal


def test_gliders_are_let_go_however_far_they_fly(life):
    flags = "--generations", "2^40", "--every", "2^36", "--scale", 1
    life("run", "r-pentomino", *flags, "-o", "a.gif")
    assert green(read("a.gif")[-1][0]).histogram()[255] == 116 - 6 * 5
