import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from benchmarks.timing import code_loaded
from tests import oracle
from tests.support import (
    ENGINES,
    ENVIRONMENT,
    FAST_ENGINES,
    LIFE,
    NEEDS_COMPILER,
    NEEDS_LINUX,
    NEEDS_POSIX,
    ROOT,
    random_rows,
)

PAIRS = "1\n\n3 4\n2\n1 1\n1 2\n2 1\n"
ENDLESS = oracle.grid_text([("FredkinCell", random_rows("-0", 210, 202), 10**15, 10**14)] * 3)


def expected(kind):
    dead, alive = oracle.SYMBOLS[kind][:2]
    return oracle.transcript([(kind, [dead * 4, dead + alive * 2 + dead, dead * 4], 2, 1)])


def process(*arguments, **streams):
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
    return subprocess.Popen([*LIFE, *map(str, arguments)], env=ENVIRONMENT, **streams)


@pytest.mark.parametrize("engine", ["auto", *ENGINES])
def test_the_main_job(life, engine):
    result = life("--engine", engine, stdin=(ROOT / "RunLife.in").read_text())
    assert result == (0, (ROOT / "RunLife.out").read_text(), "")


def test_the_kind_of_a_coordinate_file(life):
    Path("x-LifeFredkin.in.txt").write_text(PAIRS)
    assert life("x-LifeFredkin.in.txt") == (0, expected("FredkinCell"), "")
    assert life("solve", "x-LifeFredkin.in.txt", "--cell", "cell") == (0, expected("Cell"), "")
    status, out, err = life(stdin=PAIRS)
    assert (status, out) == (0, expected("ConwayCell"))
    assert err.count("\n") == 1
    assert "ConwayCell" in err
    assert "--cell" in err


@pytest.mark.parametrize(
    ("name", "flags", "kind", "notes"),
    [
        ("RunLifeFredkin.in", [], "FredkinCell", 0),
        ("runlifecell.in", [], "Cell", 0),
        ("RunLifeFredkin.in", ["--cell", "cell"], "Cell", 0),
        ("cases.in", [], "ConwayCell", 1),
    ],
)
def test_the_kind_of_a_file_behind_stdin(tmp_path, name, flags, kind, notes):
    (tmp_path / name).write_text(PAIRS)
    with open(tmp_path / name) as cases:
        out, err = process(*flags, stdin=cases).communicate()
    assert (out.decode(), err.count(b"\n")) == (expected(kind), notes)


def test_a_pipe_has_no_name():
    out, err = process(stdin=subprocess.PIPE).communicate(PAIRS.encode())
    assert (out.decode(), b"<stdin> names no kind" in err) == (expected("ConwayCell"), True)


def test_several_files_make_one_transcript_and_one_bad_file_none(life):
    Path("a.in").write_text(PAIRS)
    both = life("a.in", "--rule", "cell", "-", stdin=PAIRS)
    assert both.out == expected("Cell") + "\n" + expected("Cell")
    life("a.in", "-", stdin="1 oops").refused("<stdin>:1: case 1")


def test_a_users_own_cell(life):
    Path("mine.py").write_text(
        "from life import ConwayCell\n"
        "class Flip(ConwayCell):\n"
        "    def evolve(self, neighbors): return self._with(alive=not self._alive)\n"
        "class Broken(ConwayCell):\n"
        "    def evolve(self, neighbors): return 1 / 0\n"
    )
    assert life("--cell", "mine:Flip", stdin="Flip 1 2 1 1\n*.").out.endswith("= 1.\n.*\n")
    life("--cell", "mine:Broken").refused("ZeroDivisionError")
    life("--cell", "mine:Absent").refused("Absent")
    life("--cell", "os:getcwd").refused("class of cell")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["absent.in"], "absent.in: No such file"),
        (["."], "directory" if os.name == "posix" else "Permission denied"),
        (["\x1b[2J\n"], "\\x1b[2J\\n"),
        (["--cell", "hexagon"], "'hexagon' is neither"),
        (["--engine", "gpu"], "invalid choice"),
        (["--cel", "conway"], "--help"),
    ],
)
def test_bad_usage(life, arguments, cause):
    life(*arguments).refused(cause)


def test_help_and_version():
    assert b"examples:" in process("--help").communicate()[0]
    assert process("--version").communicate()[0].startswith(b"life 1.")


def test_a_bare_solve_loads_only_the_standard_library_and_its_own_modules():
    script = "import sys, life.cli; life.cli.main([]); print(*sys.modules, file=sys.stderr)"
    with open(ROOT / "RunLife.in") as cases:
        done = subprocess.run(
            [sys.executable, "-S", "-E", "-c", script], cwd=ROOT, stdin=cases, capture_output=True
        )
    assert done.stdout == (ROOT / "RunLife.out").read_bytes()
    loaded = done.stderr.decode().split()
    assert {name.split(".")[0] for name in loaded} - sys.stdlib_module_names == {"life", "__main__"}
    others = ["rle", "library", "pictures", "tree", "terminal", "grading", "native", "thread"]
    assert [name for name in loaded if "life" in name and any(o in name for o in others)] == []


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "long.in").write_text(f"conway 1 1 {10**12} 1\n*")
    with process(tmp_path / "long.in") as running:
        assert running.stdout.readline() == b"*** Life<ConwayCell> 1x1 ***\n"
        running.stdout.close()
        assert (running.stderr.read(), running.wait()) == (b"", 0)


@NEEDS_LINUX
def test_a_full_disk_is_one_message():
    with open("/dev/full", "w") as full, process(ROOT / "RunLife.in", stdout=full) as running:
        assert (running.stderr.read(), running.wait()) == (b"life: No space left on device\n", 2)


@NEEDS_POSIX
def test_a_terminal_as_input_gets_advice():
    ours, theirs = os.openpty()
    with process(stdin=theirs) as running:
        assert b"life RunLife.in" in running.stderr.read()
        assert running.wait() == 2
    os.close(ours)
    os.close(theirs)


@NEEDS_POSIX
@pytest.mark.parametrize("engine", FAST_ENGINES)
def test_long_work_shows_progress_and_ctrl_c_stops_it(tmp_path, engine):
    (tmp_path / "long.in").write_text(ENDLESS)
    ours, theirs = os.openpty()
    with process(
        tmp_path / "long.in", "--engine", engine, stderr=theirs, stdout=subprocess.DEVNULL
    ) as running:
        assert b"0% [" in os.read(ours, 100)
        running.send_signal(signal.SIGINT)
        assert running.wait(timeout=30) == 130
    assert os.read(ours, 10_000).endswith(b" \r")
    os.close(ours)
    os.close(theirs)


SIGNAL_AT_EACH_LINE = """
import itertools, os, sys
import life.cli, life.engine.native.compiler

def pester(frame, event, argument):
    if frame.f_code.co_name != "_stop":
        os.kill(os.getpid(), next(signals))
        return pester

def stop_soon(source, folder):
    try:
        os.kill(os.getpid(), int(os.environ["FIRST"]))
    finally:
        sys.settrace(pester)

signals = itertools.cycle([2, 15, 1])
life.cli.GRACE = 600  # a busy machine takes its time
life.engine.native.compiler.build = stop_soon
sys.exit(life.cli.launch())
"""


@NEEDS_POSIX
@NEEDS_COMPILER
@pytest.mark.parametrize("first", [signal.SIGINT, signal.SIGTERM])
def test_more_signals_do_not_disturb_the_tidying_up(tmp_path, first):
    (tmp_path / "long.in").write_text(ENDLESS)
    (tmp_path / "temporary").mkdir()
    folders = {"TMPDIR": str(tmp_path / "temporary"), "XDG_CACHE_HOME": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", SIGNAL_AT_EACH_LINE, tmp_path / "long.in", "--engine", "native"],
        timeout=100,
        env=ENVIRONMENT | folders | {"FIRST": str(int(first))},
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (128 + first, b"")
    assert list((tmp_path / "temporary").iterdir()) == []


@pytest.mark.parametrize("cases", [PAIRS, "Cell 1 1 1 1\n0\n"])
def test_a_small_solve_loads_no_more_code_than_the_readme_says(tmp_path, cases):
    (tmp_path / "a.in").write_text(cases)
    (most,) = re.findall(r"loads under (\d+) KB", (ROOT / "README.md").read_text("utf-8"))
    assert int(most) - 10 < code_loaded(tmp_path / "a.in") < int(most)
