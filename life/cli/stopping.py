"""Letting a command tidy up when it is told to stop."""

import signal
from time import monotonic

GRACE = 1.0  # seconds for tidying up, in which another signal is taken for the same request
ENDINGS = "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"


class Stopper:
    """Turns signals into exceptions, which run `finally` blocks."""

    def __init__(self, names: tuple[str, ...]) -> None:
        self._deaf_until = 0.0
        for name in names:
            number = getattr(signal, name, None)
            if number and signal.getsignal(number) != signal.SIG_IGN:  # as it is under nohup
                signal.signal(number, self._stop)

    def allow_tidying(self) -> None:
        """Take no notice of signals for a moment."""
        self._deaf_until = monotonic() + GRACE

    def _stop(self, number: int, _frame: object) -> None:
        if monotonic() > self._deaf_until:
            self.allow_tidying()
            raise KeyboardInterrupt if number == signal.SIGINT else SystemExit(128 + number)
