import sys
from pathlib import Path

import pytest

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


def test_the_last_generation_as_a_pattern(life):
    life("run", "-", "--generations", 1, "-o", "a.rle", stdin="3o!")
    assert (
        Path("a.rle").read_text() == "#CXRLE Pos=1,-1 Gen=1\nx = 1, y = 3, rule = B3/S23\no$o$o!\n"
    )
    out = life("run", "a.rle", "--generations", 2, "--every", 2).out
    assert out == "\n".join(f"Generation = {n}, Population = 3.\n*\n*\n*\n" for n in (1, 3))


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("1e12", 1_000_000_000_000),
        ("10^12", 1_000_000_000_000),
        ("2^40", 1_099_511_627_776),
        ("2**10", 1024),
        ("1,000,000", 1_000_000),
        ("1_000", 1000),
        ("2.5E+3", 2500),
        ("1e23", int("1" + "0" * 23)),  # a float would give 99999999999999991611392
        ("10^50", int("1" + "0" * 50)),
    ],
)
def test_large_numbers_are_exact(life, text, number):
    flags = "--height", 4, "--width", 4, "--generations", text, "--every", text
    assert life("run", "block", *flags).out.count(f"Generation = {number}, Population = 4.") == 1


@pytest.mark.parametrize(
    "text",
    [
        "1e51",
        "9^999",
        "9^9^9",
        "1e999999999",
        "1.25e1",
        "1e-1",
        "1,00",
        "0,100",
        "1.000",
        "inf",
        "",
        "9" * 5000,
        "1" + ",000" * 5000,
        "1" + "0" * 49 + "1",
    ],
    ids=lambda text: text[:12],
)
def test_absurd_numbers_are_refused(life, text):
    life("run", "block", "--generations", text).refused("whole number", "1e50")


def test_a_very_long_run_gets_a_short_table(life):
    result = life("run", "blinker", "--height", 5, "--generations", "1e20", "-o", "a.csv")
    lines = Path("a.csv").read_text().splitlines()
    assert lines[1:] == [f"{row * 10**17},3" for row in range(1001)]
    assert "--every" in result.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "--generations"),
        (["--generations", "-1"], "from 0 to 1e50"),
        (["--generations", "1.5"], "whole number"),
        (["--generations", 1, "--density", "nan"], "from 0 to 1"),
        (["--generations", 1, "--cell", "B0/S"], "B0"),
        (["--generations", 1, "--every", 1, "-o", "a.png"], "holds one generation"),
        (["--generations", 10**6, "--every", 1, "-o", "a.gif"], "--every 167"),
        (["--generations", 1, "--fps", 5, "-o", "a.png"], "--fps needs -o with a .gif"),
        (["--generations", 1, "--fps", 51, "-o", "a.gif"], "from 0.1 to 50"),
        (["--generations", 1, "--scale", 5], "--scale needs -o with a .png or a .gif"),
        (["--generations", 1, "--view", "5x5", "-o", "a.rle"], "--view needs"),
        (["--generations", 1, "--view", "0x5", "-o", "a.png"], "ROWSxCOLUMNS@TOP,LEFT"),
        (["--generations", 1, "--view", "1,2,3,4", "-o", "a.png"], "found '1,2,3,4'"),
        (["--generations", 1, "--height", 10**9], "past the limit"),
    ],
)
def test_refusals(life, flags, cause):
    life("run", "glider", *flags).refused(cause)


def test_a_missing_library_gets_one_line(life, monkeypatch):
    monkeypatch.delitem(sys.modules, "life.pictures.images", raising=False)
    monkeypatch.setitem(sys.modules, "PIL", None)
    life("run", "glider", "--generations", 1, "-o", "a.png").refused("PIL", "pip install")
