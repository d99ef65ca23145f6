"""Rows of 0 and 1 with spaces or commas between them, as NumPy and spreadsheets save a board."""

import re
from itertools import islice

from life.cells.handle import Kind
from life.patterns.formats import gridtext
from life.patterns.pattern import Pattern
from life.patterns.source import LineError, Source
from life.plumbing.text import quoted
from life.space.box import MAX_SIDE

_SEPARATOR = re.compile(r"\s*+[,;]\s*+|\s++")
_PADDING = "[],; "
_BIT = re.compile(r"[01](?:\.0*+(?:[eE]\+00)?)?")  # numpy.savetxt writes 1.000000000000000000e+00


def recognizes(source: Source) -> bool:
    """By its first row, after a size if there is one."""
    rows = [row for _, row in islice(source.rows(), 2)]
    if rows and gridtext.SIZE.fullmatch(rows[0]):
        del rows[0]
    return bool(rows and _as_symbols(rows[0]))


def read(source: Source, kind: Kind | None) -> Pattern:
    """It is grid text in another spelling, line for line."""
    lines = []
    first, _ = next(source.rows())
    for number, line in source.lines():
        row = line.lstrip()
        if row.startswith("#") or (number == first and _is_size(row)):
            lines.append(row)
        elif (symbols := _as_symbols(row)) or not row.strip(_PADDING):
            lines.append(symbols)
        else:
            raise LineError(number, f"expected a row of 0 and 1, but found {quoted(row)}")
    return gridtext.read(Source("\n".join(lines)), kind)


def _is_size(row: str) -> bool:
    return bool(gridtext.SIZE.fullmatch(row)) and not _as_symbols(row)


def _as_symbols(row: str) -> str:
    """`0, 1, 1` as `.**`, and nothing if the row is not two or more such numbers."""
    numbers = _SEPARATOR.split(row.strip(_PADDING), MAX_SIDE)
    if len(numbers) < 2 or not all(map(_BIT.fullmatch, set(numbers))):
        return ""
    return "".join(["*" if number[0] == "1" else "." for number in numbers])
