"""Life 1.05, which is blocks of rows, and Life 1.06, which is a list of cells."""

import re

from life.cells import Kind
from life.plumbing import LineError, quoted
from life.space import Square
from life.space.sketch import Sketch

from ..pattern import Pattern
from . import plaintext
from .remarks import read_remarks
from .ruleline import RuleLine
from .source import Source, line_at, refuse_rows_of_hashes

EXTENSIONS: tuple[str, ...] = (".lif", ".life")
_VERSION = r"#(?i:life)[^\S\n]*+(1\.\S*)"
_BLOCK = r"#[Pp][^\S\n]++[-+]?[0-9]"
_PLACE = re.compile(r"([-+]?[0-9]{1,18})(?:\s*+[,;]\s*+|\s++)([-+]?[0-9]{1,18})")


def recognizes(source: Source) -> bool:
    """Life 1.0x has a `#Life` line above the body, or rows of cells that `#P` lines place."""
    if _version(source):
        return True
    has_blocks = any(source.find_comments(_BLOCK)) and bool(source.first_row())
    return has_blocks and source.symbols <= plaintext.SYMBOLS


def read(source: Source, kind: Kind | None) -> Pattern:
    """Either version, as its `#Life` line says; 1.05 without one."""
    number, version = _version(source) or (0, "1.05")
    if version not in ("1.05", "1.06"):
        raise LineError(number, f"expected Life 1.05 or 1.06, but found {quoted(version)}")
    rule = RuleLine(read_remarks(source.comments()), kind, source.rules)
    sketch = _blocks(source) if version == "1.05" else _cells(source)
    return rule.pattern(sketch.region())


def _version(source: Source) -> tuple[int, str] | None:
    """The number of the `#Life` line, and the version that it gives."""
    found = next(source.find_comments(_VERSION), None)
    if not found:
        return None
    number = line_at(source.text, found.start())
    first_row = next(source.rows(), None)
    return None if first_row and first_row[0] < number else (number, found[1])


def _blocks(source: Source) -> Sketch:
    refuse_rows_of_hashes(source)
    sketch = Sketch()
    row = left = 0
    for number, indented in source.lines():
        line = indented.lstrip()
        if line.startswith(("#P", "#p")):
            row, left = _place(number, line[2:].strip() or "0 0")
        elif line and not line.startswith("#"):
            # Blocks may overlap, so dead squares must not be drawn.
            for run in re.finditer(rb"\x01+", plaintext.row_states(number, line)):
                sketch.draw(row, left + run.start(), run[0])
            row += 1
    return sketch


def _cells(source: Source) -> Sketch:
    sketch = Sketch()
    for number, line in source.rows():
        row, column = _place(number, line)
        sketch.draw(row, column, b"\1")
    return sketch


def _place(number: int, text: str) -> Square:
    if not (match := _PLACE.fullmatch(text)):
        raise LineError(number, f"expected a column and a row, but found {quoted(text)}")
    return int(match[2]), int(match[1])
