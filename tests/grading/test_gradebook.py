"""The folder of results: nothing in it is lost, and other systems can read it."""

import csv
import json
from pathlib import Path

import pytest

from life.grading import scores as scoring
from life.grading.outcome import Outcome
from tests.grading.classes import from_canvas, gradebook, scores, write
from tests.grading.test_grade import RUN, folders, submit
from tests.grading.test_judge import PAIRS

CONWAY = "Student,Programs passed,Conway verdict,Conway inputs passed,Conway inputs,Conway cause"


@pytest.fixture
def grade(life):
    Path("a.in").write_text(PAIRS)
    flags = "--cases", "a.in", "--cell", "conway", "--time-limit", 60
    return lambda *arguments: life("grade", *flags, *arguments, *RUN)


def for_canvas():
    with open("out/canvas.csv", encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("column", ["Score", "Late", "Inputs", "Source", "Report"])
def test_a_graders_own_column_in_an_earlier_table_is_not_taken_for_ours(grade, column):
    write("out", {"grades.csv": f"{CONWAY},{column}\nann,0,WA,0,3,,7\n"})
    grade(submit("ann"), "-o", "out").refused(f"column {column}", "rename")
    assert gradebook()["ann"][column] == "7"


def test_a_fresh_seed_is_not_mixed_with_the_unknown_one_of_an_earlier_table(life):
    write("out", {"grades.csv": f"{CONWAY}\nbob,0,WA,0,3,\n"})
    life("grade", submit("ann"), "--cell", "conway", "-o", "out", *RUN).refused("bob", "--seed")


@pytest.mark.parametrize(("right", "score"), [(9996, "99.9"), (9999, "99.9"), (10_000, "100")])
def test_rounding_never_gives_full_marks(right, score):
    outcome = Outcome("a.in", cases=10_000, right=right, partial=right)
    assert scoring.scores([outcome]) == (score, score)


def test_grading_one_student_again_keeps_the_others(grade):
    for name in "ann", "-maria23", "zoe":
        submit(name, "exit 1")
    grade("class", "-o", "out")
    submit("-maria23", root="again")
    grade("again/class/-maria23", "-o", "out")
    assert list(scores().items()) == [("'-maria23", "100"), ("ann", "0"), ("zoe", "0")]
    assert [row[3] for row in for_canvas()[2:]] == ["100", "0", "0"]
    assert "Score: 100" in Path("out/-maria23.txt").read_text()


@pytest.mark.parametrize(
    ("columns", "cells"),
    [("", ""), (",score,partial score", ",12.5,50"), (",score,partial score,Note", ",0,0,=A1")],
    ids=["version 1", "version 2", "with a grader's column"],
)
def test_the_table_of_an_earlier_release_is_kept_whole(grade, columns, cells):
    rows = [f"{name},0,WA,0,3,wrong cells{cells}\r\n" for name in ("'007", "ann", "zoë")]
    write("out", {"grades.csv": f"\ufeff{CONWAY}{columns}\r\n{''.join(rows)}", "ann.txt": "old"})
    before = {
        name: {column.capitalize(): cell for column, cell in row.items()}
        for name, row in gradebook().items()
    }
    grade(submit("ann"), "-o", "out")
    after = gradebook()
    assert list(after) == list(before)
    assert all(before[name].items() <= after[name].items() for name in ("'007", "zoë"))
    assert (after["ann"]["Score"], after["ann"].get("Note")) == ("100", before["ann"].get("Note"))
    assert len(for_canvas()) == 2 + (3 if columns else 1)  # a blank would erase a grade there


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("grades.csv", "Student,Midterm\nann,90\n"),
        ("grades.csv", f"{CONWAY}\nzo\xeb,0,WA,0,3,\n".encode("cp1252")),
        ("grades.csv", f"{CONWAY}\nbob,0,WA,0,3,,a note with no heading\n"),
        ("grades.csv", f"{CONWAY},Cell verdict\nann,2,AC,3,3,,AC\n"),
        ("canvas.csv", "Student,ID\n"),
        ("ann.txt", "notes"),
        ("ann.log", "notes"),
    ],
)
def test_a_file_that_would_lose_something_is_left_alone(grade, name, content):
    write("out", {name: content})
    before = files_of(Path("out"))
    grade(submit("ann"), "-o", "out").refused(name)
    assert files_of(Path("out")) == before


@pytest.mark.parametrize("output", ["class/ann", "class/ann/results", "link"])
def test_results_go_into_no_students_folder(grade, output):
    submit("ann")
    submit("bob")
    Path("link").symlink_to("class/ann")
    grade(*folders(), "-o", output).refused("student ann")
    grade("class", "-o", output).refused("student ann")
    grade("class", "-o", "class").refused("mix the results")


def test_scores_on_different_inputs_are_not_mixed(grade):
    submit("ann")
    submit("bob")
    grade("class", "-o", "out")
    Path("a.in").write_text(PAIRS.replace("2 2", "3 3"))
    grade("class/bob", "-o", "out").refused("ann", "same flags and cases")
    assert grade("class", "-o", "out", "--ignore-whitespace").status == 0
    grade("class/bob", "-o", "out").refused("--ignore-whitespace")


def test_a_namesake_from_elsewhere_replaces_no_grade(grade):
    grade(submit("ann/project"), "-o", "singly")
    grade(submit("bob/project"), "-o", "singly").refused("may be another student")
    grade(submit("ann/project2/project"), "-o", "singly").refused("may be another student")
    for section, other in ("one", "ann"), ("two", "bob"):
        submit("lee", root=section)
        submit(other, root=section)
    grade("one/class", "-o", "out")
    grade("two/class", "-o", "out").refused("lee", "may be another student")


def test_a_table_that_changes_meanwhile_is_left_alone(grade):
    submit("ann", build=f"echo theirs > {Path('out/grades.csv').absolute()}")
    assert "changed meanwhile" in grade("class/ann", "-o", "out").err
    assert Path("out/grades.csv").read_text() == "theirs\n"


def test_projects_that_are_graded_one_by_one_are_named_by_their_students(grade):
    for name in "ann", "bob":
        grade(submit(f"{name}/cs371p-life"), "-o", "out")
    assert list(scores()) == ["ann/cs371p-life", "bob/cs371p-life"]


def test_a_class_that_was_taken_for_one_student_swallows_none(grade):
    submit("ann")
    Path("class/bob").mkdir()
    assert "taken for one student" in grade("class", "-o", "out").err
    grade(submit("cy"), "-o", "out")
    grade("class", "-o", "out")
    assert list(scores()) == ["class", "cy", "ann", "bob"]


def test_results_and_cases_beside_the_students_are_no_students(grade):
    submit("ann")
    submit("bob")
    write("class/tests", {"a.in": PAIRS})
    for _ in range(2):
        err = grade(*folders(), "--cases", "class/tests", "-o", "class/results").err
        assert list(scores("class/results/grades.csv")) == ["ann", "bob"]
    assert "skipped what is no student's: class/results, class/tests" in err


def test_a_student_whose_files_are_the_cases_is_graded(grade):
    write(submit("ann"), {"a.in": PAIRS})
    submit("bob")
    grade(*folders(), "--cases", "class/ann", "-o", "out")
    assert scores() == {"ann": "100", "bob": "100"}


def test_canvas_gets_ids_and_namesakes_stay_apart(grade):
    right, wrong = files_of(submit("right")), files_of(submit("wrong", "exit 1"))
    students = {"-maria23_7": right, "lee_LATE_8": wrong, "lee_9": right}
    Path("all.zip").write_bytes(from_canvas(students))
    Path("one.zip").write_bytes(from_canvas({"lee_9": wrong}))
    grade("all.zip", "-o", "out", "--assignment", "Project 5: Life")
    grade("one.zip", "-o", "out")
    assert for_canvas() == [
        ["Student", "ID", "Section", "Project 5: Life"],
        ["Points Possible", "", "", "100"],
        ["'-maria23", "7", "", "100"],
        ["lee", "8", "", "0"],
        ["lee", "9", "", "0"],
    ]
    assert "late" in Path("out/lee~8.txt").read_text()
    assert "late" not in Path("out/lee~9.txt").read_text()
    grade(submit("lee"), "-o", "out").refused("several rows")


def test_a_mended_copy_keeps_its_students_id_and_lateness(grade):
    Path("all.zip").write_bytes(from_canvas({"lee_LATE_8": {"README": "oops"}}))
    grade("all.zip", "-o", "out")
    grade(submit("lee"), "-o", "out")
    row = gradebook()["lee"]
    assert (row["Score"], row["Canvas ID"], row["Late"]) == ("100", "8", "late")


@pytest.mark.parametrize("separator", ",;\t")
def test_a_roster_gives_logins_their_ids(grade, separator):
    submit("-maria23")
    submit("nobody")
    roster = 'Student,ID,SIS Login ID\n  Points Possible,,\n"Diaz, Maria",7,-Maria23\n'
    Path("roster.csv").write_text(roster.replace(",", separator))
    assert "has no login nobody" in grade("class", "-o", "out", "--roster", "roster.csv").err
    assert [row[:2] for row in for_canvas()[2:]] == [["'-maria23", "7"], ["nobody", ""]]
    grade("class", "--roster", "a.in").refused("SIS Login ID")


def test_gradescope_gets_a_test_for_each_program(life):
    Path("a.in").write_text("1\n\n1 2\n2\n0 0\n0 1\n5 1\n")
    command = "grade", submit("ann", bug="never"), "--cases", "a.in", "--time-limit", 60
    for _ in range(2):
        life(*command, "--gradescope", "results.json", *RUN)
    results = json.loads(Path("results.json").read_text())
    assert results["score"] == 66.7
    assert [(test["name"], test["score"], test["max_score"]) for test in results["tests"]] == [
        ("LifeConway: AC", 33.333, 33.333),
        ("LifeFredkin: AC", 33.333, 33.333),
        ("LifeCell: WA", 0, 33.333),
    ]
    assert "cells never mutate" in results["tests"][2]["output"]
    life(*command, "--gradescope", "a.in", *RUN).refused("a.in exists")
