"""Building and judging each student's programs, several students at once."""

import os
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from threading import Event
from typing import NamedTuple

from life.cells.handle import Kind
from life.grading import COURSE_KINDS
from life.grading.judge.assignment import Input
from life.grading.judge.execution import LEFT_RUNNING, MEGABYTE, Command, Limits, execute
from life.grading.judge.judging import Judge
from life.grading.judge.program import Executable
from life.grading.judge.starting import StartError
from life.grading.outcome import Outcome
from life.plumbing.cores import cores
from life.plumbing.text import decode

PLACEHOLDER = "{kind}"
NOT_BUILT, NOT_STARTED = "CE", "NONE"  # the verdicts of a program that never ran
BUILD_LIMITS = Limits(time=120, memory=4096 * MEGABYTE, output=64 * MEGABYTE)
RUNS = 100  # of a program, to find one small case


class Student(NamedTuple):
    """One submission."""

    name: str
    folder: str


class Mark(NamedTuple):
    """How one program did."""

    verdict: str
    reasons: Sequence[str] = ()
    outcomes: Sequence[Outcome] = ()
    log: Sequence[str] = ()  # why it didn't run


Marks = dict[Kind, Mark]


class Assignment(NamedTuple):
    """What every student is held to. In `build` and `command`, `{kind}` stands for the kind."""

    inputs: Mapping[Kind, Sequence[Input]]
    command: Sequence[str]
    build: str | None
    limits: Limits
    ignore_space: bool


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
    pool = ThreadPoolExecutor(min(8, cores() + 2))
    try:
        futures = {pool.submit(_marks, each, assignment, cancelled): each for each in students}
        for future in as_completed(futures):
            yield futures[future], future.result()
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)


def _marks(student: Student, assignment: Assignment, cancelled: Event) -> Marks:
    builds: dict[str, Mark | None] = {}
    marks = {}
    for kind, inputs in assignment.inputs.items():
        texts = assignment.build or "", *assignment.command
        build, *words = (text.replace(PLACEHOLDER, short_name(kind)) for text in texts)
        command = Command(words, student.folder, cancelled)
        try:
            if build and build not in builds:
                builds[build] = _failed_build(command._replace(words=["sh", "-c", build]))
            program = Executable(command, assignment.limits, assignment.ignore_space)
            marks[kind] = builds.get(build) or _judged(program, inputs)
        except StartError as error:
            # With the command as it was typed, three missing programs are one cause.
            reason = str(error).replace(words[0], assignment.command[0])
            marks[kind] = Mark(NOT_STARTED, [reason], log=[str(error)])
    return marks


def short_name(kind: Kind) -> str:
    """Conway, Fredkin or Cell."""
    return COURSE_KINDS[kind].removeprefix("Life")


def _failed_build(command: Command) -> Mark | None:
    run = execute(command, b"", BUILD_LIMITS)
    if not run.verdict or run.reason == LEFT_RUNNING:  # as a compiler's cache may
        return None
    log = decode(run.errors or run.output[-2000:]).splitlines()[-20:]
    return Mark(NOT_BUILT, ["the build failed"], log=[f"The build failed: {run.reason}.", *log])


def _judged(program: Executable, inputs: Sequence[Input]) -> Mark:
    judge = Judge(program, RUNS, gives_up=True)
    outcomes = list(judge.outcomes(inputs))
    failed = [each for each in outcomes if each.status == "failed"]
    reasons = [text for each in failed for text in each.reasons or each.categories[:1]]
    return Mark(judge.verdict.name, list(dict.fromkeys(reasons)), outcomes)
