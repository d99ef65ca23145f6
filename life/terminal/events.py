"""What reaches the viewer from outside: keys, mouse clicks and signals."""

import re
import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from blessed import Terminal

_ARROWS = {"KEY_UP": "up", "KEY_DOWN": "down", "KEY_LEFT": "left", "KEY_RIGHT": "right"}
_SEQUENCE_START = "\x1b["  # all that blessed gives of a sequence that it doesn't know
_MOUSE_REPORT = re.compile(r"<(\d+);(\d+);(\d+)M")  # the button, the column and the row, from 1
_LEFT_BUTTON, _LEFT_DRAG = 0, 32

_NAMES = "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP", "SIGCONT", "SIGWINCH"
KNOWN = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]


class Click(NamedTuple):
    """The left button, on a character of the window."""

    row: int
    column: int
    dragging: bool


class Mouse:
    """Reports are asked for only while drawing, since they keep the user from selecting text.

    blessed would ask only a terminal that confirms the mode, which many that have it never do.
    """

    def __init__(self) -> None:
        self._reporting = False

    def report(self, wanted: bool) -> None:
        """Turn reports of clicks and drags on or off."""
        if wanted != self._reporting:
            sys.stdout.write("\x1b[?1002;1006" + ("h" if wanted else "l"))
            self._reporting = wanted


def next_event(terminal: "Terminal") -> str | Click:
    """The next key or click, without waiting. Empty if there is none."""
    while (key := terminal.inkey(0, esc_delay=0.05)) == _SEQUENCE_START:
        if click := _rest_of_sequence(terminal):
            return click
    return _ARROWS.get(key.name or "", str(key))


def _rest_of_sequence(terminal: "Terminal") -> Click | None:
    rest = ""  # it is read to its final letter, or its characters would be taken for keys
    while (character := terminal.inkey(0.05)) and not "@" <= character <= "~":
        rest += character
    if report := _MOUSE_REPORT.fullmatch(rest + character):
        button, column, row = map(int, report.groups())
        if button in (_LEFT_BUTTON, _LEFT_DRAG):
            return Click(row - 1, column - 1, dragging=button == _LEFT_DRAG)
    return None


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
