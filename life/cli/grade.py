"""Judge a whole class: one folder for each student, all on the same inputs. This is no sandbox.

examples:
  life grade class/* --build make -- "./run_Life{kind}"    {kind} is Conway, Fredkin and Cell
  life grade class/* --cases tests/ -o results -- "./run_Life{kind}"
  life grade class/* --format grid --ignore-whitespace -- python3 life.py
"""

import os
from argparse import Namespace
from contextlib import closing
from pathlib import PurePath

from life.cells import Kind
from life.grading import COURSE_KINDS, gradebook
from life.grading.classroom import PLACEHOLDER, Assignment, graded, students_in
from life.grading.files import Files, find, paths_of
from life.grading.judge.execution import Limits
from life.grading.judge.inputs import Input, by_kind, generated, largest
from life.grading.outcome import Outcome, listed
from life.plumbing.files import protect_inputs, try_out, write_file

from .judge import add_judging, chosen_limits
from .options import Parser
from .report import Console, colored
from .streams import progress, say

GRADEBOOK, UNFINISHED = "grades.csv", "grades-unfinished.csv"


def configure(parser: Parser) -> None:
    parser.add_command("%(prog)s FOLDER ... [options] -- COMMAND ...")
    parser.add_argument("folders", nargs="+", metavar="FOLDER", help="one for each student")
    parser.add_argument("--build", metavar="COMMAND", help="run by the shell first, in each folder")
    parser.add_argument("--cases", metavar="PATH", help="inputs; default: generated ones")
    parser.add_argument(
        "-o", "--output", metavar="DIR", help=f"for {GRADEBOOK}, and a report for each student"
    )
    add_judging(parser)


def run(arguments: Namespace) -> int:
    limits = chosen_limits(arguments, "grade")
    students = students_in(_folders(arguments))
    case_files = find([arguments.cases]) if arguments.cases else []
    assignment = _assignment(arguments, limits, case_files)
    names = gradebook.report_names(students)
    if arguments.output:
        paths = [os.path.join(arguments.output, name) for name in (GRADEBOOK, *names.values())]
        protect_inputs(paths, paths_of(case_files))
        os.makedirs(arguments.output, exist_ok=True)
        for path in paths:
            try_out(path)
    console, done = Console(), {}
    try:
        with (
            progress(len(students), prints=False) as tell,
            closing(graded(students, assignment)) as results,
        ):
            for student, marks in results:
                done[student] = marks
                _write(arguments.output, names[student], gradebook.as_report(student, marks))
                tell(1)
    finally:  # also after Ctrl-C
        book = {student: done[student] for student in students if student in done}
        if left := [student.name for student in students if student not in done]:
            say(f"stopped before {listed(left, 3)}")
        if book:
            _conclude(console, book, assignment, arguments.output, finished=not left)
    console.close()
    return 0 if all(map(gradebook.has_passed, book.values())) else 1


def _folders(arguments: Namespace) -> list[str]:
    """A pattern such as `class/*` may also match a file, `__MACOSX`, or this command's folders."""
    own = {os.path.realpath(path) for path in (arguments.output, arguments.cases) if path}
    folders, others = [], []
    for path in arguments.folders:
        os.lstat(path)
        if not os.path.isdir(path) or "__MACOSX" in PurePath(path).parts:
            others.append(path)
        elif os.path.realpath(path) not in own or len(arguments.folders) == 1:
            folders.append(path)
    if not folders:
        raise ValueError("found nothing to grade: give a folder for each student")
    if others:
        say(f"skipped what is no student's folder: {listed(others, 3)}")
    return folders


def _assignment(arguments: Namespace, limits: Limits, case_files: list[Files]) -> Assignment:
    inputs = _inputs(arguments, case_files)
    cases = (case for given in inputs.values() for each in given for case in each.cases)
    names_kind = any(PLACEHOLDER in word for word in [*arguments.command, arguments.build or ""])
    if len(inputs) > 1 and not names_kind and not all(case.is_grid for case in cases):
        raise ValueError(
            f"coordinate cases don't name their kind of cell: put {PLACEHOLDER} in the command, "
            "or choose one with --cell"
        )
    if not arguments.cases:
        say(f"the inputs are generated with --seed {arguments.seed}")
    timed = {}
    for kind in inputs if arguments.speed else ():
        timed[kind] = largest(kind, grid=any(case.is_grid for case in inputs[kind][-1].cases))
    return Assignment(
        inputs, arguments.command, arguments.build, limits, arguments.ignore_whitespace, timed
    )


def _inputs(arguments: Namespace, case_files: list[Files]) -> dict[Kind, list[Input]]:
    kinds = [arguments.cell] if arguments.cell else list(COURSE_KINDS)
    if kinds[0] not in COURSE_KINDS:
        raise ValueError("grade needs one of the course's kinds: conway, fredkin or cell")
    if not arguments.cases:
        return {
            kind: generated([kind], arguments.seed, arguments.format == "grid") for kind in kinds
        }
    inputs, unusable = by_kind(case_files, kinds)
    if not inputs:
        why = f": {_why(unusable[0])}" if unusable else ""
        raise ValueError(f"{arguments.cases} has no input to grade with{why}")
    for outcome in unusable:
        say(f"skipped {outcome.name}: {_why(outcome)}")
    for kind in kinds:
        if kind not in inputs:
            program = f"Life{COURSE_KINDS[kind]}"
            say(f"{arguments.cases} has no input for {program}, so that is not graded")
    return inputs


def _why(skipped: Outcome) -> str:
    return skipped.details[0] if skipped.details else skipped.summary


def _conclude(
    console: Console,
    book: gradebook.Book,
    assignment: Assignment,
    folder: str | None,
    finished: bool,
) -> None:
    heading, *rows = gradebook.table(book, assignment)
    widths = [max(map(len, column)) for column in zip(heading, *rows, strict=True)]
    console.print("  ".join(map(str.ljust, heading, widths)).rstrip())
    for row in rows:
        cells = list(map(str.ljust, row, widths))
        for n in range(1, 1 + len(assignment.inputs)):
            cells[n] = colored(cells[n], "passed" if row[n] == gradebook.PASSED else "failed")
        console.print("  ".join(cells).rstrip())
    console.print("", *gradebook.common_mistakes(book))
    if folder:
        # Part of a class must not take the place of a whole one.
        is_free = finished or not os.path.exists(os.path.join(folder, GRADEBOOK))
        name = GRADEBOOK if is_free else UNFINISHED
        _write(folder, name, gradebook.as_csv(book, assignment))
        say(f"wrote {os.path.join(folder, name)}, and a report for each student beside it")


def _write(folder: str | None, name: str, content: bytes) -> None:
    if folder:
        write_file(os.path.join(folder, name), content)
