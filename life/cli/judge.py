"""Run a program on test inputs, and explain where it goes wrong. This is no sandbox.

examples:
  life judge -- ./run_LifeFredkin              generated inputs; the name tells the kind
  life judge tests/ --cell cell -- python3 solver.py
  life judge --format grid --junit report.xml -- ./RunLife
"""

import os
import signal
import sys
from argparse import Namespace
from collections.abc import Iterator
from typing import TYPE_CHECKING

from life.cells import Kind
from life.cli.options import Parser
from life.cli.report import add_junit, conclude, show
from life.cli.values import add_format, add_seed, real, whole
from life.formats.cases import kind_in_name
from life.formats.junit import Outcome
from life.grading import COURSE_KINDS
from life.grading.finding import find, lists_coordinates
from life.grading.generate import USUAL, generate

if TYPE_CHECKING:
    from life.grading.judge import Judge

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
    from life.grading.execution import MEGABYTE, Limits
    from life.grading.judge import Judge

    kind = arguments.cell or next(filter(None, map(kind_in_name, arguments.command)), None)
    judge = Judge(
        arguments.command, Limits(arguments.time_limit, arguments.memory_limit * MEGABYTE)
    )
    outcomes = []
    # A judge that is told to stop must still end the program, which has a session of its own.
    former = signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        for outcome in _outcomes(judge, kind, arguments):
            skipped = outcome.status == "skipped"
            show(outcome, "skip" if skipped else outcome.summary, outcome.summary * skipped)
            outcomes.append(outcome)
    finally:
        signal.signal(signal.SIGTERM, former)
    counts = [
        sum(o.status == status for o in outcomes) for status in ("passed", "failed", "skipped")
    ]
    return conclude(
        "judge",
        outcomes,
        "Inputs: {} passed, {} failed, {} skipped.".format(*counts),
        arguments.junit,
    )


def _outcomes(judge: "Judge", kind: Kind | None, arguments: Namespace) -> Iterator[Outcome]:
    inputs = [files.input for files in find(arguments.paths) if files.input]
    grid = arguments.format == "grid"
    if not kind and (any(map(lists_coordinates, inputs)) if arguments.paths else not grid):
        raise ValueError("coordinate cases don't name their kind of cell: choose it with --cell")
    yield from (judge.on_file(path, kind) for path in inputs)
    for seed in range(arguments.seed, arguments.seed + GENERATED * (not arguments.paths)):
        kinds = [kind] if kind else list(COURSE_KINDS)
        yield judge.on_cases(f"generated with --seed {seed}", generate(kinds, USUAL, seed, grid))
