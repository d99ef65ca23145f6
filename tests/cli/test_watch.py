"""`watch` and `play` when stdout is no terminal."""

from pathlib import Path

import pytest

from life.cells import KINDS
from life.terminal import menu
from tests.support import NEEDS_POSIX, HighLifeCell

BLINKER = "Generation = 0, Population = 3.\n***\n\nGeneration = 1, Population = 3.\n*\n*\n*\n"


def test_plain_frames(life):
    assert life("watch", "blinker", "--generations", 1, "--refresh", 0)[:2] == (0, BLINKER)


@pytest.mark.parametrize("keys", ["x", "\r\n", "é", "xqxx"])
def test_the_end_of_stdin_ends_a_manual_run(life, keys):
    assert life("watch", "blinker", "--auto", "False", stdin=keys)[:2] == (0, BLINKER)


@pytest.mark.parametrize(
    ("flags", "board"),
    [
        ([], "ConwayCell, 45x78 with wrapped edges"),
        (["--height", 5, "--width", -1], "5x78 with wrapped"),
        (["glider", "--height", 0], "45x78 with dead"),
        (
            ["glider", "--width", 9, "--edges", "wrap", "--cell", "seeds"],
            "SeedsCell, 45x9 with wrapped",
        ),
    ],
)
def test_the_board(life, flags, board):
    assert board in life("watch", "--generations", 0, *flags).err


def test_bad_flags(life):
    life("watch", "--auto", "maybe").refused("--auto")
    life("watch", "--refresh", "-1").refused("--refresh")


def test_a_game_asks_again_after_wrong_answers(life):
    status, out, _ = life("play", stdin="0\nsix\n\n1\n99\nglyder\nblinker\nmaybe\nn\n")
    assert status == 0
    assert [out.count(question) for question in ("Which cell", "Which pattern", "Play again")] == [
        4,
        3,
        2,
    ]
    assert "generation 2, population 3 (period 2); ConwayCell, 45x78 with dead edges" in out
    kinds = ["ConwayCell", "FredkinCell", "ModifiedFredkinCell", "SeedsCell", "BriansBrainCell"]
    assert all(f"{number}  {kind}\n" in out for number, kind in enumerate(kinds, 1))


@pytest.mark.parametrize("answers", ["", "1\n", "1\nq\n", "seeds\nrandom\n"])
def test_the_end_of_input_quits_cleanly(life, answers):
    status, out, err = life("play", stdin=answers)
    assert (status, out[-9:], err) == (0, "Goodbye!\n", "")


@NEEDS_POSIX  # for a control character in a name
def test_files_are_offered_and_the_chosen_cell_overrides_their_rule(life):
    Path("mine.rle").write_text("x=1,y=1,rule=B36/S23:T3,2\no!")
    Path("wide.rle").write_text("100o!")
    Path("\x1b[2J.txt").write_text("not a pattern")
    out = life("play", stdin="2\n23\n24\ny\n4\nwide.rle\n").out
    assert "24  mine.rle" in out
    assert "\x1b" not in out
    assert "FredkinCell, 2x3 with wrapped edges" in out
    assert f"Population = 100.\n{'*' * 100}\n" in out
    assert "(died); SeedsCell, 0x0 on the open plane" in out


def test_a_sixth_cell_needs_no_change_to_the_menu(life, monkeypatch):
    monkeypatch.setattr(menu, "KINDS", (*KINDS, HighLifeCell))
    assert "HighLifeCell, 45x78" in life("play", stdin="6\nblock\n").out


def test_the_menu_describes_the_patterns_that_suit_the_cell(life):
    conway, seeds = (life("play", stdin=f"{kind}\n").out for kind in ("conway", "seeds"))
    assert "Fires a glider every 30 generations" in conway
    assert "seeds-burst" not in conway
    assert "seeds-burst" in seeds
    assert "gosper-gun" not in seeds


def test_a_game_needs_no_stderr(life, monkeypatch):
    monkeypatch.setattr("sys.stderr", None)
    assert "Ended at generation 1" in life("play", stdin="1\nblock\n").out
