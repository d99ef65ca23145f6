import re
import signal
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

from life.course.reading import read_cases
from tests.grading.marks import slow
from tests.support import ENVIRONMENT, LIFE, NEEDS_LINUX, eventually, has_ended

PYTHON = [sys.executable, "-I", "-S"]
SOLVER = [*PYTHON, Path(__file__).parent / "programs" / "solver.py"]
PAIRS = "1\n\n2 2\n1\n0 0\n1 1\n"


def judge(life, kind, bug, *flags):
    limits = "--seed", 1, "--time-limit", 60
    return life("judge", "--cell", kind, *limits, *flags, "--", *SOLVER, kind, bug)


def shrunk_case(out):
    text = re.search(r"on this input:\n((?: {10}.*\n|\n)+)", out)[1]
    (case,) = read_cases(text.encode(), "shrunk")
    return case


@pytest.mark.parametrize("kind", ["ConwayCell", "FredkinCell", "Cell"])
@pytest.mark.parametrize("form", ["coordinates", "grid"])
def test_a_right_solver_passes(life, in_process, kind, form):
    status, out, _ = judge(life, kind, "", "--format", form)
    assert (status, out[:2]) == (0, "AC")


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["ConwayCell", "FredkinCell", "Cell"])
@pytest.mark.parametrize("form", ["coordinates", "grid"])
def test_a_right_solver_passes_as_a_process(life, kind, form):
    status, out, _ = judge(life, kind, "", "--format", form)
    assert status == 0
    assert len(re.findall(r"^AC +[\d.]+ s +\d+ MB  generated", out, re.M)) == 3


@pytest.mark.parametrize(
    ("kind", "bug", "form", "diagnosis"),
    [
        ("FredkinCell", "age-reset", "coordinates", "age is reset when it dies"),
        slow("Cell", "age-reset", "coordinates", "age is reset when it dies"),
        ("Cell", "birth-age", "coordinates", "also rises when it is born"),
        ("Cell", "immortal", "coordinates", "a mutated cell never dies"),
        ("Cell", "old-mutates", "grid", "read in at age 2 or more mutates"),
        ("FredkinCell", "fredkin-mutates", "coordinates", "mutate in Life<FredkinCell>"),
        ("Cell", "never", "coordinates", "never mutate in Life<Cell>"),
        ("Cell", "late", "coordinates", "a generation late"),
        ("FredkinCell", "early-plus", "coordinates", "at the wrong age"),
        ("FredkinCell", "two-digits", "coordinates", "at the wrong age"),
        slow("FredkinCell", "past-nine", "coordinates", "at the wrong age"),
        ("Cell", "push", "coordinates", "counted by its own neighborhood"),
        ("Cell", "push+as-worded", "coordinates", "counted by its own neighborhood"),
        ("FredkinCell", "diagonals+as-worded", "coordinates", "count their diagonal neighbors"),
        ("Cell", "no-corners", "coordinates", "Conway cells count no diagonal neighbors"),
        slow("ConwayCell", "no-corners", "coordinates", "Conway cells count no diagonal neighbors"),
        ("ConwayCell", "wrap", "coordinates", "edges wrap around"),
        ("FredkinCell", "diagonals", "coordinates", "count their diagonal neighbors"),
        ("Cell", "blind", "coordinates", "don't count diagonal Fredkin cells"),
        ("ConwayCell", "in-place", "coordinates", "updated in place"),
        slow("Cell", "in-place", "grid", "updated in place"),
        ("ConwayCell", "swapped", "coordinates", "rows and columns are swapped"),
        ("ConwayCell", "repeats", "coordinates", "repeated pair is counted twice"),
        ("FredkinCell", "last-digit", "coordinates", "only an age's last digit is printed"),
        ("FredkinCell", "lost-ages", "grid", "starting age is printed in generation 0, but stored"),
        slow("Cell", "lost-ages", "grid", "starting age is printed in generation 0, but stored"),
    ],
)
def test_a_wrong_solver_is_diagnosed_on_a_small_case(life, in_process, kind, bug, form, diagnosis):
    status, out, _ = judge(life, kind, bug, "--format", form)
    assert (status, out[:2]) == (1, "WA")
    (named,) = re.findall(r"Known mistake: (.*)\. It fits every case\.", out)
    assert diagnosis in named
    assert not re.search("No known mistake|But:", out)
    case = shrunk_case(out)
    assert max(case.rows, case.columns) <= 5
    assert len(case.live()) + len(re.findall(r"[0-9+*]", case.grid)) <= 6


@pytest.mark.parametrize(
    ("bug", "words"), [("last-frame", "an extra frame"), ("blank-line", "White space only")]
)
def test_layout_and_white_space(life, in_process, bug, words):
    out = judge(life, "Cell", bug).out
    assert words in out
    assert (shrunk_case(out).rows, shrunk_case(out).columns) == (1, 1)


def test_the_program_of_another_kind(life, in_process):
    out = life("judge", "--cell", "conway", "--time-limit", 60, "--", *SOLVER, "Cell").out
    assert "this is the output of Life<Cell>" in out


@pytest.mark.parametrize("as_process", [False, slow(True)])
def test_a_crash_is_shrunk_and_its_bytes_stay_text(life, request, monkeypatch, as_process):
    if not as_process:
        request.getfixturevalue("in_process")
        monkeypatch.setattr("life.grading.judge.inputs.GENERATED", 3)
    status, out, _ = judge(life, "Cell", "crash", "--junit", "report.xml")
    assert (status, out[:3]) == (1, "RTE")
    assert (shrunk_case(out).rows, shrunk_case(out).columns) == (1, 3)
    assert r"index \x1b[31mout\x00 of range" in out
    suite = ElementTree.parse("report.xml").find("testsuite")
    assert (suite.get("tests"), suite.get("failures")) == ("3", "3")
    assert r"\x1b[31m" in suite.find("testcase/failure").text


def misbehaving(life, script, *flags):
    Path("a.in").write_text(PAIRS)
    Path("b.in").write_text(PAIRS)
    result = life("judge", "a.in", "b.in", "--cell", "conway", *flags, "--", *PYTHON, "-c", script)
    assert result.status == 1
    assert "0 passed, 2 failed" in result.out  # judging went on
    return result.out


@pytest.mark.parametrize(
    ("verdict", "script", "flags"),
    [
        ("TLE", "while True: pass", ["--time-limit", 0.2]),
        ("TLE", "import os, time; os.close(1); os.close(2); time.sleep(60)", ["--time-limit", 0.2]),
        ("OLE", "while True: print('x' * 9999)", ["--time-limit", 60]),
        (
            "MLE",
            "import time; x = b'x' * 10**8; time.sleep(60)",
            ["--memory-limit", 50, "--time-limit", 30],
        ),
        ("RTE", "import os; os.abort()", []),
        ("WA", r"import os; os.write(1, b'\xff\x00\x1b[2J]]>')", []),
        ("WA", "pass", []),
    ],
)
def test_verdicts(life, monkeypatch, verdict, script, flags):
    monkeypatch.setattr("life.grading.judge.execution.Limits.hang", property(lambda x: 2 * x.time))
    out = misbehaving(life, script, *flags, "--junit", "report.xml")
    assert out.startswith(verdict)
    assert out.replace("\n", "").isprintable()
    assert ElementTree.parse("report.xml").find(".//failure").get("message").startswith(verdict)


@NEEDS_LINUX
def test_a_child_left_running_is_ended(life):
    script = """if True:
        import os, time
        if pid := os.fork():
            os.setpgid(pid, pid)
            print(pid, file=open("children", "a"))
        else:
            time.sleep(600)
    """
    misbehaving(life, script)
    children = Path("children").read_text().split()
    eventually(lambda: all(map(has_ended, children)))


def test_the_judge_works_where_its_parent_ignores_children(tmp_path):
    (tmp_path / "a.in").write_text(PAIRS)
    done = subprocess.run(
        [*LIFE, "judge", "a.in", "--cell", "cell", "--", "sh", "-c", "exit 3"],
        cwd=tmp_path,
        env=ENVIRONMENT,
        capture_output=True,
        preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN),
    )
    assert (done.returncode, b"exited with status 3" in done.stdout) == (1, True)


@pytest.mark.parametrize(
    ("number", "status"),
    [slow(signal.SIGINT, 130), (signal.SIGTERM, 143), slow(signal.SIGHUP, 129)],
)
def test_stopping_the_judge_ends_the_program(tmp_path, number, status):
    script = "echo $$ > draft; mv draft pid; exec sleep 600"
    command = [*LIFE, "judge", "--cell", "cell", "--time-limit", "600", "--", "sh", "-c", script]
    with subprocess.Popen(command, cwd=tmp_path, env=ENVIRONMENT) as judging:
        while judging.poll() is None and not (tmp_path / "pid").exists():
            time.sleep(0.01)
        judging.send_signal(number)
    assert judging.returncode == status
    eventually(lambda: has_ended(int((tmp_path / "pid").read_text())))


def test_the_kind_comes_from_the_commands_name_and_other_files_are_skipped(life):
    program = Path("run_LifeFredkin")
    program.write_text(f"#!/bin/sh\nexec {' '.join(map(str, SOLVER))} FredkinCell\n")
    program.chmod(0o755)
    for name, text in {
        "a-LifeFredkin.in": PAIRS,
        "b-LifeCell.in": PAIRS,
        "c.in": "1 oops",
        "d.in": PAIRS,
    }.items():
        Path(name).write_text(text)
    Path("e.in").write_text(f"fredkin 1 1 {10**12} 1\n0")
    status, out, _ = life("judge", ".", "--time-limit", 60, "--", "./run_LifeFredkin")
    found = {name: label for label, name in re.findall(r"(?m)^(\w+) .*?\./(\w)", out)}
    assert (status, found) == (0, {"a": "AC", "b": "skip", "c": "skip", "d": "AC", "e": "skip"})
    life("judge", "--", "run_LifeFredkin").refused("cannot start", "try ./run_LifeFredkin")


def test_grid_cases_need_no_kind(life, in_process):
    assert life("judge", "--format", "grid", "--time-limit", 60, "--", *SOLVER, "-").status == 0


def test_bad_usage_is_not_the_students_verdict(life):
    Path("a.in").write_text(PAIRS)
    life("judge", "--", "true").refused("--cell")
    life("judge", "a.in", "--", "true").refused("--cell")
    life("judge", "--", "env", "-C", "cell", "./Fredkin").refused("several kinds")
    life("judge", "--cell", "cell").refused("-- and the command")
    life("judge", "--cell", "cell", "--", "./absent; echo hi").refused(
        "cannot start ./absent; echo hi"
    )
    life("judge", "absent.in", "--cell", "cell", "--", "true").refused("absent.in")
