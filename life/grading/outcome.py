"""How one file or one run came out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

MOST = 20  # causes that a summary counts


class Reason(NamedTuple):
    """A category of fault, and its cause if one was found, worded alike wherever it occurs."""

    category: str
    cause: str = ""

    def __str__(self) -> str:
        return f"{self.category}: {self.cause}" if self.cause else self.category


class Score(NamedTuple):
    """The cases that were printed rightly, and those whose cells and populations were."""

    right: int = 0
    partial: int = 0


class Outcome(NamedTuple):
    """What `check` and `judge` print, and write as JUnit."""

    name: str
    status: Literal["passed", "failed", "skipped"]
    summary: str = ""
    details: Sequence[str] = ()
    categories: Sequence[str] = ()  # of the faults
    reasons: Sequence[Reason] = ()
    likeness: str = ""  # failures that share this are repeats of one
    test: str = ""  # its name in JUnit, if `name` won't do
    seconds: float = 0
    score: Score = Score()


def ranking(groups: Iterable[Iterable[str]]) -> list[str]:
    """A line for each of the commonest texts, with the number of groups that have it."""
    counts = Counter(text for group in groups for text in dict.fromkeys(group))
    lines = [f"{count:5,}  {text}" for text, count in counts.most_common(MOST)]
    return [*lines, f"       and {len(counts) - MOST} more"] if len(counts) > MOST else lines
