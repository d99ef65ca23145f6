"""Run Game of Life cases, and print the requested generations with their populations.

examples:
  life < RunLife.in                  grid cases name their own kind of cell
  life RunLifeFredkin.in             coordinate cases take it from the file's name
  life --cell fredkin < cases.txt    or from --cell
"""

import sys
from argparse import Namespace

from life.cli.options import Parser, output, say
from life.cli.progress import progress
from life.course.reading import read_cases
from life.course.runner import Runner
from life.plumbing.text import read_bytes


def configure(parser: Parser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="case files; - or none for stdin")
    parser.add_cell()
    parser.add_engine()


def run(arguments: Namespace) -> int:
    if not arguments.files and sys.stdin and sys.stdin.isatty():
        raise ValueError("no input: try `life < RunLife.in`, `life FILE` or `life --help`")
    notes: list[str] = []
    cases = []
    for path in arguments.files or ["-"]:
        cases += read_cases(*read_bytes(path), arguments.cell, notes.append)
    for note in notes:
        say(note)
    runner = Runner(cases, arguments.engine)
    with progress(runner.work()) as tell:
        output(runner.transcript(tell))
    return 0
