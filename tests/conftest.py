import io
import signal
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from life.cli import main
from life.engine import choice
from life.engine.plane import tree
from life.plumbing.weak import WeakValues

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# A test run started in the background ignores these, and so would the commands that it starts.
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGTSTP, signal.SIG_DFL)
signal.signal(signal.SIGHUP, signal.SIG_DFL)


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
def fresh_library(monkeypatch):
    """As if this process had compiled nothing yet."""
    for name, empty in (("_building", {}), ("_loaded", {}), ("_failures", [])):
        monkeypatch.setattr(f"life.engine.native.library.{name}", empty)
    choice._compiling_of.cache_clear()


@pytest.fixture
def force_shape(monkeypatch):
    """Call it with "tree" or "leaves", and the open plane has that shape from its next step on."""

    def force(shape):
        def best_shape(chooser, board, steps, kernels):
            is_kept = (board.is_tree, board.kernels) == (shape == "tree", kernels)
            return board if is_kept else chooser._shaped(board, shape == "tree", kernels)

        monkeypatch.setattr(choice.Choice, "_best_shape", best_shape)

    return force


@pytest.fixture
def always_a_tree(force_shape, monkeypatch):
    """In an arena that no earlier test has used."""
    force_shape("tree")
    monkeypatch.setattr(tree, "_homes", WeakValues())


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
