"""The text of a pattern file, as the readers of all formats see it."""

import re
from collections import deque
from collections.abc import Iterator
from functools import cached_property

Line = tuple[int, str]  # with its number in the file

INDENT = r"^[^\S\n]*+"  # for a regular expression with re.MULTILINE
_COMMENT = re.compile(f"{INDENT}(#.*)", re.MULTILINE)


class LineError(ValueError):
    """A fault on one line of a file."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(message)
        self.line = line


class Source:
    """In every format, a line that starts with `#` is a comment. The other lines are the *body*.

    Lines are handed out one at a time, since a list of them takes many times the file's size.
    """

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def body(self) -> str:
        """The text with blank lines in place of the comments, so that each keeps its number."""
        return _COMMENT.sub("", self.text)

    @cached_property
    def symbols(self) -> set[str]:
        """The characters of the body, white space aside."""
        return {symbol for symbol in set(self.body) if not symbol.isspace()}

    def lines(self) -> Iterator[Line]:
        """Every line, with its indentation."""
        for number, line in enumerate(re.finditer(r"^.*", self.text, re.MULTILINE), 1):
            yield number, line[0].rstrip()

    def rows(self) -> Iterator[Line]:
        """The lines of the body that aren't blank, without their indentation."""
        for number, line in self.lines():
            row = line.lstrip()
            if row and not row.startswith("#"):
                yield number, row

    def first_row(self) -> str:
        """The first of `rows`, or nothing."""
        found = re.search(r"\S.*", self.body)
        return found[0].rstrip() if found else ""

    def comments(self) -> Iterator[str]:
        """The `#` lines."""
        return (comment[1].rstrip() for comment in _COMMENT.finditer(self.text))

    def tagged(self, *tags: str) -> Iterator[str]:
        """The text of each comment that starts with one of these tags, such as `#N`."""
        return (line[2:].strip() for line in self.comments() if line.startswith(tags))

    def last_tagged(self, *tags: str) -> str:
        """The last of `tagged`, or nothing."""
        return "".join(deque(self.tagged(*tags), maxlen=1))


def line_at(text: str, index: int) -> int:
    """The number of the line on which a character stands."""
    return text.count("\n", 0, index) + 1


def harmless(text: str) -> str:
    """Text that can neither end its line nor command a terminal."""
    return "".join(letter if letter.isprintable() else " " for letter in text)
