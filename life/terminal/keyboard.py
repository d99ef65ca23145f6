"""Keys and mouse clicks, as a terminal reports them."""

import re
import sys
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from blessed import Terminal

_ARROWS = {"KEY_UP": "up", "KEY_DOWN": "down", "KEY_LEFT": "left", "KEY_RIGHT": "right"}
_SEQUENCE_START = "\x1b["  # all that blessed gives of a sequence that it doesn't know
_MOUSE_REPORT = re.compile(r"<(\d+);(\d+);(\d+)M")  # the button, the column and the row, from 1
_LEFT_BUTTON, _LEFT_DRAG = 0, 32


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


def read(terminal: "Terminal") -> str | Click:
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
