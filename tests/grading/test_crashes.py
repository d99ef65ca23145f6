"""A class of real C++ programs, built by the compilers themselves."""

import shutil
from pathlib import Path

import pytest

from tests.grading.marks import slow
from tests.grading.test_grade import folders, gradebook

SOURCE = Path(__file__).parent / "programs" / "conway.cpp"
SANITIZED = "-g -fsanitize=address,undefined"
# The second case has one row, which brings the fault out.
CASES = "2\n\n2 2\n1\n0 0\n1 1\n\n1 3\n1\n0 1\n1 1\n"


def place_of(code):
    lines = SOURCE.read_text().splitlines()
    return next(f"Life.cpp:{n}" for n, line in enumerate(lines, 1) if code in line)


def graded(life, compiler, flags, source=None):
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")
    Path("a.in").write_text(CASES)
    Path("class/Ann Lee/build").mkdir(parents=True)
    Path("class/Ann Lee/Life.cpp").write_text(source or SOURCE.read_text())
    options = "--cases", "a.in", "--cell", "conway", "--time-limit", 60, "-o", "out"
    build = f"cd build; rm old.o; {compiler} {flags} ../Life.cpp -o ../run"
    table = life("grade", *folders(), "--build", build, *options, "--", "./run").out
    row = gradebook()["Ann Lee"]
    if "-fsanitize" in flags and row["Conway verdict"] == "CE":
        pytest.skip(f"needs the sanitizers of {compiler}")
    assert row["Conway cause"][:100] in table
    return row, Path("out/Ann Lee.txt").read_text()


@pytest.fixture(autouse=True)
def few_runs(monkeypatch):
    monkeypatch.setattr("life.grading.classroom.RUNS", 3)


@pytest.mark.parametrize("compiler", [slow("g++"), slow("clang++")])
@pytest.mark.parametrize(
    ("bug", "verdict", "cause", "function", "code"),
    [
        ("USE_AFTER_FREE", "RTE", "heap-use-after-free", "Cell::count() const", "return *alive"),
        ("DOUBLE_FREE", "RTE", "double-free", "Cell::drop()", "delete alive"),
        ("LEAK", "RTE", "memory leak", "Cell::Cell()", "new bool"),
        ("OVERFLOW", "AC", "undefined behavior: signed integer overflow", "misbehave", "INT_MAX"),
        ("ASSERT", "RTE", "failed assertion: BUG != ASSERT && rows", "misbehave", "assert(BUG"),
        ("THROW", "RTE", "uncaught exception: std::out_of_range", "misbehave", "cells.at"),
    ],
)
def test_a_sanitizers_finding(life, compiler, bug, verdict, cause, function, code):
    row, report = graded(life, compiler, f"{SANITIZED} -DBUG={bug}")
    category = "run-time error" if verdict == "RTE" else "warning"
    assert (row["Conway verdict"], row["Conway cause"]) == (verdict, f"{category}: {cause}")
    first_frame = next(line for line in report.splitlines() if line.split()[:1] == ["in"])
    assert function in first_frame
    assert first_frame.endswith(place_of(code))
    assert "Shadow" not in report
    assert "rebuild" not in report.lower()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("int n; int *p = &n; delete p;", "bad-free"),
        ("volatile int zero = 0; return 100 / zero;", "undefined behavior: division by zero"),
        ("int a[3], n = 5; return a[n];", "stack-buffer-overflow"),
    ],
)
def test_a_finding_has_the_name_that_tells_most(life, body, cause):
    row, _ = graded(life, "g++", SANITIZED, f"int main() {{ {body} }}")
    assert row["Conway cause"] == f"run-time error: {cause}"


@pytest.mark.slow
def test_without_debugging_information_the_flag_is_named(life):
    row, report = graded(life, "g++", "-fsanitize=address -DBUG=USE_AFTER_FREE")
    assert row["Conway cause"] == "run-time error: heap-use-after-free"
    assert "Rebuild with -g to see where" in report


@pytest.mark.parametrize(
    ("bug", "cause", "advised"),
    [
        ("NULL_POINTER", "it was killed by signal 11 (Segmentation fault)", True),
        slow("DOUBLE_FREE", "it was killed by signal 6 (Aborted)", True),
        slow("ASSERT", "failed assertion: BUG != ASSERT && rows", False),
        slow("THROW", "uncaught exception: std::out_of_range", False),
    ],
)
def test_a_crash_without_a_sanitizer(life, bug, cause, advised):
    row, report = graded(life, "g++", f"-DBUG={bug}")
    assert (row["Conway cause"], row["score"]) == (f"run-time error: {cause}", "50")
    assert ("memory error. To find it, rebuild with " + SANITIZED in report) == advised


@pytest.mark.parametrize("compiler", ["g++", slow("clang++")])
@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("int f(); int main() { return f(); }", "undefined reference to `f()'"),
        ('#warning "first"\nint main() { return "error: "[x] + y; }', "Life.cpp:2:31: error: "),
    ],
)
def test_the_first_error_of_a_build(life, compiler, source, words):
    row, _ = graded(life, compiler, "-fdiagnostics-color=always", source)
    assert row["Conway cause"].startswith("doesn't build: ")
    assert words in row["Conway cause"]
