"""Building and judging each student's programs, several students at once."""

import fnmatch
import os
import re
import shutil
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import as_completed
from glob import glob
from itertools import chain
from threading import Event
from typing import NamedTuple

from life.cells import Kind
from life.plumbing import cores, decode
from life.plumbing.pool import Threads

from . import COURSE_KINDS
from .judge.executable import Executable
from .judge.execution import MEGABYTE, Command, Limits, StartError, Verdict, execute
from .judge.inputs import Input
from .judge.judging import NOT_RUN, Judge
from .outcome import Outcome, Reason, listed

PLACEHOLDER = "{kind}"
NOT_BUILT, NOT_STARTED = "CE", "NONE"  # the verdicts of a program that never ran
BUILD_LIMITS = Limits(time=120, memory=4096 * MEGABYTE, output=64 * MEGABYTE)
RUNS = 100  # of a program, to find one small case
LOG, WIDTH = 30, 500  # the lines that are shown of a failed build, and their characters
FROM_ERROR = 10  # of those lines, the first error and what follows it
UNBUILT = "doesn't build"
# A line from the compiler or the linker, or else from make or the shell. Quoted source is indented.
_ERROR = re.compile(
    r"(?=\S)(?!.*warning:).*?(?:\berror:|undefined reference|multiple definition|cannot find -l)"
)
_OTHER_ERROR = re.compile(r".*?(?:\*\*\* |: not found|No such file)")


class Student(NamedTuple):
    """One submission."""

    name: str
    folder: str


class Mark(NamedTuple):
    """How one program did."""

    verdict: str
    reasons: Sequence[Reason] = ()
    outcomes: Sequence[Outcome] = ()
    log: Sequence[str] = ()  # why it didn't run
    timed: Outcome | None = None  # on the largest case


Marks = dict[Kind, Mark]


class Assignment(NamedTuple):
    """What every student is held to. In `build` and `command`, `{kind}` stands for the kind."""

    inputs: Mapping[Kind, Sequence[Input]]
    command: Sequence[str]
    build: str | None
    limits: Limits
    ignore_space: bool
    largest: Mapping[Kind, Input]  # empty unless the programs are timed


def students_in(folders: Sequence[str]) -> list[Student]:
    """Each folder once, named by the part of its path that tells it from the others."""
    paths = list(dict.fromkeys(map(os.path.abspath, folders)))
    names = [os.path.basename(path) for path in paths]
    if len(set(names)) < len(names):  # as in ann/life and bob/life
        names = [os.path.relpath(path, os.path.commonpath(paths)) for path in paths]
    return [Student(name, path) for name, path in zip(names, paths, strict=True)]


def graded(
    students: Sequence[Student], assignment: Assignment
) -> Generator[tuple[Student, Marks], None, None]:
    """Each student as soon as their marks are in. Closing this ends the programs that still run."""
    cancelled = Event()
    # Time limits count processor time, so more threads than cores do no harm, and hangs overlap.
    pool = Threads(min(8, cores() + 2))
    try:
        jobs = {pool.submit(_marks, each, assignment, cancelled): each for each in students}
        for job in as_completed(jobs):
            yield jobs[job], job.result()
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)


def _marks(student: Student, assignment: Assignment, cancelled: Event) -> Marks:
    builds: dict[str, Mark | None] = {}
    marks = {}
    for kind, inputs in assignment.inputs.items():
        texts = assignment.build or "", *assignment.command
        build, *words = (text.replace(PLACEHOLDER, COURSE_KINDS[kind]) for text in texts)
        command = Command(words, student.folder, cancelled)
        try:
            if build and build not in builds:
                builds[build] = _failed_build(command._replace(words=["sh", "-c", build]))
            program = Executable(command, assignment.limits, assignment.ignore_space)
            largest = assignment.largest.get(kind)
            marks[kind] = builds.get(build) or _judged(program, inputs, largest)
        except StartError as error:
            # With the command as it was typed, three missing programs are one cause.
            reason = str(error).replace(words[0], assignment.command[0])
            marks[kind] = Mark(
                NOT_STARTED,
                [Reason(NOT_RUN, reason)],
                log=[str(error), *_what_is_in(student.folder)],
            )
    return marks


def _failed_build(command: Command) -> Mark | None:
    run = execute(command, b"", BUILD_LIMITS)
    if run.verdict in (None, Verdict.RTE) and not run.status:  # a compiler's cache may stay running
        return None
    text = re.sub(r"\x1b\[[0-9;]*[mK]", "", decode(run.errors + b"\n" + run.output))  # colors
    lines = [line[:WIDTH] for line in text.strip().splitlines()]
    error = next(chain(filter(_ERROR.match, lines), filter(_OTHER_ERROR.match, lines)), "")
    end = lines.index(error) + FROM_ERROR if error else len(lines)
    log = [f"The build failed: {run.reason}.", *lines[:end][-LOG:], *_what_is_in(command.folder)]
    return Mark(NOT_BUILT, [Reason(UNBUILT, error or run.reason)], log=log)


def _what_is_in(folder: str) -> list[str]:
    """Hints on why a program is missing. Nothing is run on a guess."""
    names = sorted(glob("*", root_dir=folder) + glob("*/*", root_dir=folder))
    programs = [name for name in names if shutil.which(os.path.join(folder, name))]
    lines = [f"The executables in the folder: {listed(programs, 10) or 'none'}."]
    if not fnmatch.filter(names, "[Mm]akefile"):
        for name in fnmatch.filter(names, "*/[Mm]akefile"):
            lines.append(f"The Makefile is one folder down: {name}.")
    return lines


def _judged(program: Executable, inputs: Sequence[Input], largest: Input | None) -> Mark:
    judge = Judge(program, RUNS, gives_up=True)
    outcomes = list(judge.outcomes([*inputs, largest] if largest else inputs))
    reasons = [reason for each in outcomes for reason in each.reasons]
    timed = outcomes.pop() if len(outcomes) > len(inputs) else None
    return Mark(judge.verdict.name, reasons, outcomes, timed=timed)
