"""Coordinate cases: a count of cases, then each one's size, live cells and run."""

import re
from collections.abc import Iterator
from operator import itemgetter

from life.cells import Kind
from life.plumbing import quoted

from .case import Case
from .scanner import Scanner

_PAIR = r"\n[0-9]++ [0-9]++$"
_TIDY_CASE = re.compile(rf"\n{_PAIR}\n[0-9]++(?:{_PAIR})++", re.MULTILINE)
_INTEGERS = {str(number): number for number in range(2001)}  # looking up is quicker than `int`


def read(scanner: Scanner, kind: Kind) -> Iterator[Case]:
    """Read the cases. There must be exactly as many as the first number says."""
    count = scanner.number("the number of cases")
    for number in range(1, count + 1):
        scanner.case = number
        if scanner.end == len(scanner.text):
            scanner.hint = scanner.hint or f"; the count of {count} cases is likely too high"
        case = _tidy_case(scanner, kind)
        if not case:
            from .lenient import any_case

            case = any_case(scanner, kind)
        yield case
    if extra := scanner.line():
        if extra[0].isdigit():
            scanner.hint = scanner.hint or f"; the count of {count} cases is likely too low"
        raise scanner.error(f"expected the end of the input, but found {quoted(extra)}")


def _tidy_case(scanner: Scanner, kind: Kind) -> Case | None:
    """A valid case in the course's layout and limits, taken in one match for speed. Else None."""
    if not (match := _TIDY_CASE.match(scanner.text, scanner.end)):
        return None
    try:
        numbers = itemgetter(*match[0].split())(_INTEGERS)
    except KeyError:
        return None
    rows, columns, count, *pairs, generations, frequency = numbers
    if len(pairs) != 2 * count or not count or not frequency:
        return None
    if max(pairs[::2]) >= rows or max(pairs[1::2]) >= columns:
        return None
    scanner.start = scanner.end = match.end()
    return Case(kind, rows, columns, generations, frequency, pairs=pairs)
