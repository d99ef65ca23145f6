"""The page for a whole class. It is made from the gradebook, so it has earlier runs' grades too."""

import re
from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

from life.pages.rendering import rendered

from ..outcome import Verdict
from ..views import GRAVEST_FIRST

# A cell of grades.csv reads "wrong cells: one cause; another; wrong layout: a third". The sentence
# for a wrong rule has a semicolon of its own, as in "... dies; it should survive".
_NEXT_FAULT = re.compile(rf"; (?=(?:{'|'.join(GRAVEST_FIRST)})(?:: |; |$))")
_NEXT_CAUSE = re.compile("; (?!it should )")


class Entry(NamedTuple):
    """A student's row. The texts are the gradebook's, which a grader may have edited."""

    name: str
    report: str  # the name of the file, if there is one
    is_late: bool
    verdicts: dict[str, str]  # by program
    causes: dict[str, str]
    score: str
    partial: str


def class_page(title: str, entries: Sequence[Entry]) -> bytes:
    """The table, the spread of scores, and the students with each cause."""
    texts = (each.score.replace(",", ".") for each in entries)  # as some spreadsheets save them
    scores = [float(text) for text in texts if re.fullmatch(r"\d+(\.\d*)?", text)]
    spread = {"100": sum(score >= 100 for score in scores)}
    for least in range(90, -1, -10):
        spread[f"{least} to under {least + 10}"] = sum(least <= s < least + 10 for s in scores)
    page = rendered(
        "index",
        title=title,
        entries=entries,
        spread=spread,
        averages=f"Median {median(scores):.4g}, mean {fmean(scores):.3g}." if scores else "",
        unscored=len(entries) - len(scores),
        verdicts=Verdict,
        groups=_by_cause(entries),
    )
    return page.encode()


def _by_cause(entries: Sequence[Entry]) -> dict[str, list[tuple[str, list[Entry]]]]:
    """For each category, its causes with their students, the commonest first.

    The first cause is empty, and has all the students of the category.
    """
    students: dict[tuple[str, str], list[Entry]] = {}
    for entry in entries:
        own = []
        for text in filter(None, entry.causes.values()):
            for fault in _NEXT_FAULT.split(text):
                category, _, causes = fault.partition(": ")
                own += [(category, cause) for cause in ["", *_NEXT_CAUSE.split(causes)]]
        for key in dict.fromkeys(own):
            students.setdefault(key, []).append(entry)
    groups: dict[str, list[tuple[str, list[Entry]]]] = {}
    for category, cause in sorted(students, key=lambda key: -len(students[key])):
        groups.setdefault(category, []).append((cause, students[category, cause]))
    return groups
