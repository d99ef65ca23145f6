"""Check inputs and outputs, and explain what is wrong with them.

examples:
  life check tests/                     every x.in with its x.out, at any depth
  life check RunLife.out                an output alone is checked from its own frames
  life check RunLifeCell.in --against mine.txt      or --against - for a pipe
  life check RunLife.in --html report.html          the wrong boards, on a web page
  life check handed-in/ --ignore-whitespace --quiet
  life check me-LifeConway.in.txt --limits
"""

import os
from argparse import Namespace

from life.grading.checker import Checker, totals
from life.grading.files import find, paths_of
from life.grading.phrases import listed
from life.grading.views import file_label
from life.plumbing.files import protect_inputs

from .options import Parser
from .report import Report, add_ignore_whitespace, add_reporting


def configure(parser: Parser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="files or folders")
    parser.add_argument("--against", metavar="OUTPUT", help="the output for one input; - is stdin")
    parser.add_cell()
    parser.add_argument(
        "--limits", action="store_true", help="also hold inputs to the course's limits and layout"
    )
    add_ignore_whitespace(parser)
    add_reporting(parser)


def run(arguments: Namespace) -> int:
    found = find(arguments.paths)
    if arguments.against:
        if len(arguments.paths) > 1 or not found or found[0].input != arguments.paths[0]:
            raise ValueError("--against names the output for one input file")
        if arguments.against != "-":
            os.stat(arguments.against)
        found = [found[0]._replace(output=arguments.against)]
    protect_inputs([arguments.junit, arguments.html], paths_of(found))
    checker = Checker(arguments.cell, arguments.limits, arguments.ignore_whitespace)
    report = Report("check", arguments, file_label)
    checked = []
    for files in found:
        checked.append((files, outcome := checker.check(files)))
        report.add(outcome)
    group = f"{arguments.cell.__name__}: " if arguments.cell else ""
    return report.conclude(f"Check of {listed(arguments.paths, 3)}", totals(checked), group)
