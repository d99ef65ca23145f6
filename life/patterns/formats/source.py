"""The text of a pattern file, as the readers of all formats see it."""

import re
from collections.abc import Iterator
from functools import cached_property

from life.kinds.rulefiles.search import RuleSearch
from life.plumbing import LineError

NumberedLine = tuple[int, str]  # with its number in the file

INDENT = r"^[^\S\n]*+"  # for a regular expression with re.MULTILINE


class Source:
    """In every format, a line that starts with `#` is a comment. The other lines are the *body*.

    Lines are handed out one at a time, since a list of them takes many times the file's size.
    """

    def __init__(self, text: str, rules: RuleSearch | None = None) -> None:
        self.text, self.rules = text, rules or RuleSearch()
        # Comments are mostly at the top, so searches for them can stop early.
        line_end = text.find("\n", text.rfind("#") + 1)
        self._comments_end = len(text) if line_end < 0 else line_end

    @cached_property
    def body(self) -> str:
        """The text with blank lines in place of the comments, so that each keeps its number."""
        end = self._comments_end
        return re.sub(f"{INDENT}#.*", "", self.text[:end], flags=re.MULTILINE) + self.text[end:]

    @cached_property
    def symbols(self) -> set[str]:
        """The characters of the body, white space aside."""
        return {symbol for symbol in set(self.body) if not symbol.isspace()}

    def lines(self) -> Iterator[NumberedLine]:
        """Every line, with its indentation."""
        for number, line in enumerate(re.finditer(r"(?m)^.*", self.text), 1):
            yield number, line[0].rstrip()

    def rows(self) -> Iterator[NumberedLine]:
        """The lines of the body that aren't blank, without their indentation."""
        number = 1
        for found in re.finditer(r"(\s*+)(.*)", self.body):
            space, row = found.groups()
            number += space.count("\n")
            if row:
                yield number, row.rstrip()

    def first_row(self) -> str:
        """The first of `rows`, or nothing."""
        _, row = next(self.rows(), (0, ""))
        return row

    def find_comments(self, start: str) -> Iterator[re.Match[str]]:
        """The comments that start with a match of this regular expression."""
        return re.compile(INDENT + start, re.MULTILINE).finditer(self.text, 0, self._comments_end)

    def comments(self) -> Iterator[str]:
        """All the `#` lines."""
        return (comment[1] for comment in self.find_comments("(#.*)"))


def line_at(text: str, index: int) -> int:
    """The number of the line on which a character stands."""
    return text.count("\n", 0, index) + 1


def refuse_rows_of_hashes(source: Source) -> None:
    """A picture drawn with `#` would lose the rows that start with one.

    `#..#` is surely such a row. `####` may be a banner, unless the picture has no other cells.
    """
    row = r"#[-#. ]*+$" if source.symbols <= set("-.") else r"#++\.[#.]*+[^\S\n]*+$"
    if found := next(source.find_comments(row), None):
        message = "# starts a comment, so it can't be a cell: use * or O"
        raise LineError(line_at(source.text, found.start()), message)
