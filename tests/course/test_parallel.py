"""Cases on several cores."""

import itertools
import os
import signal
import subprocess
from pathlib import Path

import pytest
from hypothesis import given, settings

from life import Cell, ConwayCell
from life.course import parallel
from life.course.case import Case
from life.course.reading import read_cases
from life.plumbing import pool
from tests import oracle
from tests.course.test_runner import CASES
from tests.support import (
    ENVIRONMENT,
    LIFE,
    NEEDS_COMPILER,
    NEEDS_LINUX,
    CountingCell,
    HighLifeCell,
    eventually,
    has_ended,
    printed_by,
    random_rows,
)

LARGEST = Case(Cell, 200, 200, 2000, 200, pairs=[0, 0])
TWO_CORES = pytest.mark.skipif(pool.cores() < 2, reason="needs two cores")


def check_transcript(monkeypatch, workers, cases):
    monkeypatch.setattr(parallel, "_workers_for", lambda *_: workers)
    monkeypatch.setattr(parallel, "cores", lambda: 2)
    parsed, done = read_cases(oracle.grid_text(cases).encode(), "t.in"), []
    printed = b"".join(parallel.transcript(parsed, "auto", done.append))
    assert printed.decode() == oracle.transcript(cases)
    assert sum(done) == sum(len(rows) * len(rows[0]) * (n - n % f) for _, rows, n, f in cases)


@settings(max_examples=15)
@given(CASES)
def test_threads_keep_the_order_and_report_all_work(monkeypatch, cases):
    check_transcript(monkeypatch, "threads", cases)


def test_processes_that_cannot_start_change_nothing(monkeypatch):
    def refuse(*_, **__):
        raise BlockingIOError(11, "Resource temporarily unavailable")

    monkeypatch.setattr("multiprocessing.process.BaseProcess.start", refuse)
    check_transcript(monkeypatch, "processes", [("Cell", ["-20"], 3, 1), ("Cell", ["2-"], 2, 1)])


def test_workers_run_only_a_little_ahead_of_the_reader():
    parts = itertools.count()
    results = pool.in_order(str, parts, 2)
    assert [next(results), next(results)] == ["0", "1"]
    results.close()
    assert next(parts) == 6


@pytest.mark.parametrize(
    ("cases", "engine", "workers"),
    [
        pytest.param([LARGEST] * 100, "auto", "threads", marks=NEEDS_COMPILER),
        ([LARGEST] * 100, "bits", "processes"),
        ([LARGEST] * 100, "objects", None),
        ([LARGEST] * 2, "bits", None),
        ([LARGEST._replace(rows=3, columns=3, generations=99)] * 9000, "bits", None),
        pytest.param([LARGEST._replace(frequency=25)] * 100, "auto", None, marks=NEEDS_COMPILER),
        ([LARGEST._replace(frequency=1)] * 100, "auto", None),
        ([LARGEST._replace(generations=10**9, frequency=10**9)] * 100, "auto", None),
        ([LARGEST._replace(kind=HighLifeCell)] * 100, "bits", None),
        ([LARGEST._replace(kind=CountingCell)] * 100, "auto", None),
    ],
)
def test_which_cases_get_workers(cases, engine, workers):
    assert parallel._workers_for(cases, engine) == workers


def with_no_compiler(path):
    streams = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    variables = ENVIRONMENT | {"CC": "absent"}
    return subprocess.Popen([*LIFE, path], env=variables, start_new_session=True, **streams)


def test_the_main_job_in_processes(tmp_path):
    """A block is still, so the oracle need not step these large boards."""
    boards = [["." * n + "**" + "." * (198 - n)] * 2 + ["." * 200] * 198 for n in range(9)]
    cases = [("ConwayCell", rows, 2000, 2000) for rows in boards]
    (tmp_path / "a.in").write_text(oracle.grid_text(cases))
    parsed = read_cases((tmp_path / "a.in").read_bytes(), "a.in", ConwayCell)
    assert parallel._workers_for(parsed, "bits") == "processes"
    last = "Generation = 2000, Population = 4."
    answers = [[oracle.transcript([("ConwayCell", b, 0, 1)]), last, *b, ""] for b in boards]
    out, err = with_no_compiler(tmp_path / "a.in").communicate()
    assert (out.decode(), err) == ("\n".join(itertools.chain(*answers)), b"")


ENDINGS = {
    "Ctrl-C": (lambda process: os.killpg(process.pid, signal.SIGINT), 130),
    "terminated": (subprocess.Popen.terminate, 143),
    "all terminated": (lambda process: os.killpg(process.pid, signal.SIGTERM), 143),
    "killed": (subprocess.Popen.kill, -9),
    "no reader": (lambda process: process.stdout.close(), 0),
}


@pytest.fixture
def solver(tmp_path):
    """In the middle of a long file, and its workers."""
    case = "FredkinCell", random_rows("-0", 200, 200), 2000, 200
    (tmp_path / "a.in").write_text(oracle.grid_text([case] * 50))
    with with_no_compiler(tmp_path / "a.in") as process:
        assert process.stdout.readline() == b"*** Life<FredkinCell> 200x200 ***\n"
        workers = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
        assert len(workers) >= 2
        yield process, workers
    eventually(lambda: all(map(has_ended, workers)))


@NEEDS_LINUX
@TWO_CORES
@pytest.mark.parametrize(("end", "status"), ENDINGS.values(), ids=ENDINGS)
def test_no_worker_outlives_the_solver(solver, end, status):
    process, _ = solver
    end(process)
    if not process.stdout.closed:
        process.stdout.read()
    assert (process.stderr.read(), process.wait()) == (b"", status)


@NEEDS_LINUX
@TWO_CORES
def test_a_killed_worker_is_one_line(solver):
    process, workers = solver
    os.kill(int(workers[-1]), signal.SIGKILL)
    process.stdout.read()
    message = b"life: a worker process was killed, perhaps for lack of memory\n"
    assert (process.stderr.read(), process.wait()) == (message, 2)


def test_a_workers_error_reaches_the_caller():
    script = """if True:
        from life.plumbing.processes import in_processes
        with in_processes(int, 2) as elsewhere:
            try:
                elsewhere("x")
            except ValueError:
                print(elsewhere("7"), end="")
    """
    assert printed_by(script) == b"7"
