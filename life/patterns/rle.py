"""Run-length encoding, the format of Golly and LifeWiki."""

import re
from collections.abc import Iterator
from textwrap import wrap

from life.cells.handle import Kind
from life.patterns.pattern import Pattern
from life.patterns.source import (
    LineError,
    Lines,
    Run,
    described,
    drawn,
    harmless,
    last_tagged,
    two_state_pattern,
)
from life.plumbing.text import quoted
from life.space.dense import Dense
from life.space.raster import rows_of

WIDTH = 70
_NUMBER = r"\s*(-?[0-9]{1,18})\s*"
_HEADER = re.compile(rf"x\s*={_NUMBER}[,;]?\s*y\s*={_NUMBER}[,;]?\s*(?:rule\s*=([^$!]*))?", re.I)
_POSITION = re.compile(rf"#CXRLE.*\bPos\s*={_NUMBER},{_NUMBER}", re.I)
_RUN = re.compile(r"([0-9]*+)(b++|o++|\$++|.|$)")


def recognizes(body: Lines) -> bool:
    """Whether the lines that aren't `#` comments have a header, or anything only RLE has."""
    if not body or body[0][1].startswith("!"):
        return False
    cells = "".join(line for _, line in body if not line.startswith("!"))
    return bool(re.search(r"[xX]\s*=|[$b!]|[0-9][oA]", cells))


def read(lines: Lines, kind: Kind | None) -> Pattern:
    """The cells that the body draws. The header's size only helps to place them on a board."""
    end = next((n for n, line in lines if "!" in line and not line.startswith("#")), None)
    lines = lines[:end]
    body = [(number, line) for number, line in lines if line and not line.startswith("#")]
    width, height, rule = _header(body)
    rule = rule or last_tagged(lines, "#r")
    origin = (-(height // 2), -(width // 2)) if min(width, height) > 0 else None
    for _, line in lines:
        if position := _POSITION.match(line):
            origin = int(position[2]), int(position[1])
    region = drawn(_runs(body, rule))
    box = region.bounds
    top_left = (origin[0] + box.top, origin[1] + box.left) if origin else None
    pattern = described(two_state_pattern(region, rule, kind, top_left), lines)
    if end is None and box.bottom < height:
        doubt = f"the RLE has no final ! and fewer than its {height} rows: is it cut short?"
        return pattern._replace(notes=(doubt,))
    return pattern


def _header(body: Lines) -> tuple[int, int, str]:
    """Take the header off the body, if there is one, and give its width, height and rule."""
    if not re.match(r"[xX]\s*=", body[0][1]):
        return 0, 0, ""
    number, line = body.pop(0)
    if not (header := _HEADER.fullmatch(line)):
        expected = "a header like 'x = 3, y = 3' on a line of its own"
        raise LineError(number, f"expected {expected}, but found {quoted(line)}")
    return int(header[1]), int(header[2]), (header[3] or "").strip()


def _runs(body: Lines, rule: str) -> Iterator[Run]:
    row = column = 0
    pending = ""  # a count whose letter is on the next line
    for number, line in body:
        for run in _RUN.finditer(pending + "".join(line.split())):
            pending, letters = run.groups()
            if not letters:
                break
            if len(pending) > 18 or not int(pending or 1):
                raise LineError(number, f"{quoted(pending)} is not a possible count of cells")
            count = int(pending or 1) + len(letters) - 1
            if letters[0] in "oA":
                yield row, column, count
            elif letters[0] == "$":
                row, column = row + count, -count
            elif letters == "!":
                return
            elif letters[0] not in "b.":
                raise LineError(number, _why_not(letters, line, rule))
            column += count
    if pending:
        raise LineError(body[-1][0], f"the pattern ends in the count {pending}: is it cut short?")


def _why_not(letter: str, line: str, rule: str) -> str:
    if re.fullmatch(r"(?:[p-y]?[A-X]|[0-9bo.$!\s])*+[p-y]?", line):
        owner = f"the multi-state rule {quoted(rule)}" if rule else "a multi-state rule"
        return f"{letter!r} is a state of {owner}; only b (dead) and o (alive) are supported"
    return f"expected RLE (counts, b, o, $ and !), but found {letter!r} in {quoted(line)}"


def write(pattern: Pattern, rule: str) -> str:
    """The live cells at their own size, with their place on the board if there is one."""
    board = pattern.region.bounds
    living = Dense(board, pattern.region.window(board, table=pattern.alphabet.alive)).cropped()
    box = living.bounds
    notes = [("#N ", pattern.name), ("#O ", pattern.author)]
    notes += [("#C ", comment) for comment in pattern.comments]
    lines = [tag + part for tag, text in notes for part in _folded(text)]
    if pattern.edges != "open":
        rule += f":{'T' if pattern.edges == 'wrap' else 'P'}{board.columns},{board.rows}"
        x, y = box.left - board.columns // 2, box.top - board.rows // 2
        if box.area and (x, y) != (-(box.columns // 2), -(box.rows // 2)):
            lines.insert(0, f"#CXRLE Pos={x},{y}")
    lines += [f"x = {box.columns}, y = {box.rows}, rule = {rule}", ""]
    rows = rows_of(living.states.decode().translate("bo"), box.columns)
    for run in re.finditer(r"b+|o+|\$+|!", "$".join(row.rstrip("b") for row in rows) + "!"):
        item = f"{len(run[0])}{run[0][0]}" if len(run[0]) > 1 else run[0]
        if len(lines[-1]) + len(item) > WIDTH:
            lines.append("")
        lines[-1] += item
    return "\n".join(lines) + "\n"


def _folded(comment: str) -> list[str]:
    """Lines that fit after a tag. A link is never split."""
    return wrap(harmless(comment), WIDTH - 3, break_long_words=False, break_on_hyphens=False)
