"""The viewer on a real terminal, through blessed."""

import locale
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache, partial
from time import monotonic, sleep
from typing import TYPE_CHECKING, Any

from life.pictures.colors import Colors, colors_of
from life.space import Size

from .bars import draw
from .events import Click, Mouse, Signals, next_event
from .painting import Style, basic_colors
from .viewer import Viewer

if TYPE_CHECKING:
    from blessed import Terminal

FRAME_TIMEOUT = 0.2  # the seconds of stepping after which a frame is shown as far as it has come
# In seconds. Where no signal tells of a resize, the size must be looked at now and then.
_LONGEST_WAIT = 3600 if hasattr(signal, "SIGWINCH") else 0.25
_MOUSE_MODES = 1002, 1006  # reports of clicks and drags, and their SGR format


def available() -> bool:
    """Whether stdout is a terminal on which the cursor can be moved."""
    return sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def has_keyboard() -> bool:
    """Whether stdin is a terminal. Python has no stdin at all if it started with that closed."""
    return sys.stdin is not None and sys.stdin.isatty()


def window_size() -> Size:
    """The terminal's size, or 24x80 if it reports 0."""
    columns, rows = os.get_terminal_size(sys.stdout.fileno())
    return Size(rows or 24, columns or 80)


def show(viewer: Viewer) -> signal.Signals | None:
    """Run the viewer until it is over, or until the signal that is returned."""
    terminal, signals = _terminal(), Signals()
    while True:
        with terminal.cbreak():
            pass  # in the background this waits for `fg`, while signals can still end the wait
        with signals.caught(), _taken_over(terminal) as mouse:
            ending = _loop(terminal, viewer, signals, mouse)
        if ending is None or ending.name not in ("SIGTSTP", "SIGCONT"):
            return ending
        if ending.name == "SIGTSTP":  # now that the terminal is as it was, stop for real
            signal.raise_signal(ending)


def status_after(ending: signal.Signals | None) -> int:
    """The exit status: as shells give it for a signal, but Ctrl-C is a normal way to leave."""
    return 128 + ending if ending and ending != signal.SIGINT else 0


def _loop(
    terminal: "Terminal", viewer: Viewer, signals: Signals, mouse: Mouse
) -> signal.Signals | None:
    """Draw, wait for a key or for the next frame's time, and step."""
    stepped = monotonic()
    shown: list[str] = []  # the lines on screen; emptied to have them all drawn again
    while True:
        while signals.pending:
            if (arrived := signals.pending.popleft()).name != "SIGWINCH":
                return arrived
            shown = []
        if (size := window_size()) != viewer.window:
            viewer.resize(size)
            shown = []
        mouse.report(viewer.pen is not None)
        style = _style(terminal, colors_of(viewer.board.alphabet))
        shown = _update(terminal, shown, draw(viewer, style))
        if viewer.over():
            return None
        try:
            _act(terminal, viewer, _event(terminal, signals, _until_due(viewer, stepped)))
        except EOFError:  # the terminal is gone
            return None
        if not viewer.over() and not _until_due(viewer, stepped):
            stepped = monotonic()
            viewer.step(FRAME_TIMEOUT)


def _until_due(viewer: Viewer, stepped: float) -> float:
    """The seconds to wait for the next frame, if the last one began at the time `stepped`."""
    if viewer.paused:
        return _LONGEST_WAIT
    return min(max(0, stepped + viewer.speed.refresh / 1000 - monotonic()), _LONGEST_WAIT)


def _event(terminal: "Terminal", signals: Signals, seconds: float) -> str | Click:
    """The next key or click. Empty if the time runs out, or a signal comes first."""
    if event := next_event(terminal):
        return event
    signals.wait(partial(terminal.kbhit if has_keyboard() else sleep, seconds))
    return next_event(terminal)


def _act(terminal: "Terminal", viewer: Viewer, event: str | Click) -> None:
    """Handle an event and all that wait behind it, so that a held key doesn't pile up."""
    deadline = monotonic() + FRAME_TIMEOUT
    while event:
        if isinstance(event, Click):
            viewer.click(*event)
        else:
            viewer.press(event, FRAME_TIMEOUT)
        if viewer.over() or monotonic() > deadline:
            return
        event = next_event(terminal)


def _update(terminal: "Terminal", shown: list[str], lines: list[str]) -> list[str]:
    """Write over the lines that changed, all at once."""
    changed = (y for y, line in enumerate(lines) if not shown or shown[y] != line)
    sys.stdout.write("".join(terminal.move_yx(y, 0) + lines[y] for y in changed))
    sys.stdout.flush()
    return lines


@contextmanager
def _taken_over(terminal: "Terminal") -> Iterator[Mouse]:
    mouse = Mouse(terminal)
    with terminal.cbreak(), terminal.fullscreen(), terminal.hidden_cursor():
        try:
            yield mouse
        finally:
            mouse.report(False)
            sys.stdout.write(terminal.normal)


@cache
def _terminal() -> "Terminal":
    # Without this, a terminal that answers no queries costs ten seconds.
    os.environ.setdefault("BLESSED_QUERY_TIMEOUT_SECONDS", "0.1")
    from blessed import Terminal
    from blessed.dec_modes import DecModeResponse

    class WithMouse(Terminal):
        """blessed turns the mouse on only if the terminal confirms the mode, which many don't."""

        def get_dec_mode(self, mode: Any, *options: Any, **named: Any) -> DecModeResponse:
            if mode in _MOUSE_MODES:
                return DecModeResponse(mode, DecModeResponse.RESET)
            return super().get_dec_mode(mode, *options, **named)

    # Under NO_COLOR blessed would not move the cursor either.
    no_color = os.environ.pop("NO_COLOR", "")
    terminal = WithMouse()
    if no_color:
        os.environ["NO_COLOR"] = no_color
    return terminal


@lru_cache(maxsize=1)
def _style(terminal: "Terminal", colors: Colors) -> Style:
    # In the C locale Python writes UTF-8 all the same, so the locale has a say too.
    encodings = [sys.stdout.encoding]
    if os.name == "posix":
        encodings.append(locale.getencoding())
    unicode = all(encoding.lower().startswith("utf") for encoding in encodings)
    if os.environ.get("NO_COLOR") or terminal.number_of_colors < 8:
        return Style(unicode, highlight=terminal.reverse, reset=terminal.normal)
    if terminal.number_of_colors < 256:
        colors, highlight = basic_colors(colors), str(terminal.reverse)
    else:
        highlight = terminal.color_rgb(222, 228, 240) + terminal.on_color_rgb(46, 56, 78)
    foregrounds = [str(terminal.color_rgb(*rgb)) for rgb in colors]
    backgrounds = [str(terminal.on_color_rgb(*rgb)) for rgb in colors]
    return Style(unicode, foregrounds, backgrounds, highlight, terminal.normal)
