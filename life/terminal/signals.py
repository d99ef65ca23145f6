"""Signals as events, which end a wait at once but never break into half a frame."""

import signal
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

_NAMES = "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP", "SIGCONT", "SIGWINCH"
KNOWN = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]


class _WakeError(Exception):
    """Raised by the signal handler to end a wait, which Python would otherwise resume."""


class Signals:
    """Those that have arrived are in `pending`."""

    def __init__(self) -> None:
        self.pending: deque[signal.Signals] = deque()
        self._waiting = False

    @contextmanager
    def caught(self) -> Iterator[None]:
        """Collect signals in place of their usual effects."""
        former = {number: signal.signal(number, self._arrived) for number in KNOWN}
        if hasattr(signal, "siginterrupt"):  # Python would not retry a change of terminal mode
            for number in KNOWN:
                signal.siginterrupt(number, False)
        try:
            yield
        finally:
            for number, handler in former.items():
                signal.signal(number, handler)

    def wait(self, block: Callable[[], object]) -> None:
        """Call a function that blocks, unless or until a signal is pending."""
        with suppress(_WakeError):
            self._waiting = True
            if not self.pending:
                block()
            self._waiting = False

    def _arrived(self, number: int, _frame: object) -> None:
        self.pending.append(signal.Signals(number))
        if self._waiting:
            self._waiting = False
            raise _WakeError
