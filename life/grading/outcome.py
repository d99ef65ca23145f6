"""How one file or one run came out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

MOST = 20  # causes that a summary counts


class Outcome(NamedTuple):
    """What `check` and `judge` print, and write as JUnit."""

    name: str
    status: Literal["passed", "failed", "skipped"]
    summary: str = ""
    details: Sequence[str] = ()
    categories: Sequence[str] = ()  # of the faults
    reasons: Sequence[str] = ()  # their causes, worded alike wherever they occur
    likeness: str = ""  # failures that share this are repeats of one
    test: str = ""  # its name in JUnit, if `name` won't do
    seconds: float = 0


def ranking(groups: Iterable[Iterable[str]]) -> list[str]:
    """A line for each of the commonest texts, with the number of groups that have it."""
    counts = Counter(text for group in groups for text in dict.fromkeys(group))
    lines = [f"{count:5,}  {text}" for text, count in counts.most_common(MOST)]
    return [*lines, f"       and {len(counts) - MOST} more"] if len(counts) > MOST else lines
