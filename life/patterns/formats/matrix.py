"""Rows of 0 and 1 with spaces or commas between them, as NumPy and spreadsheets save a board."""

import re
from itertools import islice

from life.cells import Kind
from life.plumbing import LineError, quoted
from life.space.box import MAX_SIDE

from ..pattern import Pattern
from . import gridtext
from .source import Source

EXTENSIONS = gridtext.EXTENSIONS
_SEPARATOR = re.compile(r"\s*+[,;]\s*+|\s++")
_BIT = re.compile(r'"?([01])(?:\.0*+)?(?:[eE]\+?0++)?"?')  # NumPy writes 1.000000000000000000e+00
_ERROR_CELL = re.compile(r'#\S*[,;]"?[01]"?')  # a row that starts with a spreadsheet's #N/A


def recognizes(source: Source) -> bool:
    """A matrix has a row of 0s and 1s with separators among its first few, other than a size."""
    rows = [row for _, row in islice(source.rows(), 4)]
    if rows and gridtext.SIZE.fullmatch(rows[0]):
        del rows[0]
    is_rle = any(row.endswith("!") for row in rows)  # where any text may follow
    return any(map(_as_symbols, rows)) and not is_rle


def read(source: Source, kind: Kind | None) -> Pattern:
    """Read a matrix by turning it into grid text, line for line."""
    lines = []
    first, _ = next(source.rows())
    for number, line in source.lines():
        row = line.lstrip()
        symbols = _as_symbols(row)
        is_comment = row.startswith("#") and not _ERROR_CELL.fullmatch(row)
        if symbols or not row.strip("[],; "):
            lines.append(symbols)
        elif is_comment or (number == first and gridtext.SIZE.fullmatch(row)):
            lines.append(row)
        else:
            raise LineError(number, f"expected a row of 0 and 1, but found {quoted(row)}")
    return gridtext.read(Source("\n".join(lines), source.rules), kind)


def _as_symbols(row: str) -> str:
    """`0, 1, 1` as `.**`, and nothing if the row is not two or more such numbers."""
    numbers = _SEPARATOR.split(row.lstrip("[ ").rstrip("],; "), MAX_SIDE)
    symbols = {}
    for number in set(numbers):
        if not (bit := _BIT.fullmatch(number)):
            return ""
        symbols[number] = "*" if bit[1] == "1" else "."
    return "".join([symbols[number] for number in numbers]) if len(numbers) > 1 else ""
