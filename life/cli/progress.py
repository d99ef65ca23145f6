"""A line on the terminal that shows how far long work has come."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic


@contextmanager
def progress(total: int, prints: bool = True) -> Iterator[Callable[[int], None] | None]:
    """A function to tell of work done. None if nobody would see it, or it would mix with output."""
    if not (sys.stderr and sys.stderr.isatty()) or (prints and sys.stdout.isatty()):
        yield None
        return
    began = monotonic()
    due, done, line = began + 0.5, 0, ""

    def advance(amount: int) -> None:
        nonlocal due, done, line
        done += amount
        if done >= total:
            erase()  # before a result is printed over it
        elif (now := monotonic()) >= due:
            due, share = now + 0.1, done / total
            left = (now - began) * (1 - share) / share
            line = f"{share:4.0%} [{'#' * int(share * 30):30}] {left:.0f} s left".ljust(len(line))
            print(f"\r{line}", end="", file=sys.stderr, flush=True)

    def erase() -> None:
        nonlocal line
        if line:
            print(f"\r{' ' * len(line)}\r", end="", file=sys.stderr, flush=True)
        line = ""

    try:
        yield advance
    finally:
        erase()
