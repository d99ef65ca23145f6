"""The viewer in a pseudo-terminal whose output is thrown away."""

import os
import pty
import subprocess
import termios
from contextlib import suppress

from benchmarks.timing import ENVIRONMENT, LIFE, ROOT, seconds

FRAMES = 300


def _watch(flags, generations):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (50, 200))
    colors = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "NO_COLOR": "", "PYTHONUTF8": "1"}
    command = [*LIFE, "watch", "--seed", "1", "--refresh", "0", "--generations", str(generations)]
    streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs}
    with subprocess.Popen(
        command + flags.split(), cwd=ROOT, env=ENVIRONMENT | colors, **streams
    ) as child:
        os.close(theirs)
        with suppress(OSError):
            while os.read(ours, 1 << 16):
                pass
    os.close(ours)
    if child.returncode:
        raise SystemExit(f"life watch {flags} failed")


def frames(_folder):
    """The viewer at 200x50 in true color, with `--refresh 0`"""
    yield "Board", "Frames a second"
    boards = {
        "Conway, filling the window": "",
        "Fredkin, filling the window": "--cell fredkin",
        "Cell, 94x200, in half blocks": "--cell cell --height 94 --width 200",
        "Cell, 188x400, in braille": "--cell cell --height 188 --width 400",
    }
    for name, flags in boards.items():
        short, long = (seconds(lambda n=n, flags=flags: _watch(flags, n), 3) for n in (0, FRAMES))
        yield name, f"{FRAMES / (long - short):.0f}"
