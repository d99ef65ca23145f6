"""Files go both ways between us and bgolly, which must evolve them to the same cells."""

import pytest

from life import Life, rule
from tests.patterns.golly import bgolly, needs_bgolly
from tests.support import random_rows

pytestmark = needs_bgolly


def cropped(life):
    """bgolly's RLE says nothing of the place."""
    rows = life.snapshot().rows
    filled = [number for number, row in enumerate(rows) if row.strip(".")]
    left = min(len(row) - len(row.lstrip(".")) for row in rows)
    return [row[left:].rstrip(".") for row in rows[filled[0] : filled[-1] + 1]]


@pytest.mark.parametrize("theirs", ["b.rle", "b.mc"])
@pytest.mark.parametrize("ours", ["a.rle", "a.mc.gz"])
@pytest.mark.parametrize("edges", ["open", "dead", "wrap"])
@pytest.mark.parametrize("text", ["B36/S23", "/2/3", "345/2/4", "12/12/64V"])
def test_bgolly_runs_what_we_write_and_we_read_its_result(tmp_path, text, edges, ours, theirs):
    symbols = "".join(map(str, rule(text).alphabet()))
    rows = [*random_rows(symbols + "*" * 30, 16, 37), *["." * 37] * 5]
    life = Life.parse(rule(text), "\n".join(rows), edges=edges, engine="bits")
    life.save(tmp_path / ours)
    algorithm = "HashLife" if len(symbols) == 2 else "Generations"
    bgolly("-a", algorithm, "-m", 9, "-o", tmp_path / theirs, tmp_path / ours)
    life.advance(9)
    result = Life.load(tmp_path / theirs)
    assert cropped(result) == cropped(life)
    if edges != "open" and theirs == "b.mc":
        assert result.snapshot().rows == life.snapshot().rows


@pytest.mark.parametrize(
    "text",
    [
        "x = 0, y = 0, rule = B3/S23:P8,9\nbo$2bo$3o!",
        "x = 3, y = 30, rule = B3/S23:P8,9\nbo$2bo$3o!",
        "x = 5, y = 4, rule = B3/S23:P8,9\nbo$2bo$3o!",
        "#CXRLE Pos=-3,1\nx = 3, y = 3, rule = B3/S23:T8,9\nbo$2bo$3o!",
        "\n#CXRLE Gen=0\n#CXRLE Pos=-3,1\n#N a\nx = 3, y = 3, rule = B3/S23:T8,9\nbo$2bo$3o!",
        "#CXRLE Pos=0,0\n#CXRLE Pos=1,1 Pos=-3,1\nx = 3, y = 3, rule = B3/S23:T8,9\nbo$2bo$3o!",
        "#r B3/S23:P8,9\nbo$2bo$3o!",
        "#Life 1.05\n#R 23/3:P8,9\n#P -4 -2\n.*\n..*\n***",
        "#Life 1.06\n#R 23/3:P8,9\n-3 -4\n-2 -3\n1 2",
        "x = 3, y = 3, rule = B3/S23:P8,9,\nbx$2by$xp!",
        "x = 3, y = 3, depth = 1, rule = B36/S23:P8,9 HighLife, size = 2\n.A$2bA$3o!",
    ],
)
def test_a_file_has_the_cells_and_place_that_bgolly_gives_it(tmp_path, text):
    (tmp_path / "a.rle").write_text(text + "\n")
    bgolly("-a", "HashLife", "-m", 0, "-o", tmp_path / "b.mc", tmp_path / "a.rle")
    assert Life.load(tmp_path / "a.rle").snapshot() == Life.load(tmp_path / "b.mc").snapshot()


@pytest.mark.parametrize(
    "text",
    [
        *("B3/23", "23/B3", "S23/3", "3/S23", "S23", "/B3", "B2/345/4", "S345/2/4", "2/S345/4"),
    ],
)
def test_an_odd_spelling_is_the_rule_that_bgolly_takes_it_for(tmp_path, text):
    (tmp_path / "a.rle").write_text(f"x = 3, y = 3, rule = {text}\nb2o$2o$bo!\n")
    algorithm = "Generations" if text.count("/") == 2 else "HashLife"
    bgolly("-a", algorithm, "-m", 5, "-o", tmp_path / "b.rle", tmp_path / "a.rle")
    life = Life.load(tmp_path / "a.rle")
    life.advance(5)
    life.save(tmp_path / "c.rle")
    ours, theirs = ((tmp_path / name).read_text() for name in ("c.rle", "b.rle"))
    assert ours[ours.index("x =") :] == theirs[theirs.index("x =") :]


@pytest.mark.parametrize("name", ["a.rle", "a.mc"])
@pytest.mark.parametrize("board", [{}, {"rows": 45, "columns": 78, "edges": "wrap"}])
def test_bgolly_goes_on_counting_and_we_go_on_from_its_file(tmp_path, name, board):
    life = Life.load("r-pentomino", **board)
    life.advance(300)
    life.save(tmp_path / name)
    report = bgolly("-a", "HashLife", "-m", 400, "-o", tmp_path / "b.mc", tmp_path / name)
    life.advance(100)
    assert report.splitlines()[-1] == f"400: {life.snapshot().population}"
    theirs = Life.load(tmp_path / "b.mc").snapshot()
    assert (theirs.number, theirs.rows) == (400, life.snapshot().rows)


def test_bgolly_reads_the_widest_rle_that_is_written(tmp_path):
    gap = 2**31 - 3
    Life.from_rle(f"o{gap}bo!").save(tmp_path / "a.rle")
    bgolly("-a", "HashLife", "-m", 0, "-o", tmp_path / "b.mc", tmp_path / "a.rle")
    assert Life.load(tmp_path / "b.mc").to_rle().endswith(f"o{gap}bo!\n")
