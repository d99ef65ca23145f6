"""What `judge` finds out by choosing its inputs."""

import re
from itertools import count
from pathlib import Path
from xml.etree import ElementTree

import pytest

from life.course.reading import read_cases
from tests.grading.marks import slow
from tests.grading.programs.solver import solve
from tests.grading.test_judge import PAIRS, SOLVER, judge, shrunk_case

pytestmark = pytest.mark.usefixtures("in_process")


@pytest.mark.parametrize(
    ("kind", "bug", "words"),
    [
        slow(
            "ConwayCell",
            "lonely",
            "a live Conway cell with 2 live neighbors dies; it should survive",
        ),
        ("Cell", "crowded", "a live Conway cell with 8 live neighbors survives; it should die"),
        slow("Cell", "stillborn", "a cell that mutates becomes a dead Conway cell"),
        ("Cell", "revert", "a mutated cell that dies becomes a dead Fredkin cell again"),
        slow("FredkinCell", "death-age", "also gets older when it dies"),
        ("FredkinCell", "grave-age", "also gets older while it stays dead"),
        ("ConwayCell", "population", "rule: the population leaves out the first row"),
        slow("FredkinCell", "dots", "what should be a '-' is printed as '.'"),
        slow(
            "FredkinCell",
            "index",
            "rule: a live cell in row 0, column 0 is never counted",
        ),
        ("ConwayCell", "flat", "rule: each row runs on into the next"),
        ("ConwayCell", "typo", "below and to the left were the one below and to the right"),
        slow(
            "ConwayCell",
            "last-row",
            "rule: nothing in the last row is ever updated",
        ),
        ("ConwayCell", "last-pair", "the last pair of a case is left out"),
        ("ConwayCell", "keep", "Where: only after another case"),
        ("ConwayCell", "ahead", "under the number 0, this frame is generation 1"),
    ],
)
def test_a_bug_on_no_list_is_explained(life, kind, bug, words):
    status, out, _ = judge(life, kind, bug)
    assert status == 1
    assert words in out
    assert "Known mistake" not in out


def test_the_small_case_tells_the_candidates_apart(life):
    """On the input given, a square that is never counted looks just like wrapped edges."""
    Path("a.in").write_text("1\n\n2 1\n1\n0 0\n1 1\n")
    out = judge(life, "FredkinCell", "index", "a.in", "--save", "small.in").out
    assert "wrap" not in out
    assert "never counted" in out
    small = Path("small.in").read_text()
    assert len({solve(small, "FredkinCell", bug) for bug in ("", "index", "wrap")}) == 3


def test_a_wrong_way_to_count_hides_no_known_mistake(life):
    out = judge(life, "FredkinCell", "index+age-reset").out
    assert "Inferred rule: a live cell in row 0, column 0 is never counted" in out
    assert "Known mistake: a Fredkin cell's age is reset" in out


@pytest.mark.parametrize(
    ("bug", "words"), [("no-ages", "starting ages are misread"), ("age-crash", "unknown symbol")]
)
def test_a_program_that_cannot_read_ages_also_hears_of_its_other_bug(life, bug, words):
    out = judge(life, "FredkinCell", f"{bug}+age-reset", "--format", "grid").out
    without, _, with_ages = out.partition("With starting ages there is another fault")
    assert "Known mistake: a Fredkin cell's age is reset" in without
    assert words in with_ages
    assert "Only with starting ages" in judge(life, "FredkinCell", bug, "--format", "grid").out


@pytest.mark.parametrize(
    ("kind", "bug", "line"),
    [
        ("FredkinCell", "short-bounds", "Inferred rule: a live cell in the last row is never"),
        slow("Cell", "short-bounds", "Inferred rule: a live cell in the last row is never"),
        slow("FredkinCell", "early-plus", "Known mistake: '+' is printed at the wrong age"),
    ],
)
def test_lost_starting_ages_and_another_bug_have_a_heading_each(life, kind, bug, line):
    out = judge(life, kind, f"lost-ages+{bug}", "--format", "grid").out
    without, _, with_ages = out.partition("With starting ages there is another fault")
    assert line in without.partition("Without starting ages")[2]
    assert "Known mistake: a cell's starting age is printed in generation 0" in with_ages
    assert line not in with_ages
    assert "reset" not in out


def test_lost_starting_ages_are_told_beside_a_bug_that_no_edit_gives(life):
    out = judge(
        life, "FredkinCell", "lost-ages+flat+in-place+last-row+typo", "--format", "grid"
    ).out
    assert "Where: in the starting ages, which have no effect" in out


def test_an_inputs_verdict_is_its_own_whatever_the_investigation_meets(life):
    Path("a.in").write_text("FredkinCell 2 2 2 1\n55\n--\n")
    out = judge(life, "FredkinCell", "no-ages+crash", "a.in").out
    assert out.startswith("WA")
    assert "exited with status 1" in out


def test_a_program_that_keeps_its_starting_ages_has_one_fault(life):
    assert "starting ages" not in judge(life, "FredkinCell", "index", "--format", "grid").out
    Path("a.in").write_text("FredkinCell 2 5 1 1\n0---5\n-----\n")  # the 5 dies at once
    assert "starting ages" not in judge(life, "FredkinCell", "index", "a.in").out


def test_no_starting_ages_are_added_to_an_input_that_had_none(life, in_process):
    Path("a.in").write_text("Cell 3 7 9 3\n00-0-00\n-00-0--\n0-000-0\n")
    out = judge(life, "Cell", "no-ages+age-reset", "a.in").out
    assert "age is reset" in out
    grids = [case.grid for text in in_process for case in read_cases(text.encode(), "a")]
    assert set("".join(grids)) == set("-0\n")


def test_repeats_of_a_failure_are_counted_in_a_line(life, monkeypatch):
    monkeypatch.setattr("life.grading.judge.inputs.GENERATED", 3)
    monkeypatch.setattr("life.grading.judge.inputs.USUAL", 1)
    out = judge(life, "ConwayCell", "blank-line").out
    assert re.findall(r"(?m)^WA +(.*?) ", out) == ["0.00", "2"]
    assert "2 more inputs like generated with --seed 1" in out
    assert judge(life, "ConwayCell", "blank-line", "--ignore-whitespace").status == 0


def test_the_largest_case_shows_its_time_even_if_it_fails_like_another(life, monkeypatch):
    monkeypatch.setattr("life.grading.limits.GENERATIONS", 1)
    out = judge(life, "ConwayCell", "blank-line", "--speed").out
    assert re.search(r"(?m)^WA +[\d.]+ s .* largest legal case", out)


def test_a_cause_that_names_its_kind_does_so_once(life):
    for bug in "never+index", "fredkin-mutates":
        out = life("judge", "--format", "grid", "--seed", 1, "--", *SOLVER, "-", bug).out
        assert "mutate in Life<" in out
        assert not re.search(r"(in Life<\w+>), .* \1", out)


def test_the_small_case_is_saved(life):
    Path("a.in").write_text(PAIRS)
    assert "not written" in judge(life, "Cell", "", "a.in", "--save", "small.in").err
    assert not Path("small.in").exists()
    out = judge(life, "ConwayCell", "lonely", "--save", "small.in").out
    assert read_cases(Path("small.in").read_bytes(), "a") == [shrunk_case(out)]
    saved = Path("small.in").read_bytes()
    judge(life, "Cell", "never", "--save", "small.in").refused("small.in exists")
    assert Path("small.in").read_bytes() == saved


def test_junit_names_differ_by_kind_and_not_by_seed(life, monkeypatch):
    monkeypatch.setattr("life.grading.judge.inputs.GENERATED", 3)
    monkeypatch.setattr("life.grading.judge.inputs.USUAL", 1)

    def names(kind, seed):
        life("judge", "--cell", kind, "--seed", seed, "--junit", "r.xml", "--", *SOLVER, kind)
        return {test.get("name") for test in ElementTree.parse("r.xml").iter("testcase")}

    first = names("ConwayCell", 1)
    assert len(first) == 3
    assert names("ConwayCell", 7) == first
    assert names("Cell", 1).isdisjoint(first)


def altered(life, monkeypatch, alter, bug=""):
    """The report on a solver whose output passes through `alter`."""
    monkeypatch.setattr("tests.grading.conftest.solve", lambda *given: alter(solve(*given)))
    Path("a.in").write_text("2" + 2 * "\n\n2 3\n3\n0 0\n0 1\n1 0\n4 2")
    return judge(life, "ConwayCell", bug, "a.in").out


@pytest.mark.parametrize(
    ("alter", "words"),
    [
        (lambda out: out.replace("\n\n*** ", "\n*** "), "before the banner of case 2"),
        (lambda out: out.partition("\n*** ")[0], "case 2 is missing"),
    ],
)
def test_a_misprint_between_cases_is_not_blamed_on_something_kept(life, monkeypatch, alter, words):
    out = altered(life, monkeypatch, alter)
    assert words in out
    assert "Where" not in out


@pytest.mark.parametrize("bug", ["", "lonely"])
def test_a_line_that_varies_is_not_blamed_on_an_unset_variable(life, monkeypatch, bug):
    clock = count()
    out = altered(life, monkeypatch, lambda out: f"{out}took {next(clock)} ms\n", bug)
    assert "But: the same input gave two outputs." in out
    assert "Where" not in out


def test_frames_that_vary_are_blamed_on_an_unset_variable(life, monkeypatch):
    garbage = count(1000)
    out = altered(life, monkeypatch, lambda out: re.sub(r"\d+\.\n", f"{next(garbage)}.\n", out))
    assert "Where: from run to run" in out


def test_so_is_a_first_frame_that_varies(life, monkeypatch):
    garbage = count(1000)
    first = r"(?<=Generation = 0, Population = )\d+"
    out = altered(life, monkeypatch, lambda out: re.sub(first, str(next(garbage)), out))
    assert "Where: from run to run" in out
