"""A saved run goes on exactly as if it had never stopped, or else it is not saved."""

import io
import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life import Cell, ConwayCell, FredkinCell, Life, rule
from life.cells import KINDS
from life.patterns import Credits
from life.patterns.library import find_pattern
from tests import oracle
from tests.support import ENVIRONMENT, LIFE, NEEDS_POSIX, random_rows

RULES = ["B36/S23", "B13/S012V", "B245/S3H", "B2-a/S12", "MAPAAYXfg", "345/2/4", "34/2/30H"]
B0_RULES = ["B03/S23", "B0123478/S01234678"]
EXTENSIONS = [".rle", ".rle.gz", ".mc", ".mc.gz", ".cells", ".txt"]
SETTINGS = [
    pytest.param(kind, edges, id=f"{kind.__name__}-{edges}")
    for kind in (*KINDS, *map(rule, RULES + B0_RULES))
    for edges in ("dead", "wrap", "open")
    if edges != "open" or kind.__name__ not in B0_RULES
]


@pytest.mark.parametrize(("kind", "edges"), SETTINGS)
@settings(max_examples=8)
@given(st.data(), st.integers(0, 12), st.integers(1, 6))
def test_a_saved_run_resumes_exactly(tmp_path_factory, kind, edges, data, before, after):
    symbols = "".join(map(str, kind.alphabet()))[: data.draw(st.sampled_from([2, None]))]
    size = data.draw(st.integers(1, 9)), data.draw(st.integers(1, 20))
    rows = random_rows(symbols, *size, seed=data.draw(st.integers(0, 999)))
    engine = data.draw(st.sampled_from(["bits", "objects"]))
    life = Life.parse(kind, "\n".join(rows), edges=edges, engine=engine)
    life.advance(before)
    unbroken = list(life.generations(after))
    folder = tmp_path_factory.mktemp("saved")
    for extension in EXTENSIONS:
        path = folder / f"a{extension}"
        try:
            life.save(path)
        except ValueError:
            assert not path.exists()
            assert extension == ".txt" or (extension == ".cells" and len(kind.alphabet()) > 2)
            continue
        resumed = list(Life.load(path, engine="bits").generations(after))
        if extension == ".txt":  # which has no generation number
            assert [each.rows for each in resumed] == [each.rows for each in unbroken]
        else:
            assert resumed == unbroken


@pytest.mark.parametrize("name", ["a.rle", "a.mc"])
@pytest.mark.parametrize("kind", ["FredkinCell", "Cell", "ModifiedFredkinCell"])
def test_hidden_ages_come_back_as_the_oracle_has_them(life, kind, name):
    rows = random_rows(oracle.SYMBOLS[kind], 7, 9)
    board = "\n".join(["7 9", *rows])
    life("run", "-", "--cell", kind, "--generations", 5, "-o", name, stdin=board)
    heading, *found = life("run", name, "--generations", 6).out.splitlines()
    assert heading.startswith("Generation = 11,")
    assert tuple(found) == oracle.rows_of(oracle.history(kind, rows, 11)[-1])


def test_the_numbers_of_the_states_never_change():
    ages = [
        FredkinCell(True, 0),
        FredkinCell(True, 10),
        FredkinCell(False, 1),
        FredkinCell(False, 10),
    ]
    assert Life.from_cells([ages]).to_rle().endswith("\nAKLU!\n")
    handles = [Cell(cell) for cell in (*ages, ConwayCell(False), ConwayCell(True))]
    assert Life.from_cells([handles]).to_rle().endswith("\nAKNWLM!\n")


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.cells"])
def test_the_replicator_goes_on_under_highlife(life, name):
    life("run", "replicator", "--generations", 12, "-o", name)
    assert life("run", name, "--generations", 24).out.startswith(
        "Generation = 36, Population = 48."
    )


@pytest.mark.parametrize("name", ["a.rle", "a.mc", "a.cells"])
def test_all_that_a_file_said_is_saved_with_its_run(life, name):
    text = "#N Mine\n#O Us\n#C   indented\n#C\n# untagged\n#C Rule: none\n3o!\nFound in 1970."
    life("run", "-", "--generations", 1, "-o", name, stdin=text)
    Life.load(name).save(f"b{name}")
    comments = "  indented", "", "untagged", "Rule: none", "Found in 1970."
    assert find_pattern(f"b{name}").credits == Credits("Mine", "Us", comments)


@pytest.mark.parametrize("name", ["a.mc", "a.cells"])
def test_a_ship_resumes_far_away(life, name):
    life("run", "glider", "--generations", "4e49", "-o", name)
    ship = Life.load(name)
    ship.advance(4)
    assert (ship.snapshot().number, ship.snapshot().position) == (4 * 10**49 + 4, (10**49 + 1,) * 2)


def test_a_late_start_still_leaps_and_is_analyzed_from_there(life):
    text = f"#CXRLE Gen={10**30}\nx = 3, y = 3, rule = B3/S23:T78,45\nbo$2bo$3o!"
    glider = Life.from_rle(text, engine="bits")
    glider.advance(4680 * 10**15)
    assert glider.snapshot().rows == Life.from_rle(text).snapshot().rows
    life("run", "r-pentomino", "--generations", 500, "-o", "a.rle")
    assert life("analyze", "a.rle").out.startswith("Settles at generation 1103,")


@pytest.mark.parametrize("live", [[(0, 0), (0, 10**10)], [(-(2**31), 0)], [(0, 2**31)]])
def test_rle_that_golly_would_misread_is_not_written(live):
    with pytest.raises(ValueError, match=r"Golly misreads.*save it as \.mc"):
        Life(ConwayCell, live=live, edges="open").to_rle()


def test_a_run_is_saved_as_grid_text_only_if_it_would_go_on_alike(life):
    run = "run", "glider", "--height", 5, "--width", 5, "--generations", 4, "-o", "a.txt"
    refused = life(*run, "--edges", "wrap")
    assert refused.status == 2
    assert "cannot hold wrapped edges; save it as .rle or .mc or .cells" in refused.err
    assert not Path("a.txt").exists()
    for flags in ([], ["--edges", "wrap", "--lossy"]):
        assert life(*run, *flags).status == 0
        assert Path("a.txt").read_text() == "5 5\n.....\n.....\n...*.\n....*\n..***\n"


def test_converting_to_plaintext_drops_no_dying_cell_unasked(life):
    life("pattern", "brain-ship", "--format", "cells").refused("2 cells", ".rle or .mc", "--lossy")
    assert life("pattern", "brain-ship", "--format", "cells", "--lossy").out.endswith(".O\n.O\n")


@pytest.mark.parametrize("command", [["run", "--generations", 1], ["pattern", "--format", "rle"]])
@pytest.mark.parametrize(
    "link",
    [None, os.link, pytest.param(os.symlink, marks=NEEDS_POSIX)],
    ids=["name", "hard", "soft"],
)
def test_an_output_that_is_the_input_is_refused(life, command, link):
    Path("board.csv").write_text("0,1,0\n0,1,0\n0,1,0\n")
    output = "other.csv" if link else os.path.abspath("board.csv")
    if link:
        link("board.csv", output)
    life(*command, "board.csv", "-o", output).refused("would replace the input")
    assert Path("board.csv").read_text() == "0,1,0\n0,1,0\n0,1,0\n"


def test_also_if_it_comes_through_stdin(tmp_path):
    (tmp_path / "a.rle").write_text("3o!")
    command = [*LIFE, "run", "-", "--generations", "1", "-o", tmp_path / "a.rle"]
    with open(tmp_path / "a.rle") as file:
        done = subprocess.run(command, stdin=file, env=ENVIRONMENT, capture_output=True)
    assert (done.returncode, (tmp_path / "a.rle").read_text()) == (2, "3o!")


@pytest.mark.parametrize(
    ("text", "options", "rows"),
    [
        ("x = 2, y = 1, rule = FredkinCell\n2o!\n", {}, "00"),
        ("!Name: Pair\n...\nOO.\n", {"rows": 2, "columns": 3}, "... **."),
        (
            "[M2] (life)\n#R B03/S23:P5,4\n$$$$$......*$......*$.......*$\n4 0 0 0 1\n"
            "$$$$$..*$$.*$\n4 0 0 3 0\n**$\n4 5 0 0 0\n5 2 4 0 6\n",
            {},
            "*...* *.... .*.*. ..**.",
        ),
    ],
)
def test_files_of_earlier_releases_open_whole(text, options, rows):
    assert Life.load(io.StringIO(text), **options).snapshot().rows == tuple(rows.split())
