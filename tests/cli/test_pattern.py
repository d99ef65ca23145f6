from pathlib import Path

from PIL import Image


def test_the_library_is_listed(life):
    lines = life("pattern").out.splitlines()
    assert len(lines) >= 20
    assert any(line.split()[:2] == ["replicator", "B36/S23"] for line in lines)


def test_grid_text_is_the_classrooms(life):
    blank = "." * 78
    drawn = ["." * 38 + row + "." * 37 for row in (".*.", "..*", "***")]
    assert life("pattern", "Glider") == (
        0,
        "\n".join(["45 78", *[blank] * 21, *drawn, *[blank] * 21, ""]),
        "",
    )
    assert life("pattern", "blinker", "--height", 1, "--width", 4).out == "1 4\n.***\n"


def test_grid_text_stays_two_state_for_other_kinds(life):
    _, out, err = life("pattern", "fredkin-mutant", "--height", 1, "--width", 2)
    assert out == "1 2\n**\n"
    assert "cannot hold the rule ModifiedFredkinCell" in err


def test_converting_keeps_the_size_and_the_credit(life):
    source = "!Name: Pair\n!Author: Us\n!Two cells\nO.O\n"
    assert life("pattern", "-", "-o", "a.rle", stdin=source) == (0, "", "")
    assert (
        Path("a.rle").read_text()
        == "#N Pair\n#O Us\n#C Two cells\nx = 3, y = 1, rule = B3/S23\nobo!\n"
    )
    assert life("pattern", "a.rle", "--format", "cells") == (0, source, "")


def test_bounds_only_when_asked(life):
    flags = "--format", "rle", "--height", 5, "--width", 9, "--edges", "wrap"
    assert "rule = B3/S23:T9,5\n" in life("pattern", "glider", *flags).out


def test_a_random_pattern_can_be_made_again(life):
    first = life("pattern", "random", "--edges", "dead")
    assert life("pattern", "random", "--edges", "dead", "--seed", first.err.split()[-1]) == first


def test_a_picture(life):
    assert life("pattern", "glider", "-o", "a.png").status == 0
    with Image.open("a.png") as image:
        assert image.size == (168, 168)  # 3 cells and a margin of 2, at 24 pixels


def test_refusals_leave_files_alone(life):
    Path("a.txt").write_text("old")
    life("pattern", "gosper-gun", "--width", 20, "-o", "a.txt").refused("9 rows and 36 columns")
    life("pattern", "glyder", "-o", "a.txt").refused("did you mean glider?")
    life("pattern", "glider", "--format", "rle", "-o", "a.png").refused("contradicts")
    life("pattern", "zzz").refused("life pattern")
    life("pattern", "-o", "a.txt").refused("name a pattern")
    life("pattern", "glider", "-o", "a.lif").refused(".rle")
    life("pattern", "glider", "-o", "absent/a.rle").refused("absent/a.rle: No such file")
    life("pattern", "glider", "--height", "0").refused("--height", "from 1")
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [("a.txt", "old")]


def test_macrocell_by_flag_or_by_name(life):
    text = life("pattern", "brain-ship", "--format", "mc").out
    assert text.startswith("[M2] (life)\n")
    assert "\n#R /2/3\n" in text
    assert life("pattern", "-", "-o", "a.mc.gz", stdin=text) == (0, "", "")
    assert life("pattern", "a.mc.gz", "--format", "rle").out.endswith("rule = /2/3\nBA$BA!\n")
