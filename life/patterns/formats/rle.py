"""Run-length encoding, the format of Golly and LifeWiki: comments, a header, and then `runs`."""

import re
from typing import NamedTuple

from life.cells import Kind
from life.plumbing import quoted
from life.space import Box, Square
from life.space.tree import MAX_TILES, Tree

from ..pattern import Pattern
from . import runs
from .ruleline import RuleLine, golly_states, rule_line_of, states_of
from .source import INDENT, LineError, Source, described, line_at
from .writing import comment_lines, lost_cells, lost_credits, lost_settings

EXTENSIONS: tuple[str, ...] = (".rle", ".rle.gz")

_NUMBER = rf"\s*+([-+]?[0-9]{{1,{runs.MAX_DIGITS}}}+)\s*+"
_HEADER_START = re.compile(r"[xX]\s*+=")
_SIZE = re.compile(rf"x\s*+={_NUMBER}[,;]?\s*+y\s*+={_NUMBER}", re.IGNORECASE)
_KEY = re.compile(r"\b([a-z]++)\s*+=(?!=)", re.IGNORECASE)  # a MAP rule may end in ==
_POSITION = re.compile(rf"\bPos\s*+={_NUMBER},{_NUMBER}", re.IGNORECASE)
_LEADING_LINES = re.compile(r"\s*+(?:[^\S\n]*+#CXRLE.*+\n)++", re.IGNORECASE)
_ONLY_IN_RLE = re.compile(rf"{INDENT}(?!!).*?(?:[xX][^\S\n]*+=|[$b!]|[0-9][oA])", re.MULTILINE)
# Up to the first ! outside a comment. Going by whole lines is far quicker than searching for it.
_WHOLE = re.compile(rf"(?:{INDENT}(?:#.*+|[^!\n]*+)\n)*+{INDENT}(?!#)[^!\n]*+!", re.MULTILINE)


class Header(NamedTuple):
    """`x = 3, y = 3, rule = B3/S23`. The size may be wrong, so no cell is dropped for it."""

    columns: int = 0
    rows: int = 0
    rule: str = ""


def recognizes(source: Source) -> bool:
    """By a header, or anything else that plaintext lacks. There, `!` starts a comment."""
    return not source.first_row().startswith("!") and bool(_ONLY_IN_RLE.search(source.body))


def read(source: Source, kind: Kind | None) -> Pattern:
    """Everything up to the `!`."""
    end = _WHOLE.match(source.text)
    if end:
        source = Source(end[0])
    header, body = _split_off_header(source)
    rule = RuleLine(header.rule if header and header.rule else source.last_tagged("#r"), kind)
    region, last_square = runs.read(body, rule)
    origin, notes = _origin(source, header, rule.board)
    pattern = described(rule.pattern(region, origin), source.comments())
    if rule.board.area and region.bounds.area:  # else the place makes no difference
        pattern = pattern._replace(notes=(*notes, *pattern.notes))
    if not end and header and last_square < (header.rows - 1, header.columns):
        size = f"{header.rows}x{header.columns}"
        return pattern.with_note(
            f"the RLE has no final ! and stops within {size}: is it cut short?"
        )
    return pattern


def write(pattern: Pattern) -> tuple[str, list[str]]:
    """The cells at their own size, with their place on the board if there is one."""
    states = golly_states(pattern.alphabet)
    cells = pattern.region.renumbered(states).cropped()
    box, board = cells.bounds, pattern.region.bounds
    if isinstance(cells, Tree) and cells.blocks(MAX_TILES) > MAX_TILES:
        raise ValueError(
            f"generation {pattern.generation} has population {cells.counts().get(1, 0):,} and "
            f"spans {box.rows:,} rows by {box.columns:,} columns, too much for RLE; save it as .mc"
        )
    lines = []
    if pattern.edges != "open" and box.area and box.middle != board.middle:
        row, column = board.middle
        lines.append(f"#CXRLE Pos={box.left - column},{box.top - row}")
    lines += comment_lines(pattern)
    lines.append(f"x = {box.columns}, y = {box.rows}, rule = {rule_line_of(pattern)}")
    lines += runs.write(cells, multi_state=states_of(pattern.alphabet.kind) > 2)
    losses = lost_cells(pattern, "RLE", states)
    losses += lost_settings(pattern, "RLE") + lost_credits(pattern)
    return "\n".join([*lines, ""]), losses


def _split_off_header(source: Source) -> tuple[Header | None, str]:
    """The header if there is one, and the body with a blank line in its place."""
    line = source.first_row()
    if not _HEADER_START.match(line):
        return None, source.body
    number = line_at(source.body, source.body.index(line))
    return _header(number, line), source.body.replace(line, "", 1)


def _header(number: int, line: str) -> Header:
    """As in Golly, keys other than `rule` are ignored."""
    size = _SIZE.match(line)
    rest = line[size.end() :] if size else line
    before_keys, *keys_and_values = _KEY.split(rest, 100)
    has_cells = "$" in rest or "!" in rest
    if not size or has_cells or re.search(r"[^,;\s]", before_keys):
        expected = "a header like 'x = 3, y = 3, rule = B3/S23' on a line of its own"
        raise LineError(number, f"expected {expected}, but found {quoted(line)}")
    keys = [key.lower() for key in keys_and_values[::2]]
    values = dict(zip(keys, keys_and_values[1::2], strict=True))
    return Header(int(size[1]), int(size[2]), values.get("rule", "").strip())


def _origin(source: Source, header: Header | None, board: Box) -> tuple[Square, list[str]]:
    """Where Golly starts drawing, counted from the middle of the board, and notes on that."""
    leading = _LEADING_LINES.match(source.text)
    if positions := _POSITION.findall(leading[0] if leading else ""):
        x, y = positions[-1]
        return (int(y), int(x)), []
    notes = []
    if any(_POSITION.search(line[1]) for line in source.find_comments("#(?i:CXRLE)(.*)")):
        notes.append("as in Golly, #CXRLE Pos counts only at the top of the file, so it is ignored")
    if not header:
        return (0, 0), notes
    if 0 < header.rows <= board.rows and 0 < header.columns <= board.columns:
        return (-(header.rows // 2), -(header.columns // 2)), notes
    notes.append(
        f"the header says x = {header.columns}, y = {header.rows}, so as in Golly the pattern "
        "starts in the board's top left corner, and is not centered"
    )
    return (-(board.rows // 2), -(board.columns // 2)), notes
