"""Letting a command tidy up when it is told to stop."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def tidy_on_signals() -> Iterator[None]:
    """Turn the signals that end a process into an exit, which runs `finally` blocks."""
    endings = [getattr(signal, name, None) for name in ("SIGTERM", "SIGHUP", "SIGQUIT")]
    # One that is ignored, as under nohup, stays so.
    deadly = [number for number in endings if number and signal.getsignal(number) == signal.SIG_DFL]
    for number in deadly:
        signal.signal(number, lambda number, _: sys.exit(128 + number))
    try:
        yield
    finally:
        for number in deadly:
            signal.signal(number, signal.SIG_DFL)
