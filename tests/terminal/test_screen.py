"""The real commands, in a pseudo-terminal whose screen is read with pyte."""

import fcntl
import os
import pty
import re
import select
import signal
import subprocess
import sys
import termios
import time

import pyte
import pytest

from tests.support import ENVIRONMENT, LIFE, WireWorld

LEAVE_FULL_SCREEN = b"\x1b[?1049l"


class Session:
    def __init__(self, command, folder, **variables):
        self.ours, self.theirs = pty.openpty()
        self.screen = pyte.Screen(80, 24)
        self.stream, self.raw = pyte.ByteStream(self.screen), b""
        self.resize(24, 80)
        self.mode = termios.tcgetattr(self.theirs)
        settings = {
            "TERM": "xterm-256color",
            "LC_ALL": "C.UTF-8",
            "NO_COLOR": "",
            **variables,
        }
        self.process = subprocess.Popen(
            command,
            stdin=self.theirs,
            stdout=self.theirs,
            stderr=self.theirs,
            cwd=folder,
            env={**ENVIRONMENT, **settings},
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def resize(self, rows, columns):
        self.screen.resize(rows, columns)
        termios.tcsetwinsize(self.theirs, (rows, columns))

    def type(self, keys):
        os.write(self.ours, keys.encode())

    def until(self, done):
        """The deadline only keeps a failure from hanging."""
        deadline = time.monotonic() + 30
        while True:
            ready = select.select([self.ours], [], [], 0.02)[0]
            if ready:
                self.raw += (data := os.read(self.ours, 1 << 16))
                self.stream.feed(data)
            if done():
                return
            assert time.monotonic() < deadline, self.text()

    def text(self):
        return "\n".join(self.screen.display)

    def shows(self, text):
        self.until(lambda: text in self.text())

    def ends_tidily(self):
        self.until(
            lambda: self.process.poll() is not None and not select.select([self.ours], [], [], 0)[0]
        )
        assert termios.tcgetattr(self.theirs) == self.mode
        assert LEAVE_FULL_SCREEN in self.raw
        assert not self.screen.cursor.hidden
        assert b"Traceback" not in self.raw
        return self.process.returncode


@pytest.fixture
def start(tmp_path):
    sessions = []

    def start(*arguments, program=LIFE, **variables):
        sessions.append(Session([*program, *arguments], tmp_path, **variables))
        return sessions[-1]

    yield start
    for session in sessions:
        session.process.kill()
        session.process.wait()
        os.close(session.ours)
        os.close(session.theirs)


def test_keys_act_at_once_and_the_screen_is_never_cleared(start):
    session = start("watch", "glider", "--refresh", "3600000")
    session.shows("q quit")
    assert session.screen.display[0].index("Generation 0") == 34
    session.type("nnnb")
    session.shows("Generation 2")
    column = min(line.index("█") for line in session.screen.display if "█" in line)
    session.type("\x1b[D")
    session.until(
        lambda: min(s.index("█") for s in session.screen.display if "█" in s) == column + 10
    )
    session.type("q")
    assert session.ends_tidily() == 0
    assert b"\x1b[2J" not in session.raw
    assert b"\x1b[38;" in session.raw


def test_a_random_board_fills_the_window_and_survives_resizing(start):
    session = start("watch", "--auto", "false", "--seed", "5")
    session.shows("q quit")
    before = session.text()
    assert "21x40 torus" in before
    assert "seed 5" in before
    session.resize(1, 1)
    session.until(lambda: session.text() == "0")
    session.resize(24, 80)
    session.until(lambda: session.text() == before)


@pytest.mark.parametrize(
    ("ending", "status"), [("\x03", 0), (signal.SIGTERM, 143), (signal.SIGHUP, 129)]
)
def test_each_way_to_end_restores_the_terminal(start, ending, status):
    session = start("watch", "--refresh", "0")
    session.shows("q quit")
    session.type(ending) if isinstance(ending, str) else session.process.send_signal(ending)
    assert session.ends_tidily() == status


def test_an_error_restores_the_terminal(start):
    script = """if True:
        import sys, life.cli, life.terminal.viewer as module
        def fail(self, timeout): raise MemoryError
        module.Viewer.step = fail
        sys.exit(life.cli.main(["watch"]))
    """
    session = start(program=[sys.executable, "-c", script])
    assert session.ends_tidily() == 2
    assert session.raw.endswith(b"life: out of memory\r\n")


@pytest.mark.parametrize("flags", [["--until-stable"], ["--generations", "130"]])
def test_it_exits_by_itself_and_says_where(start, flags):
    session = start("watch", "diehard", "--refresh", "0", *flags, TERM="screen")
    assert session.ends_tidily() == 0
    assert b"generation 130, population 0 (died)" in session.raw


def test_ctrl_z_and_fg(start):
    session = start(program=["bash", "--norc", "--noediting"], PS1="$ ", HISTFILE=os.devnull)
    session.type(f"{' '.join(LIFE)} watch block --auto false\n")
    session.shows("q quit")
    session.type("\x1a")
    session.shows("Stopped")
    assert LEAVE_FULL_SCREEN in session.raw
    assert not session.screen.cursor.hidden
    session.type("fg\n")
    session.until(lambda: session.raw.count(b"q quit") == 2)
    session.type("x")
    session.shows("Generation 1")
    session.type("q")
    session.until(lambda: b"(still)" in session.raw)
    session.type("exit\n")
    assert session.ends_tidily() == 0


def test_a_viewer_in_the_background_can_be_killed(start):
    session = start(program=["bash", "--norc", "--noediting"], PS1="$ ", HISTFILE=os.devnull)
    session.type(f"set -b; {' '.join(LIFE)} watch block </dev/null\n")
    session.shows("q quit")
    session.type("\x1a")
    session.shows("Stopped")

    def reports(word, count):
        """bash may miss the signal that a job has changed, and then notices with its next child."""
        session.type("(:)\n")
        time.sleep(0.02)
        return session.raw.count(word) == count

    session.type("bg\n")
    session.until(lambda: reports(b"Stopped", 2))
    session.type("kill %1\n")
    session.until(lambda: reports(b"Terminated", 1))


def test_no_color_and_ascii(start):
    session = start("watch", "fredkin-copier", "--auto", "false", NO_COLOR="1", LC_ALL="C")
    session.shows("q quit")
    assert "000000" in session.text()
    assert session.raw.isascii()
    assert {cell.fg for line in session.screen.buffer.values() for cell in line.values()} == {
        "default"
    }


def test_a_piped_pattern_leaves_the_keyboard_working(start):
    session = start(program=["sh", "-c", f"echo '3o!' | {' '.join(LIFE)} watch - --auto false"])
    session.shows("q quit")
    session.type("xx")
    session.shows("period 2")
    session.type("q")
    assert session.ends_tidily() == 0


def test_two_games(start):
    session = start("play")
    session.shows("Which cell")
    session.type("5\nbrain-diamond\n")
    session.shows("? keys")
    session.type("q")
    session.shows("Play again")
    session.type("y\n1\nblock\n")
    # The menu speaks of still lifes too, and Ctrl-C ends a menu with another status.
    session.until(lambda: re.search(r"Pop\. 4 .*still", session.text()))
    session.type("\x03")
    assert session.ends_tidily() == 0


def test_drawing_with_the_mouse(start):
    session = start("watch", "block", "--auto", "false")
    session.shows("d draw")
    assert b"\x1b[?1002" not in session.raw
    session.type("dc")
    session.shows("Population 0")
    assert b"\x1b[?1006;1002h" in session.raw
    press, drag, release, wheel = "0;11;6M", "32;15;6M", "0;15;6m", "64;3;3M"
    session.type("".join(f"\x1b[<{report}" for report in (press, drag, release, wheel)))
    session.until(lambda: session.screen.display[5].startswith(" " * 10 + "████[]"))
    session.shows("Population 3")
    session.type("\x03")
    assert session.ends_tidily() == 0
    assert b"\x1b[?1006;1002l" in session.raw


def test_a_mouse_report_right_after_escape_is_not_taken_for_keys(start):
    session = start("watch", "block", "--auto", "false")
    session.shows("d draw")
    session.type("nnd")
    session.shows("d done")
    session.type("\x1b\x1b[<0;10;5M?")  # its 0 would restart, and its M would step
    session.shows("0 restart")
    assert "Generation 2" in session.text()


@pytest.mark.parametrize(
    "command", ["play <&-", "watch block --generations 1 <&-", "watch block --auto false <&- 2>&-"]
)
def test_closed_streams(start, command):
    session = start(program=["sh", "-c", f"{' '.join(LIFE)} {command}; echo status $?."])
    session.shows("status ")
    session.shows("status 0.")
    assert b"Traceback" not in session.raw


def test_a_step_too_long_to_finish_can_be_left(start):
    session = start("watch", "--seed", "1", "--rule", "B2/S", "--refresh", "0")
    session.shows("q quit")
    session.type("+" * 100)
    session.shows("step 2^100")
    session.type("q")
    assert session.ends_tidily() == 0


def test_a_cell_has_its_own_colors(start, tmp_path):
    (tmp_path / "wire.rle").write_text("ABC!")
    arguments = "watch", "wire.rle", "--cell", "tests.support:WireWorld", "--auto", "false"
    session = start(*arguments, COLORTERM="truecolor")
    session.shows("q quit")
    row = next(y for y, line in enumerate(session.screen.display) if "█" in line)
    blocks = [each for each in session.screen.buffer[row].values() if each.data == "█"]
    assert [f"#{each.fg}" for each in blocks[::2]] == WireWorld.COLORS[1:]
    assert f"#{session.screen.buffer[row][0].bg}" == WireWorld.COLORS[0]
