"""Plaintext, LifeWiki's `.cells`: a picture in `.` and `O`."""

import re
from collections.abc import Iterator

from life.cells.handle import Kind
from life.patterns.pattern import Pattern
from life.patterns.source import (
    LineError,
    Lines,
    Run,
    described,
    drawn,
    harmless,
    two_state_pattern,
)
from life.plumbing.text import quoted

_TAGS = {"name:": "#N", "author:": "#O", "": "#C "}


def read(lines: Lines, kind: Kind | None) -> Pattern:
    """Rows may be short, and a blank line is a dead row."""
    rows, comments = [], []
    for number, line in lines:
        if line.lstrip().startswith(("!", "#")):
            comments.append((number, _as_tagged(line.lstrip())))
        else:
            rows.append((number, line))
    return described(two_state_pattern(drawn(runs(rows)), "", kind), comments)


def runs(rows: Lines, top: int = 0, left: int = 0) -> Iterator[Run]:
    """The runs of live cells in a picture."""
    for row, (number, line) in enumerate(rows, top):
        if stray := re.search(r"[^.Oo*]", line):
            found = f"{stray[0]!r} in {quoted(line)}"
            raise LineError(
                number, f"expected a row of . (dead) and O or * (alive), but found {found}"
            )
        for run in re.finditer(r"[^.]+", line):
            yield row, left + run.start(), len(run[0])


def write(pattern: Pattern, rows: list[str]) -> str:
    """A pattern's name and comments, and its rows of `.` and `*`."""
    notes = [("!Name: ", pattern.name), ("!Author: ", pattern.author)]
    notes += [("!", comment) for comment in pattern.comments]
    lines = [tag + harmless(text) for tag, text in notes if text]
    lines += [row.replace("*", "O") for row in rows or ["."]]
    return "\n".join(lines) + "\n"


def _as_tagged(line: str) -> str:
    if line.startswith("#"):
        return line
    text = line[1:].strip()
    label = next(label for label in _TAGS if text.lower().startswith(label))
    return f"{_TAGS[label]} {text[len(label) :]}"
