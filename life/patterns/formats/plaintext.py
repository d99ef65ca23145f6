"""Plaintext, LifeWiki's `.cells`: a picture in `.` and `O`, with comments after `!`.

The format has no place for settings, so they go into comments, which other programs skip:

    !Rule: B36/S23
    !Generation: 12
    !Position: row -2, column -2
"""

import re
from collections import deque
from collections.abc import Iterator

from life.cells import Kind
from life.plumbing import LineError, quoted
from life.space import Box
from life.space.sketch import Sketch

from ..pattern import Pattern
from .carried import carried_lines
from .remarks import harmless, read_remarks
from .ruleline import RuleLine, rule_line_of
from .source import INDENT, NumberedLine, Source, refuse_rows_of_hashes
from .writing import lost_cells, spelled

NAME = "plaintext"
EXTENSIONS: tuple[str, ...] = (".cells",)
SYMBOLS = set(".Oo*")
_STATES = bytes.maketrans(b".Oo*", b"\0\1\1\1")
_STRAY = re.compile(r"[^.Oo*]")
# Each labelled comment, and the line that says the same in the other formats.
_LABELS = {
    re.compile(rf"(?i)\s*+{form}"): line
    for form, line in (
        (r"name:(.*)", r"#N \1"),
        (r"author:(.*)", r"#O \1"),
        (r"rule\s*[:=](.*)", r"#R \1"),
        (r"generation:\s*([0-9,]+)", r"#G \1"),
        (r"position:\s*row\s*(-?[0-9]+),\s*column\s*(-?[0-9]+)", r"#CXRLE Pos=\2,\1"),
        (r"comment: (.*)", r"#C \1"),
    )
}


def recognizes(source: Source) -> bool:
    """Plaintext has no signature, so it takes whatever no other format does."""
    return True


def read(source: Source, kind: Kind | None) -> Pattern:
    """Rows may be short, and a blank line is a dead row."""
    refuse_rows_of_hashes(source)
    sketch, paper = Sketch(), Box()
    for row, (number, line) in enumerate(_rows(source)):
        if line:
            sketch.draw(row, 0, row_states(number, line))
            paper |= Box(row, 0, 1, len(line))
    if not paper.area:
        raise ValueError("expected a pattern, but there are no cells")
    if _ends_inside_a_row(source):
        raise ValueError(
            "the file looks cut short: its last row is short and has no line end. "
            "If it is whole, end the line"
        )
    remarks = read_remarks(_comments(source))._replace(may_be_inverted=False)
    rule, region = RuleLine(remarks, kind, source.rules), sketch.region()
    if rule.board.area:
        if (paper.rows, paper.columns) != (rule.board.rows, rule.board.columns):
            raise ValueError(f"the rule gives a board of {rule.board}, but the picture is {paper}")
        row, column = paper.middle
        return rule.pattern(region, (-row, -column))
    top, left = remarks.position or (paper.top - region.bounds.top, -region.bounds.left)
    pattern = rule.pattern(region, (top - paper.top, left))
    return pattern._replace(paper=Box(top, left, paper.rows, paper.columns))


def row_states(number: int, row: str) -> bytes:
    """A 0 or a 1 for each square of a row, which is on the line with this number."""
    if stray := _STRAY.search(row):
        found = f"{stray[0]!r} in {quoted(row)}"
        raise LineError(number, f"expected a row of . (dead) and O or * (alive), but found {found}")
    return row.encode().translate(_STATES)


def write(pattern: Pattern) -> list[str]:
    """The credits, each setting that is not the usual one, and which squares live."""
    name, author, comments = pattern.credits
    lines = [f"!Name: {name}"] if name else []
    lines += [f"!Author: {author}"] if author else []
    for comment in map(harmless, comments):
        looks_labelled = any(label.fullmatch(comment.rstrip()) for label in _LABELS)
        lines.append(f"!Comment: {comment}" if looks_labelled else f"!{comment}")
    if (rule := rule_line_of(pattern)) != "B3/S23":
        lines.append(f"!Rule: {rule}")
    if pattern.generation:
        lines.append(f"!Generation: {pattern.generation}")
    if pattern.edges == "open" and pattern.region.cropped().bounds.top_left != (0, 0):
        lines.append("!Position: row {}, column {}".format(*pattern.region.bounds.top_left))
    symbols = "".join("O" if alive else "." for alive in pattern.alphabet.alive)
    return [*map(harmless, lines), *spelled(pattern, symbols)]


def losses(pattern: Pattern) -> list[str]:
    """What is lost, since plaintext has only two states, and no room for a rule file."""
    kind, lost = pattern.alphabet.kind, lost_cells(pattern, pattern.alphabet.alive)
    return [*lost, f"the rule file of {kind.__name__}"] if carried_lines(kind) else lost


def _rows(source: Source) -> Iterator[NumberedLine]:
    """The rows without their common indentation. Removing more would shift cells in silence."""
    indents = re.finditer(rf"{INDENT}(?=[^\n!#])", source.text, re.MULTILINE)
    margin = min((len(indent[0]) for indent in indents), default=0)
    for number, line in source.lines():
        if not line.lstrip().startswith(("!", "#")):
            yield number, line[margin:]


def _comments(source: Source) -> Iterator[str]:
    """The comments, as the `#` lines of other formats: `!Name: Glider` is `#N Glider`."""
    for comment in re.finditer(rf"{INDENT}([!#])(.*)", source.text, re.MULTILINE):
        sign, text = comment[1], comment[2].rstrip()
        line = f"#{text}" if sign == "#" else f"#C {text}"
        for label, meaning in _LABELS.items():
            if sign == "!" and (match := label.fullmatch(text)):
                line = match.expand(meaning)
        yield line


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
