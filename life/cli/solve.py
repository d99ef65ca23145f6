"""Run Game of Life cases, and print the requested generations with their populations.

examples:
  life RunLife.in                  grid cases name their own kind of cell
  life RunLifeFredkin.in           coordinate cases take it from the file's name
  life --cell fredkin cases.txt    or from --cell
  life generate | life             with no file, the cases come from stdin
"""

import sys
from argparse import Namespace
from collections.abc import Iterator

from life.course import Case
from life.course.reading import each_case, read_case_file
from life.course.runner import Runner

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
    runner = Runner(_cases(arguments, notes), arguments.engine)
    say(*notes)
    with progress(runner.work()) as tell:
        output(runner.transcript(tell))
    return 0


def _cases(arguments: Namespace, notes: list[str]) -> Iterator[Case]:
    for path in arguments.files or ["-"]:
        yield from each_case(*read_case_file(path), arguments.cell, notes.append)
