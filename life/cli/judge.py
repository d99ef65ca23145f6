"""Run a program on test inputs, and explain where it goes wrong. It runs as you, with no sandbox.

examples:
  life judge -- ./run_LifeFredkin              generated inputs; the name tells the kind
  life judge --html report.html -- ./run_LifeCell
  life judge --speed --save small.in -- ./run_LifeCell
  life judge tests/ --cell cell -- python3 solver.py
  life judge --format grid --junit report.xml -- ./RunLife
"""

import os
from argparse import ArgumentTypeError, Namespace
from collections import Counter
from itertools import chain

from life.cells import Kind
from life.course.reading import kind_in_name
from life.grading import COURSE_KINDS
from life.grading.files import find, paths_of
from life.grading.judge.executable import Executable
from life.grading.judge.execution import MEGABYTE, Command, Limits
from life.grading.judge.inputs import Input, from_files, generated, largest
from life.grading.judge.judging import Judge
from life.grading.outcome import Outcome
from life.grading.views import run_label
from life.plumbing.files import protect_inputs, try_out, write_file

from .flags import add_format, add_seed, real, whole
from .options import Parser
from .report import Report, add_ignore_whitespace, add_reporting
from .streams import say


def configure(parser: Parser) -> None:
    parser.add_command("%(prog)s [PATH ...] [options] -- COMMAND ...")
    parser.add_argument("paths", nargs="*", metavar="PATH", help="inputs; default: generated ones")
    add_judging(parser)
    parser.add_argument(
        "--save",
        type=_case_path,
        metavar="FILE",
        help="write the small failing input to a new file",
    )
    add_reporting(parser)


def add_judging(parser: Parser) -> None:
    """Add the flags that `grade` has too."""
    parser.add_cell()
    add_format(parser)
    add_seed(parser)
    parser.add_argument(
        "--time-limit",
        type=real(0.001, 86_400),
        default=2,
        metavar="SECONDS",
        help="of processor time, for each input; default: 2",
    )
    parser.add_argument(
        "--memory-limit", type=whole(1), default=512, metavar="MB", help="default: 512"
    )
    parser.add_argument("--speed", action="store_true", help="also time one largest legal case")
    add_ignore_whitespace(parser)


def run(arguments: Namespace) -> int:
    limits = chosen_limits(arguments, "judge")
    kind = arguments.cell or _kind_in(arguments.command)
    inputs, skipped = _inputs(kind, arguments)
    judge = Judge(Executable(Command(arguments.command), limits, arguments.ignore_whitespace))
    report = Report("judge", arguments, run_label)
    counts, small = Counter[str](), None
    for outcome in chain(skipped, judge.outcomes(inputs)):
        report.add(outcome)
        if outcome.status == "failed":
            small = small or outcome.faults[0].input
        counts[outcome.status] += 1
    totals = "Inputs: {passed} passed, {failed} failed, {skipped} skipped.".format_map(counts)
    try:
        return report.conclude(
            " ".join(arguments.command), totals, f"{kind.__name__}: " if kind else ""
        )
    finally:
        if arguments.save:
            _save(arguments.save, small)


def chosen_limits(arguments: Namespace, command: str) -> Limits:
    """What the flags allow a program. Only a POSIX system can hold it to that."""
    if os.name != "posix":
        raise ValueError(f"{command} needs Linux or macOS; on Windows, use WSL")
    return Limits(arguments.time_limit, arguments.memory_limit * MEGABYTE)


def _kind_in(command: list[str]) -> Kind | None:
    """The kind in the program's name or else, as after an interpreter, in its arguments."""
    named = {kind_in_name(command[0])} - {None} or set(map(kind_in_name, command)) - {None}
    if len(named) > 1:
        raise ValueError("the command mentions several kinds of cell: choose one with --cell")
    return next(iter(named), None)


def _inputs(kind: Kind | None, arguments: Namespace) -> tuple[list[Input], list[Outcome]]:
    """What to run, and the outcomes of the files that are skipped."""
    kinds = [kind] if kind else list(COURSE_KINDS)
    if arguments.paths:
        found = find(arguments.paths)
        protect_inputs([arguments.junit, arguments.html], paths_of(found))
        inputs, skipped = from_files(found, kind)
    else:
        inputs = generated(kinds, arguments.seed, arguments.format == "grid")
        skipped = []
    cases = [case for each in inputs for case in each.cases]
    if not kind and not all(case.is_grid for case in cases):
        raise ValueError("coordinate cases don't name their kind of cell: choose it with --cell")
    if arguments.speed and cases:
        inputs.append(largest(kind or cases[-1].kind, grid=cases[-1].is_grid))
    return inputs, skipped


def _save(path: str, data: bytes | None) -> None:
    if data is None:
        say(f"nothing failed, so {path} is not written")
        return
    write_file(path, data)
    say(f"wrote the failing input to {path}")


def _case_path(path: str) -> str:
    """The type of `--save`. It replaces no file, since a case file doesn't show who wrote it."""
    if os.path.isfile(path) and os.path.getsize(path):
        raise ArgumentTypeError(
            f"{path} exists, so it is left alone: remove it, or name a new file"
        )
    try_out(path)
    return path
