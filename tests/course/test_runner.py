import itertools
import threading

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life import ConwayCell
from life.course.case import Case
from life.course.reading import read_cases
from life.course.runner import Runner
from life.engine import choice
from life.engine.native import library
from life.engine.native.board import NativeBoard
from life.plumbing import pool
from life.plumbing.sharing import unwatched
from tests import oracle
from tests.support import ENGINES, NEEDS_COMPILER, ROOT, CountingCell, boards

CASES = st.lists(
    st.builds(lambda board, *run: (*board, *run), boards(), st.integers(0, 12), st.integers(1, 5)),
    min_size=1,
    max_size=6,
)


def solved(cases, engine, progress=unwatched):
    parsed = read_cases(oracle.grid_text(cases).encode(), "t.in")
    return b"".join(Runner(parsed, engine).transcript(progress)).decode()


def test_the_stored_output_is_the_oracles():
    cases = oracle.grid_cases((ROOT / "RunLife.in").read_text())
    assert (ROOT / "RunLife.out").read_bytes().decode() == oracle.transcript(cases)


@pytest.mark.parametrize("engine", ENGINES)
@settings(max_examples=15)
@given(CASES)
def test_transcripts(engine, cases):
    assert solved(cases, engine) == oracle.transcript(cases)


@NEEDS_COMPILER
@settings(max_examples=15)
@given(CASES)
def test_threads_keep_the_order_and_report_all_work(monkeypatch, cases):
    monkeypatch.setattr(Runner, "_worth_threads", lambda runner: True)
    monkeypatch.setattr(pool, "AHEAD", 100)
    done = []
    assert solved(cases, "native", done.append) == oracle.transcript(cases)
    assert sum(done) == sum(len(rows) * len(rows[0]) * (n - n % f) for _, rows, n, f in cases)


def test_threads_run_only_a_little_ahead_and_stop_with_the_reader():
    made, before = itertools.count(), threading.active_count()

    def stream(number, report):
        while number == 1:  # long work with no output
            report(1)
        while True:
            next(made)
            yield bytes(pool.AHEAD)

    pieces = pool.in_order(stream, 1000, unwatched)
    next(pieces)
    pieces.close()
    assert next(made) <= 2 * pool.cores() + 1
    assert threading.active_count() == before


@NEEDS_COMPILER
def test_many_cases_that_are_quick_alone_are_compiled_and_run_on_threads(
    fresh_library, monkeypatch
):
    live = "\n".join(["**" + "." * 198] * 2 + ["." * 200] * 198)
    runner = Runner([Case(ConwayCell, 200, 200, 2000, 2000, live)] * 20)
    (compilation,) = library.LIBRARY._building
    compilation.library(patience=60)
    threads_used, step = set(), NativeBoard.after

    def watched(board, steps):
        threads_used.add(threading.current_thread())
        return step(board, steps)

    monkeypatch.setattr(NativeBoard, "after", watched)
    assert b"".join(runner.transcript()).count(b"= 2000, Population = 4.") == 20
    assert threads_used
    assert threading.current_thread() not in threads_used


def test_a_cell_with_endless_states_is_never_given_to_the_compiler(monkeypatch):
    monkeypatch.setattr(choice, "COMPILING", 0)
    output = b"".join(Runner([Case(CountingCell, 1, 1, 1, 1, "*")]).transcript())
    assert output.endswith(b"Generation = 1, Population = 0.\n.\n")
