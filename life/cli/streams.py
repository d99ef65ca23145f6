"""Writing to stdout and stderr, either of which may be closed, full, or a pipe with no reader."""

import errno
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import TextIO

from life.plumbing import Progress, ignore, visible


def output(pieces: Iterable[bytes]) -> None:
    """Write bytes to stdout, through a buffer that loses none also where Python runs unbuffered."""
    with open(sys.stdout.fileno(), "wb", 1 << 15, closefd=False) as file:
        file.writelines(pieces)


def say(*messages: str) -> None:
    """Write a line to stderr for each, with control characters spelled out."""
    for message in messages:
        _write_error(f"life: {visible(message)}\n")


def _write_error(text: str) -> None:
    """Write to stderr if that can be done. A lost note must never cost the result."""
    try:
        if sys.stderr:
            print(text, end="", file=sys.stderr, flush=True)
    except OSError:
        drop(sys.stderr)


def drop(stream: TextIO) -> None:
    """Send a stream nowhere from now on, so that Python doesn't fail at it again on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def reader_has_gone(error: OSError) -> bool:
    """Whether stdout is a closed pipe. That error names no file, and on Windows it is EINVAL."""
    closed = errno.EINVAL if sys.platform == "win32" else errno.EPIPE
    return error.errno in (errno.EPIPE, closed) and not error.filename


@contextmanager
def progress(total: int, prints: bool = True) -> Iterator[Progress]:
    """A function to tell of work done, which is shown if stderr is a terminal.

    If the work `prints` to the terminal too, there is no bar, since the two would mix.
    """
    if not (sys.stderr and sys.stderr.isatty()):
        yield ignore
        return
    from .bar import Bar

    bar = Bar(total, hidden=prints and sys.stdout.isatty(), write=_write_error, say=say)
    try:
        yield bar.advance
    finally:
        bar.finish()
