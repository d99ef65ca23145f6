"""Run-length encoding, the format of Golly and LifeWiki: comments, a header, and a body of runs.

`bo$2bo$3o!` is a glider. A *run* is a count, which is left out if it is 1, and then a state's
letter or `$` for a new row.

Neither reading nor writing takes a step in Python for each run. A series of runs is read in one
call of `struct`, whose formats are counts and letters too. Writing goes by *phrases* of a few runs:
even a soup has only some thousands of different ones, so nearly each is looked up.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, groupby
from string import ascii_uppercase
from struct import Struct
from typing import NamedTuple

from life.cells import Kind
from life.plumbing import LineError, quoted
from life.space import Box, Region, Square
from life.space.sketch import Sketch, stretches_of
from life.space.tree import MAX_TILES, Tree

from ..pattern import Pattern
from .carried import carried_lines
from .remarks import NOT_INVERTED, WIDTH, Remarks, credit_lines, read_remarks
from .ruleline import RuleLine, has_b0, rule_line_of
from .source import INDENT, NumberedLine, Source, line_at
from .states import is_multi_state, numbers_of
from .writing import lost_cells

NAME = "RLE"
EXTENSIONS: tuple[str, ...] = (".rle", ".rle.gz")

GOLLY_LIMIT = 2**31  # Golly misreads positions and counts from here up
MAX_DIGITS = 61  # of a count: enough for the largest tree
_NUMBER = rf"\s*+([-+]?[0-9]{{1,{MAX_DIGITS}}}+)\s*+"
_HEADER_START = re.compile(r"[xX]\s*+=")
_SIZE = re.compile(rf"x\s*+={_NUMBER}[,;]?\s*+y\s*+={_NUMBER}", re.IGNORECASE)
_KEY = re.compile(r"\b([a-z]++)\s*+=(?!=)", re.IGNORECASE)  # a MAP rule may end in ==
_ONLY_IN_RLE = re.compile(rf"{INDENT}(?!!).*?(?:[xX][^\S\n]*+=|[$b!]|[0-9][oA])", re.MULTILINE)
# Up to the first ! outside a comment. Going by whole lines is far quicker than searching for it.
_WHOLE = re.compile(rf"(?:{INDENT}(?:#.*+|[^!\n]*+)\n)*+{INDENT}(?!#)[^!\n]*+!", re.MULTILINE)

MANY_PHRASES = 50_000

# Under a multi-state rule, the states are . and A to X, then pA to pX, qA to qX, and so on.
_PREFIXES = "pqrstuvwxy"
_LETTERS = [".", *(first + last for first in ["", *_PREFIXES] for last in ascii_uppercase[:24])]
_STATES = {letter: state for state, letter in enumerate(_LETTERS)}
_STATES |= {"b": 0, "o": 1} | dict.fromkeys(_PREFIXES, 1)  # in Golly a prefix by itself lives

# For `struct`, a dead run is padding (x), and any other is a string (s) that is cut to its count.
_STRUCT_CODES = str.maketrans(f"b.o{ascii_uppercase}", "xx" + "s" * 27, _PREFIXES)
_STRINGS = {letter: bytes([state]) * 99 for letter, state in _STATES.items() if state < 256}
_STATE_LETTER = re.compile("[p-y]?[oA-X]")

_WHITE_SPACE = dict.fromkeys(code for code in range(0x3001) if chr(code).isspace())


class Header(NamedTuple):
    """`x = 3, y = 3, rule = B3/S23`. The size may be wrong, so no cell is dropped for it."""

    columns: int = 0
    rows: int = 0
    rule: str = ""


def recognizes(source: Source) -> bool:
    """RLE has a header, or something else that plaintext lacks. There, `!` starts a comment."""
    return not source.first_row().startswith("!") and bool(_ONLY_IN_RLE.search(source.body))


def read(source: Source, kind: Kind | None) -> Pattern:
    """The cells end at the `!`. Any text after it is kept as comments."""
    end, postscript = _WHOLE.match(source.text), ""
    if end:
        source, postscript = Source(end[0], source.rules), source.text[end.end() :]
    header, body = _split_off_header(source)
    remarks = read_remarks(chain(source.comments(), _as_comments(postscript)))
    if header and header.rule:
        remarks = remarks._replace(rule=header.rule)
    rule = RuleLine(remarks, kind, source.rules)
    region, last_square = _read_runs(body, rule)
    if header and not end and not _is_whole(header, body, region.bounds, last_square):
        raise ValueError(
            f"the file looks cut short: it has no final !, and there is room for more cells in its "
            f"stated size, x = {header.columns}, y = {header.rows}. If it is whole, add the !"
        )
    return rule.pattern(region, _origin(remarks, header, rule.board))


def write(pattern: Pattern) -> list[str]:
    """The cells at their own size. Their position is left out if a reader would assume it."""
    kind, cells = pattern.alphabet.kind, pattern.region.renumbered(numbers_of(pattern)).cropped()
    _check_size(pattern, cells)
    box = cells.bounds
    if pattern.edges == "open":
        place, assumed = box, Box(0, 0, box.rows, box.columns)
    else:
        row, column = pattern.region.bounds.middle
        place, assumed = box.moved(-row, -column), box.centered_on((0, 0))
    keys = [f"Pos={place.left},{place.top}"] if box.area and place != assumed else []
    keys += [f"Gen={pattern.generation}"] if pattern.generation else []
    keys += [NOT_INVERTED] if has_b0(kind) else []
    lines = [" ".join(["#CXRLE", *keys])] if keys else []
    lines += credit_lines(pattern.credits)
    lines.append(f"x = {box.columns}, y = {box.rows}, rule = {rule_line_of(pattern)}")
    return lines + _write_runs(cells, is_multi_state(kind, cells)) + carried_lines(kind)


def losses(pattern: Pattern) -> list[str]:
    """The only thing that is lost is a cell that has no state number."""
    return lost_cells(pattern, numbers_of(pattern))


def _is_whole(header: Header, body: str, cells: Box, last_square: Square) -> bool:
    """Whether a body without `!` fills its stated size, and has a complete last row."""
    if last_square in ((header.rows - 1, header.columns), (header.rows, 0)):
        return True
    # A truncated file ends in mid-line, or after a full line of about 70 characters.
    last_line = body.rstrip().rpartition("\n")[2]
    ends_cleanly = body.endswith("\n") and abs(len(last_line) - WIDTH) > 10
    return ends_cleanly and (cells.bottom, cells.right) == (header.rows, header.columns)


def _check_size(pattern: Pattern, cells: Region) -> None:
    box = cells.bounds
    if isinstance(cells, Tree) and cells.filled_nodes(MAX_TILES) > MAX_TILES:
        fault = "too much for RLE"
    elif max(box.longest, -box.top, -box.left, box.bottom, box.right) >= GOLLY_LIMIT:
        fault = "and Golly misreads RLE with a distance or position of 2^31 or more"
    else:
        return
    raise ValueError(
        f"generation {pattern.generation} has population {pattern.population():,} and spans "
        f"{box.rows:,} rows by {box.columns:,} columns from row {box.top:,}, column {box.left:,}, "
        f"{fault}; save it as .mc"
    )


def _as_comments(postscript: str) -> Iterator[str]:
    """The lines after the `!`, none of which is a setting."""
    for _, line in Source(postscript.strip()).lines():
        if line.startswith(("#N ", "#O ", "#C ")):
            yield line
        elif line:
            yield f"#C {line}"


def _split_off_header(source: Source) -> tuple[Header | None, str]:
    """The header if there is one, and the body with a blank line in its place."""
    line = source.first_row()
    if not _HEADER_START.match(line):
        return None, source.body
    number = line_at(source.body, source.body.index(line))
    return _header(number, line), source.body.replace(line, "", 1)


def _header(number: int, line: str) -> Header:
    """Parse a header. As in Golly, keys other than `x`, `y` and `rule` are ignored."""
    size = _SIZE.match(line)
    rest = line[size.end() :] if size else line
    before_keys, *keys_and_values = _KEY.split(rest, 100)
    keys = [key.lower() for key in keys_and_values[::2]]
    rule = dict(zip(keys, keys_and_values[1::2], strict=True)).get("rule", "").strip()
    has_cells, has_stray_rule = "$" in rest or "!" in rest, "/" in rest and not rule
    if not size or has_cells or has_stray_rule or re.search(r"[^,;\s]", before_keys):
        expected = "a header like 'x = 3, y = 3, rule = B3/S23' on a line of its own"
        raise LineError(number, f"expected {expected}, but found {quoted(line)}")
    return Header(int(size[1]), int(size[2]), rule)


def _origin(remarks: Remarks, header: Header | None, board: Box) -> Square | None:
    """Where Golly starts drawing. On a board, that is counted from its middle."""
    if remarks.position or not header or not board.area:
        return remarks.position
    if 0 < header.rows <= board.rows and 0 < header.columns <= board.columns:
        return -(header.rows // 2), -(header.columns // 2)
    return -(board.rows // 2), -(board.columns // 2)


def _read_runs(body: str, rule: RuleLine) -> tuple[Region, Square]:
    """The states that a body draws, and the square where it stops."""
    text = body.translate(_WHITE_SPACE)
    if rule.states == 2 and "O" in text and not re.search(r"[^0-9BO$!]", text):
        text = text.lower()  # B and O are b and o in capitals, since the rule has no such states
    sketch = Sketch()
    row = column = 0
    for step in _steps(rule.states).finditer(text):
        short_runs, digits, letter = step.groups()
        if short_runs:
            states = _expanded(short_runs, rule.states)
            sketch.draw(row, column, states)
            column += len(states)
            continue
        if letter == "!" or not step[0]:
            break
        count = int(digits or 1) if len(digits) <= MAX_DIGITS else 0
        if count and letter == "$":
            row, column = row + count, 0
        elif count and _STATES.get(letter, rule.states) < rule.states:
            sketch.fill(row, column, count, _STATES[letter])
            column += count
        else:
            raise _error(body, step, count, rule)
    return sketch.region(), (row, column)


def _write_runs(cells: Region, multi_state: bool) -> list[str]:
    """The lines of a body. None of them splits a run."""
    letters = _LETTERS if multi_state else ["b", "o"]
    text = "".join(_pieces(cells, letters))
    return re.findall(rf".{{1,{WIDTH}}}(?<=[bo.A-X$!])", text)


@cache
def _steps(states: int) -> re.Pattern[str]:
    """Matches many sound runs with counts under 100 at once, or else any one run.

    Most of a dense pattern is of the first sort, which is expanded without a loop in Python.
    """
    choices = []
    for prefix, letters in groupby(["b", "o", *_LETTERS[:states]], key=lambda letter: letter[:-1]):
        endings = "".join(letter[-1] for letter in letters)
        choices.append(f"{prefix}[{endings}]" if prefix else f"[{endings}]{{1,64}}+")
    short_runs = f"(?:[1-9][0-9]?+|)(?:{'|'.join(choices)})"
    return re.compile(rf"((?:{short_runs}){{1,4096}}+)|([0-9]*+)([p-y]?[A-X]|.|$)")


def _expanded(runs: str, states: int) -> bytes:
    """The squares of some runs with counts under 100. `3b2o` becomes the format `3x2s`."""
    layout = runs.translate(_STRUCT_CODES)
    if states == 2:
        strings = [_STRINGS["o"]] * layout.count("s")
    else:
        strings = [_STRINGS[letter] for letter in _STATE_LETTER.findall(runs)]
    return Struct(layout).pack(*strings)


def _error(body: str, step: re.Match[str], count: int, rule: RuleLine) -> LineError:
    """What is wrong with a run, and on which line."""
    _, digits, letter = step.groups()
    number, line = _line_with(body, step.end())
    if not count:
        return LineError(number, f"{quoted(digits)} is not a possible count of cells")
    if not letter:
        return LineError(number, f"the pattern ends in the count {digits}: is it cut short?")
    is_prose = re.search(r"[ac-nz=]", line)  # no state has these
    if letter in _STATES and not is_prose:
        return LineError(number, rule.too_many_states(repr(letter)))
    found = f"{letter!r} in {quoted(line)}; a title or comment must start with #"
    return LineError(number, f"expected RLE (counts, b, o, $ and !), but found {found}")


def _line_with(body: str, position: int) -> NumberedLine:
    """The line that holds the body's nth character, where white space doesn't count."""
    for line in Source(body).rows():
        position -= len(line[1].translate(_WHITE_SPACE))
        if position <= 0:
            break
    return line


def _pieces(cells: Region, letters: list[str]) -> Iterator[str]:
    used = {0, *cells.counts()}
    runs = re.compile(b"|".join(rb"\x%02x+" % state for state in used))
    # A phrase is up to 20 / (the states used) squares, extended to the end of a run.
    phrases = re.compile(b"(?s).{0,%d}(?:%b)" % (20 // len(used), runs.pattern))

    @lru_cache(maxsize=MANY_PHRASES)
    def encoded(phrase: bytes) -> str:
        return "".join([_run(len(run), letters[run[0]]) for run in runs.findall(phrase)])

    at_row, at_column = cells.bounds.top_left
    for row, column, states in stretches_of(cells):
        if row > at_row:
            yield _run(row - at_row, "$")
            at_row, at_column = row, cells.bounds.left
        if column > at_column:
            yield _run(column - at_column, letters[0])
        yield "".join(map(encoded, phrases.findall(states)))
        at_column = column + len(states)
    yield "!"


def _run(count: int, letter: str) -> str:
    return f"{count}{letter}" if count > 1 else letter
