"""A line on the terminal that shows how far long work has come, and advice to speed it up."""

from collections.abc import Callable
from time import monotonic

DELAY = 0.5  # seconds before anything is shown
WIDTH = 30
Writer = Callable[[str], None]


class Bar:
    """Drawn on stderr, at most ten times a second."""

    def __init__(self, total: int, hidden: bool, write: Writer, say: Writer) -> None:
        """`write` is for the bar itself, and `say` for a message."""
        self._total, self._hidden, self._write, self._say = total, hidden, write, say
        self._began = monotonic()
        self._due = self._began + DELAY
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
            self._write(f"\r{self._line}")

    def finish(self) -> None:
        """Leave the line empty."""
        self._erase()
        if monotonic() > self._began + DELAY:
            self._advise()

    def _advise(self) -> None:
        from life.engine.native.library import LIBRARY  # a quick job never loads it

        if not self._advised and LIBRARY.failure:
            self._erase()
            self._say(f"the native engine would make this far faster, but {LIBRARY.failure}")
            self._advised = True

    def _erase(self) -> None:
        if self._line:
            self._write(f"\r{' ' * len(self._line)}\r")
        self._line = ""


def _duration(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    if seconds < 7200:
        return f"{seconds / 60:.0f} min"
    # The open plane speeds up as it learns, so an early estimate may be astronomical.
    return f"{seconds / 3600:.0f} h" if seconds < 86_400 else "an unknown time"
