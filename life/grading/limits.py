"""Writing an input in the course's exact layout, the course's limits, and ours on an output."""

from collections.abc import Sequence
from itertools import zip_longest

from life.course import Case
from life.kinds import alphabet_of
from life.plumbing import decode

from .phrases import contrasted

CASES, SIDE, PAIRS, GENERATIONS, FREQUENCY = 100, 200, 700, 2000, 200
MAX_OUTPUT = 256_000_000  # bytes


def breaches(cases: Sequence[Case], data: bytes) -> list[str]:
    """Lines about the first few numbers that are out of range, and the first untidy line."""
    numbers = [("the number of cases", len(cases), CASES)]
    for number, case in enumerate(cases, 1):
        limited = {
            "number of rows": (case.rows, SIDE),
            "number of columns": (case.columns, SIDE),
            "number of live cells": (1 if case.is_grid else len(case.pairs) // 2, PAIRS),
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


def answer_size(cases: Sequence[Case]) -> int:
    """Slightly more than the bytes of the right output."""
    return sum((1 + case.frames()) * (case.rows * (case.columns + 1) + 80) for case in cases)


def start_worth_reading(cases: Sequence[Case], output: bytes) -> bytes:
    """The first whole lines of an output that is far too long."""
    most = 1000 + 2 * sum((1 + case.frames()) * (case.rows + 2) for case in cases)
    *lines, rest = output.split(b"\n", min(most, len(output)))
    return b"\n".join([*lines, b""]) if lines else rest


def far_too_long(cases: Sequence[Case]) -> int:
    """The length past which an output is wrong, whatever the rest of it holds."""
    # A user's own cell may print a symbol of up to four bytes.
    width = 2 if all(alphabet_of(case.kind).symbols.isascii() for case in cases) else 8
    return width * answer_size(cases) + (1 << 20)


def write_cases(cases: Sequence[Case]) -> str:
    """Cases that are all of one format."""
    if cases and cases[0].is_grid:
        return "\n".join(map(_grid_case, cases))
    return f"{len(cases)}\n" + "".join(map(_coordinate_case, cases))


def _grid_case(case: Case) -> str:
    values = (
        case.kind.__name__,
        case.rows,
        case.columns,
        case.generations,
        case.frequency,
        case.grid,
    )
    return "".join(f"{value}\n" for value in values)


def _coordinate_case(case: Case) -> str:
    pairs = "".join(f"{row} {column}\n" for row, column in case.live())
    size, run = f"{case.rows} {case.columns}", f"{case.generations} {case.frequency}"
    return f"\n{size}\n{len(case.pairs) // 2}\n{pairs}{run}\n"
