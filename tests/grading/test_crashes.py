"""A class of real C++ programs, built by the compilers themselves."""

import shutil
from pathlib import Path

import pytest

from tests.grading.classes import NEEDS_TOOLS, gradebook, write
from tests.grading.marks import slow

pytestmark = NEEDS_TOOLS

SOURCE = Path(__file__).parent / "programs" / "conway.cpp"
SANITIZED = "-g -fsanitize=address,undefined"
MAC_OBJECT = b"\xcf\xfa\xed\xfe\x0c\0\0\1" + bytes(200)
# The second case has one row, which brings the fault out.
CASES = "2\n\n2 2\n1\n0 0\n1 1\n\n1 3\n1\n0 1\n1 1\n"


def place_of(code):
    lines = SOURCE.read_text().splitlines()
    return next(f"Life.cpp:{n}" for n, line in enumerate(lines, 1) if code in line)


def graded(life, compiler, flags, source=None):
    if not shutil.which(compiler):
        pytest.skip(f"needs {compiler}")
    Path("a.in").write_text(CASES)
    write(
        "class/Ann Lee/c++", {"Life.cpp": source or SOURCE.read_text(), "build/Mac.o": MAC_OBJECT}
    )
    options = "--cases", "a.in", "--cell", "conway", "--time-limit", 60, "-o", "out"
    build = f"cd c++/build; rm old.o; {compiler} {flags} ../Life.cpp -o ../../run"
    table = life("grade", "class/Ann Lee", "--build", build, *options, "--", "./run").out
    row = gradebook()["Ann Lee"]
    if "-fsanitize" in flags and row["Conway verdict"] == "CE":
        pytest.skip(f"needs the sanitizers of {compiler}")
    assert row["Conway cause"].partition("; warning")[0][:100] in table
    return row, Path("out/Ann Lee.txt").read_text()


@pytest.fixture(autouse=True)
def few_runs(monkeypatch):
    monkeypatch.setattr("life.grading.classroom.marking.RUNS", 3)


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
    assert row["Conway cause"].partition("; warning")[0] == f"run-time error: {cause}"


OVERFLOW = "volatile int x = 2147483647; x = x + 1;"
WARNED = "; warning: undefined behavior: signed integer overflow"
BAD_ADDRESS = "*(volatile int *)64 = 1;"
UB = "-g -fsanitize=undefined"


@pytest.mark.parametrize(
    ("compiler", "flags", "body", "cause"),
    [
        ("g++", UB, f"{OVERFLOW} return 3;", f"it exited with status 3{WARNED}"),
        slow("g++", UB, f"{OVERFLOW} return 1;", f"it exited with status 1{WARNED}"),
        slow(
            "g++",
            UB,
            OVERFLOW + BAD_ADDRESS,
            f"it was killed by signal 11 (Segmentation fault){WARNED}",
        ),
        slow("g++", SANITIZED, OVERFLOW + BAD_ADDRESS, f"SEGV{WARNED}"),
        slow("clang++", UB, OVERFLOW + BAD_ADDRESS, f"SEGV{WARNED}"),
        slow(
            "g++",
            UB,
            f"{OVERFLOW} int *p = 0; return *p;",
            f"undefined behavior: load of null pointer{WARNED}",
        ),
        slow(
            "g++",
            f"{UB} -fno-sanitize-recover=all",
            OVERFLOW,
            "undefined behavior: signed integer overflow",
        ),
        slow(
            "g++",
            "-include assert.h",
            "struct Life { void alloc() { assert(0); } }; Life().alloc();",
            "failed assertion: 0",
        ),
        slow("g++", "", 'fputs("reading...", stderr); throw 7;', "uncaught exception: int"),
        slow(
            "g++",
            "-O2 -D_FORTIFY_SOURCE=2",
            'char word[4]; strcpy(word, getenv("HOME")); puts(word);',
            "memory error: buffer overflow",
        ),
        slow(
            "g++",
            "",
            "long *p = (long *)malloc(24); p[3] = 64; malloc(100000);",
            "memory error: the heap is damaged",
        ),
    ],
)
def test_a_crash_is_blamed_on_what_ended_the_program(life, compiler, flags, body, cause):
    includes = "-w -include stdio.h -include stdlib.h -include string.h"
    row, report = graded(life, compiler, f"{flags} {includes}", f"int main() {{ {body} }}")
    assert row["Conway cause"] == f"run-time error: {cause}"
    if cause.startswith("SEGV"):
        assert report.count("in main, Life.cpp:1") == 2  # for the crash, and for the warning


@pytest.mark.parametrize(
    "line",
    [
        "run: malloc.c:2379: sysmalloc: Assertion `(old_top == initial_top (av))' failed.",
        "Fatal glibc error: malloc.c:2599 (sysmalloc): assertion failed: (old_top == 0)",
    ],
)
def test_a_damaged_heap_in_the_words_of_older_and_newer_glibc(life, line):
    Path("a.in").write_text(CASES)
    command = "sh", "-c", 'echo "$0" >&2; kill -ABRT $$', line
    out = life("judge", "a.in", "--cell", "conway", "--", *command).out
    assert "Memory error: the heap is damaged" in out
    assert "rebuild with " + SANITIZED in out


@pytest.mark.slow
def test_without_debugging_information_the_flag_is_named(life):
    row, report = graded(life, "g++", "-fsanitize=address -DBUG=USE_AFTER_FREE")
    assert row["Conway cause"] == "run-time error: heap-use-after-free"
    assert "Rebuild with -g to see where" in report


@pytest.mark.parametrize(
    ("bug", "cause", "advised"),
    [
        ("NULL_POINTER", "it was killed by signal 11 (Segmentation fault)", True),
        slow("DOUBLE_FREE", "memory error: the heap is damaged", True),
        slow("ASSERT", "failed assertion: BUG != ASSERT && rows", False),
        slow("THROW", "uncaught exception: std::out_of_range", False),
    ],
)
def test_a_crash_without_a_sanitizer(life, bug, cause, advised):
    row, report = graded(life, "g++", f"-DBUG={bug}")
    assert (row["Conway cause"], row["Score"]) == (f"run-time error: {cause}", "50")
    assert ("memory error. To find it, rebuild with " + SANITIZED in report) == advised


@pytest.mark.parametrize("compiler", ["g++", slow("clang++")])
@pytest.mark.parametrize(
    ("flags", "source", "cause"),
    [
        ("-g", "int f(); int main() { return f(); }", "undefined reference to `f()'"),
        ("Mac.o", "int main() {}", "Mac.o: file not recognized"),
        slow("-lgtest9", "int main() {}", "cannot find -lgtest9"),
        (
            "",
            '#warning "first"\nint main() { return "error: "[x] + y; }',
            "../Life.cpp:2:31: error",
        ),
    ],
)
def test_the_first_error_of_a_build(life, compiler, flags, source, cause):
    row, _ = graded(life, compiler, f"-fdiagnostics-color=always {flags}", source)
    assert row["Conway cause"].startswith(f"doesn't build: {cause}")
