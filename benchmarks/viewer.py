"""The viewer in a pseudo-terminal whose output is thrown away, and over a long run."""

import gc
import os
import pty
import resource
import subprocess
import sys
import termios
from contextlib import suppress
from time import process_time

from benchmarks.timing import ENVIRONMENT, LIFE, ROOT, output, seconds
from life.patterns.library import find_pattern
from life.space.box import Size
from life.terminal.bars import draw
from life.terminal.painting import Style
from life.terminal.screen import FRAME_TIMEOUT
from life.terminal.simulation import Settings
from life.terminal.viewer import Viewer

FRAMES = 300
MINUTE = 600  # frames at the default speed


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
        "The Gosper gun, on the open plane": "gosper-gun",
    }
    for name, flags in boards.items():
        short, long = (seconds(lambda n=n, flags=flags: _watch(flags, n), 3) for n in (0, FRAMES))
        yield name, f"{FRAMES / (long - short):.0f}"


def gun(_folder):
    """The Gosper gun in the viewer at 80x24, for 20 minutes of frames at the default speed"""
    yield "Generation", "CPU ms a frame", "Slowest frame, ms", "Peak MB"
    # A child's peak memory starts at its parent's, so a small shell stands between.
    command = "sh", "-c", '"$0" -m benchmarks.viewer 20; exit', sys.executable
    for line in output(*command).decode().splitlines():
        yield line.split()


def _watch_the_gun(minutes):
    """In a process of its own, so that the memory is the viewer's. A line for each quarter."""
    gc.set_threshold(50_000)  # as the command does
    viewer = Viewer(find_pattern("gosper-gun"), Settings(), Size(24, 80))
    for _ in range(4):
        times = []
        for _ in range(minutes * MINUTE // 4):
            began = process_time()
            viewer.step(FRAME_TIMEOUT)
            draw(viewer, Style(unicode=True))
            times.append(1000 * (process_time() - began))
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        megabytes = peak / (1024 if sys.platform == "linux" else 2**20)
        figures = f"{sum(times) / len(times):.1f} {max(times):.0f} {megabytes:.0f}"
        print(viewer.simulation.number, figures, flush=True)


if __name__ == "__main__":
    _watch_the_gun(minutes=int(sys.argv[1]))
