"""Plaintext, LifeWiki's `.cells`: a picture in `.` and `O`."""

import re
from collections.abc import Iterator

from life.formats.patterns.pattern import (
    ALIVE,
    LineError,
    Lines,
    Pattern,
    described,
    drawn,
    harmless,
)
from life.formats.scanner import quoted

_TAGS = {"name:": "#N", "author:": "#O", "": "#C "}


def read(lines: Lines) -> Pattern:
    """Rows may be short, and a blank line is a dead row."""
    rows = [(number, line) for number, line in lines if not line.startswith(("!", "#"))]
    notes = [(number, _as_tagged(line)) for number, line in lines if line.startswith(("!", "#"))]
    return described(drawn(runs(rows))[2], notes)


def runs(rows: Lines, top: int = 0, left: int = 0) -> Iterator[tuple[int, int, int]]:
    """The runs of live cells in a picture."""
    for row, (number, line) in enumerate(rows, top):
        if stray := re.search(r"[^.Oo*]", line):
            found = f"{stray[0]!r} in {quoted(line)}"
            raise LineError(
                number, f"expected a row of . (dead) and O or * (alive), but found {found}"
            )
        for run in re.finditer(r"[^.]+", line):
            yield row, left + run.start(), len(run[0])


def write(pattern: Pattern) -> str:
    """A two-state pattern, with every square of its sheet."""
    notes = [("!Name: ", pattern.name), ("!Author: ", pattern.author)]
    notes += [("!", comment) for comment in pattern.comments]
    lines = [tag + harmless(text) for tag, text in notes if text]
    lines += [line.replace(ALIVE, "O") for line in pattern.sheet.lines() or ["."]]
    return "\n".join(lines) + "\n"


def _as_tagged(line: str) -> str:
    if line.startswith("#"):
        return line
    text = line[1:].strip()
    label = next(label for label in _TAGS if text.lower().startswith(label))
    return f"{_TAGS[label]} {text[len(label) :]}"
