"""Reading words and lines from text, with errors that say where."""

import re

from life.plumbing import quoted
from life.space import check_size

MAX_NUMBER = 10**18
_WORD = re.compile(r"\s*(\S*)")
_WORD_BEFORE_COMMA = re.compile(r"\s*(?:([0-9]+)[ \t]*,|(\S*))")
_LINE = re.compile(r"\s*(.*)")
_REST_OF_LINE = re.compile(r"[^\S\n]*(.*)")


class FirstCaseError(ValueError):
    """Not even one case could be read, so the file may be meant for another program."""


class Scanner:
    """A position in a text. `case` and `hint` frame the errors that follow."""

    def __init__(self, text: str, source: str) -> None:
        self.text, self.source = text.rstrip(), source
        self.start = self.end = 0  # of what was read last
        self.case: int | None = None
        self.hint = ""

    def word(self) -> str:
        """The next word, or nothing at the end."""
        return self._take(_WORD)

    def line(self) -> str:
        """The next line that isn't blank, stripped."""
        return self._take(_LINE).rstrip()

    def number(self, what: str, least: int = 0, comma: bool = False) -> int:
        """The next word as a number, which a comma may end if `comma`."""
        word = self._take(_WORD_BEFORE_COMMA if comma else _WORD)
        if not (word.isascii() and word.isdigit()):
            raise self.error(f"expected {what}, a whole number, but found {quoted(word)}")
        value = int(word.lstrip("0")[:20] or 0)
        if not least <= value <= MAX_NUMBER:
            raise self.error(f"{what} must be from {least} to 10^18, but is {quoted(word)}")
        return value

    def end_of_line(self, after: str) -> None:
        """Refuse anything more on this line."""
        if rest := self._take(_REST_OF_LINE):
            raise self.error(f"expected the line to end after {after}, but found {quoted(rest)}")

    def line_number(self, position: int) -> int:
        """The line of a position, counted from 1."""
        return self.text.count("\n", 0, position) + 1

    def error(self, message: str) -> ValueError:
        """An error about what was read last."""
        where = f"{self.source}:{self.line_number(self.start)}"
        where += f": case {self.case}" if self.case else ""
        return (FirstCaseError if self.case == 1 else ValueError)(f"{where}: {message}{self.hint}")

    def _take(self, pattern: re.Pattern[str]) -> str:
        match = pattern.match(self.text, self.end)
        assert match  # each pattern also matches nothing
        group = match.lastindex or 0
        self.start, self.end = match.start(group), match.end()
        return match[group]


def read_size(scanner: Scanner) -> tuple[int, int]:
    """Rows and columns."""
    rows = scanner.number("the number of rows", 1, comma=True)
    columns = scanner.number("the number of columns", 1)
    try:
        check_size(rows, columns)
    except ValueError as error:
        raise scanner.error(str(error)) from None
    return rows, columns


def read_run(scanner: Scanner) -> tuple[int, int]:
    """Generations and print frequency."""
    run = scanner.number("the number of generations"), scanner.number("the print frequency", 1)
    scanner.end_of_line("the print frequency")
    return run
