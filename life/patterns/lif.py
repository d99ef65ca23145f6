"""Life 1.05, which is blocks of rows, and Life 1.06, which is a list of cells."""

import re
from collections.abc import Iterator

from life.cells.handle import Kind
from life.patterns import plaintext
from life.patterns.pattern import Pattern
from life.patterns.source import (
    LineError,
    Lines,
    Run,
    described,
    drawn,
    last_tagged,
    two_state_pattern,
)
from life.plumbing.text import quoted

VERSION = re.compile(r"(?i)#life\s*(1\.\S*)")
BLOCK = re.compile(r"#P\s+[-+]?[0-9]")
_PLACE = re.compile(r"([-+]?[0-9]{1,18})(?:\s*[,;]\s*|\s+)([-+]?[0-9]{1,18})")


def read(lines: Lines, kind: Kind | None) -> Pattern:
    """Either version, as its `#Life` line says; 1.05 without one. No line is blank."""
    stated = ((number, match[1]) for number, line in lines if (match := VERSION.match(line)))
    number, version = next(stated, (0, "1.05"))
    if version not in ("1.05", "1.06"):
        raise LineError(number, f"expected Life 1.05 or 1.06, but found {quoted(version)}")
    lines = [(n, line[:2].upper() + line[2:] if line[0] == "#" else line) for n, line in lines]
    region = drawn(_blocks(lines) if version == "1.05" else _cells(lines))
    return described(two_state_pattern(region, last_tagged(lines, "#R"), kind), lines)


def _blocks(lines: Lines) -> Iterator[Run]:
    row = left = 0
    for number, line in lines:
        if line.startswith("#P"):
            row, left = _place(number, line[2:].strip() or "0 0")
        elif not line.startswith("#"):
            yield from plaintext.runs([(number, line)], row, left)
            row += 1


def _cells(lines: Lines) -> Iterator[Run]:
    return ((*_place(number, line), 1) for number, line in lines if not line.startswith("#"))


def _place(number: int, text: str) -> tuple[int, int]:
    if not (match := _PLACE.fullmatch(text)):
        raise LineError(number, f"expected a column and a row, but found {quoted(text)}")
    return int(match[2]), int(match[1])
