import atexit
import io
import os
import shutil
import signal
import sys
import tempfile
import threading
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from life.cli import main
from life.engine import choice, race
from life.engine.native import library
from life.engine.plane import tree
from life.plumbing import pool
from life.space.forest import WeakValues

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# The tests share a cache of kernels, which starts empty and is not the user's.
if "PYTEST_XDIST_WORKER" not in os.environ:
    os.environ["XDG_CACHE_HOME"] = tempfile.mkdtemp(prefix="life-tests-")
    atexit.register(shutil.rmtree, os.environ["XDG_CACHE_HOME"], ignore_errors=True)

# A test run started in the background ignores these, and so would the commands that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)
if os.name == "posix":
    signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
else:  # these need a pseudo-terminal or sh throughout, or run the judge
    collect_ignore = ["terminal/test_screen.py", "engine/test_compiler.py", "pages/test_index.py"]
    collect_ignore += [
        f"grading/test_{name}.py"
        for name in ("class", "crashes", "grade", "gradebook", "investigation", "judge", "running")
    ]


class Result(NamedTuple):
    status: int
    out: str
    err: str

    def refused(self, *phrases):
        """Bad input gets status 2, no output, and one line that has these phrases."""
        assert (self.status, self.out) == (2, "")
        assert self.err.startswith("life: ")
        assert self.err.count("\n") == 1
        for phrase in phrases:
            assert phrase in self.err


@pytest.fixture
def fresh_library(monkeypatch, tmp_path):
    """As if nothing had ever been compiled."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(library, "LIBRARY", library.Library())
    choice._workload_of.cache_clear()


@pytest.fixture
def no_threads(monkeypatch):
    """No thread can start, unless the test puts an item for each into the list that this gives."""
    allowed, start = [], threading.Thread.start

    def start_if_allowed(thread):
        if not allowed:
            raise RuntimeError("can't start new thread")
        allowed.pop()
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", start_if_allowed)
    pool._threads_of.cache_clear()
    yield allowed
    pool._threads_of.cache_clear()


@pytest.fixture
def force_shape(monkeypatch):
    """Call it with "tree" or "leaves", and the plane in C has that shape from its next step on."""

    def force(shape):
        def best_board(chooser, board, steps, kernels):
            is_kept = (board.is_tree, board.kernels) == (shape == "tree", kernels)
            return board if is_kept else chooser._converted(board, shape == "tree", kernels)

        monkeypatch.setattr(race.Race, "_best_board", best_board)

    return force


@pytest.fixture
def always_a_tree(force_shape, monkeypatch):
    """In an arena that no earlier test has used."""
    force_shape("tree")
    monkeypatch.setattr("life.engine.race.MOST_TILES", 0)  # even if it outgrows the budget
    monkeypatch.setattr(tree, "_shared_arenas", WeakValues())


@pytest.fixture
def life(capfdbinary, monkeypatch, tmp_path):
    """Runs the command line in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(*arguments, stdin=""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        status = main([str(argument) for argument in arguments])
        out, err = capfdbinary.readouterr()
        return Result(status, out.decode(), err.decode())

    return run
