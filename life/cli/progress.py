"""A line on the terminal that shows how far long work has come, and advice to speed it up."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from life.plumbing import Progress, unwatched

from .streams import say, write_error

PATIENCE = 0.5  # seconds before anything is shown
WIDTH = 30


@contextmanager
def progress(total: int, prints: bool = True) -> Iterator[Progress]:
    """A function to tell of work done, which is shown if stderr is a terminal.

    If the work `prints` to the terminal too, there is no bar, since the two would mix.
    """
    if not (sys.stderr and sys.stderr.isatty()):
        yield unwatched
        return
    bar = Bar(total, hidden=prints and sys.stdout.isatty())
    try:
        yield bar.advance
    finally:
        bar.finish()


class Bar:
    """Drawn on stderr, at most ten times a second."""

    def __init__(self, total: int, hidden: bool) -> None:
        self._total, self._hidden = total, hidden
        self._began = monotonic()
        self._due = self._began + PATIENCE
        self._done, self._line, self._advised = 0, "", False

    def advance(self, amount: int) -> None:
        """Take in more work that is done."""
        self._done += amount
        if self._done >= self._total:
            self._erase()  # before a result is printed over it
        elif not self._hidden and (now := monotonic()) >= self._due:
            self._due = now + 0.1
            self._advise()
            share = self._done / self._total
            left = _duration((now - self._began) * (1 - share) / share)
            line = f"{share:4.0%} [{'#' * int(share * WIDTH):{WIDTH}}] {left} left"
            self._line = line.ljust(len(self._line))
            write_error(f"\r{self._line}")

    def finish(self) -> None:
        """Leave the line empty."""
        self._erase()
        if monotonic() > self._began + PATIENCE:
            self._advise()

    def _advise(self) -> None:
        from life.engine.native.library import LIBRARY  # a quick job never loads it

        if not self._advised and LIBRARY.failure:
            self._erase()
            say(f"the native engine would make this far faster, but {LIBRARY.failure}")
            self._advised = True

    def _erase(self) -> None:
        if self._line:
            write_error(f"\r{' ' * len(self._line)}\r")
        self._line = ""


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    if seconds < 7200:
        return f"{seconds / 60:.0f} min"
    # The open plane speeds up as it learns, so an early estimate may be astronomical.
    return f"{seconds / 3600:.0f} h" if seconds < 86_400 else "an unknown time"
