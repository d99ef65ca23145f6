"""From the text of a rule file to a cell class."""

import copyreg
import os
import re
from abc import ABCMeta
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from string import ascii_letters, digits
from typing import Any, cast

from life.cells.rulefile import RuleFileCell
from life.plumbing.text import LineError, as_utf8, decode, read_bytes, visible

from .lines import HEADING, Lines
from .table import read_table
from .tree import RuleTree

MAX_BYTES, MAX_LINES = 10_000_000, 200_000
# One for each of 256 states. The first 25 are the states' letters in RLE.
_SYMBOLS = "." + ascii_letters.swapcase() + digits + "".join(map(chr, range(0x100, 0x1C1)))
_USUAL_GRADIENT = 255, 0, 0, 255, 255, 0  # Golly's, from red to yellow


class _FromText(ABCMeta):
    """Pickle cannot import such a class by its name, so it stores the text."""


def kind_in_file(path: str, is_installed: bool) -> type[RuleFileCell] | None:
    """The class for a file, or None if that only gives colors or icons to another file's rule."""
    data, _ = read_bytes(path, MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"{path}: the file is past the limit of {MAX_BYTES:,} bytes")
    try:
        if not (heading := HEADING.search(decode(as_utf8(data)))):
            raise LineError(1, "expected @RULE and a name made of letters, digits, - and _")
        name, stem = heading["name"], os.path.splitext(os.path.basename(path))[0]
        # Golly goes by the file's name, in which letter case may matter.
        return kind_at(heading, stem if stem.lower() == name.lower() else name, is_installed)
    except LineError as error:
        raise ValueError(f"{path}:{error.line}: {error}") from None


def kind_at(heading: re.Match[str], name: str, is_installed: bool) -> type[RuleFileCell] | None:
    """The class for the rule that starts here in a text, and ends where the next one starts."""
    text, start = heading.string, heading.end()
    lines_before, rest = text.count("\n", 0, start), text[start:]
    try:
        if len(rest) > MAX_BYTES or rest.count("\n") > MAX_LINES:
            limits = f"{MAX_BYTES:,} bytes or {MAX_LINES:,} lines"
            raise LineError(1, f"the rule is past the limit of {limits}")
        lines = f"@RULE {name}{HEADING.split(rest, 1)[0]}".rstrip().split("\n")
        return _kind_of(name, "\n".join(map(_tidied, lines)), is_installed)
    except LineError as error:
        raise LineError(lines_before + error.line, str(error)) from None


def _tidied(line: str) -> str:
    """Safe to print, and the same after it has been saved with a pattern and read again."""
    line = " ".join(line.split())
    return line if line.isprintable() else visible(line)


@lru_cache(maxsize=64)  # so that the boards of one rule have one class
def _kind_of(name: str, text: str, is_installed: bool) -> type[RuleFileCell] | None:
    sections = _sections(text)
    if not (form := next((each for each in sections if each in ("TABLE", "TREE")), None)):
        if setting := re.search(r"(?im)^(n_states ?:|num_states ?=)", text):
            line = text.count("\n", 0, setting.start()) + 1
            raise LineError(line, "expected @TABLE or @TREE above this, on a line of its own")
        return None
    transitions = read_table(sections[form]) if form == "TABLE" else RuleTree(sections[form])
    symbols = _SYMBOLS[: transitions.states]
    attributes = {
        "__module__": __name__,
        "symbols": symbols,
        "colors": _colors(sections.get("COLORS", []), symbols),
        "text": text,
        "is_installed": is_installed,
        "_transitions": transitions,
    }
    return cast(type[RuleFileCell], _FromText(name, (RuleFileCell,), attributes))


def _reduced(kind: Any) -> tuple[Any, ...]:
    return _kind_of, (kind.__name__, kind.text, kind.is_installed)


copyreg.pickle(_FromText, _reduced)


def _sections(text: str) -> dict[str, Lines]:
    """The sections of a rule file by name. Of two with the same name, the first counts."""
    sections: dict[str, Lines] = {}
    lines: Lines = []
    for number, whole_line in enumerate(text.split("\n"), 1):
        line = whole_line.partition("#")[0].strip()
        if re.match(r"(?i)@[A-Z]|\[/code\]|```", line):  # a forum's tag ends a section too
            lines = []
            sections.setdefault(line[1:].upper(), lines)
        if line:
            lines.append((number, line))
    return sections


def _colors(lines: Lines, symbols: str) -> dict[str, str]:
    """A line is a state and its red, green and blue, or two colors with all live states between.

    As in Golly, any other line or state is passed over.
    """
    colors: dict[str, str] = {}
    for _, line in reversed(lines):  # since a later line paints over an earlier one
        numbers = list(map(int, takewhile(str.isdecimal, re.split(r"[\s,]+", line[:100]))))
        if len(numbers) >= 6:
            return _gradient(numbers[:6], symbols[1:]) | colors
        if len(numbers) >= 4 and numbers[0] < len(symbols):
            colors.setdefault(symbols[numbers[0]], _color(numbers[1:4]))
    return _gradient(_USUAL_GRADIENT, symbols[1:]) | colors


def _gradient(ends: Sequence[int], symbols: str) -> dict[str, str]:
    colors, pairs = {}, list(zip(ends[:3], ends[3:], strict=True))
    for step, symbol in enumerate(symbols):
        share = step / max(len(symbols) - 1, 1)
        colors[symbol] = _color([round(first + share * (last - first)) for first, last in pairs])
    return colors


def _color(parts: Sequence[int]) -> str:
    return "#" + bytes(min(part, 255) for part in parts).hex()
