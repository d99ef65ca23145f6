"""What the readers and writers of all formats share: numbered lines, comments, rules and boards."""

import re
from collections.abc import Iterable

from life.cells.conway import ConwayCell
from life.cells.handle import Kind
from life.kinds.alphabet import NEWBORN, alphabet_of
from life.kinds.names import kind_named
from life.patterns.pattern import Pattern
from life.patterns.placing import centered, placed
from life.plumbing.text import quoted
from life.space.box import Box, Edges, Square, check_extent
from life.space.region import Region
from life.space.sketch import Sketch

Lines = list[tuple[int, str]]  # with their numbers in the file
Run = tuple[int, int, int]  # live cells side by side: their row, first column and number


class LineError(ValueError):
    """A fault on one line of a file."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


def drawn(runs: Iterable[Run]) -> Region:
    """The default live cell on these squares."""
    sketch = Sketch()
    for row, column, length in runs:
        sketch.fill(row, column, length, NEWBORN)
    return sketch.tree()


def two_state_pattern(
    region: Region, rule: str, kind: Kind | None, top_left: Square | None = None
) -> Pattern:
    """A pattern of the chosen kind or else the rule's, on the board that may follow the rule.

    `top_left` is the pattern's place, counted from the middle of that board as in Golly.
    """
    rule, _, board = (part.strip() for part in rule.partition(":"))
    box = _board(board)
    alphabet = alphabet_of(kind or (kind_named(rule) if rule else ConwayCell))
    region = region.at_origin()
    if not box.area:
        return Pattern(alphabet, region, two_state=True)
    on_board = None
    if top_left:
        on_board = placed(region, box.rows // 2 + top_left[0], box.columns // 2 + top_left[1], box)
    edges: Edges = "wrap" if board[0] in "Tt" else "dead"
    return Pattern(alphabet, on_board or centered(region, box), edges, two_state=True)


def tagged(lines: Lines, *tags: str) -> list[str]:
    """The text of the comment lines with one of these tags, such as `#N`."""
    return [line[2:].strip() for _, line in lines if line[:2] in tags and line[2:3] != "X"]


def last_tagged(lines: Lines, tag: str) -> str:
    """The text of the last line with this tag, or nothing."""
    texts = tagged(lines, tag)
    return texts[-1] if texts else ""


def described(pattern: Pattern, lines: Lines) -> Pattern:
    """With the name, author and comments of a file's `#` lines."""
    name, author = (" ".join(tagged(lines, tag)).strip() for tag in ("#N", "#O"))
    comments = tuple(text for text in tagged(lines, "#C", "#c", "#D") if text)
    return pattern._replace(name=name, author=author, comments=comments)


def harmless(text: str) -> str:
    """A comment that can neither end its line nor command a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def _board(text: str) -> Box:
    """The size in a text such as `T78,45`, which gives the width first. Empty for the plane."""
    if not text:
        return Box()
    match = re.fullmatch(r"[TP]([0-9]{1,18})(?:\s*,\s*([0-9]{1,18}))?", text.upper())
    if not match:
        raise ValueError(f"the board {quoted(text)} is not supported; only :T and :P boards are")
    columns, rows = int(match[1]), int(match[2] or match[1])
    if bool(rows) != bool(columns):
        raise ValueError(f"the board {quoted(text)} is half-infinite, which is not supported")
    check_extent(rows, columns)
    return Box(0, 0, rows, columns)
