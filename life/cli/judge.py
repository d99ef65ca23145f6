"""Run a program on test inputs, and explain where it goes wrong. This is no sandbox.

examples:
  life judge -- ./run_LifeFredkin              generated inputs; the name tells the kind
  life judge tests/ --cell cell -- python3 solver.py
  life judge --format grid --junit report.xml -- ./RunLife
"""

import os
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from life.cells.handle import Kind
from life.cli.options import Parser
from life.cli.report import add_junit, conclude, show
from life.cli.stopping import tidy_on_signals
from life.cli.values import add_format, add_seed, real, whole
from life.course.reading import kind_in_name
from life.grading import COURSE_KINDS
from life.grading.check.files import find, lists_coordinates
from life.grading.inputs.recipes import USUAL, generate
from life.grading.junit import Outcome

if TYPE_CHECKING:
    from life.grading.judge.judging import Judge

GENERATED = 3  # inputs, when none are given


def configure(parser: Parser) -> None:
    parser.add_command("%(prog)s [PATH ...] [options] -- COMMAND ...")
    parser.add_argument("paths", nargs="*", metavar="PATH", help="inputs; default: generated ones")
    parser.add_cell()
    add_format(parser)
    add_seed(parser)
    parser.add_argument(
        "--time-limit", type=real(0.001, 86_400), default=2, metavar="SECONDS", help="default: 2"
    )
    parser.add_argument(
        "--memory-limit", type=whole(1), default=512, metavar="MB", help="default: 512"
    )
    add_junit(parser)


def run(arguments: Namespace) -> int:
    if os.name != "posix":
        raise ValueError("judge needs Linux or macOS; on Windows, use WSL")
    from life.grading.judge.execution import MEGABYTE, Limits
    from life.grading.judge.judging import Judge

    kind = arguments.cell or _kind_in(arguments.command)
    judge = Judge(
        arguments.command, Limits(arguments.time_limit, arguments.memory_limit * MEGABYTE)
    )
    outcomes = []
    with tidy_on_signals():  # or the program would run on, in its own session
        for outcome in _outcomes(judge, kind, arguments):
            if outcome.status == "skipped":
                show(outcome, "skip", outcome.summary)
            else:
                show(outcome, outcome.summary, "")
            outcomes.append(outcome)
    counts = Counter[str](outcome.status for outcome in outcomes)
    summary = "Inputs: {passed} passed, {failed} failed, {skipped} skipped.".format_map(counts)
    return conclude("judge", outcomes, summary, arguments.junit)


def _kind_in(command: list[str]) -> Kind | None:
    """The kind in the program's name or else, as after an interpreter, in its arguments."""
    named = {kind_in_name(command[0])} - {None} or set(map(kind_in_name, command)) - {None}
    if len(named) > 1:
        raise ValueError("the command mentions several kinds of cell: choose one with --cell")
    return next(iter(named), None)


def _outcomes(judge: "Judge", kind: Kind | None, arguments: Namespace) -> Iterator[Outcome]:
    inputs = [files.input for files in find(arguments.paths) if files.input]
    grid = arguments.format == "grid"
    if not kind and (any(map(lists_coordinates, inputs)) if arguments.paths else not grid):
        raise ValueError("coordinate cases don't name their kind of cell: choose it with --cell")
    if arguments.paths:
        yield from (judge.on_file(path, kind) for path in inputs)
        return
    kinds = [kind] if kind else list(COURSE_KINDS)
    for seed in range(arguments.seed, arguments.seed + GENERATED):
        yield judge.on_cases(f"generated with --seed {seed}", generate(kinds, USUAL, seed, grid))
