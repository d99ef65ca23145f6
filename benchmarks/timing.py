"""Measuring. Each figure is the best of a few runs, since noise only ever adds time.

So the cache of kernels is warm, unless `with_cold_cache` is used.
"""

import os
import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

ROOT = Path(__file__).parent.parent
LIFE = [sys.executable, "-m", "life"]
NO_COMPILER = "env", "CC=no-such-compiler"  # to put before a command
# As users run it: with bytecode cached, and output buffered.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
# A child's peak memory starts at its parent's, so a small parent does the measuring.
_LAUNCHER = """
import os, sys, time
null = [(os.POSIX_SPAWN_OPEN, fd, os.devnull, os.O_WRONLY, 0) for fd in (1, 2)]
began = time.perf_counter()
child = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=null)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - began, usage.ru_maxrss / (1024 if sys.platform == "linux" else 2**20))
sys.exit(bool(status))
"""
_LIST_MODULES = """
import sys, life.cli
life.cli.main(sys.argv[1:])
for name, module in list(sys.modules.items()):
    if name.split(".")[0] == "life":
        print(module.__file__)
"""


def output(*command):
    """What a command prints."""
    words = list(map(str, command))
    return subprocess.run(words, capture_output=True, check=True, cwd=ROOT, env=ENVIRONMENT).stdout


def process(*command, runs=5):
    """Seconds and megabytes of a whole process that writes to the null device."""
    reports = (output(sys.executable, "-S", "-c", _LAUNCHER, *command) for _ in range(runs))
    return min(tuple(map(float, report.split())) for report in reports)


def with_cold_cache(*command):
    """One `process` that finds no kernel in the cache."""
    with TemporaryDirectory() as empty:
        return process("env", f"XDG_CACHE_HOME={empty}", *command, runs=1)


def in_turns(*commands, runs=3):
    """`process` of each command, run in turns so that a busy moment hits all alike."""
    rounds = [[process(*command, runs=1) for command in commands] for _ in range(runs)]
    return [min(figures) for figures in zip(*rounds, strict=True)]


def seconds(work, runs=5):
    """Of a function."""

    def once():
        began = perf_counter()
        work()
        return perf_counter() - began

    return min(once() for _ in range(runs))


def agree(ours, theirs, what):
    """End the benchmark if two results differ."""
    if ours != theirs:
        sys.exit(f"the results differ: {what}")


def code_loaded(cases):
    """The kilobytes of the package that solving a file imports."""
    lines = output(sys.executable, "-c", _LIST_MODULES, cases).decode().splitlines()
    return sum(_code_size(line) for line in lines if line.endswith(".py")) / 1000


def _code_size(path):
    """The bytes of a module, without its docstrings, comments and blank lines."""
    with open(path, encoding="utf-8") as file:
        code = re.sub(r'(?ms)^ *""".*?"""$|(?:^ *|  )# [^\n]*', "", file.read())
    return sum(len(line) + 1 for line in code.splitlines() if line.strip())
