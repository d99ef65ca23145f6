"""What a pattern file says, and the pieces that its formats share."""

import re
from array import array
from collections.abc import Iterable
from typing import Literal, NamedTuple

from life.formats.scanner import quoted
from life.framing import centered, check_extent, placed
from life.sheet import Sheet

DEAD, ALIVE = ".", "*"
Lines = list[tuple[int, str]]  # with their numbers in the file


class Pattern(NamedTuple):
    """Printed symbols, or `DEAD` and `ALIVE` alone for a two-state pattern.

    With `edges`, the sheet is a whole board. Without, it is the pattern's bounding box.
    """

    sheet: Sheet
    rule: str = ""
    edges: Literal["dead", "wrap"] | None = None
    name: str = ""
    author: str = ""
    comments: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()  # that the reader has about the file


class LineError(ValueError):
    """A fault on one line of a file."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def drawn(runs: Iterable[tuple[int, int, int]]) -> tuple[int, int, Sheet]:
    """The top, left and bounding box of runs of live cells, each a row, a column and a length.

    Runs stay sparse until the size is known to be within the limit.
    """
    kept = array("q")
    top = left = bottom = right = 0
    for row, column, length in runs:
        end = column + length
        if not kept:
            top, left, bottom, right = origin = row, column, row + 1, end
        if not (top <= row < bottom and left <= column and end <= right):
            top, left = min(top, row), min(left, column)
            bottom, right = max(bottom, row + 1), max(right, end)
        check_extent(bottom - top, right - left)
        kept.extend((row - origin[0], column - origin[1], length))
    columns = right - left
    squares = bytearray(DEAD.encode()) * ((bottom - top) * columns)
    for row, column, length in zip(*[iter(kept)] * 3, strict=True):
        start = (row + origin[0] - top) * columns + column + origin[1] - left
        squares[start : start + length] = ALIVE.encode() * length
    return top, left, Sheet(bottom - top, columns, squares.decode())


def with_rule(pattern: Pattern, rule: str, corner: tuple[int, int] | None = None) -> Pattern:
    """Apply a rule string, and the bounds that may follow its colon.

    `corner` is the pattern's top left, counted from the middle of the board as in Golly.
    """
    rule, _, bounds = (part.strip() for part in rule.partition(":"))
    if not bounds:
        return pattern._replace(rule=rule)
    match = re.fullmatch(r"([TP])([0-9]{1,18})(?:\s*,\s*([0-9]{1,18}))?", bounds.upper())
    if not match:
        raise ValueError(f"the board {quoted(bounds)} is not supported; only :T and :P boards are")
    columns, rows = int(match[2]), int(match[3] or match[2])
    if not rows and not columns:
        return pattern._replace(rule=rule)
    if not rows or not columns:
        raise ValueError(f"the board {quoted(bounds)} is half-infinite, which is not supported")
    check_extent(rows, columns)
    sheet = pattern.sheet
    top, left = (rows // 2 + corner[0], columns // 2 + corner[1]) if corner else (-1, -1)
    if 0 <= top <= rows - sheet.rows and 0 <= left <= columns - sheet.columns:
        sheet = placed(sheet, top, left, rows, columns, DEAD)
    else:
        sheet = centered(sheet, rows, columns, DEAD)
    return pattern._replace(sheet=sheet, rule=rule, edges="wrap" if match[1] == "T" else "dead")


def tagged(lines: Lines, *tags: str) -> list[str]:
    """The text of the comment lines with one of these tags, such as `#N`."""
    return [line[2:].strip() for _, line in lines if line[:2] in tags and line[2:3] != "X"]


def described(sheet: Sheet, lines: Lines) -> Pattern:
    """A pattern with the name, author and comments of its `#` lines."""
    name, author = (" ".join(tagged(lines, tag)).strip() for tag in ("#N", "#O"))
    comments = tuple(filter(None, tagged(lines, "#C", "#c", "#D")))
    return Pattern(sheet, name=name, author=author, comments=comments)


def harmless(text: str) -> str:
    """A comment that can neither end its line nor command a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
