import io
import signal
import sys
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from life.cli import main
from life.engine import choice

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
    choice._workload_of.cache_clear()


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
