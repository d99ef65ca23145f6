"""From the text of a rule file to a cell class."""

import copyreg
import re
from abc import ABCMeta
from collections.abc import Sequence
from functools import lru_cache
from itertools import takewhile
from string import ascii_letters, digits
from typing import Any, ClassVar, cast

from life.cells import AbstractCell, Neighbors, SymbolCell
from life.plumbing import remembered
from life.plumbing.text import LineError, as_utf8, decode, read_bytes, visible

from .lines import HEADING, Lines, Transitions
from .table import read_table
from .tree import RuleTree

MAX_BYTES = 10_000_000
# The first 25 are the states' letters in RLE.
_SYMBOLS = "." + ascii_letters.swapcase() + digits + "".join(map(chr, range(0x100, 0x1C1)))
_USUAL_GRADIENT = 255, 0, 0, 255, 255, 0  # Golly's, from red to yellow


class RuleFileCell(SymbolCell):
    """Evolves as a table or a tree says. As in Golly, each state but 0 counts as alive."""

    text: ClassVar[str]  # of the file
    is_installed: ClassVar[bool]  # whether Golly has it, so that a pattern need only name it
    _transitions: ClassVar[Transitions]

    @classmethod
    @remembered
    def alphabet(cls) -> tuple[AbstractCell, ...]:
        return super().alphabet()

    def evolve(self, neighbors: Neighbors) -> AbstractCell:
        around = neighbors._cells_at(self._transitions.neighborhood)
        states = tuple(map(self.symbols.index, map(str, around)))
        state = self._transitions.next_state(self.symbols.index(self._symbol), states)
        return self.alphabet()[state]


class _FromText(ABCMeta):
    """Pickle cannot import such a class by its name, so it stores the text."""


def kind_in_file(path: str, is_installed: bool) -> type[RuleFileCell] | None:
    """The class for a file, or None if that only gives colors or icons to another file's rule."""
    data, _ = read_bytes(path, MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise ValueError(f"{path}: the file is past the limit of {MAX_BYTES:,} bytes")
    try:
        if heading := HEADING.search(decode(as_utf8(data))):
            return kind_at(heading, is_installed)
        raise LineError(1, "expected @RULE and a name made of letters, digits, - and _")
    except LineError as error:
        raise ValueError(f"{path}:{error.line}: {error}") from None


def kind_at(heading: re.Match[str], is_installed: bool) -> type[RuleFileCell] | None:
    """The same for the rule that starts here in a text, and ends where the next one starts."""
    text, start = heading.string, heading.start()
    if len(text) - start > MAX_BYTES:
        raise ValueError(f"the rule is past the limit of {MAX_BYTES:,} bytes")
    following = HEADING.search(text, heading.end())
    lines = text[start : following.start() if following else None].rstrip().split("\n")
    try:
        return _kind_of(heading[1], "\n".join(map(_tidied, lines)), is_installed)
    except LineError as error:
        raise LineError(text.count("\n", 0, start) + error.line, str(error)) from None


def _tidied(line: str) -> str:
    """Safe to print, and the same after it has been saved with a pattern and read again."""
    line = " ".join(line.split())
    return line if line.isprintable() else visible(line)


@lru_cache(maxsize=64)  # so that the boards of one rule have one class
def _kind_of(name: str, text: str, is_installed: bool) -> type[RuleFileCell] | None:
    sections = _sections(text)
    if not (form := next((each for each in sections if each in ("TABLE", "TREE")), None)):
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
    """By name. Of two with the same name, the first counts."""
    sections: dict[str, Lines] = {}
    lines: Lines = []
    for number, whole_line in enumerate(text.split("\n"), 1):
        line = whole_line.partition("#")[0].strip()
        if line.startswith("@"):
            lines = []
            sections.setdefault(line[1:].upper(), lines)
        if line:
            lines.append((number, line))
    return sections


def _colors(lines: Lines, symbols: str) -> dict[str, str]:
    """A line is a state and its red, green and blue, or two colors with all live states between.

    As in Golly, any other line or state is passed over.
    """
    colors = _gradient(_USUAL_GRADIENT, symbols[1:])
    for _, line in lines:
        words = takewhile(str.isdecimal, re.split(r"[\s,]+", line[:100]))
        numbers = list(map(int, words))
        if len(numbers) >= 6:
            colors |= _gradient(numbers[:6], symbols[1:])
        elif len(numbers) >= 4 and numbers[0] < len(symbols):
            colors[symbols[numbers[0]]] = _color(numbers[1:4])
    return colors


def _gradient(ends: Sequence[int], symbols: str) -> dict[str, str]:
    colors, pairs = {}, list(zip(ends[:3], ends[3:], strict=True))
    for step, symbol in enumerate(symbols):
        share = step / max(len(symbols) - 1, 1)
        colors[symbol] = _color([round(first + share * (last - first)) for first, last in pairs])
    return colors


def _color(parts: Sequence[int]) -> str:
    return "#" + bytes(min(part, 255) for part in parts).hex()
