"""What reaches the viewer from outside: keys, mouse clicks and signals."""

import re
import signal
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from blessed import Terminal

_ARROWS = {"KEY_UP": "up", "KEY_DOWN": "down", "KEY_LEFT": "left", "KEY_RIGHT": "right"}
_SEQUENCE_START = "\x1b["  # all that blessed gives of a sequence that it doesn't know
_CLICK = re.compile("MOUSE_(?:CTRL_|SHIFT_|META_)*LEFT(_MOTION)?")  # as blessed names them
_ESCAPE = "\x1b"
_NAMES = "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP", "SIGCONT", "SIGWINCH"
KNOWN = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]


class Click(NamedTuple):
    """The left button, on a character of the window."""

    row: int
    column: int
    dragging: bool


class Mouse:
    """Reports are asked for only while drawing, since they keep the user from selecting text."""

    def __init__(self, terminal: "Terminal") -> None:
        self._terminal = terminal
        self._reporting: ExitStack | None = None

    def report(self, wanted: bool) -> None:
        """Turn reports of clicks and drags on or off."""
        if wanted and not self._reporting:
            self._reporting = ExitStack()
            self._reporting.enter_context(self._terminal.mouse_enabled(report_drag=True))
        elif self._reporting and not wanted:
            self._reporting.close()
            self._reporting = None


def next_event(terminal: "Terminal") -> str | Click:
    """The next key or click, without waiting. Empty if there is none."""
    while key := terminal.inkey(0, esc_delay=0.05):
        name = key.name or ""
        if click := _CLICK.fullmatch(name):
            return Click(*key.mouse_yx, dragging=bool(click[1]))
        if key == 2 * _ESCAPE:  # the Esc key, and then the start of a sequence
            terminal.ungetch(_ESCAPE + terminal.flushinp())
            return _ESCAPE
        if key == _SEQUENCE_START:
            _skip_rest_of_sequence(terminal)
        elif not name.startswith("MOUSE_"):
            return _ARROWS.get(name, str(key))
    return ""


def _skip_rest_of_sequence(terminal: "Terminal") -> None:
    """Read up to its final letter, or its characters would be taken for keys."""
    while (character := terminal.inkey(0.05)) and not "@" <= character <= "~":
        pass


class _WakeError(Exception):
    """Raised by the signal handler to end a wait, which Python would otherwise resume."""


class Signals:
    """Collects signals in `pending`, for the viewer's loop to handle between frames."""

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
