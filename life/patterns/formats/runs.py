"""The body of an RLE file: `bo$2bo$3o!` is a glider.

A *run* is a count, which is left out if it is 1, and then a state's letter or `$` for a new row.
Reading and writing go by *phrases* of a few runs. Even a soup has only some thousands of different
phrases, so nearly each is looked up and not worked out.
"""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from string import ascii_uppercase

from life.plumbing import quoted
from life.space import Region, Square
from life.space.sketch import Sketch, stretches_of

from .ruleline import RuleLine
from .source import LineError, NumberedLine, Source
from .writing import WIDTH

MAX_DIGITS = 61  # of a count: enough for the largest tree
MANY_PHRASES = 50_000

# Under a multi-state rule, the states are . and A to X, then pA to pX, qA to qX, and so on.
_PREFIXES = "pqrstuvwxy"
_LETTERS = [".", *(first + last for first in ["", *_PREFIXES] for last in ascii_uppercase[:24])]
_STATES = {letter: state for state, letter in enumerate(_LETTERS)}
_STATES |= {"b": 0, "o": 1} | dict.fromkeys(_PREFIXES, 1)  # in Golly a prefix by itself lives

_WHITE_SPACE = dict.fromkeys(code for code in range(0x3001) if chr(code).isspace())


def read(body: str, rule: RuleLine) -> tuple[Region, Square]:
    """The states that a body draws, and the square where it stops."""
    text = body.translate(_WHITE_SPACE)
    if rule.states == 2 and "O" in text and not re.search(r"[^0-9BO$!]", text):
        text = text.lower()  # B and O are b and o in capitals, since the rule has no such states
    phrases = re.compile(f".{{0,{7 if rule.states == 2 else 3}}}[bo.A-X]")
    sketch = Sketch()
    row = column = 0
    for step in _steps(rule.states).finditer(text):
        short_runs, digits, letter = step.groups()
        if short_runs:
            states = b"".join(map(_expanded, phrases.findall(short_runs)))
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
            raise _fault(body, step, count, rule)
    return sketch.region(), (row, column)


def write(cells: Region, multi_state: bool) -> list[str]:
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


@lru_cache(maxsize=MANY_PHRASES)
def _expanded(phrase: str) -> bytes:
    runs = re.findall(r"([0-9]*)([p-y]?.)", phrase)
    return b"".join([bytes([_STATES[letter]]) * int(digits or 1) for digits, letter in runs])


def _fault(body: str, step: re.Match[str], count: int, rule: RuleLine) -> LineError:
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
    # Some squares, fewer the more states there are, and the rest of the run that they end in.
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
