"""Starting and measuring real processes."""

import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from life.grading.judge.execution import MEGABYTE, Command, Limits, execute
from tests.grading.test_judge import PAIRS, PYTHON
from tests.support import ENVIRONMENT, LIFE

LINUX = pytest.mark.skipif(sys.platform != "linux", reason="only Linux shows the processes")


def run(script, folder=".", seconds=60, megabytes=512):
    command = Command([*PYTHON, "-c", script], str(folder))
    return execute(command, b"", Limits(seconds, megabytes * MEGABYTE, MEGABYTE))


# Reading /dev/zero in large pieces is nearly all system time.
IN_THE_SYSTEM = """if True:
    import os
    zero, buffer = os.open("/dev/zero", os.O_RDONLY), bytearray(1 << 22)
    while os.times().system < {seconds}:
        os.readv(zero, [buffer])
"""


def test_system_time_counts_when_a_program_exits(monkeypatch):
    monkeypatch.setattr("life.grading.judge.execution._Watch._look", lambda watch: None)
    assert run(IN_THE_SYSTEM.format(seconds=0.5)).seconds >= 0.5


@LINUX
@pytest.mark.parametrize("who", ["itself", "children that have exited"])
def test_system_time_counts_while_a_program_runs(who):
    script = IN_THE_SYSTEM.format(seconds=1)
    if who != "itself":  # none of them passes the limit alone
        child = [*map(str, PYTHON), "-c", IN_THE_SYSTEM.format(seconds=0.25)]
        script = f"import subprocess\nfor _ in range(4): subprocess.run({child})"
    # It never exits, so only a look at the running processes can see the time.
    command = Command([*PYTHON, "-c", f"{script}\nimport time; time.sleep(60)"])
    found = execute(command, b"", Limits(0.9, 512 * MEGABYTE, MEGABYTE))
    assert "processor time" in found.reason


def wait_for(path):
    while not path.exists():
        time.sleep(0.01)


@LINUX
@pytest.mark.parametrize(("own", "verdict"), [(0, None), (30, "MLE")])
def test_pages_that_children_share_count_once(own, verdict):
    script = f"""if True:
        import os, time
        shared = b"x" * 30_000_000
        for _ in range(4):
            if not os.fork():
                own = b"y" * {own}_000_000
                time.sleep({60 if verdict else 0.3})
                os._exit(0)
        for _ in range(4):
            os.wait()
    """
    found = run(script, megabytes=90).verdict
    assert (found and found.name) == verdict


def test_time_is_that_of_the_processor():
    found = run("import time; time.sleep(0.7)", seconds=0.5)
    assert found.verdict is None
    assert found.seconds < 0.5


@LINUX
def test_the_time_of_children_counts():
    script = "import os\nif os.fork(): os.wait()\nwhile True: pass"
    assert "processor time" in run(script, seconds=0.2).reason


@LINUX
def test_work_in_a_second_thread_is_no_hang(monkeypatch):
    monkeypatch.setattr(Limits, "hang", 0.3)
    script = """if True:
        import threading, time
        def work():
            while time.thread_time() < 1: pass
        threading.Thread(target=work).start()
    """
    assert run(script).verdict is None


@LINUX
def test_memory_is_measured_after_the_main_thread_has_gone():
    script = """if True:
        import ctypes, os, threading, time
        def work():
            while open(f"/proc/{os.getpid()}/stat").read().split()[2] != "Z":
                time.sleep(0.01)
            memory = b"x" * 100_000_000
            time.sleep(60)
        threading.Thread(target=work).start()
        ctypes.CDLL(None).pthread_exit(0)
    """
    assert run(script, seconds=20, megabytes=60).verdict.name == "MLE"


@LINUX
def test_a_program_that_keeps_forking_is_stopped(monkeypatch):
    monkeypatch.setattr("life.grading.judge.execution.MOST_PROCESSES", 5)
    script = "import os, time\nos.fork(), os.fork(), os.fork()\ntime.sleep(60)"
    assert run(script, seconds=20).reason == "it started more than 5 processes at once"


@LINUX
def test_an_interruption_while_the_program_starts_ends_it(monkeypatch):
    started, start = [], subprocess.Popen

    def interrupted(*arguments, **options):
        started.append(start(*arguments, **options))
        raise KeyboardInterrupt

    monkeypatch.setattr(subprocess, "Popen", interrupted)
    with pytest.raises(KeyboardInterrupt):
        run("import time; time.sleep(60)")
    with started[0] as process:
        assert process.wait() == -9


def test_a_suspended_machine_is_no_hang(monkeypatch):
    clock = iter(range(0, 10**9, 1000))  # every look at it is a quarter of an hour later
    monkeypatch.setattr("life.grading.judge.execution.monotonic", lambda: next(clock))
    assert run("import time; time.sleep(0.05)", seconds=30).verdict is None


@LINUX
def test_other_children_of_ours_are_left_alone(tmp_path):
    """As are the C compiler, and another student's program."""
    waiting = "import os, time\nopen('{}', 'w')\nwhile not os.path.exists('{}'): time.sleep(0.01)"
    with ThreadPoolExecutor() as pool:
        first = pool.submit(run, waiting.format("first", "second"), tmp_path)
        wait_for(tmp_path / "first")
        with subprocess.Popen(["cat"], stdin=subprocess.PIPE, start_new_session=True) as compiler:
            second = pool.submit(run, waiting.format("second", "end"), tmp_path)
            assert first.result().verdict is None
            (tmp_path / "end").touch()
            assert second.result().verdict is None
    assert compiler.returncode == 0


@pytest.mark.parametrize(
    ("text", "mode", "words"),
    [
        ("#!/bin/sh\r\necho\r\n", 0o755, "Unix line ends"),
        ("#!/usr/bin/env sh\r\necho\r\n", 0o755, "Unix line ends"),
        ("#!/no/python9\n", 0o755, "'/no/python9', which is not installed"),
        ("#!/usr/bin/env python9\n", 0o755, "'python9', which is not installed"),
        ("echo\n", 0o755, "#! line"),
        ("#!/bin/sh\n", 0o644, "chmod +x"),
    ],
)
def test_why_a_script_cannot_start(life, text, mode, words):
    Path("run").write_bytes(text.encode())
    Path("run").chmod(mode)
    life("judge", "--cell", "cell", "--", "./run").refused("cannot start ./run", words)


def test_two_outputs_for_one_input_are_said(life):
    Path("a.in").write_text(PAIRS)
    out = life("judge", "a.in", "--cell", "cell", "--", "sh", "-c", "echo $$").out
    assert "the same input gave two outputs" in out
    assert "points to a memory error" in out


def test_the_largest_case_is_timed_to_its_end_and_held_to_the_limit(life, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", ENVIRONMENT["PYTHONPATH"])
    monkeypatch.setattr("life.grading.judge.judging.OVERTIME", 10_000)
    Path("a.in").write_text(PAIRS)
    flags = "--cell", "conway", "--speed", "--time-limit", 0.005
    out = life("judge", "a.in", *flags, "--", *LIFE, "--cell", "conway").out
    timed = re.search(r"(?m)^TLE +([\d.]+) s .* largest legal case, 200x200.*\n(.*)", out)
    assert float(timed[1]) > 0.04  # Python can't even start in less
    assert "more than the limit of 0.005 s" in timed[2]
