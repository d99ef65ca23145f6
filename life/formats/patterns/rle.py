"""Run-length encoding, the format of Golly and LifeWiki."""

import re
from collections.abc import Iterator
from functools import partial
from textwrap import wrap

from life.formats.patterns.pattern import (
    ALIVE,
    DEAD,
    LineError,
    Lines,
    Pattern,
    described,
    drawn,
    harmless,
    tagged,
    with_rule,
)
from life.formats.scanner import quoted
from life.framing import cropped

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


def read(lines: Lines) -> Pattern:
    """The cells that the body draws. The header's size only helps to place them on a board."""
    end = next((n for n, line in lines if "!" in line and not line.startswith("#")), None)
    lines = lines[:end]
    body = [(number, line) for number, line in lines if line and not line.startswith("#")]
    width, height, rule = _header(body)
    rule = rule or "".join(tagged(lines, "#r")[-1:])
    origin = (-(height // 2), -(width // 2)) if min(width, height) > 0 else None
    for _, line in lines:
        if position := _POSITION.match(line):
            origin = int(position[2]), int(position[1])
    top, left, sheet = drawn(_runs(body, rule))
    pattern = described(sheet, lines)
    if end is None and top + sheet.rows < height:
        doubt = f"the RLE has no final ! and fewer than its {height} rows: is it cut short?"
        pattern = pattern._replace(doubts=(doubt,))
    return with_rule(pattern, rule, origin and (origin[0] + top, origin[1] + left))


def _header(body: Lines) -> tuple[int, int, str]:
    """Take the header off the body, if there is one, and give its width, height and rule."""
    if not re.match(r"[xX]\s*=", body[0][1]):
        return 0, 0, ""
    number, line = body.pop(0)
    if not (header := _HEADER.fullmatch(line)):
        expected = "a header like 'x = 3, y = 3' on a line of its own"
        raise LineError(number, f"expected {expected}, but found {quoted(line)}")
    return int(header[1]), int(header[2]), (header[3] or "").strip()


def _runs(body: Lines, rule: str) -> Iterator[tuple[int, int, int]]:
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


def write(pattern: Pattern) -> str:
    """A two-state pattern at its own size, with its place on the board if it has one."""
    top, left, sheet = cropped(pattern.sheet, DEAD)
    notes = [
        ("#N ", pattern.name),
        ("#O ", pattern.author),
        *(("#C ", c) for c in pattern.comments),
    ]
    fold = partial(wrap, width=WIDTH - 3, break_long_words=False, break_on_hyphens=False)
    lines = [tag + part for tag, text in notes for part in fold(harmless(text))]
    rule = pattern.rule
    if pattern.edges:
        rows, columns, _ = pattern.sheet
        rule += f":{'T' if pattern.edges == 'wrap' else 'P'}{columns},{rows}"
        corner = left - columns // 2, top - rows // 2
        if sheet.squares and corner != (-(sheet.columns // 2), -(sheet.rows // 2)):
            lines.insert(0, "#CXRLE Pos={},{}".format(*corner))
    lines += [f"x = {sheet.columns}, y = {sheet.rows}" + f", rule = {rule}" * bool(rule), ""]
    body = "$".join(line.rstrip(DEAD) for line in sheet.lines()) + "!"
    for run in re.finditer(r"b+|o+|\$+|!", body.replace(DEAD, "b").replace(ALIVE, "o")):
        item = f"{len(run[0])}{run[0][0]}" if len(run[0]) > 1 else run[0]
        if len(lines[-1]) + len(item) > WIDTH:
            lines.append("")
        lines[-1] += item
    return "\n".join(lines) + "\n"
