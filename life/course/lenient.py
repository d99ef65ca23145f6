"""A coordinate case that isn't in the course's exact layout: read it, or say what is wrong."""

import re

from life.cells import Kind

from .case import Case
from .scanner import Scanner, read_run, read_size

_PAIR = r"\s*+[0-9]{1,19}+(?:[^\S\n]*+,[^\S\n]*+|[^\S\n]++)[0-9]{1,19}+[^\S\n]*+$"
_PAIRS = re.compile(f"(?:{_PAIR})*+", re.MULTILINE)
_NEXT_CASE = re.compile(rf"\s*[0-9]+[^\S\n]*\n{_PAIR}", re.MULTILINE)


def any_case(scanner: Scanner, kind: Kind) -> Case:
    """The next case."""
    rows, columns = read_size(scanner)
    pairs = _pairs(scanner, rows, columns)
    return Case(kind, rows, columns, *read_run(scanner), pairs=pairs)


def _pairs(scanner: Scanner, rows: int, columns: int) -> list[int]:
    """A case's live cells. One match takes all the lines that hold two numbers, for speed."""
    count = scanner.number("the number of live cells")
    if count:
        scanner.end_of_line("the number of live cells")
    start = scanner.end
    end = match.end() if (match := _PAIRS.match(scanner.text, start)) else start
    words = scanner.text[start:end].replace(",", " ").split(maxsplit=2 * count)
    rest = words.pop() if len(words) > 2 * count else ""
    _doubt_count(scanner, count, (len(words) + len(rest.split())) // 2, end)
    if not count:
        return []
    pairs = list(map(int, words))
    if len(pairs) < 2 * count or max(pairs[::2]) >= rows or max(pairs[1::2]) >= columns:
        return [number for n in range(count) for number in _pair(scanner, n, count, rows, columns)]
    scanner.end = end - len(rest)
    return pairs


def _pair(scanner: Scanner, n: int, count: int, rows: int, columns: int) -> list[int]:
    """One pair, read slowly enough to say what is wrong with it."""
    cell = f"live cell {n + 1} of {count}"
    pair: list[int] = []
    for what, size in (("row", rows), ("column", columns)):
        if pair and re.compile(r"[^\S\n]*\n").match(scanner.text, scanner.end):
            raise scanner.error(f"expected the row and column of {cell}, but found only {pair[0]}")
        pair.append(scanner.number(f"the {what} of {cell}", comma=not pair))
        if pair[-1] >= size:
            raise scanner.error(
                f"{what} {pair[-1]} is outside a board of {size} {what}s (0 to {size - 1})"
            )
    scanner.end_of_line(cell)
    return pair


def _doubt_count(scanner: Scanner, count: int, lines: int, end: int) -> None:
    """Prepare a hint if the lines of two numbers are not the pairs, the run and the next size."""
    last = end == len(scanner.text)
    listed = lines - (1 if last else 2)
    if scanner.hint or listed < 0 or listed == count:
        return
    if last or _NEXT_CASE.match(scanner.text, end):
        scanner.hint = (
            f"; the likely cause is the count on line {scanner.line_number(scanner.start)}, "
            f"which promises {count} live cells where {listed} seem to follow"
        )
