"""A line on the terminal that shows how far long work has come."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from life.engine.timeline import Progress


@contextmanager
def progress(total: int, prints: bool = True) -> Iterator[Progress | None]:
    """A function to tell of work done, or None if stderr is no terminal.

    If the work `prints` to the terminal too, there is no bar, since the two would mix.
    """
    if not (sys.stderr and sys.stderr.isatty()):
        yield None
        return
    from life.cli.bar import Bar

    bar = Bar(total, hidden=prints and sys.stdout.isatty())
    try:
        yield bar.advance
    finally:
        bar.finish()
