import csv
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from tests import oracle
from tests.grading.test_check import CASES
from tests.grading.test_judge import PAIRS, SOLVER
from tests.support import ENVIRONMENT, LIFE

RUN = "--", "./run_Life{kind}"
KINDS = {"Conway": "ConwayCell", "Fredkin": "FredkinCell", "Cell": "Cell"}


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


def gradebook(path="out/grades.csv"):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return {row.pop("Student"): row for row in csv.DictReader(file)}


def test_a_class(life, monkeypatch):
    monkeypatch.setattr("life.grading.grade.classroom.RUNS", 3)
    Path("a.in").write_text("1\n\n1 2\n2\n0 0\n0 1\n5 1\n")
    submit("ann")
    submit("bob", bug="never")
    submit("cy", build="echo 'Life.cpp:3: error' >&2; exit 1")
    submit("di", build="rm run_LifeFredkin")
    submit("ed", "while :; do :; done")
    submit("flo", bug="never")
    Path("class/README").touch()
    flags = "--build", "sh build", "--cases", "a.in", "-o", "out", "--time-limit", 0.3
    monkeypatch.setattr("life.grading.judge.execution.Limits.hang", 60)
    status, out, err = life("grade", *folders(), *flags, *RUN)
    assert (status, out.partition("\n    1 ")[0]) == (
        1,
        """\
Student  Conway  Fredkin  Cell  Cause
ann      AC      AC       AC
bob      AC      AC       WA    cells never mutate in Life<Cell>
cy       CE      CE       CE    the build failed
di       AC      NONE     AC    cannot start ./run_Life{kind}: No such file or directory
ed       TLE     TLE      TLE   it used more than 0.3 s of processor time
flo      AC      AC       WA    cells never mutate in Life<Cell>

Most common mistakes, by students:
    2  cells never mutate in Life<Cell>""",
    )
    assert out.endswith("Students: 1 passed, 5 failed.\n")
    assert "class/README" in err
    book = gradebook()
    assert [row["Programs passed"] for row in book.values()] == list("320202")
    assert list(book["bob"].values())[-4:] == ["WA", "0", "1", "cells never mutate in Life<Cell>"]
    assert "Known mistake: cells never mutate" in Path("out/bob.txt").read_text()
    assert "Life.cpp:3: error" in Path("out/cy.txt").read_text()


def test_all_get_the_same_generated_inputs(life):
    for name in ("ann", "bob"):
        submit(name, "cksum >> inputs; exec yes")
    status, out, err = life("grade", *folders(), "--cell", "conway", *RUN)
    assert (status, out.count("OLE")) == (1, 2)
    assert "--seed" in err
    assert Path("class/ann/inputs").read_text() == Path("class/bob/inputs").read_text()
    assert len(set(Path("class/ann/inputs").read_text().splitlines())) == 3


def test_a_grid_file_is_split_by_kind_and_white_space_can_be_ignored(life):
    Path("a.in").write_text(oracle.grid_text(CASES[:2]))
    submit("ann", bug="blank-line")
    status, out, err = life("grade", "class/ann", "--cases", ".", "--ignore-whitespace", *RUN)
    assert (status, out.split()[:7]) == (
        0,
        ["Student", "Conway", "Cell", "Cause", "ann", "AC", "AC"],
    )
    assert "no input for LifeFredkin" in err


def test_names_stay_text(life):
    Path("a.in").write_text(PAIRS)
    names = ["=1+1", "007", "@x", "MARCH1", "true", 'a,\x1b"b', "zoë", "$(touch x)", "mary"]
    for name in names:
        Path("class", name).mkdir(parents=True)
    out = life("grade", *folders(), "--cases", "a.in", "--build", "true", "-o", "out", *RUN).out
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
    assert len(list(Path("out").glob("*.txt"))) == 3


@pytest.mark.parametrize("name", ["grades.csv", "grades-unfinished.csv"])
def test_an_interruption_keeps_what_is_done_and_any_whole_gradebook(tmp_path, name):
    (tmp_path / "a.in").write_text(PAIRS)
    (tmp_path / "out").mkdir()
    if name != "grades.csv":
        (tmp_path / "out/grades.csv").write_text("whole")
    submit("ann", root=tmp_path)
    bob = submit("bob", "echo $$ > draft; mv draft pid; exec sleep 600", root=tmp_path)
    flags = "--cases", "a.in", "-o", "out", "--time-limit", "600", "--cell", "cell"
    command = [*LIFE, "grade", "class/ann", "class/bob", *flags, *RUN]
    with subprocess.Popen(
        command, cwd=tmp_path, env=ENVIRONMENT, stdout=subprocess.PIPE
    ) as grading:
        begun = tmp_path / "out/ann.txt", bob / "pid"
        while grading.poll() is None and not all(path.exists() for path in begun):
            time.sleep(0.01)
        grading.send_signal(signal.SIGINT)
        assert b"ann      AC" in grading.stdout.read()
    assert grading.returncode == 130
    assert list(gradebook(tmp_path / "out" / name)) == ["ann"]
    assert ((tmp_path / "out/grades.csv").read_bytes() == b"whole") == (name != "grades.csv")
    with pytest.raises(ProcessLookupError):
        os.kill(int((bob / "pid").read_text()), 0)


def test_bad_usage(life):
    submit("ann")
    Path("a.in").write_text("1 oops")
    life("grade", "absent", *RUN).refused("absent")
    life("grade", "a.in", *RUN).refused("nothing to grade")
    life("grade", "class/ann", "--", "./run").refused("{kind}", "--cell")
    life("grade", "class/ann", "--cell", "seeds", *RUN).refused("course's kinds")
    life("grade", "class/ann", "--cases", "a.in", *RUN).refused("no input to grade with", "oops")
    life("grade", "class/ann").refused("-- and the command")
