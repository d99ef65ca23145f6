"""Wrong outputs, and what `check` says of them."""

import re

from life.course.reading import read_cases
from life.grading.diagnosis.diagnose import diagnose
from life.grading.diagnosis.report import faults_in
from life.grading.views import explained
from tests import oracle
from tests.grading.programs.solver import solve
from tests.support import random_rows

START = {"ConwayCell": ".*", "FredkinCell": "-0", "Cell": "-0"}
CAUSE = re.compile("Known mistake:|Inferred rule:|Where:|exactly:")


def soups(kind, generations=6, frequency=1, count=3, symbols=None, seed=0):
    boards = [random_rows(symbols or START[kind], 8 + n, 11 - n, seed + n) for n in range(count)]
    return [(kind, rows, generations, frequency) for rows in boards]


def diagnosed(cases, output):
    return diagnose(read_cases(oracle.grid_text(cases).encode(), "a"), output.encode())


def report(diagnosis):
    return explained(faults_in(diagnosis))


def said(cases, output):
    return "\n".join(report(diagnosed(cases, output)))


def solved(cases, bug=""):
    return solve(oracle.grid_text(cases), "", bug)


def with_bug(cases, bug):
    return said(cases, solved(cases, bug))


def rightly(*seen, **_):
    return oracle.fate(*seen)


def printed(cases, fate=rightly, population=oracle.population):
    """The output of a program whose `fate` also knows the square, the board and the generation."""
    blocks = []
    for kind, rows, generations, _ in cases:
        blocks.append(f"*** Life<{kind}> {len(rows)}x{len(rows[0])} ***\n")
        board = oracle.history(kind, rows, 0)[0]
        for number in range(generations + 1):
            heading = f"Generation = {number}, Population = {population(board)}."
            blocks.append("\n".join([heading, *oracle.rows_of(board), ""]))
            if number < generations:
                seen = oracle.step(board, lambda *seen: seen, lambda cell: cell[1])
                board = [
                    [
                        fate(kind, *each, y=y, x=x, rows=len(rows), at=number)
                        for x, each in enumerate(row)
                    ]
                    for y, row in enumerate(seen)
                ]
    return "\n".join(blocks)
