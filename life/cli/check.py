"""Check inputs and outputs, and explain what is wrong with them.

examples:
  life check tests/                     every x.in with its x.out, at any depth
  life check RunLife.out                an output alone is checked from its own frames
  ./run_LifeCell < RunLifeCell.in | life check RunLifeCell.in --against -
  life check me-LifeConway.in.txt --limits
"""

import os
from argparse import Namespace

from life.cli.options import Parser
from life.cli.report import add_junit, conclude, show
from life.grading.check.checker import check, totals
from life.grading.check.files import Files, find

_LABELS = {"passed": "ok  ", "failed": "FAIL", "skipped": "skip"}


def configure(parser: Parser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="files or folders")
    parser.add_argument("--against", metavar="OUTPUT", help="the output for one input; - is stdin")
    parser.add_cell()
    parser.add_argument(
        "--limits", action="store_true", help="also hold inputs to the course's limits and layout"
    )
    add_junit(parser)


def run(arguments: Namespace) -> int:
    found = find(arguments.paths)
    if arguments.against:
        if len(arguments.paths) > 1 or not found or found[0].input != arguments.paths[0]:
            raise ValueError("--against names the output for one input file")
        if arguments.against != "-":
            os.stat(arguments.against)
        found = [Files(found[0].input, arguments.against)]
    checked = []
    for files in found:
        outcome = check(files, arguments.cell, arguments.limits)
        show(outcome, _LABELS[outcome.status], outcome.summary)
        checked.append((files, outcome))
    return conclude("check", [outcome for _, outcome in checked], totals(checked), arguments.junit)
