from itertools import product
from pathlib import Path

import pytest

from life import Cell, ConwayCell, FredkinCell
from life.course.reading import read_cases
from life.grading.limits import write_cases
from life.grading.recipes import probes
from tests import oracle
from tests.grading.marks import slow
from tests.grading.programs.solver import solve
from tests.grading.test_check import solved


@pytest.mark.parametrize(
    "flags", [[], ["--cases", 100], ["--format", "grid"], ["--max", "--cases", 2], slow(["--max"])]
)
def test_inputs_are_legal_and_the_same_for_the_same_seed(life, flags):
    first = life("generate", *flags)
    assert life("generate", *flags, "--seed", first.err.split()[-1]) == first
    assert life("generate", *flags, "--seed", 10**7).out != first.out
    Path("a.in").write_text(first.out, newline="")
    assert life("check", "a.in", "--limits").status == 0


def test_the_largest(life):
    cases = read_cases(life("generate", "--max").out.encode(), "a", Cell)
    assert len(cases) == 100
    assert {(c.rows, c.columns, len(set(c.live())), c.generations) for c in cases} == {
        (200, 200, 700, 2000)
    }


@pytest.mark.parametrize("seed", [slow(0), slow(1), 2])
def test_the_cases_that_catch_mistakes(life, seed):
    text = life("generate", "--seed", seed).out
    cases = read_cases(text.encode(), "a", FredkinCell)
    assert any(case.rows == 1 < case.columns for case in cases)
    assert any(case.columns == 1 < case.rows for case in cases)
    assert any(
        {(0, 0), (c.rows - 1, 0), (0, c.columns - 1)} <= set(c.live()) for c in cases if c.rows > 2
    )
    assert any(len(set(case.live())) < len(case.live()) for case in cases)
    assert any(case.generations % case.frequency for case in cases)
    assert "+" in solved("", text, "FredkinCell")
    assert solved("age-reset", text) != solved("", text) != solved("never", text)


def test_files_to_hand_in(life):
    assert life("generate", "--name", "me", "--cases", 4).status == 0
    stems = ["me-LifeCell", "me-LifeConway", "me-LifeFredkin"]
    assert sorted(map(str, Path().iterdir())) == [
        f"{s}.{e}.txt" for s in stems for e in ("in", "out")
    ]
    assert Path("me-LifeCell.out.txt").read_text() == solved(
        "", Path("me-LifeCell.in.txt").read_text()
    )


def test_existing_files_are_never_touched(life):
    Path("me-LifeCell.out.txt").write_text("mine")
    life("generate", "--name", "me").refused("me-LifeCell.out.txt: File exists")
    assert [(str(p), p.read_text()) for p in Path().iterdir()] == [("me-LifeCell.out.txt", "mine")]
    life("generate", "--name", "me", "--cell", "conway", "--format", "grid")
    cases = oracle.grid_cases(Path("me-LifeConway.in.txt").read_text())
    assert Path("me-LifeConway.out.txt").read_text() == oracle.transcript(cases)


def test_bad_usage(life):
    life("generate", "--name", "j-conway").refused("Conway")
    life("generate", "--cases", 101).refused("from 1 to 100")
    life("generate", "--name", "me", "--cell", "seeds").refused("course's kinds")


@pytest.mark.parametrize("kind", [ConwayCell, FredkinCell, Cell])
@pytest.mark.parametrize("grid", [False, True])
def test_the_probes_reach_every_state_with_every_count(kind, grid):
    cases, seen = probes(kind, grid), set()
    for case in cases:
        rows = (
            case.grid.split()
            or solve(write_cases([case._replace(generations=0)]), kind.__name__).split("\n")[3:-1]
        )
        for board in oracle.history(kind.__name__, rows, case.generations - 1):
            oracle.step(board, lambda *each: seen.add(each), lambda cell: cell[1])
    found = {(s, alive, min(age, 10), a + b * (s == "conway")) for (s, alive, age), a, b in seen}
    ages = range(11 if grid or kind is FredkinCell else 2)
    wanted = (
        set(product(["conway"], [False, True], [0], range(9))) if kind is not FredkinCell else set()
    )
    if kind is not ConwayCell:
        wanted |= set(product(["fredkin"], [False, True], ages, range(5)))
    assert wanted - found == set()
    assert {case.frequency for case in cases} == {1}


def test_a_place_that_cannot_be_written_is_refused_before_the_cases_are_solved(life, monkeypatch):
    monkeypatch.delattr("life.engine.timeline.Timeline.frames")
    life("generate", "--name", "nowhere/me").refused("nowhere/me-LifeConway.in.txt")
