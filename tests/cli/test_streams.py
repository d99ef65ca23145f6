"""Closed, full and endless streams, in real processes."""

import ast
import errno
import os
import shlex
import subprocess
import sys

import pytest

from life.cli.streams import reader_has_gone
from tests.support import ENVIRONMENT, LIFE, ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
BLINKER = "Generation = 1, Population = 3.\n*\n*\n*\n"


@pytest.fixture
def shell(tmp_path):
    """Runs a command line in which `life` is ours, and descriptor 9 is a pipe with no reader."""

    def run(command):
        script = f'life() {{ {shlex.join(LIFE)} "$@"; }}; exec 9>&0 </dev/null; {command}'
        reader, writer = os.pipe()
        os.close(reader)
        with os.fdopen(writer) as pipe:
            done = subprocess.run(
                ["sh", "-c", script],
                cwd=tmp_path,
                env=ENVIRONMENT | {"PYTHONUNBUFFERED": ""},
                stdin=pipe,
                capture_output=True,
                text=True,
            )
        return done.returncode, done.stdout, done.stderr

    return run


@pytest.mark.parametrize("stderr", ["2>&9", "2>/dev/full", "2>&-"])
def test_a_lost_note_costs_neither_the_result_nor_the_status(shell, stderr):
    assert shell(f"life run blinker --generations 1 {stderr}") == (0, BLINKER, "")
    saved = shell(f"life run blinker --generations 1 -o z.rle {stderr} && tail -1 z.rle")
    assert saved == (0, "o$o$o!\n", "")
    assert shell(f"life absent.in {stderr}") == (2, "", "")


@pytest.mark.parametrize("flag", ["--help", "--version"])
@pytest.mark.parametrize("setting", ["", "export PYTHONUNBUFFERED=1;"])
def test_help_into_a_full_disk_or_a_closed_pipe(shell, flag, setting):
    full = shell(f"{setting} life {flag} >/dev/full")
    assert full == (2, "", "life: No space left on device\n")
    assert shell(f"{setting} life {flag} >&9") == (0, "", "")


@pytest.mark.parametrize("target", ["/dev/stdout >>log", "/dev/fd/3 3>>log", "link 2>>log"])
def test_a_descriptor_is_written_and_not_replaced(shell, target):
    write = f"life pattern blinker --format grid --height 1 --width 3 -o {target}"
    assert shell(f"ln -s /dev/stderr link; echo old >log; {write}; cat log")[1] == "old\n1 3\n***\n"


def test_an_endless_input_is_refused(shell):
    message = "life: <stdin>: the input is past the limit of 256,000,000 bytes\n"
    assert shell("yes | life") == (2, "", message)


def test_flags_and_names_may_mix_before_two_dashes(life, tmp_path):
    for name in ("a.in", "-b.in", "--engine"):
        (tmp_path / name).write_text("conway 1 1 0 1\n*")
    assert life("a.in", "--engine", "bits", "--", "-b.in", "--engine").out.count("Life<") == 3
    life("--", "-c.in").refused("life: -c.in: No such file")


@pytest.mark.parametrize(("platform", "gone"), [("win32", True), ("linux", False)])
def test_a_closed_pipe_on_windows(monkeypatch, platform, gone):
    monkeypatch.setattr(sys, "platform", platform)
    assert reader_has_gone(OSError(errno.EINVAL, "Invalid argument")) == gone
    assert not reader_has_gone(OSError(errno.EINVAL, "Invalid argument", "a?.rle"))


def test_an_old_python_is_told_which_one_is_needed():
    ast.parse((ROOT / "life" / "__init__.py").read_text(), feature_version=(3, 4))
    script = """if True:
        import runpy, sys
        sys.version_info, sys.version = (3, 9, 6), "3.9.6 (default)"
        runpy.run_module("life")
    """
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 2
    assert done.stderr == "life: needs Python 3.11 or later, but this is 3.9.6\n"
