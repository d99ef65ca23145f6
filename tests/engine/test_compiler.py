"""`auto` never fails for the compiler's sake, and nothing is left behind."""

import os
import pty
import shlex
import signal
import subprocess
import sys

import pytest

from life import ConwayCell, Life
from life.engine.automaton import automaton_for
from life.engine.native import compiler, library
from life.engine.native.unit import unit_for
from life.kinds.alphabet import alphabet_of
from tests import oracle
from tests.support import (
    ENVIRONMENT,
    LIFE,
    NEEDS_COMPILER,
    NEEDS_LINUX,
    ROOT,
    eventually,
    has_ended,
    random_rows,
)

# A block in a corner: long work by the estimate, with an answer that needs no stepping.
ROWS = ["**" + "." * 498] * 2 + ["." * 500] * 498
LONG = oracle.grid_text([("ConwayCell", ROWS, 2000, 2000)] * 2)
ANSWER = "\n".join(
    [
        oracle.transcript([("ConwayCell", ROWS, 0, 1)]),
        "Generation = 2000, Population = 4.",
        *ROWS,
        "",
    ]
)
ENDLESS = oracle.grid_text([("FredkinCell", random_rows("-0", 210, 202), 10**15, 10**14)])
OUTPUT_FILE = 'while [ "$1" != -o ]; do shift; done;'
BROKEN = {
    "fails": "echo 'error: \033[2Jno luck' >&2; echo noise; exit 1",
    "crashes": "kill -SEGV $$",
    "writes nothing": "exit 0",
    "writes junk": f'{OUTPUT_FILE} echo junk > "$2"',
}
HANGS = "echo $$ > draft; mv draft pid; exec sleep 600"


@pytest.fixture
def start(tmp_path):
    """Starts `life` with a shell script as its compiler, and checks its temporary folder after."""
    (tmp_path / "temporary").mkdir()

    def start(script, cases, *flags, stderr=subprocess.PIPE, **variables):
        (tmp_path / "cc").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "cc").chmod(0o755)
        (tmp_path / "cases.in").write_text(cases)
        folders = {"TMPDIR": str(tmp_path / "temporary"), "XDG_CACHE_HOME": str(tmp_path)}
        settings = {"CC": str(tmp_path / "cc"), **folders, **variables}
        return subprocess.Popen(
            [*LIFE, "cases.in", *flags],
            cwd=tmp_path,
            env=ENVIRONMENT | settings,
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
        )

    yield start
    assert list((tmp_path / "temporary").iterdir()) == []


def result(process):
    return *process.communicate(), process.returncode


@pytest.mark.parametrize("script", BROKEN.values(), ids=BROKEN)
def test_a_broken_compiler_changes_nothing_unless_native_is_demanded(start, script):
    assert result(start(script, LONG)) == (f"{ANSWER}\n{ANSWER}", "", 0)
    out, err, status = result(start(script, LONG, "--engine", "native"))
    assert (out, status, err.count("\n")) == ("", 2, 1)
    assert err.startswith("life: the native engine cannot run: ")
    assert "\033" not in err


@pytest.mark.parametrize("variables", [{"CC": "", "PATH": ""}, {"CC": "absent"}, {"CC": "'"}])
def test_no_compiler(start, variables):
    assert result(start("", LONG, **variables)) == (f"{ANSWER}\n{ANSWER}", "", 0)
    if variables["CC"]:  # otherwise `fast` may have brought one
        assert "name one in $CC" in result(start("", LONG, "--engine", "native", **variables))[1]


@NEEDS_LINUX
@NEEDS_COMPILER
def test_the_linkers_cause_is_shown(start):
    linker_fails = shlex.join([*compiler.find_compiler(), "-labsent"])
    out, err, status = result(start("", LONG, "--engine", "native", CC=linker_fails))
    assert (out, status, err.count("\n")) == ("", 2, 1)
    assert "cannot find -labsent" in err


@NEEDS_LINUX
@pytest.mark.parametrize("engine", ["auto", "native"])
@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_stopping_ends_the_compiler(start, tmp_path, engine, number, status):
    process = start(HANGS, ENDLESS, "--engine", engine)
    eventually((tmp_path / "pid").exists)
    process.send_signal(number)
    assert result(process)[1:] == ("", status)
    eventually(lambda: has_ended(int((tmp_path / "pid").read_text())))


def test_a_long_job_on_a_terminal_gets_one_line_of_advice(start):
    ours, theirs = pty.openpty()
    process = start("exit 1", ENDLESS, stderr=theirs)
    shown = b""
    while shown.partition(b"far faster")[2].count(b"% [") < 2:
        shown += os.read(ours, 1000)
    process.send_signal(signal.SIGINT)
    process.communicate()
    os.close(ours)
    os.close(theirs)
    assert shown.count(b"life: ") == 1
    assert b"install gcc or clang" in shown


def test_a_small_file_starts_no_compiler(start, tmp_path):
    assert result(start("touch started", (ROOT / "RunLife.in").read_text()))[2] == 0
    assert not (tmp_path / "started").exists()


@NEEDS_COMPILER
def test_a_compiler_that_cannot_tune_for_this_cpu_is_still_used(start):
    real = " ".join(compiler.find_compiler())
    script = f'case "$*" in *=native*) exit 1;; esac; exec {real} "$@"'
    assert result(start(script, LONG, "--engine", "native")) == (f"{ANSWER}\n{ANSWER}", "", 0)


@pytest.mark.parametrize(
    ("target", "error", "cause"),
    [
        ("tempfile.gettempdir", FileNotFoundError("No usable temporary directory"), "temporary"),
        (
            "subprocess.run",
            BlockingIOError(11, "Resource temporarily unavailable"),
            "Resource",
        ),
        pytest.param(
            "life.engine.kernels.CDLL",
            OSError("failed to map segment from shared object"),
            "failed to map",
            marks=NEEDS_COMPILER,
        ),
    ],
)
def test_what_the_system_refuses(fresh_library, monkeypatch, target, error, cause):
    def refuse(*_, **__):
        raise error

    monkeypatch.setattr(target, refuse)
    monkeypatch.setenv("CC", os.environ.get("CC") or "cc")
    with pytest.raises(ImportError, match=cause):
        Life.parse(ConwayCell, "*", engine="native")
    life = Life.parse(ConwayCell, "\n".join(ROWS))
    life.advance(2000)
    assert life.snapshot().rows == tuple(ROWS)


def test_a_compiler_that_hangs_is_given_up(fresh_library, monkeypatch):
    monkeypatch.setenv("CC", "sh -c 'exec sleep 600'")
    monkeypatch.setattr(compiler, "TIMEOUT", 0.05)
    life = Life.parse(ConwayCell, "\n".join(ROWS))
    life.advance(2000)
    assert life.snapshot().rows == tuple(ROWS)
    assert "took over 0.05 s" in library.LIBRARY.failure


def test_the_order_in_which_compilers_are_sought(monkeypatch):
    present = {"cc": "/usr/bin/cc", "gcc": "/opt/gcc", "clang": "/opt/clang"}
    monkeypatch.setattr("shutil.which", present.get)
    monkeypatch.setattr(sys, "platform", "linux")
    monkeypatch.setattr(compiler, "find_spec", lambda name: name == "ziglang")
    monkeypatch.setenv("CC", "ccache 'my gcc' -m64")
    assert compiler.find_compiler() == ["ccache", "my gcc", "-m64"]
    monkeypatch.delenv("CC")
    for name in list(present):
        assert compiler.find_compiler() == [present[name]]
        del present[name]
    assert compiler.find_compiler() == [sys.executable, "-m", "ziglang", "cc"]


def test_a_mac_without_its_tools_is_not_made_to_offer_them(monkeypatch):
    asked = []

    def run(command, **_):
        asked.append(command[0])
        return subprocess.CompletedProcess(command, 2, b"")

    monkeypatch.delenv("CC", raising=False)
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr("shutil.which", lambda name: f"/usr/bin/{name}")
    monkeypatch.setattr("os.path.realpath", str)
    monkeypatch.setattr("subprocess.run", run)
    monkeypatch.setattr(compiler, "find_spec", lambda name: None)
    with pytest.raises(ImportError, match="no C compiler"):
        compiler.find_compiler()
    assert set(asked) == {"/usr/bin/xcode-select"}


def test_no_text_of_a_users_enters_the_source():
    odd = type('*/ "evil', (ConwayCell,), {"__str__": lambda self: '\\"'[self._alive]})
    sources = [unit_for(automaton_for(alphabet_of(k), ()), "open") for k in (odd, ConwayCell)]
    assert sources[0] == sources[1]
