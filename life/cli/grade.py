"""Build and judge a whole class on the same inputs, each student in a sandbox.

examples:
  life grade submissions.zip -o results                    a download from Canvas
  life grade class -o results                              a folder of clones or of zips
  life grade class/ann -o results                          one student again
  life grade class/* --cases tests/ --build "make all" -- "./life_{kind}"
  life grade class/* --format grid --ignore-whitespace -- python3 life.py
"""

import os
from argparse import Namespace
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from zipfile import is_zipfile

from life.cells import Kind
from life.grading import COURSE_KINDS
from life.grading.classroom import reports
from life.grading.classroom.building import PLACEHOLDER, is_local
from life.grading.classroom.gradebook import CANVAS, GRADES, Gradebook, is_gradebook
from life.grading.classroom.marking import Assignment, Grade, graded
from life.grading.classroom.projects import entries_of, projects_in
from life.grading.classroom.roster import with_ids
from life.grading.classroom.sandbox import Sandbox, sandbox_with, try_sandbox
from life.grading.classroom.submissions import Submission, is_class, named, submissions_in
from life.grading.files import find
from life.grading.judge.inputs import Input, by_kind, generated, largest
from life.grading.phrases import listed
from life.patterns.soup import fresh_seed
from life.plumbing.files import write_file

from .judge import add_judging, chosen_limits
from .options import Parser
from .report import Console, colored, report_path
from .streams import progress, say


def configure(parser: Parser) -> None:
    parser.add_command("%(prog)s PATH ... [options] [-- COMMAND ...]", required=False)
    parser.add_argument(
        "paths", nargs="+", metavar="PATH", help="a class, or a folder or zip for each student"
    )
    parser.add_argument(
        "-o", "--output", metavar="DIR", help=f"for {GRADES}, {CANVAS}, reports and build logs"
    )
    parser.add_argument("--cases", metavar="PATH", help="inputs; default: generated ones")
    parser.add_argument("--build", metavar="COMMAND", help="for sh; default: make each program")
    parser.add_argument(
        "--share", action="append", default=[], metavar="PATH", help="lend a folder, read-only"
    )
    parser.add_argument(
        "--no-sandbox", action="store_true", help="run the students' code with your own rights"
    )
    parser.add_argument("--assignment", metavar="NAME", help="its name in Canvas")
    parser.add_argument("--roster", metavar="FILE", help="Canvas's export, for the IDs of logins")
    parser.add_argument(
        "--gradescope",
        type=report_path(reports.GRADESCOPE_MARK),
        metavar="FILE",
        help="grade one submission, and write its results.json",
    )
    add_judging(parser)
    parser.set_defaults(seed=None)


def run(arguments: Namespace) -> int:
    limits = chosen_limits(arguments, "grade")
    book = Gradebook(arguments.output, arguments.assignment) if arguments.output else None
    students, notes = _students(arguments, book)
    # A student who is graded again gets the inputs that the others got.
    known_seed = book.seed() if book and arguments.seed is None else arguments.seed
    seed = fresh_seed() if known_seed is None else known_seed
    inputs = _inputs(arguments, seed)
    if book:
        about = "given cases" if arguments.cases else f"seed {seed}"
        about += " --ignore-whitespace" if arguments.ignore_whitespace else ""
        book.enroll(students, inputs, about, known_seed is None and not arguments.cases)
    sandbox = _sandbox(arguments, list(inputs))  # the results' folder now exists, to be hidden
    assignment = Assignment(
        inputs, arguments.command, arguments.build, limits, arguments.ignore_whitespace, sandbox
    )
    say(*notes, _about_inputs(arguments, inputs, seed))
    console, done = Console(), {}
    try:
        with (
            progress(len(students), prints=False) as tell,
            closing(graded(students, assignment)) as results,
        ):
            for grade in results:
                done[students.index(grade.student)] = grade
                if book:
                    book.add(grade, has_secret_inputs=bool(arguments.cases))
                tell(1)
    finally:  # also after Ctrl-C
        grades = [done[number] for number in sorted(done)]
        if left := [each.name for number, each in enumerate(students) if number not in done]:
            say(f"stopped before {listed(left, 3)}")
        if grades:
            _show(console, grades, assignment)
    if book:
        say(f"wrote {book.path}, and beside it {CANVAS} and each student's report and build log")
        if book.has_pages:
            say(f"to see the class and its reports, open {book.index}")
        else:
            say("the web pages need the library jinja2: run pip install . in Life's folder")
    if arguments.gradescope:
        write_file(arguments.gradescope, reports.for_gradescope(grades[0]))
    console.close()
    return 0 if all(map(reports.has_passed, grades)) else 1


def _students(arguments: Namespace, book: Gradebook | None) -> tuple[list[Submission], list[str]]:
    """The submissions, and notes on what is left out."""
    paths = [Path(path) for path in arguments.paths]
    first = Path(os.path.abspath(paths[0]))
    if arguments.gradescope:
        if paths[1:] or not first.exists():
            raise ValueError("--gradescope needs one submission")
        return named(paths), []
    may_be_class = len(paths) == 1 and not (book and book.is_student(str(first)))
    if may_be_class and first.suffix == ".zip" and first.is_file() and not is_zipfile(first):
        raise ValueError(f"{paths[0]} is damaged, or is no zip file")
    if may_be_class and is_class(first):
        if arguments.output and Path(arguments.output).resolve() == first.resolve():
            raise ValueError("-o would mix the results with the submissions: name a new folder")
        paths = entries_of(paths[0])
    own = [path for path in paths if len(paths) > 1 and _is_our_own(path, arguments)]
    students, strays = submissions_in(path for path in paths if path not in own)
    if not students:
        raise ValueError("found nothing to grade: give a folder or a zip for each student")
    for student in students if arguments.output else ():
        folder = Path(student.origin).resolve()
        if student.origin and Path(arguments.output).resolve().is_relative_to(folder):
            raise ValueError(f"-o would write into the folder of the student {student.name}")
    notes = []
    if may_be_class and students[0].origin == str(first):
        notes.append(f"{paths[0]} is taken for one student; for a class, name each one's folder")
    if skipped := [*map(str, own), *strays]:
        notes.append(f"skipped what is no student's: {listed(skipped, 5)}")
    if arguments.roster:
        students = with_ids(students, arguments.roster)
        if unknown := [student.name for student in students if not student.id]:
            notes.append(f"{arguments.roster} has no login {listed(unknown, 5)}")
    return students, notes


def _is_our_own(path: Path, arguments: Namespace) -> bool:
    """A pattern such as `class/*` may also match the folders that the flags name."""
    named_by_flags = [Path(each).resolve() for each in (arguments.cases, *arguments.share) if each]
    is_ours = path.resolve() in named_by_flags or is_gradebook(str(path))
    return is_ours and not projects_in(path)


def _inputs(arguments: Namespace, seed: int) -> dict[Kind, list[Input]]:
    kinds = [arguments.cell] if arguments.cell else list(COURSE_KINDS)
    if kinds[0] not in COURSE_KINDS:
        raise ValueError("grade needs one of the course's kinds: conway, fredkin or cell")
    if arguments.cases:
        inputs = by_kind(find([arguments.cases]), kinds)
    else:
        inputs = {kind: generated([kind], seed, arguments.format == "grid") for kind in kinds}
    if not inputs:
        raise ValueError(f"{arguments.cases} has no input to grade with")
    is_grid = all(each.cases[0].is_grid for given in inputs.values() for each in given)
    words = [*arguments.command, arguments.build or ""]
    names_kind = not arguments.command or any(PLACEHOLDER in word for word in words)
    if len(inputs) > 1 and not names_kind and not is_grid:
        raise ValueError(
            f"coordinate cases don't name their kind of cell: put {PLACEHOLDER} in the command, "
            "or choose one with --cell"
        )
    for kind, given in inputs.items() if arguments.speed else ():
        given.append(largest(kind, grid=given[-1].cases[0].is_grid))
    return inputs


def _about_inputs(arguments: Namespace, inputs: dict[Kind, list[Input]], seed: int) -> str:
    if not arguments.cases:
        return f"the inputs are generated with --seed {seed}"
    programs = ", ".join(f"Life{COURSE_KINDS[kind]}" for kind in inputs)
    return f"the scores are those of {programs} on the inputs in {arguments.cases}"


def _sandbox(arguments: Namespace, kinds: Sequence[Kind]) -> Sandbox:
    """Set up the sandbox, and check that it works and shows the tools that students need."""
    sandbox: Sandbox = ()
    if not arguments.no_sandbox:
        secrets = [*arguments.paths, arguments.cases, arguments.output, arguments.roster]
        sandbox = sandbox_with(arguments.share, filter(None, secrets))
    if arguments.command and not is_local(program := arguments.command[0]):
        tools = [program.replace(PLACEHOLDER, COURSE_KINDS[kind]) for kind in kinds]
    elif arguments.build:
        tools = []
    else:
        tools = ["make"] if arguments.command else ["make", "c++"]
    try_sandbox(sandbox, tools)
    return sandbox


def _show(console: Console, grades: Sequence[Grade], assignment: Assignment) -> None:
    rows = reports.table(grades)
    columns = [column for column in rows[0] if any(row[column] for row in rows)]
    widths = {name: max(len(name), *(len(row[name]) for row in rows)) for name in columns}
    console.print("  ".join(name.ljust(width) for name, width in widths.items()).rstrip())
    for row in rows:
        cells = {name: row[name].ljust(width) for name, width in widths.items()}
        for name in map(COURSE_KINDS.__getitem__, assignment.inputs):
            cells[name] = colored(cells[name], "passed" if row[name] == "AC" else "failed")
        console.print("  ".join(cells.values()).rstrip())
    console.print("", *reports.common_mistakes(grades))
