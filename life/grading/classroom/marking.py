"""From a submission to its grade, for several students at once."""

from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import as_completed
from pathlib import Path
from threading import Event
from typing import NamedTuple

from life.cells import Kind
from life.plumbing import cores
from life.plumbing.pool import Threads

from .. import COURSE_KINDS
from ..judge.executable import Executable
from ..judge.execution import Limits, StartError
from ..judge.inputs import Input
from ..judge.judging import Judge
from ..outcome import Fault, Outcome, Verdict, fault_of
from .building import PLACEHOLDER, Builder
from .copying import SubmissionError, copied
from .sandbox import Sandbox, private_home
from .submissions import Submission

RUNS = 100  # of a program, to find one small case

Inputs = Mapping[Kind, Sequence[Input]]


class Assignment(NamedTuple):
    """What every student is held to. In `build` and `command`, `{kind}` stands for the kind."""

    inputs: Inputs
    command: Sequence[str]
    build: str | None
    limits: Limits
    ignore_space: bool
    sandbox: Sandbox


class Grade(NamedTuple):
    """One student's outcome on each input of the assignment, and the log of the build."""

    student: Submission
    outcomes: dict[Kind, list[Outcome]]
    log: Sequence[str]


def graded(students: Sequence[Submission], assignment: Assignment) -> Generator[Grade, None, None]:
    """Each grade as soon as it is known. Closing this ends the programs that still run."""
    cancelled = Event()
    # Time limits count processor time, so more threads than cores do no harm, and hangs overlap.
    pool = Threads(min(8, cores() + 2))
    try:
        jobs = [pool.submit(_grade, each, assignment, cancelled) for each in students]
        for job in as_completed(jobs):
            yield job.result()
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)


def _grade(student: Submission, assignment: Assignment, cancelled: Event) -> Grade:
    with private_home(assignment.sandbox) as home:
        top = Path(home.folder, "submission")
        try:
            folder = copied(student, top, finds_project=not assignment.command)
        except SubmissionError as error:
            fault = fault_of(Verdict.NONE, str(error))
            outcomes = {kind: _not_run(given, fault) for kind, given in assignment.inputs.items()}
            return Grade(student, outcomes, [])
        builder = Builder(home._replace(folder=str(folder), cancelled=cancelled), top)
        outcomes = {kind: _outcomes(builder, kind, assignment) for kind in assignment.inputs}
        return Grade(student, outcomes, builder.log)


def _outcomes(builder: Builder, kind: Kind, assignment: Assignment) -> list[Outcome]:
    name, inputs = COURSE_KINDS[kind], assignment.inputs[kind]
    try:
        built = builder.program(name, assignment.command, assignment.build)
        if isinstance(built, Fault):
            return _not_run(inputs, built)
        program = Executable(built, assignment.limits, assignment.ignore_space)
        return list(Judge(program, RUNS, gives_up=True).outcomes(inputs))
    except StartError as error:
        cause = str(error).replace(name, PLACEHOLDER)  # so three missing programs are one cause
        return _not_run(inputs, fault_of(Verdict.NONE, cause, builder.contents()))


def _not_run(inputs: Sequence[Input], fault: Fault) -> list[Outcome]:
    return [
        each.outcome(verdict=fault.verdict, faults=[fault], likeness=str(fault)) for each in inputs
    ]
