"""Scores, causes and reports. `test_class` has the sandbox, and classes as they arrive."""

import re
import signal
import subprocess
from pathlib import Path

import pytest

from tests import oracle
from tests.grading.classes import KINDS, gradebook, scores
from tests.grading.test_check import CASES
from tests.grading.test_judge import PAIRS, SOLVER
from tests.support import ENVIRONMENT, LIFE, NEEDS_LINUX, eventually, has_ended

# The tests' solver runs on the tests' own Python, which a sandbox would not show.
RUN = "--no-sandbox", "--build", "sh build", "--", "./run_Life{kind}"


def submit(name, script=None, bug="", build="true", root="."):
    folder = Path(root, "class", name)
    folder.mkdir(parents=True)
    (folder / "build").write_text(build)
    for short, kind in KINDS.items():
        program = folder / f"run_Life{short}"
        solver = f"exec {' '.join(map(str, SOLVER))} {kind} {bug}"
        program.write_text(f"#!/bin/sh\n{script or solver}\n")
        program.chmod(0o755)
    return folder


def folders():
    return sorted(Path("class").iterdir())


def test_a_class_is_graded_where_no_thread_can_start(life, no_threads):
    Path("a.in").write_text(PAIRS)
    submit("ann")
    submit("bob", "exit 3")
    life("grade", *folders(), "--cases", "a.in", "--cell", "conway", "-o", "out", *RUN)
    assert scores() == {"ann": "100", "bob": "0"}


def test_a_class(life, monkeypatch):
    monkeypatch.setattr("life.grading.classroom.marking.RUNS", 3)
    Path("a.in").write_text("1\n\n1 2\n2\n0 0\n0 1\n5 1\n")
    submit("ann")
    submit("bob", bug="never")
    submit("cy", build="echo 'Life.cpp:3: error: no' >&2; exit 1")
    submit("di", build="rm run_LifeFredkin")
    submit("ed", "while :; do :; done")
    submit("flo", bug="never")
    Path("class/README").touch()
    Path("class/__MACOSX/ann").mkdir(parents=True)
    flags = "--cases", "a.in", "-o", "out", "--time-limit", 0.3
    monkeypatch.setattr("life.grading.judge.execution.Limits.hang", 60)
    status, out, err = life("grade", *folders(), *flags, *RUN)
    assert (status, out) == (
        1,
        """\
Student  Conway  Fredkin  Cell  Score  Partial  Cause
ann      AC      AC       AC    100    100
bob      AC      AC       WA    66.7   66.7     wrong cells: cells never mutate in Life<Cell>
cy       CE      CE       CE    0      0        doesn't build: Life.cpp:3: error: no
di       AC      NONE     AC    66.7   66.7     doesn't run: cannot start ./run_Life{kind}: No such file or directory
ed       TLE     TLE      TLE   0      0        time limit: it used more than the limit of 0.3 s of processor time
flo      AC      AC       WA    66.7   66.7     wrong cells: cells never mutate in Life<Cell>

Most common mistakes, by students:
    1  doesn't build
    1    Life.cpp:3: error: no
    1  doesn't run
    1    cannot start ./run_Life{kind}: No such file or directory
    1  time limit
    1    it used more than the limit of 0.3 s of processor time
    2  wrong cells
    2    cells never mutate in Life<Cell>
Students: 1 passed, 5 failed.
""",  # noqa: E501
    )
    assert "class/README, class/__MACOSX" in err
    book = gradebook()
    assert [row["Programs passed"] for row in book.values()] == list("320202")
    assert list(book["bob"].items())[-11:-5] == [
        ("Cell verdict", "WA"),
        ("Cell inputs passed", "0"),
        ("Cell inputs", "1"),
        ("Cell cause", "wrong cells: cells never mutate in Life<Cell>"),
        ("Score", "66.7"),
        ("Partial score", "66.7"),
    ]
    assert "Known mistake: cells never mutate" in Path("out/bob.txt").read_text()
    assert "Life.cpp:3: error" in Path("out/cy.txt").read_text()
    assert Path("out/cy.log").read_text().endswith("$ sh build\nLife.cpp:3: error: no\n")


# Only the second case is old enough for a '+', and only the third has a repeated pair.
FOUR = "4\n1 2 1\n0 0\n1 1\n1 2 2\n0 0\n0 1\n12 1\n1 2 2\n0 0\n0 0\n1 1\n1 1 1\n0 0\n1 1\n"


def one_student(life, script, *flags):
    Path("a.in").write_text("1\n1 1 1\n0 0\n1 1\n")
    Path("b.in").write_text(FOUR)
    submit("ann", script.replace("SOLVE", f"{' '.join(map(str, SOLVER))} FredkinCell"))
    options = "--cell", "fredkin", "--time-limit", 60, "-o", "out", *flags
    return life("grade", "class/ann", *options, *RUN).out, gradebook()["ann"]


def test_the_gravest_fault_comes_first_and_none_is_left_out(life, monkeypatch):
    monkeypatch.setattr("life.grading.classroom.marking.RUNS", 3)
    out, row = one_student(life, "SOLVE early-plus+repeats | sed 's/> />/'", "--cases", ".")
    faults = [each.partition(":")[0] for each in row["Fredkin cause"].split("; ")]
    assert faults == ["wrong cells", "wrong populations", "white space"]
    assert [line[34:].partition(":")[0] for line in out.splitlines()[1:4]] == faults
    assert re.findall(r"(?m)^    1  (\S.*)", out) == faults
    assert (row["Score"], row["Partial score"]) == ("0", "60")


def test_a_fault_that_needs_the_case_before_points_to_memory(life, in_process):
    Path("class/ann").mkdir(parents=True)
    flags = "--cell", "conway", "--seed", 1, "-o", "out", "--no-sandbox"
    out = life("grade", "class/ann", *flags, "--", *SOLVER, "ConwayCell", "keep").out
    assert "wrong cells: only after another case" in out
    assert "points to a memory error" in Path("out/ann.txt").read_text()


def test_a_crash_hides_no_wrong_cells(life, monkeypatch):
    monkeypatch.setattr("life.grading.classroom.marking.RUNS", 3)
    _, row = one_student(life, "SOLVE early-plus; exit 1", "--cases", "b.in")
    assert row["Fredkin cause"].startswith("run-time error: it exited with status 1; wrong cells: ")
    assert (row["Score"], row["Partial score"]) == ("75", "75")


@pytest.mark.parametrize(
    ("script", "faults"),
    [
        ("SOLVE | sed 's/^0/ 0/'; exit 1", ["run-time error", "white space"]),
        ("SOLVE | head -c 150; exit 1", ["run-time error"]),
    ],
)
def test_after_a_crash_only_what_was_printed_has_faults(life, monkeypatch, script, faults):
    monkeypatch.setattr("life.grading.classroom.marking.RUNS", 0)
    _, row = one_student(life, script, "--cases", "b.in")
    assert [each.partition(":")[0] for each in row["Fredkin cause"].split("; ")] == faults


def test_that_a_crash_needs_another_case_is_no_cause_of_wrong_cells(life, monkeypatch):
    monkeypatch.setattr("life.grading.classroom.marking.RUNS", 3)
    script = 'text=$(cat); echo "$text" | SOLVE early-plus; case "$text" in 1*) ;; *) exit 1;; esac'
    Path("c.in").write_text("2\n" + "1 2 2\n0 0\n0 1\n12 1\n" * 2)
    _, row = one_student(life, script, "--cases", "c.in")
    assert "another case" in Path("out/ann.txt").read_text()
    assert "another case" not in row["Fredkin cause"]


@pytest.mark.parametrize(
    ("script", "flags", "figures"),
    [
        ("SOLVE early-plus", [], ("80", "80")),
        ("SOLVE blank-line", [], ("60", "100")),  # the last case of each input
        ("SOLVE blank-line+early-plus", ["--ignore-whitespace"], ("80", "80")),
        ("SOLVE; exit 1", [], ("100", "100")),
        ("SOLVE | sed 's/ Life/Life/'", [], ("0", "100")),
        ("SOLVE | sed 's/$/ /'; exit 1", ["--ignore-whitespace"], ("100", "100")),
        ("echo Hello; SOLVE", [], ("60", "100")),
        ("SOLVE | sed '/Generation = 12/,+2d'", [], ("80", "80")),
        ("SOLVE | grep -v '^[-0-9+]'", [], ("0", "0")),
    ],
)
def test_the_scores_count_cases(life, monkeypatch, script, flags, figures):
    monkeypatch.setattr("life.grading.classroom.marking.RUNS", 0)
    _, row = one_student(life, script, "--cases", ".", *flags)
    assert (row["Score"], row["Partial score"]) == figures


def test_each_program_is_timed_apart_from_its_score(life):
    script = f"PYTHONPATH={ENVIRONMENT['PYTHONPATH']} exec {' '.join(LIFE)} --cell fredkin"
    out, row = one_student(life, script, "--cases", ".", "--speed")
    assert list(row)[-8:-5] == ["Score", "Partial score", "Fredkin seconds"]
    assert (row["Score"], row["Fredkin inputs passed"]) == ("100", "2")
    assert float(row["Fredkin seconds"]) > 0
    assert out.splitlines()[1].endswith(row["Fredkin seconds"])
    assert "one largest legal case" in Path("out/ann.txt").read_text()


@pytest.mark.parametrize(("reads", "given"), [("grid", "coordinates"), ("coordinates", "grid")])
def test_a_program_for_the_other_format_is_told_so(life, reads, given):
    test = {"grid": "F*", "coordinates": "[0-9]*"}[reads]
    script = (
        f'text=$(cat); case "$text" in {test}) echo "$text" | SOLVE population;; *) exit 3;; esac'
    )
    out, row = one_student(life, script, "--format", given)
    advice = f"doesn't run: it reads the other input format: use --format {reads}"
    assert row["Fredkin cause"] == advice
    assert advice in out


def test_a_missing_programs_report_says_what_is_there(life):
    submit("ann", build="mv run_LifeCell a.exe")
    life("grade", "class/ann", "--cell", "cell", "-o", "out", *RUN)
    assert "holds a.exe, build, run_LifeConway, run_LifeFredkin." in Path("out/ann.txt").read_text()


def test_a_build_that_fails_after_making_a_program_costs_that_one_nothing(life):
    Path("a.in").write_text(PAIRS)
    folder = submit("ann", build="mv draft run_LifeConway; exit 2")
    (folder / "run_LifeConway").rename(folder / "draft")
    life("grade", folder, "--cases", "a.in", "--time-limit", 60, "-o", "out", *RUN)
    assert [gradebook()["ann"][f"{kind} verdict"] for kind in KINDS] == ["AC", "CE", "CE"]


def test_a_slow_input_costs_no_smaller_one(life, monkeypatch):
    monkeypatch.setattr("life.grading.judge.execution.Limits.hang", 0.3)
    Path("c.in").write_text("1\n9 9 1\n0 0\n9 1\n")
    Path("0.in").write_text("1\n8 8 1\n0 0\n9 1\n")
    script = 'text=$(cat); case "$text" in *"8 8"*) sleep 600;; esac; echo "$text" | SOLVE'
    _, row = one_student(life, script, "--cases", ".")
    assert (row["Fredkin verdict"], row["Score"]) == ("TLE", "71.4")  # 5 cases of 7
    assert "c.in: not run" in Path("out/ann.txt").read_text()


@pytest.mark.parametrize(
    "text",
    [
        "Conway 2 2 1 1\n**\n*.\nCell 1 2 5 1\n00\n",  # the solver's banner echoes the first word
        "\ufeffConwayCell\r\n2\r\n2\r\n1\r\n1\r\n**\r\n*.\r\n",
    ],
)
def test_judge_and_grade_give_a_program_the_same_tidy_input(life, text):
    Path("a.in").write_text(text)
    submit("ann")
    command = "--time-limit", 60, "--", *SOLVER, "-"
    assert life("judge", "a.in", *command).status == 0
    assert life("grade", "class/ann", "--cases", "a.in", "--no-sandbox", *command).status == 0


def test_a_short_banner_is_wrong_for_both(life):
    Path("a.in").write_text(PAIRS)
    submit("ann")
    script = f"{' '.join(map(str, SOLVER))} ConwayCell | sed s/ConwayCell/Conway/"
    command = "--cell", "conway", "--time-limit", 60, "--", "sh", "-c", script
    assert life("judge", "a.in", *command).out.startswith("WA")
    assert (
        "ann      WA" in life("grade", "class/ann", "--cases", "a.in", "--no-sandbox", *command).out
    )


def test_a_programs_own_words_stay_text(life):
    words = r"""printf 'a: b.cpp:1: f: Assertion `=1+\033[2J\377'"'"' failed.\n' >&2; exit 1"""
    out, row = one_student(life, words, "--cases", "a.in")
    assert row["Fredkin cause"] == r"run-time error: failed assertion: =1+\x1b[2J\udcff"
    assert (out + Path("out/ann.txt").read_text()).replace("\n", "").isprintable()


@pytest.mark.parametrize(
    "command",
    [
        "judge --save nowhere/small.in",
        "judge --junit nowhere/report.xml",
        "judge --junit class",
        "grade class/ann --no-sandbox -o taken",
        "grade class/ann --no-sandbox --gradescope nowhere/results.json",
    ],
)
def test_the_place_to_write_is_checked_first(life, command):
    submit("ann")
    Path("taken/grades.csv").mkdir(parents=True)
    result = life(*command.split(), "--cell", "cell", "--", "touch", Path("ran").absolute())
    assert (result.status, result.out) == (2, "")
    assert command.split()[-1] in result.err
    assert not Path("ran").exists()


def test_all_get_the_same_generated_inputs_also_when_graded_again(life):
    for name in ("ann", "bob"):
        submit(name, f"cksum >> {Path(name).absolute()}; exec yes")
    status, out, err = life("grade", *folders(), "--cell", "conway", "-o", "out", *RUN)
    assert (status, out.count("OLE")) == (1, 2)
    assert "--seed" in err
    first = Path("ann").read_text()
    assert len(set(first.splitlines())) == 3 + 1  # and one in the other format
    life("grade", "class/bob", "--cell", "conway", "-o", "out", *RUN)
    assert Path("bob").read_text() == 2 * first


def test_a_grid_file_is_split_by_kind_and_white_space_can_be_ignored(life):
    Path("a.in").write_text(oracle.grid_text(CASES[:2]))
    submit("ann", bug="blank-line")
    status, out, err = life("grade", "class/ann", "--cases", ".", "--ignore-whitespace", *RUN)
    assert (status, out.split()[:10]) == (
        0,
        ["Student", "Conway", "Cell", "Score", "Partial", "ann", "AC", "AC", "100", "100"],
    )
    assert "those of LifeConway, LifeCell on" in err


def test_names_stay_text(life):
    Path("a.in").write_text(PAIRS)
    names = ["=1+1", "007", "@x", "MARCH1", "true", 'a,\x1b"b', "zoë", "$(touch x)", "mary"]
    for name in names:
        Path("class", name).mkdir(parents=True)
    out = life("grade", *folders(), "--cases", "a.in", "-o", "out", *RUN).out
    assert "\x1b" not in out
    assert set(gradebook()) == {
        *("'=1+1", "'007", "'@x", "'MARCH1", "'true", "'$(touch x)"),
        *('a,\\x1b"b', "zoë", "mary"),
    }
    assert len(list(Path("out").glob("*.txt"))) == len(names)


def test_folders_of_one_name_are_told_by_their_parents(life):
    for name in ("ann/life", "bob/life", "ann_life"):
        Path(name).mkdir(parents=True)
    life("grade", "ann/life", "bob/life/", "./ann/life", "ann_life", "-o", "out", *RUN)
    assert list(gradebook()) == ["ann/life", "bob/life", "ann_life"]
    life("grade", "ann/life", "-o", "out", *RUN)
    assert list(gradebook()) == ["ann/life", "bob/life", "ann_life"]
    assert len(list(Path("out").glob("*.txt"))) == 3


@NEEDS_LINUX
def test_an_interruption_keeps_what_is_done_and_ends_the_rest(tmp_path):
    (tmp_path / "a.in").write_text(PAIRS)
    pid = tmp_path / "pid"
    submit("ann", root=tmp_path)
    submit("bob", f"echo $$ $PWD > draft; mv draft {pid}; exec sleep 600", root=tmp_path)
    flags = "--cases", "a.in", "-o", "out", "--time-limit", "600", "--cell", "cell"
    command = [*LIFE, "grade", "class", *flags, *RUN]
    with subprocess.Popen(
        command, cwd=tmp_path, env=ENVIRONMENT, stdout=subprocess.PIPE
    ) as grading:
        eventually(lambda: pid.exists() and (tmp_path / "out/ann.log").exists())
        grading.send_signal(signal.SIGINT)
        assert b"ann      AC" in grading.stdout.read()
    assert grading.returncode == 130
    assert list(gradebook(tmp_path / "out/grades.csv")) == ["ann"]
    number, copy = pid.read_text().split()
    eventually(lambda: has_ended(number))
    assert not Path(copy).exists()


def test_without_a_sandbox_there_is_still_a_copy_and_a_clean_environment(life, monkeypatch):
    monkeypatch.setenv("TOKEN", "hunter2")
    monkeypatch.setenv("LC_ALL", "de_DE.UTF-8")
    submit("ann", build="env; rm -rf ../*; exit 1")
    submit("bob", "env | sort | tr '\\n' ' ' >&2; exit 1")
    life("grade", "class", "--cell", "cell", "-o", "out", *RUN)
    assert [len(list(folder.iterdir())) for folder in folders()] == [4, 4]
    assert "LC_ALL=C\n" in Path("out/ann.log").read_text()
    assert "HOME=" in Path("out/bob.txt").read_text()
    assert not [path for path in Path("out").iterdir() if b"hunter2" in path.read_bytes()]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("1 oops", "oops"),
        ("0", "no cases"),
        ("2\n2\n..\n**\n", "older format"),
        ("Seeds 1 1 1 1\n*\n", "SeedsCell"),
        (f"Cell 1 1 {10**12} 1\n0", "256 MB"),
    ],
)
def test_a_file_of_cases_that_cannot_be_used_is_refused_before_grading(life, text, words):
    submit("ann")
    Path("a.in").write_text(PAIRS)
    Path("b.in").write_text(text)
    life("grade", "class/ann", "--cases", ".", "-o", "out", *RUN).refused("b.in", words)
    assert not Path("out").exists()


def test_bad_usage(life):
    submit("ann")
    Path("a.txt").touch()
    Path("a.zip").write_text("PK")
    life("grade", "absent", *RUN).refused("absent")
    life("grade", "a.txt", *RUN).refused("nothing to grade")
    life("grade", "a.zip", *RUN).refused("a.zip is damaged")
    life("grade", "class/ann", "--", "./run").refused("{kind}", "--cell")
    life("grade", "class/ann", "--cell", "seeds", *RUN).refused("course's kinds")
    life("grade", "class/ann", "--cases", "class", *RUN).refused("no input to grade with")
    life("grade", "class/ann", "--no-sandbox", "--", "python9", "{kind}").refused("python9")
