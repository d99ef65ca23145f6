"""Run Game of Life cases, and print the requested generations with their populations.

examples:
  life RunLife.in                  grid cases name their own kind of cell
  life RunLifeFredkin.in           coordinate cases take it from the file's name
  life --cell fredkin cases.txt    or from --cell
  life generate | life             with no file, the cases come from stdin
"""

import sys
from argparse import Namespace

from life.course import Case
from life.course.parallel import transcript
from life.course.reading import read_case_file, read_cases

from .options import Parser
from .streams import output, progress, say


def configure(parser: Parser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="case files; - or none for stdin")
    parser.add_cell()
    parser.add_engine()


def run(arguments: Namespace) -> int:
    if not arguments.files and sys.stdin and sys.stdin.isatty():
        raise ValueError("no input: try `life RunLife.in` or `life --help`, or pipe cases in")
    notes: list[str] = []
    cases: list[Case] = []
    for path in arguments.files or ["-"]:
        cases += read_cases(*read_case_file(path), arguments.cell, notes.append)
    say(*notes)
    with progress(sum(case.updates() for case in cases)) as tell:
        output(transcript(cases, arguments.engine, tell))
    return 0
