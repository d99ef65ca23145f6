"""What the readers of a rule file's parts share."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from life.plumbing.text import LineError, quoted

NAME = r"[\w+-]++(?:\.[\w+-]++)*+"  # of a rule
# The line that starts a rule. A forum's tag may come first, and a comment last.
HEADING = re.compile(
    rf"(?im)^(?:.*\[code\])?[^\S\n]*+(?P<rule>@RULE)[^\S\n]++(?P<name>{NAME})[^\S\n]*+(?:#.*)?$"
)
Lines = list[tuple[int, str]]  # with their numbers, and without comments; the first is the heading


@contextmanager
def on_line(number: int) -> Iterator[None]:
    """Adds this line number to any `ValueError` that is raised within."""
    try:
        yield
    except ValueError as error:
        raise LineError(number, str(error)) from None


def number_in(word: str, least: int, most: int, meaning: str) -> int:
    """A whole number within these limits."""
    if not (word.isdecimal() and len(word) < 10 and least <= int(word) <= most):
        found = quoted(word) if word else "nothing"
        raise ValueError(f"expected {meaning} from {least} to {most:,}, but found {found}")
    return int(word)
