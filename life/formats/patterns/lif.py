"""Life 1.05, which is blocks of rows, and Life 1.06, which is a list of cells."""

import re
from collections.abc import Iterator

from life.formats.patterns import plaintext
from life.formats.patterns.pattern import (
    LineError,
    Lines,
    Pattern,
    described,
    drawn,
    tagged,
    with_rule,
)
from life.formats.scanner import quoted

VERSION = re.compile(r"(?i)#life\s*(1\.\S*)")
_PLACE = re.compile(r"([-+]?[0-9]{1,18})(?:\s*[,;]\s*|\s+)([-+]?[0-9]{1,18})")


def read(lines: Lines) -> Pattern:
    """Either version, as its `#Life` line says; 1.05 without one. No line is blank."""
    stated = ((number, match[1]) for number, line in lines if (match := VERSION.match(line)))
    number, version = next(stated, (0, "1.05"))
    if version not in ("1.05", "1.06"):
        raise LineError(number, f"expected Life 1.05 or 1.06, but found {quoted(version)}")
    rest = [(n, line[:2].upper() + line[2:] if line[0] == "#" else line) for n, line in lines]
    sheet = drawn(_blocks(rest) if version == "1.05" else _cells(rest))[2]
    return with_rule(described(sheet, rest), "".join(tagged(rest, "#R")[-1:]))


def _blocks(lines: Lines) -> Iterator[tuple[int, int, int]]:
    row = left = 0
    for number, line in lines:
        if line.startswith("#P"):
            row, left = _place(number, line[2:].strip() or "0 0")
        elif not line.startswith("#"):
            yield from plaintext.runs([(number, line)], row, left)
            row += 1


def _cells(lines: Lines) -> Iterator[tuple[int, int, int]]:
    return ((*_place(number, line), 1) for number, line in lines if not line.startswith("#"))


def _place(number: int, text: str) -> tuple[int, int]:
    if not (match := _PLACE.fullmatch(text)):
        raise LineError(number, f"expected a column and a row, but found {quoted(text)}")
    return int(match[2]), int(match[1])
