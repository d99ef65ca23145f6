"""The known ways to misread a case, or to misprint a right board."""

import re
from collections.abc import Iterable

from life.cells.handle import Kind
from life.course.case import Case
from life.grading.diagnosis.evidence import Evidence, Rows
from life.kinds.alphabet import alphabet_of
from life.space.box import Square

_OLD_AGE = re.compile(r"[1-9][0-9]+|[:-~]")
_WIDEST = 1000  # the work of matching a row grows with the square of its width


def with_live(case: Case, live: Iterable[Square]) -> Case:
    """A coordinate case with other cells. Those that fall off the board are lost."""
    kept = [(y, x) for y, x in live if 0 <= y < case.rows and 0 <= x < case.columns]
    return case if case.grid else case._replace(pairs=[number for pair in kept for number in pair])


def swapped_size(evidence: Evidence) -> Case:
    case = evidence.case
    turned = case._replace(rows=case.columns, columns=case.rows)
    return case if case.grid else with_live(turned, case.live())


def swapped_pairs(evidence: Evidence) -> Case:
    return with_live(evidence.case, [(x, y) for y, x in evidence.case.live()])


def as_kind(kind: Kind, evidence: Evidence) -> Case:
    """Only if the banner says so."""
    case = evidence.case
    readable = set(case.grid) <= {*alphabet_of(kind).symbols, "\n"}
    return case._replace(kind=kind) if evidence.banner == kind.__name__ and readable else case


def transposed(rows: Rows, _printed: Rows) -> Rows:
    return tuple(map("".join, zip(*rows, strict=True)))


def without_plus(rows: Rows, printed: Rows) -> Rows:
    """Each `+` as an age of two or more digits, or as a character past `9`."""
    return printed if len(rows) == len(printed) and all(map(_spells, rows, printed)) else rows


def _spells(right: str, printed: str) -> bool:
    if "+" not in right or len(right) > _WIDEST:
        return right == printed
    ends = {0}
    for symbol in right:
        ahead = {at + 1 for at in ends if printed.startswith(symbol, at)}
        if symbol == "+":
            spans = ((at, at + width) for at in ends for width in range(1, 5))
            ahead |= {end for at, end in spans if _OLD_AGE.fullmatch(printed, at, end)}
        ends = ahead
    return len(printed) in ends
