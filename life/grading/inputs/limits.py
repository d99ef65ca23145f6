"""The course's limits on an input, and its validator's exact layout."""

from collections.abc import Sequence
from itertools import zip_longest

from life.course.case import Case
from life.course.writing import write_cases
from life.grading.contrast import contrasted
from life.plumbing.text import decode

CASES, SIDE, PAIRS, GENERATIONS, FREQUENCY = 100, 200, 700, 2000, 200


def breaches(cases: Sequence[Case], data: bytes) -> list[str]:
    """Lines about the first few numbers that are out of range, and the first untidy line."""
    numbers = [("the number of cases", len(cases), CASES)]
    for number, case in enumerate(cases, 1):
        limited = {
            "number of rows": (case.rows, SIDE),
            "number of columns": (case.columns, SIDE),
            "number of live cells": (1 if case.grid else len(case.pairs) // 2, PAIRS),
            "number of generations": (case.generations, GENERATIONS),
            "print frequency": (case.frequency, FREQUENCY),
        }
        numbers += [(f"case {number}: the {name}", *values) for name, values in limited.items()]
    lines = [
        f"Limits, {name} is {value}, but the course allows 1 to {most}"
        for name, value, most in numbers
        if not 1 <= value <= most
    ][:5]
    texts = write_cases(cases), decode(data, exact=True).rstrip("\n") + "\n"
    pairs = zip_longest(*(text.splitlines(keepends=True) for text in texts), fillvalue="")
    for number, (tidy, found) in enumerate(pairs, 1):
        if tidy != found:
            return [
                *lines,
                f"Limits, line {number} of the input is not in the course's layout",
                *contrasted(tidy, found),
            ]
    return lines
