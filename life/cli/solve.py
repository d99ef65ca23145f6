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
from life.formats.cases import read_cases
from life.formats.scanner import read_bytes
from life.runner import solve, work


def configure(parser: Parser) -> None:
    parser.add_argument("files", nargs="*", metavar="FILE", help="case files; - or none for stdin")
    parser.add_cell()
    parser.add_engine()


def run(arguments: Namespace) -> int:
    if not arguments.files and sys.stdin and sys.stdin.isatty():
        raise ValueError("no input: try `life < RunLife.in`, `life FILE` or `life --help`")
    notes: list[str] = []
    cases = [
        case
        for path in arguments.files or ["-"]
        for case in read_cases(*read_bytes(path), arguments.cell, notes.append)
    ]
    for note in notes:
        say(note)
    with progress(work(cases)) as tell:
        output(solve(cases, arguments.engine, tell))
    return 0
