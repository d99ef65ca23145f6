"""`life check` on a folder of files, such as a class publishes."""

import os
import resource
import subprocess
from itertools import cycle

from benchmarks.solver import KINDS
from benchmarks.timing import ENVIRONMENT, LIFE, ROOT, output
from tests.grading.programs.solver import solve

FILES = 200
# One file in four has one of these. No edit gives the last, so its search runs to the end.
BUGS = "age-reset", "never", "birth-age+early-plus", "stillborn", "short-bounds", "keep", "wrap"


def folder_of_files(folder):
    """A folder checked: the best of three runs, in seconds of processor time."""
    yield "Folder", "Files", "Failed", "Seconds", "Times a folder of right pairs"
    right, mixed, bugs = folder / "right", folder / "mixed", cycle(BUGS)
    right.mkdir()
    mixed.mkdir()
    for seed, kind in zip(range(FILES), cycle(KINDS)):
        text = output(*LIFE, "generate", "--cell", kind, "--seed", seed).decode()
        for place, bug in (right, ""), (mixed, "" if seed % 4 else next(bugs)):
            (place / f"{seed}.in").write_text(text)
            (place / f"{seed}.out").write_text(solve(text, kind, bug))
    folders = {"Generated, all right": right, "Generated, with bugs": mixed}
    if real := os.environ.get("LIFE_FILES"):
        folders["`$LIFE_FILES`"] = real
    reference = None
    for name, path in folders.items():
        seconds, lines = min(_checked(path) for _ in range(3))
        reference = reference or seconds
        counts = len(lines) - 1, sum(line.startswith("FAIL") for line in lines)
        yield name, *map(str, counts), f"{seconds:.1f}", f"{seconds / reference:.1f}"


def _checked(path):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [*LIFE, "check", "--quiet", path]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, env=ENVIRONMENT)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return seconds, done.stdout.splitlines()
