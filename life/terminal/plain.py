"""The viewer for a pipe or a file: frames as the solver prints them, with no escape codes."""

import sys
from time import monotonic, sleep

from life.patterns.placing import CLASSROOM
from life.space import Size

from .viewer import Viewer

WINDOW = Size(CLASSROOM.rows, CLASSROOM.columns)  # what "fill the window" means with no window


def show(viewer: Viewer) -> None:
    """Print frames until the viewer is over. In a manual run, each character of stdin steps."""
    while True:
        printed = monotonic()
        print(viewer.simulation.generation(), flush=True)
        if viewer.over():
            return
        if viewer.settings.auto:
            sleep(max(0, printed + viewer.speed.refresh / 1000 - monotonic()))
        elif _character() in (b"", b"q"):
            return
        viewer.simulation.forward()
        print()


def _character() -> bytes:
    """The first byte of the next character on stdin, or nothing at its end."""
    while sys.stdin and (byte := sys.stdin.buffer.read(1)):
        continues_a_character = 0x80 <= byte[0] < 0xC0  # in UTF-8
        if byte != b"\r" and not continues_a_character:
            return byte
    return b""
