"""What several test modules share."""

import os
import random
import subprocess
import sys
import time
from pathlib import Path

import pytest
from hypothesis import strategies as st

from life import AbstractCell, ConwayCell
from life.engine.native.compiler import find_compiler
from tests import oracle

ROOT = Path(__file__).parent.parent
LIFE = [sys.executable, "-m", "life"]
ENVIRONMENT = {**os.environ, "PYTHONPATH": str(ROOT)}


def _has_compiler():
    try:
        return bool(find_compiler())
    except ImportError:
        return False


NEEDS_COMPILER = pytest.mark.skipif(
    not _has_compiler(), reason="the native engine needs a C compiler"
)
NEEDS_POSIX = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX system")
NEEDS_LINUX = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux")
FAST_ENGINES = ["bits", pytest.param("native", marks=NEEDS_COMPILER)]
ENGINES = ["objects", *FAST_ENGINES]


def printed_by(script):
    """The stdout of a Python script, in a process of its own."""
    command = [sys.executable, "-c", script]
    return subprocess.run(command, env=ENVIRONMENT, capture_output=True, timeout=60).stdout


def eventually(is_done):
    """Wait for what another process does. The deadline only keeps a failure from hanging."""
    deadline = time.monotonic() + 60
    while not is_done():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def has_ended(pid):
    """Also if the process lingers until someone waits for it."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().split()[2] == "Z"
    except (FileNotFoundError, ProcessLookupError):
        return True


class HighLifeCell(ConwayCell):
    def evolve(self, neighbors):
        return self._with(alive=neighbors.total in ((2, 3) if self._alive else (3, 6)))


class CountingCell(ConwayCell):
    """Counts the generations for ever, so it has endless states."""

    def __init__(self, alive=False):
        super().__init__(alive)
        self._ticks = 0

    def evolve(self, neighbors):
        return super().evolve(neighbors)._with(ticks=self._ticks + 1)


class WireWorld(AbstractCell):
    """Empty, an electron's head, its tail, or wire."""

    COLORS = ["#fffff0", "#0080ff", "#ff4000", "#ffd700"]  # noqa: RUF012

    def __init__(self, state=0):
        super().__init__(state == 1)
        self._state = state

    @classmethod
    def alphabet(cls):
        return tuple(map(cls, range(4)))

    def evolve(self, neighbors):
        return WireWorld([0, 2, 3, 1 if neighbors.total in (1, 2) else 3][self._state])

    def __str__(self):
        return ".Ht="[self._state]

    def display_color(self):
        return self.COLORS[self._state]


def table_kind(table, living, symbols):
    """A kind whose state n goes to `table[n][orthogonal][diagonal]`."""

    class TableCell(AbstractCell):
        def __init__(self, state):
            super().__init__(living[state])
            self._state = state

        @classmethod
        def alphabet(cls):
            return tuple(map(cls, range(len(table))))

        def evolve(self, neighbors):
            return TableCell(table[self._state][neighbors.orthogonal][neighbors.diagonal])

        def __str__(self):
            return symbols[self._state]

    return TableCell


def random_rows(symbols, height, width, seed=0):
    """Half background, and half any other symbol."""
    weights = [len(symbols) - 1] + [1] * (len(symbols) - 1)
    draw = random.Random(seed).choices
    return ["".join(draw(symbols, weights, k=width)) for _ in range(height)]


@st.composite
def boards(draw, heights=st.integers(1, 7), widths=st.integers(1, 9)):  # noqa: B008
    """A kind's name, and rows of its symbols: all of them, or only the first two."""
    kind = draw(st.sampled_from(sorted(oracle.SYMBOLS)))
    symbols = oracle.SYMBOLS[kind][: draw(st.sampled_from([2, None]))]
    return kind, random_rows(symbols, draw(heights), draw(widths), draw(st.integers(0, 10**6)))
