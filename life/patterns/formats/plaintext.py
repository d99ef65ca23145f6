"""Plaintext, LifeWiki's `.cells`: a picture in `.` and `O`, with comments after `!`."""

import re
from collections import deque
from collections.abc import Iterator

from life.cells import ConwayCell, Kind
from life.kinds.rules import rule_of
from life.plumbing import quoted
from life.space import Box
from life.space.sketch import Sketch

from ..pattern import Pattern
from .ruleline import RuleLine
from .source import INDENT, LineError, NumberedLine, Source, described, refuse_rows_of_hashes
from .writing import credits_of, lost_cells, lost_credits, lost_settings, spelled

EXTENSIONS: tuple[str, ...] = (".cells",)
SYMBOLS = set(".Oo*")
_STATES = bytes.maketrans(b".Oo*", b"\0\1\1\1")
_STRAY = re.compile(r"[^.Oo*]")
_TAGS = {"name:": "#N", "author:": "#O", "": "#C"}


def recognizes(source: Source) -> bool:
    """It has no signature, so it takes whatever is left."""
    return True


def read(source: Source, kind: Kind | None) -> Pattern:
    """Rows may be short, and a blank line is a dead row."""
    refuse_rows_of_hashes(source, cells_are_missing=False)
    sketch, paper = Sketch(), Box()
    for row, (number, line) in enumerate(_rows(source)):
        if line:
            sketch.draw(row, 0, row_states(number, line))
            paper |= Box(row, 0, 1, len(line))
    region = sketch.region()
    refuse_rows_of_hashes(source, cells_are_missing=not region.bounds.area)
    if not source.first_row():
        raise ValueError("expected a pattern, but there are no cells")
    pattern = described(RuleLine("", kind).pattern(region), _comments(source))
    top, left = region.bounds.top_left  # which the pattern has at its origin
    pattern = pattern._replace(paper=paper.moved(-top, -left))
    if _ends_inside_a_row(source):
        return pattern.with_note("the last row is short and has no line end: is it cut short?")
    return pattern


def row_states(number: int, row: str) -> bytes:
    """A 0 or a 1 for each square of a row, which is on the line with this number."""
    if stray := _STRAY.search(row):
        found = f"{stray[0]!r} in {quoted(row)}"
        raise LineError(number, f"expected a row of . (dead) and O or * (alive), but found {found}")
    return row.encode().translate(_STATES)


def write(pattern: Pattern) -> tuple[list[str], list[str]]:
    """The credits, and which squares live."""
    alphabet = pattern.alphabet
    lines = [tag + text for tag, text in credits_of(pattern, "!Name: ", "!Author: ", "!")]
    lines += spelled(pattern, "".join("O" if alive else "." for alive in alphabet.alive))
    losses = lost_cells(pattern, "plaintext", alphabet.alive)
    losses += lost_settings(
        pattern,
        "plaintext",
        rule=rule_of(alphabet.kind) != rule_of(ConwayCell),
        bounds=pattern.edges != "open",
        edges=pattern.edges == "wrap",
    )
    return lines, losses + lost_credits(pattern)


def _rows(source: Source) -> Iterator[NumberedLine]:
    """Without the indentation that all share. Any more would shift cells unseen, so it stays."""
    indents = re.finditer(rf"{INDENT}(?=[^\n!#])", source.text, re.MULTILINE)
    margin = min((len(indent[0]) for indent in indents), default=0)
    for number, line in source.lines():
        if not line.lstrip().startswith(("!", "#")):
            yield number, line[margin:]


def _comments(source: Source) -> Iterator[str]:
    """As the `#` lines of other formats: `!Name: Glider` is `#N Glider`."""
    for comment in re.finditer(rf"{INDENT}([!#])(.*)", source.text, re.MULTILINE):
        if comment[1] == "#":
            yield f"#{comment[2]}"
        else:
            text = comment[2].strip()
            label = next(label for label in _TAGS if text.lower().startswith(label))
            yield f"{_TAGS[label]} {text[len(label) :]}"


def _ends_inside_a_row(source: Source) -> bool:
    """Rows may be short, so this shows only where the rows above are padded to one width."""
    if source.text[-1] not in SYMBOLS:
        return False
    ends = deque(((len(row), row[-1:]) for _, row in _rows(source)), maxlen=20)
    if len(ends) < 3:
        return False
    last_width, _ = ends.pop()
    widths = {width for width, _ in ends}
    is_padded = len(widths) == 1 and any(symbol == "." for _, symbol in ends)
    return is_padded and last_width < max(widths)
